// The one grid that is in the kernel's memory. A grid outlives the step and serves the script's queries,
// so what the kernel sorts is copied out.

import type { Grid } from "../../broadphase/grid";
import { GRID } from "./binary";
import { aligned, type Heap } from "./heap";

/** A smaller grid is not worth the copying. */
const LEAST_MEMBERS = 200;

/** A member's box and entry, its three buckets at most, and its place in the list that the kernel sorts. */
export const STAGED_BYTES = 32 + 8 + 12 + 12;

export class StagedGrid {
  /** The address of the kernel's record. */
  readonly record: number;
  private readonly members: number;
  private readonly boxes: number;
  private entries = 0;
  private starts = 0;

  /** `source` is the address of the colliders' boxes. */
  constructor(
    private readonly heap: Heap,
    private readonly source: number,
    room: number,
  ) {
    this.record = heap.take(GRID.BYTES);
    this.members = heap.take(12 * room);
    this.boxes = heap.take((STAGED_BYTES - 12) * room);
  }

  /** Sorts a new grid, and readies it to have its pairs listed. Returns false for one that is left to the script. */
  sort(grid: Grid): boolean {
    const { heap } = this;
    const { items, count } = grid.slots;
    if (count < LEAST_MEMBERS) return false;
    this.describe(grid);
    heap.copy(items, count, this.members);
    if (heap.kernel.sortGrid(this.record, this.source, this.members) === 0) return false;
    heap.copyOut(grid.boxes, 4 * count, this.boxes);
    heap.copyOut(grid.entries, 2 * count, this.entries);
    heap.copyOut(grid.starts, grid.buckets, this.starts);
    grid.isSorted = true;
    return true;
  }

  private describe({ slots: { count }, columnsPerUnit, rowsPerUnit, width, hashShift, buckets }: Grid): void {
    const { heap, record, boxes } = this;
    this.entries = aligned(boxes + 32 * count);
    this.starts = aligned(this.entries + 8 * count);
    heap.ints.fill(0, record >> 2, (record + GRID.BYTES) >> 2);
    heap.writeDouble(record + GRID.columnsPerUnit, columnsPerUnit);
    heap.writeDouble(record + GRID.rowsPerUnit, rowsPerUnit);
    heap.writeDouble(record + GRID.width, width);
    heap.write(record + GRID.boxes, boxes);
    heap.write(record + GRID.entries, this.entries);
    heap.write(record + GRID.starts, this.starts);
    heap.write(record + GRID.count, count);
    heap.write(record + GRID.hashShift, hashShift);
    heap.write(record + GRID.buckets, buckets);
  }
}
