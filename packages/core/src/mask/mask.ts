import { checkFinite, checkInteger, checkWithin, complaint } from "../check";
import { MAX_FACTOR, MAX_SIDE } from "../limits";
import { countBits } from "./bits";
import type { Revision } from "./revision";
import { Tree } from "./tree";
import type { Watchers } from "./watchers";

/** The point of a mask that a pose's x and y place, as fractions of its width and height. */
export interface Origin {
  originX?: number;
  originY?: number;
}

/** Which pixels of a sprite are solid. A mask has no position, so many sprites share one. */
export class Mask {
  declare private readonly brand: never;
  declare readonly width: number;
  declare readonly height: number;
  /** The point that a pose's x places, as a fraction of the width. Default 0.5. */
  declare readonly originX: number;
  /** The point that a pose's y places, as a fraction of the height. Default 0.5. */
  declare readonly originY: number;
  /** Rises with each edit, so that a renderer knows when to redraw. */
  declare readonly version: number;
  /** @internal Words in a row. */
  declare readonly stride: number;
  /** @internal The rows, 32 pixels to a word. Bits beyond the width are always 0. */
  declare readonly bits: Int32Array;
  /** @internal The search data, which may be out of date. Queries ask `treeOf` for it. */
  declare readonly tree: Tree;
  /** @internal The spaces that hold it. */
  declare watchers: Watchers<Mask> | null;
  /** @internal Where edits are noted, if anyone may want the pixels from before them. */
  declare revision: Revision | null;

  /** @internal */
  constructor(width: number, height: number, originX: number, originY: number) {
    this.width = width | 0;
    this.height = height | 0;
    this.originX = originX;
    this.originY = originY;
    this.version = 0;
    this.stride = (width + 31) >> 5;
    this.bits = new Int32Array(this.stride * height);
    this.tree = new Tree();
    this.watchers = null;
    this.revision = null;
  }
}

/** One solid pixel, which a matrix makes into any rectangle. */
export const UNIT_SQUARE = createUnitSquare();

function createUnitSquare(): Mask {
  const square = new Mask(1, 1, 0, 0);
  markSolid(square, 0, 0);
  return square;
}

export function checkMask(name: string, mask: Mask): void {
  if (!(mask instanceof Mask)) {
    throw new TypeError(complaint(name, mask, "a mask, such as maskFromImage returns or a sheet's frames hold"));
  }
}

/** A mask with no solid pixel. */
export function createMask(width: number, height: number, origin?: Origin): Mask {
  const originX = origin?.originX ?? 0.5;
  const originY = origin?.originY ?? 0.5;
  checkInteger("A mask's width", width, 0, MAX_SIDE);
  checkInteger("A mask's height", height, 0, MAX_SIDE);
  checkWithin("originX", originX, MAX_FACTOR);
  checkWithin("originY", originY, MAX_FACTOR);
  return new Mask(width, height, originX, originY);
}

/** A copy that is edited apart from the original. It keeps the origin, unless one is given. */
export function cloneMask(mask: Mask, origin?: Origin): Mask {
  checkMask("mask", mask);
  const clone = createMask(mask.width, mask.height, {
    originX: origin?.originX ?? mask.originX,
    originY: origin?.originY ?? mask.originY,
  });
  clone.bits.set(mask.bits);
  return clone;
}

/** Whether the pixel that holds (x, y) is solid. Everything outside the mask is empty. */
export function getPixel(mask: Mask, x: number, y: number): boolean {
  checkMask("mask", mask);
  checkFinite("x", x);
  checkFinite("y", y);
  return isSolid(mask, x, y);
}

/** `getPixel` without the checks. */
export function isSolid(mask: Mask, x: number, y: number): boolean {
  if (!(x >= 0 && y >= 0 && x < mask.width && y < mask.height)) return false;
  const column = x | 0;
  return ((mask.bits[(y | 0) * mask.stride + (column >> 5)] >>> column) & 1) === 1;
}

/** Sets a pixel inside a mask that is still being made. */
export function markSolid(mask: Mask, column: number, row: number): void {
  mask.bits[row * mask.stride + (column >> 5)] |= 1 << column;
}

/** The 32 pixels of a row from `column` on. Both lie inside the mask. */
export function wordAt(mask: Mask, column: number, row: number): number {
  const word = column >> 5;
  const index = row * mask.stride + word;
  const next = word + 1 < mask.stride ? mask.bits[index + 1] : 0;
  // Two shifts, since one of 32 places would be taken for one of 0.
  return (mask.bits[index] >>> column) | ((next << 1) << ~column);
}

/** How many pixels are solid. */
export function countPixels(mask: Mask): number {
  checkMask("mask", mask);
  return mask.bits.reduce((count, word) => count + countBits(word), 0);
}
