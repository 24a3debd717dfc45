// The one grid that is in the kernel's memory. A grid outlives the step and serves the script's queries,
// so what the kernel sorts is copied out, and a grid that it does not hold is copied in.

import type { Grid, Sorter } from "../../broadphase/grid";
import { aligned, type Heap } from "./heap";

/** A smaller grid is not worth the copying. */
const LEAST_MEMBERS = 200;

/** A member's box and entry, its three buckets at most, and its place in the list that the kernel sorts. */
export const STAGED_BYTES = 32 + 8 + 12 + 12;

export class StagedGrid implements Sorter {
  /** The address of the kernel's record. */
  readonly record: number;
  private readonly members: number;
  private readonly boxes: number;
  private entries = 0;
  private starts = 0;
  private held: Grid | null = null;

  /** `source` is the address of the colliders' boxes. */
  constructor(
    private readonly heap: Heap,
    private readonly source: number,
    room: number,
  ) {
    this.record = heap.take(64);
    this.members = heap.take(12 * room);
    this.boxes = heap.take((STAGED_BYTES - 12) * room);
  }

  /** Between steps the script may build any grid afresh. */
  forget(): void {
    this.held = null;
  }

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
    this.held = grid;
    return true;
  }

  /** Readies a grid to have its pairs listed, once. Returns false for one that is left to the script. */
  hold(grid: Grid): boolean {
    const { heap } = this;
    const { count } = grid.slots;
    if (grid === this.held) return true;
    if (count < LEAST_MEMBERS || !grid.hasSmallNumbers) return false;
    this.describe(grid);
    heap.copy(grid.boxes, 4 * count, this.boxes);
    heap.copy(grid.entries, 2 * count, this.entries);
    heap.copy(grid.starts, grid.buckets, this.starts);
    return true;
  }

  private describe({ slots: { count }, columnsPerUnit, rowsPerUnit, width, hashShift, buckets }: Grid): void {
    const { heap, record, boxes } = this;
    this.held = null;
    this.entries = aligned(boxes + 32 * count);
    this.starts = aligned(this.entries + 8 * count);
    heap.doubles.set([columnsPerUnit, rowsPerUnit, width], record >> 3);
    heap.ints.set([boxes, this.entries, this.starts, count, hashShift, buckets, 0, 0, 0], (record >> 2) + 6);
  }
}
