// All that lasts from one move of a collider to its next. A snapshot of the mover is a copy of this.
// Everything is in the world, and as it was at the end of the last move that was not stuck.

import { withRoom } from "../lists";
import type { Mask } from "../mask/mask";

/** A mover's record. It is void unless EPOCH is that of the collider which has the slot now. */
export const EPOCH = 0;
/** One of the four stances below. */
export const STANCE = 1;
/** The ground that it stood on or is dropping through, the point stood on, and the x of its normal in the view. */
export const GROUND_SLOT = 2;
export const GROUND_EPOCH = 3;
export const POINT_X = 4;
export const POINT_Y = 5;
export const GROUND_LEAN = 6;
export const RECORD_SIZE = 8;

export const IN_AIR = 0;
export const ON_SOLID = 1;
export const ON_ONE_WAY = 2;
export const DROPPING = 3;

/** An entry of `surroundings`: a collider's id and epoch, and then its a, b, c, d, x and y. */
export const ENTRY_SIZE = 8;

export class MoverMemory {
  /** By slot. */
  records = new Float64Array(0);
  /** By slot: where it was last free, and with which mask. */
  placements = new Float64Array(0);
  readonly masks: (Mask | null)[] = [];
  /** By slot: the poses of the blockers around it, by ascending id, and how many those are. */
  readonly surroundings: Float64Array[] = [];
  counts = new Int32Array(0);

  /** Makes room for a slot with this many blockers around it. */
  reserve(slot: number, count: number): void {
    const { masks, surroundings } = this;
    while (masks.length <= slot) {
      masks.push(null);
      surroundings.push(NOTHING);
      this.records = withRoom(this.records, masks.length * RECORD_SIZE);
      this.placements = withRoom(this.placements, masks.length * 8);
      this.counts = withRoom(this.counts, masks.length);
    }
    if (surroundings[slot].length < count * ENTRY_SIZE)
      surroundings[slot] = withRoom(surroundings[slot], count * ENTRY_SIZE);
  }

  copy(from: MoverMemory): void {
    if (from === this) return;
    const { length } = from.masks;
    for (let slot = 0; slot < length; slot++) {
      const count = from.counts[slot];
      this.reserve(slot, count);
      this.masks[slot] = from.masks[slot];
      this.counts[slot] = count;
      for (let i = 0; i < count * ENTRY_SIZE; i++) this.surroundings[slot][i] = from.surroundings[slot][i];
    }
    this.masks.fill(null, length);
    this.counts.fill(0, length);
    this.records.fill(0, length * RECORD_SIZE).set(from.records.subarray(0, length * RECORD_SIZE));
    this.placements.set(from.placements.subarray(0, length * 8));
  }
}

const NOTHING = new Float64Array(0);
