// Loads what is only drawn: a picture for each of the sprites' masks, and the map's tiles painted as one.

import type { Sheet } from "hitmask/core";
import { addPictures, loadPicture } from "../../shell/art";
import { contextOf, element } from "../../shell/dom";
import { SPRITES_URL, TILES_URL } from "./level";
import { map, WORLD } from "./map";

export interface Pictures {
  /** The tiles that are drawn behind the sprites, and those in front. */
  behind: HTMLCanvasElement;
  inFront: HTMLCanvasElement;
}

/** The map has one tileset, and no flipped tiles. */
function paintLayers(tileset: HTMLImageElement, names: readonly string[]): HTMLCanvasElement {
  const canvas = element("canvas", WORLD);
  const context = contextOf(canvas);
  const { tilewidth: width, tileheight: height } = map;
  const cornerOf = (index: number, columns: number) =>
    [(index % columns) * width, Math.floor(index / columns) * height] as const;
  for (const { data = [] } of map.layers.filter(({ name }) => names.includes(name))) {
    for (const [cell, tile] of data.entries()) {
      if (tile === 0) continue;
      const from = cornerOf(tile - 1, tileset.width / width);
      context.drawImage(tileset, ...from, width, height, ...cornerOf(cell, map.width), width, height);
    }
  }
  return canvas;
}

export async function loadPictures(sheet: Sheet): Promise<Pictures> {
  const [sprites, tileset] = await Promise.all([SPRITES_URL, TILES_URL].map(({ href }) => loadPicture(href)));
  await addPictures(sheet, sprites);
  return {
    behind: paintLayers(tileset, ["Walls behind", "Decoration", "Shelves"]),
    inFront: paintLayers(tileset, ["Spikes", "Ground"]),
  };
}
