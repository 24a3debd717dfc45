// src/pairwise/pair/pair.ts: two placed masks, each seen from the other.

import { MAX_ROUNDING, TOLERANCE } from "../src/limits";
import { Row, Shape, Work, word } from "./records";
import { corner, mix, swap, xOf, yOf } from "./vectors";

/**
 * The most that the larger mask's pixel may be longer than the narrowest pixel of the two is wide. Lengths in
 * the search are then below 2^9 × 2^12 of that width, and the inverse of a sheared matrix magnifies an error by
 * 2^12 at most. So doubles are out by some 2^-20 of a pixel, far inside the half tolerance that the search keeps clear.
 */
const MAX_SPREAD = 4096;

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

  relate(own: Row, other: Row, inverse: f64, between: v128, slack: f64): void {
    const first = f64x2(other.d, -other.b);
    const second = f64x2(-other.c, other.a);
    const scale = f64x2.splat(inverse);
    this.across = f64x2.mul(mix(first, own.a, second, own.b), scale);
    this.down = f64x2.mul(mix(first, own.c, second, own.d), scale);
    this.corner = f64x2.mul(mix(first, xOf(between), second, yOf(between)), scale);
    this.slack = f64x2.mul(f64x2.mul(f64x2.splat(slack), swap(this.size)), f64x2.splat(abs(this.inverse)));
  }

  widen(own: Row, motion: v128): void {
    const along = f64x2.abs(mix(f64x2(own.d, -own.b), xOf(motion), f64x2(-own.c, own.a), yOf(motion)));
    const rounding = f64x2.mul(swap(this.size), f64x2.splat(2 * MAX_ROUNDING));
    this.slack = f64x2.mul(f64x2.add(along, rounding), f64x2.splat(-abs(this.inverse)));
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

export const A = changetype<Side>(memory.data(offsetof<Side>(), 16));
export const B = changetype<Side>(memory.data(offsetof<Side>(), 16));

/** Returns false for a pair whose scales are so unlike that rounding could part the kernel from the script. */
export function setPair(work: Work): bool {
  return setPairApart(work, f64x2.sub(corner(work.p), corner(work.q)));
}

/**
 * Puts the first halfway along the motion that follows its row, and widens every axis by half of that motion and by
 * what rounding can do to a position. The search halves the tolerance to rule a pair out, hence the doubling.
 */
export function setSweptPair(work: Work): bool {
  const motion = v128.load(changetype<usize>(work.p), offsetof<Row>());
  const between = f64x2.add(f64x2.sub(corner(work.p), corner(work.q)), f64x2.mul(motion, f64x2.splat(0.5)));
  const isFair = setPairApart(work, between);
  A.widen(work.p, motion);
  B.widen(work.q, motion);
  return isFair;
}

function setPairApart(work: Work, between: v128): bool {
  const leastWidth = min(A.measure(work.p, work.shapeP), B.measure(work.q, work.shapeQ));
  const sizes = f64x2.pmax(A.size, B.size);
  A.relate(work.p, work.q, B.inverse, between, TOLERANCE * leastWidth);
  B.relate(work.q, work.p, A.inverse, f64x2.neg(between), TOLERANCE * leastWidth);
  return max(xOf(sizes), yOf(sizes)) <= MAX_SPREAD * leastWidth;
}

/**
 * After `setPair`: whether all of one mask lies well inside one solid pixel of the other. Then whichever of its pixels
 * the script's proof tries is a hit. Where the coarse mask's own sides differ by 2^24 at most, doubles are out by some
 * 2^-20 of its pixel, however unlike the two scales are.
 */
export function isSwallowed(fine: Side, coarse: Side): bool {
  const longest = max(xOf(coarse.size), yOf(coarse.size));
  const reach = f64x2.add(fine.shadow(f64x2(fine.shape.width, fine.shape.height)), f64x2.splat(1.0 / 1024));
  const pixel = f64x2.floor(f64x2.sub(fine.corner, reach));
  const isInOne = f64x2.eq(pixel, f64x2.floor(f64x2.add(fine.corner, reach)));
  const shape = coarse.shape;
  const isInMask = v128.and(f64x2.ge(pixel, f64x2.splat(0)), f64x2.lt(pixel, f64x2(shape.width, shape.height)));
  if (!i64x2.all_true(v128.and(isInOne, isInMask)) || longest * longest * abs(coarse.inverse) > 0x1000000) return false;
  const column = i32(xOf(pixel));
  return ((word(shape.bits, i32(yOf(pixel)) * shape.stride + (column >> 5)) >> column) & 1) !== 0;
}
