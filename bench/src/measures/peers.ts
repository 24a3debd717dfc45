import boxIntersect from "box-intersect";
import { createMaskStore, createSpace, type Placed } from "hitmask/core";
import { flatbushPairs, readBoxes } from "../peers/boxes";
import { type Couple, coupleOf, tutorialOverlaps } from "../peers/loops";
import { check2dStep, rapierStep } from "../peers/rectangles";
import { type Art, drawMask, swarmOf } from "../scenes";
import { expectCount, type Figures, race } from "../timing";

const COUNT = 10_000;

/** Every contestant on swarm(10,000). Each one's count is checked against hitmask's for the same shapes. */
export async function measurePeers(art: Art): Promise<Figures> {
  const swarm = swarmOf(art, COUNT);
  const { world, collisions, entities } = swarm;
  collisions.step(world);
  const check2d = check2dStep(swarm);
  const rapier = await rapierStep(swarm);
  // A twin, a step ahead of the timed one, supplies what the peers are handed and what all must find.
  const twin = swarmOf(art, COUNT);
  const rectangles = createSpace();
  const masks = createMaskStore();
  masks.add({ ...art.sheet, frames: art.sheet.frames.map(({ width, height }) => drawMask(width, height, () => true)) });
  const columns = { ...twin.collisions.Transform, frame: twin.collisions.Sprite.frame };
  const boxes = new Float64Array(4 * COUNT);
  let boxLists: number[][] = [];
  let couples: Couple[] = [];

  function boxPairs(visit: (i: number, j: number) => void): void {
    boxIntersect(boxLists, (i, j) => void visit(i, j));
  }

  const { stats } = twin.collisions;
  return race({
    rounds: 20,
    before() {
      swarm.move();
      twin.move();
      twin.collisions.step(twin.world);
      rectangles.sync(entities, { masks, columns });
      rectangles.step();
      readBoxes(twin.collisions, entities, boxes);
      boxLists = Array.from(entities, (_, i) => [...boxes.subarray(4 * i, 4 * i + 4)]);
      const placed = Array.from(entities, (eid) => twin.collisions.placed(eid) as Placed);
      couples = [];
      boxPairs((i, j) => couples.push(coupleOf(placed[i], placed[j])));
    },
    contestants: {
      hitmask: () =>
        expectCount("hitmask's pairs", collisions.step(world) && collisions.stats.touching, stats.touching),
      flatbush: () => expectCount("flatbush's pairs", flatbushPairs(boxes), stats.candidates),
      boxIntersect() {
        let pairs = 0;
        boxPairs(() => pairs++);
        expectCount("box-intersect's pairs", pairs, stats.candidates);
      },
      rapier: () => expectCount("Rapier's pairs", rapier(), rectangles.stats.touching, 0.01),
      check2d: () => expectCount("check2d's pairs", check2d(), rectangles.stats.touching, 0.01),
      // It misses a few in a hundred.
      tutorial: () =>
        expectCount("The tutorial loop's pairs", couples.filter(tutorialOverlaps).length, stats.touching, 0.1),
    },
  });
}
