// Loads what is only drawn: a picture for each of the sprites' masks, and the map's tiles painted as one.

import type { Mask, Sheet } from "hitmask/core";
import { contextOf, element } from "../../shell/dom";
import { SPRITES_URL, TILES_URL } from "./level";
import { map, WORLD } from "./map";

export interface Pictures {
  sprites: ReadonlyMap<Mask, ImageBitmap>;
  /** The tiles that are drawn behind the sprites, and those in front. */
  behind: HTMLCanvasElement;
  inFront: HTMLCanvasElement;
}

async function loadPicture(url: URL): Promise<HTMLImageElement> {
  const image = element("img", { src: url.href });
  await image.decode();
  return image;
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

export async function loadPictures({ frames, regions }: Sheet): Promise<Pictures> {
  const [sprites, tileset] = await Promise.all([SPRITES_URL, TILES_URL].map(loadPicture));
  const cut = regions.map(
    async ({ x, y, width, height }, frame) =>
      [frames[frame], await createImageBitmap(sprites, x, y, width, height)] as const,
  );
  return {
    sprites: new Map(await Promise.all(cut)),
    behind: paintLayers(tileset, ["Walls behind", "Decoration", "Shelves"]),
    inFront: paintLayers(tileset, ["Spikes", "Ground"]),
  };
}
