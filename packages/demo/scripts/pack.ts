// Lays pictures out in rows on one image, tallest first, and saves them with an atlas.

import { writeFileSync } from "node:fs";
import type { Point } from "hitmask/core";
import { PNG } from "pngjs";
import type { Drawings, Picture } from "./art/picture";

/** Where a picture's corner lies in the image. */
export interface Slot {
  name: string;
  picture: Picture;
  x: number;
  y: number;
}

const WIDTH = 768;
/** Clear pixels between frames, so that smoothing does not bleed one into the next. */
const GAP = 2;

function arrange(pictures: ReadonlyMap<string, Picture>): Slot[] {
  const slots = [...pictures].map(([name, picture]) => ({ name, picture, x: 0, y: 0 }));
  let x = GAP;
  let rowTop = GAP;
  let rowBottom = GAP;
  for (const slot of [...slots].sort((a, b) => b.picture.height - a.picture.height)) {
    if (x + slot.picture.width + GAP > WIDTH) {
      x = GAP;
      rowTop = rowBottom + GAP;
    }
    slot.x = x;
    slot.y = rowTop;
    x += slot.picture.width + GAP;
    rowBottom = Math.max(rowBottom, rowTop + slot.picture.height);
  }
  return slots;
}

function copyInto(image: PNG, { picture, x, y }: Slot): void {
  for (let row = 0; row < picture.height; row++) {
    for (let column = 0; column < picture.width; column++) {
      const color = picture.colorAt(column, row);
      if (color !== null) image.data.writeUInt32BE(color * 0x100 + 0xff, 4 * ((y + row) * image.width + x + column));
    }
  }
}

export function pack(pictures: ReadonlyMap<string, Picture>): { image: PNG; slots: Slot[] } {
  const slots = arrange(pictures);
  const height = Math.max(...slots.map(({ y, picture }) => y + picture.height)) + GAP;
  const image = new PNG({ width: WIDTH, height });
  for (const slot of slots) copyInto(image, slot);
  return { image, slots };
}

/**
 * Writes sprites.png and sprites.json. Every drawing becomes an animation, if only of one frame.
 * `pivots` goes by the first word of a name. All others have their origin at the centre.
 */
export function saveSheet(folder: URL, drawings: Drawings, pivots: Record<string, Point> = {}): void {
  const animations = Object.entries(drawings).map(([name, drawing]) => ({
    name,
    frames: new Map([drawing].flat().map((picture, index) => [`${name}-${index}`, picture])),
  }));
  const { image, slots } = pack(new Map(animations.flatMap(({ frames }) => [...frames])));
  const describe = ({ name, picture, x, y }: Slot): [string, object] => [
    name,
    { frame: { x, y, w: picture.width, h: picture.height }, pivot: pivots[name.split("-")[0]] },
  ];
  const atlas = {
    frames: Object.fromEntries(slots.map(describe)),
    animations: Object.fromEntries(animations.map(({ name, frames }) => [name, [...frames.keys()]])),
    meta: { image: "sprites.png", size: { w: image.width, h: image.height } },
  };
  writeFileSync(new URL("sprites.png", folder), PNG.sync.write(image));
  writeFileSync(new URL("sprites.json", folder), `${JSON.stringify(atlas)}\n`);
}
