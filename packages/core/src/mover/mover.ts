// `move`, for a collider that was set and for one that lives in columns. The controller works it out, and this writes it.

import type { Broadphase } from "../broadphase/broadphase";
import { checkMotion, checkWithin } from "../check";
import { REJECTED, RowBatch } from "../colliders/batch";
import { checkId, FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { parentFrameOf, rootOfRow } from "../columns/parents";
import { ColumnPresent } from "../columns/present";
import { readRows } from "../columns/read";
import { rejectionOf } from "../columns/rules";
import { checkSource } from "../columns/source";
import type { Syncer } from "../columns/sync";
import type { CheckedSource, ColumnSource } from "../columns/types";
import { checkWritable, nearestStorable, writePosition } from "../columns/write";
import type { Paths } from "../continuous/paths";
import type { Motion, Point } from "../geometry";
import { GIVEN } from "../layout";
import { MAX_POSITION } from "../limits";
import type { BlockedPairs } from "../step/blocked-pairs";
import { Affine, determinantOf, lengthOf } from "../transform/matrix";
import { createPlacement, type Placement, translate } from "../transform/placed";
import type { Blocker } from "./blockers";
import type { Filter } from "./character";
import { Controller } from "./controller";
import { MoverMemory, NO_ID } from "./memory";
import type { MoveOptions, MoveOutcome } from "./options";
import { SKIN } from "./tuning";

export class Mover {
  readonly memory = new MoverMemory();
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
    this.colliders.onMoved = (slots) => this.memory.noteWrites(this.colliders.rows, slots);
  }

  move(id: number, motion: Motion, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData } = this;
    const slot = colliders.knownSlot(id);
    this.prepare(motion, options);
    colliders.read(slot, placed);
    const outcome = this.run(slot, colliders.rootOf(id), colliders.readFilterData(slot, filterData), motion, options);
    this.translate(id, outcome, placed);
    return this.finish(id, outcome, true);
  }

  /** A space that follows no game follows these columns for as long as this takes. */
  moveInColumns(id: number, motion: Motion, source: ColumnSource, options: MoveOptions): MoveOutcome {
    const { present, columns } = this;
    const followed = present.source;
    checkId("id", id);
    this.prepare(motion, options);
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

  private prepare(motion: Motion, options: MoveOptions): void {
    this.controller ??= new Controller(this.present, this.broadphase, this.memory);
    checkMotion("motion", motion);
    this.controller.settings.read(options);
  }

  private run(slot: number, root: number, filterData: FilterData, motion: Motion, options: MoveOptions): MoveOutcome {
    const { placed, controller } = this;
    const outcome = controller.run(placed, slot, root, filterData, motion, options);
    checkEnd(placed.x + outcome.dx, placed.y + outcome.dy);
    return outcome;
  }

  private moveRow(id: number, motion: Motion, source: CheckedSource, options: MoveOptions): MoveOutcome {
    const { colliders, placed, filterData, row, controller } = this;
    const { character, local, pusher } = controller;
    this.readRow(id, source).readFirst(placed, filterData);
    const { a, b, c, d } = parentFrameOf(row, 0, this.parentFrame);
    let outcome = this.run(colliders.slotOf(id), rootOfRow(row, 0), filterData, motion, options);

    // The columns may hold fewer digits than a double, and those of a part are in its parent's frame.
    const { columns } = source;
    const [startX, startY] = [(columns.x as ArrayLike<number>)[id], (columns.y as ArrayLike<number>)[id]];
    const endX = startX + (d * outcome.dx - c * outcome.dy) / determinantOf(this.parentFrame);
    const endY = startY + (a * outcome.dy - b * outcome.dx) / determinantOf(this.parentFrame);
    const isStill = outcome.dx === 0 && outcome.dy === 0;
    if (!isStill) checkEnd(endX, endY);
    const isFree = (x: number, y: number): boolean => {
      const [dx, dy] = [0 + a * (x - startX) + c * (y - startY), 0 + b * (x - startX) + d * (y - startY)];
      if (!character.isAsGoodAt(local.across(dx, dy), local.down(dx, dy))) return false;
      character.stepTo(local.across(dx, dy), local.down(dx, dy));
      [outcome.dx, outcome.dy] = [dx, dy];
      return true;
    };
    const places = pusher.shoves.size > 0 ? this.roundShoves(source) : NO_PLACES;
    const end = isStill ? { x: startX, y: startY } : nearestStorable(columns, endX, endY, isFree);
    if (end === null || places === null) outcome = this.stay(outcome);
    else writePosition(columns, id, end.x, end.y);
    this.writeRow(id, source);
    this.paths.put(id, placed, colliders.rows.parents[id] - 1);
    if (end === null || places === null) return this.finish(id, outcome, false);
    if (places.size > 0)
      for (const [root, { x, y }] of places) {
        writePosition(columns, root, x, y);
        this.paths.putAsRead(root);
        if (colliders.slotOf(root) !== NO_SLOT) this.writeRow(root, source);
        else this.syncer.refreshParts(root, source);
      }
    return this.finish(id, outcome, true, places);
  }

  /** Free places that the columns can hold for those of the shoved that live there, the farthest first. Null if one has none. */
  private roundShoves(source: CheckedSource): Map<number, Point> | null {
    const { colliders } = this;
    const { pusher, local } = this.controller;
    const { columns } = source;
    const places = new Map<number, Point>();
    const behind = [pusher.root, ...pusher.shoves.keys()];
    const filter: Filter = ({ collider }) => (behind.includes(collider.root) || collider.hasMoved ? false : undefined);
    while (behind.length > 1) {
      const root = behind.pop() as number;
      if (!this.syncer.isSourceOfAll(source) || colliders.rows.flags[colliders.slotOf(root)] & GIVEN) continue;
      const shove = this.shoveOf(root);
      const [startX, startY] = [(columns.x as ArrayLike<number>)[root], (columns.y as ArrayLike<number>)[root]];
      const [endX, endY] = [startX + shove.dx, startY + shove.dy];
      const isFree = (x: number, y: number): boolean => {
        const [dx, dy] = [local.across(x - endX, y - endY), local.down(x - endX, y - endY)];
        for (const body of pusher.bodiesOf(root)) if (!body.isAsGoodAt(dx, dy, filter)) return false;
        pusher.place(root, { dx: local.across(x - startX, y - startY), dy: local.down(x - startX, y - startY) });
        return true;
      };
      const place = nearestStorable(columns, endX, endY, isFree, shove);
      if (place === null) return null;
      places.set(root, place);
    }
    return places;
  }

  /** For a move whose end the columns cannot hold. */
  private stay(outcome: MoveOutcome): MoveOutcome {
    const { controller } = this;
    const inside = new Set<Blocker>();
    controller.pusher.reset();
    const stuck = controller.character.goTo(0, 0).overlapping(undefined, inside) !== null;
    const still = controller.begin({ dx: 0, dy: 0 });
    if (stuck) return { ...still, stuck, stuckIn: Array.from(inside, ({ id }) => id) };
    return { ...outcome, dx: 0, dy: 0, carried: still.carried, pushed: still.pushed };
  }

  /** For a mover that has been written. It writes the shoved that no columns hold, and tells all who keep track. */
  private finish(id: number, outcome: MoveOutcome, isRemembered: boolean, written = NO_PLACES): MoveOutcome {
    const { colliders, controller, blocked } = this;
    const { shoves } = controller.pusher;
    const { inside } = controller.depenetration;
    const slot = colliders.slotOf(id);
    if (shoves.size > 0) outcome.shoved = [...shoves.keys()].sort((a, b) => a - b);
    for (const root of outcome.shoved) {
      if (written.has(root)) continue;
      const from =
        colliders.slotOf(root) === NO_SLOT ? null : this.present.see(colliders.slotOf(root), this.placed, true);
      this.translate(root, this.shoveOf(root), from);
    }
    if (!isRemembered) return outcome;
    controller.remember(slot, outcome.stuck);
    if (outcome.stuck) return outcome;
    for (const root of outcome.shoved) this.rememberShove(slot, root);
    const way = this.paths.moves.open(colliders, slot);
    if (way !== null) controller.addTo(way);
    // Only a game that the space follows can ask who was blocked.
    if (this.present.source === null) return outcome;
    for (const hit of outcome.hits) blocked.add(colliders, id, hit.id, hit.normalX, hit.normalY);
    const { dx, dy } = outcome.pushed;
    if (dx !== 0 || dy !== 0)
      for (const other of inside) blocked.add(colliders, id, other.id, dx / lengthOf(dx, dy), dy / lengthOf(dx, dy));
    return outcome;
  }

  /** A shove is no doing of the game's. And what a rider got of its ground's motion, its own carry must not give it again. */
  private rememberShove(slot: number, root: number): void {
    const { colliders, memory } = this;
    const { pusher, local } = this.controller;
    const { dx, dy } = this.shoveOf(root);
    memory.stateOf(colliders.rows, slot)?.shift(root, dx, dy);
    const state = memory.stateOf(colliders.rows, colliders.slotOf(root));
    if (state === null) return;
    translate(state.placed, dx, dy);
    [state.pointX, state.pointY] = [state.pointX + dx, state.pointY + dy];
    if (state.groundId === NO_ID) return;
    const ground = colliders.rootOf(state.groundId);
    const lift = local.inWorld(0, local.down(dx, dy));
    if (ground === pusher.root || pusher.shoves.has(ground)) state.shift(state.groundId, dx, dy);
    else if (memory.stateOf(colliders.rows, colliders.slotOf(ground))) state.shift(state.groundId, lift.dx, lift.dy);
    else if (local.down(dx, dy) < -SKIN * this.controller.character.pixel) state.groundId = NO_ID;
  }

  /** `from` is where it is now, or null for a root that is no collider. */
  private translate(id: number, { dx, dy }: Motion, from: Placement | null): void {
    const { colliders, filterData } = this;
    this.paths.putAsRead(id);
    if (from !== null)
      colliders.write(id, translate(from, dx, dy), colliders.readFilterData(colliders.slotOf(id), filterData));
    colliders.translateParts(id, dx, dy);
  }

  private writeRow(id: number, source: CheckedSource): void {
    this.syncer.write(this.readRow(id, source));
    this.colliders.commit();
    this.syncer.refreshParts(id, source);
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

const NO_PLACES: ReadonlyMap<number, Point> = new Map();

function checkEnd(x: number, y: number): void {
  checkWithin("The x at which this move would end", x, MAX_POSITION);
  checkWithin("The y at which this move would end", y, MAX_POSITION);
}
