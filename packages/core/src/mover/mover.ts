// `move`, for a collider that was set and for one that lives in columns.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion } from "../check";
import { REJECTED, RowBatch } from "../colliders/batch";
import { checkId, FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import type { Colliders } from "../colliders/table";
import { parentFrameOf, rootOfRow } from "../columns/parents";
import { ColumnPresent } from "../columns/present";
import { readRows } from "../columns/read";
import { rejectionOf } from "../columns/rules";
import { checkSource } from "../columns/source";
import type { Syncer } from "../columns/sync";
import type { CheckedSource, ColumnSource } from "../columns/types";
import { checkWritable } from "../columns/write";
import type {} from "../continuous/move-log";
import type { Paths } from "../continuous/paths";
import type { Motion } from "../geometry";
import type { BlockedPairs } from "../step/blocked-pairs";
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

  private readonly colliders: Colliders;
  private readonly columns: ColumnPresent;

  constructor(
    private readonly present: Present,
    private readonly broadphase: Broadphase,
    private readonly syncer: Syncer,
    private readonly paths: Paths,
    private readonly blocked: BlockedPairs,
  ) {
    this.colliders = present.colliders;
    this.columns = new ColumnPresent(present.colliders.rows);
  }

  move(id: number, motion: Motion, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData, paths } = this;
    const slot = colliders.knownSlot(id);
    const plan = this.planFor(motion, options);
    colliders.read(slot, placed);
    colliders.readFilterData(slot, filterData);
    plan.blockers.begin(options, plan.rules.oneWay, slot, colliders.rootOf(id), filterData);
    const outcome = plan.run(placed, slot, motion);
    paths.putAsRead(id);
    colliders.write(id, translate(placed, outcome.dx, outcome.dy), filterData);
    colliders.translateParts(id, outcome.dx, outcome.dy);
    if (!outcome.stuck) plan.remember(slot, paths.moves.open(colliders, slot));
    for (const hit of outcome.hits) this.blocked.add(colliders, id, hit.id, hit.normalX, hit.normalY);
    return outcome;
  }

  /** A space that follows no game follows these columns for as long as this takes. */
  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveOutcome {
    const { present, columns } = this;
    checkId("id", id);
    const plan = this.planFor(motion, options);
    checkSource(source);
    checkWritable(source.columns);
    const followed = present.source;
    columns.source = source;
    if (this.syncer.isSourceOfAll(source)) present.source ??= columns;
    try {
      return this.moveRow(plan, id, motion, source, options);
    } finally {
      present.source = followed;
    }
  }

  private moveRow(plan: Plan, id: number, motion: Motion, source: CheckedSource, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData, row, parentFrame, paths } = this;
    this.readRow(id, source).readFirst(placed, filterData);
    parentFrameOf(row, 0, parentFrame);
    plan.blockers.begin(options, plan.rules.oneWay, colliders.slotOf(id), rootOfRow(row, 0), filterData);
    const outcome = plan.run(placed, colliders.slotOf(id), motion);
    const isFree = !outcome.stuck && writeBack(plan, outcome, id, source.columns, parentFrame);
    this.syncer.write(this.readRow(id, source));
    colliders.commit();
    paths.put(id, placed, colliders.rows.parents[id] - 1);
    this.syncer.refreshParts(id, source);
    const slot = colliders.slotOf(id);
    if (isFree) plan.remember(slot, paths.moves.open(colliders, slot));
    for (const hit of outcome.hits) this.blocked.add(colliders, id, hit.id, hit.normalX, hit.normalY);
    return outcome;
  }

  private planFor(motion: Motion, options: MoveOptions): Plan {
    this.lazyPlan ??= new Plan(this.present, this.broadphase, this.memory);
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
