// The peers that test turned rectangles. They keep their own bodies, so moving those is part of their time.

import RAPIER from "@dimforge/rapier2d-compat";
import { System } from "check2d";
import type { Swarm } from "../../../packages/demo/src/scenes/swarm/rules";

/** The size of each entity's frame. */
function framesOf({ collisions, entities }: Swarm): Array<{ width: number; height: number }> {
  return Array.from(entities, (eid) => collisions.placed(eid)?.mask ?? { width: 0, height: 0 });
}

/** Returns a step, which returns how many pairs meet. Changes are batched, as check2d's README advises. */
export function check2dStep(swarm: Swarm): () => number {
  const { x, y, rotation } = swarm.collisions.Transform;
  const system = new System();
  const bodies = framesOf(swarm).map(({ width, height }) =>
    system.createBox({ x: 0, y: 0 }, width, height, { isCentered: true }),
  );
  return () => {
    swarm.entities.forEach((eid, i) => {
      bodies[i].setPosition(x[eid], y[eid], false);
      bodies[i].setAngle(rotation[eid], false);
      bodies[i].updateBody();
    });
    let sides = 0;
    system.checkAll(() => void sides++);
    return sides / 2;
  };
}

/** Sensors with no bodies, so that Rapier solves nothing. Pairs are counted from its events. */
export async function rapierStep(swarm: Swarm): Promise<() => number> {
  await RAPIER.init();
  const { x, y, rotation } = swarm.collisions.Transform;
  const world = new RAPIER.World({ x: 0, y: 0 });
  world.lengthUnit = 100;
  const events = new RAPIER.EventQueue(true);
  const colliders = framesOf(swarm).map(({ width, height }, i) =>
    world.createCollider(
      RAPIER.ColliderDesc.cuboid(width / 2, height / 2)
        .setTranslation(x[swarm.entities[i]], y[swarm.entities[i]])
        .setSensor(true)
        .setActiveCollisionTypes(RAPIER.ActiveCollisionTypes.ALL | RAPIER.ActiveCollisionTypes.FIXED_FIXED)
        .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS),
    ),
  );
  const place = { x: 0, y: 0 };
  let pairs = 0;
  return () => {
    swarm.entities.forEach((eid, i) => {
      place.x = x[eid];
      place.y = y[eid];
      colliders[i].setTranslation(place);
      colliders[i].setRotation(rotation[eid]);
    });
    world.step(events);
    events.drainCollisionEvents((_a, _b, started) => {
      pairs += started ? 1 : -1;
    });
    return pairs;
  };
}
