// All that lasts from one move of a collider to its next, and how the next reads it.

import { NO_SLOT, type RowsView } from "../colliders/rows";
import { BOX_SHIFT, ROW_E, ROW_SHIFT, ROW_X, ROW_Y, SENSOR } from "../layout";
import { copyStart, type ListView, withRoom } from "../lists";
import type { Mask } from "../mask/mask";
import { Box } from "../transform/bounds";
import { determinantOf, invert, multiply } from "../transform/matrix";
import { copyPlacement, createPlacement, loadPlacement, type Placement, translate } from "../transform/placed";
import type { Blocker, Blockers } from "./blockers";
import { CastShape } from "./cast-shape";
import { FARTHEST_SHIFT, LEAST_NUDGE, SKIN } from "./tuning";

export const NO_ID = -1;

/** A mover at the end of its last move that was not stuck. Places are in the world. */
export class MoverState {
  /** False while all of its moves were stuck. */
  wasFree = false;
  readonly placed = createPlacement();
  /** What it stood on or is dropping through, the point stood on, and the local x of the normal there. */
  groundId = NO_ID;
  stance: "solid" | "one-way" | "dropping" = "solid";
  pointX = 0;
  pointY = 0;
  lean = 0;
  /** It has stood on ground or fallen, so what comes up under it lifts it. */
  hasWeight = false;
  /** The options by which it goes when another shoves it. */
  layers: number | undefined;
  oneWay = 0;
  /** The first `count` blockers around it: the id and epoch of each, its placement's row, and its mask. */
  count = 0;
  ids: number[] = [];
  epochs: number[] = [];
  rows = new Float64Array(0);
  masks: Mask[] = [];
  /** How many fast motions had been logged. */
  serial = 0;
  /** If it has been stuck since: the slots of all that its search saw, and how it and they were. It is never edited. */
  failure: { slots: number[]; scene: unknown[] } | null = null;

  /** The record is void unless `epoch` is that of the collider that has the slot now. */
  constructor(readonly epoch: number) {}

  copy(from: MoverState): this {
    const rows = copyStart(this.rows, from.rows, from.count << ROW_SHIFT);
    const lists = { ids: from.ids.slice(), epochs: from.epochs.slice(), masks: from.masks.slice() };
    return Object.assign(this, from, lists, { rows, placed: copyPlacement(from.placed, this.placed) });
  }

  add({ id, slot, row, placed }: Blocker, { epochs }: RowsView): void {
    const index = this.count++;
    if (this.rows.length < this.count << ROW_SHIFT) this.rows = withRoom(this.rows, this.count << ROW_SHIFT);
    for (let k = 0, { rows } = this; k < 1 << ROW_SHIFT; k++) rows[(index << ROW_SHIFT) + k] = row[k];
    this.ids[index] = id;
    this.epochs[index] = epochs[slot];
    this.masks[index] = placed.mask;
  }

  /** Takes a blocker that it has noted to have been this much farther on. */
  shift(id: number, dx: number, dy: number): void {
    const index = this.ids.lastIndexOf(id, this.count - 1);
    for (let k = ROW_E; k <= ROW_Y && index >= 0; k++) this.rows[(index << ROW_SHIFT) + k] += k % 2 === 0 ? dx : dy;
  }
}

/** A solid that went so far in one write that it may have come at a mover from beyond what that remembers. */
type FastMotion = Readonly<{ serial: number; slot: number; epoch: number; x: number; y: number; swept: Box }>;

export class MoverMemory {
  /** By slot. */
  private states: Array<MoverState | undefined> = [];
  /** By layer, oldest first. */
  fastMotions = new Map<number, FastMotion[]>();
  serial = 0;
  /** The least distance within which any mover remembers. Until the first move, nothing is logged. */
  private margin = Infinity;
  /** By slot: the epoch, x and y of its last write. */
  private origins = new Float64Array(0);

  constructor(private readonly rows: RowsView) {}

  stateOf(slot: number): MoverState | null {
    const state = slot >= 0 && slot < this.states.length ? this.states[slot] : undefined;
    return state !== undefined && state.epoch === this.rows.epochs[slot] ? state : null;
  }

  /** The record to write a move into. */
  open(slot: number, margin: number): MoverState {
    const { states, rows } = this;
    if (this.margin === Infinity) for (let other = 0; other < rows.slotCount; other++) this.noteWrite(other);
    this.margin = Math.min(this.margin, margin);
    while (states.length <= slot) states.push(undefined);
    if (this.stateOf(slot) === null) states[slot] = new MoverState(rows.epochs[slot]);
    return states[slot] as MoverState;
  }

  noteWrites({ items, count }: ListView): void {
    if (this.margin < Infinity) for (let i = 0; i < count; i++) this.noteWrite(items[i]);
  }

  copy(from: MoverMemory): void {
    this.states = from.states.map((state, slot) => state && (this.states[slot] ?? new MoverState(0)).copy(state));
    this.fastMotions = new Map(Array.from(from.fastMotions, ([layer, log]) => [layer, log.slice()]));
    this.origins = copyStart(this.origins, from.origins, from.origins.length).fill(0, from.origins.length);
    this.serial = from.serial;
    this.margin = from.margin;
  }

  private noteWrite(slot: number): void {
    const { placements, epochs, flags, layers, boxes, slotCount } = this.rows;
    if (this.origins.length <= 3 * slot) this.origins = withRoom(this.origins, 3 * slotCount);
    const { origins } = this;
    const epoch = origins[3 * slot];
    const x = origins[3 * slot + 1];
    const y = origins[3 * slot + 2];
    origins[3 * slot] = epochs[slot];
    origins[3 * slot + 1] = placements[(slot << ROW_SHIFT) + ROW_X];
    origins[3 * slot + 2] = placements[(slot << ROW_SHIFT) + ROW_Y];
    const dx = x - origins[3 * slot + 1];
    const dy = y - origins[3 * slot + 2];
    if (Math.max(Math.abs(dx), Math.abs(dy)) <= this.margin || epoch !== epochs[slot] || flags[slot] & SENSOR) return;
    const at = slot << BOX_SHIFT;
    const swept = new Box().set(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    swept.include(boxes[at] + dx, boxes[at + 1] + dy).include(boxes[at + 2] + dx, boxes[at + 3] + dy);
    const log = this.fastMotions.get(layers[slot]) ?? [];
    if (log.push({ serial: ++this.serial, slot, epoch, x, y, swept }) > 4 * slotCount) log.splice(0, 2 * slotCount);
    this.fastMotions.set(layers[slot], log);
  }
}

/** A mover's state, read into the local frame of its next move. */
export class PreviousState {
  state: MoverState | null = null;
  /** It has a free place to go by. */
  isKnown = false;
  /** What it stood on or is dropping through, if that has been neither removed nor teleported. */
  ground: Blocker | null = null;
  stance: MoverState["stance"] | "none" = "none";
  wasGrounded = false;
  pointX = 0;
  pointY = 0;
  /** How far the game has moved its origin since, and whether that is far enough to count. */
  shiftX = 0;
  shiftY = 0;
  isShifted = false;
  /** Its mask, turn or scale is another now. */
  hasNewFrame = false;
  /** Some blocker that it knows has moved. */
  isDisturbed = false;
  /** How much of a shift downwards was only rounding, or went with a new frame and left the feet where they were. */
  sag = 0;

  /** Its last frame, at its present origin. */
  private readonly frame = createPlacement();
  private readonly shape = new CastShape();
  private readonly pose = createPlacement();
  private readonly box = new Box();

  constructor(
    readonly memory: MoverMemory,
    private readonly blockers: Blockers,
  ) {}

  recall(slot: number, now: CastShape, size: number): void {
    const { frame, blockers } = this;
    const state = this.memory.stateOf(slot);
    this.state = state;
    this.isKnown = this.wasGrounded = this.isShifted = this.hasNewFrame = this.isDisturbed = false;
    this.stance = "none";
    this.ground = null;
    this.shiftX = this.shiftY = this.sag = 0;
    if (state === null || !state.wasFree) return;
    blockers.local.enter(copyPlacement(state.placed, frame));
    const shift = Math.max(Math.abs(frame.x - now.placed.x), Math.abs(frame.y - now.placed.y));
    if (shift > FARTHEST_SHIFT * size) return;
    this.isKnown = true;
    this.isShifted = shift > SKIN * now.pixel;
    this.shiftX = now.placed.x - frame.x;
    this.shiftY = now.placed.y - frame.y;
    const p = translate(frame, this.shiftX, this.shiftY).matrix;
    const q = now.placed.matrix;
    const isInPlace = frame.mask === now.placed.mask && Math.abs(p.e - q.e) + Math.abs(p.f - q.f) < now.slack;
    this.hasNewFrame = !(isInPlace && p.a === q.a && p.b === q.b && p.c === q.c && p.d === q.d);
    const growth = this.hasNewFrame && this.shiftY > 0 ? Math.min(now.box.maxY - this.lastFrame().box.maxY, 0) : 0;
    if (this.shiftY > 0 && this.shiftY + growth < LEAST_NUDGE * now.pixel) this.sag = this.shiftY;
    if (state.serial !== this.memory.serial) this.recallFastMotions(state);
    this.recallBlockers(state);
  }

  /** Its last frame, this far above its present origin; or, had a blocker taken that along, where it would be now. The record is reused. */
  lastFrame(rise = 0, along?: Blocker): CastShape {
    const { shape } = this;
    const { matrix } = translate(copyPlacement(this.frame, shape.placed), 0, -rise);
    if (along?.hasMoved) multiply(along.drift, matrix, matrix);
    shape.measure();
    return shape;
  }

  private recallFastMotions(state: MoverState): void {
    const { blockers, pose } = this;
    const { ids, epochs } = blockers.rows;
    const near = this.box.around(state.placed).grow(blockers.margin);
    for (const [layer, log] of this.memory.fastMotions) {
      for (let i = log.length - 1; i >= 0 && log[i].serial > state.serial && layer & blockers.selection.layers; i--) {
        const { slot, epoch, x, y, swept } = log[i];
        const blocker = swept.meets(near) && ids[slot] >= 0 && epochs[slot] === epoch ? blockers.at(slot) : null;
        if (blocker === null) continue;
        loadPlacement(blocker.row, 0, pose).mask = blocker.placed.mask;
        this.noteDrift(blocker, translate(pose, x - pose.x, y - pose.y));
      }
    }
  }

  private recallBlockers(state: MoverState): void {
    const { count, ids, epochs, rows, masks, groundId, pointX, pointY } = state;
    const { blockers, pose } = this;
    const { local, present } = blockers;
    for (let i = 0; i < count; i++) {
      const slot = present.colliders.slotOf(ids[i]);
      const blocker = slot !== NO_SLOT && blockers.rows.epochs[slot] === epochs[i] ? blockers.at(slot) : null;
      if (blocker === null) continue;
      loadPlacement(rows, i, pose).mask = masks[i];
      this.noteDrift(blocker, pose);
      if (blocker.id === groundId) this.ground = blocker;
    }
    if (this.ground === null) return;
    this.stance = state.stance;
    this.wasGrounded = state.stance !== "dropping";
    this.pointX = local.across(pointX - local.e, pointY - local.f);
    this.pointY = local.down(pointX - local.e, pointY - local.f);
  }

  /** Drift is about the origin, which a new frame leaves in its place. Mirroring is no turn, and takes nothing along. */
  private noteDrift(blocker: Blocker, last: Placement): void {
    const { drift, placed, row } = blocker;
    const { matrix: old } = last;
    const hasTurned = row[0] !== old.a || row[1] !== old.b || row[2] !== old.c || row[3] !== old.d;
    blocker.isKnown = true;
    blocker.hasMoved = hasTurned || row[ROW_X] !== last.x || row[ROW_Y] !== last.y;
    if (!blocker.hasMoved) return;
    this.isDisturbed = true;
    this.blockers.local.enter(last);
    const isMirrored = !(determinantOf(old) * determinantOf(placed.matrix) > 0);
    if (hasTurned && !isMirrored) multiply(placed.matrix, invert(old, drift), drift);
    else drift.assign(1, 0, 0, 1, 0, 0);
    drift.e = placed.x - (drift.a * last.x + drift.c * last.y);
    drift.f = placed.y - (drift.b * last.x + drift.d * last.y);
    translate(last, placed.x - last.x, placed.y - last.y);
    blocker.growth = last.mask === placed.mask && !isMirrored ? -1 : this.box.around(last).growthTo(blocker.box);
  }
}
