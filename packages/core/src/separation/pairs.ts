// The near pairs of a crowd, and the half-planes that keep each apart. A pair is read where the two were last left, so each
// stays on the side that it came from. A slow pair is read from the field, and the reading is kept until the pair shifts.
// A fast one is swept, and a deep one takes the exact contact.

import { BOX_SHIFT, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { MAX_NEAR_PAIRS } from "../limits";
import { IntList, withRoom } from "../lists";
import { contact, createContact } from "../pairwise/contact";
import { createHit } from "../pairwise/hit";
import { overlaps } from "../pairwise/overlaps";
import { sweep } from "../pairwise/sweep";
import { PairList } from "../step/pair-list";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import { createPlacement } from "../transform/placed";
import { type Crowd, WALL } from "./crowd";
import { type CrowdMemory, Records } from "./memory";
import { PLANE_SIZE, planes, probe, TANGLED } from "./probe";
import type { Solver } from "./solver";
import { DEEP, FAST, MARGIN, MAX_DEEP, MAX_PUSH, MAX_SHIFT, SKIN } from "./tuning";

/**
 * A manifold: two ids, the offset between them at which they were read, and how far the reading looked. The rest follows
 * from those and the two shapes: the shapes' clock at the reading, and the half-planes with their count.
 */
const ID_A = 0;
const ID_B = 1;
const OFFSET_X = 2;
const OFFSET_Y = 3;
const REACH = 4;
const STAMP = 5;
const COUNT = 6;
const PLANES = 7;
const MANIFOLD_SIZE = PLANES + 2 * PLANE_SIZE;
/** The field serves pixels from this share of a unit up to this many. Others are only swept. */
const PIXELS = { finest: 0.45, coarsest: 4 };

export class Pairs {
  readonly list = new PairList(Infinity);
  /** By pair: the motion with which it was found to stay apart, or NaN if it needs no second look. */
  private cleared = new Float64Array(0);
  /** By body: whether another is near, and how many it is deep in. */
  private isCrowded = new Uint8Array(0);
  private depths = new Int32Array(0);
  private manifolds = new Records();

  /** The pair at hand: its slots and bodies, and where the first starts and how it moves as seen from the second. */
  private slotA = 0;
  private slotB = 0;
  private bodyA = 0;
  private bodyB = 0;
  private unit = 0.5;
  private readonly offset = { dx: 0.5, dy: 0.5 };
  private readonly motion = { dx: 0.5, dy: 0.5 };
  /** The share of that motion which is a wall's. */
  private readonly drift = { dx: 0.5, dy: 0.5 };

  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();
  private readonly hit = createHit();
  private readonly contact = createContact();
  private readonly box = new Box();
  private readonly near = new IntList();

  constructor(
    private readonly crowd: Crowd,
    private readonly solver: Solver,
  ) {}

  /** A body that is alone meets its walls exactly, later on. One in a crowd must know of them to hold the others back. */
  find(): void {
    const { crowd, list } = this;
    const { members, bodyOf, boxes, rows } = crowd;
    this.isCrowded = withRoom(this.isCrowded, crowd.count).fill(0, 0, crowd.count);
    list.count = 0;
    crowd.memberSet.findPairs(this);
    for (let i = 0; i < members.count && crowd.walls.count > 0; i++) {
      const slot = members.items[i];
      if (this.isCrowded[bodyOf[slot]] === 0) continue;
      const at = slot << BOX_SHIFT;
      this.box.set(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]).grow(FAST * crowd.shapes.unitOf(slot));
      const { items, count } = crowd.wallSet.inBox(this.box, rows.collidesWith[slot], this.near);
      this.reserve(count);
      for (let k = 0; k < count; k++) {
        crowd.shapes.update(items[k]);
        list.offer(rows.ids[slot], rows.ids[items[k]], crowd.blocks(slot, items[k]));
      }
    }
    list.sort(rows.highestId);
    this.cleared = withRoom(this.cleared, 2 * list.count);
  }

  /** Takes pairs of slots from the hash. */
  take({ items, count }: IntList): void {
    const { crowd, list, isCrowded } = this;
    const { ids } = crowd.rows;
    this.reserve(count >> 1);
    for (let i = 0; i < count; i += 2) {
      const blocks = crowd.blocks(items[i], items[i + 1]);
      isCrowded[crowd.bodyOf[items[i]]] |= blocks;
      isCrowded[crowd.bodyOf[items[i + 1]]] |= blocks;
      list.offer(ids[items[i]], ids[items[i + 1]], blocks);
    }
  }

  /** Gives the solver the half-planes of every pair. Readings from before the clock `since` are made again. */
  read(memory: CrowdMemory, since: number): void {
    const { list, manifolds, cleared, motion } = this;
    const { rows: old, length: oldLength } = memory.manifolds;
    this.depths = withRoom(this.depths, this.crowd.count).fill(0, 0, this.crowd.count);
    const { depths } = this;
    this.manifolds = memory.manifolds;
    memory.manifolds = manifolds;
    manifolds.length = 0;
    for (let pair = 0, kept = 0; pair < list.count; pair++) {
      const a = list.a[pair];
      const b = list.b[pair];
      this.select(pair);
      cleared[2 * pair] = Number.NaN;
      if (this.bodyA !== WALL && this.bodyB !== WALL && Math.max(depths[this.bodyA], depths[this.bodyB]) >= MAX_DEEP)
        continue;
      cleared[2 * pair] = motion.dx;
      cleared[2 * pair + 1] = motion.dy;
      while (kept < oldLength && (old[kept + ID_A] - a || old[kept + ID_B] - b) < 0) kept += MANIFOLD_SIZE;
      const speed = lengthOf(motion.dx, motion.dy);
      const reach = MARGIN * this.unit + Math.min(speed, FAST * this.unit);
      const isKept =
        kept < oldLength && old[kept + ID_A] === a && old[kept + ID_B] === b && this.fits(old, kept, reach);
      const isSwept = speed > FAST * this.unit || !this.suitsField();
      if ((isSwept || !isKept) && this.staysApart()) continue;
      if (isSwept && this.sweep(pair)) continue;

      const at = manifolds.length;
      manifolds.length += MANIFOLD_SIZE;
      if (manifolds.length > manifolds.rows.length) manifolds.rows = withRoom(manifolds.rows, manifolds.length);
      const { rows } = manifolds;
      if (isKept) for (let i = 0; i < MANIFOLD_SIZE; i++) rows[at + i] = old[kept + i];
      else this.begin(rows, at, pair, reach);
      const { shapes } = this.crowd;
      if (rows[at + STAMP] < Math.max(since, shapes.stampOf(this.slotA), shapes.stampOf(this.slotB)))
        this.measure(rows, at);
      this.addPlanes(rows, at, pair);
    }
  }

  /** Sweeps the pairs that had no half-plane, and move differently by now. Returns whether any of them meet. */
  readAgain(): boolean {
    const { cleared, motion, solver } = this;
    const before = solver.count;
    for (let pair = 0; pair < this.list.count; pair++) {
      if (Number.isNaN(cleared[2 * pair])) continue;
      this.select(pair);
      const change = Math.abs(motion.dx - cleared[2 * pair]) + Math.abs(motion.dy - cleared[2 * pair + 1]);
      if (change <= FAST * this.unit) continue;
      cleared[2 * pair] = motion.dx;
      cleared[2 * pair + 1] = motion.dy;
      if (!this.staysApart()) this.sweep(pair);
    }
    return solver.count > before;
  }

  private reserve(more: number): void {
    this.list.reserve(more);
    if (this.list.count <= MAX_NEAR_PAIRS) return;
    throw new RangeError(
      `More than ${MAX_NEAR_PAIRS} pairs are near each other, so separate moved nothing. ` +
        "Spread the bodies out, and teleport those that have jumped.",
    );
  }

  private select(pair: number): void {
    const { crowd, offset, motion, drift } = this;
    const { bodyOf, wishes, shapes } = crowd;
    const { slots, placements } = crowd.rows;
    const { motions } = this.solver;
    const slotA = slots[this.list.a[pair]] - 1;
    const slotB = slots[this.list.b[pair]] - 1;
    const bodyA = bodyOf[slotA];
    const bodyB = bodyOf[slotB];
    const xA = placements[(slotA << ROW_SHIFT) + ROW_X] - wishes[2 * bodyA];
    const yA = placements[(slotA << ROW_SHIFT) + ROW_Y] - wishes[2 * bodyA + 1];
    const xB = placements[(slotB << ROW_SHIFT) + ROW_X] - wishes[2 * bodyB];
    const yB = placements[(slotB << ROW_SHIFT) + ROW_Y] - wishes[2 * bodyB + 1];
    drift.dx = drift.dy = 0;
    if (bodyA === WALL) crowd.wallTravel(slotA, xB, yB, drift);
    else if (bodyB === WALL) {
      crowd.wallTravel(slotB, xA, yA, drift);
      drift.dx = -drift.dx;
      drift.dy = -drift.dy;
    }
    offset.dx = xA - xB - drift.dx;
    offset.dy = yA - yB - drift.dy;
    motion.dx = motions[2 * bodyA] - motions[2 * bodyB] + drift.dx;
    motion.dy = motions[2 * bodyA + 1] - motions[2 * bodyB + 1] + drift.dy;
    this.unit = Math.min(shapes.unitOf(bodyA === WALL ? slotB : slotA), shapes.unitOf(bodyB === WALL ? slotA : slotB));
    this.slotA = slotA;
    this.slotB = slotB;
    this.bodyA = bodyA;
    this.bodyB = bodyB;
  }

  private suitsField(): boolean {
    const { slotA, slotB, unit } = this;
    const { shapes } = this.crowd;
    return (
      Math.min(shapes.finestOf(slotA), shapes.finestOf(slotB)) >= PIXELS.finest * unit &&
      Math.max(shapes.coarsestOf(slotA), shapes.coarsestOf(slotB)) <= PIXELS.coarsest * unit
    );
  }

  /** Whether a line across their offset lies between the two all along their motion. */
  private staysApart(): boolean {
    const { shapes } = this.crowd;
    const { dx, dy } = this.offset;
    const square = dx * dx + dy * dy;
    const closing = Math.max(-dx * this.motion.dx - dy * this.motion.dy, 0);
    const gap = square - shapes.reachAlong(this.slotA, -dx, -dy) - shapes.reachAlong(this.slotB, dx, dy);
    return gap - closing > MARGIN * this.unit * Math.sqrt(square);
  }

  /** Returns false for two that overlap from the start. */
  private sweep(pair: number): boolean {
    const { motion, placedA, placedB } = this;
    const { shapes } = this.crowd;
    shapes.place(this.slotA, this.offset.dx, this.offset.dy, placedA);
    shapes.place(this.slotB, 0, 0, placedB);
    if (overlaps(placedA, placedB)) return false;
    const hit = sweep(placedA, motion, placedB, this.hit);
    if (hit !== null)
      this.add(pair, hit.normalX, hit.normalY, -hit.fraction * (hit.normalX * motion.dx + hit.normalY * motion.dy), 0);
    return true;
  }

  private fits(rows: Float64Array, at: number, reach: number): boolean {
    const shift = Math.abs(this.offset.dx - rows[at + OFFSET_X]) + Math.abs(this.offset.dy - rows[at + OFFSET_Y]);
    return Math.max(shift, reach - rows[at + REACH]) <= MAX_SHIFT * this.unit;
  }

  private begin(rows: Float64Array, at: number, pair: number, reach: number): void {
    rows[at + ID_A] = this.list.a[pair];
    rows[at + ID_B] = this.list.b[pair];
    rows[at + OFFSET_X] = this.offset.dx;
    rows[at + OFFSET_Y] = this.offset.dy;
    rows[at + REACH] = reach;
    rows[at + STAMP] = 0;
  }

  /** It walks the outline of the smaller, and never that of a wall. */
  private measure(rows: Float64Array, at: number): void {
    const { slotA, slotB, placedA, placedB } = this;
    const { shapes } = this.crowd;
    shapes.place(slotA, rows[at + OFFSET_X], rows[at + OFFSET_Y], placedA);
    shapes.place(slotB, 0, 0, placedB);
    const walksA = this.bodyB === WALL || (this.bodyA !== WALL && shapes.sizeOf(slotA) <= shapes.sizeOf(slotB));
    const reach = rows[at + REACH] / shapes.finestOf(walksA ? slotB : slotA);
    let count = !this.suitsField() ? TANGLED : walksA ? probe(placedA, placedB, reach) : probe(placedB, placedA, reach);
    const sign = walksA || count === TANGLED ? 1 : -1;
    if (count === TANGLED) count = this.untangle(rows[at + ID_A], rows[at + ID_B]);
    rows[at + STAMP] = shapes.clock;
    rows[at + COUNT] = count;
    for (let i = 0; i < count * PLANE_SIZE; i += PLANE_SIZE) {
      rows[at + PLANES + i] = sign * planes[i];
      rows[at + PLANES + i + 1] = sign * planes[i + 1];
      rows[at + PLANES + i + 2] = planes[i + 2];
    }
  }

  /** Bodies on one spot would all leave along one line, so each such pair takes a direction from its ids. */
  private untangle(a: number, b: number): number {
    const { placedA, unit } = this;
    const found = contact(placedA, this.placedB, this.contact);
    if (found === null) return 0;
    const isStacked =
      this.bodyA !== WALL &&
      this.bodyB !== WALL &&
      found.depth > MAX_PUSH * unit &&
      lengthOf(placedA.x, placedA.y) < unit;
    const hash = Math.imul(Math.imul(a, 0x2f0b4c47) ^ b, 0x5bd1e995);
    const x = isStacked ? (hash >> 24) + 0.5 : found.normalX;
    const y = isStacked ? ((hash << 8) >> 24) + 0.5 : found.normalY;
    planes[0] = x / lengthOf(x, y);
    planes[1] = y / lengthOf(x, y);
    planes[2] = -found.depth;
    return 1;
  }

  private addPlanes(rows: Float64Array, at: number, pair: number): void {
    const shiftX = this.offset.dx - rows[at + OFFSET_X];
    const shiftY = this.offset.dy - rows[at + OFFSET_Y];
    for (let i = at + PLANES, end = i + rows[at + COUNT] * PLANE_SIZE; i < end; i += PLANE_SIZE) {
      this.add(pair, rows[i], rows[i + 1], rows[i + 2] + rows[i] * shiftX + rows[i + 1] * shiftY, SKIN);
    }
  }

  private add(pair: number, normalX: number, normalY: number, gap: number, skin: number): void {
    const { bodyA, bodyB, unit, drift } = this;
    this.cleared[2 * pair] = Number.NaN;
    if (gap < -DEEP * unit) {
      this.depths[bodyA]++;
      this.depths[bodyB]++;
    }
    const drifted = normalX * drift.dx + normalY * drift.dy;
    const stop = Math.min(skin * unit - gap, 0) - drifted;
    this.solver.add(pair, bodyA, bodyB, normalX, normalY, stop, Math.min(-gap, MAX_PUSH * unit) - drifted, unit);
  }
}
