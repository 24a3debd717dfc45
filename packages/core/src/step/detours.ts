// How far a collider that `move` took round things was from its straight line, at each fraction of the step.
// Its parts were off theirs by just as much.
//
//   start o- - - - - -o now
//          \    :    /
//           o---+---o        the trail; ":" is the offset half way

import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Trail } from "../colliders/trails";
import type { Motion } from "../geometry";
import { JUMPED, ROW_SHIFT } from "../layout";
import { lengthOf } from "../query/sweep-to-path";

export class Detour {
  /** By corner, from the start to the present place. Time is shared out by length. */
  readonly fractions = [0];
  readonly xs = [0];
  readonly ys = [0];
  length = 0;

  constructor({ points }: Trail, startX: number, startY: number, endX: number, endY: number) {
    const { fractions, xs, ys } = this;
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

export class Detours {
  /** Those of the step under way. */
  readonly byId = new Map<number, Detour>();

  constructor(private readonly colliders: Colliders) {}

  find(): void {
    const { byId, colliders } = this;
    const { ids, marks, parents, starts, placements } = colliders.rows;
    if (byId.size > 0) byId.clear();
    if (colliders.trails.bySlot.size === 0) return;
    for (const [slot, trail] of colliders.trails.bySlot) {
      // One that came back to its start has no mark yet, and so no start.
      colliders.refit(slot);
      const row = slot << ROW_SHIFT;
      const detour = new Detour(
        trail,
        starts[2 * slot],
        starts[2 * slot + 1],
        placements[row + 6],
        placements[row + 7],
      );
      if (detour.fractions.length > 2 && (marks[ids[slot]] & JUMPED) === 0) byId.set(ids[slot], detour);
    }
    // A part follows the nearest above it that has one.
    const leaders = new Set(byId.keys());
    for (const leader of leaders) {
      const { items, count } = colliders.partsOf(leader);
      for (let i = 0; i < count; i++) {
        if (!leaders.has(items[i])) byId.set(items[i], byId.get(parents[items[i]] - 1) as Detour);
      }
    }
    for (const id of byId.keys()) if (colliders.slotOf(id) !== NO_SLOT) colliders.refit(colliders.slotOf(id));
  }
}
