// The pairs that were kept apart between two steps. They do not overlap, so no event tells of them.
//
// Noting a pair only appends it. The list is sorted, and cleared of repeats, when a game asks for it or it is full.

import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { REMOVED } from "../layout";
import { copyStart, withRoom } from "../lists";

/** Two ids, and the normal that points towards the first. */
export interface BlockedPair {
  self: number;
  other: number;
  normalX: number;
  normalY: number;
}

/** An entry is the lower id, the higher, the normal towards the lower, and the table's last epoch when it was noted. */
const ENTRY_SIZE = 5;
/** A game that moves things and never steps repeats its pairs. They are weeded out from this many entries on. */
const MANY = 4096;

class Entries {
  values = new Float64Array(0);
  length = 0;

  copy(from: Entries): void {
    this.values = copyStart(this.values, from.values, from.length);
    this.length = from.length;
  }

  /** Where each pair's first entry begins, by ids. */
  distinct(): number[] {
    const { values } = this;
    const compare = (p: number, q: number): number => values[p] - values[q] || values[p + 1] - values[q + 1];
    const all = Array.from({ length: this.length / ENTRY_SIZE }, (_, i) => i * ENTRY_SIZE).sort(compare);
    return all.filter((at, i) => i === 0 || compare(all[i - 1], at) !== 0);
  }
}

export class BlockedPairs {
  /** Those noted before the last step, and since. */
  private before = new Entries();
  private since = new Entries();
  private revision = 0;

  /** Both are colliders. The normal points towards `self`. Of a pair that is noted twice, the first normal counts. */
  add(colliders: Colliders, self: number, other: number, normalX: number, normalY: number): void {
    const { since } = this;
    if (since.length + ENTRY_SIZE > since.values.length) this.makeRoom(colliders);
    const { values, length } = since;
    const sign = self < other ? 1 : -1;
    values[length] = Math.min(self, other);
    values[length + 1] = Math.max(self, other);
    values[length + 2] = sign * normalX;
    values[length + 3] = sign * normalY;
    values[length + 4] = colliders.own.lastEpoch;
    since.length += ENTRY_SIZE;
  }

  /** Comes before a step, which forgets who has left. */
  dropRemoved(colliders: Colliders): void {
    const { values, length } = this.since;
    let end = 0;
    for (let at = 0; at < length; at += ENTRY_SIZE) {
      if (hasLeft(colliders, values[at], values[at + 4]) || hasLeft(colliders, values[at + 1], values[at + 4]))
        continue;
      if (end < at) values.copyWithin(end, at, at + ENTRY_SIZE);
      end += ENTRY_SIZE;
    }
    this.since.length = end;
  }

  /** Comes after a step. */
  advance(): void {
    [this.before, this.since] = [this.since, this.before];
    this.since.length = 0;
    this.revision++;
  }

  /** Each pair that still has both its colliders at its turn, turned the first way that `fits`. */
  *loop(colliders: Colliders, fits: (self: number, other: number) => boolean): Generator<BlockedPair> {
    const { before, revision } = this;
    for (const at of before.distinct()) {
      if (this.revision !== revision) {
        throw new Error("The space stepped inside a loop over its events, or was restored. Do that after the loop.");
      }
      const [a, b, x, y, epoch] = before.values.subarray(at, at + ENTRY_SIZE);
      if (hasLeft(colliders, a, epoch) || hasLeft(colliders, b, epoch)) continue;
      if (fits(a, b)) yield { self: a, other: b, normalX: 0 + x, normalY: 0 + y };
      else if (fits(b, a)) yield { self: b, other: a, normalX: 0 - x, normalY: 0 - y };
    }
  }

  copy(from: BlockedPairs): void {
    this.before.copy(from.before);
    this.since.copy(from.since);
    this.revision++;
  }

  private makeRoom(colliders: Colliders): void {
    const { since } = this;
    if (since.length >= MANY * ENTRY_SIZE) {
      this.dropRemoved(colliders);
      const kept = since.distinct().sort((p, q) => p - q);
      for (const [i, at] of kept.entries()) since.values.copyWithin(i * ENTRY_SIZE, at, at + ENTRY_SIZE);
      since.length = kept.length * ENTRY_SIZE;
    }
    since.values = withRoom(since.values, 2 * since.length + ENTRY_SIZE);
  }
}

/** Whether the collider that had this id at that epoch is gone. Another may have the id now. */
function hasLeft(colliders: Colliders, id: number, epoch: number): boolean {
  const { marks, epochs } = colliders.rows;
  const slot = colliders.slotOf(id | 0);
  return slot === NO_SLOT || ((marks[id] & REMOVED) !== 0 && epochs[slot] > epoch);
}
