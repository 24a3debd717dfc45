// This file also runs in the browser.

import type { Swarm } from "../../../packages/demo/src/scenes/swarm/rules";
import { flatbushPairs, readBoxes } from "../peers/boxes";
import { expectCount, type Figures, race } from "../timing";

/** The whole ECS step against flatbush, which gets the boxes of the step before. */
export function measureSwarm({ world, collisions, entities, move }: Swarm): Figures {
  const boxes = new Float64Array(4 * entities.length);
  let expected = 0;
  move();
  collisions.step(world);
  const times = race({
    rounds: Math.min(Math.max(2e6 / entities.length, 4), 600),
    before() {
      readBoxes(collisions, entities, boxes);
      expected = collisions.stats.candidates;
      move();
    },
    contestants: {
      hitmask: () => collisions.step(world),
      // Boxes that only share an edge count for flatbush, and 32-bit positions make a few.
      flatbush: () => expectCount("flatbush's box pairs", flatbushPairs(boxes), expected, 0.001),
    },
  });
  return { ...times, candidates: collisions.stats.candidates, touching: collisions.stats.touching };
}
