// The near pairs of a crowd, and the half-planes that keep each apart. A pair is read where the two were last left, so each
// stays on the side that it came from. A slow pair is read from the field, and the reading is kept until the pair shifts.
// A fast one is swept, and a deep one takes the exact contact.

import type { Motion } from "../geometry";
import { ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { MAX_NEAR_PAIRS } from "../limits";
import { IntList, withRoom } from "../lists";
import { contact, createContact } from "../pairwise/contact";
import { createHit } from "../pairwise/hit";
import { overlaps } from "../pairwise/overlaps";
import { sweep } from "../pairwise/sweep";
import { PairList } from "../step/pair-list";
import { lengthOf } from "../transform/matrix";
import { createPlacement } from "../transform/placed";
import { type Crowd, START_SIZE, START_STAMP, START_UNIT, WALL } from "./crowd";
import { type CrowdMemory, Records } from "./memory";
import { PLANE_SIZE, planes, probe, TANGLED } from "./probe";
import { hashOf, SharedReadings } from "./shared-readings";
import { NORMAL_X, NORMAL_Y, PART, type Solver, STOP, UNIT } from "./solver";
import { DEEP, FAST, FREE, MARGIN, MAX_DEEP, MAX_PUSH, MAX_SHIFT, SKIN } from "./tuning";

/**
 * A manifold: two ids, the offset at which they were read, and how far the reading looked. The rest follows from those and
 * the two shapes: the shapes' clock at the reading, the count of half-planes, the gap to keep, and the half-planes.
 */
const ID_A = 0;
const ID_B = 1;
const OFFSET_X = 2;
const OFFSET_Y = 3;
const REACH = 4;
const STAMP = 5;
const COUNT = 6;
const GAP = 7;
const PLANES = 8;
const MANIFOLD_SIZE = PLANES + 2 * PLANE_SIZE;
/** The field serves pixels from this share of a unit up to this many. Others are swept in these directions. */
const PIXELS = { finest: 0.45, coarsest: 4 };
const AROUND = [1, 0, 0, 1, -1, 0, 0, -1];
/** A reading is a manifold that has the kinds of its shapes in place of ids, and whole steps in place of lengths. */
const WALKER = ID_A;
const TARGET = ID_B;
const reading = new Float64Array(MANIFOLD_SIZE);
const NO_GAP = new Float64Array(1);

/** A body's marks: another body is near it, a wall is, it was swept against another, and it started too far in one for a reading. */
const CROWDED = 1;
const WALLED = 2;
const SWEPT = 4;
const SUNK = 8;

export class Pairs {
  readonly list = new PairList(Infinity);
  /** Those that have no half-plane: the pair and its two bodies, and the motion with which they were found to stay apart. */
  private readonly open = new IntList();
  private openMotions = new Float64Array(0);
  /** By body: its marks, and how many others it is deep in. */
  private marks = new Uint8Array(0);
  private depths = new Int32Array(0);
  private manifolds = new Records();
  private readonly shared = new SharedReadings();

  /** The pair at hand: its slots and bodies, and where the first starts and how it moves as seen from the second. */
  private pair = 0;
  private slotA = 0;
  private slotB = 0;
  private bodyA = 0;
  private bodyB = 0;
  private stamp = 0.5;
  private unit = 0.5;
  private readonly offset = { dx: 0.5, dy: 0.5 };
  private readonly motion = { dx: 0.5, dy: 0.5 };
  /** The share of that motion which is a wall's. */
  private readonly drift = { dx: 0.5, dy: 0.5 };

  private readonly placedA = createPlacement();
  private readonly placedB = createPlacement();
  private readonly core = { x: 0.5, y: 0.5 };
  private readonly hit = createHit();
  private readonly contact = createContact();

  constructor(
    private readonly crowd: Crowd,
    private readonly solver: Solver,
  ) {}

  find(): void {
    const { crowd, list } = this;
    this.marks = withRoom(this.marks, crowd.count).fill(0, 0, crowd.count);
    list.count = 0;
    crowd.memberSet.findPairs(crowd.memberSet, this);
    crowd.memberSet.findPairs(crowd.wallSet, this);
    list.sort(crowd.rows.highestId);
  }

  /** Takes pairs of slots from the hash. A body needs its walls here only to hold other bodies back. */
  take({ items, count }: IntList): void {
    const { crowd, list, marks } = this;
    const { ids } = crowd.rows;
    list.reserve(count >> 1);
    for (let i = 0; i < count; i += 2) {
      const first = crowd.bodyOf[items[i]];
      const second = crowd.bodyOf[items[i + 1]];
      const blocks = crowd.blocks(items[i], items[i + 1]);
      const mark = first === WALL || second === WALL ? WALLED : CROWDED;
      marks[first] |= blocks * mark;
      marks[second] |= blocks * mark;
      list.offer(ids[items[i]], ids[items[i + 1]], blocks & (marks[first] | marks[second]) & CROWDED);
    }
    if (list.count <= MAX_NEAR_PAIRS) return;
    throw new RangeError(
      `More than ${MAX_NEAR_PAIRS} pairs are near each other, so separate moved nothing. ` +
        "Spread the bodies out, and teleport those that have jumped.",
    );
  }

  isNearWall(body: number): boolean {
    return (this.marks[body] & WALLED) !== 0;
  }

  /** Whether a body may end deep in another. A sweep holds only for the motion that was wished, and a reading for a short one. */
  isUnsure(body: number): boolean {
    const { wishes, shapes, firsts } = this.crowd;
    const x = this.solver.motions[2 * body];
    const y = this.solver.motions[2 * body + 1];
    if ((this.marks[body] & SUNK) !== 0) return true;
    if (x === wishes[2 * body] && y === wishes[2 * body + 1]) return false;
    return (this.marks[body] & SWEPT) !== 0 || lengthOf(x, y) > FAST * shapes.unitOf(firsts[body]);
  }

  /** Whether it is deep in so many others that it ignores the rest. */
  isHeaped(body: number): boolean {
    return this.depths[body] >= MAX_DEEP;
  }

  /** Gives the solver the half-planes of every pair. */
  read(memory: CrowdMemory): void {
    const { list, manifolds, motion, offset, solver } = this;
    const { rows: old, length: oldLength } = memory.manifolds;
    const depths = withRoom(this.depths, this.crowd.count).fill(0, 0, this.crowd.count);
    for (let at = 0; at < oldLength && memory.isCopy; at += MANIFOLD_SIZE) old[at + STAMP] = 0;
    this.depths = depths;
    this.manifolds = memory.manifolds;
    this.open.count = manifolds.length = 0;
    Object.assign(memory, { manifolds, isCopy: false });
    for (let pair = 0, kept = 0; pair < list.count; pair++) {
      const a = list.a[pair];
      const b = list.b[pair];
      this.select(pair);
      const { bodyA, bodyB, unit } = this;
      if ((depths[bodyA] >= MAX_DEEP || depths[bodyB] >= MAX_DEEP) && bodyA !== WALL && bodyB !== WALL) continue;
      while (kept < oldLength && (old[kept + ID_A] - a || old[kept + ID_B] - b) < 0) kept += MANIFOLD_SIZE;
      const speed = lengthOf(motion.dx, motion.dy);
      const reach = MARGIN * unit + Math.min(speed, FAST * unit);
      const grid = MAX_SHIFT * unit;
      const isKept =
        kept < oldLength &&
        old[kept + ID_A] === a &&
        old[kept + ID_B] === b &&
        Math.abs(offset.dx - old[kept + OFFSET_X]) <= grid &&
        Math.abs(offset.dy - old[kept + OFFSET_Y]) <= grid &&
        reach - old[kept + REACH] <= grid;
      const before = solver.count;
      if (speed > FAST * unit ? !this.sweep() : isKept || !this.staysApart()) {
        const at = manifolds.length;
        manifolds.length += MANIFOLD_SIZE;
        if (manifolds.length > manifolds.rows.length) manifolds.rows = withRoom(manifolds.rows, manifolds.length);
        const { rows } = manifolds;
        const isCurrent = isKept && old[kept + STAMP] >= this.stamp;
        if (isKept) for (let i = isCurrent ? MANIFOLD_SIZE : STAMP; i-- > 0; ) rows[at + i] = old[kept + i];
        else {
          rows[at + ID_A] = a;
          rows[at + ID_B] = b;
          rows[at + OFFSET_X] = Math.floor(offset.dx / grid + 0.5) * grid;
          rows[at + OFFSET_Y] = Math.floor(offset.dy / grid + 0.5) * grid;
          rows[at + REACH] = Math.floor(reach / unit + 0.5) * unit;
        }
        if (!isCurrent) this.refresh(rows, at);
        this.addPlanes(rows, at);
      }
      if (solver.count === before) this.leaveOpen();
    }
  }

  /** Sweeps the pairs that have no half-plane, and move differently by now. Returns whether any of them meet. */
  readAgain(): boolean {
    const { open, openMotions, solver } = this;
    const { motions } = solver;
    const before = solver.count;
    for (let at = 0; at < open.count; at += 3) {
      const a = open.items[at + 1];
      const b = open.items[at + 2];
      const dx = motions[a] - motions[b];
      const dy = motions[a + 1] - motions[b + 1];
      if (!(Math.abs(dx - openMotions[at]) + Math.abs(dy - openMotions[at + 1]) > openMotions[at + 2])) continue;
      const { count } = solver;
      this.select(open.items[at]);
      this.sweep();
      openMotions[at] = solver.count > count ? Number.NaN : dx;
      openMotions[at + 1] = dy;
    }
    return solver.count > before;
  }

  private leaveOpen(): void {
    const { open, motion, drift } = this;
    const at = open.count;
    open.push(this.pair);
    open.push(2 * this.bodyA);
    open.push(2 * this.bodyB);
    if (open.count > this.openMotions.length) this.openMotions = withRoom(this.openMotions, open.count);
    this.openMotions[at] = motion.dx - drift.dx;
    this.openMotions[at + 1] = motion.dy - drift.dy;
    this.openMotions[at + 2] = FAST * this.unit;
  }

  private select(pair: number): void {
    const { offset, motion, drift } = this;
    const { bodyOf, starts, rows } = this.crowd;
    const { motions } = this.solver;
    const slotA = rows.slots[this.list.a[pair]] - 1;
    const slotB = rows.slots[this.list.b[pair]] - 1;
    const bodyA = bodyOf[slotA];
    const bodyB = bodyOf[slotB];
    drift.dx = drift.dy = 0;
    if (bodyA === WALL) this.startWall(slotA, slotB, 1);
    else if (bodyB === WALL) this.startWall(slotB, slotA, -1);
    offset.dx = starts[START_SIZE * slotA] - starts[START_SIZE * slotB];
    offset.dy = starts[START_SIZE * slotA + 1] - starts[START_SIZE * slotB + 1];
    motion.dx = motions[2 * bodyA] - motions[2 * bodyB] + drift.dx;
    motion.dy = motions[2 * bodyA + 1] - motions[2 * bodyB + 1] + drift.dy;
    this.unit = Math.min(starts[START_SIZE * slotA + START_UNIT], starts[START_SIZE * slotB + START_UNIT]);
    this.stamp = Math.max(starts[START_SIZE * slotA + START_STAMP], starts[START_SIZE * slotB + START_STAMP]);
    this.pair = pair;
    this.slotA = slotA;
    this.slotB = slotB;
    this.bodyA = bodyA;
    this.bodyB = bodyB;
  }

  /** A wall that turns has another start for each body. */
  private startWall(wall: number, slot: number, sign: number): void {
    const { crowd, drift } = this;
    const { starts, shapes, rows } = crowd;
    shapes.update(wall);
    crowd.wallTravel(wall, starts[START_SIZE * slot], starts[START_SIZE * slot + 1], drift);
    starts[START_SIZE * wall] = rows.placements[(wall << ROW_SHIFT) + ROW_X] - drift.dx;
    starts[START_SIZE * wall + 1] = rows.placements[(wall << ROW_SHIFT) + ROW_Y] - drift.dy;
    starts[START_SIZE * wall + START_UNIT] = Infinity;
    starts[START_SIZE * wall + START_STAMP] = shapes.stampOf(wall);
    drift.dx *= sign;
    drift.dy *= sign;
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

  /** Returns false for two that overlap from the start, and have yet to be read. */
  private sweep(): boolean {
    const { offset, motion, placedA, placedB } = this;
    const { shapes } = this.crowd;
    if (this.staysApart()) return true;
    this.doubt(SWEPT);
    shapes.place(this.slotB, 0, 0, placedB);
    // Cores cannot pass through each other in so short a way.
    const radiusA = this.bodyA === WALL ? 0 : shapes.coreOf(this.slotA, this.core);
    const radiusB = this.bodyB === WALL ? 0 : shapes.coreOf(this.slotB, this.core);
    const isShort = lengthOf(motion.dx, motion.dy) < radiusA + radiusB;
    if (isShort && !overlaps(shapes.place(this.slotA, offset.dx + motion.dx, offset.dy + motion.dy, placedA), placedB))
      return true;
    if (overlaps(shapes.place(this.slotA, offset.dx, offset.dy, placedA), placedB)) {
      this.doubt(SUNK);
      return false;
    }
    if (this.cast(motion) > 0) this.add(NO_GAP, 0);
    return true;
  }

  /** Writes the half-plane at which the two placements meet, and returns how many there are. */
  private cast(motion: Motion): number {
    const hit = sweep(this.placedA, motion, this.placedB, this.hit);
    if (hit === null) return 0;
    planes[0] = hit.normalX;
    planes[1] = hit.normalY;
    planes[2] = -hit.fraction * (hit.normalX * motion.dx + hit.normalY * motion.dy);
    return 1;
  }

  /** Reads a manifold from the side of its walker, which is the smaller of two bodies, and never a wall. */
  private refresh(rows: Float64Array, at: number): void {
    const { slotA, slotB, unit } = this;
    const { shapes } = this.crowd;
    const isWalled = this.bodyA === WALL || this.bodyB === WALL;
    const walksA = isWalled
      ? this.bodyB === WALL
      : (shapes.sizeOf(slotA) - shapes.sizeOf(slotB) ||
          shapes.silhouetteOf(slotA).points.length - shapes.silhouetteOf(slotB).points.length) <= 0;
    const sign = walksA ? 1 : -1;
    reading[WALKER] = isWalled ? 0 : shapes.kindOf(walksA ? slotA : slotB);
    reading[TARGET] = reading[WALKER] && shapes.kindOf(walksA ? slotB : slotA);
    reading[OFFSET_X] = Math.floor((sign * rows[at + OFFSET_X]) / (MAX_SHIFT * unit) + 0.5);
    reading[OFFSET_Y] = Math.floor((sign * rows[at + OFFSET_Y]) / (MAX_SHIFT * unit) + 0.5);
    reading[REACH] = Math.floor(rows[at + REACH] / unit + 0.5);
    const entry = reading[TARGET] === 0 ? -1 : this.shared.entryOf(reading, this.list.count);
    if (entry < 0 || !this.shared.read(entry, reading)) {
      this.measure(walksA ? slotA : slotB, walksA ? slotB : slotA);
      if (entry >= 0) this.shared.write(entry, reading);
    }
    rows[at + STAMP] = shapes.clock;
    rows[at + COUNT] = reading[COUNT];
    rows[at + GAP] = reading[GAP];
    for (let i = PLANES; i < MANIFOLD_SIZE; i += PLANE_SIZE) {
      rows[at + i] = sign * reading[i];
      rows[at + i + 1] = sign * reading[i + 1];
      rows[at + i + 2] = reading[i + 2];
    }
    // Bodies on one spot would all leave along one line, so each such pair takes a direction from its ids.
    if (isWalled || reading[PLANES + 2] > -DEEP * unit || lengthOf(reading[OFFSET_X], reading[OFFSET_Y]) >= 2) return;
    const hash = hashOf(hashOf(rows[at + ID_A], 1), rows[at + ID_B]);
    const x = (hash >> 24) + 0.5;
    const y = ((hash << 8) >> 24) + 0.5;
    rows[at + PLANES] = x / lengthOf(x, y);
    rows[at + PLANES + 1] = y / lengthOf(x, y);
  }

  /** Fills in the rest of `reading`. */
  private measure(walker: number, target: number): void {
    const { placedA, placedB, unit } = this;
    const { shapes } = this.crowd;
    const reach = reading[REACH] * unit;
    shapes.place(walker, reading[OFFSET_X] * MAX_SHIFT * unit, reading[OFFSET_Y] * MAX_SHIFT * unit, placedA);
    shapes.place(target, 0, 0, placedB);
    const suitsField = this.suitsField();
    let count = suitsField
      ? probe(shapes.silhouetteOf(walker), placedA, placedB, reach / shapes.finestOf(target))
      : TANGLED;
    if (count === TANGLED) {
      const found = contact(placedA, placedB, this.contact);
      if (found !== null) planes.set([found.normalX, found.normalY, -found.depth]);
      count = found === null ? 0 : 1;
    }
    for (let way = 0; way < AROUND.length && count === 0 && !suitsField; way += 2) {
      count = this.cast({ dx: AROUND[way] * reach, dy: AROUND[way + 1] * reach });
    }
    reading[COUNT] = count;
    reading[GAP] = Math.fround(SKIN * unit * (suitsField ? 1 : 0.25));
    for (let i = 0; i < 2 * PLANE_SIZE; i++) reading[PLANES + i] = i < count * PLANE_SIZE ? Math.fround(planes[i]) : 0;
  }

  private addPlanes(rows: Float64Array, at: number): void {
    const shiftX = this.offset.dx - rows[at + OFFSET_X];
    const shiftY = this.offset.dy - rows[at + OFFSET_Y];
    for (let i = at + PLANES, end = i + rows[at + COUNT] * PLANE_SIZE; i < end; i += PLANE_SIZE) {
      planes[0] = rows[i];
      planes[1] = rows[i + 1];
      planes[2] = rows[i + 2] + rows[i] * shiftX + rows[i + 1] * shiftY;
      this.add(rows, at + GAP);
    }
  }

  /** Gives the solver the first of `planes`. Two that were read, and move freely, may pass a corner that it would cut off. */
  private add(gaps: Float64Array, at: number): void {
    const { bodyA, bodyB, unit, drift, motion, solver } = this;
    const x = planes[0];
    const y = planes[1];
    const distance = planes[2];
    if (distance < -unit) this.doubt(SUNK);
    if (distance < -DEEP * unit) {
      this.depths[bodyA]++;
      this.depths[bodyB]++;
    }
    const along = x * motion.dx + y * motion.dy;
    const drifted = x * drift.dx + y * drift.dy;
    let stop = Math.min(gaps[at] - distance, 0);
    let part = Math.min(-distance, MAX_PUSH * unit);
    if (
      along < stop &&
      gaps[at] > 0 &&
      distance > 0 &&
      lengthOf(motion.dx, motion.dy) > FREE * unit &&
      this.passes(gaps[at])
    ) {
      stop = along;
      part = Math.min(part, along);
    }
    const row = solver.add(this.pair, bodyA, bodyB);
    solver.rows[row + NORMAL_X] = x;
    solver.rows[row + NORMAL_Y] = y;
    solver.rows[row + STOP] = stop - drifted;
    solver.rows[row + PART] = part - drifted;
    solver.rows[row + UNIT] = unit;
  }

  private doubt(mark: number): void {
    this.marks[this.bodyA] |= mark;
    this.marks[this.bodyB] |= mark;
  }

  private passes(gap: number): boolean {
    const { offset, motion } = this;
    const { shapes } = this.crowd;
    shapes.place(
      this.slotA,
      offset.dx + motion.dx - gap * planes[0],
      offset.dy + motion.dy - gap * planes[1],
      this.placedA,
    );
    return !overlaps(this.placedA, shapes.place(this.slotB, 0, 0, this.placedB));
  }
}
