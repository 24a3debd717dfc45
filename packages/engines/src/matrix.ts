// The little matrix algebra that a chain of containers needs.

import type { Matrix } from "hitmask/core";

export const identity = (): Matrix => ({ a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 });

export function setMatrix(out: Matrix, a: number, b: number, c: number, d: number, e: number, f: number): Matrix {
  out.a = a;
  out.b = b;
  out.c = c;
  out.d = d;
  out.e = e;
  out.f = f;
  return out;
}

/** `inner` first, then `outer`. `out` may be either of them. */
export function multiply(outer: Matrix, inner: Matrix, out: Matrix): Matrix {
  const { a, b, c, d, e, f } = outer;
  return setMatrix(
    out,
    a * inner.a + c * inner.b,
    b * inner.a + d * inner.b,
    a * inner.c + c * inner.d,
    b * inner.c + d * inner.d,
    a * inner.e + c * inner.f + e,
    b * inner.e + d * inner.f + f,
  );
}

export const determinantOf = ({ a, b, c, d }: Matrix): number => a * d - b * c;

/** A new matrix that undoes this one, or null if it flattens the plane. */
export function inverseOf(matrix: Matrix): Matrix | null {
  const { a, b, c, d, e, f } = matrix;
  const area = determinantOf(matrix);
  if (!Number.isFinite(1 / area)) return null;
  return { a: d / area, b: -b / area, c: -c / area, d: a / area, e: (c * f - d * e) / area, f: (b * e - a * f) / area };
}
