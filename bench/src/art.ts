// Reads the sheet that the benchmark runs on.

import { loadSheet } from "hitmask/assets";
import { framesOf } from "../../packages/demo/src/sheet";
import type { Art } from "./scenes";

/** The ships, meteors and lasers of Kenney's space shooter sheet, without its parts and icons. */
const SHOOTER_SPRITES = /^(playerShip\d_(blue|green|orange|red)|enemy|meteor|laser|ufo)/;

/** Without a path, the demo's sheet. With one, any atlas that `loadSheet` reads. */
export async function loadArt(path: string | undefined): Promise<Art> {
  const sheet = await loadSheet({ atlas: path ?? new URL("../../packages/demo/assets/sprites.json", import.meta.url) });
  if (path === undefined) return { sheet, frames: framesOf(sheet, "swarm") };
  const all = sheet.frames.map((_, frame) => frame);
  const sprites = all.filter((frame) => SHOOTER_SPRITES.test(sheet.regions[frame].name));
  return { sheet, frames: sprites.length > 0 ? sprites : all };
}
