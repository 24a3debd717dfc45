// Loads the sprite sheet: a picture of each frame to draw, and its mask to collide.

import { loadSheet } from "hitmask/assets";
import { type Mask, maskToImage, type Sheet } from "hitmask/core";
import atlas from "../../assets/sprites.json";
import imageUrl from "../../assets/sprites.png";
import { contextOf, element } from "./dom";

export interface Art {
  sheet: Sheet;
  /** The picture that a mask was made from. */
  pictures: ReadonlyMap<Mask, ImageBitmap>;
}

export async function loadArt(): Promise<Art> {
  const image = element("img", { src: imageUrl });
  const sheet = await loadSheet({ atlas, image });
  const bitmaps = await Promise.all(
    sheet.regions.map((region) => createImageBitmap(image, region.x, region.y, region.width, region.height)),
  );
  return { sheet, pictures: new Map(sheet.frames.map((mask, frame) => [mask, bitmaps[frame]])) };
}

interface Silhouette {
  canvas: HTMLCanvasElement;
  /** The version of the mask that it shows. */
  version: number;
}

const silhouettes = new WeakMap<Mask, Map<number, Silhouette>>();

/** A mask's solid pixels in one colour, drawn again after each edit. */
export function silhouetteOf(mask: Mask, color: number): HTMLCanvasElement {
  const byColor = silhouettes.get(mask) ?? new Map<number, Silhouette>();
  const known = byColor.get(color);
  if (known?.version === mask.version) return known.canvas;

  const { width, height, data } = maskToImage(mask, { color });
  const canvas = known?.canvas ?? element("canvas", { width, height });
  const pixels = new ImageData(width, height);
  pixels.data.set(data);
  contextOf(canvas).putImageData(pixels, 0, 0);
  silhouettes.set(mask, byColor.set(color, { canvas, version: mask.version }));
  return canvas;
}
