// Affine maps, and the few measures of them that all questions share.

import { MIN_SCALE } from "../limits";

/** Mask pixels to world, lettered like a canvas transform: (a x + c y + e, b x + d y + f). */
export interface Matrix {
  a: number;
  b: number;
  c: number;
  d: number;
  e: number;
  f: number;
}

/** A matrix of a class of our own, so that no object of a game's can change how the engine stores it. */
export class Affine implements Matrix {
  a = 1;
  b = 0;
  c = 0;
  d = 1;
  e = 0;
  f = 0;

  assign(a: number, b: number, c: number, d: number, e: number, f: number): this {
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    this.e = e;
    this.f = f;
    return this;
  }

  copy(from: Matrix): void {
    this.a = from.a;
    this.b = from.b;
    this.c = from.c;
    this.d = from.d;
    this.e = from.e;
    this.f = from.f;
  }
}

/** The area of a pixel, below 0 for a matrix that mirrors. */
export function determinantOf({ a, b, c, d }: Readonly<Matrix>): number {
  return a * d - b * c;
}

export function lengthOf(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The least world width of a pixel. */
export function leastWidthOf(matrix: Readonly<Matrix>): number {
  const { a, b, c, d } = matrix;
  return Math.abs(determinantOf(matrix)) / Math.sqrt(Math.max(a * a + b * b, c * c + d * d)) || 0;
}

/** Whether a matrix leaves the pixels no area. A turned one at exactly the least scale may round to just below it. */
export function isFlat(matrix: Readonly<Matrix>): boolean {
  return leastWidthOf(matrix) < MIN_SCALE * (1 - 1e-12);
}

/** The most that a matrix stretches any length. */
export function normOf({ a, b, c, d }: Readonly<Matrix>): number {
  return (lengthOf(a + d, b - c) + lengthOf(a - d, b + c)) / 2;
}

/** The x and the y to which a matrix takes a point. */
export function xOf({ a, c, e }: Readonly<Matrix>, x: number, y: number): number {
  return a * x + c * y + e;
}

export function yOf({ b, d, f }: Readonly<Matrix>, x: number, y: number): number {
  return b * x + d * y + f;
}

/** `inner`, and then `outer`. `out` may be either. */
export function multiply(outer: Readonly<Matrix>, inner: Readonly<Matrix>, out: Affine): Affine {
  const { a, b, c, d, e, f } = outer;
  const { a: p, b: q, c: r, d: s, e: x, f: y } = inner;
  return out.assign(a * p + c * q, b * p + d * q, a * r + c * s, b * r + d * s, a * x + c * y + e, b * x + d * y + f);
}

export function invert(matrix: Readonly<Matrix>, out: Affine): Affine {
  const { a, b, c, d, e, f } = matrix;
  const area = determinantOf(matrix);
  return out.assign(d / area, -b / area, -c / area, a / area, (c * f - d * e) / area, (b * e - a * f) / area);
}
