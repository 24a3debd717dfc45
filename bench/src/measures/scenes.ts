import { createRandom } from "../../../packages/demo/src/random";
import { type Art, moversScene, type Scene, swarmOf } from "../scenes";
import { type Figures, race } from "../timing";

/** A scene's step, taking turns with that of swarm(10,000). */
export function measureScene(art: Art, scene: Scene): Figures {
  const swarm = swarmOf(art, 10_000);
  const times = race({
    rounds: 120,
    before() {
      swarm.move();
      scene.move();
    },
    contestants: { swarm: () => swarm.collisions.step(swarm.world), scene: () => scene.collisions.step(scene.world) },
  });
  return { ...times, touching: scene.collisions.stats.touching };
}

/** Microseconds a `move`, for this many between steps: in the swarm alone, and with 90,000 more colliders elsewhere. */
export function measureMovers(art: Art, moves: number): Figures {
  const scenes = [moversScene(art, 0), moversScene(art, 90_000)];
  const [alone, crowded] = scenes.map(({ collisions }) => {
    const random = createRandom(3);
    return (): void => {
      for (let eid = 1; eid <= moves; eid++) collisions.move(eid, { dx: random(-3, 3), dy: random(-3, 3) });
    };
  });
  const times = race({
    rounds: 30,
    before() {
      for (const { world, collisions, move } of scenes) {
        move();
        collisions.step(world);
      }
    },
    contestants: { alone, crowded },
  });
  return { alone: (1000 * times.alone) / moves, crowded: (1000 * times.crowded) / moves };
}

/** A step of swarm(10,000), and one that is followed by a query. */
export function measureQueryAfterStep(art: Art): Figures {
  const [plain, asked] = [swarmOf(art, 10_000), swarmOf(art, 10_000)];
  const random = createRandom(4);
  return race({
    rounds: 300,
    before() {
      plain.move();
      asked.move();
    },
    contestants: {
      plain: () => plain.collisions.step(plain.world),
      asked() {
        asked.collisions.step(asked.world);
        asked.collisions.queryRect({ x: random(0, asked.side), y: random(0, asked.side), width: 200, height: 200 });
      },
    },
  });
}
