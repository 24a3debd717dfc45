// This file also runs in the browser.

import type { Swarm } from "../../../packages/demo/src/scenes/swarm/rules";
import { flatbushPairs, readBoxes } from "../peers/boxes";
import { expectCount, type Figures, median, percentile, timesOf } from "../timing";

/**
 * The whole ECS step against flatbush, which gets the boxes of the step before. Their counts of box pairs may differ by
 * `leeway`, as a share: boxes that only share an edge count for flatbush, and 32-bit positions make a few.
 */
export function measureSwarm({ world, collisions, entities, move }: Swarm, leeway = 0.001): Figures {
  const boxes = new Float64Array(4 * entities.length);
  let expected = 0;
  move();
  collisions.step(world);
  const times = timesOf({
    rounds: Math.min(Math.max(3e6 / entities.length, 4), 6000),
    before() {
      readBoxes(collisions, entities, boxes);
      expected = collisions.stats.candidates;
      move();
    },
    contestants: {
      hitmask: () => collisions.step(world),
      flatbush: () => expectCount("flatbush's box pairs", flatbushPairs(boxes), expected, leeway),
    },
  });
  const { candidates, touching } = collisions.stats;
  const slowest = percentile(times.hitmask, 0.99);
  return { hitmask: median(times.hitmask), flatbush: median(times.flatbush), slowest, candidates, touching };
}

/** The very first step of a process, against flatbush once that is warm. */
export function measureFirstStep(swarm: Swarm): Figures {
  const start = performance.now();
  swarm.collisions.step(swarm.world);
  const hitmask = performance.now() - start;
  return { ...measureSwarm(swarm), hitmask };
}
