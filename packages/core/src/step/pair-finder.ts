// The seam of a step: changed colliders in, touching pairs out. The script here is the plain, complete
// reference. step/wasm has a faster finder for busy steps, which gives the same pairs.

import type { Broadphase, PairSink } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import type { IntList } from "../lists";
import type { ContinuousPairs } from "./continuous-pairs";
import { Narrowphase } from "./narrowphase";
import type { PairList } from "./pair-list";

export interface PairFinder {
  /** Files what changed, and lists the touching pairs that have a changed member. Returns how many pairs it tested. */
  find(): number;
}

export class ScriptPairs implements PairFinder, PairSink {
  /** The pairs that it has tested in this step. */
  candidates = 0;
  private readonly narrowphase: Narrowphase;

  constructor(
    colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly continuous: ContinuousPairs,
    private readonly found: PairList,
  ) {
    this.narrowphase = new Narrowphase(colliders);
  }

  find(): number {
    const { broadphase } = this;
    const top = broadphase.filePending();
    this.candidates = 0;
    for (let i = 0; i < top.gridCount; i++) broadphase.pairWithin(top.grids[i], this);
    broadphase.pairAcross(top, this);
    return this.candidates;
  }

  /** Tests a batch of pairs whose boxes meet. */
  take(pairs: IntList): void {
    const { narrowphase, found } = this;
    narrowphase.keepColliding(pairs);
    this.candidates += pairs.count >> 1;
    this.continuous.take(pairs);
    narrowphase.findOverlaps(pairs, found);
    found.checkRoomFor(found.count);
  }
}
