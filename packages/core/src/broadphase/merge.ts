// Merges large tiers a slice at a time, over many steps, so that no one step pays for all of it.
// Until the end the old tiers serve as before. Whatever leaves them meanwhile is a removed entry of the new one.

import type { BoxRows } from "../colliders/rows";
import { IntList } from "../lists";
import { Classifier } from "./classifier";
import type { Tier } from "./tier";

/** Members to a slice. Each is handled five times, and once more at the end. */
export const SLICE = 2048;

export class Merge {
  /** The tiers that are being merged, none when it is idle; and the one that takes their place. */
  sources: Tier[] = [];
  target!: Tier;
  readonly members = new IntList();
  private work!: Iterator<void>;
  private readonly classifier = new Classifier();

  constructor(
    private readonly rows: BoxRows,
    private readonly cellSize: number,
  ) {}

  /** `livesIn` tells whether a slot is still in a tier. */
  start(sources: Tier[], target: Tier, livesIn: (slot: number, tier: Tier) => boolean): void {
    this.sources = sources;
    this.target = target;
    this.work = this.run(livesIn);
  }

  /** Returns whether the target is built. */
  advance(slices: number): boolean {
    for (let i = 0; i < slices; i++) if (this.work.next().done) return true;
    return false;
  }

  private *run(livesIn: (slot: number, tier: Tier) => boolean): Generator<void> {
    const { members, classifier, target, rows } = this;
    members.count = 0;
    for (const tier of this.sources) {
      for (const { slots } of tier.grids.slice(0, tier.gridCount)) {
        yield* inSlices(slots.count, (from, to) => {
          for (let i = from; i < to; i++) if (livesIn(slots.items[i], tier)) members.push(slots.items[i]);
        });
      }
    }
    target.clear(members.count);
    classifier.begin(members.count);
    yield* inSlices(members.count, (from, to) => classifier.count(members, from, to, rows));
    classifier.formGrids(target);
    yield* inSlices(members.count, (from, to) => classifier.distribute(members, from, to, rows));
    for (const grid of target.grids.slice(0, target.gridCount)) {
      grid.plan(this.cellSize);
      grid.clearBuckets();
      yield* inSlices(grid.slots.count, (from, to) => grid.countMembers(from, to));
      grid.addUpBuckets();
      yield* inSlices(grid.slots.count, (from, to) => grid.fillBuckets(from, to));
    }
  }
}

function* inSlices(count: number, work: (from: number, to: number) => void): Generator<void> {
  for (let from = 0; from < count; from += SLICE) yield work(from, Math.min(from + SLICE, count));
}
