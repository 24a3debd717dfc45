// Loads the sprite sheet: a picture of each frame to draw, and its mask to collide.

import { loadSheet } from "hitmask/assets";
import { type Mask, maskToImage, type Sheet } from "hitmask/core";
import spaceAtlas from "../../assets/sprites.json";
import spaceImageUrl from "../../assets/sprites.png";
import { contextOf, element } from "./dom";

/** The picture that a mask was made from. */
export const pictures = new WeakMap<Mask, ImageBitmap>();

export async function loadPicture(url: string): Promise<HTMLImageElement> {
  const image = element("img", { src: url });
  await image.decode().catch((cause) => {
    throw new Error(`${image.src} is missing or damaged.`, { cause });
  });
  return image;
}

/** From now on, the painter draws the sheet's masks with their parts of this image. */
export async function addPictures({ frames, regions }: Sheet, image: HTMLImageElement): Promise<void> {
  // A cut from the element itself would decode the whole file again.
  const whole = await createImageBitmap(image);
  const cut = regions.map(({ x, y, width, height }) => createImageBitmap(whole, x, y, width, height));
  for (const [frame, bitmap] of (await Promise.all(cut)).entries()) pictures.set(frames[frame], bitmap);
}

/** By default, the sheet that the scenes in space share. */
export async function loadArt(atlas: object = spaceAtlas, imageUrl = spaceImageUrl): Promise<Sheet> {
  const image = await loadPicture(imageUrl);
  const sheet = await loadSheet({ atlas, image });
  await addPictures(sheet, image);
  return sheet;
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
