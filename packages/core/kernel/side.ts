// src/pairwise/pair/pair.ts: two placed masks, each seen from the other.

import { TOLERANCE } from "../src/limits";
import { Row, Shape } from "./records";
import { cross, spread, swap, toWholes, xOf, yOf } from "./vectors";

/**
 * The most that the larger mask's pixel may be longer than the narrowest pixel of the two is wide. Lengths in
 * the search are then below 2^15 × 2^12 of that width, and the inverse of a sheared matrix magnifies an error by
 * 2^12 at most. So doubles are out by some 2^-14 of a pixel, well inside the half tolerance that the search keeps clear.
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
    const determinant = cross(row.across, row.down);
    this.shape = shape;
    this.size = f64x2.add(
      f64x2.abs(f64x2.shuffle(row.across, row.down, 0, 2)),
      f64x2.abs(f64x2.shuffle(row.across, row.down, 1, 3)),
    );
    this.inverse = 1 / determinant;
    return abs(determinant) / xOf(f64x2.pmax(this.size, swap(this.size)));
  }

  relate(own: Row, other: Row, inverse: f64, slack: f64): void {
    const first = f64x2.shuffle(other.down, f64x2.neg(other.across), 1, 3);
    const second = f64x2.shuffle(f64x2.neg(other.down), other.across, 0, 2);
    const scale = f64x2.splat(inverse);
    this.across = f64x2.mul(spread(first, second, own.across), scale);
    this.down = f64x2.mul(spread(first, second, own.down), scale);
    this.corner = f64x2.mul(spread(first, second, f64x2.sub(own.corner, other.corner)), scale);
    this.slack = f64x2.mul(f64x2.mul(f64x2.splat(slack), swap(this.size)), f64x2.splat(abs(this.inverse)));
  }

  /** A direction, in the other's pixels. */
  turn(vector: v128): v128 {
    return spread(this.across, this.down, vector);
  }

  /** How far a rectangle of this size reaches along each of the other's axes. */
  shadow(size: v128): v128 {
    return spread(f64x2.abs(this.across), f64x2.abs(this.down), size);
  }
}

export const A = changetype<Side>(memory.data(offsetof<Side>(), 16));
export const B = changetype<Side>(memory.data(offsetof<Side>(), 16));

/** Returns false for a pair whose scales are so unlike that rounding could part the kernel from the script. */
export function setPair(p: Row, shapeP: Shape, q: Row, shapeQ: Shape): bool {
  const leastWidth = min(A.measure(p, shapeP), B.measure(q, shapeQ));
  const sizes = f64x2.pmax(A.size, B.size);
  A.relate(p, q, B.inverse, TOLERANCE * leastWidth);
  B.relate(q, p, A.inverse, TOLERANCE * leastWidth);
  return max(xOf(sizes), yOf(sizes)) <= MAX_SPREAD * leastWidth;
}

/** Where a pixel is among a mask's bits. It is given as two whole doubles. One outside is in the word before them, which is 0. */
export function bitOf(shape: Shape, pixel: v128): i32 {
  const size = v128.load(changetype<usize>(shape), offsetof<Shape>("width"));
  const isInMask = i32(i64x2.all_true(v128.and(f64x2.ge(pixel, f64x2.splat(0)), f64x2.lt(pixel, size))));
  const wholes = toWholes(pixel);
  return (((i32x4.extract_lane(wholes, 2) * shape.stride) << 5) + i32x4.extract_lane(wholes, 0)) | (isInMask - 1);
}

export function isSolid(shape: Shape, bit: i32): i32 {
  return (load<i32>(shape.bits + ((bit >> 5) << 2)) >> bit) & 1;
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
  return (
    i64x2.all_true(isInOne) &&
    longest * longest * abs(coarse.inverse) <= 0x1000000 &&
    isSolid(coarse.shape, bitOf(coarse.shape, pixel)) !== 0
  );
}
