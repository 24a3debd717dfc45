// Walls have the last word, and it is exact. A body goes from where it was last left to where the solver wants it. It is swept
// over the free stretches, and goes into a wall by no more than its core's radius before it is pushed out again, so the way
// out is on its own side. A stride that ends in a wall all the same, or that takes the core across one, is taken back.
//
// Each wall is seen where it is now. What it has moved becomes a lag of the body's, which dwindles to nothing along the way.

import { NO_SLOT } from "../colliders/rows";
import type { Point } from "../geometry";
import { ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { IntList } from "../lists";
import { overlapArea } from "../pairwise/area";
import { type Contact, contact, createContact } from "../pairwise/contact";
import { createHit } from "../pairwise/hit";
import { overlaps } from "../pairwise/overlaps";
import { raycast } from "../pairwise/raycast";
import { sweep } from "../pairwise/sweep";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import { createPlacement, translate } from "../transform/placed";
import { type Crowd, START_SIZE } from "./crowd";
import type { Records } from "./memory";
import type { Solver } from "./solver";
import { MAX_PUSH } from "./tuning";

/** A body that needs more strides than this, along a rough wall, goes no farther in this call. */
const MAX_STRIDES = 64;
/** Pushes out of the walls after one stride, and the share of its length to which a stride that fails is halved. */
const MAX_PUSHES = 6;
const LEAST_CAUTION = 1 / 16;
/** In units. A push leaves it this far from the wall. */
const CLEARANCE = 1 / 64;

/** A place along the way: the body's motion so far, and the share of the lags that is left. */
class Progress {
  x = 0.5;
  y = 0.5;
  lag = 0.5;

  set(x: number, y: number, lag: number): this {
    this.x = x;
    this.y = y;
    this.lag = lag;
    return this;
  }
}

/** A wall's push on one of a body's colliders. */
export interface Press {
  slot: number;
  wall: number;
  normalX: number;
  normalY: number;
  /** How far it pushed, and the wall's own motion along the normal. */
  depth: number;
  speed: number;
}

/** A collider's memory: its epoch, where its body was left, and where its core was from there. */
const CORE_SIZE = 5;

export class Walls {
  /** Those of this call. */
  readonly presses: Press[] = [];
  /** Changes a body's motion to the nearest that the game's columns can hold. */
  round: ((body: number, motion: Point) => void) | null = null;
  private body = 0;
  /** The near pairs: a slot of the body's, and then a wall's. Their order must decide nothing. */
  private readonly near = new IntList();
  private readonly found = new IntList();
  private readonly from = new Progress();
  private readonly to = new Progress();
  private readonly goal = new Progress();

  /** The near pair at hand. */
  private readonly placed = createPlacement();
  private readonly wall = createPlacement();
  private readonly core = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };
  private readonly drift = { dx: 0.5, dy: 0.5 };
  private stride = 0.5;

  private readonly box = new Box();
  private readonly hit = createHit();
  private readonly contact = createContact();

  constructor(
    private readonly crowd: Crowd,
    private readonly solver: Solver,
    private readonly cores: Records,
  ) {}

  /** Corrects a body's motion and its velocity. */
  confine(body: number, isNearWall: boolean): void {
    const { from, to, goal, presses } = this;
    const { wishes, wallMargin } = this.crowd;
    const { motions, velocities } = this.solver;
    const at = 2 * body;
    this.body = body;
    goal.set(motions[at], motions[at + 1], 0);
    const strayX = Math.abs(2 * goal.x - wishes[at]) - Math.abs(wishes[at]);
    const strayY = Math.abs(2 * goal.y - wishes[at + 1]) - Math.abs(wishes[at + 1]);
    if (!this.findStart() && !isNearWall && Math.max(strayX, strayY) < 2 * wallMargin) return;
    for (let strides = 0, caution = 1; from.lag > 0 && strides < MAX_STRIDES && caution >= LEAST_CAUTION; strides++) {
      const first = presses.length;
      this.gather(goal);
      if (this.near.count === 0 && strides === 0) return;
      const rest = 1 - this.safeShare(caution);
      const restX = (goal.x - from.x) * rest;
      const restY = (goal.y - from.y) * rest;
      to.set(goal.x - restX, goal.y - restY, from.lag * rest);
      if (this.pushOut()) {
        from.set(to.x, to.y, to.lag);
        goal.set(to.x + restX, to.y + restY, 0);
        for (let i = first; i < presses.length; i++) this.slide(presses[i]);
      } else caution /= 2;
    }
    motions[at] = from.x;
    motions[at + 1] = from.y;
    if (from.lag > 0) velocities.set(motions.subarray(at, at + 2), at);
  }

  /** For when the bodies are where they stay. */
  rememberCores(): void {
    const { members, leads, bodyOf, shapes, rows } = this.crowd;
    const cores = this.cores.reserve(rows.slotCount * CORE_SIZE);
    for (let i = 0; i < members.count; i++) {
      const slot = members.items[i];
      const lead = leads[bodyOf[slot]] << ROW_SHIFT;
      const at = slot * CORE_SIZE;
      shapes.coreOf(slot, this.core);
      cores[at] = rows.epochs[slot];
      cores[at + 1] = rows.placements[lead + ROW_X];
      cores[at + 2] = rows.placements[lead + ROW_Y];
      cores[at + 3] = rows.placements[(slot << ROW_SHIFT) + ROW_X] + this.core.x;
      cores[at + 4] = rows.placements[(slot << ROW_SHIFT) + ROW_Y] + this.core.y;
    }
  }

  /** If a turn, a flip or a new frame has taken a core across a wall, the body starts with that core where it was. Returns whether so. */
  private findStart(): boolean {
    const { crowd, from, to, near, core } = this;
    const { rows: cores, length } = this.cores;
    const { starts, rows } = crowd;
    const lead = crowd.leads[this.body];
    const last = crowd.bodyPlaces.sourceOf(rows, lead);
    let chosen = NO_SLOT;
    let x = 0;
    let y = 0;
    for (let slot = crowd.firsts[this.body]; slot !== NO_SLOT; slot = crowd.nextOf[slot]) {
      const at = slot * CORE_SIZE;
      if (at >= length || cores[at] !== rows.epochs[slot] || (chosen !== NO_SLOT && rows.ids[slot] > rows.ids[chosen]))
        continue;
      if (cores[at + 1] !== last[(lead << ROW_SHIFT) + ROW_X] || cores[at + 2] !== last[(lead << ROW_SHIFT) + ROW_Y])
        continue;
      const radius = crowd.shapes.coreOf(slot, core);
      from.set(
        cores[at + 3] - starts[START_SIZE * slot] - core.x,
        cores[at + 4] - starts[START_SIZE * slot + 1] - core.y,
        1,
      );
      if (lengthOf(from.x, from.y) < radius / 2) continue;
      this.gather(to.set(0, 0, 1));
      for (let pair = 0; pair < near.count; pair += 2) {
        if (near.items[pair] !== slot || !this.crosses(pair)) continue;
        chosen = slot;
        x = from.x;
        y = from.y;
      }
    }
    from.set(x, y, 1);
    return chosen !== NO_SLOT;
  }

  /** Lists the pairs between `from` and `end`. */
  private gather(end: Progress): void {
    const { crowd, from, near, box } = this;
    const { starts, shapes, rows } = crowd;
    near.count = 0;
    for (let slot = crowd.firsts[this.body]; slot !== NO_SLOT; slot = crowd.nextOf[slot]) {
      box.around(shapes.place(slot, starts[START_SIZE * slot], starts[START_SIZE * slot + 1], this.placed));
      box.minX += Math.min(from.x, end.x);
      box.minY += Math.min(from.y, end.y);
      box.maxX += Math.max(from.x, end.x);
      box.maxY += Math.max(from.y, end.y);
      const { items, count } = crowd.wallSet.inBox(box, rows.collidesWith[slot], this.found);
      for (let i = 0; i < count; i++) {
        if (crowd.blocks(slot, items[i]) === 0) continue;
        near.push(slot);
        near.push(items[i]);
      }
    }
  }

  /** Places a near pair at `start`. The core's dx and dy are then its way from there to `end`. */
  private select(pair: number, start: Progress, end: Progress): void {
    const { crowd, core, drift, placed } = this;
    const { wishes, shapes, starts, colliders } = crowd;
    const slot = this.near.items[pair];
    const wall = this.near.items[pair + 1];
    this.stride = Math.min(shapes.coreOf(slot, core), MAX_PUSH * shapes.unitOf(slot));
    crowd.wallTravel(wall, starts[START_SIZE * slot] + core.x, starts[START_SIZE * slot + 1] + core.y, drift);
    colliders.read(wall, this.wall);
    colliders.read(slot, placed);
    translate(
      placed,
      start.x - wishes[2 * this.body] + start.lag * drift.dx,
      start.y - wishes[2 * this.body + 1] + start.lag * drift.dy,
    );
    core.x += placed.x;
    core.y += placed.y;
    core.dx = end.x - start.x + (end.lag - start.lag) * drift.dx;
    core.dy = end.y - start.y + (end.lag - start.lag) * drift.dy;
  }

  /** Whether a pair's core enters its wall between `from` and `to`. */
  private crosses(pair: number): boolean {
    this.select(pair, this.from, this.to);
    return raycast(this.core, this.wall, this.hit)?.startedInside === false;
  }

  /** The share of the way that takes it at most one stride into any wall. */
  private safeShare(caution: number): number {
    const { core } = this;
    let share = 1;
    for (let pair = 0; pair < this.near.count; pair += 2) {
      this.select(pair, this.from, this.goal);
      const length = lengthOf(core.dx, core.dy);
      const stride = caution * (caution < 1 ? Math.min(this.stride, length) : this.stride);
      const hit = length > stride ? sweep(this.placed, core, this.wall, this.hit) : null;
      if (hit !== null) share = Math.min(share, hit.fraction + stride / length);
    }
    return share;
  }

  /** Pushes `to` out of the walls, and returns whether the body may go there. */
  private pushOut(): boolean {
    const { to, near, presses } = this;
    const first = presses.length;
    for (
      let press = this.findPress();
      press !== null && presses.length - first < MAX_PUSHES;
      press = this.findPress()
    ) {
      to.x += press.normalX * press.depth;
      to.y += press.normalY * press.depth;
      presses.push(press);
      this.gather(to);
    }
    for (let pair = 0; pair < near.count && presses.length > first; pair += 2) {
      this.select(pair, to, to);
      const endsInside = overlaps(this.placed, this.wall);
      if (this.crosses(pair) || (endsInside && !overlaps(this.placed, this.wall))) return false;
    }
    return true;
  }

  /** The way out of the wall that it shares most with. A tile that it has only just reached would push it back along the floor. */
  private findPress(): Press | null {
    const { to, near, drift } = this;
    const { items } = near;
    const { ids } = this.crowd.rows;
    this.round?.(this.body, to);
    let best = -1;
    for (let pair = 0, most = 0; pair < near.count; pair += 2) {
      this.select(pair, to, to);
      if (!overlaps(this.placed, this.wall)) continue;
      const area = near.count > 2 ? overlapArea(this.placed, this.wall) : 0;
      if (
        best >= 0 &&
        (most - area || ids[items[pair + 1]] - ids[items[best + 1]] || ids[items[pair]] - ids[items[best]]) > 0
      )
        continue;
      best = pair;
      most = area;
    }
    if (best < 0) return null;
    this.select(best, to, to);
    const { normalX, normalY, depth } = contact(this.placed, this.wall, this.contact) as Contact;
    const speed = normalX * drift.dx + normalY * drift.dy;
    const length = Math.min(depth, this.stride) + CLEARANCE * this.crowd.shapes.unitOf(items[best]);
    return { slot: items[best], wall: items[best + 1], normalX, normalY, depth: length, speed };
  }

  /** The rest of the way, and the velocity, lose what would go into the wall. */
  private slide({ normalX, normalY, depth, speed }: Press): void {
    const { from, goal } = this;
    const { velocities } = this.solver;
    const at = 2 * this.body;
    const rest = Math.max(speed * from.lag - normalX * (goal.x - from.x) - normalY * (goal.y - from.y), 0);
    goal.x += normalX * rest;
    goal.y += normalY * rest;
    const lost = Math.min(Math.max(speed - normalX * velocities[at] - normalY * velocities[at + 1], 0), depth + rest);
    velocities[at] += normalX * lost;
    velocities[at + 1] += normalY * lost;
  }
}
