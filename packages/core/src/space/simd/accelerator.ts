// Hands a busy step's pairs to the WebAssembly kernel. The columns that it reads are moved into its
// memory, where the rest of the space goes on using them as plain arrays. Grids are copied in.

import type { Colliders } from "../colliders";
import type { Grid } from "../grid";
import type { IntList } from "../lists";
import type { PairList } from "../pair-list";
import { aligned, FIRST_FREE, Heap } from "./heap";
import { SHAPES_BYTES, Shapes } from "./shapes";

/** The kernel pays when at least this many colliders changed, and this share of all. */
const LEAST_CHANGED = 200;
const LEAST_SHARE = 1 / 8;
const BATCH = 512;

/** The kernel's three records, as word addresses. Shapes follow them, and then the columns, the lists and a grid. */
const COLUMNS = FIRST_FREE >> 2;
const LISTS = COLUMNS + 16;
const GRID = LISTS + 16;
const SHAPES = 4 * (GRID + 16);
const ROWS = SHAPES + SHAPES_BYTES;
/** The most that a slot takes: its row and three columns, a place in three lists, and its share of a grid. */
const BYTES_A_SLOT = 76 + 28 + 52;

export class Accelerator {
  /** Pairs that the kernel settled in this step. */
  settled = 0;
  private readonly shapes: Shapes;
  private readonly gridAt: number;

  private constructor(
    private readonly heap: Heap,
    private readonly colliders: Colliders,
    /** How many slots it has room for. With more, the columns have grown out of its memory. */
    readonly capacity: number,
  ) {
    const room = capacity + BATCH + 1;
    const layers = ROWS + 64 * capacity;
    const collidesWith = layers + 4 * capacity;
    const shapes = collidesWith + 4 * capacity;
    const pairs = aligned(shapes + 4 * capacity);
    const { buffer } = heap.ints;
    heap.copy(colliders.placements, 8 * colliders.masks.length, ROWS);
    heap.copy(colliders.layers, colliders.masks.length, layers);
    heap.copy(colliders.collidesWith, colliders.masks.length, collidesWith);
    colliders.placements = new Float64Array(buffer, ROWS, 8 * capacity);
    colliders.layers = new Int32Array(buffer, layers, capacity);
    colliders.collidesWith = new Int32Array(buffer, collidesWith, capacity);
    heap.ints.set([ROWS, shapes, layers, collidesWith], COLUMNS);
    heap.ints.set([pairs, pairs + 8 * room, pairs + 20 * room], LISTS);
    this.gridAt = aligned(pairs + 28 * room);
    this.shapes = new Shapes(heap, SHAPES, shapes);
  }

  static pays({ marked, masks }: Colliders): boolean {
    return marked.count >= LEAST_CHANGED && marked.count >= LEAST_SHARE * masks.length;
  }

  static open(colliders: Colliders): Accelerator | null {
    const capacity = 2 * colliders.masks.length;
    const heap = Heap.open(ROWS + BYTES_A_SLOT * (capacity + BATCH));
    return heap && new Accelerator(heap, colliders, capacity);
  }

  /** To be called before each step that uses it. */
  begin(): this {
    this.shapes.update(this.colliders);
    this.settled = 0;
    return this;
  }

  /** Readies a grid for `settleNext`. Returns false for one whose cells the kernel cannot number. */
  beginGrid(grid: Grid): boolean {
    const { heap, gridAt } = this;
    const { count } = grid.slots;
    if (count < LEAST_CHANGED || !grid.hasSmallNumbers) return false;
    const entries = heap.copy(grid.boxes, 4 * count, gridAt);
    const starts = heap.copy(grid.entries, 2 * count, entries);
    heap.copy(grid.starts, grid.buckets, starts);
    heap.doubles.set([grid.columnsPerUnit, grid.rowsPerUnit, grid.width], GRID >> 1);
    heap.ints.set([gridAt, entries, starts, count, grid.hashShift, 0, 0, 0], GRID + 6);
    return true;
  }

  /** `settle` for the grid's next batch of pairs. Returns whether there may be more. */
  settleNext(open: IntList, found: PairList): boolean {
    const { ints, kernel } = this.heap;
    const count = kernel.listPairs(4 * GRID, ints[LISTS], BATCH);
    this.run(count, open, found);
    return count === BATCH;
  }

  /** Adds the pairs that the kernel proves to touch to `found`, and keeps in the list only those that it leaves open. */
  settle(pairs: IntList, found: PairList): void {
    const { ints } = this.heap;
    const start = ints[LISTS] >> 2;
    for (let i = 0; i < pairs.count; i++) ints[start + i] = pairs.items[i];
    this.run(pairs.count >> 1, pairs, found);
  }

  private run(count: number, open: IntList, found: PairList): void {
    const { ints, kernel } = this.heap;
    const { ids } = this.colliders;
    kernel.settle(4 * COLUMNS, 4 * LISTS, count);
    this.settled += ints[LISTS + 3];
    found.reserve(ints[LISTS + 4]);
    for (let at = ints[LISTS + 2] >> 2, end = at + 2 * ints[LISTS + 4]; at < end; at += 2) {
      found.offer(ids[ints[at]], ids[ints[at + 1]], 1);
    }
    open.count = 0;
    for (let at = ints[LISTS] >> 2, end = at + 2 * ints[LISTS + 5]; at < end; at++) open.push(ints[at]);
  }
}
