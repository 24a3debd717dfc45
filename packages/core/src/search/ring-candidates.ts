// The colliders around a point, in the order of their boxes' distance from it.
//
// The hash is searched in rings, each twice as wide as the last, and no further than the nearest hit so
// far. Once a ring would cost a grid about as much as reading all of its boxes, that grid is read instead.

import type { Broadphase } from "../broadphase/broadphase";
import type { Grid } from "../broadphase/grid";
import type { RowsView } from "../colliders/rows";
import { MAX_MOTION, MAX_ROUNDING } from "../limits";
import { IntList } from "../lists";
import { Box } from "../transform/bounds";
import { SlotHeap } from "./slot-heap";

export interface Seeker {
  readonly x: number;
  readonly y: number;
  /** The distance beyond which nothing matters. */
  readonly horizon: number;
  wantsLayers(layers: number): boolean;
  visit(slot: number): void;
}

/** Searching a run of cells costs as much as looking at about this many entries. */
const RUN_COST = 8;
/** The inner radius of the first ring, which is below every gap. */
const CENTRE = -1;

export class RingCandidates {
  private readonly box = new Box();
  private readonly near = new IntList();
  /** Those that were found and have yet to be visited, by their boxes' distance. */
  private readonly waiting = new SlotHeap();

  constructor(
    private readonly rows: RowsView,
    private readonly broadphase: Broadphase,
  ) {}

  walk(seeker: Seeker): void {
    const { waiting } = this;
    waiting.count = this.near.count = 0;
    this.broadphase.collectPending(this.boxAround(seeker, Infinity), this.near);
    this.enqueue(seeker, CENTRE, Infinity);
    for (let inner = CENTRE, outer = this.firstRadius(); inner < seeker.horizon; inner = outer, outer *= 2) {
      if (!this.searchRing(seeker, inner, outer)) outer = Infinity;
      while (waiting.count > 0 && waiting.leastKey <= Math.min(outer, seeker.horizon)) seeker.visit(waiting.pop());
    }
  }

  /** The size of the boxes in the fullest grid. */
  private firstRadius(): number {
    let radius = 1;
    let most = 0;
    for (const { grids, gridCount } of this.broadphase.tiers) {
      for (let i = 0; i < gridCount; i++) {
        const { slots, width, height } = grids[i];
        if (slots.count > most) radius = Math.max(width, height);
        most = Math.max(most, slots.count);
      }
    }
    return radius;
  }

  /** Returns whether any grid may have more beyond the ring. */
  private searchRing(seeker: Seeker, inner: number, outer: number): boolean {
    const { broadphase, near } = this;
    let hasMore = false;
    for (const tier of broadphase.tiers) {
      for (let i = 0; i < tier.gridCount; i++) {
        const grid = tier.grids[i];
        if (!seeker.wantsLayers(grid.summary.layers) || (inner !== CENTRE && isReadWhole(grid, inner))) continue;
        const radius = isReadWhole(grid, outer) ? Infinity : outer;
        hasMore ||= radius === outer;
        broadphase.collectFrom(tier, grid, this.boxAround(seeker, radius), near);
        this.enqueue(seeker, inner, radius);
      }
    }
    return hasMore;
  }

  private boxAround({ x, y, horizon }: Seeker, radius: number): Box {
    return this.box.set(x, y, x, y).grow(Math.min(radius, horizon, MAX_MOTION) + MAX_ROUNDING);
  }

  /** Empties `near`, and keeps those whose boxes begin in the ring. */
  private enqueue({ x, y, horizon }: Seeker, inner: number, outer: number): void {
    const { near, waiting } = this;
    const { boxes } = this.rows;
    const reach = Math.min(outer, horizon);
    for (let i = 0; i < near.count; i++) {
      const at = 4 * near.items[i];
      const gapX = Math.max(boxes[at] - x, x - boxes[at + 2], 0);
      const gapY = Math.max(boxes[at + 1] - y, y - boxes[at + 3], 0);
      const gap = Math.sqrt(gapX * gapX + gapY * gapY);
      if (gap > inner && gap <= reach) waiting.push(near.items[i], gap);
    }
    near.count = 0;
  }
}

function isReadWhole(grid: Grid, radius: number): boolean {
  return RUN_COST * grid.costOf(2 * radius, 2 * radius) >= grid.slots.count;
}
