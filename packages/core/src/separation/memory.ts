// All that lasts from one `separate` to the next. A snapshot holds a copy.

import { NO_SLOT, type RowsView } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { JUMPED, ROW_SHIFT } from "../layout";
import { copyStart, IntList, withRoom } from "../lists";

/** Rows of doubles, which are 0 until they are written. */
export class Records {
  rows = new Float64Array(0);
  length = 0;

  /** Makes the first `length` numbers count. */
  reserve(length: number): Float64Array {
    if (length > this.length) {
      this.rows = withRoom(this.rows, length).fill(0, this.length, length);
      this.length = length;
    }
    return this.rows;
  }

  copy(from: Records): void {
    this.rows = copyStart(this.rows, from.rows, from.length);
    this.length = from.length;
  }
}

/** In place of a placement's e. A row is void unless this is the epoch of the collider that has the slot now. */
const EPOCH = 4;

/** Where colliders have been left since the last step, as rows of placements. */
export class Places {
  private rows = new Float64Array(0);
  /** The slots whose epochs are not 0. */
  private readonly written = new IntList();

  leave({ placements, epochs }: RowsView, slot: number): void {
    this.write(slot, placements)[(slot << ROW_SHIFT) + EPOCH] = epochs[slot];
  }

  /** The array in which a slot's row says where it was last left. For one that has jumped, that is where it is. */
  sourceOf({ ids, marks, epochs, starts, placements }: RowsView, slot: number): Readonly<Float64Array> {
    const row = slot << ROW_SHIFT;
    if (row < this.rows.length && this.rows[row + EPOCH] === epochs[slot]) return this.rows;
    return marks[ids[slot]] === 0 || (marks[ids[slot]] & JUMPED) !== 0 ? placements : starts;
  }

  clear(): void {
    const { rows, written } = this;
    for (; written.count > 0; written.count--) rows[(written.items[written.count - 1] << ROW_SHIFT) + EPOCH] = 0;
  }

  copy({ rows, written }: Places): void {
    this.clear();
    for (let i = 0; i < written.count; i++) this.write(written.items[i], rows);
  }

  private write(slot: number, from: Readonly<Float64Array>): Float64Array {
    const end = (slot + 1) << ROW_SHIFT;
    if (end > this.rows.length) this.rows = withRoom(this.rows, end);
    const { rows } = this;
    if (rows[(slot << ROW_SHIFT) + EPOCH] === 0) this.written.push(slot);
    for (let at = slot << ROW_SHIFT; at < end; at++) rows[at] = from[at];
    return rows;
  }
}

/** What is kept for each value of `layers`, since a game may separate several crowds in a frame. */
export class CrowdMemory {
  readonly walls = new Places();
  /** The near pairs, ascending, each with the place at which it was read. */
  manifolds = new Records();
  /** In a copy, only those places count, and the readings must be made again. */
  isCopy = false;
}

/** A game has far fewer. Past this many the oldest is forgotten, which costs it a frame's calm. */
const MAX_CROWDS = 32;

export class SeparationMemory {
  readonly bodies = new Places();
  /** By slot: how much of its motion a body tries. */
  readonly damping = new Records();
  /** By slot: where its core was left. */
  readonly cores = new Records();
  private readonly crowds = new Map<number, CrowdMemory>();

  crowdOf(layers: number): CrowdMemory {
    const { crowds } = this;
    if (!crowds.has(layers)) crowds.set(layers, new CrowdMemory());
    if (crowds.size > MAX_CROWDS) crowds.delete(crowds.keys().next().value as number);
    return crowds.get(layers) as CrowdMemory;
  }

  /** A move leaves a collider and its parts where they are. */
  noteMove(colliders: Colliders, id: number): void {
    const parts = colliders.rows.links > 0 ? colliders.partsOf(id) : null;
    for (let i = -1; i < (parts?.count ?? 0); i++) {
      const slot = colliders.slotOf(parts !== null && i >= 0 ? parts.items[i] : id);
      if (slot !== NO_SLOT) this.bodies.leave(colliders.rows, slot);
    }
  }

  /** A step leaves everything where it is. */
  noteStep(): void {
    this.bodies.clear();
    if (this.crowds.size > 0) for (const { walls } of this.crowds.values()) walls.clear();
  }

  copy(from: SeparationMemory): void {
    this.bodies.copy(from.bodies);
    this.cores.copy(from.cores);
    this.damping.copy(from.damping);
    if (this.crowds.size + from.crowds.size === 0) return;
    const spare = [...this.crowds.values()];
    this.crowds.clear();
    for (const [layers, { walls, manifolds }] of from.crowds) {
      const crowd = spare.shift() ?? new CrowdMemory();
      crowd.walls.copy(walls);
      crowd.manifolds.copy(manifolds);
      crowd.isCopy = true;
      this.crowds.set(layers, crowd);
    }
  }
}
