// The gait of a platformer. Each slice goes across first, over whatever can be climbed, and then up or
// down, off whatever is too steep to stand on. Ground takes none of dx, and gravity adds none to it.

import type { Motion } from "../geometry";
import { SpaceHit } from "../queries/hit";
import type { Body } from "./body";
import { type Footing, LIP } from "./footing";
import type { Past } from "./past";
import { HAIR, ROUNDING, type Rules, STAIR } from "./rules";
import { copyHit } from "./track";
import type { Gait } from "./travel";

const UP = -1;
const DOWN = 1;
/** Pixels. How far onto a ledge one step goes, and how near below it the ground must be for it to stand. */
const TOEHOLD = 1 / 4;
const GROUND_GAP = 1 / 16;
/** Pixels. A shorter probe would slip, within the tolerance, along a face that is nearly upright. */
const GROUND_PROBE = 4;
/** Pixels. How far it goes over level ground before it looks down again. */
const STRIDE = 4;
/** Pixels. No jitter on the stairs of a steep slope is wider or taller. */
const WIDEST_JITTER = 3;

export class Walk implements Gait {
  isClinging = false;
  /** It stands on ground that was level where it last looked. */
  private isOnLevel = false;
  private wasGrounded = false;
  /** Where it last asked for the ground, and the answer. */
  private askedX = 0;
  private askedY = 0;
  private isGrounded = false;
  private gap = 0;
  private readonly groundHit = new SpaceHit();

  constructor(
    private readonly body: Body,
    private readonly rules: Rules,
    private readonly footing: Footing,
  ) {}

  begin({ dy }: Motion, past: Past): void {
    const { body, rules } = this;
    this.askedX = Number.NaN;
    this.wasGrounded = past.wasGrounded;
    this.isClinging = this.isOnLevel = false;
    if (dy < 0 || rules.maxSlope === 0) return;
    // Feeling for the ground also tells the body whether it is on any, which counts at the foot of a one-way slope.
    const isAsItWas = past.wasGrounded && !past.isShifted && !past.hasNewFrame && past.lean === 0;
    this.isOnLevel = isAsItWas && body.probe(0, GROUND_PROBE * body.pixel) * GROUND_PROBE < GROUND_GAP;
    if (rules.snapDistance === 0 && rules.oneWay === 0) return;
    const stands = this.isOnLevel || this.ground() !== null;
    this.isClinging = stands && rules.snapDistance > 0;
    // A shorter frame, or ground that has sunk, has left it a little above the ground.
    if (!stands && past.wasGrounded && (past.hasNewFrame || !past.isShifted)) this.snap();
  }

  lengthOf({ dx }: Motion): number {
    return Math.abs(dx);
  }

  /** From level ground to ground at the same level, with nothing in the way, there is nothing to feel for. */
  stride(dx: number, dy: number): number {
    const { body } = this;
    if (!this.isOnLevel) return 0;
    const { x, y } = body;
    const share = Math.min(1, (STRIDE * body.grain) / Math.abs(dx));
    const ground = body.advance(dx * share, 0) === 1 ? this.ground() : null;
    this.isOnLevel = ground !== null && ground.normalX === 0 && this.gap < ROUNDING * body.pixel;
    if (ground === null || !this.isOnLevel) {
      body.goTo(x, y);
      return 0;
    }
    if (dy > 0) body.track.noteHit(ground, body.progress);
    return share;
  }

  follow(dx: number, dy: number): void {
    this.goAcross(dx);
    const hasLanded = this.goVertically(dy);
    if (dy < 0 || this.rules.snapDistance === 0) return;
    if (hasLanded || !this.isClinging) this.isClinging = hasLanded || this.ground() !== null;
    else this.snap();
  }

  /** At the foot of a steep slope it would get up a stair and slip back, again and again. It keeps the ground that it has instead. */
  isInVain(startX: number, startY: number, { dx, dy }: Motion): boolean {
    const { body } = this;
    const { x, y } = body;
    const rounding = 1e3 * ROUNDING * body.pixel;
    const gain = dx === 0 ? -Math.abs(x - startX) : (x - startX) * Math.sign(dx);
    const isNear = Math.max(Math.abs(x - startX), Math.abs(y - startY)) < WIDEST_JITTER * body.grain;
    if (dy < 0 || !this.wasGrounded || !isNear) return false;
    const hasRisen = y < startY - rounding;
    const isBlocked = gain < Math.abs(dx) - rounding;
    const stands = this.ground() !== null;
    const slips = !stands && (isBlocked || this.gap < GROUND_GAP * body.pixel);
    if (!(gain < -rounding || (hasRisen && slips) || (gain < rounding && (hasRisen || !stands)))) return false;
    body.goTo(startX, startY);
    const stood = this.ground() !== null;
    body.goTo(x, y);
    return stood;
  }

  /** What it stands on, or null when there is nothing or it would slide off. The record is reused. */
  ground(): SpaceHit | null {
    const { body, groundHit } = this;
    const { x, y } = body;
    if (!(Math.abs(x - this.askedX) + Math.abs(y - this.askedY) < ROUNDING * body.pixel)) {
      const drop = GROUND_PROBE * body.pixel;
      this.askedX = x;
      this.askedY = y;
      this.gap = body.advance(0, drop) * drop;
      this.isGrounded = this.gap < GROUND_GAP * body.pixel && !body.isSpent;
      if (this.isGrounded) copyHit(body.lastHit(), groundHit);
      this.isGrounded &&= this.slideOff(GROUND_GAP * body.pixel) === 0;
      body.goTo(x, y);
    }
    return this.isGrounded ? groundHit : null;
  }

  private snap(): void {
    const { body } = this;
    const { x, y } = body;
    if (this.rules.snapDistance === 0) return;
    body.advance(0, this.rules.snapDistance);
    this.isClinging = this.ground() !== null;
    if (!this.isClinging) body.goTo(x, y);
  }

  private goAcross(dx: number): void {
    const { body, footing } = this;
    const goal = body.x + dx;
    while (!body.isSpent && body.advance(goal - body.x, 0) < 1) {
      const { x } = body;
      // What slicing has rounded off is no reason to climb a stair.
      if (Math.abs(goal - x) < ROUNDING * body.grain) return;
      const hit = body.noteHit();
      const { faceNormalX, faceNormalY } = hit;
      const looksSteep = footing.looksSteep(hit, UP);
      // A face that is ground itself, as on a turned floor, is followed.
      if (Math.abs(faceNormalY) >= footing.cosine && footing.steepSide(hit, Math.sign(faceNormalY)) === 0) {
        body.advance(goal - x, (-(goal - x) * faceNormalX) / faceNormalY);
      }
      if (Math.abs(body.x - x) > 1e-6 * body.grain) continue;
      if (!this.stepOver(goal - body.x, UP, looksSteep) && !this.stepOver(goal - body.x, DOWN, false)) return;
      // A step is a hair long at the least. Going back from there is as good as being there.
      if ((goal - body.x) * dx <= 0) return void body.advance(goal - body.x, 0);
    }
  }

  /** Lifts, goes a little way across and sets down again; and stays there if that was a stair, a ledge or ground. */
  private stepOver(dx: number, up: number, looksSteep: boolean): boolean {
    const { body, footing } = this;
    const { x, y, grain: pixel, stair } = body;
    const side = Math.sign(dx);
    const run = side * Math.min(Math.max(Math.abs(dx), HAIR * pixel), TOEHOLD * pixel);
    // The step height counts from the ground, so that it adds nothing to a jump.
    const { stepHeight } = this.rules;
    const step = up === UP ? stepHeight * (1 - body.probe(0, stepHeight)) : 0;
    const ledge = Math.max(stair, step + 1e-3 * pixel);
    const riser = Math.max(ledge, (STAIR + footing.grade) * pixel);
    // The least lift first, for a doorway with no room to spare. Last with a step back, from under a stair that overhangs.
    const isOver =
      this.hop(0, run, up * pixel) || this.hop(0, run, up * riser) || this.hop(side * pixel, run, up * riser);
    if (!isOver) return false;

    const { x: landedX, y: landedY } = body;
    const isLow = Math.abs(landedY - y) <= ledge;
    if (footing.isLevel(side, up, pixel)) {
      if (!isLow) body.goTo(x, y);
      return isLow;
    }
    const isGentle = !looksSteep && footing.isGentle(side, up, pixel);
    if (isLow && isGentle) return true;
    body.goTo(x, y);
    if (up === DOWN || !(isGentle || footing.isGentleNearby(side, up, pixel)) || this.ground() === null) return false;
    body.goTo(landedX, landedY);
    return true;
  }

  private hop(back: number, run: number, lift: number): boolean {
    const { body } = this;
    const { x, y } = body;
    body.advance(-back, 0);
    const isOver = body.advance(0, lift) > 0 && body.advance(x + run - body.x, 0) === 1;
    if (isOver) body.advance(0, y - body.y);
    else body.goTo(x, y);
    return isOver;
  }

  /** Returns whether ground or a ceiling stopped it. */
  private goVertically(dy: number): boolean {
    const { body } = this;
    const goal = body.y + dy;
    while (!body.isSpent && body.advance(0, goal - body.y) < 1) {
      body.noteHit();
      if (this.slideOff(goal - body.y) === 0) return true;
    }
    return false;
  }

  /** After a vertical sweep was stopped: steps off a steep slope's tread, goes on, and comes back to the slope. Returns how far it got. */
  private slideOff(dy: number): number {
    const { body, footing } = this;
    const { x, y, grain: pixel } = body;
    const side = footing.steepSide(body.lastHit(), -Math.sign(dy));
    if (side === 0) return 0;
    body.advance(0, -Math.sign(dy) * LIP * pixel);
    body.advance(side * footing.tread * pixel, 0);
    body.advance(0, y + dy - body.y);
    const gained = (body.y - y) * Math.sign(dy);
    if (gained < 1e-6 * pixel) {
      body.goTo(x, y);
      return 0;
    }
    body.advance(x - body.x, 0);
    return gained;
  }
}
