// Walking, as in a platformer. Each slice goes across first, over whatever can be climbed, and then up or down, off
// whatever is too steep to stand on. Ground takes none of dx, and gravity adds none to it.
//
// A pixel's own faces cannot tell ground from steep slopes: a cliff has level treads, and a gentle hill has upright
// risers. So the walker feels ahead with casts, which also take in its own shape and every collider near it.
//
//        ahead and up: free?           . '#          Ground lets it rise along the steepest
//                                  . '  ###          slope allowed. A steep slope is in the
//                              [ ]'  ######          way of that, and falls faster behind it.
//                            ##############
//
// `up` is -1 for floors and 1 for ceilings, which are floors upside down. `side` is -1 or 1 along x.

import type { Motion } from "../geometry";
import { Turn } from "../transform/turn";
import { LocalHit } from "./hit";
import { MotionMode } from "./slide";
import * as T from "./tuning";

const UP = -1;
const DOWN = 1;

export class Walk extends MotionMode {
  /** The rise of the steepest ground for each unit across, and the cosine of its angle. */
  private grade = 0;
  cosine = 0;
  /** Pixels. No tread of a steep slope is this long. */
  private tread = 0;
  /** Cosines of the angles below which a smoothed normal is surely ground, and above which it surely is not. */
  private surelyGround = 0;
  private surelySteep = 0;
  private maxSlope = Number.NaN;
  /** It stands on ground that was level where it last looked. */
  private isOnLevel = false;
  /** Where it last asked for the ground, and the answer. */
  private askedX = 0;
  private askedY = 0;
  private isGrounded = false;
  private gap = 0;
  private readonly groundHit = new LocalHit();

  /** Comes first in each move, also for a mover that slides and is only asked what it stands on. */
  begin(): void {
    const { maxSlope } = this.character.settings;
    this.askedX = Number.NaN;
    if (maxSlope === this.maxSlope) return;
    const turn = new Turn();
    const { cos, sin } = turn.set({ rotation: maxSlope });
    this.maxSlope = maxSlope;
    this.cosine = cos - 1e-9;
    this.grade = sin < T.MAX_GRADE * cos ? sin / cos : T.MAX_GRADE;
    this.tread = Math.min(2 + 1 / this.grade, T.FAR_PROBE);
    this.surelyGround = turn.set({ rotation: maxSlope / 2 }).cos;
    this.surelySteep = turn.set({ rotation: maxSlope + T.NORMAL_ERROR }).cos;
  }

  move(motion: Motion): void {
    const { character } = this;
    const { previous, pixel, settings } = character;
    const isAsItWas = motion.dy >= 0 && previous.wasGrounded && !previous.isShifted && !previous.hasNewFrame;
    const wasLevel = isAsItWas && previous.state?.lean === 0;
    this.isOnLevel = wasLevel && character.probe(0, T.GROUND_PROBE * pixel) * T.GROUND_PROBE < T.GROUND_GAP;
    this.isClinging = false;
    if (motion.dy >= 0 && (settings.snapDistance > 0 || settings.oneWay !== 0)) {
      const stands = this.isOnLevel || this.ground() !== null;
      this.isClinging = stands && settings.snapDistance > 0;
      // A shorter frame, or ground that has sunk, has left it a little above the ground.
      const hasLeft = !stands && previous.wasGrounded && (previous.hasNewFrame || !previous.isShifted);
      if (hasLeft && settings.snapDistance > 0) this.snap();
      character.oneWay.isOnGround = stands || this.isClinging;
    }
    this.travel(motion, Math.abs(motion.dx));
  }

  /** From level ground to ground at the same level, with nothing in the way, there is nothing to feel for. */
  protected override stride(dx: number, dy: number): number {
    const { character } = this;
    if (!this.isOnLevel) return 0;
    const { x, y } = character;
    const share = Math.min(1, (T.STRIDE * character.surfacePixel) / Math.abs(dx));
    const ground = character.advance(dx * share, 0) === 1 ? this.ground() : null;
    this.isOnLevel = ground !== null && ground.normalX === 0 && this.gap < T.ROUNDING * character.pixel;
    if (ground === null || !this.isOnLevel) character.goTo(x, y);
    else if (dy > 0) character.noteHit(ground);
    return this.isOnLevel ? share : 0;
  }

  protected follow(dx: number, dy: number): void {
    this.goAcross(dx);
    const hasLanded = this.goVertically(dy);
    if (dy < 0 || this.character.settings.snapDistance === 0) return;
    if (hasLanded || !this.isClinging) this.isClinging = hasLanded || this.ground() !== null;
    else this.snap();
  }

  /** At the foot of a steep slope it would get up a stair and slip back, again and again. It keeps the ground that it has instead. */
  isInVain(startX: number, startY: number, { dx, dy }: Motion): boolean {
    const { character } = this;
    const { x, y } = character;
    const rounding = T.LEAST_MOTION * character.pixel;
    const gain = dx === 0 ? -Math.abs(x - startX) : (x - startX) * Math.sign(dx);
    const isNear = Math.max(Math.abs(x - startX), Math.abs(y - startY)) < T.WIDEST_JITTER * character.surfacePixel;
    if (dy < 0 || !character.previous.wasGrounded || !isNear) return false;
    const hasRisen = y < startY - rounding;
    const isBlocked = gain < Math.abs(dx) - rounding;
    const stands = this.ground() !== null;
    const slips = !stands && (isBlocked || this.gap < T.GROUND_GAP * character.pixel);
    if (!(gain < -rounding || (hasRisen && slips) || (gain < rounding && (hasRisen || !stands)))) return false;
    character.goTo(startX, startY);
    const stood = this.ground() !== null;
    character.goTo(x, y);
    return stood;
  }

  /** What it stands on, or null when there is nothing or it would slide off. The record is reused. */
  ground(): LocalHit | null {
    const { character, groundHit } = this;
    const { x, y } = character;
    if (!(Math.abs(x - this.askedX) + Math.abs(y - this.askedY) < T.ROUNDING * character.pixel)) {
      const drop = T.GROUND_PROBE * character.pixel;
      this.askedX = x;
      this.askedY = y;
      this.gap = character.advance(0, drop) * drop;
      this.isGrounded = this.gap < T.GROUND_GAP * character.pixel;
      if (this.isGrounded) groundHit.copy(character.lastHit());
      this.isGrounded &&= !this.slideOff(T.GROUND_GAP * character.pixel);
      character.goTo(x, y);
    }
    return this.isGrounded ? groundHit : null;
  }

  private snap(): void {
    const { character } = this;
    const { x, y } = character;
    character.advance(0, character.settings.snapDistance);
    this.isClinging = this.ground() !== null;
    if (!this.isClinging) character.goTo(x, y);
  }

  private goAcross(dx: number): void {
    const { character } = this;
    const goal = character.x + dx;
    let mayPush = true;
    while (character.advance(goal - character.x, 0) < 1) {
      const { x } = character;
      // What slicing has rounded off is no reason to climb a stair.
      if (Math.abs(goal - x) < T.ROUNDING * character.surfacePixel) return;
      const hit = character.noteHit();
      // A push casts too, so the cast is made again, whether or not anything gave way.
      if (mayPush && character.settings.push !== 0) {
        mayPush = this.pusher.push(goal - x, 0);
        continue;
      }
      const { faceNormalX, faceNormalY } = hit;
      const looksSteep = hit.normalY * UP < this.surelySteep;
      // A face that is ground itself, as on a turned floor, is followed.
      if (Math.abs(faceNormalY) >= this.cosine && this.steepSide(hit, Math.sign(faceNormalY)) === 0) {
        character.advance(goal - x, (-(goal - x) * faceNormalX) / faceNormalY);
      }
      if (Math.abs(character.x - x) > T.LEAST_MOTION * character.surfacePixel) continue;
      const shoves = this.pusher.shoves.size > 0 ? new Map(this.pusher.shoves) : undefined;
      if (!this.stepOver(goal - character.x, UP, looksSteep) && !this.stepOver(goal - character.x, DOWN, false)) {
        return void this.pusher.reset(shoves);
      }
      mayPush = true;
      // A step is a skin long at the least. Going back from there is as good as being there.
      if ((goal - character.x) * dx <= 0) return void character.advance(goal - character.x, 0);
    }
  }

  /** Lifts, goes a little way across and sets down again; and stays there if that was a stair, a ledge or ground. */
  private stepOver(dx: number, up: number, looksSteep: boolean): boolean {
    const { character } = this;
    const { x, y, surfacePixel: pixel, stair } = character;
    const side = Math.sign(dx);
    const run = side * Math.min(Math.max(Math.abs(dx), T.SKIN * pixel), T.TOEHOLD * pixel);
    // The step height counts from the ground, so that it adds nothing to a jump.
    const { stepHeight } = character.settings;
    const step = up === UP ? stepHeight * (1 - character.probe(0, stepHeight)) : 0;
    const ledge = Math.max(stair, step + 1e-3 * pixel);
    const riser = Math.max(ledge, (T.STAIR + this.grade) * pixel);
    // The least lift first, for a doorway with no room to spare. Last with a step back, from under a stair that overhangs.
    const hop = (back: number, lift: number): boolean => this.hop(back, run, up * lift);
    if (!hop(0, pixel) && !hop(0, riser) && !hop(side * pixel, riser)) return false;

    const { x: landedX, y: landedY } = character;
    const isLow = Math.abs(landedY - y) <= ledge;
    const isLevel = this.isLevel(side, up, pixel);
    const isGentle = !isLevel && !looksSteep && this.isGentle(side, up, pixel);
    if (isLow && (isLevel || isGentle)) return true;
    character.goTo(x, y);
    if (isLevel || up === DOWN || !(isGentle || this.isGentleNearby(side, up, pixel)) || !this.ground()) return false;
    character.goTo(landedX, landedY);
    return true;
  }

  private hop(back: number, run: number, lift: number): boolean {
    const { character } = this;
    const { x, y } = character;
    character.advance(-back, 0);
    const goesAcross = (): boolean => character.advance(x + run - character.x, 0) === 1;
    const isOver =
      character.advance(0, lift) > 0 && (goesAcross() || (this.pusher.push(x + run - character.x, 0) && goesAcross()));
    if (isOver) character.advance(0, y - character.y);
    else character.goTo(x, y);
    return isOver;
  }

  /** Returns whether ground or a ceiling stopped it. */
  private goVertically(dy: number): boolean {
    const { character } = this;
    let goal = character.y + dy;
    // What it stands on is ground, and is not pushed.
    let mayPush = dy < 0 && character.settings.push !== 0;
    while (character.advance(0, goal - character.y) < 1) {
      character.noteHit();
      if (mayPush) mayPush = this.pusher.push(0, goal - character.y);
      else if (!this.slideOff(goal - character.y)) {
        const spent = dy < 0 ? this.slip(0, 1, character.y - goal) : -1;
        if (spent <= 0) return true;
        goal = Math.min(goal + spent, character.y);
      }
    }
    return false;
  }

  /** After a vertical sweep was stopped: steps off a steep slope's tread, goes on, and comes back to the slope. Returns whether it got on. */
  private slideOff(dy: number): boolean {
    const { character } = this;
    const { x, y, surfacePixel: pixel } = character;
    const side = this.steepSide(character.lastHit(), -Math.sign(dy));
    if (side === 0) return false;
    character.advance(0, -Math.sign(dy) * T.LIP * pixel);
    character.advance(side * this.tread * pixel, 0);
    character.advance(0, y + dy - character.y);
    const hasGained = (character.y - y) * Math.sign(dy) >= T.LEAST_MOTION * pixel;
    if (hasGained) character.advance(x - character.x, 0);
    else character.goTo(x, y);
    return hasGained;
  }

  /** The side to which it slides off the surface that it has just hit, or 0 when that is ground. */
  private steepSide(hit: LocalHit, up: number): number {
    if (hit.normalY * up >= this.surelyGround) return 0;
    const pixel = this.character.surfacePixel;
    const looksSteep = hit.normalY * up < this.surelySteep;
    const first = hit.normalX < 0 ? -1 : 1;
    for (const side of [first, -first]) {
      if (this.isLevel(-side, up, pixel) || (!looksSteep && this.isGentle(-side, up, pixel))) continue;
      if (this.fallsAway(side, up, pixel)) return side;
    }
    return 0;
  }

  private isLevel(side: number, up: number, pixel: number): boolean {
    return this.hasRoom(side * this.tread * pixel, up * T.SKIN * pixel);
  }

  /** Whether the steepest slope allowed, begun here, is clear of the ground some way ahead. */
  private isGentle(side: number, up: number, pixel: number): boolean {
    return this.hasRoom(side * (T.FAR_PROBE - 2 * T.SKIN) * pixel, up * (T.FAR_PROBE * this.grade + T.STRAY) * pixel);
  }

  /** Whether that slope is clear within a few pixels, as before a wall. */
  private isGentleNearby(side: number, up: number, pixel: number): boolean {
    for (let pixels = 1; pixels <= T.NEAR_PROBE; pixels++) {
      if (this.hasRoom(side * (pixels - 2 * T.SKIN) * pixel, up * (pixels * this.grade + T.SKIN) * pixel)) return true;
    }
    return false;
  }

  private hasRoom(run: number, rise: number): boolean {
    const { character } = this;
    const { x, y } = character;
    if (character.advance(0, rise) < 1) {
      // It may be under a stair that overhangs.
      character.advance(-Math.sign(run) * character.surfacePixel, 0);
      character.advance(0, y + rise - character.y);
    }
    const filter = character.settings.push === 0 ? undefined : this.pusher.seeThrough;
    const isFree = character.isClear(x + run - character.x, 0, filter);
    character.goTo(x, y);
    return isFree;
  }

  private fallsAway(side: number, up: number, pixel: number): boolean {
    const { character } = this;
    const { x, y } = character;
    let falls = false;
    character.advance(0, up * T.LIP * pixel);
    for (let pixels = 1; pixels <= T.FAR_PROBE && !falls && character.advance(side * pixel, 0) === 1; pixels++) {
      falls = character.isClear(0, y - character.y - up * (pixels * this.grade + T.SKIN) * pixel);
    }
    character.goTo(x, y);
    return falls;
  }
}
