// `move`, for a collider that was set and for one that lives in columns.

import type { Broadphase } from "../broadphase/broadphase";
import { REJECTED, RowBatch } from "../colliders/batch";
import { checkId, Traits } from "../colliders/options";
import type { Colliders } from "../colliders/table";
import { readRows } from "../columns/read";
import { rejectionOf } from "../columns/rules";
import { checkSource } from "../columns/source";
import type { CheckedSource, ColumnSource } from "../columns/types";
import { checkWritable } from "../columns/write";
import type { Motion } from "../geometry";
import { Caster } from "../search/caster";
import { createPlacement } from "../transform/placed";
import { Body } from "./body";
import { checkMove, planMove } from "./plan";
import type { MoveOptions, MoveOutcome } from "./types";
import { writeBack } from "./write-back";

export class Mover {
  private readonly body: Body;
  private readonly placed = createPlacement();
  private readonly traits = new Traits();
  private readonly row = new RowBatch(1);

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
  ) {
    this.body = new Body(colliders, new Caster(colliders, broadphase));
  }

  move(id: number, motion: Motion, options: MoveOptions): MoveOutcome {
    const { colliders, placed, traits } = this;
    const slot = colliders.knownSlot(id);
    checkMove(motion, options);
    colliders.read(slot, placed);
    colliders.readTraits(slot, traits);
    const result = this.plan(slot, motion, options);
    colliders.write(id, this.body.here(), traits);
    return result;
  }

  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveOutcome {
    const { colliders, body } = this;
    checkId("id", id);
    checkMove(motion, options);
    checkSource(source);
    checkWritable(source.columns);
    this.readRow(id, source).readFirst(this.placed, this.traits);
    const result = this.plan(colliders.slotOf(id), motion, options);
    writeBack(body, id, source.columns);
    colliders.writeBatch(this.readRow(id, source));
    colliders.commit();
    result.dx = body.x;
    result.dy = body.y;
    return result;
  }

  private plan(slot: number, motion: Motion, options: MoveOptions): MoveOutcome {
    this.broadphase.prepareQuery();
    this.body.begin(this.placed, slot, this.traits, options);
    return planMove(this.body, motion, options);
  }

  private readRow(id: number, source: CheckedSource): RowBatch {
    const { row } = this;
    row.count = 1;
    row.ids[0] = id;
    readRows(source, row);
    if (row.ids[0] === REJECTED) throw new RangeError(`The id ${id} cannot move: ${rejectionOf(id, source).reason}`);
    return row;
  }
}
