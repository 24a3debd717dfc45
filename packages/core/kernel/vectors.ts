// Small words for vectors: of two doubles, which are x and y, or of four floats, which are four pairs' values.

import { Row } from "./records";

/** A matrix's columns (a, b) and (c, d), and its corner (e, f). */
export function across(row: Row): v128 {
  return v128.load(changetype<usize>(row));
}

export function down(row: Row): v128 {
  return v128.load(changetype<usize>(row), 16);
}

export function corner(row: Row): v128 {
  return v128.load(changetype<usize>(row), 32);
}

/** first × x + second × y. */
export function mix(first: v128, x: f64, second: v128, y: f64): v128 {
  return f64x2.add(f64x2.mul(first, f64x2.splat(x)), f64x2.mul(second, f64x2.splat(y)));
}

export function xOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 0);
}

export function yOf(vector: v128): f64 {
  return f64x2.extract_lane(vector, 1);
}

export function swap(vector: v128): v128 {
  return f64x2.shuffle(vector, vector, 1, 0);
}

/** Four doubles as four floats. */
export function narrow(first: v128, second: v128): v128 {
  return i64x2.shuffle(f32x4.demote_f64x2_zero(first), f32x4.demote_f64x2_zero(second), 0, 2);
}

/** a × x + b × y, in each of four lanes. */
export function dot(a: v128, x: v128, b: v128, y: v128): v128 {
  return f32x4.add(f32x4.mul(a, x), f32x4.mul(b, y));
}

/** |x| + |y|, in each of four lanes. */
export function length(x: v128, y: v128): v128 {
  return f32x4.add(f32x4.abs(x), f32x4.abs(y));
}

/** The nearest whole number, if below 2^51 in size, then stands in the lower bits of each double. */
export function toWholes(numbers: v128): v128 {
  return f64x2.add(numbers, f64x2.splat(6755399441055744));
}

/** Whole floats below 2^22 in size as integers. Adding 1.5 × 2^23 leaves them in the low bits, and is cheaper than a conversion. */
export function toIntegers(whole: v128): v128 {
  const bias = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(whole, bias), bias);
}

/** Stores four vectors of four values as four vectors, each with one value of all. */
export function storeTransposed(to: usize, first: v128, second: v128, third: v128, fourth: v128): void {
  const low = i32x4.shuffle(first, second, 0, 4, 1, 5);
  const high = i32x4.shuffle(first, second, 2, 6, 3, 7);
  const otherLow = i32x4.shuffle(third, fourth, 0, 4, 1, 5);
  const otherHigh = i32x4.shuffle(third, fourth, 2, 6, 3, 7);
  v128.store(to, i64x2.shuffle(low, otherLow, 0, 2));
  v128.store(to, i64x2.shuffle(low, otherLow, 1, 3), 16);
  v128.store(to, i64x2.shuffle(high, otherHigh, 0, 2), 32);
  v128.store(to, i64x2.shuffle(high, otherHigh, 1, 3), 48);
}
