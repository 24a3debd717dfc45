// Reads the sheet that the benchmark runs on.

import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { loadSheet, parseAtlas } from "hitmask/assets";
import { framesOf } from "../../packages/demo/src/sheet";
import type { Art } from "./scenes";

/** The ships, meteors and lasers of Kenney's space shooter sheet, without its parts and icons. */
const SHOOTER_SPRITES = /^(playerShip\d_(blue|green|orange|red)|enemy|meteor|laser|ufo)/;

const DEMO_ATLAS = new URL("../../packages/demo/assets/sprites.json", import.meta.url);

/** Without a path, the demo's sheet. With one, any atlas that `loadSheet` reads. */
export async function loadArt(path: string | undefined): Promise<Art> {
  const sheet = await loadSheet({ atlas: path ?? DEMO_ATLAS });
  if (path === undefined) return { sheet, frames: framesOf(sheet, "swarm") };
  const all = sheet.frames.map((_, frame) => frame);
  const sprites = all.filter((frame) => SHOOTER_SPRITES.test(sheet.regions[frame].name));
  return { sheet, frames: sprites.length > 0 ? sprites : all };
}

/** The bytes of the atlas's first image. */
export function readPng(path: string | undefined): Buffer {
  const atlas = path === undefined ? DEMO_ATLAS : pathToFileURL(path);
  return readFileSync(new URL(parseAtlas(readFileSync(atlas)).images[0], atlas));
}
