// What one mover remembers of its last move, read into the view of this one, and written at its end.

import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import type { Mask } from "../mask/mask";
import type { SpaceHit } from "../queries/hit";
import { determinantOf } from "../transform/matrix";
import { copyPlacement, createPlacement, loadPlacement, type Placed, translate } from "../transform/placed";
import type { Blockers } from "./blockers";
import { Figure } from "./figure";
import * as M from "./memory";
import { HAIR } from "./rules";
import type { Blocker } from "./shape";
import type { View } from "./view";

/** A mover that the game has put down more than this many times its size away has no past there. */
const FARTHEST_SHIFT = 2;
/** Pixels. A game that sets a mover's feet this much lower means it to go through a one-way surface. */
const LEAST_NUDGE = 0.75;

export class Past {
  isKnown = false;
  stance = M.IN_AIR;
  /** What it stood on or is dropping through, if that has been neither removed nor teleported. */
  ground: Blocker | null = null;
  /** The point that it stood on, where that was then, and the x of the normal there. */
  pointX = 0;
  pointY = 0;
  lean = 0;
  /** How far the game has moved its origin since, and whether that is far enough to count. */
  shiftX = 0;
  shiftY = 0;
  isShifted = false;
  /** Its mask, turn or scale is another now. */
  hasNewFrame = false;

  /** How much of a shift downwards was only rounding, or went with a new frame and left the feet where they were. */
  private sag = 0;
  private slot = NO_SLOT;
  /** Its last frame, at its present origin. */
  private readonly frame = createPlacement();
  private readonly figure = new Figure();
  private readonly pose = createPlacement();

  constructor(
    private readonly memory: M.MoverMemory,
    private readonly colliders: Colliders,
    private readonly blockers: Blockers,
    private readonly view: View,
  ) {}

  get wasGrounded(): boolean {
    return this.ground !== null && this.stance !== M.DROPPING;
  }

  recall(slot: number, now: Figure, size: number): void {
    const { memory, frame, view } = this;
    const { records } = memory;
    const { epochs } = this.colliders.rows;
    const at = slot * M.RECORD_SIZE;
    this.slot = slot;
    this.forget();
    if (slot === NO_SLOT || at >= records.length || records[at + M.EPOCH] !== epochs[slot]) return;
    view.enter(loadPlacement(memory.placements, slot, frame)).mask = memory.masks[slot] as Mask;
    const shift = Math.max(Math.abs(frame.x), Math.abs(frame.y));
    if (shift > FARTHEST_SHIFT * size) return;
    this.isKnown = true;
    this.isShifted = shift > HAIR * now.pixel;
    this.shiftX = -frame.x;
    this.shiftY = -frame.y;
    this.hasNewFrame = !isSameFrame(translate(frame, -frame.x, -frame.y), now.placed, now.slack);
    const growth = this.hasNewFrame && this.shiftY > 0 ? Math.min(now.box.maxY - this.lastFrame().box.maxY, 0) : 0;
    if (this.shiftY > 0 && this.shiftY + growth < LEAST_NUDGE * now.pixel) this.sag = this.shiftY;
    this.recallSurroundings(slot);
    this.recallGround(at);
  }

  private recallSurroundings(slot: number): void {
    const { memory, colliders } = this;
    const entries = memory.surroundings[slot];
    for (let at = 0; at < memory.counts[slot] * M.ENTRY_SIZE; at += M.ENTRY_SIZE) {
      const other = colliders.slotOf(entries[at] | 0);
      if (other !== NO_SLOT && colliders.rows.epochs[other] === entries[at + 1]) this.blockers.remembered.push(other);
    }
  }

  private recallGround(at: number): void {
    const { view } = this;
    const { records } = this.memory;
    const { epochs, ids } = this.colliders.rows;
    const groundSlot = records[at + M.GROUND_SLOT] | 0;
    if (records[at + M.STANCE] === M.IN_AIR) return;
    if (ids[groundSlot] < 0 || epochs[groundSlot] !== records[at + M.GROUND_EPOCH]) return;
    const x = records[at + M.POINT_X] - view.originX;
    const y = records[at + M.POINT_Y] - view.originY;
    this.ground = this.blockers.at(groundSlot);
    if (this.ground === null) return;
    this.stance = records[at + M.STANCE] | 0;
    this.pointX = view.across(x, y);
    this.pointY = view.down(x, y);
    this.lean = records[at + M.GROUND_LEAN];
  }

  /** Its last frame at its present origin; or, had a blocker taken that along, where it would be now. The record is reused. */
  lastFrame(along?: Blocker): Figure {
    return this.raisedFrame(along === undefined ? 0 : this.sag, along);
  }

  /** The height at which its feet were, as a blocker sees it, wherever the game has put them since. */
  lastFloor(along: Blocker): number {
    return this.raisedFrame(this.shiftY, along).box.maxY;
  }

  private raisedFrame(rise: number, along?: Blocker): Figure {
    const { figure } = this;
    const { matrix } = copyPlacement(this.frame, figure.placed);
    matrix.f -= rise;
    if (along !== undefined && this.hasMoved(along)) {
      const { drift } = along;
      const { a, b, c, d, e, f } = matrix;
      matrix.a = drift.a * a + drift.c * b;
      matrix.b = drift.b * a + drift.d * b;
      matrix.c = drift.a * c + drift.c * d;
      matrix.d = drift.b * c + drift.d * d;
      matrix.e = along.driftX(e, f);
      matrix.f = along.driftY(e, f);
    }
    figure.measure();
    return figure;
  }

  /** Whether a collider has moved or turned since. Afterwards its `drift` says how. */
  hasMoved(blocker: Blocker): boolean {
    if (!blocker.knowsDrift) {
      const { drift } = blocker;
      blocker.knowsDrift = true;
      blocker.hasMoved = this.isKnown && this.loadPose(blocker);
      drift.a = drift.d = 1;
      drift.b = drift.c = drift.e = drift.f = 0;
      if (blocker.hasMoved) setDrift(blocker, this.view.enter(this.pose));
    }
    return blocker.hasMoved;
  }

  /** Notes the mover, which has been written to the table, and the blockers around it. `ground` is in the view. */
  remember(slot: number, ground: SpaceHit | null, isDropping: boolean): void {
    const { memory, colliders, view } = this;
    const { placements, epochs } = colliders.rows;
    const under = ground === null ? (isDropping ? this.ground : null) : this.blockers.at(colliders.slotOf(ground.id));
    if (under !== null && ground === null) this.hasMoved(under);
    this.rememberSurroundings(slot, under);
    const { records } = memory;
    const at = slot * M.RECORD_SIZE;
    for (let i = slot << ROW_SHIFT; i < (slot + 1) << ROW_SHIFT; i++) memory.placements[i] = placements[i];
    memory.masks[slot] = colliders.maskOf(slot);
    records[at + M.EPOCH] = epochs[slot];
    records[at + M.STANCE] = M.IN_AIR;
    if (under === null) return;
    const x = ground === null ? under.driftX(this.pointX, this.pointY) : ground.x;
    const y = ground === null ? under.driftY(this.pointX, this.pointY) : ground.y;
    records[at + M.STANCE] = ground === null ? M.DROPPING : under.isOneWay ? M.ON_ONE_WAY : M.ON_SOLID;
    records[at + M.GROUND_SLOT] = under.slot;
    records[at + M.GROUND_EPOCH] = epochs[under.slot];
    records[at + M.POINT_X] = view.originX + view.worldX(x, y);
    records[at + M.POINT_Y] = view.originY + view.worldY(x, y);
    records[at + M.GROUND_LEAN] = ground === null ? 0 : ground.normalX;
  }

  private forget(): void {
    this.isKnown = this.isShifted = this.hasNewFrame = false;
    this.stance = M.IN_AIR;
    this.ground = null;
    this.shiftX = this.shiftY = this.sag = 0;
  }

  /** Ground that it drops through may be none of the blockers, and is put in among them. */
  private rememberSurroundings(slot: number, ground: Blocker | null): void {
    const { memory } = this;
    const { list, count } = this.blockers;
    const { epochs } = this.colliders.rows;
    memory.reserve(slot, count + 1);
    const entries = memory.surroundings[slot];
    let at = 0;
    for (let i = 0, extra = ground; i < count || extra !== null; at += M.ENTRY_SIZE) {
      const blocker = extra !== null && (i === count || extra.id < list[i].id) ? extra : list[i++];
      if (blocker.id === extra?.id) extra = null;
      const { inWorld } = blocker;
      entries[at] = blocker.id;
      entries[at + 1] = epochs[blocker.slot];
      for (let k = 0; k < 4; k++) entries[at + 2 + k] = inWorld[k];
      entries[at + ROW_X] = inWorld[ROW_X];
      entries[at + ROW_Y] = inWorld[ROW_Y];
    }
    memory.counts[slot] = at / M.ENTRY_SIZE;
  }

  /** Reads a collider's last pose into `pose`. Returns whether there is one, and it differs from its present one. */
  private loadPose({ id, slot, inWorld }: Blocker): boolean {
    const { epochs } = this.colliders.rows;
    const entries = this.memory.surroundings[this.slot];
    const count = this.memory.counts[this.slot];
    let low = 0;
    for (let high = count; low < high; ) {
      const middle = (low + high) >> 1;
      if (entries[middle * M.ENTRY_SIZE] < id) low = middle + 1;
      else high = middle;
    }
    const at = low * M.ENTRY_SIZE;
    if (low === count || entries[at + 1] !== epochs[slot]) return false;
    const { pose } = this;
    pose.matrix.a = entries[at + 2];
    pose.matrix.b = entries[at + 3];
    pose.matrix.c = entries[at + 4];
    pose.matrix.d = entries[at + 5];
    pose.matrix.e = pose.x = entries[at + ROW_X];
    pose.matrix.f = pose.y = entries[at + ROW_Y];
    for (let k = 0; k < 4; k++) if (entries[at + 2 + k] !== inWorld[k]) return true;
    return pose.x !== inWorld[ROW_X] || pose.y !== inWorld[ROW_Y];
  }
}

/** Drift is about the origin, which a new frame leaves in its place. Mirroring is no turn, and takes nothing along. */
function setDrift({ drift, placed }: Blocker, last: Placed): void {
  const { a, b, c, d } = placed.matrix;
  const { matrix: old } = last;
  const determinant = determinantOf(old);
  const hasTurned = a !== old.a || b !== old.b || c !== old.c || d !== old.d;
  if (hasTurned && determinant * determinantOf(placed.matrix) > 0) {
    drift.a = (a * old.d - c * old.b) / determinant;
    drift.b = (b * old.d - d * old.b) / determinant;
    drift.c = (c * old.a - a * old.c) / determinant;
    drift.d = (d * old.a - b * old.c) / determinant;
  }
  drift.e = placed.x - (drift.a * last.x + drift.c * last.y);
  drift.f = placed.y - (drift.b * last.x + drift.d * last.y);
}

function isSameFrame({ mask, matrix: p }: Placed, { mask: other, matrix: q }: Placed, slack: number): boolean {
  const isInPlace = Math.abs(p.e - q.e) + Math.abs(p.f - q.f) < slack;
  return mask === other && isInPlace && p.a === q.a && p.b === q.b && p.c === q.c && p.d === q.d;
}
