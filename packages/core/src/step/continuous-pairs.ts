// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// A pair with a continuous member is swept, that member against the other, each along its own route.
// Whether the two overlap now is left to the narrowphase, as for any other pair.

import type { PairSink } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import { CONTINUOUS } from "../layout";
import type { IntList } from "../lists";
import { Hit } from "../query/hit";
import { solidsOverlap } from "../query/overlaps";
import { PathSearch } from "../query/sweep-to-search";
import type { Detours } from "./detours";
import { type History, Meetings } from "./history";
import { LegSearch } from "./leg-search";
import type { PairList } from "./pair-list";
import { Route } from "./route";

export class ContinuousPairs implements PairSink {
  /** Whether any pair can cross in this step. */
  isActive = false;
  /** Whether every path of this step is one straight line, with no turn. Only then may the kernel rule pairs out. */
  arePathsStraight = true;
  /** Those of the step under way. */
  readonly meetings = new Meetings();
  private readonly mover: Route;
  private readonly target: Route;
  private readonly legs = new LegSearch();
  private readonly turns = new PathSearch();
  private readonly hit = new Hit();

  constructor(
    private readonly colliders: Colliders,
    detours: Detours,
    private readonly history: History,
    private readonly found: PairList,
  ) {
    this.mover = new Route(colliders, detours);
    this.target = new Route(colliders, detours);
  }

  begin(isActive: boolean): void {
    this.isActive = isActive;
    this.arePathsStraight = !this.colliders.keepsPoses && this.colliders.trails.bySlot.size === 0;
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

  /** `take` for pairs that are known to overlap at the start of straight paths. Most are only going on touching. */
  takeInside({ items, count }: IntList): void {
    const { ids, marks } = this.colliders.rows;
    for (let i = 0; i < count; i += 2) {
      if (!this.history.overlapped(ids[items[i]], ids[items[i + 1]], marks)) this.cross(items[i], items[i + 1]);
    }
  }

  /** Notes where the two met, if they did, and adds them to the touching pairs if they are apart again. */
  private cross(slotA: number, slotB: number): void {
    const { mover, target, hit, found } = this;
    const { ids, roots, flags, marks } = this.colliders.rows;
    if (roots[slotA] === roots[slotB] || this.blocked(slotA, slotB) || this.blocked(slotB, slotA)) return;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    mover.set(aMoves ? slotA : slotB);
    target.set(aMoves ? slotB : slotA);
    const search = mover.turn === null && target.turn === null ? this.legs : this.turns;
    if (!search.find(mover, target)) return;
    const { fraction, startedInside } = search.impact;
    if (startedInside && this.history.overlapped(ids[slotA], ids[slotB], marks)) return;
    const overlap = solidsOverlap(mover.end, target.end);
    if (!overlap) {
      found.reserve(1);
      found.offer(ids[slotA], ids[slotB], 1);
      found.checkRoomFor(found.count);
      search.describe(hit);
    }
    const at = this.meetings.add();
    const { records } = this.meetings;
    records[at] = ids[aMoves ? slotA : slotB];
    records[at + 1] = ids[aMoves ? slotB : slotA];
    records[at + 2] = fraction;
    records[at + 3] = +!overlap;
    records[at + 4] = hit.x;
    records[at + 5] = hit.y;
    records[at + 6] = hit.normalX;
    records[at + 7] = hit.normalY;
  }

  /** Whether a move of one met the other as a blocker, and so cannot have crossed it. */
  private blocked(moverSlot: number, otherSlot: number): boolean {
    const { trails, rows } = this.colliders;
    return trails.bySlot.size > 0 && trails.bySlot.get(moverSlot)?.blockers.has(rows.ids[otherSlot]) === true;
  }
}
