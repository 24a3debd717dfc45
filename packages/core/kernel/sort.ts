// The counting sort of src/broadphase/grid.ts.

import { bucketOf, cellOf, columnOf, Grid, keyOf, rowOf, sketchOf } from "./grid";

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
