// src/transform/turn.ts for two angles at a time, operation for operation.

import { constant, toWholes } from "./vectors";

/** The script's constants. Its table of sines follows. */
@unmanaged
export class Turns {
  perStep: f64;
  step: f64;
  high: f64;
  middle: f64;
  low: f64;
  steps: i32;
  maxQuarters: i32;
}

const TURNS = memory.data(0x1000, 16);
const SINES = TURNS + offsetof<Turns>();
export const turns = changetype<Turns>(TURNS);
const SERIES = memory.data<f64>([0.5, -1.0 / 6, 1.0 / 120, -0.5, 1.0 / 24, 1.0 / 720]);

/** Stores the two cosines at `to`, and the two sines after them. */
export function turn(angle: v128, to: usize): void {
  const quarter = turns.steps >> 2;
  const steps = f64x2.floor(f64x2.add(f64x2.mul(angle, constant(TURNS, 0)), constant(SERIES, 0)));
  const first = i32x4.extract_lane(toWholes(steps), 0) & (turns.steps - 1);
  const second = i32x4.extract_lane(toWholes(steps), 2) & (turns.steps - 1);
  const sin = v128.load_lane<u64>(second << 3, v128.load_zero<u64>(first << 3, SINES), 1, SINES);
  const cos = v128.load_lane<u64>(
    (second + quarter) << 3,
    v128.load_zero<u64>((first + quarter) << 3, SINES),
    1,
    SINES,
  );

  let rest = f64x2.sub(angle, f64x2.mul(steps, constant(TURNS, 2)));
  rest = f64x2.sub(f64x2.sub(rest, f64x2.mul(steps, constant(TURNS, 3))), f64x2.mul(steps, constant(TURNS, 4)));
  const isFirstOnQuarter = ((first & (quarter - 1)) - 1) >> 31;
  const isSecondOnQuarter = ((second & (quarter - 1)) - 1) >> 31;
  if (isFirstOnQuarter | isSecondOnQuarter) {
    const nearest = f64x2.mul(steps, constant(TURNS, 1));
    const asFloat = f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(nearest));
    const isNearest = v128.or(f64x2.eq(angle, nearest), f64x2.eq(angle, asFloat));
    const isFew = f64x2.le(f64x2.abs(steps), f64x2.splat(turns.maxQuarters * quarter));
    rest = v128.andnot(rest, v128.and(v128.and(isNearest, isFew), i64x2(isFirstOnQuarter, isSecondOnQuarter)));
  }

  const square = f64x2.mul(rest, rest);
  const sinSeries = f64x2.add(constant(SERIES, 1), f64x2.mul(square, constant(SERIES, 2)));
  const restSin = f64x2.add(rest, f64x2.mul(f64x2.mul(rest, square), sinSeries));
  const cosSeries = f64x2.sub(constant(SERIES, 4), f64x2.mul(square, constant(SERIES, 5)));
  const restCosLessOne = f64x2.mul(square, f64x2.add(constant(SERIES, 3), f64x2.mul(square, cosSeries)));
  v128.store(to, f64x2.add(cos, f64x2.sub(f64x2.mul(cos, restCosLessOne), f64x2.mul(sin, restSin))));
  v128.store(to, f64x2.add(sin, f64x2.add(f64x2.mul(sin, restCosLessOne), f64x2.mul(cos, restSin))), 16);
}

/** Below 2^53 the quotient never rounds up to a whole number, so this remainder is the exact one. */
export function toRadians(degrees: v128): v128 {
  const full = f64x2.splat(360);
  const remainder = f64x2.sub(degrees, f64x2.mul(f64x2.trunc(f64x2.div(degrees, full)), full));
  const isLarge = f64x2.gt(f64x2.abs(degrees), f64x2.splat(90 * turns.maxQuarters));
  return f64x2.mul(f64x2.div(v128.bitselect(remainder, degrees, isLarge), f64x2.splat(90)), f64x2.splat(Math.PI / 2));
}

const turned = memory.data(32, 16);

/** The cosine and the sine of one angle. */
export function directionOf(angle: f64): v128 {
  turn(f64x2.splat(angle), turned);
  return v128.load_lane<u64>(turned + 16, v128.load(turned), 1);
}

export function angleOf(x: f64, y: f64): f64 {
  const quarters = abs(y) > abs(x) ? 1.0 : x > 0 ? 0.0 : 2.0;
  let angle = quarters === 0 ? y / x : (y < 0 ? -quarters : quarters) * (Math.PI / 2);
  for (let rest = 1.0; abs(rest) > 1e-5; angle += rest) {
    turn(f64x2.splat(angle), turned);
    const cos = load<f64>(turned);
    const sin = load<f64>(turned, 16);
    rest = (y * cos - x * sin) / (x * cos + y * sin);
  }
  return angle;
}
