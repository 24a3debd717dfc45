// Works a move out, in the mover's view: the carry, the step out, and then the motion that was asked.
// Nothing in the space changes until the mover writes the result.

import type { Broadphase } from "../broadphase/broadphase";
import { checkWithin } from "../check";
import type { Present } from "../colliders/present";
import type { Way } from "../continuous/move-log";
import type { Motion } from "../geometry";
import { MAX_POSITION } from "../limits";
import type { SpaceHit } from "../queries/hit";
import { copyPlacement, type Placed } from "../transform/placed";
import { Blockers } from "./blockers";
import { Body } from "./body";
import { Carry } from "./carry";
import { Footing } from "./footing";
import type { MoverMemory } from "./memory";
import { OneWay } from "./one-way";
import { Past } from "./past";
import { ROUNDING, Rules } from "./rules";
import { clamp } from "./shape";
import { Slide } from "./slide";
import { StepOut } from "./step-out";
import { travel } from "./travel";
import type { MoveOutcome } from "./types";
import { View } from "./view";
import { Walk } from "./walk";

const NO_IDS: readonly number[] = Object.freeze([]);

export class Plan {
  readonly rules = new Rules();
  readonly view = new View();
  readonly body: Body;
  readonly blockers: Blockers;
  private readonly past: Past;
  private readonly oneWay: OneWay;
  private readonly footing: Footing;
  private readonly carry: Carry;
  private readonly stepOut: StepOut;
  private readonly walk: Walk;
  private readonly slide: Slide;
  private readonly motion = { dx: 0, dy: 0 };
  private ground: SpaceHit | null = null;

  constructor(present: Present, broadphase: Broadphase, memory: MoverMemory) {
    this.blockers = new Blockers(present, broadphase, this.view);
    this.past = new Past(memory, present.colliders, this.blockers, this.view);
    this.oneWay = new OneWay(this.blockers, this.past);
    this.body = new Body(this.blockers, this.oneWay);
    this.footing = new Footing(this.body);
    this.carry = new Carry(this.body, this.past);
    this.stepOut = new StepOut(this.body, this.past, this.rules, this.footing);
    this.walk = new Walk(this.body, this.rules, this.footing);
    this.slide = new Slide(this.body);
  }

  private begin(start: Placed, slot: number, { dx, dy }: Motion): void {
    const { rules, view, body, motion } = this;
    view.set(start, rules.up);
    motion.dx = view.across(dx, dy);
    motion.dy = view.down(dx, dy);
    view.enter(copyPlacement(start, body.placed));
    body.begin();
    body.track.begin();
    this.footing.setMaxSlope(rules.maxSlope);
    this.past.recall(slot, body, body.size);
    this.oneWay.begin(body, motion.dy);
    body.look(clamp(motion.dx, -body.size, body.size), clamp(motion.dy, -body.size, body.size));
  }

  /** `rules` and `blockers` have been given the options. It leaves the body at the move's end. */
  run(start: Placed, slot: number, motion: Motion): MoveOutcome {
    const { body, view } = this;
    this.begin(start, slot, motion);
    if (this.rules.carry) this.carry.follow();
    const { x: carriedX, y: carriedY } = body;
    const stuckIn = this.stepOut.run();
    const { x: freeX, y: freeY } = body;
    const ground = stuckIn === null ? this.travel() : null;
    this.ground = ground;
    if (stuckIn !== null) body.goTo(0, 0);
    // Whatever is within the whole margin is remembered, in case it comes at the mover.
    body.look(0, 0, 1);

    const { dx, dy } = this.inWorld(body.x, body.y);
    checkWithin("The x at which this move would end", view.originX + dx, MAX_POSITION);
    checkWithin("The y at which this move would end", view.originY + dy, MAX_POSITION);
    return {
      dx,
      dy,
      grounded: ground !== null,
      groundId: ground === null ? null : ground.id,
      stuck: stuckIn !== null,
      hits: body.track.hitsInWorld(view),
      stuckIn: stuckIn ?? NO_IDS,
      groundNormalX: ground === null ? 0 : view.worldX(ground.normalX, ground.normalY),
      groundNormalY: ground === null ? 0 : view.worldY(ground.normalX, ground.normalY),
      carried: stuckIn === null ? this.inWorld(carriedX, carriedY) : this.inWorld(0, 0),
      pushed: stuckIn === null ? this.inWorld(freeX - carriedX, freeY - carriedY) : this.inWorld(0, 0),
    };
  }

  /** For a move that was not stuck, once the mover is written to the table. */
  remember(slot: number, way: Way | null): void {
    const { body, ground } = this;
    this.past.remember(slot, ground, this.oneWay.isDropping);
    if (way === null) return;
    if (ground !== null) way.blockers.add(ground.id);
    body.track.addTo(way, this.view, body, 4 * ROUNDING * body.pixel);
  }

  /** Returns the ground that it ends on. */
  private travel(): SpaceHit | null {
    const { body, walk, motion, rules } = this;
    const { x, y } = body;
    const gait = rules.maxSlope > 0 ? walk : this.slide;
    walk.begin(motion, this.past);
    travel(body, motion, gait);
    body.goTo(tidy(body.x, x, motion.dx, body.pixel), tidy(body.y, y, motion.dy, body.pixel));
    // Sweeps and overlaps round differently, and the overlap has the last word.
    const hasMoved = body.x !== x || body.y !== y;
    if (hasMoved && (gait.isInVain(x, y, motion) || body.blockerHere() !== null)) body.goTo(x, y);
    return motion.dy >= 0 ? walk.ground() : null;
  }

  private inWorld(x: number, y: number): Motion {
    return { dx: this.view.worldX(x, y), dy: this.view.worldY(x, y) };
  }
}

/** Takes the rounding of many slices off a motion that was, in truth, all of what was asked or none of it. */
function tidy(end: number, start: number, asked: number, pixel: number): number {
  if (Math.abs(end - start - asked) < ROUNDING * pixel) return start + asked;
  return Math.abs(end - start) < ROUNDING * pixel ? start : end;
}
