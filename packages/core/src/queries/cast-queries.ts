// Rays and sweeps in a space.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion } from "../check";
import { FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import { NO_SLOT } from "../colliders/rows";
import type { Motion, Ray } from "../geometry";
import { checkRay } from "../pairwise/raycast";
import { checkPlaced, copyPlacement, createPlacement, type Placed } from "../transform/placed";
import { Caster } from "./caster";
import { AllHits, FirstHit } from "./collectors";
import { checkFilter, type QueryFilter, Selection } from "./filter";
import { checkOutSpaceHit, SpaceHit } from "./hit";

export class CastQueries {
  private readonly caster: Caster;
  private readonly selection: Selection;
  private readonly first: FirstHit;
  private readonly all = new AllHits();
  private readonly placed = createPlacement();
  private readonly filterData = new FilterData();

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
  ) {
    this.caster = new Caster(present, broadphase);
    this.selection = new Selection(present);
    this.first = new FirstHit(present.colliders.rows);
  }

  raycast(ray: Ray, filter: QueryFilter, out?: SpaceHit): SpaceHit | null {
    checkRay(ray);
    checkCast(filter, out);
    this.caster.castRay(ray, this.selection.set(filter), this.first.begin(ray));
    return this.firstHit(out);
  }

  raycastAll(ray: Ray, filter: QueryFilter): SpaceHit[] {
    const { caster, all } = this;
    checkRay(ray);
    checkCast(filter);
    caster.castRay(ray, this.selection.set(filter), all.begin());
    const hits: SpaceHit[] = [];
    for (let i = 0; i < all.count; i++) hits.push(caster.describe(all.slots[i], all.impacts[i], new SpaceHit()));
    return hits.sort((p, q) => p.fraction - q.fraction || p.id - q.id);
  }

  sweep(id: number, motion: Motion, filter: QueryFilter, out?: SpaceHit): SpaceHit | null {
    const { present, selection } = this;
    const { colliders } = present;
    const slot = colliders.knownSlot(id);
    checkMotion("motion", motion);
    checkCast(filter, out);
    selection.set(filter, slot, colliders.readFilterData(slot, this.filterData));
    const moving = present.see(slot, this.placed) ?? colliders.refuseId(id);
    this.caster.castMask(moving, motion, selection, this.first.begin(motion));
    return this.firstHit(out);
  }

  sweepMask(placed: Placed, motion: Motion, filter: QueryFilter, out?: SpaceHit): SpaceHit | null {
    checkPlaced("placed", placed);
    checkMotion("motion", motion);
    checkCast(filter, out);
    const moving = copyPlacement(placed, this.placed);
    this.caster.castMask(moving, motion, this.selection.set(filter), this.first.begin(motion));
    return this.firstHit(out);
  }

  private firstHit(out?: SpaceHit): SpaceHit | null {
    const { slot, impact } = this.first;
    return slot === NO_SLOT ? null : this.caster.describe(slot, impact, out ?? new SpaceHit());
  }
}

function checkCast(filter: QueryFilter, out?: SpaceHit): void {
  checkFilter(filter);
  checkOutSpaceHit(out);
}
