import type { Motion, Ray, Rect } from "../geometry";
import type { Placed } from "../transform/placed";
import type { QueryFilter } from "./filter";
import type { SpaceHit } from "./hit";

/** The questions that are put to all colliders at once. */
export interface Searches {
  /** The colliders that have a solid pixel at this point. */
  queryPoint(x: number, y: number, filter?: QueryFilter): number[];
  /** The colliders whose solid pixels share area with this rectangle. */
  queryRect(rect: Rect, filter?: QueryFilter): number[];
  /** The colliders that overlap this placed mask. */
  queryMask(placed: Placed, filter?: QueryFilter): number[];
  /** The first collider along a segment. */
  raycast(ray: Ray, filter?: QueryFilter, out?: SpaceHit): SpaceHit | null;
  /** The first collider that `id` would hit on its way. Nothing moves. Throws on an unknown id. */
  sweep(id: number, motion: Motion, filter?: QueryFilter, out?: SpaceHit): SpaceHit | null;
}
