import type { Broadphase } from "../broadphase/broadphase";
import type { Present } from "../colliders/present";
import { AreaQueries } from "./area-queries";
import { CastQueries } from "./cast-queries";
import { NO_FILTER, type QueryFilter } from "./filter";
import { NearestQuery } from "./nearest";
import type { Searches } from "./types";

/** Queries with their scratch. A `where` may start a query while its own is under way, so each depth has its own. */
class Pool<Queries> {
  private readonly idle: Queries[] = [];
  private readonly plain: Queries;

  constructor(private readonly create: () => Queries) {
    this.plain = create();
  }

  /** For one query with this filter. Without a `where` nothing can interrupt it, so all such share their scratch. */
  take(filter: QueryFilter): Queries {
    return filter?.where === undefined ? this.plain : (this.idle.pop() ?? this.create());
  }

  /** Passes the answer on. The scratch of a query that threw never comes back. */
  release<Answer>(queries: Queries, answer: Answer): Answer {
    if (queries !== this.plain) this.idle.push(queries);
    return answer;
  }
}

export function createSearches(present: Present, broadphase: Broadphase): Searches {
  const areas = new Pool(() => new AreaQueries(present, broadphase));
  const casts = new Pool(() => new CastQueries(present, broadphase));
  const nearest = new Pool(() => new NearestQuery(present, broadphase));
  return {
    queryPoint(x, y, filter = NO_FILTER) {
      const queries = areas.take(filter);
      return areas.release(queries, queries.atPoint(x, y, filter));
    },
    queryRect(rect, filter = NO_FILTER) {
      const queries = areas.take(filter);
      return areas.release(queries, queries.inRect(rect, filter));
    },
    queryCircle(circle, filter = NO_FILTER) {
      const queries = areas.take(filter);
      return areas.release(queries, queries.inCircle(circle, filter));
    },
    queryMask(placed, filter = NO_FILTER) {
      const queries = areas.take(filter);
      return areas.release(queries, queries.underMask(placed, filter));
    },
    nearest(x, y, limit = Infinity, filter = NO_FILTER) {
      const query = nearest.take(filter);
      return nearest.release(query, query.find(x, y, limit, filter));
    },
    raycast(ray, filter = NO_FILTER, out) {
      const queries = casts.take(filter);
      return casts.release(queries, queries.raycast(ray, filter, out));
    },
    raycastAll(ray, filter = NO_FILTER) {
      const queries = casts.take(filter);
      return casts.release(queries, queries.raycastAll(ray, filter));
    },
    sweep(id, motion, filter = NO_FILTER, out) {
      const queries = casts.take(filter);
      return casts.release(queries, queries.sweep(id, motion, filter, out));
    },
    sweepMask(placed, motion, filter = NO_FILTER, out) {
      const queries = casts.take(filter);
      return casts.release(queries, queries.sweepMask(placed, motion, filter, out));
    },
  };
}
