// How a motion is spent, and how it is spent in a game seen from above.
//
// A move is a straight flight until something is hit, a thin slice of the motion in contact with it, and a flight again.
// Slices are about a pixel long, so one long move ends where many short ones do.

import { clamp, type Motion, type Point } from "../geometry";
import { lengthOf } from "../transform/matrix";
import { type Character, refuseLongMove } from "./character";
import { LocalHit } from "./hit";
import type { Pusher } from "./push";
import * as T from "./tuning";

export abstract class MotionMode {
  /** The blocked motion that went into slipping round a corner. */
  readonly slipped = { dx: 0, dy: 0 };
  /** Whether it follows the ground even where nothing is in its way. */
  protected isClinging = false;

  constructor(
    protected readonly character: Character,
    protected readonly pusher: Pusher,
  ) {}

  /** Moves the character by as much of a motion as it can without slicing it, and returns that share. */
  protected stride?(dx: number, dy: number): number;
  /** Moves the character by a slice, as far as the surface allows. */
  protected abstract follow(dx: number, dy: number): void;
  /** Whether the move that took the character from there to here is one half of a jitter, and is better not made. */
  abstract isInVain(startX: number, startY: number, motion: Motion): boolean;
  abstract move(motion: Motion): void;

  /** `length` is that of the motion, as far as the size of slices goes. */
  protected travel({ dx, dy }: Motion, length: number): void {
    const { character } = this;
    for (let left = 1, walked = 0; left > 0; character.progress = 1 - left) {
      let { x, y } = character;
      const stride = this.stride?.(dx * left, dy * left) ?? 0;
      left *= 1 - stride;
      if (stride === 0 && !this.isClinging) {
        left *= 1 - character.advance(dx * left, dy * left);
        if (left === 0) return;
        character.progress = 1 - left;
        character.noteHit();
        ({ x, y } = character);
      }
      const slice = stride > 0 ? 0 : Math.min(left, Math.max(character.surfacePixel / length, 1 / T.MAX_SLICES));
      if (slice > 0) this.follow(dx * slice, dy * slice);
      const pixels = lengthOf(character.x - x, character.y - y) / character.surfacePixel;
      // The next slice would be the same as this one.
      if (pixels < T.ROUNDING) return;
      left -= slice;
      walked += Math.min(pixels, T.MAX_WALK / 4);
      if (walked > T.MAX_WALK) refuseLongMove();
    }
  }

  /**
   * For a character that a face has stopped: shifts it along the face, towards the nearest place within `cornerSlip` from
   * which it can go on. Returns how much of the budget that took, or -1 if there is no such place.
   */
  protected slip(normalX: number, normalY: number, budget: number): number {
    const { character } = this;
    const { cornerSlip } = character.settings;
    if (cornerSlip === 0) return -1;
    const { x, y, stopper } = character;
    const pixel = Math.min(character.pixel, character.surfacePixel);
    const [onX, onY] = [-normalX * pixel, -normalY * pixel];
    const step = Math.max(pixel, cornerSlip / T.MAX_SLIP_PLACES);
    let best = Infinity;
    for (let side = -1; side <= 1; side += 2) {
      const [sideX, sideY] = [-normalY * side, normalX * side];
      const room = cornerSlip * character.goTo(x, y).probe(sideX * cornerSlip, sideY * cornerSlip);
      const first = Math.abs(character.toGridOf(stopper, sideX, sideY));
      for (let next = first; next < Math.min(room, Math.abs(best)) + step; next += step) {
        const shift = Math.min(next, room);
        if (character.goTo(x + sideX * shift, y + sideY * shift).probe(onX, onY) < 1) continue;
        character.goTo(character.x + onX, character.y + onY);
        const least = shift * (1 - character.probe(-sideX * shift, -sideY * shift));
        if (least < Math.abs(best) - T.SKIN * pixel) best = least * side;
        break;
      }
    }
    character.goTo(x, y);
    if (best === Infinity) return -1;
    const shift = clamp(best, -budget, budget);
    character.advance(-normalY * shift, normalX * shift);
    this.slipped.dx -= normalX * Math.abs(shift);
    this.slipped.dy -= normalY * Math.abs(shift);
    return Math.abs(shift);
  }
}

/** Every surface is a wall, and what is left of the motion runs along it. */
export class Slide extends MotionMode {
  private readonly hit = new LocalHit();
  private readonly start = { x: 0, y: 0 };
  private length = 0;

  move(motion: Motion): void {
    ({ x: this.start.x, y: this.start.y } = this.character);
    this.length = lengthOf(motion.dx, motion.dy);
    this.character.progress = 0;
    this.travel(motion, this.length);
  }

  /** Getting over a stair may lose ground for a move or two. It is in vain if more of the same moves never win that back. */
  isInVain(startX: number, startY: number, motion: Motion): boolean {
    const { character, length, pusher, slipped } = this;
    const { x, y, hits, legsEnd, pixel } = character;
    const gain = (): number => ((character.x - startX) * motion.dx + (character.y - startY) * motion.dy) / length;
    if (hits.length === 0 || gain() > T.LEAST_MOTION * pixel || slipped.dx !== 0 || slipped.dy !== 0) return false;
    character.hits = [];
    let trials = clamp((T.TRIAL_LENGTH * character.surfacePixel) / length, 2, T.MAX_TRIALS);
    // It has lost once it comes back to where it has been.
    const visited = [{ x: startX, y: startY }];
    const isHere = (at: Point): boolean => lengthOf(character.x - at.x, character.y - at.y) < T.SKIN * length;
    for (; trials > 0 && gain() <= T.LEAST_GAIN * pixel && !visited.some(isHere); trials--) {
      visited.push({ x: character.x, y: character.y });
      this.move(motion);
    }
    const isInVain = gain() <= T.LEAST_GAIN * pixel;
    pusher.reset();
    slipped.dx = slipped.dy = 0;
    Object.assign(character, { x, y, hits, legsEnd });
    return isInVain;
  }

  protected follow(dx: number, dy: number): void {
    const { character } = this;
    const { x, y } = character;
    const hit = this.hit.copy(character.lastHit());
    const { faceNormalX, faceNormalY } = hit;
    const into = -dx * faceNormalX - dy * faceNormalY;
    const budget = lengthOf(dx, dy);
    if (this.pusher.push(-faceNormalX * into, -faceNormalY * into)) {
      character.advance(-faceNormalX * into, -faceNormalY * into);
      return void character.advance(dx + faceNormalX * into, dy + faceNormalY * into);
    }
    const isHeadOn = Math.abs(dx * faceNormalY - dy * faceNormalX) <= T.HEAD_ON * into;
    const spent = isHeadOn ? this.slip(faceNormalX, faceNormalY, budget) : -1;
    if (spent >= 0) return void character.advance(faceNormalX * (spent - budget), faceNormalY * (spent - budget));
    this.runAlong(hit, dx, dy);

    // A hop may have taken it farther than it was asked to go. Then it gets there round the stair, over several slices.
    const { x: goalX, y: goalY } = character;
    const allowed = this.length * character.progress + budget;
    if (lengthOf(goalX - this.start.x, goalY - this.start.y) <= allowed * (1 + 1e-12)) return;
    const share = budget / lengthOf(goalX - x, goalY - y);
    const left = budget * (1 - character.goTo(x, y).advance((goalX - x) * share, (goalY - y) * share));
    if (left === 0) return;
    const { faceNormalX: faceX, faceNormalY: faceY } = character.lastHit();
    const along = clamp((goalY - character.y) * faceX - (goalX - character.x) * faceY, -left, left);
    character.advance(-faceY * along, faceX * along);
  }

  private runAlong(hit: LocalHit, dx: number, dy: number): void {
    const { character } = this;
    const pixel = Math.max(character.surfacePixel, character.pixel);
    const isSlope = this.isOnSlope(hit, pixel);
    const normalX = isSlope ? hit.normalX : hit.faceNormalX;
    const normalY = isSlope ? hit.normalY : hit.faceNormalY;
    const into = dx * normalX + dy * normalY;
    const alongX = dx - into * normalX;
    const alongY = dy - into * normalY;
    const left = 1 - character.advance(alongX, alongY);
    if (left === 0) return;

    // In a corner, the second wall would send it back. Otherwise this is a stair, to be hopped.
    const next = character.noteHit();
    const intoNext = dx * next.normalX + dy * next.normalY;
    if ((dx - intoNext * next.normalX) * alongX + (dy - intoNext * next.normalY) * alongY <= 0) return;
    const { x, y } = character;
    const lift = T.STAIR * pixel * character.advance(normalX * T.STAIR * pixel, normalY * T.STAIR * pixel);
    if (character.advance(alongX * left, alongY * left) === 1) character.advance(-normalX * lift, -normalY * lift);
    else character.goTo(x, y);
  }

  /**
   * The smoothed normal also leans near the end of a flat wall. A slope falls away on one side, and either rises on the
   * other or, like the crown of a disc, falls by just a stair.
   */
  private isOnSlope({ normalX, normalY, faceNormalX, faceNormalY }: LocalHit, pixel: number): boolean {
    const { character } = this;
    const { x, y } = character;
    const lean = Math.sign(normalY * faceNormalX - normalX * faceNormalY);
    if (lean === 0) return false;
    const [downX, downY] = [-faceNormalY * lean * pixel, faceNormalX * lean * pixel];
    const rises = character.probe(-downX * T.LONGEST_TREAD, -downY * T.LONGEST_TREAD) < 1;
    const stride = rises ? T.LONGEST_TREAD : 1;
    let drop = 0;
    for (let run = 0; run < T.LONGEST_TREAD && drop < 1 / 4; run += stride) {
      character.advance(downX * stride, downY * stride);
      const depth = rises ? 1 / 4 : T.TALLEST_RISER;
      drop = depth * character.probe(-faceNormalX * depth * pixel, -faceNormalY * depth * pixel);
    }
    character.goTo(x, y);
    return drop >= 1 / 4 && drop < T.TALLEST_RISER;
  }
}
