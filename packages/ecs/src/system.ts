// The system is a thin layer over a space: query, sync, step.

import { $internal, type World } from "bitecs";
import { createSpace } from "hitmask/core";
import { Collisions } from "./collisions";
import { createComponents } from "./components";
import { Layout } from "./layout";
import { checkWorld, Members } from "./members";
import { Reports } from "./reports";
import { Tagger } from "./tag";
import { checkComponent, checkQuery } from "./terms";
import type { CollisionSystem, CollisionSystemOptions } from "./types";

/** Pixel collision for one world. Call its `step` once a frame, after things have moved. */
export function createCollisionSystem<W extends World>(world: W, options: CollisionSystemOptions): CollisionSystem<W> {
  checkWorld(world);
  const space = createSpace(options);
  const { masks, angleUnit, tag, components = createComponents(options.capacity) } = options;
  const { Transform, Sprite, Collider } = components;
  const { query = [Transform, Sprite, Collider] } = options;
  checkQuery(query);
  checkComponent("tag", tag);
  const layout = new Layout(components, query, options.columns ?? {});
  const source = { masks, columns: layout.columns, angleUnit };
  // Refuses bad masks, columns or unit before the world is touched.
  space.sync([], source);

  const collisions = new Collisions(world, space.events);
  const reports = new Reports(layout, options.onInvalid);
  const tagger = tag === undefined ? undefined : new Tagger(world, tag);
  const members = new Members(world, query, components, (eid, had) => {
    collisions.noteLeaving(eid, had);
    reports.forget(eid);
    space.remove(eid);
  });
  let hasStepped = false;
  let isStepping = false;
  let isDisposed = false;

  function wake(): void {
    if (isDisposed) throw new Error("This collision system was disposed. Make a new one with createCollisionSystem.");
    if (members.noticeReset()) hasStepped = false;
  }

  function step(stepped: W): W {
    wake();
    if (stepped !== world)
      throw new TypeError("step takes the world that its system was made for. Make one for each world.");
    if (isStepping)
      throw new Error("step was called from inside a step, by onInvalid or an observer. Call it afterwards.");
    const leftOut = space.sync(members.commit(), source);
    space.step();
    collisions.noteStep();
    hasStepped = true;
    // The step is complete, and the game's own code may run.
    isStepping = true;
    try {
      tagger?.update(space.events, collisions);
      reports.tell(leftOut);
    } finally {
      isStepping = false;
    }
    return world;
  }

  /** The space, ready to be asked. */
  function ask(): typeof space {
    wake();
    if (!hasStepped) space.sync(members.peek(), source);
    return space;
  }

  function loops(): Collisions {
    wake();
    return collisions;
  }

  return {
    Transform,
    Sprite,
    Collider,
    events: space.events,
    stats: space.stats,
    step,
    attach(eid, values = {}) {
      wake();
      layout.attach(world, eid, values);
      return eid;
    },
    begun: (self, other) => loops().current(false, self, other),
    colliding: (self, other) => loops().current(true, self, other),
    ended: (self, other) => loops().ended(self, other),
    touching: space.touching,
    placed: (eid, out) => ask().placed(eid, out),
    queryPoint: (x, y, filter) => ask().queryPoint(x, y, filter),
    queryRect: (rect, filter) => ask().queryRect(rect, filter),
    queryMask: (placed, filter) => ask().queryMask(placed, filter),
    dispose() {
      if (isDisposed) return;
      isDisposed = true;
      // deleteWorld leaves nothing to clean up.
      if (!($internal in world)) return;
      members.dispose();
      tagger?.clear();
    },
  };
}
