// Hands a busy step's grids and pairs to the WebAssembly kernel. The columns that it reads are moved into its
// memory, where the rest of the space goes on using them as plain arrays.

import type { Colliders } from "../../colliders/table";
import type { IntList } from "../../lists";
import type { PairList } from "../pair-list";
import { Heap } from "./heap";
import { SHAPES_BYTES, Shapes } from "./shapes";
import { STAGED_BYTES, StagedGrid } from "./staged-grid";

/** The kernel pays when at least this many colliders changed, and this share of all. */
const LEAST_CHANGED = 200;
const LEAST_SHARE = 1 / 8;
const BATCH = 512;

/** The words of the kernel's record of a batch. */
const PAIRS = 0;
const TOUCHING = 2;
const SETTLED_COUNT = 3;
const TOUCHING_COUNT = 4;
const OPEN_COUNT = 5;

/** What a slot takes: its row, its box and three more columns; and a place in a batch's three lists. */
const COLUMN_BYTES = 64 + 32 + 12;
const LIST_BYTES = 8 + 12 + 8;
/** For the records, and for what alignment wastes. */
const SPARE_BYTES = 0x1000;

export class Accelerator {
  /** Pairs that the kernel settled in this step. */
  settled = 0;
  readonly grid: StagedGrid;
  private readonly shapes: Shapes;
  /** The address of the kernel's record of the columns, and its record of a batch. */
  private readonly columns: number;
  private readonly batch: Int32Array;

  private constructor(
    private readonly heap: Heap,
    private readonly colliders: Colliders,
    /** How many slots it has room for. With more, the columns have grown out of its memory. */
    readonly capacity: number,
  ) {
    colliders.placements = heap.adopt(colliders.placements, 8 * capacity);
    colliders.boxes = heap.adopt(colliders.boxes, 4 * capacity);
    colliders.layers = heap.adopt(colliders.layers, capacity);
    colliders.collidesWith = heap.adopt(colliders.collidesWith, capacity);
    const { placements, boxes, layers, collidesWith } = colliders;
    const shapes = heap.take(4 * capacity);
    const columns = Int32Array.of(placements.byteOffset, shapes, layers.byteOffset, collidesWith.byteOffset);
    this.columns = heap.adopt(columns, columns.length).byteOffset;
    this.shapes = new Shapes(heap, heap.take(SHAPES_BYTES), shapes);

    const room = roomFor(capacity);
    const pairs = heap.take(LIST_BYTES * room);
    this.batch = heap.adopt(Int32Array.of(pairs, pairs + 8 * room, pairs + 20 * room), OPEN_COUNT + 1);
    this.grid = new StagedGrid(heap, boxes.byteOffset, room);
  }

  static pays({ marked, masks }: Colliders): boolean {
    return marked.count >= LEAST_CHANGED && marked.count >= LEAST_SHARE * masks.length;
  }

  static open(colliders: Colliders): Accelerator | null {
    const capacity = 2 * colliders.masks.length;
    const heap = Heap.open(SPARE_BYTES + SHAPES_BYTES + (COLUMN_BYTES + LIST_BYTES + STAGED_BYTES) * roomFor(capacity));
    return heap && new Accelerator(heap, colliders, capacity);
  }

  /** To be called before each step that uses it. */
  begin(): this {
    this.shapes.update(this.colliders);
    this.grid.forget();
    this.settled = 0;
    return this;
  }

  /** `settle` for the next batch of pairs of the grid that it holds. Returns whether there may be more. */
  settleNext(open: IntList, found: PairList): boolean {
    const count = this.heap.kernel.listPairs(this.grid.record, this.batch[PAIRS], BATCH);
    this.run(count, open, found);
    return count === BATCH;
  }

  /** Adds the pairs that the kernel proves to touch to `found`, and keeps in the list only those that it leaves open. */
  settle(pairs: IntList, found: PairList): void {
    const { ints } = this.heap;
    const start = this.batch[PAIRS] >> 2;
    for (let i = 0; i < pairs.count; i++) ints[start + i] = pairs.items[i];
    this.run(pairs.count >> 1, pairs, found);
  }

  private run(count: number, open: IntList, found: PairList): void {
    const { batch } = this;
    const { ints, kernel } = this.heap;
    const { ids } = this.colliders;
    kernel.settle(this.columns, batch.byteOffset, count);
    this.settled += batch[SETTLED_COUNT];
    found.reserve(batch[TOUCHING_COUNT]);
    for (let at = batch[TOUCHING] >> 2, end = at + 2 * batch[TOUCHING_COUNT]; at < end; at += 2) {
      found.offer(ids[ints[at]], ids[ints[at + 1]], 1);
    }
    open.count = 0;
    for (let at = batch[PAIRS] >> 2, end = at + 2 * batch[OPEN_COUNT]; at < end; at++) open.push(ints[at]);
  }
}

/** One box may meet all others, after a batch is all but full. */
function roomFor(capacity: number): number {
  return capacity + BATCH + 1;
}
