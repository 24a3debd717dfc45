// The solid point of a space that is nearest to a point.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates, type PointQuery } from "../broadphase/candidates";
import { checkRange, checkWithin } from "../check";
import type { Colliders } from "../colliders/table";
import { MAX_POSITION, MAX_ROUNDING } from "../limits";
import { createPlacement } from "../transform/placed";
import { checkFilter, type QueryFilter, Selection } from "./filter";
import { PointSearch } from "./point-search";
import type { NearestPoint } from "./types";

export class NearestQuery implements PointQuery {
  x = 0;
  y = 0;
  private limit = 0;
  private best: NearestPoint | null = null;
  private readonly selection: Selection;
  private readonly candidates: Candidates;
  private readonly search = new PointSearch();
  private readonly target = createPlacement();

  constructor(
    private readonly colliders: Colliders,
    broadphase: Broadphase,
  ) {
    this.selection = new Selection(colliders);
    this.candidates = new Candidates(broadphase);
  }

  /** A little beyond the best, so that no equal is lost. */
  get horizon(): number {
    return this.limit + MAX_ROUNDING;
  }

  find(x: number, y: number, limit: number, filter: QueryFilter): NearestPoint | null {
    checkWithin("x", x, MAX_POSITION);
    checkWithin("y", y, MAX_POSITION);
    checkRange("limit", limit, 0, Infinity);
    checkFilter(filter);
    this.x = this.search.x = x;
    this.y = this.search.y = y;
    this.limit = limit;
    this.best = null;
    this.selection.set(filter);
    this.candidates.prepare();
    this.candidates.aroundPoint(this);
    return this.best;
  }

  get layers(): number {
    return this.selection.layers;
  }

  visit(slot: number): void {
    const { colliders, search, best } = this;
    search.limit = this.horizon;
    if (!this.selection.includes(slot) || !search.findNearest(colliders.read(slot, this.target))) return;
    const id = colliders.rows.ids[slot];
    const { limit: distance, dx, dy } = search;
    if (distance > this.limit || (best !== null && distance === best.distance && id > best.id)) return;
    this.limit = distance;
    this.best = { id, x: this.x + dx, y: this.y + dy, distance };
  }
}
