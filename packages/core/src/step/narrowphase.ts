// From pairs whose boxes meet to pairs that touch, in stages. Each stage is one short loop over a batch,
// which writes every pair down and moves on only past those that it keeps: a branch on the outcome
// would be a coin toss, and each wrong guess costs as much as the test.

import type { PairSink } from "../broadphase/broadphase";
import { layersCollide } from "../colliders/filter-data";
import type { Colliders } from "../colliders/table";
import type { Continuous } from "../continuous/continuous";
import { ImpactRecords } from "../continuous/impacts";
import { CONTINUOUS } from "../layout";
import { type IntList, withRoom } from "../lists";
import { searchOverlap, solidsOverlap } from "../pairwise/overlaps";
import { provesHit, provesMiss } from "../pairwise/pair/proofs";
import { createPlacement } from "../transform/placed";
import type { History } from "./history";
import { PairList } from "./pair-list";

export class Narrowphase implements PairSink {
  /** The outcome of the step under way: the touching pairs, the records of those that passed through each other, and how many were tested. */
  readonly found: PairList;
  impacts = new ImpactRecords();
  candidates = 0;
  /** By pair of the batch: what `provesMiss` gave. */
  private facings = new Int32Array(0);
  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();

  constructor(
    private readonly colliders: Colliders,
    private readonly continuous: Continuous,
    private readonly history: History,
    maxPairs: number,
  ) {
    this.found = new PairList(maxPairs);
  }

  begin(): void {
    this.found.count = this.candidates = 0;
    this.impacts.clear();
  }

  /** Takes a batch of pairs whose boxes meet through every stage. */
  take(pairs: IntList): void {
    this.keepColliding(pairs);
    this.candidates += pairs.count >> 1;
    this.settle(pairs);
  }

  /** The stages after the layer test. */
  settle(pairs: IntList): void {
    this.findPasses(pairs, false);
    this.findOverlaps(pairs, this.found);
    this.found.checkRoomFor(this.found.count);
  }

  /** Adds those of a batch's pairs that passed through each other to the touching ones, and leaves the batch as it is. */
  findPasses({ items, count }: IntList, areApart: boolean): void {
    const { colliders, continuous, history, found, placedA, placedB } = this;
    const { ids, marks, flags, layers, collidesWith } = colliders.rows;
    for (let i = 0; i < count && continuous.isActive; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (((flags[a] | flags[b]) & CONTINUOUS) === 0) continue;
      if (!layersCollide(layers[a], collidesWith[a], layers[b], collidesWith[b])) continue;
      if (!areApart && solidsOverlap(colliders.read(a, placedA), colliders.read(b, placedB))) continue;
      if (continuous.sweep(a, b, history.overlapped(ids[a], ids[b], marks), this.impacts) < 0) continue;
      found.reserve(1);
      found.offer(ids[a], ids[b], 1);
      found.checkRoomFor(found.count);
    }
  }

  /** Keeps the pairs of slots that pass the mutual layer test, and are not of one family. */
  private keepColliding(pairs: IntList): void {
    const { layers, collidesWith } = this.colliders.rows;
    const { items, count } = pairs;
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      items[kept] = a;
      items[kept + 1] = b;
      kept += 2 * layersCollide(layers[a], collidesWith[a], layers[b], collidesWith[b]);
    }
    pairs.count = kept;
    if (this.colliders.rows.links > 0) this.dropFamilies(pairs);
  }

  /** Adds the ids of the pairs that overlap to `found`, and uses the batch up. */
  private findOverlaps(pairs: IntList, found: PairList): void {
    this.facings = withRoom(this.facings, pairs.count >> 1);
    found.reserve(pairs.count >> 1);
    this.dropProvenMisses(pairs);
    // Once each way round.
    this.takeProvenHits(pairs, found);
    this.takeProvenHits(pairs, found);
    this.searchTheRest(pairs, found);
  }

  private dropFamilies(pairs: IntList): void {
    const { roots } = this.colliders.rows;
    const { items, count } = pairs;
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      items[kept] = items[i];
      items[kept + 1] = items[i + 1];
      kept += 2 * +(roots[items[i]] !== roots[items[i + 1]]);
    }
    pairs.count = kept;
  }

  private dropProvenMisses(pairs: IntList): void {
    const { facings } = this;
    const { masks } = this.colliders;
    const { placements, shapes } = this.colliders.rows;
    const { items, count } = pairs;
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      const facing = provesMiss(placements, a, masks[shapes[a]], b, masks[shapes[b]]);
      items[kept] = a;
      items[kept + 1] = b;
      facings[kept >> 1] = facing;
      kept += 2 * +(facing >= 0);
    }
    pairs.count = kept;
  }

  /** Tries the first of each pair against the second, and leaves the rest turned round for another try. */
  private takeProvenHits(pairs: IntList, found: PairList): void {
    const { facings } = this;
    const { masks } = this.colliders;
    const { placements, shapes, ids } = this.colliders.rows;
    const { items, count } = pairs;
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      const facing = facings[i >> 1];
      const hit = provesHit(placements, a, masks[shapes[a]], facing, b, masks[shapes[b]]);
      found.offer(ids[a], ids[b], hit);
      items[kept] = b;
      items[kept + 1] = a;
      facings[kept >> 1] = facing >> 8;
      kept += 2 - 2 * hit;
    }
    pairs.count = kept;
  }

  private searchTheRest({ items, count }: IntList, found: PairList): void {
    const { colliders, placedA, placedB } = this;
    for (let i = 0; i < count; i += 2) {
      const hit = searchOverlap(colliders.read(items[i], placedA), colliders.read(items[i + 1], placedB));
      found.offer(colliders.rows.ids[items[i]], colliders.rows.ids[items[i + 1]], +hit);
    }
  }
}
