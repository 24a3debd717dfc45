// The gait of a top-down game: every surface is a wall, and what is left of the motion runs along it.

import type { Motion } from "../geometry";
import { SpaceHit } from "../queries/hit";
import type { Body } from "./body";
import { ROUNDING, STAIR } from "./rules";
import { clamp } from "./shape";
import { copyHit } from "./track";
import { type Gait, travel } from "./travel";

/** Pixels. A face that goes on for this long is a wall of its own, and no stair. */
const LONGEST_TREAD = 8;
/** A move that loses ground is tried again for this many pixels, but no more than this many times. */
const TRIAL_LENGTH = 16;
const MAX_TRIALS = 32;
/** Pixels. How far ahead of its start the trials must get. */
const LEAST_GAIN = 1 / 8;

export class Slide implements Gait {
  readonly isClinging = false;
  private readonly hit = new SpaceHit();

  constructor(private readonly body: Body) {}

  lengthOf({ dx, dy }: Motion): number {
    return Math.sqrt(dx * dx + dy * dy);
  }

  stride(): number {
    return 0;
  }

  follow(dx: number, dy: number): void {
    const { body } = this;
    const hit = copyHit(body.lastHit(), this.hit);
    const pixel = Math.max(body.grain, body.pixel);
    const isSlope = this.isOnStairs(hit, pixel);
    const normalX = isSlope ? hit.normalX : hit.faceNormalX;
    const normalY = isSlope ? hit.normalY : hit.faceNormalY;
    const into = dx * normalX + dy * normalY;
    const alongX = dx - into * normalX;
    const alongY = dy - into * normalY;
    const left = 1 - body.advance(alongX, alongY);
    if (left === 0) return;

    // In a corner, the second wall would send it back. Otherwise this is a stair, to be hopped.
    const next = body.noteHit();
    const intoNext = dx * next.normalX + dy * next.normalY;
    if ((dx - intoNext * next.normalX) * alongX + (dy - intoNext * next.normalY) * alongY <= 0) return;
    const { x, y } = body;
    const lift = STAIR * pixel * body.advance(normalX * STAIR * pixel, normalY * STAIR * pixel);
    if (body.advance(alongX * left, alongY * left) === 1) body.advance(-normalX * lift, -normalY * lift);
    else body.goTo(x, y);
  }

  /** Getting over a stair may lose ground for a move or two. It is in vain if more of the same moves never win that back. */
  isInVain(startX: number, startY: number, motion: Motion): boolean {
    const { body } = this;
    const { x, y } = body;
    const length = this.lengthOf(motion);
    const least = 1e3 * ROUNDING * body.pixel * length;
    let isAhead = (x - startX) * motion.dx + (y - startY) * motion.dy > least;
    if (isAhead || body.track.hitCount === 0) return false;
    body.track.isPaused = true;
    for (let trials = clamp((TRIAL_LENGTH * body.grain) / length, 2, MAX_TRIALS); trials > 0 && !isAhead; trials--) {
      travel(body, motion, this);
      isAhead = (body.x - startX) * motion.dx + (body.y - startY) * motion.dy > LEAST_GAIN * body.pixel * length;
    }
    body.track.isPaused = false;
    body.goTo(x, y);
    return !isAhead;
  }

  /** The smoothed normal also leans near the end of a flat wall. Stairs rise on one side and fall on the other. */
  private isOnStairs(hit: SpaceHit, pixel: number): boolean {
    const { body } = this;
    const lean = Math.sign(hit.normalY * hit.faceNormalX - hit.normalX * hit.faceNormalY);
    const downX = -hit.faceNormalY * lean * LONGEST_TREAD * pixel;
    const downY = hit.faceNormalX * lean * LONGEST_TREAD * pixel;
    if (lean === 0 || body.probe(-downX, -downY) === 1) return false;
    const { x, y } = body;
    body.advance(downX, downY);
    const fallsAway = body.probe((-hit.faceNormalX * pixel) / 4, (-hit.faceNormalY * pixel) / 4) === 1;
    body.goTo(x, y);
    return fallsAway;
  }
}
