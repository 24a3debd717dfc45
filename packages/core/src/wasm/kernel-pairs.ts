// Finds a busy step's pairs with the WebAssembly kernel. What the kernel leaves open goes to the script.

import type { PairSink } from "../broadphase/broadphase";
import type { Grid } from "../broadphase/grid";
import type { Colliders } from "../colliders/table";
import { IntList } from "../lists";
import type { PairFinder, Stepper } from "../step/step";
import { BATCH, BATCH_AT, DOUBTFUL_AT, GRID, NEAR_AT, PAIRS, PAIRS_AT, PAIRS_AT_ONCE, TOUCHING_AT } from "./binary";
import type { Driver } from "./driver";
import type { Workspace } from "./workspace";

/** The kernel pays when at least this many colliders changed. A smaller grid is not worth the copying. */
const LEAST_CHANGED = 200;
const LEAST_MEMBERS = 100;
/** Pixels of outlines that a step may build, for each collider that changed. That spreads them over the first steps. */
const OUTLINE_PIXELS = 8;

export class KernelPairs implements PairFinder, PairSink {
  private workspace!: Workspace;
  private readonly open = new IntList();
  private readonly colliders: Colliders;

  constructor(
    private readonly stepper: Stepper,
    private readonly driver: Driver,
  ) {
    this.colliders = stepper.colliders;
  }

  findPairs(): boolean {
    const { broadphase, continuous } = this.stepper;
    const { links, marked } = this.colliders.rows;
    const workspace = marked.count < LEAST_CHANGED ? null : this.driver.prepare();
    if (workspace === null) return false;
    this.workspace = workspace;
    const { heap } = workspace;
    heap.write(BATCH_AT + BATCH.crossings, +continuous.isActive);
    heap.write(BATCH_AT + BATCH.hasFamilies, +(links > 0));
    heap.write(BATCH_AT + BATCH.outlinePixels, OUTLINE_PIXELS * marked.count);
    broadphase.findPairs(this);
    return true;
  }

  take({ items, count }: IntList): void {
    const { ints } = this.workspace.heap;
    const start = (PAIRS_AT + PAIRS.BYTES) >> 2;
    for (let first = 0; first < count; first += 2 * PAIRS_AT_ONCE) {
      const length = Math.min(2 * PAIRS_AT_ONCE, count - first);
      for (let i = 0; i < length; i++) ints[start + i] = items[first + i];
      this.settle(length >> 1);
    }
  }

  takeGrid(grid: Grid): boolean {
    const { heap, at } = this.workspace;
    if (grid.slots.count < LEAST_MEMBERS || !this.sort(grid)) return false;
    for (let hasMore = grid.mayPairWith(grid); hasMore; ) {
      const count = heap.kernel.listPairs(at.grid, PAIRS_AT + PAIRS.BYTES, PAIRS_AT_ONCE);
      this.settle(count);
      hasMore = count === PAIRS_AT_ONCE;
    }
    return true;
  }

  /** Returns false for a grid that is left to the script. A grid outlives the step, so what is sorted is copied out. */
  private sort(grid: Grid): boolean {
    const { heap, at } = this.workspace;
    const { items, count } = grid.slots;
    const entries = at.sorted + 32 * count;
    const starts = entries + 8 * count;
    heap.bytes.fill(0, at.grid, at.grid + GRID.BYTES);
    heap.writeDouble(at.grid + GRID.columnsPerUnit, grid.columnsPerUnit);
    heap.writeDouble(at.grid + GRID.rowsPerUnit, grid.rowsPerUnit);
    heap.writeDouble(at.grid + GRID.width, grid.width);
    heap.write(at.grid + GRID.boxes, at.sorted);
    heap.write(at.grid + GRID.entries, entries);
    heap.write(at.grid + GRID.starts, starts);
    heap.write(at.grid + GRID.sketches, at.sketches);
    heap.write(at.grid + GRID.count, count);
    heap.write(at.grid + GRID.hashShift, grid.hashShift);
    heap.write(at.grid + GRID.buckets, grid.buckets);
    heap.copy(items, count, at.members);
    if (heap.kernel.sortGrid(at.grid, this.colliders.rows.boxes.byteOffset, at.members) === 0) return false;
    heap.copyOut(grid.boxes, 4 * count, at.sorted);
    heap.copyOut(grid.entries, 2 * count, entries);
    heap.copyOut(grid.starts, grid.buckets, starts);
    grid.isSorted = true;
    return true;
  }

  private settle(count: number): void {
    const { heap, at } = this.workspace;
    const { narrowphase } = this.stepper;
    const { found } = narrowphase;
    const { ints } = heap;
    const { ids } = this.colliders.rows;
    heap.write(PAIRS_AT + PAIRS.count, count);
    heap.kernel.settle(at.table);
    narrowphase.candidates += heap.read(BATCH_AT + BATCH.tested);

    const touching = heap.read(TOUCHING_AT + PAIRS.count);
    found.reserve(touching);
    for (let i = (TOUCHING_AT + PAIRS.BYTES) >> 2, end = i + 2 * touching; i < end; i += 2) {
      found.offer(ids[ints[i]], ids[ints[i + 1]], 1);
    }
    narrowphase.findOverlaps(this.listAt(DOUBTFUL_AT), found);
    narrowphase.findCrossings(this.listAt(NEAR_AT));
    narrowphase.take(this.listAt(PAIRS_AT));
  }

  private listAt(address: number): IntList {
    const { heap } = this.workspace;
    const { open } = this;
    const length = 2 * heap.read(address + PAIRS.count);
    const start = (address + PAIRS.BYTES) >> 2;
    open.count = 0;
    open.reserve(length);
    for (let i = 0; i < length; i++) open.items[i] = heap.ints[start + i];
    open.count = length;
    return open;
  }
}
