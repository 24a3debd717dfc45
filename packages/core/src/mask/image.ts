// Masks from and to images.

import { checkInteger, checkObject, checkRange, checkRectInside, complaint } from "../check";
import type { Rect } from "../geometry";
import { checkMask, createMask, isSolid, type Mask, type Origin } from "./mask";

/** RGBA bytes (an ImageData fits), one alpha byte a pixel, or 32-bit pixels with alpha on top. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray | Uint32Array;
}

/** Which pixels of an image are solid, and where the mask's origin lies. */
export interface MaskOptions extends Origin {
  /** A pixel is solid when its alpha is above this, 0 to 254. Default 0. */
  alphaThreshold?: number;
  /** A colour that counts as empty, 0xRRGGBB. Needs RGBA bytes. */
  colorKey?: number;
}

/** A checked image with its options: says of each pixel whether it is solid. */
export class PixelReader {
  readonly width: number;
  readonly height: number;
  private readonly data: Pixels["data"];
  /** Array elements in a pixel. Alpha is in the last of them, `alphaShift` bits up. */
  private readonly step: number;
  private readonly alphaShift: number;
  private readonly threshold: number;
  private readonly colorKey: number | undefined;

  constructor(image: Pixels, options: MaskOptions) {
    this.step = checkImage(image);
    checkObject("options", options, "an object such as { alphaThreshold }");
    this.width = image.width;
    this.height = image.height;
    this.data = image.data;
    this.alphaShift = image.data.BYTES_PER_ELEMENT === 4 ? 24 : 0;
    this.threshold = options.alphaThreshold ?? 0;
    this.colorKey = options.colorKey ?? undefined;
    checkRange("alphaThreshold", this.threshold, 0, 254);
    if (this.colorKey === undefined) return;
    checkInteger("colorKey", this.colorKey, 0, 0xffffff);
    if (this.step !== 4)
      throw new TypeError("colorKey needs an image of RGBA bytes, but this one has no colour bytes.");
  }

  /** Packs `count` pixels into a word, starting at pixel `index` and going `stride` pixels each time. */
  readWord(index: number, stride: number, count: number): number {
    const { data, step, alphaShift, threshold, colorKey } = this;
    let word = 0;
    for (let bit = 0, at = index * step; bit < count; bit++, at += stride * step) {
      const isKey = colorKey !== undefined && ((data[at] << 16) | (data[at + 1] << 8) | data[at + 2]) === colorKey;
      if (data[at + step - 1] >>> alphaShift > threshold && !isKey) word |= 1 << bit;
    }
    return word;
  }
}

/** Returns how many array elements make a pixel. */
function checkImage(image: Pixels): number {
  checkObject("image", image, "an object with width, height and data");
  const { width, height, data } = image;
  // By tag, since an array from another frame or worker is no instance of this realm's classes.
  const kind = ArrayBuffer.isView(data) ? data[Symbol.toStringTag] : "";
  if (kind !== "Uint8Array" && kind !== "Uint8ClampedArray" && kind !== "Uint32Array") {
    const expected = "a Uint8Array, Uint8ClampedArray or Uint32Array; loadImage of hitmask/assets reads other images";
    throw new TypeError(complaint("image.data", data, expected));
  }
  checkInteger("image.width", width, 0, 0x7fffffff);
  checkInteger("image.height", height, 0, 0x7fffffff);
  const pixels = width * height;
  const isBytes = kind !== "Uint32Array";
  if (isBytes && data.length === 4 * pixels) return 4;
  if (data.length === pixels) return 1;
  const expected = isBytes ? `${4 * pixels} (RGBA) or ${pixels} (alpha only)` : pixels;
  throw new RangeError(complaint("image.data.length", data.length, `${expected} for a ${width}×${height} image`));
}

/**
 * Copies pixels into a mask that is still being made. Its pixel (x, y), inside `target`, comes from
 * the image's pixel number `start + x * across + y * down`, which can express any quarter turn.
 */
export function copyPixels(
  reader: PixelReader,
  { start, across, down }: { start: number; across: number; down: number },
  mask: Mask,
  target: Rect,
): void {
  const left = Math.max(target.x, 0);
  const right = Math.min(target.x + target.width, mask.width);
  const bottom = Math.min(target.y + target.height, mask.height);
  for (let row = Math.max(target.y, 0); row < bottom; row++) {
    for (let column = left; column < right; column = (column | 31) + 1) {
      const count = Math.min(right, (column | 31) + 1) - column;
      const word = reader.readWord(start + column * across + row * down, across, count);
      mask.bits[row * mask.stride + (column >> 5)] = word << column;
    }
  }
}

/** The solid pixels of an image, or of the part of it in `rect`. */
export function maskFromImage(image: Pixels, options: MaskOptions & { rect?: Rect | null } = {}): Mask {
  const reader = new PixelReader(image, options);
  const rect = options.rect ?? { x: 0, y: 0, width: image.width, height: image.height };
  checkRectInside("rect", rect, image);
  const mask = createMask(rect.width, rect.height, options);
  const source = { start: rect.y * image.width + rect.x, across: 1, down: image.width };
  copyPixels(reader, source, mask, { x: 0, y: 0, width: rect.width, height: rect.height });
  return mask;
}

/** RGBA pixels: `color` (0xRRGGBB, default white) where solid, clear elsewhere. Without `rect`, the whole mask. */
export function maskToImage(
  mask: Mask,
  options: { rect?: Rect; color?: number } = {},
): Pixels & { data: Uint8ClampedArray<ArrayBuffer> } {
  checkMask("mask", mask);
  checkObject("options", options, "an object such as { color }");
  const rect = options.rect ?? { x: 0, y: 0, width: mask.width, height: mask.height };
  const color = options.color ?? 0xffffff;
  checkRectInside("rect", rect, mask);
  checkInteger("color", color, 0, 0xffffff);
  const { width, height } = rect;
  const [solid] = new Uint32Array(Uint8Array.of(color >> 16, color >> 8, color, 255).buffer);
  const pixels = new Uint32Array(width * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (isSolid(mask, rect.x + x, rect.y + y)) pixels[y * width + x] = solid;
    }
  }
  return { width, height, data: new Uint8ClampedArray(pixels.buffer) };
}
