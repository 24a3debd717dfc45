import type { Broadphase } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import { AreaQueries } from "./area-queries";
import { CastQueries } from "./cast-queries";
import { NO_FILTER } from "./filter";
import type { Searches } from "./types";

export function createSearches(colliders: Colliders, broadphase: Broadphase): Searches {
  const areas = new AreaQueries(colliders, broadphase);
  const casts = new CastQueries(colliders, broadphase);
  return {
    queryPoint: (x, y, filter = NO_FILTER) => areas.atPoint(x, y, filter),
    queryRect: (rect, filter = NO_FILTER) => areas.inRect(rect, filter),
    queryMask: (placed, filter = NO_FILTER) => areas.underMask(placed, filter),
    raycast: (ray, filter = NO_FILTER, out) => casts.raycast(ray, filter, out),
    sweep: (id, motion, filter = NO_FILTER, out) => casts.sweep(id, motion, filter, out),
  };
}
