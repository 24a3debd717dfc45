// A hash of some colliders under boxes of the caller's own, such as those that hold a motion. It is no part of the space's.

import { type BoxRows, Rows } from "../colliders/rows";
import { IntList } from "../lists";
import type { Box } from "../transform/bounds";
import type { PairSink } from "./broadphase";
import type { Asker } from "./grid";
import { Classifier, Tier } from "./tier";

export class BoxSet {
  private readonly rows: BoxRows = new Rows();
  private readonly tier = new Tier(0, this.rows);
  private readonly classifier = new Classifier();
  private readonly probe: Asker = { boxes: new Float64Array(4), entries: new Int32Array(2) };
  private readonly found = new IntList();

  /** `boxes` are by slot. */
  file(slots: IntList, boxes: Float64Array, { layers, collidesWith, flags }: BoxRows): void {
    Object.assign(this.rows, { boxes, layers, collidesWith, flags });
    this.tier.build(slots, 0, this.classifier);
  }

  /** Gives the sink each pair whose boxes meet, with one slot from each set. The other may be this one. */
  findPairs(other: BoxSet, sink: PairSink): void {
    for (let i = 0; i < this.tier.gridCount; i++) {
      for (let j = other === this ? i : 0; j < other.tier.gridCount; j++) {
        const first = this.tier.grids[i];
        const second = other.tier.grids[j];
        if (!first.mayPairWith(second)) continue;
        const asker = first.asksCheaply(second) ? first : second;
        const asked = asker === first ? second : first;
        asker.sort();
        for (let entry = 0; entry < asker.slots.count; sink.take(this.found)) {
          entry = asked.search(asker, entry, asker.slots.count, asked.clearForSearch(this.found));
        }
      }
    }
  }

  /** Replaces the list's items by the slots whose boxes meet this one. Grids that hold none of the layers are passed over. */
  inBox(box: Box, layers: number, out: IntList): IntList {
    const { grids, gridCount } = this.tier;
    box.store(this.probe.boxes, 0);
    out.count = 0;
    for (let i = 0; i < gridCount; i++) {
      if ((grids[i].summary.layers & layers) === 0) continue;
      const found = grids[i].clearForSearch(this.found);
      grids[i].search(this.probe, 0, 1, found);
      for (let k = 0; k < found.count; k += 2) out.push(found.items[k]);
    }
    return out;
  }
}
