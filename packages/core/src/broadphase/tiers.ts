// Where each collider is filed.
//
// Colliders are filed in a stack of tiers, which are built at once and never edited. One that changes
// is removed from its tier, and is pending until a step, or a query that finds too many pending, files it
// in a new tier on top. Tiers of like size merge, so they stay few, and what stands still sinks to the bottom.
//
//   pending    . .                 changed since the last filing
//   tiers      ######              changed in the last step
//              ##.####.#######     scenery; "." is an entry that was removed

import type { BoxRows, RowsView } from "../colliders/rows";
import { INDEX_BITS } from "../limits";
import { IntList, type ListView, withRoom } from "../lists";
import { Classifier, type SizeCounter, Tier } from "./tier";

/** Where a slot is, when it is in no tier. Tiers are numbered from 2. */
const NOWHERE = 0;
const PENDING = 1;
/** A filing merges this many at once, and as many more for each that it files. A larger merge goes by slices. */
const MERGED_AT_ONCE = 4096;
const MERGED_FOR_EACH = 8;

export class TierStack {
  readonly tiers: Tier[] = [];
  readonly pending = new IntList();
  readonly classifier = new Classifier();
  /** By slot: NOWHERE, PENDING or its tier's number. */
  homes = new Uint8Array(0);
  /** By home: how many live there. */
  private readonly residents = new Int32Array(256);
  private readonly spareTiers: Tier[] = [];
  private lastNumber = PENDING;
  private readonly moving = new IntList();
  private readonly merge: Merge;

  constructor(
    private readonly rows: RowsView,
    private readonly cellSize: number,
  ) {
    this.merge = new Merge(rows, cellSize);
  }

  remove({ items, count }: ListView): void {
    const { pending, residents } = this;
    this.homes = withRoom(this.homes, this.rows.slotCount);
    pending.reserve(count);
    const { homes } = this;
    const { items: pendingSlots } = pending;
    let pendingCount = pending.count;
    // Neighbours mostly share a home, and are counted off together.
    let home = NOWHERE;
    let leavers = 0;
    for (let i = 0; i < count; i++) {
      const slot = items[i] & INDEX_BITS;
      if (homes[slot] === PENDING) continue;
      if (homes[slot] !== home) {
        residents[home] -= leavers;
        home = homes[slot];
        leavers = 0;
      }
      leavers++;
      homes[slot] = PENDING;
      pendingSlots[pendingCount++] = slot;
    }
    residents[home] -= leavers;
    pending.count = pendingCount;
  }

  /** Forgets every tier, and makes every slot pending. */
  reset(): void {
    const { pending } = this;
    const { slotCount } = this.rows;
    this.cancelMerge();
    while (this.tiers.length > 0) this.spareTiers.push(this.tiers.pop() as Tier);
    this.homes = withRoom(this.homes, slotCount).fill(PENDING, 0, slotCount).fill(NOWHERE, slotCount);
    pending.count = 0;
    pending.reserve(slotCount);
    for (let slot = 0; slot < slotCount; slot++) pending.items[slot] = slot;
    pending.count = slotCount;
  }

  /** Files all that is pending in a new tier on top, and returns it. */
  filePending(counter?: SizeCounter): Tier {
    const budget = MERGED_AT_ONCE + MERGED_FOR_EACH * this.pending.count;
    if (this.merge.sources.length > 0) this.advanceMerge(budget);
    this.tidy(budget);
    const tier = this.file(this.pending, counter);
    this.tiers.push(tier);
    return tier;
  }

  /** Merges the upper tiers, down to where each is mostly alive and has over twice the residents of all above it. */
  private tidy(budget: number): void {
    const { tiers, residents, moving, merge } = this;
    const floor = merge.sources.length > 0 ? tiers.indexOf(merge.sources[0]) + merge.sources.length : 0;
    let keep = tiers.length;
    let movers = 0;
    for (let level = tiers.length - 1, above = 0; level >= floor; level--) {
      const alive = residents[tiers[level].number];
      const isDue = alive <= 2 * above || 2 * alive < tiers[level].filed;
      above += alive;
      if (!isDue) continue;
      keep = level;
      movers = above;
    }
    if (movers > budget && floor === 0) {
      merge.start(tiers.slice(keep), this.takeTier(movers), (slot, tier) => this.homes[slot] === tier.number);
      return;
    }
    while (tiers.length > keep) this.evacuate(tiers.pop() as Tier);
    if (moving.count > 0) tiers.push(this.file(moving));
  }

  private advanceMerge(budget: number): void {
    const { merge, homes, residents, tiers } = this;
    const { sources, target, members } = merge;
    const alive = sources.reduce((sum, { number }) => sum + residents[number], 0);
    if (alive <= budget) return void this.cancelMerge();
    if (!merge.advance(Math.ceil((2 * budget) / SLICE))) return;
    const next = Uint8Array.from(residents, (_, home) => home);
    for (const { number } of sources) next[number] = target.number;
    for (let i = 0; i < members.count; i++) homes[members.items[i]] = next[homes[members.items[i]]];
    residents[target.number] = alive;
    this.spareTiers.push(...tiers.splice(tiers.indexOf(sources[0]), sources.length, target));
    merge.sources = [];
  }

  private cancelMerge(): void {
    if (this.merge.sources.length === 0) return;
    this.spareTiers.push(this.merge.target);
    this.merge.sources = [];
  }

  private evacuate(tier: Tier): void {
    for (let i = 0; i < tier.gridCount && this.residents[tier.number] > 0; i++) {
      const { items, count } = tier.grids[i].slots;
      for (let j = 0; j < count; j++) if (this.homes[items[j]] === tier.number) this.moving.push(items[j]);
    }
    this.spareTiers.push(tier);
  }

  /** The spare tier whose arrays suit this many best, or a new one. */
  private takeTier(members: number): Tier {
    const { spareTiers } = this;
    if (spareTiers.length === 0) return new Tier(++this.lastNumber, this.rows);
    let best = 0;
    for (let i = 1; i < spareTiers.length; i++) {
      if (Math.abs(spareTiers[i].filed - members) < Math.abs(spareTiers[best].filed - members)) best = i;
    }
    const tier = spareTiers[best];
    spareTiers[best] = spareTiers[spareTiers.length - 1];
    spareTiers.pop();
    return tier;
  }

  /** Empties the list into a tier, less those that are gone. */
  private file(slots: IntList, counter?: SizeCounter): Tier {
    const tier = this.takeTier(slots.count);
    slots.count = this.house(slots, tier.number);
    tier.build(slots, this.cellSize, this.classifier, counter);
    this.residents[tier.number] = slots.count;
    slots.count = 0;
    return tier;
  }

  /** Keeps those that are in use at the start of the list, and returns how many they are. */
  private house({ items, count }: IntList, home: number): number {
    const { homes } = this;
    const { ids } = this.rows;
    let kept = 0;
    for (let i = 0; i < count; i++) {
      const slot = items[i] & INDEX_BITS;
      if (ids[slot] < 0) {
        homes[slot] = NOWHERE;
      } else {
        homes[slot] = home;
        items[kept++] = slot;
      }
    }
    return kept;
  }
}

/** Members to a slice. Each is handled five times, and once more at the end. */
const SLICE = 2048;

/**
 * Merges large tiers a slice at a time, over many steps, so that no one step pays for all of it. Until the end the
 * old tiers serve as before. Whatever leaves them meanwhile is a removed entry of the new one.
 */
class Merge {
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
