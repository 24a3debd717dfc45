// Walls have the last word, and it is exact. A body goes from where it was last left to where the solver wants it. It is swept
// over the free stretches, and goes into a wall by no more than its core's radius before it is pushed out again, so the way
// out is on its own side. A stride that ends in a wall all the same, or that takes the core across one, is taken back.
//
// Each wall is seen where it is now. What it has moved, and what the body's own turn has moved the core, becomes a lag of
// the body's, which dwindles to nothing along the way.

import { NO_SLOT } from "../colliders/rows";
import { IntList } from "../lists";
import { contact, createContact } from "../pairwise/contact";
import { createHit } from "../pairwise/hit";
import { overlaps } from "../pairwise/overlaps";
import { raycast } from "../pairwise/raycast";
import { sweep } from "../pairwise/sweep";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import { createPlacement, translate } from "../transform/placed";
import type { Crowd } from "./crowd";
import { silhouetteOf } from "./silhouette";
import type { Solver } from "./solver";
import { MAX_PUSH } from "./tuning";

/** A body that needs more strides than this, along a rough wall, goes no farther in this call. */
const MAX_STRIDES = 64;
/** Passes over the walls that it is in, and how often a stride that fails is halved. */
const PUSH_PASSES = 4;
const HALVINGS = 4;
/** In units. It is left this far from a wall, which outlasts the rounding of a game's columns. */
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

export class Walls {
  /** Those of this call. */
  readonly presses: Press[] = [];
  private body = 0;
  /** The near pairs: a slot of the body's, and then a wall's. */
  private readonly near = new IntList();
  private readonly found = new IntList();
  private readonly from = new Progress();
  private readonly to = new Progress();
  private readonly goal = new Progress();

  /** The near pair at hand. */
  private readonly placed = createPlacement();
  private readonly wall = createPlacement();
  private readonly core = { x: 0.5, y: 0.5, dx: 0.5, dy: 0.5 };
  private readonly lag = { dx: 0.5, dy: 0.5 };
  private readonly drift = { dx: 0.5, dy: 0.5 };
  private stride = 0.5;

  private readonly box = new Box();
  private readonly hit = createHit();
  private readonly contact = createContact();

  constructor(
    private readonly crowd: Crowd,
    private readonly solver: Solver,
  ) {}

  /** Corrects a body's motion and its velocity. */
  confine(body: number): void {
    const { from, to, goal, presses } = this;
    const { motions, velocities } = this.solver;
    this.body = body;
    from.set(0, 0, 1);
    goal.set(motions[2 * body], motions[2 * body + 1], 0);
    for (
      let strides = 0, caution = 1;
      from.lag > 0 && strides < MAX_STRIDES && caution * (1 << HALVINGS) >= 1;
      strides++
    ) {
      const first = presses.length;
      this.gather(goal);
      if (this.near.count === 0 && strides === 0) return;
      const share = this.safeShare(caution);
      const restX = (goal.x - from.x) * (1 - share);
      const restY = (goal.y - from.y) * (1 - share);
      to.set(goal.x - restX, goal.y - restY, from.lag * (1 - share));
      if (!this.pushOut()) {
        for (let i = first; i < presses.length; i++) presses[i].depth = 0;
        caution /= 2;
        continue;
      }
      from.set(to.x, to.y, to.lag);
      goal.set(to.x + restX, to.y + restY, 0);
      for (let i = first; i < presses.length; i++) this.slide(presses[i]);
    }
    if (from.lag > 0) {
      velocities[2 * body] = from.x;
      velocities[2 * body + 1] = from.y;
    }
    motions[2 * body] = from.x;
    motions[2 * body + 1] = from.y;
  }

  /** Lists the pairs between `from` and `end`: walls that move first, so that those that stand push last, and then by ids. */
  private gather(end: Progress): void {
    const { crowd, from, near, box, lag } = this;
    const { wishes, rows } = crowd;
    near.count = 0;
    for (let slot = crowd.firsts[this.body]; slot !== NO_SLOT; slot = crowd.nextOf[slot]) {
      this.readMember(slot);
      box.around(this.placed);
      const x = from.x + from.lag * lag.dx;
      const y = from.y + from.lag * lag.dy;
      const endX = end.x + end.lag * lag.dx;
      const endY = end.y + end.lag * lag.dy;
      box.minX += Math.min(x, endX) - wishes[2 * this.body];
      box.minY += Math.min(y, endY) - wishes[2 * this.body + 1];
      box.maxX += Math.max(x, endX) - wishes[2 * this.body];
      box.maxY += Math.max(y, endY) - wishes[2 * this.body + 1];
      const { items, count } = crowd.wallSet.inBox(box, rows.collidesWith[slot], this.found);
      for (let i = 0; i < count; i++) if (crowd.blocks(slot, items[i]) === 1) this.insert(slot, items[i]);
    }
  }

  private insert(slot: number, wall: number): void {
    const { near } = this;
    near.reserve(2);
    const { items } = near;
    let at = near.count;
    for (; at > 0 && this.rankOf(items[at - 2], items[at - 1]) > this.rankOf(slot, wall); at -= 2)
      items.copyWithin(at, at - 2, at);
    items[at] = slot;
    items[at + 1] = wall;
    near.count += 2;
  }

  private rankOf(slot: number, wall: number): number {
    const { ids, highestId } = this.crowd.rows;
    const { dx, dy } = this.crowd.wallTravel(wall, 0, 0, this.drift);
    return (+(dx === 0 && dy === 0) * (highestId + 1) + ids[wall]) * (highestId + 1) + ids[slot];
  }

  /** Reads one of the body's colliders where the game has put it, with its core and its own lag. */
  private readMember(slot: number): void {
    const { crowd, core, lag } = this;
    const { a, b, c, d, e, f } = crowd.colliders.read(slot, this.placed).matrix;
    const { coreX, coreY, coreRadius } = silhouetteOf(this.placed.mask);
    core.x = a * coreX + c * coreY + e;
    core.y = b * coreX + d * coreY + f;
    crowd.memberTravel(slot, core.x, core.y, lag);
    lag.dx = crowd.wishes[2 * this.body] - lag.dx;
    lag.dy = crowd.wishes[2 * this.body + 1] - lag.dy;
    this.stride = Math.min(coreRadius * crowd.shapes.finestOf(slot), MAX_PUSH * crowd.shapes.unitOf(slot));
  }

  /** Places a near pair at `start`. The core's dx and dy are then its way from there to `end`. */
  private select(pair: number, start: Progress, end: Progress): void {
    const { crowd, core, lag, drift } = this;
    const wishX = crowd.wishes[2 * this.body];
    const wishY = crowd.wishes[2 * this.body + 1];
    this.readMember(this.near.items[pair]);
    crowd.colliders.read(this.near.items[pair + 1], this.wall);
    crowd.wallTravel(this.near.items[pair + 1], core.x - wishX + lag.dx, core.y - wishY + lag.dy, drift);
    const dx = start.x - wishX + start.lag * (lag.dx + drift.dx);
    const dy = start.y - wishY + start.lag * (lag.dy + drift.dy);
    translate(this.placed, dx, dy);
    core.x += dx;
    core.y += dy;
    core.dx = end.x - start.x + (end.lag - start.lag) * (lag.dx + drift.dx);
    core.dy = end.y - start.y + (end.lag - start.lag) * (lag.dy + drift.dy);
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
    const { from, to, near, presses, drift } = this;
    const first = presses.length;
    for (let pass = 0, before = -1; pass < PUSH_PASSES && presses.length > before; pass++) {
      before = presses.length;
      for (let pair = 0; pair < near.count; pair += 2) {
        this.select(pair, to, to);
        const found = contact(this.placed, this.wall, this.contact);
        if (found === null) continue;
        const { normalX, normalY } = found;
        const slot = near.items[pair];
        const depth = Math.min(found.depth, this.stride) + CLEARANCE * this.crowd.shapes.unitOf(slot);
        to.x += normalX * depth;
        to.y += normalY * depth;
        const speed = normalX * drift.dx + normalY * drift.dy;
        presses.push({ slot, wall: near.items[pair + 1], normalX, normalY, depth, speed });
      }
      if (presses.length > before) this.gather(to);
    }
    for (let pair = 0; pair < near.count && presses.length > first; pair += 2) {
      this.select(pair, to, to);
      const endsInside = overlaps(this.placed, this.wall);
      this.select(pair, from, to);
      if (endsInside && !overlaps(this.placed, this.wall)) return false;
      if (raycast(this.core, this.wall, this.hit)?.startedInside === false) return false;
    }
    return true;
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
