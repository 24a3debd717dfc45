// src/query/pair/pair.ts: two placed masks, each seen from the other.

import { TOLERANCE } from "../src/limits";
import { mix, Row, Shape, xOf, yOf } from "./records";

/** One of the two masks. Its vectors map its own pixels to the other's. */
@unmanaged
export class Side {
  across: v128;
  down: v128;
  corner: v128;
  /** The tolerance along its own axes, in its own pixels; and about how many world units a pixel spans along them. */
  slack: v128;
  size: v128;
  inverse: f64;
  shape: Shape;

  measure(row: Row, shape: Shape): f64 {
    const determinant = row.a * row.d - row.b * row.c;
    this.shape = shape;
    this.size = f64x2(abs(row.a) + abs(row.b), abs(row.c) + abs(row.d));
    this.inverse = 1 / determinant;
    return abs(determinant) / xOf(f64x2.pmax(this.size, swap(this.size)));
  }

  relate(own: Row, other: Row, inverse: f64, slack: f64): void {
    const first = f64x2(other.d, -other.b);
    const second = f64x2(-other.c, other.a);
    const scale = f64x2.splat(inverse);
    this.across = f64x2.mul(mix(first, own.a, second, own.b), scale);
    this.down = f64x2.mul(mix(first, own.c, second, own.d), scale);
    this.corner = f64x2.mul(mix(first, own.e - other.e, second, own.f - other.f), scale);
    this.slack = f64x2.mul(f64x2.mul(f64x2.splat(slack), swap(this.size)), f64x2.splat(abs(this.inverse)));
  }

  /** A direction, in the other's pixels. */
  turn(vector: v128): v128 {
    return mix(this.across, xOf(vector), this.down, yOf(vector));
  }

  /** How far a rectangle of this size reaches along each of the other's axes. */
  shadow(size: v128): v128 {
    return mix(f64x2.abs(this.across), xOf(size), f64x2.abs(this.down), yOf(size));
  }
}

function swap(vector: v128): v128 {
  return f64x2.shuffle(vector, vector, 1, 0);
}

export const A = changetype<Side>(memory.data(offsetof<Side>(), 16));
export const B = changetype<Side>(memory.data(offsetof<Side>(), 16));

export function setPair(p: Row, shapeP: Shape, q: Row, shapeQ: Shape): void {
  const slack = TOLERANCE * min(A.measure(p, shapeP), B.measure(q, shapeQ));
  A.relate(p, q, B.inverse, slack);
  B.relate(q, p, A.inverse, slack);
}
