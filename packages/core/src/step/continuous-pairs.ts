// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// While a space holds any, everything that moved is filed under the box of its whole path. A pair with
// a continuous member is then swept, that member against the other, by the difference of their motions.

import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { CHANGED, CONTINUOUS } from "../layout";
import type { IntList } from "../lists";
import { Hit } from "../query/hit";
import { solidsOverlap } from "../query/overlaps";
import { Surface } from "../query/surface";
import { locateSweepHit, SweepSearch } from "../query/sweep";
import { createPlacement, translate } from "../transform/placed";
import { type History, Meetings } from "./history";
import type { PairList } from "./pair-list";

export class ContinuousPairs {
  /** Those of the step under way. */
  readonly meetings = new Meetings();
  private readonly search = new SweepSearch();
  private readonly surface = new Surface();
  private readonly hit = new Hit();
  private readonly mover = createPlacement();
  private readonly target = createPlacement();
  private readonly motion = { dx: 0, dy: 0 };
  private readonly targetMotion = { dx: 0, dy: 0 };

  constructor(
    private readonly colliders: Colliders,
    private readonly history: History,
  ) {}

  /** Before a step's colliders are filed. */
  prepare(): void {
    const { colliders } = this;
    const { swept } = this.history;
    for (let i = 0; i < swept.count; i++) {
      const id = swept.items[i];
      const slot = colliders.slotOf(id);
      if (slot !== NO_SLOT && (colliders.rows.marks[id] & CHANGED) === 0) colliders.refit(slot);
    }
    swept.count = 0;
    this.meetings.count = 0;
    if (colliders.rows.continuous > 0) this.coverPaths();
  }

  /** Takes the pairs of slots that have a continuous member out of the batch, and adds those that met to `found`. */
  takeMoving(pairs: IntList, found: PairList): void {
    const { colliders } = this;
    const { ids, flags } = colliders.rows;
    const { items, count } = pairs;
    if (this.history.swept.count === 0) return;
    found.reserve(count >> 1);
    pairs.count = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (((flags[a] | flags[b]) & CONTINUOUS) === 0) {
        pairs.push(a);
        pairs.push(b);
      } else {
        const overlap = solidsOverlap(colliders.read(a, this.mover), colliders.read(b, this.target));
        found.offer(ids[a], ids[b], +(this.cross(a, b, overlap) || overlap));
      }
    }
  }

  /** Whether the two crossed. `overlap` says whether they do now. */
  private cross(slotA: number, slotB: number, overlap: boolean): boolean {
    const { colliders, motion, targetMotion, search, hit } = this;
    const { ids, flags, marks } = colliders.rows;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    const moverSlot = aMoves ? slotA : slotB;
    const targetSlot = aMoves ? slotB : slotA;
    colliders.readMotion(moverSlot, motion);
    colliders.readMotion(targetSlot, targetMotion);
    motion.dx -= targetMotion.dx;
    motion.dy -= targetMotion.dy;
    if (motion.dx === 0 && motion.dy === 0) return false;

    const mover = translate(colliders.read(moverSlot, this.mover), -motion.dx, -motion.dy);
    const target = colliders.read(targetSlot, this.target);
    search.limit = Infinity;
    if (!search.find(mover, motion, target)) return false;
    const { impact } = search;
    if (impact.startedInside && this.history.overlapped(ids[slotA], ids[slotB], marks)) return false;
    if (!overlap) {
      locateSweepHit(mover, target, impact, hit);
      this.surface.describe(target, impact, motion, hit);
    }
    const at = this.meetings.add();
    const { records } = this.meetings;
    records[at] = ids[moverSlot];
    records[at + 1] = ids[targetSlot];
    records[at + 2] = impact.fraction;
    records[at + 3] = +!overlap;
    // The target was not yet where it is now.
    records[at + 4] = hit.x - targetMotion.dx * (1 - impact.fraction);
    records[at + 5] = hit.y - targetMotion.dy * (1 - impact.fraction);
    records[at + 6] = hit.normalX;
    records[at + 7] = hit.normalY;
    return true;
  }

  private coverPaths(): void {
    const { colliders, motion } = this;
    const { marked } = colliders.rows;
    for (let i = 0; i < marked.count; i++) {
      const slot = colliders.slotOf(marked.items[i]);
      if (slot === NO_SLOT) continue;
      const { dx, dy } = colliders.readMotion(slot, motion);
      if (dx === 0 && dy === 0) continue;
      colliders.coverPath(slot, motion);
      this.history.swept.push(marked.items[i]);
    }
  }
}
