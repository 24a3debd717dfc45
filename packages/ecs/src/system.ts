// The system as a game sees it: plain functions, none of which needs `this`.

import type { World } from "bitecs";
import { Runner } from "./runner";
import type { CollisionSystem, CollisionSystemOptions } from "./types";

/** Pixel collision for one world. Call its `step` once a frame, after things have moved. */
export function createCollisionSystem<W extends World>(world: W, options: CollisionSystemOptions): CollisionSystem<W> {
  const runner = new Runner(world, options);
  const { Transform, Sprite, Collider } = runner.components;
  const { events, stats } = runner.space;

  return {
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
    placed: (eid, out) => runner.ask().placed(eid, out),
    queryPoint: (x, y, filter) => runner.ask().queryPoint(x, y, filter),
    queryRect: (rect, filter) => runner.ask().queryRect(rect, filter),
    queryMask: (placed, filter) => runner.ask().queryMask(placed, filter),
    contact: (a, b, out) => runner.ask().contact(a, b, out),
    raycast: (ray, filter, out) => runner.ask().raycast(ray, filter, out),
    sweep: (eid, motion, filter, out) => runner.ask().sweep(eid, motion, filter, out),
    move: (eid, motion, moveOptions) => runner.move(eid, motion, moveOptions),
    teleport: (eid) => runner.wake().space.teleport(eid),
    dispose: () => runner.dispose(),
  };
}
