// What the rules of every scene share. Rules know no DOM, so tests and benchmarks run them as they are.

import type { Point } from "hitmask/core";

/** How near two sprites are. */
export type Nearness = "apart" | "boxesMeet" | "touching";

/** A point with a normal: a `Contact` and a `Hit` both fit. */
export type ContactMark = Point & { normalX: number; normalY: number };

/** How far a user may shrink and grow a sprite. */
export const SCALE = { least: 0.25, most: 4 };
export const STEPS_PER_SECOND = 60;
export const FULL_TURN = 2 * Math.PI;
export const DEGREE = Math.PI / 180;

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
