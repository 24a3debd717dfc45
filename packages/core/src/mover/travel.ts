// A move is a straight flight until something is hit, a thin slice of the motion in contact with it,
// and a flight again. Slices are about a pixel long, so one long move ends where many short ones do.

import type { Motion } from "../geometry";
import type { Body } from "./body";
import { ROUNDING } from "./rules";

/** However long the motion, it is cut no finer than this. */
const MAX_SLICES = 4096;

/** How a mover behaves against a surface. */
export interface Gait {
  /** Whether it follows the ground even where nothing is in its way. */
  readonly isClinging: boolean;
  /** The length of a motion, as far as the size of slices goes. */
  lengthOf(motion: Motion): number;
  /** Moves the body by as much of a motion as it can without slicing it, and returns that share. */
  stride(dx: number, dy: number): number;
  /** Moves the body by a slice, as far as the surface allows. */
  follow(dx: number, dy: number): void;
  /** Whether the move that took the body from there to here is one half of a jitter, and is better not made. */
  isInVain(startX: number, startY: number, motion: Motion): boolean;
}

export function travel(body: Body, motion: Motion, gait: Gait): void {
  const { dx, dy } = motion;
  const length = gait.lengthOf(motion);
  for (let left = 1; left > 0 && !body.isSpent; ) {
    const stride = gait.stride(dx * left, dy * left);
    if (stride > 0) {
      left *= 1 - stride;
      body.progress = 1 - left;
      continue;
    }
    if (!gait.isClinging) {
      const fraction = body.advance(dx * left, dy * left);
      if (fraction === 1) return;
      body.progress += left * fraction;
      left *= 1 - fraction;
      body.noteHit();
    }
    const { x, y } = body;
    const slice = Math.min(left, Math.max(body.grain / length, 1 / MAX_SLICES));
    gait.follow(dx * slice, dy * slice);
    // The next slice would be the same as this one.
    if (Math.abs(body.x - x) + Math.abs(body.y - y) < ROUNDING * body.grain) return;
    left -= slice;
    body.progress = 1 - left;
  }
}
