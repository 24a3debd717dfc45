// The first half of a sync, for two ids at a time: which rows are good, and the cosines and sines of their angles.
// It repeats src/columns/read.ts and src/transform/turn.ts operation for operation, and so gives the same bits.

import { CONTINUOUS, MIRROR_X, MIRROR_Y, MIRRORS_KNOWN, SENSOR } from "../src/layout";
import { MAX_FACTOR, MAX_POSITION, MIN_SCALE } from "../src/limits";
import { toWholes } from "./vectors";

/** The script copies the columns in for this many ids at once, as doubles. */
export const CHUNK = 512;
/** A little more than a column needs, or all would fall in the same sets of the cache. */
export const PITCH = 8 * CHUNK + 64;

/** The order of the columns: a field's offset, times PITCH, is where its column starts. */
@unmanaged
export class Cells {
  x: u8;
  y: u8;
  rotation: u8;
  scaleX: u8;
  scaleY: u8;
  originX: u8;
  originY: u8;
  flipX: u8;
  flipY: u8;
  sheet: u8;
  frame: u8;
  layer: u8;
  collidesWith: u8;
  continuous: u8;
  sensor: u8;
  parent: u8;
}

export const X = offsetof<Cells>("x") * PITCH;
export const Y = offsetof<Cells>("y") * PITCH;
const ROTATION = offsetof<Cells>("rotation") * PITCH;
const SCALE_X = offsetof<Cells>("scaleX") * PITCH;
const SCALE_Y = offsetof<Cells>("scaleY") * PITCH;
export const ORIGIN_X = offsetof<Cells>("originX") * PITCH;
export const ORIGIN_Y = offsetof<Cells>("originY") * PITCH;
const FLIP_X = offsetof<Cells>("flipX") * PITCH;
const FLIP_Y = offsetof<Cells>("flipY") * PITCH;
const SHEET = offsetof<Cells>("sheet") * PITCH;
const FRAME = offsetof<Cells>("frame") * PITCH;
const LAYER = offsetof<Cells>("layer") * PITCH;
const COLLIDES_WITH = offsetof<Cells>("collidesWith") * PITCH;
const IS_CONTINUOUS = offsetof<Cells>("continuous") * PITCH;
const IS_SENSOR = offsetof<Cells>("sensor") * PITCH;
export const PARENT = offsetof<Cells>("parent") * PITCH;

export const cells = memory.data(offsetof<Cells>() * PITCH, 64);

/** What is made of one id's cells. */
@unmanaged
export class Pose {
  across: v128;
  down: v128;
  /** All ones in the lane of an axis that is flipped. */
  flips: v128;
  layer: u32;
  collidesWith: u32;
  frame: u32;
  /** In its lower three bytes. The upper holds the flags, or all ones for a bad row. */
  sheet: u32;
}

export const POSE_SHIFT = 6;
/** Cells are turned into poses for this many ids at once, which keeps those in the first cache. */
export const POSES = 64;
export const poses = memory.data(POSES << POSE_SHIFT, 64);

/** The constants of src/transform/turn.ts. Its table of sines follows. */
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

export const turns = changetype<Turns>(memory.data(0x1000, 16));

function all(value: f64): v128 {
  return f64x2.splat(value);
}

function isWithin(cell: v128, least: f64, most: f64): v128 {
  return v128.and(f64x2.ge(cell, all(least)), f64x2.le(cell, all(most)));
}

function isWhole(cell: v128, least: f64, most: f64): v128 {
  return f64x2.eq(f64x2.pmin(f64x2.pmax(f64x2.floor(cell), all(least)), all(most)), cell);
}

/** Makes the poses of POSES ids, whose cells start at `first`. */
export function makePoses(first: usize, isInDegrees: bool): void {
  for (let at = first, to = poses; at < first + 8 * POSES; at += 16, to += 2 << POSE_SHIFT) readKinds(at, to);
  for (let at = first, to = poses; at < first + 8 * POSES; at += 16, to += 2 << POSE_SHIFT) {
    const rotation = v128.load(at, ROTATION);
    turn(isInDegrees ? toRadians(rotation) : rotation, at, to);
  }
}

function isPoseGood(at: usize): v128 {
  const place = v128.and(isSmall(v128.load(at, X), MAX_POSITION), isSmall(v128.load(at, Y), MAX_POSITION));
  const origin = v128.and(isSmall(v128.load(at, ORIGIN_X), MAX_FACTOR), isSmall(v128.load(at, ORIGIN_Y), MAX_FACTOR));
  // A scale that flattens the mask is left to the script.
  const scaleX = isWithin(f64x2.abs(v128.load(at, SCALE_X)), MIN_SCALE, MAX_FACTOR);
  const scaleY = isWithin(f64x2.abs(v128.load(at, SCALE_Y)), MIN_SCALE, MAX_FACTOR);
  const angle = isSmall(v128.load(at, ROTATION), MAX_FACTOR);
  return v128.and(v128.and(v128.and(place, origin), angle), v128.and(scaleX, scaleY));
}

function isSmall(cell: v128, limit: f64): v128 {
  return f64x2.le(f64x2.abs(cell), all(limit));
}

function readKinds(at: usize, to: usize): void {
  const sheet = v128.load(at, SHEET);
  const frame = v128.load(at, FRAME);
  const layer = v128.load(at, LAYER);
  const collidesWith = v128.load(at, COLLIDES_WITH);
  const continuous = v128.load(at, IS_CONTINUOUS);
  const sensor = v128.load(at, IS_SENSOR);
  const areIndices = v128.and(isWhole(sheet, 0, 0xffffff), isWhole(frame, 0, 0xffffff));
  const areBits = v128.and(isWhole(layer, -2147483648, 4294967295), isWhole(collidesWith, -2147483648, 4294967295));
  // A sum is finite only if all of its terms are.
  const sum = f64x2.add(f64x2.add(continuous, sensor), f64x2.add(v128.load(at, FLIP_X), v128.load(at, FLIP_Y)));
  const isGood = v128.and(v128.and(isPoseGood(at), isSmall(sum, f64.MAX_VALUE)), v128.and(areIndices, areBits));

  const kinds = v128.or(
    v128.and(f64x2.ne(continuous, all(0)), i32x4.splat(CONTINUOUS << 24)),
    v128.and(f64x2.ne(sensor, all(0)), i32x4.splat(SENSOR << 24)),
  );
  const mirrorX = v128.xor(f64x2.lt(v128.load(at, SCALE_X), all(0)), f64x2.ne(v128.load(at, FLIP_X), all(0)));
  const mirrorY = v128.xor(f64x2.lt(v128.load(at, SCALE_Y), all(0)), f64x2.ne(v128.load(at, FLIP_Y), all(0)));
  const mirrors = v128.or(
    v128.and(mirrorX, i32x4.splat(MIRROR_X << 24)),
    v128.and(mirrorY, i32x4.splat(MIRROR_Y << 24)),
  );
  const flags = v128.or(v128.or(kinds, mirrors), i32x4.splat(MIRRORS_KNOWN << 24));
  const bits = i32x4.shuffle(toWholes(layer), toWholes(collidesWith), 0, 4, 2, 6);
  const indices = i32x4.shuffle(
    toWholes(frame),
    v128.or(v128.or(toWholes(sheet), flags), v128.not(isGood)),
    0,
    4,
    2,
    6,
  );
  v128.store(to, i64x2.shuffle(bits, indices, 0, 2), offsetof<Pose>("layer"));
  v128.store(to + (1 << POSE_SHIFT), i64x2.shuffle(bits, indices, 1, 3), offsetof<Pose>("layer"));
}

/** Below 2^53 the quotient never rounds up to a whole number, so this remainder is the exact one. */
function toRadians(degrees: v128): v128 {
  const remainder = f64x2.sub(degrees, f64x2.mul(f64x2.trunc(f64x2.div(degrees, all(360))), all(360)));
  const isLarge = f64x2.gt(f64x2.abs(degrees), all(90 * turns.maxQuarters));
  return f64x2.mul(f64x2.div(v128.bitselect(remainder, degrees, isLarge), all(90)), all(Math.PI / 2));
}

function sinesAt(index: v128, ahead: i32): v128 {
  const table = changetype<usize>(turns) + offsetof<Turns>() + 8 * ahead;
  const first = v128.load_zero<u64>(table + 8 * i32x4.extract_lane(index, 0));
  return v128.load_lane<u64>(table + 8 * i32x4.extract_lane(index, 2), first, 1);
}

function turn(angle: v128, at: usize, to: usize): void {
  const quarter = turns.steps >> 2;
  const steps = f64x2.floor(f64x2.add(f64x2.mul(angle, all(turns.perStep)), all(0.5)));
  const index = v128.and(toWholes(steps), i64x2.splat(turns.steps - 1));
  const sin = sinesAt(index, 0);
  const cos = sinesAt(index, quarter);
  const nearest = f64x2.mul(steps, all(turns.step));
  const isNearest = v128.or(
    f64x2.eq(angle, nearest),
    f64x2.eq(angle, f64x2.promote_low_f32x4(f32x4.demote_f64x2_zero(nearest))),
  );
  const isOnQuarter = i64x2.eq(v128.and(index, i64x2.splat(quarter - 1)), i64x2.splat(0));
  const isQuarterTurn = v128.and(v128.and(isOnQuarter, isSmall(steps, turns.maxQuarters * quarter)), isNearest);

  let rest = f64x2.sub(angle, f64x2.mul(steps, all(turns.high)));
  rest = f64x2.sub(f64x2.sub(rest, f64x2.mul(steps, all(turns.middle))), f64x2.mul(steps, all(turns.low)));
  rest = v128.andnot(rest, isQuarterTurn);
  const square = f64x2.mul(rest, rest);
  const sinSeries = f64x2.add(all(-1.0 / 6), f64x2.mul(square, all(1.0 / 120)));
  const restSin = f64x2.add(rest, f64x2.mul(f64x2.mul(rest, square), sinSeries));
  const cosSeries = f64x2.sub(all(1.0 / 24), f64x2.mul(square, all(1.0 / 720)));
  const restCosLessOne = f64x2.mul(square, f64x2.add(all(-0.5), f64x2.mul(square, cosSeries)));
  storeLinear(
    f64x2.add(cos, f64x2.sub(f64x2.mul(cos, restCosLessOne), f64x2.mul(sin, restSin))),
    f64x2.add(sin, f64x2.add(f64x2.mul(sin, restCosLessOne), f64x2.mul(cos, restSin))),
    at,
    to,
  );
}

function storeLinear(cos: v128, sin: v128, at: usize, to: usize): void {
  const flipX = f64x2.ne(v128.load(at, FLIP_X), all(0));
  const flipY = f64x2.ne(v128.load(at, FLIP_Y), all(0));
  const scaleX = v128.xor(v128.load(at, SCALE_X), i64x2.shl(flipX, 63));
  const scaleY = v128.xor(v128.load(at, SCALE_Y), i64x2.shl(flipY, 63));
  // Starting from 0 turns -0 into 0.
  storePair(to, f64x2.add(all(0), f64x2.mul(cos, scaleX)), f64x2.add(all(0), f64x2.mul(sin, scaleX)));
  storePair(to + 16, f64x2.sub(all(0), f64x2.mul(sin, scaleY)), f64x2.add(all(0), f64x2.mul(cos, scaleY)));
  storePair(to + 32, flipX, flipY);
}

/** Two ids' x and two ids' y, as one vector in each one's pose. */
function storePair(to: usize, x: v128, y: v128): void {
  v128.store(to, f64x2.shuffle(x, y, 0, 2));
  v128.store(to, f64x2.shuffle(x, y, 1, 3), 1 << POSE_SHIFT);
}
