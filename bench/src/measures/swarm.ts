import { flatbushPairs, readBoxes } from "../boxes";
import { type Art, swarmOf } from "../scenes";
import { expectCount, race } from "../timing";

export interface SwarmResult {
  hitmask: number;
  flatbush: number;
  candidates: number;
  touching: number;
}

/** The whole ECS step against flatbush, which gets the boxes of the step before. */
export function measureSwarm(art: Art, count: number): SwarmResult {
  const { world, collisions, entities, move } = swarmOf(art, count);
  const boxes = new Float64Array(4 * count);
  let expected = 0;
  collisions.step(world);
  const times = race({
    rounds: Math.min(Math.max(2e6 / count, 4), 600),
    before() {
      readBoxes(collisions, entities, boxes);
      expected = collisions.stats.candidates;
      move();
    },
    contestants: {
      hitmask: () => collisions.step(world),
      flatbush: () => expectCount("flatbush's box pairs", flatbushPairs(boxes), expected),
    },
  });
  return { ...times, candidates: collisions.stats.candidates, touching: collisions.stats.touching };
}
