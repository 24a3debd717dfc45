// The corners of the ways that continuous colliders really took since the last step, where `move` took them round
// things. A collider's parts were off their straight lines by just as much as it was off its own.
//
//   start o- - - - - -o now
//          \    :    /
//           o---+---o        ":" is the offset half way

import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import { JUMPED, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { copySet } from "../lists";
import { lengthOf } from "../transform/matrix";

export class Corners {
  /** x and y of the origin at each corner, in order. */
  readonly points: number[] = [];
  /** The ids of the blockers that it met, stood on or stepped out of. It cannot have crossed those. */
  readonly blockers = new Set<number>();
  /** After `measure`, by corner from the start to the present place: when it was there, and its offset. */
  readonly fractions = [0];
  readonly xs = [0];
  readonly ys = [0];
  length = 0;

  /** They are those of one collider, until it is teleported. */
  constructor(readonly epoch: number) {}

  /** Time is shared out by length. */
  measure(startX: number, startY: number, endX: number, endY: number): void {
    const { points, fractions, xs, ys } = this;
    fractions.length = xs.length = ys.length = 1;
    this.length = 0;
    for (let i = 0; i <= points.length; i += 2) {
      const x = (i < points.length ? points[i] : endX) - startX;
      const y = (i < points.length ? points[i + 1] : endY) - startY;
      const length = this.length + lengthOf(x - xs[xs.length - 1], y - ys[ys.length - 1]);
      if (length === this.length) continue;
      this.length = length;
      fractions.push(length);
      xs.push(x);
      ys.push(y);
    }
    for (let i = 1; i < fractions.length; i++) {
      fractions[i] /= this.length;
      xs[i] -= fractions[i] * (endX - startX);
      ys[i] -= fractions[i] * (endY - startY);
    }
  }

  /** The fraction of the first corner after this one, or 1. */
  cornerAfter(fraction: number): number {
    return this.fractions[this.legAt(fraction) + 1];
  }

  addOffset(fraction: number, out: Motion): void {
    const { fractions, xs, ys } = this;
    const leg = this.legAt(fraction);
    const share = (fraction - fractions[leg]) / (fractions[leg + 1] - fractions[leg]) || 0;
    out.dx += xs[leg] * (1 - share) + xs[leg + 1] * share;
    out.dy += ys[leg] * (1 - share) + ys[leg + 1] * share;
  }

  private legAt(fraction: number): number {
    let low = 0;
    for (let high = this.fractions.length - 2; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.fractions[middle] <= fraction) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

export class CornerLog {
  readonly bySlot = new Map<number, Corners>();
  /** During a step: those that have a corner, under the ids of the movers and of their parts. */
  readonly byId = new Map<number, Corners>();

  /** A slot's corners, to be added to. */
  open(slot: number, epoch: number): Corners {
    const known = this.bySlot.get(slot);
    if (known?.epoch === epoch) return known;
    const corners = new Corners(epoch);
    this.bySlot.set(slot, corners);
    return corners;
  }

  /** At the start of a step. */
  measure(colliders: Colliders): void {
    const { bySlot, byId } = this;
    const { ids, epochs, marks, parents, starts, placements } = colliders.rows;
    if (byId.size > 0) byId.clear();
    if (bySlot.size === 0) return;
    for (const [slot, corners] of bySlot) {
      if (ids[slot] < 0 || epochs[slot] !== corners.epoch) {
        bySlot.delete(slot);
        continue;
      }
      // One that came back to its start has no mark yet, and so no start.
      colliders.refit(slot);
      const row = slot << ROW_SHIFT;
      corners.measure(starts[2 * slot], starts[2 * slot + 1], placements[row + ROW_X], placements[row + ROW_Y]);
      if (corners.fractions.length > 2 && (marks[ids[slot]] & JUMPED) === 0) byId.set(ids[slot], corners);
    }
    // A part follows the nearest above it that has one.
    const leaders = new Set(byId.keys());
    for (const leader of leaders) {
      const { items, count } = colliders.partsOf(leader);
      for (let i = 0; i < count; i++) {
        if (!leaders.has(items[i])) byId.set(items[i], byId.get(parents[items[i]] - 1) as Corners);
      }
    }
    for (const id of byId.keys()) if (colliders.slotOf(id) !== NO_SLOT) colliders.refit(colliders.slotOf(id));
  }

  copy(from: CornerLog): void {
    this.clear();
    if (from.bySlot.size === 0) return;
    for (const [slot, { epoch, points, blockers }] of from.bySlot) {
      const corners = this.open(slot, epoch);
      for (const coordinate of points) corners.points.push(coordinate);
      copySet(corners.blockers, blockers);
    }
  }

  clear(): void {
    if (this.bySlot.size > 0) this.bySlot.clear();
  }
}
