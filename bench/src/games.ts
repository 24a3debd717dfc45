// The swarm, with what the frames of real games also have. Only the step is timed, so a crater's cost
// to the next query counts, and digging it does not.

import { addComponent, addEntity, createRelation, createWorld, removeEntity } from "bitecs";
import { circleMask, createMaskStore, fillCircle } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../packages/demo/src/random";
import type { Swarm } from "../../packages/demo/src/scenes/swarm/rules";
import { type Art, drawMask, drawTerrain, framesBySize, swarmOf } from "./scenes";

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

/** Each goes up to 15 pixels on each axis, and turns up to 0.3, in a step. */
export const harsh: Feature = (swarm) => {
  const { entities, collisions } = swarm;
  const random = createRandom(5);
  const spins = Float64Array.from(entities, () => random(-0.3, 0.3));
  const { rotation } = collisions.Transform;
  const last = rotation.slice();
  return {
    ...swarm,
    move(): void {
      last.set(rotation);
      for (let i = 0; i < 5; i++) swarm.move();
      for (let i = 0; i < entities.length; i++) rotation[entities[i]] = (last[entities[i]] + spins[i]) % (2 * Math.PI);
    },
  };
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

/**
 * In 3840×2160: 5,000 continuous discs of 4 to 16 pixels that go 10 to 40 a step, bounce off the edges and ignore each
 * other; 200 ships; and 20 continuous swords as their parts, which turn up to 0.9 a step.
 */
export function bulletHellOf(art: Art): Swarm {
  const [width, height] = [3840, 2160];
  const random = createRandom(9);
  const world = createWorld();
  const masks = createMaskStore();
  const PartOf = createRelation();
  const collisions = createCollisionSystem(world, { masks, parent: PartOf });
  const { x, y, rotation } = collisions.Transform;
  const ships = framesBySize(art).slice(0, Math.ceil(art.frames.length / 3));
  masks.add(art.sheet);
  const discs = masks.add(Array.from({ length: 13 }, (_, index) => circleMask(2 + index / 2)));
  const blade = masks.add(drawMask(160, 8, (column, row) => column >= 80 && Math.abs(row - 3.5) < (160 - column) / 4));
  const movers: Array<{ eid: number; dx: number; dy: number; spin: number }> = [];
  function spawn(values: Parameters<typeof collisions.attach>[1], speed: number, spin: number): number {
    const eid = collisions.attach(addEntity(world), { x: random(0, width), y: random(0, height), ...values });
    const heading = random(0, 2 * Math.PI);
    movers.push({ eid, dx: speed * Math.cos(heading), dy: speed * Math.sin(heading), spin: random(-spin, spin) });
    return eid;
  }
  for (let i = 0; i < 5000; i++)
    spawn({ sheet: discs, frame: i % 13, layer: 1, collidesWith: 2, continuous: true }, random(10, 40), 0);
  for (let i = 0; i < 200; i++) {
    const ship = spawn({ frame: ships[i % ships.length], rotation: random(0, 6.28), layer: 2 }, random(0, 3), 0.05);
    if (i % 10 === 0)
      addComponent(world, spawn({ x: 30, y: 0, sheet: blade, layer: 2, continuous: true }, 0, 0.9), PartOf(ship));
  }
  function move(): void {
    for (const mover of movers) {
      const { eid } = mover;
      if (x[eid] + mover.dx < 0 || x[eid] + mover.dx > width) mover.dx = -mover.dx;
      if (y[eid] + mover.dy < 0 || y[eid] + mover.dy > height) mover.dy = -mover.dy;
      x[eid] += mover.dx;
      y[eid] += mover.dy;
      rotation[eid] = (rotation[eid] + mover.spin) % (2 * Math.PI);
    }
  }
  return { world, collisions, entities: Uint32Array.from(movers, ({ eid }) => eid), side: width, move };
}
