import { complaint } from "../check";
import { FLAT, MIRRORS, ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { INDEX_BITS } from "../limits";
import { Mask } from "../mask/mask";
import { Affine, type Matrix } from "./matrix";

/** A mask somewhere in the world. It shares the mask, and so sees every edit of it. */
export class Placed {
  declare private readonly brand: never;
  readonly mask: Mask;
  readonly matrix: Readonly<Matrix> = new Affine();
  /** Where the origin lies in the world. */
  readonly x: number = 0;
  /** Where the origin lies in the world. */
  readonly y: number = 0;
  /** @internal The matrix leaves the pixels no area, so the mask collides with nothing. */
  readonly flat: boolean = false;
  /** @internal The MIRRORS among a collider's flags. */
  readonly mirrors: number = 0;

  /** @internal */
  constructor(mask: Mask) {
    this.mask = mask;
  }
}

/** A placement as those who fill it in see it. */
export type Placement = Placed & { mask: Mask; matrix: Affine; x: number; y: number; flat: boolean; mirrors: number };

/** Stands in where a record has no mask yet, or should let go of one. */
export const NO_MASK = new Mask(0, 0, 0, 0);

export function createPlacement(): Placement {
  return new Placed(NO_MASK) as Placement;
}

/** The record that a caller passed as `out`, or a new one. */
export function outPlacement(out: Placed | undefined): Placement {
  if (out === undefined) return createPlacement();
  checkPlaced("out", out);
  return out as Placement;
}

export function checkPlaced(name: string, placed: Placed): void {
  if (!(placed instanceof Placed))
    throw new TypeError(complaint(name, placed, "a placed mask: pass place(mask, pose)"));
}

export function copyPlacement(from: Placed, to: Placement): Placement {
  to.mask = from.mask;
  to.matrix.copy(from.matrix);
  to.x = from.x;
  to.y = from.y;
  to.flat = from.flat;
  to.mirrors = from.mirrors;
  return to;
}

export function translate(placed: Placement, dx: number, dy: number): Placement {
  placed.matrix.e += dx;
  placed.matrix.f += dy;
  placed.x += dx;
  placed.y += dy;
  return placed;
}

/** The world length of a pixel's shorter side. */
export function pixelSize({ matrix: { a, b, c, d } }: Placed): number {
  return Math.sqrt(Math.min(a * a + b * b, c * c + d * d));
}

/** Writes the matrix, x and y as the `index`th row of a flat array. */
export function storePlacement(placed: Placed, rows: Float64Array, index: number): void {
  const at = index << ROW_SHIFT;
  storeMatrix(placed.matrix, rows, at);
  rows[at + ROW_X] = placed.x;
  rows[at + ROW_Y] = placed.y;
}

/** What a placement says of a collider's flags. */
export function flagsOf({ flat, mirrors }: Placed): number {
  return (flat ? FLAT : 0) | mirrors;
}

export function takeFlags(flags: number, out: Placement): void {
  out.flat = (flags & FLAT) !== 0;
  out.mirrors = flags & MIRRORS;
}

export function loadMatrix(rows: Float64Array, index: number, matrix: Affine): void {
  const at = (index & INDEX_BITS) << ROW_SHIFT;
  matrix.a = rows[at];
  matrix.b = rows[at + 1];
  matrix.c = rows[at + 2];
  matrix.d = rows[at + 3];
  matrix.e = rows[at + ROW_E];
  matrix.f = rows[at + ROW_F];
}

export function loadPlacement(rows: Float64Array, index: number, out: Placement): Placement {
  const at = (index & INDEX_BITS) << ROW_SHIFT;
  loadMatrix(rows, index, out.matrix);
  out.x = rows[at + ROW_X];
  out.y = rows[at + ROW_Y];
  return out;
}

/** Writes a to f into a flat array. */
export function storeMatrix(matrix: Readonly<Matrix>, array: Float64Array, at: number): void {
  array[at] = matrix.a;
  array[at + 1] = matrix.b;
  array[at + 2] = matrix.c;
  array[at + 3] = matrix.d;
  array[at + ROW_E] = matrix.e;
  array[at + ROW_F] = matrix.f;
}
