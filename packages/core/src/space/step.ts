// One step: file what changed, test the pairs that it is in, and merge the result with the last step's.

import { OVERLAP, prove, UNPROVEN } from "../query/overlap-proofs";
import { searchOverlap } from "../query/overlaps";
import { createPlacement } from "../transform/placed";
import type { Broadphase, PairSink } from "./broadphase";
import { type Colliders, NO_SLOT } from "./colliders";
import { Crossings } from "./crossings";
import { Events, mergeEvents, swapEvents } from "./events";
import type { IntList } from "./lists";
import { PairList } from "./pair-list";

export class Stepper implements PairSink {
  readonly events = new Events();
  readonly stats = { colliders: 0, candidates: 0, touching: 0 };
  readonly crossings: Crossings;
  private readonly nextEvents = new Events();
  private readonly found = new PairList();
  private candidates = 0;
  private mayCross = false;
  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly maxPairs: number,
  ) {
    this.crossings = new Crossings(colliders, this.events);
  }

  step(): void {
    const { colliders, broadphase, found, stats } = this;
    colliders.noticeEdits(this.placedA);

    // Nothing that lasts is touched until the pairs are known to fit.
    this.mayCross = this.crossings.prepare();
    this.loosenChanged();
    this.candidates = 0;
    found.count = 0;
    broadphase.findPairs(broadphase.fileLoose(colliders), this);
    found.sort(colliders.highestId);
    const touching = mergeEvents(this.events, found, colliders.marks, this.nextEvents);
    this.checkRoomFor(touching);

    swapEvents(this.events, this.nextEvents);
    this.crossings.commit();
    colliders.clearMarks();
    stats.colliders = colliders.size;
    stats.candidates = this.candidates;
    stats.touching = touching;
  }

  /** The narrowphase. */
  take({ items, count }: IntList): void {
    const { colliders, found } = this;
    const { placements, masks, ids } = colliders;
    for (let i = 0; i < count; i += 2) {
      const slotA = items[i];
      const slotB = items[i + 1];
      if (!colliders.collide(slotA, slotB)) continue;
      this.candidates++;
      const verdict = prove(placements, 8 * slotA, masks[slotA], 8 * slotB, masks[slotB]);
      const overlap = verdict === UNPROVEN ? this.search(slotA, slotB) : verdict === OVERLAP;
      const crossed = this.mayCross && this.crossings.cross(slotA, slotB, overlap);
      if (overlap || crossed) found.push(ids[slotA], ids[slotB]);
    }
    this.checkRoomFor(found.count);
  }

  private search(slotA: number, slotB: number): boolean {
    return searchOverlap(this.colliders.read(slotA, this.placedA), this.colliders.read(slotB, this.placedB));
  }

  /** Queries may have filed some of what changed. It must all be in the top tier. */
  private loosenChanged(): void {
    const { colliders, broadphase } = this;
    const { items, count } = colliders.marked;
    for (let i = 0; i < count; i++) {
      const slot = colliders.slotOf(items[i]);
      if (slot !== NO_SLOT) broadphase.unfile(slot);
    }
  }

  private checkRoomFor(pairs: number): void {
    if (pairs <= this.maxPairs) return;
    throw new RangeError(
      `More than maxPairs (${this.maxPairs}) pairs touch, so this step was not taken. ` +
        "Spread the colliders out, put them on layers that ignore each other, or raise maxPairs.",
    );
  }
}
