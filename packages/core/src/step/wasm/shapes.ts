// The masks that the kernel has a copy of. A mask gets a new reach table whenever it is edited, so that
// table stands for the mask as it is now.

import type { Colliders } from "../../colliders/table";
import { CONTINUOUS } from "../../layout";
import type { Mask } from "../../mask/mask";
import { SHAPE } from "./binary";
import { aligned, type Heap } from "./heap";

/** Room for a few thousand frames. Untouched memory costs nothing. */
export const SHAPES_BYTES = 1 << 23;

export class ShapeCopies {
  private readonly addresses = new Map<Int32Array, number>();
  /** By slot: the table for which its address was last looked up, and that address. */
  private readonly tables: Array<Int32Array | null> = [];
  private readonly known: number[] = [];
  private kindChangesSeen = -1;
  private end: number;
  /** Steps since the room ran out, or 0. */
  private stepsFull = 0;

  constructor(
    private readonly heap: Heap,
    private readonly start: number,
    private readonly column: number,
  ) {
    this.end = start;
  }

  /** Writes each slot's shape into the column: 0 for a large mask, a continuous collider, or when the room is used up. */
  update(colliders: Colliders): void {
    const { kindChanges } = colliders;
    const { flags, slotCount } = colliders.rows;
    // Copies that are no longer used go when the room is full, but not every step, should all be in use.
    if (this.stepsFull > 0 && this.stepsFull++ > 100) this.clear();
    if (this.kindChangesSeen === kindChanges) return;
    this.kindChangesSeen = kindChanges;
    const { tables, known, column } = this;
    const { ints } = this.heap;
    for (let slot = 0; slot < slotCount; slot++) {
      const { reach } = colliders.maskOf(slot).tree;
      if (slot === tables.length || tables[slot] !== reach) {
        tables[slot] = reach;
        known[slot] = reach === null ? 0 : (this.addresses.get(reach) ?? this.copy(colliders.maskOf(slot), reach));
      }
      ints[(column >> 2) + slot] = (flags[slot] & CONTINUOUS) === 0 ? known[slot] : 0;
    }
  }

  private copy({ tree: { nodes, root }, bits, stride, width, height }: Mask, reach: Int32Array): number {
    const { heap, end: shape } = this;
    const reachAt = shape + SHAPE.BYTES;
    const nodesAt = aligned(reachAt + reach.byteLength);
    const bitsAt = aligned(nodesAt + nodes.byteLength);
    if (bitsAt + bits.byteLength > this.start + SHAPES_BYTES) {
      this.stepsFull ||= 1;
      return 0;
    }
    heap.writeDouble(shape + SHAPE.middleX, (root.left + root.right) / 2);
    heap.writeDouble(shape + SHAPE.middleY, (root.top + root.bottom) / 2);
    heap.write(shape + SHAPE.nodes, nodesAt);
    heap.write(shape + SHAPE.bits, bitsAt);
    heap.write(shape + SHAPE.stride, stride);
    heap.write(shape + SHAPE.width, width);
    heap.write(shape + SHAPE.height, height);
    heap.copy(reach, reach.length, reachAt);
    heap.copy(nodes, nodes.length, nodesAt);
    this.end = heap.copy(bits, bits.length, bitsAt);
    this.addresses.set(reach, shape);
    return shape;
  }

  private clear(): void {
    this.addresses.clear();
    this.tables.length = 0;
    this.end = this.start;
    this.stepsFull = 0;
    this.kindChangesSeen = -1;
  }
}
