// From pairs whose boxes meet to pairs that touch, in stages. Each stage is one short loop over a batch,
// which writes every pair down and moves on only past those that it keeps: a branch on the outcome
// would be a coin toss, and each wrong guess costs as much as the test.

import type { Colliders } from "../colliders/table";
import { type IntList, withRoom } from "../lists";
import { searchOverlap } from "../query/overlaps";
import { provesHit, provesMiss } from "../query/pair/proofs";
import { createPlacement } from "../transform/placed";
import type { PairList } from "./pair-list";

export class Narrowphase {
  /** By pair of the batch: what `provesMiss` gave. */
  private facings = new Int32Array(0);
  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();

  constructor(private readonly colliders: Colliders) {}

  /** Keeps the pairs of slots that pass the mutual layer test, and are not of one family. */
  keepColliding(pairs: IntList): void {
    const { layers, collidesWith } = this.colliders.rows;
    const { items, count } = pairs;
    let kept = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      items[kept] = a;
      items[kept + 1] = b;
      kept += 2 * (+((layers[a] & collidesWith[b]) !== 0) & +((layers[b] & collidesWith[a]) !== 0));
    }
    pairs.count = kept;
    if (this.colliders.rows.links > 0) this.dropFamilies(pairs);
  }

  /** Adds the ids of the pairs that overlap to `found`, and uses the batch up. */
  findOverlaps(pairs: IntList, found: PairList): void {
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
