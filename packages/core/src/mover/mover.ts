// `move`, for a collider that was set and for one that lives in columns. The controller works it out, and this writes it.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion } from "../check";
import { RowBatch } from "../colliders/batch";
import { checkId, FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { parentFrameOf, rootOfRow } from "../columns/parents";
import { ColumnPresent } from "../columns/present";
import { checkSource } from "../columns/source";
import type { Syncer } from "../columns/sync";
import type { CheckedSource, ColumnSource } from "../columns/types";
import { checkEnd, checkWritable, readMovedRow, storableEnd, writePosition } from "../columns/write";
import type { Paths } from "../continuous/paths";
import type { Motion, Point } from "../geometry";
import { GIVEN } from "../layout";
import type { BlockedPairs } from "../step/blocked-pairs";
import { Affine, lengthOf } from "../transform/matrix";
import { createPlacement, translate } from "../transform/placed";
import type { Filter } from "./character";
import { Controller } from "./controller";
import { MoverMemory, NO_ID } from "./memory";
import { type MoveOptions, type MoveOutcome, settingsOf } from "./options";
import { SKIN } from "./tuning";

export class Mover {
  readonly memory: MoverMemory;
  /** Made at the first move, so that a space in which nothing moves does without it. */
  private controller!: Controller;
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
    this.memory = new MoverMemory(present.colliders.rows);
    present.colliders.onMoved = (slots) => this.memory.noteWrites(slots);
  }

  move(id: number, motion: Motion, options: MoveOptions): MoveOutcome {
    const { colliders } = this;
    const slot = colliders.knownSlot(id);
    colliders.read(slot, this.placed);
    colliders.readFilterData(slot, this.filterData);
    const outcome = this.run(id, colliders.rootOf(id), motion, options);
    this.translate(id, outcome);
    return this.finish(id, outcome, NO_ENDS);
  }

  /** A space that follows no game follows these columns for as long as this takes. */
  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveOutcome {
    const { present, columns } = this;
    const followed = present.source;
    checkId("id", id);
    // A game that the space follows had its columns checked at its first move.
    if (followed === null || source !== columns.source) {
      checkSource(source);
      checkWritable(source.columns);
      columns.source = source;
    }
    if (this.syncer.isSourceOfAll(source)) present.source ??= columns;
    try {
      return this.moveRow(id, motion, columns.source, options);
    } finally {
      present.source = followed;
    }
  }

  /** How far the last move shoved a root that it lists. */
  shoveOf(root: number): Motion {
    const { dx, dy } = this.controller.pusher.shoves.get(root) as Motion;
    return this.controller.local.inWorld(dx, dy);
  }

  /** For the collider in `placed` and `filterData`. */
  private run(id: number, root: number, motion: Motion, options: MoveOptions): MoveOutcome {
    checkMotion("motion", motion);
    const settings = settingsOf(options);
    const slot = this.colliders.slotOf(id);
    this.controller ??= new Controller(this.present, this.broadphase, this.memory);
    this.controller.character.blockers.begin(options, settings.oneWay, slot, root, this.filterData);
    const outcome = this.controller.run(this.placed, slot, motion, settings);
    checkEnd(this.placed.x + outcome.dx, this.placed.y + outcome.dy);
    return outcome;
  }

  private moveRow(id: number, motion: Motion, source: CheckedSource, options: MoveOptions): MoveOutcome {
    const { colliders, placed, row } = this;
    readMovedRow(id, source, row).readFirst(placed, this.filterData);
    const parent = parentFrameOf(row, 0, this.parentFrame);
    const outcome = this.run(id, rootOfRow(row, 0), motion, options);
    const { character, local, pusher } = this.controller;
    const ends = pusher.shoves.size > 0 ? this.endsOfShoved(source) : NO_ENDS;
    const end = storableEnd(source.columns, id, parent, outcome, (dx, dy) => {
      if (!character.isAsGoodAt(local.across(dx, dy), local.down(dx, dy))) return false;
      character.stepTo(local.across(dx, dy), local.down(dx, dy));
      [outcome.dx, outcome.dy] = [dx, dy];
      return true;
    });
    this.writeRow(id, source, ends && end);
    this.paths.put(id, placed, colliders.rows.parents[id] - 1);
    if (end === null || ends === null) return this.stay(outcome);
    for (const root of ends.keys()) this.paths.putAsRead(root);
    for (const [root, place] of ends) this.writeRow(root, source, place, colliders.slotOf(root) !== NO_SLOT);
    return this.finish(id, outcome, ends);
  }

  /** Free places that the columns can hold for those of the shoved that live there, the farthest first. Null if one has none. */
  private endsOfShoved(source: CheckedSource): Map<number, Point> | null {
    const { colliders } = this;
    const { pusher, local } = this.controller;
    const ends = new Map<number, Point>();
    const behind = [pusher.root, ...pusher.shoves.keys()];
    const filter: Filter = ({ collider }) => (behind.includes(collider.root) || collider.hasMoved ? false : undefined);
    for (const [root, shove] of [...pusher.shoves].reverse()) {
      behind.pop();
      if (!this.syncer.isSourceOfAll(source) || colliders.rows.flags[colliders.slotOf(root)] & GIVEN) continue;
      const isFree = (dx: number, dy: number): boolean => {
        const [x, y] = [local.across(dx, dy) - shove.dx, local.down(dx, dy) - shove.dy];
        for (const body of pusher.bodiesOf(root)) if (!body.isAsGoodAt(x, y, filter)) return false;
        pusher.place(root, { dx: shove.dx + x, dy: shove.dy + y });
        return true;
      };
      const end = storableEnd(source.columns, root, new Affine(), this.shoveOf(root), isFree, true);
      if (end === null) return null;
      ends.set(root, end);
    }
    return ends;
  }

  /** For a move whose end the columns cannot hold. */
  private stay(outcome: MoveOutcome): MoveOutcome {
    const { controller } = this;
    const { inside } = controller.depenetration;
    const still = controller.begin();
    controller.pusher.reset();
    const stuck = controller.character.goTo(0, 0).overlapping(undefined, inside) !== null;
    if (stuck) return { ...still, stuck, stuckIn: Array.from(inside, ({ id }) => id) };
    return { ...outcome, dx: 0, dy: 0, carried: still.carried, pushed: still.pushed };
  }

  /** For a mover that has been written. It writes the shoved that no columns hold, and tells all who keep track. */
  private finish(id: number, outcome: MoveOutcome, written: ReadonlyMap<number, Point>): MoveOutcome {
    const { colliders, controller, blocked } = this;
    const { shoves } = controller.pusher;
    const { inside } = controller.depenetration;
    const slot = colliders.slotOf(id);
    controller.remember(slot, outcome.stuck);
    if (outcome.stuck) return outcome;
    if (shoves.size > 0) outcome.shoved = [...shoves.keys()].sort((a, b) => a - b);
    for (let i = 0; i < shoves.size; i++) this.writeShove(slot, outcome.shoved[i], written);
    const way = this.paths.moves.open(colliders, slot);
    if (way !== null) controller.addTo(way);
    // Only a game that the space follows can ask who was blocked.
    if (this.present.source === null) return outcome;
    for (const hit of outcome.hits) blocked.add(colliders, id, hit.id, hit.normalX, hit.normalY);
    const { dx, dy } = outcome.pushed;
    const length = lengthOf(dx, dy);
    if (length > 0) for (const other of inside) blocked.add(colliders, id, other.id, dx / length, dy / length);
    return outcome;
  }

  /** A shove is no doing of the game's. And what a rider got of its ground's motion, its own carry must not give it again. */
  private writeShove(slot: number, root: number, written: ReadonlyMap<number, Point>): void {
    const { colliders, memory } = this;
    const { pusher, local } = this.controller;
    const { dx, dy } = this.shoveOf(root);
    if (!written.has(root)) this.translate(root, { dx, dy });
    memory.stateOf(slot)?.shift(root, dx, dy);
    const state = memory.stateOf(colliders.slotOf(root));
    if (state === null) return;
    translate(state.placed, dx, dy);
    [state.pointX, state.pointY] = [state.pointX + dx, state.pointY + dy];
    if (state.groundId === NO_ID) return;
    const ground = colliders.rootOf(state.groundId);
    const lift = local.inWorld(0, local.down(dx, dy));
    if (ground === pusher.root || pusher.shoves.has(ground)) state.shift(state.groundId, dx, dy);
    else if (memory.stateOf(colliders.slotOf(ground))) state.shift(state.groundId, lift.dx, lift.dy);
    else if (local.down(dx, dy) < -SKIN * this.controller.character.pixel) state.groundId = NO_ID;
  }

  private translate(id: number, { dx, dy }: Motion): void {
    this.paths.putAsRead(id);
    if (dx !== 0 || dy !== 0) this.colliders.translateFamily(id, dx, dy);
    this.colliders.commit();
  }

  private writeRow(id: number, source: CheckedSource, end: Point | null, isCollider = true): void {
    if (end !== null) writePosition(source.columns, id, end.x, end.y);
    if (isCollider) this.syncer.write(readMovedRow(id, source, this.row));
    this.colliders.commit();
    this.syncer.refreshParts(id, source);
  }
}

const NO_ENDS: ReadonlyMap<number, Point> = new Map();
