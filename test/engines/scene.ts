// A recorded scene: every input comes from a seed, through arithmetic that all engines round alike.
import { createWorld } from "bitecs";
import { createMaskStore } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { createCave, createQuestions } from "./action";
import { playCrowd } from "./crowd";
import { createDigest } from "./digest";
import { createSwarm } from "./swarm";

const STEPS = 3000;

/** Returns the digest of the swarm's events, the digest of every answer, and how many of each kind there were. */
export function playScene() {
  const world = createWorld();
  const masks = createMaskStore();
  const system = createCollisionSystem(world, { masks, capacity: 100 });
  const updateSwarm = createSwarm(world, system, masks);

  const [discrete, everything] = [createDigest(), createDigest()];
  const counts = {};
  function record(kind, answer) {
    counts[kind] = (counts[kind] ?? 0) + (answer === null ? 0 : 1);
    everything.add(answer);
  }

  const askQuestions = createQuestions(system, record);
  const updateCave = createCave(masks, record);

  for (let step = 0; step < STEPS; step++) {
    updateSwarm();
    system.step(world);
    const { count, a, b, phase, removed, fraction } = system.events;
    for (let i = 0; i < count; i++) {
      const event = [step, a[i], b[i], phase[i], removed[i]];
      discrete.add(event);
      record("events", [event, fraction[i]]);
    }
    askQuestions();
    updateCave();
  }
  playCrowd(record);
  return { discrete: discrete.text(), everything: everything.text(), counts };
}
