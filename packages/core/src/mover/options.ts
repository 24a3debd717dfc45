// What a move takes and returns.

import { checkFinite, checkObject, checkRange, refuse } from "../check";
import { checkBits } from "../colliders/filter-data";
import type { Motion, Point } from "../geometry";
import { MAX_POSITION } from "../limits";
import { checkFilter, type QueryFilter } from "../queries/filter";
import type { SpaceHit } from "../queries/hit";
import { flagOf } from "../transform/place";

/** How a mover treats what it meets. */
export interface MoveOptions extends QueryFilter {
  /** Layers whose surfaces block only a mover that is on or above them. */
  oneWay?: number;
  /** The tallest ledge that is walked up. Default 0. A ledge of one pixel is even then, unless that pixel is large beside the mover. */
  stepHeight?: number;
  /** The deepest drop that a grounded mover follows. Default 0. */
  snapDistance?: number;
  /** The steepest slope that counts as ground, in radians. Default 50 degrees. 0 suits a top-down game. */
  maxSlope?: number;
  /** First follow the ground of the last move, as far as that has moved and turned since. Default false. */
  carry?: boolean;
  /** Layers whose blockers are pushed along. Default none. */
  push?: number;
  /** The farthest that it slips sideways to get past a corner, in world units. Default 0. */
  cornerSlip?: number;
  /** The longest step out of a blocker, in world units. Default: twice as far as the blocker came, plus a pixel; or, if it has not moved, twice the mover's longer side. */
  maxPushOut?: number;
  /** Which way is up, of any length but 0. Default (0, -1). */
  up?: Point;
}

/** The motion achieved, and what was met on the way. */
export interface MoveResult extends Motion {
  /** It ended on ground, and was not asked to rise. */
  grounded: boolean;
  /** The collider that it stands on, when it is grounded. */
  groundId: number | null;
  /** It began inside a blocker and found no free place nearby on its own side, so it has not moved. */
  stuck: boolean;
  /** What blocked it, in order. A face that it meets again and again in a row is listed once. */
  hits: readonly SpaceHit[];
}

/** What `move` returns. */
export interface MoveOutcome extends MoveResult {
  /** Something too steep or too tall to walk on took away motion across `up`. */
  onWall: boolean;
  /** Something overhead took away motion along `up`. */
  onCeiling: boolean;
  /** The other colliders that this move pushed or lifted, ascending. A root stands for its parts. */
  shoved: readonly number[];
  /** The blockers that it is stuck in, ascending. Empty unless `stuck`. */
  stuckIn: readonly number[];
  /** The ground's smoothed normal. 0 unless `grounded`. */
  groundNormalX: number;
  /** The ground's smoothed normal. 0 unless `grounded`. */
  groundNormalY: number;
  /** The part of dx and dy that came from `carry`. */
  carried: Motion;
  /** The part of dx and dy that came from stepping out. */
  pushed: Motion;
}

const DEFAULT_MAX_SLOPE = (50 * Math.PI) / 180;
const DEFAULT_UP = { x: 0, y: -1 };

export type Settings = ReturnType<typeof settingsOf>;

/** A move's options, checked and with nothing left out. */
export function settingsOf(options: MoveOptions) {
  checkFilter(options);
  const { layers, oneWay = 0, push = 0, stepHeight = 0, snapDistance = 0, cornerSlip = 0 } = options;
  const { maxSlope = DEFAULT_MAX_SLOPE, carry = false, maxPushOut, up = DEFAULT_UP } = options;
  checkBits("oneWay", oneWay);
  checkBits("push", push);
  checkRange("stepHeight", stepHeight, 0, MAX_POSITION);
  checkRange("snapDistance", snapDistance, 0, MAX_POSITION);
  checkRange("cornerSlip", cornerSlip, 0, MAX_POSITION);
  checkRange("maxSlope, in radians,", maxSlope, 0, Math.PI / 2);
  if (maxPushOut !== undefined) checkRange("maxPushOut", maxPushOut, 0, Infinity);
  checkObject("up", up, "a direction such as { x: 0, y: -1 }");
  checkFinite("up.x", up.x);
  checkFinite("up.y", up.y);
  if (up.x === 0 && up.y === 0) refuse("The length of up", 0, "above 0");
  const carries = flagOf("carry", carry) === 1;
  return { layers, oneWay, push, stepHeight, snapDistance, cornerSlip, maxSlope, carries, maxPushOut, up };
}
