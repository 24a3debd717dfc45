// Boxes from one mask's pixels to another's, with room for rounding: a point of a box that is taken
// to the world and on into the other mask, in doubles, lands inside the projected box.

import { MAX_POSITION } from "../limits";
import type { Box } from "../transform/bounds";
import { Affine, determinantOf, type Matrix } from "../transform/matrix";

/** A share of the largest term in a sum. More than all the roundings on the way can add up to. */
const ROUNDING = 32 * Number.EPSILON;

export class Projection {
  private readonly matrix = new Affine();
  /** The room for rounding, in the second frame's pixels: at the first frame's corner, and for each pixel from it. */
  private readonly cornerError: number;
  private readonly pixelError: number;

  /** `to` is not flat. */
  constructor(from: Matrix, to: Matrix) {
    const { a, b, c, d, e, f } = to;
    const { matrix } = this;
    const determinant = determinantOf(to);
    matrix.a = (d * from.a - c * from.b) / determinant;
    matrix.b = (a * from.b - b * from.a) / determinant;
    matrix.c = (d * from.c - c * from.d) / determinant;
    matrix.d = (a * from.d - b * from.c) / determinant;
    matrix.e = (d * (from.e - e) - c * (from.f - f)) / determinant;
    matrix.f = (a * (from.f - f) - b * (from.e - e)) / determinant;

    // Under a strong shear the determinant is a small difference of large products, and loses digits itself.
    const cancelling = (Math.abs(a * d) + Math.abs(b * c)) / Math.abs(determinant);
    const isExact = isRoundShift(from) && isRoundShift(to);
    const perWorldUnit = isExact ? 0 : (ROUNDING * cancelling * stretchOf(to)) / Math.abs(determinant);
    this.cornerError = perWorldUnit * (Math.abs(from.e) + Math.abs(from.f) + Math.abs(e) + Math.abs(f));
    this.pixelError = perWorldUnit * stretchOf(from);
  }

  /** How far rounding may move the image of a point of this box. */
  errorIn({ minX, minY, maxX, maxY }: Box): number {
    return this.cornerError + this.pixelError * Math.max(-minX, -minY, maxX, maxY);
  }

  /** Replaces a box of the first frame by one around its image in the second. */
  project(box: Box): Box {
    const { a, b, c, d, e, f } = this.matrix;
    const error = this.errorIn(box);
    const { minX, minY, maxX, maxY } = box;
    box.minX = Math.min(a * minX, a * maxX) + Math.min(c * minY, c * maxY) + e - error;
    box.minY = Math.min(b * minX, b * maxX) + Math.min(d * minY, d * maxY) + f - error;
    box.maxX = Math.max(a * minX, a * maxX) + Math.max(c * minY, c * maxY) + e + error;
    box.maxY = Math.max(b * minX, b * maxX) + Math.max(d * minY, d * maxY) + f + error;
    return box;
  }
}

/** At least the world length of a step of one pixel along both axes. */
function stretchOf({ a, b, c, d }: Matrix): number {
  return Math.abs(a) + Math.abs(b) + Math.abs(c) + Math.abs(d);
}

/** Whether a matrix only shifts, and by numbers so short that adding them to a pixel's centre rounds nothing. */
function isRoundShift({ a, b, c, d, e, f }: Matrix): boolean {
  const isShort = (shift: number): boolean => Math.abs(shift) <= MAX_POSITION && Number.isInteger(shift * 1024);
  return a === 1 && b === 0 && c === 0 && d === 1 && isShort(e) && isShort(f);
}
