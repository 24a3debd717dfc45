// The count of sizes in src/broadphase/tier.ts, and the counting sort and the margin of src/broadphase/grid.ts.

import { FIRST_EXPONENT, OCTAVES, VOID } from "../src/layout";
import { MAX_UNREAD_MOTION } from "../src/limits";
import { bucketOf, cellOf, columnOf, Grid, keyOf, rowOf, sketchOf } from "./grid";
import { Shape, Table, word } from "./records";
import { half, lengthOf, spread, xOf, yOf } from "./vectors";

/** What `countSizes` finds. The tally of each octave follows it. */
@unmanaged
export class Census {
  width: f64;
  height: f64;
  layers: i32;
  collidesWith: i32;
}

export const census = changetype<Census>(memory.data(offsetof<Census>() + 4 * OCTAVES, 16));

/** Replaces each listed slot by its octave. Returns false at one that is void or ignores its own kind. */
export function countSizes(table: Table, members: usize, count: i32): bool {
  const tally = changetype<usize>(census) + offsetof<Census>();
  const boxes = table.boxes;
  const layersOf = table.layers;
  const collidesWithOf = table.collidesWith;
  const flags = table.flags;
  let largest = f64x2.splat(0);
  let layers = 0;
  let collidesWith = 0;
  memory.fill(tally, 0, 4 * OCTAVES);
  for (let at = members, end = members + (count << 2); at < end; at += 4) {
    const slot = load<u32>(at);
    const layer = word(layersOf, slot);
    const others = word(collidesWithOf, slot);
    if ((layer & others) === 0 || load<u8>(flags + slot) & VOID) return false;
    const size = f64x2.sub(v128.load(boxes + (slot << 5), 16), v128.load(boxes + (slot << 5)));
    const octave = min(max((reinterpret<i32>(f32(xOf(size) + yOf(size))) >> 23) - FIRST_EXPONENT, 0), OCTAVES - 1);
    largest = f64x2.pmax(largest, size);
    layers |= layer;
    collidesWith |= others;
    store<i32>(at, octave);
    store<i32>(tally + (octave << 2), word(tally, octave) + 1);
  }
  v128.store(changetype<usize>(census), largest);
  census.layers = layers;
  census.collidesWith = collidesWith;
  return true;
}

/** The most that a cell's column or row may be in size. */
const MAX_CELL = 1e9;

/**
 * Sorts the slots that are listed at `members`, which has room for three words each. Returns false, and
 * leaves the grid to the script, when a cell's number is too large.
 */
export function sortGrid(grid: Grid, source: usize, members: usize): bool {
  const perUnit = f64x2(grid.columnsPerUnit, grid.rowsPerUnit);
  const count = grid.count;
  const starts = grid.starts;
  const hashShift = grid.hashShift;
  const places = members + (count << 2);
  let farthest = f64x2.splat(0);
  grid.next = grid.run = grid.lastRun = 0;
  memory.fill(starts, 0, grid.buckets << 2);
  for (let i = 0; i < count; i++) {
    const least = v128.load(source + (load<u32>(members + (i << 2)) << 5));
    const cell = cellOf(least, perUnit);
    const column = columnOf(cell);
    const row = rowOf(cell);
    const bucket = starts + (bucketOf(column, row, hashShift) << 2);
    store<u32>(places + (i << 3), bucket);
    store<i32>(places + (i << 3), keyOf(column, row), 4);
    store<i32>(bucket, load<i32>(bucket) + 1);
    farthest = f64x2.pmax(farthest, f64x2.abs(least));
  }
  for (let at = starts, end = starts + (grid.buckets << 2), total = 0; at < end; at += 4) {
    total += load<i32>(at);
    store<i32>(at, total);
  }
  fillBuckets(grid.entries, count, members, places);
  copyBoxes(grid, source, perUnit);
  return i64x2.all_true(f64x2.le(f64x2.mul(farthest, perUnit), f64x2.splat(MAX_CELL)));
}

function fillBuckets(entries: usize, count: i32, members: usize, places: usize): void {
  for (let i = 0; i < count; i++) {
    const bucket = load<u32>(places + (i << 3));
    const entry = load<i32>(bucket) - 1;
    store<i32>(bucket, entry);
    store<u32>(entries + (entry << 3), load<u32>(members + (i << 2)));
    store<i32>(entries + (entry << 3), load<i32>(places + (i << 3), 4), 4);
  }
}

/** In the entries' order, since scattered reads cost less than scattered writes. */
function copyBoxes(grid: Grid, source: usize, perUnit: v128): void {
  const end = grid.entries + (grid.count << 3);
  for (let at = grid.entries, box = grid.boxes, sketch = grid.sketches; at < end; at += 8, box += 32, sketch += 8) {
    const least = v128.load(source + (load<u32>(at) << 5));
    const most = v128.load(source + (load<u32>(at) << 5), 16);
    v128.store(box, least);
    v128.store(box, most, 16);
    v128.store_lane<u64>(sketch, sketchOf(least, most, perUnit), 0);
  }
}

/** A little over the diagonal in src/colliders/present.ts, which also covers rounding. */
const LEEWAY = 1.43 * MAX_UNREAD_MOTION;

/** At least how far beyond its box any listed slot's reach goes, or Infinity. */
export function marginOf(table: Table, members: usize, count: i32): f64 {
  let margin = f64x2.splat(0);
  for (let at = members, end = members + (count << 2); at < end; at += 4) {
    const slot = load<u32>(at);
    const row = table.row(slot);
    const shape = changetype<usize>(table.shape(slot));
    if (i32(word(table.ids, slot)) < 0) continue;
    if (shape === 0) return Infinity;
    const size = half(v128.load(shape, offsetof<Shape>("width")));
    const middle = f64x2.add(f64x2.sub(row.corner, row.place), spread(row.across, row.down, size));
    const radius = lengthOf(f64x2.add(f64x2.abs(middle), spread(f64x2.abs(row.across), f64x2.abs(row.down), size)));
    const reach = f64x2.splat(radius + LEEWAY * lengthOf(row.across));
    const within = f64x2.pmin(
      f64x2.sub(row.place, v128.load(table.box(slot))),
      f64x2.sub(v128.load(table.box(slot), 16), row.place),
    );
    margin = f64x2.pmax(margin, f64x2.sub(reach, within));
  }
  return max(xOf(margin), yOf(margin));
}
