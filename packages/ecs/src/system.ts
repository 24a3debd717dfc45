// The system as a game sees it: plain functions, none of which needs `this`.

import type { World } from "bitecs";
import { Runner } from "./runner";
import type { CollisionSystem, CollisionSystemOptions } from "./types";

/** Pixel collision for one world. Call its `step` once a frame, after things have moved. */
export function createCollisionSystem<W extends World>(world: W, options: CollisionSystemOptions): CollisionSystem<W> {
  const runner = new Runner(world, options);
  const { Transform, Sprite, Collider } = runner.components;
  // Whatever a space offers besides these is a question, and the system passes it on.
  const { events, stats, set, remove, sync, moveInColumns, ...offered } = runner.space;
  const { step, move, refresh, touching, teleport, snapshot, restore, ...questions } = offered;

  return {
    ...passOn(questions, runner),
    Transform,
    Sprite,
    Collider,
    events,
    stats,
    step(stepped) {
      runner.step(stepped);
      return world;
    },
    attach(eid, values = {}) {
      runner.wake().layout.attach(world, eid, values);
      return eid;
    },
    begun: (self, other) => runner.wake().collisions.begun(self, other),
    colliding: (self, other) => runner.wake().collisions.colliding(self, other),
    ended: (self, other) => runner.wake().collisions.ended(self, other),
    touching: (a, b) => runner.wake().space.touching(a, b),
    move: (eid, motion, moveOptions) => runner.move(eid, motion, moveOptions),
    refresh: (eid) => runner.refresh(eid),
    snapshot: (out) => runner.snapshot(out),
    restore: (saved) => runner.restore(saved),
    teleport: (eid) => runner.wake().space.teleport(eid),
    dispose: () => runner.dispose(),
  };
}

function passOn<T extends Record<string, (...args: never[]) => unknown>>(questions: T, runner: Runner): T {
  const entries = Object.entries(questions).map(([name, question]) => [
    name,
    (...args: never[]) => runner.ask(question, ...args),
  ]);
  return Object.fromEntries(entries);
}
