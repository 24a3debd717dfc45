// The ways that continuous colliders really took since the last step, where `move` took them round things.

import { copySet } from "../lists";

export class Trail {
  /** x and y of the origin at each corner of the way, in order. */
  readonly points: number[] = [];
  /** The ids of the blockers that it met, stood on or stepped out of. It cannot have crossed those. */
  readonly blockers = new Set<number>();
}

export class Trails {
  readonly bySlot = new Map<number, Trail>();

  /** A slot's trail, to be added to. */
  open(slot: number): Trail {
    const trail = this.bySlot.get(slot) ?? new Trail();
    this.bySlot.set(slot, trail);
    return trail;
  }

  forget(slot: number): void {
    if (this.bySlot.size > 0) this.bySlot.delete(slot);
  }

  copy(from: Trails): void {
    this.clear();
    if (from.bySlot.size === 0) return;
    for (const [slot, { points, blockers }] of from.bySlot) {
      const trail = this.open(slot);
      for (const coordinate of points) trail.points.push(coordinate);
      copySet(trail.blockers, blockers);
    }
  }

  clear(): void {
    if (this.bySlot.size > 0) this.bySlot.clear();
  }
}
