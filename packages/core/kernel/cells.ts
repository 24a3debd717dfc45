// The first half of a sync: which rows are good, their flags, and their turned and scaled axes.
// It repeats src/columns/read.ts and src/transform/pose-batch.ts operation for operation, and so gives the same bits.

import { CONTINUOUS, FLAT, MIRROR_X, MIRROR_Y, MIRRORS_KNOWN, SENSOR } from "../src/layout";
import { MAX_FACTOR, MAX_POSITION, MIN_SCALE } from "../src/limits";
import { toRadians, turn } from "./turn";
import { constant } from "./vectors";

/** The script copies the columns in for this many ids at once. */
export const CHUNK = 1024;
/** A little more than a column needs, or all would fall in the same sets of the cache. */
export const PITCH = 8 * CHUNK + 192;

/** The order of the columns: eight of doubles, four of 32-bit integers, and four of bytes. */
@unmanaged
export class Cells {
  x: u8;
  y: u8;
  rotation: u8;
  scaleX: u8;
  scaleY: u8;
  originX: u8;
  originY: u8;
  parent: u8;
  sheet: u8;
  frame: u8;
  layer: u8;
  collidesWith: u8;
  flipX: u8;
  flipY: u8;
  continuous: u8;
  sensor: u8;
}

export const cells = memory.data(offsetof<Cells>() * PITCH, 64);
export const X = cells + offsetof<Cells>("x") * PITCH;
export const Y = cells + offsetof<Cells>("y") * PITCH;
const ROTATION = cells + offsetof<Cells>("rotation") * PITCH;
const SCALE_X = cells + offsetof<Cells>("scaleX") * PITCH;
const SCALE_Y = cells + offsetof<Cells>("scaleY") * PITCH;
export const ORIGIN_X = cells + offsetof<Cells>("originX") * PITCH;
export const ORIGIN_Y = cells + offsetof<Cells>("originY") * PITCH;
export const PARENT = cells + offsetof<Cells>("parent") * PITCH;
export const SHEET = cells + offsetof<Cells>("sheet") * PITCH;
export const FRAME = cells + offsetof<Cells>("frame") * PITCH;
export const LAYER = cells + offsetof<Cells>("layer") * PITCH;
export const COLLIDES_WITH = cells + offsetof<Cells>("collidesWith") * PITCH;
const FLIP_X = cells + offsetof<Cells>("flipX") * PITCH;
const FLIP_Y = cells + offsetof<Cells>("flipY") * PITCH;
const IS_CONTINUOUS = cells + offsetof<Cells>("continuous") * PITCH;
const IS_SENSOR = cells + offsetof<Cells>("sensor") * PITCH;

/** Cells are turned into poses for this many ids at once, which keeps those in the first cache. */
export const POSES = 64;
/** By pose: its two axes; its flags, with FLAT for a bad row; and 1 for a flip of x, plus 2 for one of y. */
export const axes = memory.data(32 * POSES, 64);
export const flags = memory.data(POSES, 16);
const flips = memory.data(POSES, 16);

const LIMITS = memory.data<f64>([MAX_POSITION, MAX_FACTOR, MIN_SCALE]);
/** For two bits: all ones in the lane of each that is set. */
const LANES = memory.data<i64>([0, 0, -1, 0, 0, -1, -1, -1], 16);

/** All ones in the lane of an axis that is flipped. */
export function flipsOf(pose: u32): v128 {
  return v128.load(u32(load<u8>(pose, flips)) << 4, LANES);
}

/** Makes `count` poses, from the cell `first` on. */
export function makePoses(first: u32, count: u32, isInDegrees: bool): void {
  for (let pose: u32 = 0; pose < count; pose += 16) readFlags(first + pose, pose);
  for (let pose: u32 = 0; pose < count; pose += 2) {
    const rotation = v128.load((first + pose) << 3, ROTATION);
    inline.always(turn(isInDegrees ? toRadians(rotation) : rotation, axes + (pose << 5)));
  }
  for (let pose: u32 = 0; pose < count; pose += 2) scale((first + pose) << 3, pose);
}

function bitWhere(cell: usize, bit: i32): v128 {
  return v128.andnot(i8x16.splat(i8(bit)), i8x16.eq(v128.load(cell), i8x16.splat(0)));
}

function readFlags(cell: u32, pose: u32): void {
  const kinds = v128.or(bitWhere(IS_CONTINUOUS + cell, CONTINUOUS), bitWhere(IS_SENSOR + cell, SENSOR));
  v128.store(pose, v128.or(kinds, i8x16.splat(i8(MIRRORS_KNOWN))), flags);
  v128.store(pose, v128.or(bitWhere(FLIP_X + cell, 1), bitWhere(FLIP_Y + cell, 2)), flips);
}

/** The signs of two lanes, as the lowest bits of two bytes. */
function signsOf(lanes: v128): i32 {
  return (i64x2.bitmask(lanes) * 0x81) & 0x101;
}

/** From two poses' cosines and sines to their axes. */
function scale(at: usize, pose: u32): void {
  const both = i64x2.shuffle(flipsOf(pose), flipsOf(pose + 1), 0, 2);
  const scaleX = v128.xor(v128.load(at, SCALE_X), i64x2.shl(both, 63));
  const scaleY = v128.xor(v128.load(at, SCALE_Y), i64x2.shl(i64x2.shuffle(flipsOf(pose), flipsOf(pose + 1), 1, 3), 63));
  const sizeX = f64x2.abs(scaleX);
  const sizeY = f64x2.abs(scaleY);
  // A sum is within a limit only if all of its terms are. A scale that flattens the mask is left to the script.
  const place = f64x2.add(f64x2.abs(v128.load(at, X)), f64x2.abs(v128.load(at, Y)));
  const factors = f64x2.add(f64x2.add(sizeX, sizeY), f64x2.abs(v128.load(at, ROTATION)));
  const isSmall = v128.and(f64x2.le(place, constant(LIMITS, 0)), f64x2.le(factors, constant(LIMITS, 1)));
  const isGood = v128.and(isSmall, f64x2.ge(f64x2.pmin(sizeX, sizeY), constant(LIMITS, 2)));
  const more = (signsOf(scaleX) * MIRROR_X) | (signsOf(scaleY) * MIRROR_Y) | ((signsOf(isGood) ^ 0x101) * FLAT);
  store<u16>(pose, load<u16>(pose, flags) | more, flags);

  // Starting from 0 turns -0 into 0.
  const zero = f64x2.splat(0);
  const to = axes + (pose << 5);
  const cos = v128.load(to);
  const sin = v128.load(to, 16);
  storePair(to, f64x2.add(zero, f64x2.mul(cos, scaleX)), f64x2.add(zero, f64x2.mul(sin, scaleX)));
  storePair(to + 16, f64x2.sub(zero, f64x2.mul(sin, scaleY)), f64x2.add(zero, f64x2.mul(cos, scaleY)));
}

/** Two poses' x and two poses' y, as one vector for each. */
function storePair(to: usize, x: v128, y: v128): void {
  v128.store(to, f64x2.shuffle(x, y, 0, 2));
  v128.store(to, f64x2.shuffle(x, y, 1, 3), 32);
}
