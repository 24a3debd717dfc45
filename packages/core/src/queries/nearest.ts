// The solid point of a space that is nearest to a point.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates, type PointQuery } from "../broadphase/candidates";
import { checkRange, checkWithin } from "../check";
import type { Present } from "../colliders/present";
import { MAX_POSITION, MAX_ROUNDING } from "../limits";
import { isVoid } from "../transform/bounds";
import type { Placed } from "../transform/placed";
import { checkFilter, type QueryFilter, Selection } from "./filter";
import { PointSearch } from "./point-search";
import type { NearestPoint } from "./types";

export class NearestQuery implements PointQuery {
  x = 0;
  y = 0;
  private limit = 0;
  private best: NearestPoint | null = null;
  readonly filter: Selection;
  private readonly candidates: Candidates;
  private readonly search = new PointSearch();

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
  ) {
    this.filter = new Selection(present);
    this.candidates = new Candidates(broadphase, present);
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
    this.candidates.prepare(this.filter.set(filter));
    this.candidates.aroundPoint(this);
    return this.best;
  }

  visit(slot: number, placed: Placed): void {
    const { search, best } = this;
    search.limit = this.horizon;
    if (!this.filter.keeps(slot) || isVoid(placed) || !search.findNearest(placed)) return;
    const id = this.present.colliders.rows.ids[slot];
    const { limit: distance, dx, dy } = search;
    if (distance > this.limit || (best !== null && distance === best.distance && id > best.id)) return;
    this.limit = distance;
    this.best = { id, x: this.x + dx, y: this.y + dy, distance };
  }
}
