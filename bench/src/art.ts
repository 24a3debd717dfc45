// Reads the sheet that the benchmark runs on.

import { readFileSync } from "node:fs";
import { sheetFromRegions } from "hitmask/core";
import { PNG } from "pngjs";
import { cutSheet, framesOf } from "../../packages/demo/src/sheet";
import type { Art } from "./scenes";

/** The ships, meteors and lasers of Kenney's space shooter sheet, without its parts and icons. */
const SHOOTER_SPRITES = /^(playerShip\d_(blue|green|orange|red)|enemy|meteor|laser|ufo)/;

/** Without a path, the demo's sheet. With one, a Starling atlas beside a PNG of the same name. */
export function loadArt(path: string | undefined): Art {
  if (path === undefined) {
    const sheet = cutSheet(
      PNG.sync.read(readFileSync(new URL("../../packages/demo/assets/sprites.png", import.meta.url))),
    );
    return { sheet, frames: framesOf(sheet, "swarm") };
  }
  const tags = readFileSync(path, "utf8").matchAll(/name="(.*?)" x="(\d+)" y="(\d+)" width="(\d+)" height="(\d+)"/g);
  const regions = [...tags].map(([, name, x, y, width, height]) => ({
    name,
    x: +x,
    y: +y,
    width: +width,
    height: +height,
  }));
  const sheet = sheetFromRegions(PNG.sync.read(readFileSync(path.replace(/\.xml$/, ".png"))), regions);
  const all = regions.map((_, frame) => frame);
  const sprites = all.filter((frame) => SHOOTER_SPRITES.test(regions[frame].name));
  return { sheet, frames: sprites.length > 0 ? sprites : all };
}
