// Draws the platformer's sprites and its tileset. The map beside them, level.tmj, is edited in Tiled.
//
//   npx tsx packages/demo/scripts/platformer/draw.ts && npm run format

import { writeFileSync } from "node:fs";
import { PNG } from "pngjs";
import type { Picture } from "../art/picture";
import { pack, type Slot } from "../pack";
import { hero } from "./knight";
import { things } from "./things";
import { TILE, tiles } from "./tiles";

const TILESET_COLUMNS = 8;
const FEET = { x: 0.5, y: 1 };
/** By the first word of a frame's name. All others have their origin at the centre. */
const PIVOTS: Record<string, { x: number; y: number }> = {
  hero: FEET,
  slime: FEET,
  bramble: FEET,
  press: FEET,
  flag: { x: 0.125, y: 1 },
  lift: { x: 0.5, y: 0 },
  sword: { x: 0.0625, y: 0.5 },
};

function save(name: string, content: string | Buffer): void {
  writeFileSync(new URL(`../../assets/platformer/${name}`, import.meta.url), content);
}

function describe({ name, picture, x, y }: Slot): [string, object] {
  return [name, { frame: { x, y, w: picture.width, h: picture.height }, pivot: PIVOTS[name.split("-")[0]] }];
}

/** Every drawing becomes an animation, if only of one frame. */
function saveSprites(): void {
  const drawings = Object.entries({ ...hero, ...things }).map(([name, drawing]) => ({
    name,
    frames: new Map([drawing].flat().map((picture, index) => [`${name}-${index}`, picture])),
  }));
  const { image, slots } = pack(new Map(drawings.flatMap(({ frames }) => [...frames])));
  const atlas = {
    frames: Object.fromEntries(slots.map(describe)),
    animations: Object.fromEntries(drawings.map(({ name, frames }) => [name, [...frames.keys()]])),
    meta: { image: "sprites.png", size: { w: image.width, h: image.height } },
  };
  save("sprites.png", PNG.sync.write(image));
  save("sprites.json", `${JSON.stringify(atlas)}\n`);
}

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
  save("tiles.png", PNG.sync.write(cropped));
}

saveSprites();
saveTileset();
