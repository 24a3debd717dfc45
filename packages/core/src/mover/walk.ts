// The gait of a platformer. Each slice goes across first, over whatever can be climbed, and then up or
// down, off whatever is too steep to stand on. Ground takes none of dx, and gravity adds none to it.

import type { Motion } from "../geometry";
import { type Body, HAIR, STAIR } from "./body";
import { Footing, LIP } from "./footing";
import type { Gait } from "./travel";

const UP = -1;
const DOWN = 1;
/** Pixels. How far onto a ledge one step goes, and how near below it the ground must be for it to stand. */
const TOEHOLD = 1 / 4;
const GROUND_GAP = 1 / 16;
/** Pixels. A shorter probe would slip, within the tolerance, along a face that is nearly upright. */
const GROUND_PROBE = 4;

export class Walk implements Gait {
  isClinging = false;
  private readonly footing: Footing;

  constructor(
    private readonly body: Body,
    private readonly rules: { maxSlope: number; stepHeight: number; snapDistance: number },
  ) {
    this.footing = new Footing(body, rules.maxSlope);
  }

  lengthOf({ dx }: Motion): number {
    return Math.abs(dx);
  }

  follow(dx: number, dy: number): void {
    const { body, rules } = this;
    this.goAcross(dx);
    const hasLanded = this.goVertically(dy);
    if (dy < 0 || rules.snapDistance === 0) return;
    if (hasLanded || !this.isClinging) {
      this.isClinging = hasLanded || this.groundId() !== null;
      return;
    }
    const { x, y } = body;
    body.advance(0, rules.snapDistance);
    this.isClinging = this.groundId() !== null;
    if (!this.isClinging) body.goBack(x, y);
  }

  /** The collider that it stands on, or null when there is none or it would slide off. */
  groundId(): number | null {
    const { body } = this;
    const { x, y } = body;
    const gap = GROUND_GAP * body.ownPixel;
    let id: number | null = null;
    const drop = GROUND_PROBE * body.ownPixel;
    if (body.advance(0, drop) * drop < gap) {
      id = body.lastHit().id;
      if (this.slideOff(gap) > 0) id = null;
    }
    body.goBack(x, y);
    return id;
  }

  private goAcross(dx: number): void {
    const { body, footing } = this;
    const goal = body.x + dx;
    while (!body.isSpent && body.advance(goal - body.x, 0) < 1) {
      const { x } = body;
      // What slicing has rounded off is no reason to climb a stair.
      if (Math.abs(goal - x) < 1e-9 * body.pixel) return;
      const hit = body.noteHit();
      const { faceNormalX, faceNormalY } = hit;
      const looksSteep = footing.looksSteep(hit, UP);
      // A face that is ground itself, as on a turned floor, is followed.
      if (Math.abs(faceNormalY) >= footing.cosine && footing.steepSide(hit, Math.sign(faceNormalY)) === 0) {
        body.advance(goal - x, (-(goal - x) * faceNormalX) / faceNormalY);
      }
      if (Math.abs(body.x - x) > 1e-6 * body.pixel) continue;
      if (!this.stepOver(goal - body.x, UP, looksSteep) && !this.stepOver(goal - body.x, DOWN, false)) return;
      // A step is a hair long at the least. Going back from there is as good as being there.
      if ((goal - body.x) * dx <= 0) return void body.advance(goal - body.x, 0);
    }
  }

  /** Lifts, goes a little way across and sets down again; and stays there if that was a stair, a ledge or ground. */
  private stepOver(dx: number, up: number, looksSteep: boolean): boolean {
    const { body, footing } = this;
    const { x, y, pixel, stair } = body;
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
      if (!isLow) body.goBack(x, y);
      return isLow;
    }
    const isGentle = !looksSteep && footing.isGentle(side, up, pixel);
    if (isLow && isGentle) return true;
    body.goBack(x, y);
    if (up === DOWN || !(isGentle || footing.isGentleNearby(side, up, pixel)) || this.groundId() === null) return false;
    body.goBack(landedX, landedY);
    return true;
  }

  private hop(back: number, run: number, lift: number): boolean {
    const { body } = this;
    const { x, y } = body;
    body.advance(-back, 0);
    const isOver = body.advance(0, lift) > 0 && body.advance(x + run - body.x, 0) === 1;
    if (isOver) body.advance(0, y - body.y);
    else body.goBack(x, y);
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
    const { x, y, pixel } = body;
    const side = footing.steepSide(body.lastHit(), -Math.sign(dy));
    if (side === 0) return 0;
    body.advance(0, -Math.sign(dy) * LIP * pixel);
    body.advance(side * footing.tread * pixel, 0);
    body.advance(0, y + dy - body.y);
    const gained = (body.y - y) * Math.sign(dy);
    if (gained < 1e-6 * pixel) {
      body.goBack(x, y);
      return 0;
    }
    body.advance(x - body.x, 0);
    return gained;
  }
}
