// What a cast keeps of the hits that it comes upon.

import { NO_SLOT, type RowsView } from "../colliders/rows";
import type { Motion } from "../geometry";
import { Impact } from "../pairwise/hit";

export interface Collector {
  /** The rank beyond which no hit is wanted. */
  readonly horizon: number;
  offer(slot: number, impact: Impact): void;
}

/** The search goes this fraction beyond the best hit, which is more than rounding, so that no equal hit is lost. */
const TIE_MARGIN = 1e-8;

/** Keeps every hit. */
export class AllHits implements Collector {
  readonly horizon = Infinity;
  /** The first `count` of each are in use. */
  readonly slots: number[] = [];
  readonly impacts: Impact[] = [];
  count = 0;

  begin(): this {
    this.count = 0;
    return this;
  }

  offer(slot: number, impact: Impact): void {
    this.impacts[this.count] ??= new Impact();
    this.impacts[this.count].copy(impact);
    this.slots[this.count++] = slot;
  }
}

/** How a ray or a sweep picks its hit. */
export class FirstHit implements Collector {
  horizon = Infinity;
  slot = NO_SLOT;
  readonly impact = new Impact();
  private length = 0;

  constructor(private readonly rows: RowsView) {}

  begin({ dx, dy }: Motion): this {
    this.horizon = Infinity;
    this.slot = NO_SLOT;
    this.length = Math.abs(dx) + Math.abs(dy);
    return this;
  }

  /** Hits that differ only by rounding are equal, and go to the lower id. */
  private isBetter(slot: number, { rank }: Impact): boolean {
    if (this.slot === NO_SLOT) return true;
    const { ids } = this.rows;
    const lead = this.impact.rank - rank;
    const isClose = rank >= 0 && this.impact.rank >= 0 && Math.abs(lead) <= 1e-13 * rank + 1e-12 / this.length;
    return lead === 0 || isClose ? ids[slot] < ids[this.slot] : lead > 0;
  }

  offer(slot: number, impact: Impact): void {
    if (!this.isBetter(slot, impact)) return;
    this.impact.copy(impact);
    this.slot = slot;
    this.horizon = Math.max(impact.rank, 0) + TIE_MARGIN;
  }
}
