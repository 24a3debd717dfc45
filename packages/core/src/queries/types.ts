import type { Motion, Ray, Rect } from "../geometry";
import type { Placed } from "../transform/placed";
import type { QueryFilter } from "./filter";
import type { SpaceHit } from "./hit";

/** The solid point of a space that is nearest to another point. */
export interface NearestPoint {
  /** The collider that it belongs to. */
  id: number;
  x: number;
  y: number;
  distance: number;
}

/** The questions that are put to all colliders at once. */
export interface Searches {
  /** The colliders that have a solid pixel at this point. */
  queryPoint(x: number, y: number, filter?: QueryFilter): number[];
  /** The colliders whose solid pixels share area with this rectangle. */
  queryRect(rect: Rect, filter?: QueryFilter): number[];
  /** The colliders whose solid pixels share area with the true circle. */
  queryCircle(circle: { x: number; y: number; radius: number }, filter?: QueryFilter): number[];
  /** The colliders that overlap this placed mask. */
  queryMask(placed: Placed, filter?: QueryFilter): number[];
  /** The nearest solid point within `limit`, default Infinity. Inside a collider, the distance is 0. */
  nearest(x: number, y: number, limit?: number, filter?: QueryFilter): NearestPoint | null;
  /** The first collider along a segment. */
  raycast(ray: Ray, filter?: QueryFilter, out?: SpaceHit): SpaceHit | null;
  /** Each collider's first hit along a segment, by fraction and then by id. */
  raycastAll(ray: Ray, filter?: QueryFilter): SpaceHit[];
  /** The first collider that `id` would hit on its way. Nothing moves. Throws on an unknown id. */
  sweep(id: number, motion: Motion, filter?: QueryFilter, out?: SpaceHit): SpaceHit | null;
  /** `sweep` for a placed mask that is not in the space. */
  sweepMask(placed: Placed, motion: Motion, filter?: QueryFilter, out?: SpaceHit): SpaceHit | null;
}
