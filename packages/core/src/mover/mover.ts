// `move`, for a collider that was set and for one that lives in columns.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion } from "../check";
import { REJECTED, RowBatch } from "../colliders/batch";
import { checkId, FilterData } from "../colliders/filter-data";
import type { Colliders } from "../colliders/table";
import { parentFrameOf, rootOfRow } from "../columns/parents";
import { readRows } from "../columns/read";
import { rejectionOf } from "../columns/rules";
import { checkSource } from "../columns/source";
import type { Syncer } from "../columns/sync";
import type { CheckedSource, ColumnSource } from "../columns/types";
import { checkWritable } from "../columns/write";
import type { CornerLog } from "../continuous/corners";
import type { Motion } from "../geometry";
import { Affine } from "../transform/matrix";
import { createPlacement, translate } from "../transform/placed";
import { MoverMemory } from "./memory";
import { Plan } from "./plan";
import type { MoveOptions, MoveOutcome } from "./types";
import { writeBack } from "./write-back";

export class Mover {
  readonly memory = new MoverMemory();
  /** Made at the first move, so that a space in which nothing moves does without it. */
  private lazyPlan: Plan | null = null;
  private readonly placed = createPlacement();
  private readonly filterData = new FilterData();
  private readonly row = new RowBatch(1);
  private readonly parentFrame = new Affine();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly syncer: Syncer,
    private readonly corners: CornerLog,
  ) {}

  move(id: number, motion: Motion, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData } = this;
    const slot = colliders.knownSlot(id);
    const plan = this.planFor(motion, options);
    colliders.read(slot, placed);
    colliders.readFilterData(slot, filterData);
    plan.blockers.begin(options, plan.rules.oneWay, slot, colliders.rootOf(id), filterData);
    const outcome = plan.run(placed, slot, filterData, motion);
    colliders.write(id, translate(placed, outcome.dx, outcome.dy), filterData);
    colliders.translateParts(id, outcome.dx, outcome.dy);
    if (!outcome.stuck) plan.remember(slot, this.corners);
    return outcome;
  }

  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData, row, parentFrame } = this;
    checkId("id", id);
    const plan = this.planFor(motion, options);
    checkSource(source);
    checkWritable(source.columns);
    this.readRow(id, source).readFirst(placed, filterData);
    parentFrameOf(row, 0, parentFrame);
    const slot = colliders.slotOf(id);
    plan.blockers.begin(options, plan.rules.oneWay, slot, rootOfRow(row, 0), filterData);
    const outcome = plan.run(placed, slot, filterData, motion);
    const isFree = !outcome.stuck && writeBack(plan, outcome, id, source.columns, parentFrame);
    this.syncer.write(this.readRow(id, source));
    colliders.commit();
    if (isFree) plan.remember(colliders.slotOf(id), this.corners);
    this.syncer.refreshParts(id, source);
    return outcome;
  }

  private planFor(motion: Motion, options: MoveOptions): Plan {
    this.lazyPlan ??= new Plan(this.colliders, this.broadphase, this.memory);
    checkMotion("motion", motion);
    this.lazyPlan.rules.read(options);
    return this.lazyPlan;
  }

  private readRow(id: number, source: CheckedSource): RowBatch {
    const { row } = this;
    row.count = 1;
    row.ids[0] = id;
    readRows(source, row);
    if (row.ids[0] !== REJECTED) return row;
    throw new RangeError(`The id ${id} cannot move: ${rejectionOf(id, source, row.parentCache).reason}`);
  }
}
