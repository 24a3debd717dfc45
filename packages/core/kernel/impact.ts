// src/pairwise/time-of-impact/search.ts, to the same bits. It gives up on whatever is rare, and the script starts again.

import { MIN_SCALE } from "../src/limits";
import { Row, Table } from "./records";
import { APART, OPEN, searchTrees } from "./search";
import { setPair } from "./side";
import { leastWidthOf, searchStretch, setStretch, stretch } from "./stretch";
import { between, LINKS_AT, Link, MAX_LINKS, placeAt, stand, Trajectory } from "./trajectory";

/** How a collider's trajectory comes about. */
export const STANDS = 0;
export const IS_SHIFTED = 1;
export const IS_TURNED = 2;
export const IS_WRITTEN = 3;

/** What a search finds. */
export const MISS = 0;
export const HIT = 1;
export const UNKNOWN = 2;

/** The script's limits on halving are far beyond this one. */
const LEAST_TIME = 1.0 / 0x1000;

@unmanaged
export class Times {
  free: f64;
  fraction: f64;
  overlap: f64;
}

export const times = changetype<Times>(memory.data(offsetof<Times>(), 16));
export const mover = changetype<Trajectory>(memory.data(LINKS_AT + MAX_LINKS * offsetof<Link>(), 16));
export const target = changetype<Trajectory>(memory.data(LINKS_AT + MAX_LINKS * offsetof<Link>(), 16));
const startA = changetype<Row>(memory.data(offsetof<Row>(), 16));
const startB = changetype<Row>(memory.data(offsetof<Row>(), 16));
const endA = changetype<Row>(memory.data(offsetof<Row>(), 16));
const endB = changetype<Row>(memory.data(offsetof<Row>(), 16));
let a = changetype<Trajectory>(0);
let b = changetype<Trajectory>(0);
let inside = 0.0;

/** `Continuous.meet`, from the trajectories on. */
export function findImpact(
  table: Table,
  moverSlot: u32,
  moverKind: i32,
  targetSlot: u32,
  targetKind: i32,
  isLeaving: bool,
): i32 {
  if (!follow(table, moverSlot, moverKind, mover) || !follow(table, targetSlot, targetKind, target)) return UNKNOWN;
  if ((mover.linkCount | target.linkCount) === 0 && i64x2.all_true(f64x2.eq(mover.motion, target.motion))) return MISS;
  a = mover.spin < target.spin ? target : mover;
  b = mover.spin < target.spin ? mover : target;
  stretch.shapeA = a.shape;
  stretch.shapeB = b.shape;
  times.free = 0;
  inside = isLeaving ? 0 : -1;
  return search(0, 1);
}

function follow(table: Table, slot: u32, kind: i32, path: Trajectory): bool {
  path.end = table.row(slot);
  path.shape = table.shape(slot);
  if (kind === STANDS) stand(path);
  return (
    path.shape.nodes !== 0 && (kind === STANDS || kind === IS_WRITTEN || between(table, slot, kind === IS_TURNED, path))
  );
}

/** Puts both where they are at a time. Returns false if either is flat there, or nearly. */
function placeBoth(fraction: f64, first: Row, second: Row): bool {
  placeAt(a, fraction, first);
  placeAt(b, fraction, second);
  return min(leastWidthOf(first), leastWidthOf(second)) > 2 * MIN_SCALE;
}

function search(from: f64, to: f64): i32 {
  const time = to - from;
  if (time < LEAST_TIME || !placeBoth(from, startA, startB) || !placeBoth(to, endA, endB)) return UNKNOWN;
  const stray = (a.acceleration * time * time) / 8 + (b.acceleration * time * time) / 8;
  if (setStretch(startA, startB, endA, endB, stray, b.spin * time, b.bend * time * time)) {
    if (!stretch.isRough) return sweep(from, time);
    if (!searchStretch(0, false)) return MISS;
  }
  const found = search(from, (from + to) / 2);
  return found === MISS ? search((from + to) / 2, to) : found;
}

function sweep(from: f64, time: f64): i32 {
  for (let cursor = 0.0, isFound = true; isFound; ) {
    isFound = searchStretch(cursor, from + time * cursor <= inside);
    if (stretch.cursor > cursor) {
      cursor = stretch.cursor;
      inside = from + time * cursor;
    } else if (isFound) {
      const found = meet(from + time * stretch.touch, from + time * stretch.overlap, from + time * stretch.exit);
      if (found !== MISS) return found;
      cursor = stretch.exit;
    }
  }
  return MISS;
}

function meet(touch: f64, overlap: f64, exit: f64): i32 {
  if (inside >= 0) {
    const goesOn = touch <= inside;
    times.free = (inside + touch) / 2;
    inside = exit;
    if (goesOn) return MISS;
    if (!placeBoth(times.free, startA, startB) || !setPair(startA, a.shape, startB, b.shape)) return UNKNOWN;
    const verdict = searchTrees();
    if (verdict !== APART) return verdict === OPEN ? UNKNOWN : MISS;
  }
  times.fraction = touch;
  times.overlap = overlap;
  return HIT;
}
