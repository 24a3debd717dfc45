// Which colliders a query sees.

import { checkObject } from "../check";
import { checkBits, checkId, type Traits } from "../colliders/options";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";

/** Which colliders a query sees. */
export interface QueryFilter {
  /** Those whose layer has one of these bits. Default: the mutual layer test for sweep and move, all for the rest. */
  layers?: number;
  /** An id to leave out, such as the shooter's. */
  ignore?: number;
}

export const NO_FILTER: QueryFilter = {};

export function checkFilter(filter: QueryFilter): void {
  checkObject("filter", filter, "an object such as { layers, ignore }");
  if (filter.layers !== undefined) checkBits("layers", filter.layers);
  if (filter.ignore !== undefined) checkId("ignore", filter.ignore);
}

/** A checked filter, applied to slots. */
export class Selection {
  private filter = NO_FILTER;
  private mover = NO_SLOT;
  private traits: Traits | null = null;

  constructor(private readonly colliders: Colliders) {}

  /** `mover` and `traits` are those of what sweeps or moves, if anything does. */
  set(filter: QueryFilter, mover = NO_SLOT, traits: Traits | null = null): this {
    this.filter = filter;
    this.mover = mover;
    this.traits = traits;
    return this;
  }

  includes(slot: number): boolean {
    const { ids, layers, collidesWith } = this.colliders.rows;
    const { filter, traits } = this;
    if (slot === this.mover || ids[slot] === filter.ignore) return false;
    if (filter.layers !== undefined) return (layers[slot] & filter.layers) !== 0;
    return traits === null || ((traits.layer & collidesWith[slot]) !== 0 && (layers[slot] & traits.collidesWith) !== 0);
  }
}
