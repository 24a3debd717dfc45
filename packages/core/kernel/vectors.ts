// Small words for vectors: of two doubles, which are x and y, or of four floats, which are four pairs' values.

/** A double of a table, in both lanes. Engines build a vector that is written in the code anew at each use. */
export function constant(table: usize, index: i32): v128 {
  return v128.load_splat<f64>(table + 8 * index);
}

const HALF = memory.data<f64>([0.5]);

export function half(vector: v128): v128 {
  return f64x2.mul(vector, constant(HALF, 0));
}

/** first × x + second × y. */
export function mix(first: v128, x: f64, second: v128, y: f64): v128 {
  return f64x2.add(f64x2.mul(first, f64x2.splat(x)), f64x2.mul(second, f64x2.splat(y)));
}

/** The same, with x and y in a vector: a matrix of two columns, times that. */
export function spread(first: v128, second: v128, by: v128): v128 {
  return f64x2.add(f64x2.mul(first, f64x2.shuffle(by, by, 0, 0)), f64x2.mul(second, f64x2.shuffle(by, by, 1, 1)));
}

export function inner(first: v128, second: v128): f64 {
  const terms = f64x2.mul(first, second);
  return xOf(terms) + yOf(terms);
}

export function cross(first: v128, second: v128): f64 {
  const terms = f64x2.mul(first, swap(second));
  return xOf(terms) - yOf(terms);
}

export function lengthOf(vector: v128): f64 {
  return sqrt(inner(vector, vector));
}

/** The most that a matrix of these two columns stretches any length. */
export function normOf(across: v128, down: v128): f64 {
  // (a + d, a - d) and (b - c, b + c).
  const first = f64x2.add(f64x2.shuffle(across, across, 0, 0), f64x2.shuffle(down, f64x2.neg(down), 1, 3));
  const second = f64x2.add(f64x2.shuffle(across, across, 1, 1), f64x2.shuffle(f64x2.neg(down), down, 0, 2));
  const lengths = f64x2.sqrt(f64x2.add(f64x2.mul(first, first), f64x2.mul(second, second)));
  return (xOf(lengths) + yOf(lengths)) * 0.5;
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

const WHOLE_BIAS = memory.data<f64>([6755399441055744, 6755399441055744], 16);
const INTEGER_BIAS = memory.data<f32>([12582912, 12582912, 12582912, 12582912], 16);

/** The nearest whole number, if below 2^51 in size, then stands in the lower bits of each double. */
export function toWholes(numbers: v128): v128 {
  return f64x2.add(numbers, v128.load(WHOLE_BIAS));
}

/** Whole floats below 2^22 in size as integers. Adding 1.5 × 2^23 leaves them in the low bits, and is cheaper than a conversion. */
export function toIntegers(whole: v128): v128 {
  const bias = v128.load(INTEGER_BIAS);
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
