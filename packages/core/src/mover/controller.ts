// Works a move out, stage by stage: the carry, the step out, the motion that was asked, and the lift of its riders.
// Nothing in the space changes until the mover writes the result.

import type { Broadphase } from "../broadphase/broadphase";
import type { FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import type { Way } from "../continuous/move-log";
import type { Motion } from "../geometry";
import { ROW_SHIFT } from "../layout";
import { withRoom } from "../lists";
import { copyPlacement, createPlacement, type Placed } from "../transform/placed";
import { type Blocker, Blockers, LocalFrame } from "./blockers";
import { clamp } from "./cast-shape";
import { Character, type Filter } from "./character";
import { Depenetration } from "./depenetration";
import type { LocalHit } from "./hit";
import { type MoverMemory, NO_ID } from "./memory";
import { type MoveOptions, type MoveOutcome, Settings } from "./options";
import { Pusher } from "./push";
import { Slide } from "./slide";
import { GROUND_GAP, LEAST_MOTION, ROUNDING, SKIN } from "./tuning";
import { Walk } from "./walk";

export const NO_IDS: readonly number[] = Object.freeze([]);

export class Controller {
  readonly settings = new Settings();
  readonly local = new LocalFrame();
  readonly character: Character;
  readonly pusher: Pusher;
  readonly depenetration: Depenetration;
  private readonly walk: Walk;
  private readonly slide: Slide;
  private readonly motion = { dx: 0, dy: 0 };
  private readonly ownFrame = createPlacement();
  private ground: LocalHit | null = null;
  /** What went with its ground in the carry. */
  private carriers: Blocker[] = [];

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
    private readonly memory: MoverMemory,
  ) {
    const { settings, local } = this;
    const shoves = new Map<number, Motion>();
    const create = (): Character => new Character(new Blockers(present, broadphase, local, shoves), memory);
    this.character = create();
    this.pusher = new Pusher(this.character, create(), shoves, settings, memory);
    this.walk = new Walk(this.character, settings, this.pusher);
    this.slide = new Slide(this.character, settings, this.pusher);
    this.depenetration = new Depenetration(this.character, settings, this.walk, memory);
  }

  /** `settings` has read the options. It leaves the character at the move's end, and the shoves with the pusher. */
  run(
    start: Placed,
    slot: number,
    root: number,
    filterData: FilterData,
    asked: Motion,
    options: MoveOptions,
  ): MoveOutcome {
    const { character, settings, local, motion, pusher } = this;
    const { blockers } = character;
    local.set(start, settings.up);
    motion.dx = local.across(asked.dx, asked.dy);
    motion.dy = local.down(asked.dx, asked.dy);
    pusher.root = root;
    if (pusher.shoves.size > 0) pusher.shoves.clear();
    blockers.begin(options, settings.oneWay, slot, root, filterData);
    local.enter(copyPlacement(start, character.placed));
    character.begin(slot, motion.dy, settings.stepHeight);
    character.look(
      clamp(motion.dx, -character.size, character.size),
      clamp(motion.dy, -character.size, character.size),
    );
    if (this.isInOpenSpace()) {
      character.stepTo(0 + motion.dx, 0 + motion.dy);
      return this.begin(local.inWorld(motion.dx, motion.dy));
    }

    const riders = pusher.findRiders();
    if (riders !== null) blockers.setRiders(riders);
    let outcome = this.attempt();
    if (riders !== null) blockers.setRiders(null);
    if (riders !== null && !outcome.stuck && !pusher.lift(riders)) {
      character.restart();
      outcome = this.attempt();
    }
    if (outcome.stuck) pusher.reset();
    // Whatever is within the whole margin is remembered, in case it comes at the mover.
    character.look(0, 0, 1);
    return outcome;
  }

  /** Notes the mover, which has been written to the table, and the blockers around it. */
  remember(slot: number, isStuck: boolean): void {
    const { character, ground, local, settings } = this;
    const { blockers, previous, oneWay } = character;
    const { colliders } = this.present;
    const state = this.memory.open(colliders.rows, slot, blockers.margin);
    state.layers = settings.layers;
    state.oneWay = settings.oneWay;
    state.failure = isStuck ? this.depenetration.failure : null;
    state.hasWeight = settings.maxSlope > 0 && (state.hasWeight || ground !== null || this.motion.dy > 0);
    if (isStuck) return;
    const under =
      ground === null ? (oneWay.isDropping ? previous.ground : null) : blockers.at(colliders.slotOf(ground.id));
    colliders.read(slot, state.placed);
    state.wasFree = true;
    state.serial = this.memory.serial;
    state.groundId = under === null ? NO_ID : under.id;
    state.count = 0;
    state.keys = withRoom(state.keys, 2 * blockers.count + 2);
    state.rows = withRoom(state.rows, (blockers.count + 1) << ROW_SHIFT);
    for (let i = 0; i < blockers.count; i++)
      if (blockers.list[i] !== under) state.add(blockers.list[i], colliders.rows);
    if (under === null) return;
    state.add(under, colliders.rows);
    const x = ground === null ? under.driftX(previous.pointX, previous.pointY) : ground.x;
    const y = ground === null ? under.driftY(previous.pointX, previous.pointY) : ground.y;
    state.stance = ground === null ? "dropping" : under.isOneWay ? "one-way" : "solid";
    state.pointX = local.originX + local.worldX(x, y);
    state.pointY = local.originY + local.worldY(x, y);
    state.lean = ground === null ? 0 : ground.normalX;
  }

  /** For a move that was not stuck. */
  addTo(way: Way): void {
    this.character.addTo(way, this.local);
    for (const { id } of [...this.carriers, ...this.depenetration.inside]) way.blockers.add(id);
    for (const root of this.pusher.shoves.keys()) way.blockers.add(root);
    if (this.ground !== null) way.blockers.add(this.ground.id);
  }

  /** The outcome of a move that has met nothing yet. */
  begin({ dx, dy }: Motion): MoveOutcome {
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
    if (previous.isDisturbed || (previous.wasGrounded && this.settings.snapDistance > 0)) return false;
    for (let i = 0; i < blockers.count; i++)
      if (!character.isClearOf(blockers.list[i], 2 * GROUND_GAP * character.pixel)) return false;
    return true;
  }

  private attempt(): MoveOutcome {
    const { character, local, depenetration } = this;
    const outcome = this.begin(STILL);
    this.walk.begin();
    if (this.settings.carry) this.carry();
    const { x, y } = character;
    if (!depenetration.run()) {
      character.goTo(0, 0);
      const stuckIn = Array.from(depenetration.inside, ({ id }) => id).sort((a, b) => a - b);
      return Object.assign(outcome, { stuck: true, stuckIn });
    }
    if (x !== 0 || y !== 0) outcome.carried = local.inWorld(x, y);
    if (character.x !== x || character.y !== y) outcome.pushed = local.inWorld(character.x - x, character.y - y);
    this.travel(outcome);
    outcome.dx = local.worldX(character.x, character.y);
    outcome.dy = local.worldY(character.x, character.y);
    outcome.hits = character.hits;
    return outcome;
  }

  /** The point that it stood on goes where the ground has taken it. A new frame may be in a wall, so the last frame is cast. */
  private carry(): void {
    const { character, ownFrame } = this;
    const { previous, blockers } = character;
    const { ground } = previous;
    if (ground === null || !previous.wasGrounded || !ground.hasMoved || !blockers.includes(ground)) return;
    let isCarried = false;
    if (previous.hasNewFrame) {
      copyPlacement(character.placed, ownFrame);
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
    const { x, y, pixel } = character;
    const mode = this.settings.maxSlope > 0 ? this.walk : this.slide;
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
    const normalX = ground.isFlat ? ground.faceNormalX : ground.normalX;
    const normalY = ground.isFlat ? ground.faceNormalY : ground.normalY;
    outcome.grounded = true;
    outcome.groundId = ground.id;
    outcome.groundNormalX = local.worldX(normalX, normalY);
    outcome.groundNormalY = local.worldY(normalX, normalY);
  }
}

const STILL: Motion = { dx: 0, dy: 0 };

/** Takes the rounding of many slices off a motion that was, in truth, all of what was asked or none of it. */
function tidy(end: number, start: number, asked: number, pixel: number): number {
  if (Math.abs(end - start - asked) < ROUNDING * pixel) return start + asked;
  return Math.abs(end - start) < ROUNDING * pixel ? start : end;
}
