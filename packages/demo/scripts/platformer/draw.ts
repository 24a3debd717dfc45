// Draws the platformer's sprites and its tileset. The map beside them, level.tmj, is edited in Tiled.
//
//   npx tsx packages/demo/scripts/platformer/draw.ts && npm run format

import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import type { Picture } from "../art/picture";
import { pack, saveSheet } from "../pack";
import { hero } from "./knight";
import { things } from "./things";
import { TILE, tiles } from "./tiles";

const FOLDER = new URL("../../assets/platformer/", import.meta.url);
const TILESET_COLUMNS = 8;
const FEET = { x: 0.5, y: 1 };
const PIVOTS = {
  hero: FEET,
  slime: FEET,
  bramble: FEET,
  press: FEET,
  crate: FEET,
  flag: { x: 0.125, y: 1 },
  lift: { x: 0.5, y: 0 },
  sword: { x: 0.0625, y: 0.5 },
};

function saveTileset(): void {
  const grid: Picture = {
    width: TILESET_COLUMNS * TILE,
    height: Math.ceil(tiles.length / TILESET_COLUMNS) * TILE,
    colorAt: (x, y) =>
      tiles[Math.floor(y / TILE) * TILESET_COLUMNS + Math.floor(x / TILE)]?.colorAt(x % TILE, y % TILE) ?? null,
  };
  const { image, slots } = pack(new Map([["tiles", grid]]));
  const cropped = new PNG({ width: grid.width, height: grid.height });
  PNG.bitblt(image, cropped, slots[0].x, slots[0].y, grid.width, grid.height);
  writeFileSync(new URL("tiles.png", FOLDER), PNG.sync.write(cropped));
}

saveSheet(FOLDER, { ...hero, ...things }, PIVOTS);
saveTileset();
