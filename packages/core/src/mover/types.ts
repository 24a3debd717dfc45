import type { Motion, Point } from "../geometry";
import type { QueryFilter } from "../queries/filter";
import type { SpaceHit } from "../queries/hit";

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
  /** The longest step out of a blocker, in world units. Default: twice the mover's longer side, or 16 of its pixels if that is more. */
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
