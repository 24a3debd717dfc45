// What a space should say, from every pair and with no cache.
import { overlaps, Phase } from "hitmask/core";

/** The event columns as rows of [a, b, phase, removed]. */
export function rowsOf({ count, a, b, phase, removed }) {
  return Array.from({ length: count }, (_, i) => [a[i], b[i], phase[i], removed[i]]);
}

export const layersMeet = (p, q) => (p.layer & q.collidesWith) !== 0 && (q.layer & p.collidesWith) !== 0;

/** Colliders are objects, so one that takes another's id is still another. */
export function createModel() {
  const colliders = new Map();
  let touching = [];
  return {
    colliders,
    set(id, placed, options = {}) {
      if (!colliders.has(id)) colliders.set(id, { id, layer: 1, collidesWith: -1 });
      Object.assign(colliders.get(id), { placed }, options);
    },
    remove: (id) => colliders.delete(id),
    where: (isHit) =>
      [...colliders.values()]
        .filter(isHit)
        .map(({ id }) => id)
        .sort((p, q) => p - q),
    step() {
      const all = [...colliders.values()];
      const now = all.flatMap((p) =>
        all.filter((q) => p.id < q.id && layersMeet(p, q) && overlaps(p.placed, q.placed)).map((q) => [p, q]),
      );
      const isIn = (pairs, [p, q]) => pairs.some(([r, s]) => p === r && q === s);
      const isGone = (collider) => colliders.get(collider.id) !== collider;
      const ends = touching
        .filter((pair) => !isIn(now, pair))
        .map(([p, q]) => [p.id, q.id, Phase.End, isGone(p) + 2 * isGone(q)]);
      const rest = now.map(([p, q]) => [p.id, q.id, isIn(touching, [p, q]) ? Phase.Stay : Phase.Begin, 0]);
      touching = now;
      return [...ends, ...rest].sort((p, q) => p[0] - q[0] || p[1] - q[1]);
    },
  };
}
