// Works a move out, stage by stage: the carry, the step out, the motion that was asked, and the lift of its riders.
// Nothing in the space changes until the mover writes the result.

import type { Broadphase } from "../broadphase/broadphase";
import type { Present } from "../colliders/present";
import type { Way } from "../continuous/move-log";
import { clamp, type Motion } from "../geometry";
import { xOf, yOf } from "../transform/matrix";
import { copyPlacement, createPlacement, type Placed } from "../transform/placed";
import { type Blocker, Blockers, LocalFrame } from "./blockers";
import { Character, type Filter } from "./character";
import { Depenetration } from "./depenetration";
import type { LocalHit } from "./hit";
import { type MoverMemory, NO_ID } from "./memory";
import type { MoveOutcome, Settings } from "./options";
import { Pusher } from "./push";
import { Slide } from "./slide";
import { LEAST_MOTION, ROUNDING, SKIN } from "./tuning";
import { Walk } from "./walk";

const NO_IDS: readonly number[] = Object.freeze([]);

export class Controller {
  readonly local = new LocalFrame();
  readonly character: Character;
  readonly pusher: Pusher;
  readonly depenetration: Depenetration;
  private readonly walk: Walk;
  private readonly slide: Slide;
  private readonly motion = { dx: 0, dy: 0 };
  private ground: LocalHit | null = null;
  /** What went with its ground in the carry. */
  private carriers: Blocker[] = [];

  constructor(present: Present, broadphase: Broadphase, memory: MoverMemory) {
    const shoves = new Map<number, Motion>();
    const create = (): Character => new Character(new Blockers(present, broadphase, this.local, shoves), memory);
    this.character = create();
    this.pusher = new Pusher(this.character, create(), shoves);
    this.walk = new Walk(this.character, this.pusher);
    this.slide = new Slide(this.character, this.pusher);
    this.depenetration = new Depenetration(this.character, this.walk);
  }

  /** The blockers have begun. It leaves the character at the move's end, and the shoves with the pusher. */
  run(start: Placed, slot: number, asked: Motion, settings: Settings): MoveOutcome {
    const { character, local, motion, pusher } = this;
    const { blockers } = character;
    local.place(start, settings.up);
    motion.dx = local.across(asked.dx, asked.dy);
    motion.dy = local.down(asked.dx, asked.dy);
    if (pusher.shoves.size > 0) pusher.shoves.clear();
    local.enter(copyPlacement(start, character.placed));
    character.begin(slot, motion.dy, settings);
    const { size } = character;
    character.look(clamp(motion.dx, -size, size), clamp(motion.dy, -size, size));
    if (this.isInOpenSpace()) {
      character.stepTo(0 + motion.dx, 0 + motion.dy);
      return this.begin(local.inWorld(motion.dx, motion.dy));
    }

    const riders = pusher.findRiders();
    if (riders !== null) blockers.setRiders(riders);
    let outcome = this.attempt();
    if (riders !== null) blockers.setRiders(null);
    if (riders !== null && !outcome.stuck && !pusher.lift(riders)) outcome = this.attempt();
    if (outcome.stuck) pusher.reset();
    // Whatever is within the whole margin is remembered, in case it comes at the mover.
    character.look(0, 0, 1);
    return outcome;
  }

  /** Notes the mover, which has been written to the table, and the blockers around it. */
  remember(slot: number, isStuck: boolean): void {
    const { character, ground, local } = this;
    const { blockers, previous, oneWay, settings } = character;
    const { colliders } = blockers.present;
    const state = previous.memory.open(slot, blockers.margin);
    state.layers = settings.layers;
    state.oneWay = settings.oneWay;
    state.failure = isStuck ? this.depenetration.failure : null;
    state.hasWeight = settings.maxSlope > 0 && (state.hasWeight || ground !== null || this.motion.dy > 0);
    if (isStuck) return;
    const dropped = oneWay.isDropping ? previous.ground : null;
    const under = ground === null ? dropped : blockers.at(colliders.slotOf(ground.id));
    colliders.read(slot, state.placed);
    state.wasFree = true;
    state.serial = previous.memory.serial;
    state.groundId = under === null ? NO_ID : under.id;
    state.count = 0;
    for (let i = 0; i < blockers.count; i++) state.add(blockers.list[i], blockers.rows);
    if (under === null) return;
    if (ground === null) state.add(under, blockers.rows);
    const x = ground === null ? under.driftX(previous.pointX, previous.pointY) : ground.x;
    const y = ground === null ? under.driftY(previous.pointX, previous.pointY) : ground.y;
    state.stance = ground === null ? "dropping" : under.isOneWay ? "one-way" : "solid";
    state.pointX = xOf(local, x, y);
    state.pointY = yOf(local, x, y);
    state.lean = ground === null ? 0 : ground.normalX;
  }

  /** For a move that was not stuck. */
  addTo(way: Way): void {
    this.character.addTo(way);
    for (const met of [...this.carriers, ...this.depenetration.inside, this.ground]) if (met) way.blockers.add(met.id);
    for (const root of this.pusher.shoves.keys()) way.blockers.add(root);
  }

  /** The outcome of a move that has met nothing yet. */
  begin({ dx, dy } = { dx: 0, dy: 0 }): MoveOutcome {
    if (this.carriers.length > 0) this.carriers = [];
    if (this.depenetration.inside.size > 0) this.depenetration.inside.clear();
    this.ground = null;
    return {
      dx,
      dy,
      grounded: false,
      groundId: null,
      onWall: false,
      onCeiling: false,
      stuck: false,
      hits: this.character.hits,
      shoved: NO_IDS,
      stuckIn: NO_IDS,
      groundNormalX: 0,
      groundNormalY: 0,
      carried: { dx: 0, dy: 0 },
      pushed: { dx: 0, dy: 0 },
    };
  }

  /** Whether no solid pixel is near the motion that it last looked along, and nothing can have come at it. */
  private isInOpenSpace(): boolean {
    const { character, motion } = this;
    const { previous, blockers, size } = character;
    if (Math.abs(motion.dx) > size || Math.abs(motion.dy) > size || blockers.oneWayCount > 0) return false;
    if (previous.isDisturbed || (previous.wasGrounded && character.settings.snapDistance > 0)) return false;
    for (let i = 0; i < blockers.count; i++) if (!character.isClearOf(blockers.list[i])) return false;
    return true;
  }

  private attempt(): MoveOutcome {
    const { character, local, depenetration } = this;
    const outcome = this.begin();
    this.walk.begin();
    if (character.settings.carries) this.carry();
    const { x, y } = character;
    if (!depenetration.run()) {
      character.goTo(0, 0);
      const stuckIn = Array.from(depenetration.inside, ({ id }) => id).sort((a, b) => a - b);
      return Object.assign(outcome, { stuck: true, stuckIn });
    }
    if (x !== 0 || y !== 0) outcome.carried = local.inWorld(x, y);
    if (character.x !== x || character.y !== y) outcome.pushed = local.inWorld(character.x - x, character.y - y);
    this.travel(outcome);
    ({ dx: outcome.dx, dy: outcome.dy } = local.inWorld(character.x, character.y));
    outcome.hits = character.hits;
    return outcome;
  }

  /** The point that it stood on goes where the ground has taken it. A new frame may be in a wall, so the last frame is cast. */
  private carry(): void {
    const { character } = this;
    const { previous, blockers } = character;
    const { ground } = previous;
    if (!ground?.hasMoved || !previous.wasGrounded || !blockers.includes(ground)) return;
    let isCarried = false;
    if (previous.hasNewFrame) {
      const ownFrame = copyPlacement(character.placed, createPlacement());
      copyPlacement(previous.lastFrame().placed, character.placed);
      character.measure();
      isCarried = this.followGround(ground);
      const { x, y } = character;
      copyPlacement(ownFrame, character.placed);
      character.measure();
      character.goTo(x, y);
    }
    if (!isCarried) this.followGround(ground);
  }

  /** Returns false, and stays, if the game has put the character in a wall that has not moved. */
  private followGround(ground: Blocker): boolean {
    const { character } = this;
    const { blockers } = character;
    const { pointX: x, pointY: y } = character.previous;
    const [dx, dy] = [ground.driftX(x, y) - x, ground.driftY(x, y) - y];
    character.look(dx, dy);
    const passed = blockers.list.slice(0, blockers.count).filter((blocker) => {
      if (!blocker.hasMoved) return !blocker.isOneWay && character.overlaps(blocker);
      // A lift may be made of many colliders, and all that go with the ground count as the ground.
      const offset = Math.abs(blocker.driftX(x, y) - x - dx) + Math.abs(blocker.driftY(x, y) - y - dy);
      return offset < SKIN * character.pixel || character.overlaps(blocker);
    });
    if (passed.some(({ hasMoved }) => !hasMoved)) return false;
    this.carriers = [ground, ...passed];
    const filter: Filter = ({ collider }) => (passed.includes(collider) ? false : undefined);
    // A wall stops only the part of the carry that goes into it.
    const left = 1 - character.advance(dx, dy, filter);
    character.advance(0, dy * left, filter);
    character.advance(dx * left, 0, filter);
    return true;
  }

  private travel(outcome: MoveOutcome): void {
    const { character, motion, pusher, local } = this;
    const { x, y, pixel, settings } = character;
    const mode = settings.maxSlope > 0 ? this.walk : this.slide;
    const { slipped } = mode;
    slipped.dx = slipped.dy = 0;
    mode.move(motion);
    character.goTo(tidy(character.x, x, motion.dx, pixel), tidy(character.y, y, motion.dy, pixel));
    // Casts and overlaps round differently, and the overlap has the last word.
    const hasMoved = character.x !== x || character.y !== y;
    if (hasMoved && ((pusher.shoves.size === 0 && mode.isInVain(x, y, motion)) || character.overlapping() !== null)) {
      character.goTo(x, y);
      pusher.reset();
    }
    const least = character.hits.length > 0 ? LEAST_MOTION * pixel : Infinity;
    outcome.onWall = (x + motion.dx - character.x - slipped.dx) * Math.sign(motion.dx) > least;
    outcome.onCeiling = motion.dy < 0 && character.y + slipped.dy - y - motion.dy > least;
    const ground = motion.dy >= 0 ? this.walk.ground() : null;
    this.ground = ground;
    if (ground === null) return;
    const { isFlat, normalX, normalY, faceNormalX, faceNormalY } = ground;
    outcome.grounded = true;
    outcome.groundId = ground.id;
    const normal = isFlat ? local.inWorld(faceNormalX, faceNormalY) : local.inWorld(normalX, normalY);
    ({ dx: outcome.groundNormalX, dy: outcome.groundNormalY } = normal);
  }
}

/** Takes the rounding of many slices off a motion that was, in truth, all of what was asked or none of it. */
function tidy(end: number, start: number, asked: number, pixel: number): number {
  if (Math.abs(end - start - asked) < ROUNDING * pixel) return start + asked;
  return Math.abs(end - start) < ROUNDING * pixel ? start : end;
}
