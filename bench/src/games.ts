// The swarm, with what the frames of real games also have. Only the step is timed, so a crater's cost
// to the next query counts, and digging it does not.

import { addComponent, addEntity, createRelation, createWorld, removeEntity } from "bitecs";
import { createMaskStore, fillCircle } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../packages/demo/src/random";
import type { Swarm } from "../../packages/demo/src/scenes/swarm/rules";
import { type Art, drawTerrain, swarmOf } from "./scenes";

export const COUNT = 10_000;

type Feature = (swarm: Swarm, art: Art) => Swarm;

function afterMoving(swarm: Swarm, change: () => void): Swarm {
  return {
    ...swarm,
    move(): void {
      swarm.move();
      change();
    },
  };
}

/** Every sprite changes its frame each step, in a loop of four. */
export const animated: Feature = (swarm, { frames }) => {
  const { entities, collisions } = swarm;
  let steps = 0;
  return afterMoving(swarm, () => {
    steps++;
    for (let i = 0; i < entities.length; i++) {
      collisions.Sprite.frame[entities[i]] = frames[(i + (steps % 4)) % frames.length];
    }
  });
};

/** One in a hundred is removed each step, and as many spawn anywhere. They get the same ids, in another order. */
export const churn: Feature = (swarm) => {
  const { world, collisions, entities, side } = swarm;
  const random = createRandom(7);
  return afterMoving(swarm, () => {
    const leavers = new Set<number>();
    while (leavers.size < entities.length / 100) leavers.add(entities[Math.floor(random(0, entities.length))]);
    const { Sprite, Collider } = collisions;
    const kinds = Array.from(leavers, (eid) => ({ frame: Sprite.frame[eid], continuous: Collider.continuous[eid] }));
    for (const eid of leavers) removeEntity(world, eid);
    for (const kind of kinds) {
      collisions.attach(addEntity(world), {
        ...kind,
        x: random(0, side),
        y: random(0, side),
        rotation: random(0, 6.28),
      });
    }
  });
};

/** A fifth are continuous. */
export const continuous: Feature = (swarm) => {
  for (let i = 0; i < swarm.entities.length; i += 5) swarm.collisions.Collider.continuous[swarm.entities[i]] = 1;
  return swarm;
};

export function gameOf(art: Art, ...features: Feature[]): Swarm {
  return features.reduce((swarm, feature) => feature(swarm, art), swarmOf(art, COUNT));
}

/** The swarm's poses, copied each step into a world that has more. */
function copyOf(art: Art, parent?: ReturnType<typeof createRelation>) {
  const original = swarmOf(art, COUNT);
  const world = createWorld();
  const masks = createMaskStore();
  masks.add(art.sheet);
  const collisions = createCollisionSystem(world, { masks, parent, capacity: COUNT + 1 });
  for (const eid of original.entities)
    collisions.attach(addEntity(world), { frame: original.collisions.Sprite.frame[eid] });
  const swarm = afterMoving({ ...original, world, collisions }, () => {
    for (const name of ["x", "y", "rotation"] as const) {
      collisions.Transform[name].set(original.collisions.Transform[name]);
    }
  });
  return { swarm, masks };
}

/** Over a 4096×2048 terrain at scale 3, which gets a crater of radius 32 each step. */
export function cratersOf(art: Art): Swarm {
  const { swarm, masks } = copyOf(art);
  const { world, collisions, entities, side } = swarm;
  const terrain = drawTerrain();
  const eid = collisions.attach(addEntity(world), { sheet: masks.add(terrain), x: side / 2, y: side / 2, scale: 3 });
  const random = createRandom(8);
  return afterMoving({ ...swarm, entities: Uint32Array.of(...entities, eid) }, () => {
    fillCircle(terrain, { x: random(0, terrain.width), y: random(0, terrain.height), radius: 32 }, false);
  });
}

/** Every second sprite is a part of the one before it, and drifts and turns within 150 pixels of that. */
export function partsOf(art: Art): Swarm {
  const PartOf = createRelation();
  const { swarm } = copyOf(art, PartOf);
  const { world, collisions, entities } = swarm;
  const { x, y } = collisions.Transform;
  for (let i = 1; i < entities.length; i += 2) addComponent(world, entities[i], PartOf(entities[i - 1]));
  return afterMoving(swarm, () => {
    for (let i = 1; i < entities.length; i += 2) {
      x[entities[i]] = Math.abs((x[entities[i]] % 600) - 300) - 150;
      y[entities[i]] = Math.abs((y[entities[i]] % 600) - 300) - 150;
    }
  });
}
