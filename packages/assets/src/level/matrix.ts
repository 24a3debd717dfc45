// The few transforms that place an object, written as steps in the order in which they happen.

import type { Matrix, Point } from "hitmask/core";

export const IDENTITY: Matrix = { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 };
export const TRANSPOSITION: Matrix = { a: 0, b: 1, c: 1, d: 0, e: 0, f: 0 };

export const translation = (x: number, y: number): Matrix => ({ ...IDENTITY, e: x, f: y });
export const scaling = (x: number, y: number): Matrix => ({ ...IDENTITY, a: x, d: y });

/** Clockwise. Quarter turns are exact, so that a wall on its side keeps its pixels. */
export function rotation(degrees: number): Matrix {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const snap = degrees % 90 === 0 ? Math.round : Number;
  const cos = snap(Math.cos(radians));
  const sin = snap(Math.sin(radians));
  return { a: cos, b: sin, c: -sin, d: cos, e: 0, f: 0 };
}

export function apply({ a, b, c, d, e, f }: Matrix, { x, y }: Point): Point {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

export function chain(...steps: Matrix[]): Matrix {
  return steps.reduce((first, then) => ({
    a: then.a * first.a + then.c * first.b,
    b: then.b * first.a + then.d * first.b,
    c: then.a * first.c + then.c * first.d,
    d: then.b * first.c + then.d * first.d,
    e: then.a * first.e + then.c * first.f + then.e,
    f: then.b * first.e + then.d * first.f + then.f,
  }));
}
