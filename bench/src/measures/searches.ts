// Questions to a whole space, in a small swarm and in a large one of the same density. Times are microseconds a call.

import { circleMask, createSpaceHit, place, type Ray, type SpaceQueries, traceColliders } from "hitmask/core";
import { createRandom } from "../../../packages/demo/src/random";
import { type Art, swarmOf } from "../scenes";
import { expectCount, type Figures, race } from "../timing";

const CALLS = 500;
/** The length of a ray or a sweep, and the side of a view. */
const REACH = 600;

const shell = circleMask(6);
const placedShell = place(shell);
const hit = createSpaceHit();
const isOdd = { where: (id: number): boolean => id % 2 === 1 };
const shooters = { ignore: [1, 2, 3, 5, 8, 13, 21, 34] };

/** Each asks about the place at which a ray begins, and returns how much it found. */
export const SEARCHES = {
  raycastAll: (space, ray) => space.raycastAll(ray).length,
  sweepMask: (space, ray) => +(space.sweepMask(place(shell, ray, placedShell), ray, undefined, hit) !== null),
  queryCircle: (space, { x, y }) => space.queryCircle({ x, y, radius: 150 }).length,
  nearest: (space, { x, y }) => +(space.nearest(x, y) !== null),
  ignore: (space, ray) => +(space.raycast(ray, shooters, hit) !== null),
  where: (space, ray) => +(space.raycast(ray, isOdd, hit) !== null),
  traceColliders(space, { x, y }) {
    let outlines = 0;
    traceColliders({ moveTo: () => outlines++, lineTo() {} }, space, { view: { x, y, width: REACH, height: REACH } });
    return outlines;
  },
} satisfies Record<string, (space: SpaceQueries, ray: Ray) => number>;

/** A swarm, with rays from random places inside it. */
function rangeOf(art: Art, count: number): { space: SpaceQueries; rays: Ray[] } {
  const { world, collisions } = swarmOf(art, count);
  collisions.step(world);
  const random = createRandom(15);
  const side = collisions.ids().reduce((most, id) => Math.max(most, collisions.Transform.x[id]), 0);
  const rays = Array.from({ length: CALLS }, () => {
    const angle = random(0, 2 * Math.PI);
    const [x, y] = [random(REACH, side - REACH), random(REACH, side - REACH)];
    return { x, y, dx: REACH * Math.cos(angle), dy: REACH * Math.sin(angle) };
  });
  return { space: collisions, rays };
}

/** For each of the searches, its time among `few` colliders as "<name>Few", and among `many` as "<name>Many". */
export function measureSearches(art: Art, few = 10_000, many = 100_000): Figures {
  const ranges = [rangeOf(art, few), rangeOf(art, many)];
  const figures: Figures = {};
  for (const [name, ask] of Object.entries(SEARCHES)) {
    const [amongFew, amongMany] = ranges.map(
      ({ space, rays }) =>
        () =>
          rays.reduce((found, ray) => found + ask(space, ray), 0),
    );
    expectCount(`Finds of ${name} in the larger swarm`, amongMany(), amongFew(), 0.25);
    const times = race({ rounds: name === "traceColliders" ? 3 : 16, contestants: { amongFew, amongMany } });
    figures[`${name}Few`] = (1000 * times.amongFew) / CALLS;
    figures[`${name}Many`] = (1000 * times.amongMany) / CALLS;
  }
  return figures;
}
