// The upright world box around a placed mask's solid pixels.

import type { Rect } from "../geometry";
import { ROW_E, ROW_F } from "../layout";
import { INDEX_BITS } from "../limits";
import type { Mask } from "../mask/mask";
import { EMPTY } from "../mask/node";
import { treeOf } from "../mask/tree";
import type { Matrix } from "./matrix";
import { checkPlaced, type Placed } from "./placed";

export class Box {
  minX = 0;
  minY = 0;
  maxX = 0;
  maxY = 0;

  set(minX: number, minY: number, maxX: number, maxY: number): this {
    this.minX = minX;
    this.minY = minY;
    this.maxX = maxX;
    this.maxY = maxY;
    return this;
  }

  grow(margin: number): this {
    return this.set(this.minX - margin, this.minY - margin, this.maxX + margin, this.maxY + margin);
  }

  meets(other: Box): boolean {
    return this.minX < other.maxX && other.minX < this.maxX && this.minY < other.maxY && other.minY < this.maxY;
  }

  /** The farthest that a side must go outwards for it to hold another. */
  growthTo(other: Box): number {
    return Math.max(this.minX - other.minX, this.minY - other.minY, other.maxX - this.maxX, other.maxY - this.maxY, 0);
  }

  include(x: number, y: number): this {
    return this.set(Math.min(this.minX, x), Math.min(this.minY, y), Math.max(this.maxX, x), Math.max(this.maxY, y));
  }

  around(placed: Placed): this {
    const { left, top, right, bottom } = treeOf(placed.mask).root;
    return this.aroundRect(left, top, right, bottom, placed.matrix);
  }

  /** The box around a rectangle that a matrix has taken somewhere. */
  aroundRect(left: number, top: number, right: number, bottom: number, { a, b, c, d, e, f }: Readonly<Matrix>): this {
    const middleX = (left + right) / 2;
    const middleY = (top + bottom) / 2;
    const halfWidth = (right - left) / 2;
    const halfHeight = (bottom - top) / 2;
    const x = a * middleX + c * middleY;
    const y = b * middleX + d * middleY;
    const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight;
    const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight;
    this.minX = e + (x - reachX);
    this.minY = f + (y - reachY);
    this.maxX = e + (x + reachX);
    this.maxY = f + (y + reachY);
    return this;
  }

  /** Writes itself as the `index`th box of an array of them. */
  store(boxes: Float64Array, index: number): void {
    boxes[4 * index] = this.minX;
    boxes[4 * index + 1] = this.minY;
    boxes[4 * index + 2] = this.maxX;
    boxes[4 * index + 3] = this.maxY;
  }
}

/** `Box.around` between flat arrays: from a row of eight numbers that starts with a matrix, to a box of four. */
export function fitBox({ tree }: Mask, rows: Float64Array, boxes: Float64Array, index: number): void {
  const { left, top, right, bottom } = tree.root;
  const row = (index & INDEX_BITS) << 3;
  const box = row >> 1;
  const halfWidth = (right - left) / 2;
  const halfHeight = (bottom - top) / 2;
  const a = rows[row];
  const b = rows[row + 1];
  const c = rows[row + 2];
  const d = rows[row + 3];
  const e = rows[row + ROW_E];
  const f = rows[row + ROW_F];
  const x = a * (left + halfWidth) + c * (top + halfHeight);
  const y = b * (left + halfWidth) + d * (top + halfHeight);
  const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight;
  const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight;
  boxes[box] = e + (x - reachX);
  boxes[box + 1] = f + (y - reachY);
  boxes[box + 2] = e + (x + reachX);
  boxes[box + 3] = f + (y + reachY);
}

/** Whether it covers no area, and so collides with nothing. */
export function isVoid(placed: Placed): boolean {
  return placed.flat || treeOf(placed.mask).root.link === EMPTY;
}

const scratch = Object.freeze({ first: new Box(), second: new Box() });

/** The world box around the rectangle of solid pixels. For an empty mask it has size 0, at the origin. */
export function bounds(placed: Placed, out: Rect = { x: 0, y: 0, width: 0, height: 0 }): Rect {
  checkPlaced("placed", placed);
  const { minX, minY, maxX, maxY } = scratch.first.around(placed);
  const isEmpty = treeOf(placed.mask).root.link === EMPTY;
  out.x = isEmpty ? placed.x : minX;
  out.y = isEmpty ? placed.y : minY;
  out.width = maxX - minX;
  out.height = maxY - minY;
  return out;
}

/** Whether the two world boxes share area. Where they do not, neither do the pixels. */
export function boundsOverlap(a: Placed, b: Placed): boolean {
  checkPlaced("a", a);
  checkPlaced("b", b);
  if (isVoid(a) || isVoid(b)) return false;
  return scratch.first.around(a).meets(scratch.second.around(b));
}
