// Rays, sweeps and moves in a space.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion } from "../check";
import { checkFilter, checkId, NO_FILTER, type QueryFilter, Traits } from "../colliders/options";
import { type Colliders, NO_SLOT } from "../colliders/table";
import { type ColumnSource, checkSource, Row, whyBad } from "../columns/source";
import type { Motion, Ray } from "../geometry";
import { Body } from "../mover/body";
import { checkMove, planMove } from "../mover/plan";
import type { MoveOptions, MoveResult } from "../mover/types";
import { checkWritable, writeBack } from "../mover/write-back";
import { checkRay } from "../query/raycast";
import { createPlacement } from "../transform/placed";
import { Caster, type Obstacles } from "./caster";
import { checkOutSpaceHit, SpaceHit } from "./hit";

export class MotionQueries implements Obstacles {
  private readonly caster: Caster;
  private readonly body: Body;
  private readonly placed = createPlacement();
  private readonly traits = new Traits();
  private readonly row = new Row();
  private filter = NO_FILTER;
  private mover = NO_SLOT;

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
  ) {
    this.caster = new Caster(colliders, broadphase);
    this.body = new Body(colliders, this.caster);
  }

  raycast(ray: Ray, filter: QueryFilter, out?: SpaceHit): SpaceHit | null {
    checkRay(ray);
    this.prepare(filter, NO_SLOT, out);
    return this.caster.castRay(ray, this) ? this.caster.describe(out ?? new SpaceHit()) : null;
  }

  sweep(id: number, motion: Motion, filter: QueryFilter, out?: SpaceHit): SpaceHit | null {
    const { caster, colliders } = this;
    const slot = this.knownSlot(id);
    checkMotion("motion", motion);
    this.prepare(filter, slot, out);
    colliders.readTraits(slot, this.traits);
    return caster.castMask(colliders.read(slot, this.placed), motion, this)
      ? caster.describe(out ?? new SpaceHit())
      : null;
  }

  move(id: number, motion: Motion, options: MoveOptions): MoveResult {
    const { colliders, body, placed, traits } = this;
    const slot = this.knownSlot(id);
    checkMove(motion, options);
    this.prepare(options, slot);
    body.begin(colliders.read(slot, placed), slot, colliders.readTraits(slot, traits), options);
    const result = planMove(body, motion, options);
    colliders.write(id, body.here(), traits);
    return result;
  }

  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveResult {
    const { colliders, body, row } = this;
    checkId("id", id);
    checkMove(motion, options);
    checkSource(source);
    checkWritable(source.columns);
    if (!row.read(id, source)) throw new RangeError(`The id ${id} cannot move: ${whyBad(id, source)}`);
    const slot = colliders.slotOf(id);
    this.prepare(options, slot);
    body.begin(row.placed, slot, row.traits, options);
    const result = planMove(body, motion, options);
    writeBack(body, id, source.columns);
    row.read(id, source);
    colliders.write(id, row.placed, row.traits);
    result.dx = body.x;
    result.dy = body.y;
    return result;
  }

  includes(slot: number): boolean {
    return slot !== this.mover && this.colliders.passes(slot, this.filter, this.mover === NO_SLOT ? null : this.traits);
  }

  stops(): boolean {
    return true;
  }

  private prepare(filter: QueryFilter, mover: number, out?: SpaceHit): void {
    checkFilter(filter);
    checkOutSpaceHit(out);
    this.filter = filter;
    this.mover = mover;
    this.colliders.noticeEdits();
    this.broadphase.settle(this.colliders);
  }

  private knownSlot(id: number): number {
    checkId("id", id);
    const slot = this.colliders.slotOf(id);
    if (slot === NO_SLOT)
      throw new RangeError(
        `No collider has the id ${id}. It was removed, sits out, or has yet to be added, which in an ECS the next step does.`,
      );
    return slot;
  }
}
