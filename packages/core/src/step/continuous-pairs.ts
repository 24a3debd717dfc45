// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// A pair with a continuous member is swept, that member against the other, by the difference of their motions.
// Whether the two overlap now is left to the narrowphase, as for any other pair.

import type { PairSink } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import { CONTINUOUS } from "../layout";
import type { IntList } from "../lists";
import { Hit } from "../query/hit";
import { solidsOverlap } from "../query/overlaps";
import { Surface } from "../query/surface";
import { locateSweepHit, SweepSearch } from "../query/sweep";
import { createPlacement, translate } from "../transform/placed";
import { type History, Meetings } from "./history";
import type { PairList } from "./pair-list";

export class ContinuousPairs implements PairSink {
  /** Whether any pair can cross in this step. */
  isActive = false;
  /** Whether every path of this step is one straight line, with no turn. Only then may the kernel rule pairs out. */
  arePathsStraight = true;
  /** Those of the step under way. */
  readonly meetings = new Meetings();
  private readonly search = new SweepSearch();
  private readonly surface = new Surface();
  private readonly hit = new Hit();
  private readonly mover = createPlacement();
  private readonly moverNow = createPlacement();
  private readonly target = createPlacement();
  private readonly motion = { dx: 0, dy: 0 };
  private readonly targetMotion = { dx: 0, dy: 0 };

  constructor(
    private readonly colliders: Colliders,
    private readonly history: History,
    private readonly found: PairList,
  ) {}

  begin(isActive: boolean): void {
    this.isActive = isActive;
    this.meetings.count = 0;
  }

  /** Sweeps those of a batch's pairs that have a continuous member, and leaves the batch as it is. */
  take({ items, count }: IntList): void {
    if (!this.isActive) return;
    const { flags, layers, collidesWith } = this.colliders.rows;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (((flags[a] | flags[b]) & CONTINUOUS) === 0) continue;
      if ((layers[a] & collidesWith[b]) !== 0 && (layers[b] & collidesWith[a]) !== 0) this.cross(a, b);
    }
  }

  /** Notes where the two met, if they did, and adds them to the touching pairs if they are apart again. */
  cross(slotA: number, slotB: number): void {
    const { colliders, motion, targetMotion, search, hit, found } = this;
    const { ids, roots, flags, marks } = colliders.rows;
    if (roots[slotA] === roots[slotB]) return;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    const moverSlot = aMoves ? slotA : slotB;
    const targetSlot = aMoves ? slotB : slotA;
    colliders.readMotion(moverSlot, motion);
    colliders.readMotion(targetSlot, targetMotion);
    motion.dx -= targetMotion.dx;
    motion.dy -= targetMotion.dy;
    if (motion.dx === 0 && motion.dy === 0) return;

    const mover = translate(colliders.read(moverSlot, this.mover), -motion.dx, -motion.dy);
    const target = colliders.read(targetSlot, this.target);
    search.limit = Infinity;
    if (!search.find(mover, motion, target)) return;
    const { impact } = search;
    if (impact.startedInside && this.history.overlapped(ids[slotA], ids[slotB], marks)) return;
    const overlap = solidsOverlap(colliders.read(moverSlot, this.moverNow), target);
    if (!overlap) {
      found.reserve(1);
      found.offer(ids[slotA], ids[slotB], 1);
      found.checkRoomFor(found.count);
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
  }
}
