import type { Motion } from "../geometry";
import type { QueryFilter } from "../search/filter";
import type { SpaceHit } from "../search/hit";

/** How a mover treats what it meets. Up is -y. */
export interface MoveOptions extends QueryFilter {
  /** Layers that block only from above, and not while the mover overlaps them. */
  oneWay?: number;
  /** The tallest ledge that is walked up. Default 0. A ledge of one pixel is even then, unless that pixel is large beside the mover. */
  stepHeight?: number;
  /** The deepest drop that a grounded mover follows. Default 0. */
  snapDistance?: number;
  /** The steepest slope that counts as ground, in radians. Default 50 degrees. 0 suits a top-down game. */
  maxSlope?: number;
}

/** The motion achieved, and what was met on the way. */
export interface MoveResult extends Motion {
  /** It ended on ground, and was not asked to rise. */
  grounded: boolean;
  /** The collider that it stands on, when it is grounded. */
  groundId: number | null;
  /** It began inside a blocker and found no free place nearby, so it has not moved. */
  stuck: boolean;
  /** What blocked it, in order. A face that it meets again and again in a row is listed once. */
  hits: readonly SpaceHit[];
}

/** What `move` returns. */
export interface MoveOutcome extends MoveResult {}
