// Two placed masks, each seen from the other.
//
// Two parallelograms are apart exactly when one of their four edge directions parts them. Every
// rectangle of a mask has the mask's two directions, so all pairs of rectangles share four axes:
// each mask's own x and y. A test on one of them is a comparison in that mask's pixels.

import { TOLERANCE } from "../../limits";
import type { Mask } from "../../mask/mask";
import { Affine, determinantOf, type Matrix } from "../../transform/matrix";
import { NO_MASK, type Placed } from "../../transform/placed";

/** One of the two masks. As a matrix, it maps its own pixels to the other's. */
export class Side extends Affine {
  mask: Mask = NO_MASK;
  /** The tolerance along its own axes, in its own pixels. */
  slackX = 0;
  slackY = 0;
  /** About how many world units a pixel spans along its own axes. */
  sizeX = 0;
  sizeY = 0;
  /** 1 over the determinant of its world matrix. */
  inverse = 0;

  /** Takes what needs no partner, and returns a pixel's least width. Lengths are off by at most √2. */
  measure(placed: Placed): number {
    const { a, b, c, d } = placed.matrix;
    const determinant = determinantOf(placed.matrix);
    this.mask = placed.mask;
    this.sizeX = Math.abs(a) + Math.abs(b);
    this.sizeY = Math.abs(c) + Math.abs(d);
    this.inverse = 1 / determinant;
    return Math.abs(determinant) / Math.max(this.sizeX, this.sizeY);
  }

  /** Translations are subtracted before anything is multiplied, so that far from (0, 0) nothing is lost. */
  relate(own: Readonly<Matrix>, other: Readonly<Matrix>, inverse: number): void {
    const x = own.e - other.e;
    const y = own.f - other.f;
    this.a = (other.d * own.a - other.c * own.b) * inverse;
    this.b = (other.a * own.b - other.b * own.a) * inverse;
    this.c = (other.d * own.c - other.c * own.d) * inverse;
    this.d = (other.a * own.d - other.b * own.c) * inverse;
    this.e = (other.d * x - other.c * y) * inverse;
    this.f = (other.a * y - other.b * x) * inverse;
  }
}

export class Pair {
  readonly a = new Side();
  readonly b = new Side();
  /** The tolerance in world units. */
  slack = 0;

  /** Neither may be flat. */
  set(placedA: Placed, placedB: Placed): this {
    const { a, b } = this;
    const slack = TOLERANCE * Math.min(a.measure(placedA), b.measure(placedB));
    this.slack = slack;
    a.slackX = slack * a.sizeY * Math.abs(a.inverse);
    a.slackY = slack * a.sizeX * Math.abs(a.inverse);
    b.slackX = slack * b.sizeY * Math.abs(b.inverse);
    b.slackY = slack * b.sizeX * Math.abs(b.inverse);
    a.relate(placedA.matrix, placedB.matrix, b.inverse);
    b.relate(placedB.matrix, placedA.matrix, a.inverse);
    return this;
  }
}

/** An order of placements. Working in it makes even the rounding the same for either order of arguments. */
export function comesFirst({ matrix: p }: Placed, { matrix: q }: Placed): boolean {
  return (p.e - q.e || p.f - q.f || p.a - q.a || p.b - q.b || p.c - q.c || p.d - q.d) <= 0;
}

/** Another such order, in which the mask with the finer pixels comes first. */
export function isFiner(a: Placed, b: Placed): boolean {
  const excess = Math.abs(determinantOf(a.matrix)) - Math.abs(determinantOf(b.matrix));
  return excess === 0 ? comesFirst(a, b) : excess < 0;
}
