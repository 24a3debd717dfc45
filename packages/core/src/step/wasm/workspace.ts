// One space's data in the kernel's memory. The table's columns move in too, and go on being used as plain arrays.

import type { Colliders } from "../../colliders/table";
import { BATCH, COLUMNS, WORK } from "./binary";
import { Heap } from "./heap";
import { SHAPES_BYTES, ShapeCopies } from "./shapes";
import { STAGED_BYTES, StagedGrid } from "./staged-grid";

export const PAIRS_AT_ONCE = 512;
const PAIR_BYTES = 8;
/** More than a slot takes in the table's columns. */
const COLUMN_BYTES = 144;
/** For the records, and for what alignment wastes. */
const SPARE_BYTES = 0x1000;

export class Workspace {
  readonly grid: StagedGrid;
  readonly shapes: ShapeCopies;
  /** Addresses: the kernel's records of the columns and of a batch, and the batch's lists. */
  readonly columns: number;
  readonly batch: number;
  readonly pairs: number;
  readonly touching: number;

  private constructor(
    readonly heap: Heap,
    colliders: Colliders,
    /** How many slots it has room for. With more, the columns have grown out of its memory. */
    readonly capacity: number,
  ) {
    colliders.relocate(capacity, 0, (array, length) => (length === 0 ? array : heap.adopt(array, length)));
    const { placements, boxes, layers, collidesWith } = colliders.rows;
    const shapes = heap.take(4 * capacity);
    this.shapes = new ShapeCopies(heap, heap.take(SHAPES_BYTES), shapes);
    this.columns = heap.take(COLUMNS.BYTES);
    heap.write(this.columns + COLUMNS.rows, placements.byteOffset);
    heap.write(this.columns + COLUMNS.shapes, shapes);
    heap.write(this.columns + COLUMNS.layers, layers.byteOffset);
    heap.write(this.columns + COLUMNS.collidesWith, collidesWith.byteOffset);

    const room = roomFor(capacity);
    this.pairs = heap.take(PAIR_BYTES * room);
    this.touching = heap.take(PAIR_BYTES * room);
    this.batch = heap.take(BATCH.BYTES);
    heap.write(this.batch + BATCH.pairs, this.pairs);
    heap.write(this.batch + BATCH.work, heap.take(WORK.BYTES * room));
    heap.write(this.batch + BATCH.touching, this.touching);
    this.grid = new StagedGrid(heap, boxes.byteOffset, room);
  }

  static open(colliders: Colliders): Workspace | null {
    const capacity = 2 * colliders.rows.slotCount;
    const slotBytes = COLUMN_BYTES + 2 * PAIR_BYTES + WORK.BYTES + STAGED_BYTES;
    const heap = Heap.open(SPARE_BYTES + SHAPES_BYTES + slotBytes * roomFor(capacity));
    return heap && new Workspace(heap, colliders, capacity);
  }
}

/** One box may meet all others, after a batch is all but full. */
function roomFor(capacity: number): number {
  return capacity + PAIRS_AT_ONCE + 1;
}
