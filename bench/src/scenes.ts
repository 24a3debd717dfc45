// The scenes that are timed. Unless one says otherwise, what moves goes up to 3 pixels on each axis and turns up to 0.05 a step.

import { addComponent, addEntity, createWorld, type World } from "bitecs";
import { createMaskStore, type Mask, maskFromImage, type Point, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../packages/demo/src/random";
import { createSwarm, type Swarm } from "../../packages/demo/src/scenes/swarm/rules";

/** A sheet, and the frames of it that the scenes use. */
export interface Art {
  sheet: Sheet;
  frames: readonly number[];
}

export type Scene = Pick<Swarm, "world" | "collisions" | "move">;

const ROOM = 120;

/** The demo's swarm, in a square of side `room` √count. */
export function swarmOf(art: Art, count: number, room = ROOM): Swarm {
  return createSwarm({ ...art, count, seed: 1, side: room * Math.sqrt(count) });
}

/** The same swarm in a world that has only the game's own components, of Float32Arrays, with angles in degrees. */
export function ownColumnsSwarmOf(art: Art, count: number): Swarm {
  const original = swarmOf(art, count);
  const { Transform, Sprite } = original.collisions;
  const Body = {
    x: new Float32Array(count + 1),
    y: new Float32Array(count + 1),
    rotation: new Float32Array(count + 1),
  };
  const world = createWorld();
  for (let i = 0; i < count; i++) addComponent(world, addEntity(world), Body);
  const masks = createMaskStore();
  masks.add(art.sheet);
  const collisions = createCollisionSystem(world, {
    masks,
    query: [Body],
    angleUnit: "degrees",
    columns: { ...Body, frame: Float32Array.from(Sprite.frame) },
  });
  function move(): void {
    original.move();
    Body.x.set(Transform.x);
    Body.y.set(Transform.y);
    for (let eid = 1; eid <= count; eid++) Body.rotation[eid] = (Transform.rotation[eid] * 180) / Math.PI;
  }
  move();
  return { ...original, world, collisions, move };
}

export function drawMask(width: number, height: number, isSolid: (x: number, y: number) => boolean): Mask {
  const data = new Uint8Array(width * height).map((_, i) => +isSolid(i % width, Math.floor(i / width)));
  return maskFromImage({ width, height, data });
}

export function drawTerrain(): Mask {
  return drawMask(4096, 2048, (x, y) => Math.sin(x / 90) * Math.sin(y / 70) < 0.2);
}

type Values = NonNullable<Parameters<CollisionSystem["attach"]>[1]> & Point;

/** A scene that is put together sprite by sprite. */
class Stage implements Scene {
  readonly world: World = createWorld();
  readonly masks = createMaskStore();
  readonly collisions = createCollisionSystem(this.world, { masks: this.masks });
  readonly random = createRandom(2);
  private readonly movers: Array<{ eid: number; dx: number; dy: number; spin: number }> = [];
  private steps = 0;

  /** Movers turn back every `legSteps`, which keeps the scene's shape. */
  constructor(
    private readonly art: Art,
    private readonly legSteps = 30,
  ) {
    this.masks.add(art.sheet);
  }

  add(count: number, valuesOf: (index: number) => Values, moving = count): this {
    const { random, art } = this;
    for (let index = 0; index < count; index++) {
      const values = {
        frame: art.frames[index % art.frames.length],
        rotation: random(0, 2 * Math.PI),
        ...valuesOf(index),
      };
      const eid = this.collisions.attach(addEntity(this.world), values);
      if (index < moving) this.movers.push({ eid, dx: random(-3, 3), dy: random(-3, 3), spin: random(-0.05, 0.05) });
    }
    return this;
  }

  within(width: number, height = width): Point {
    return { x: this.random(0, width), y: this.random(0, height) };
  }

  readonly move = (): void => {
    const { x, y, rotation } = this.collisions.Transform;
    const way = Math.floor(this.steps++ / this.legSteps) % 2 === 0 ? 1 : -1;
    for (const { eid, dx, dy, spin } of this.movers) {
      x[eid] += way * dx;
      y[eid] += way * dy;
      rotation[eid] += spin;
    }
  };
}

const COUNT = 10_000;
const SIDE = ROOM * Math.sqrt(COUNT);

export function framesBySize({ sheet, frames }: Art): number[] {
  const areaOf = (frame: number): number => sheet.frames[frame].width * sheet.frames[frame].height;
  return [...frames].sort((p, q) => areaOf(q) - areaOf(p));
}

export const SCENES = {
  still(art: Art): Scene {
    const stage = new Stage(art);
    return stage.add(100_000, () => stage.within(ROOM * Math.sqrt(100_000)), 1000);
  },
  bullets(art: Art): Scene {
    const stage = new Stage(art);
    const sheet = stage.masks.add(drawMask(8, 8, (x, y) => Math.hypot(x - 3.5, y - 3.5) < 4));
    const ships = framesBySize(art).slice(0, Math.ceil(art.frames.length / 3));
    stage.add(COUNT, () => ({ ...stage.within(1280, 720), sheet, frame: 0, layer: 1, collidesWith: 2 }));
    return stage.add(50, (index) => ({ ...stage.within(1280, 720), frame: ships[index % ships.length], layer: 2 }));
  },
  giants(art: Art): Scene {
    const stage = new Stage(art);
    const sheet = stage.masks.add(drawTerrain());
    stage.add(COUNT, () => stage.within(SIDE));
    stage.add(1, () => ({ x: SIDE / 2, y: SIDE / 2, sheet, frame: 0, rotation: 0 }), 0);
    return stage.add(1, () => ({ x: SIDE / 2, y: SIDE / 2, frame: framesBySize(art)[0], scale: 1e6 }), 0);
  },
  clusters(art: Art): Scene {
    const stage = new Stage(art);
    return stage.add(COUNT, (index) => {
      const { x, y } = stage.within(SIDE / 2);
      return { x: x + 1e8 * (index & 1), y: y + 1e8 * ((index >> 1) & 1) };
    });
  },
  line(art: Art): Scene {
    const stage = new Stage(art, 1);
    return stage.add(COUNT, () => stage.within(100 * COUNT, 0));
  },
  lattice(art: Art): Scene {
    return new Stage(art, 1).add(COUNT, (index) => ({ x: 128 * (index % 100), y: 128 * Math.floor(index / 100) }));
  },
};

/** swarm(10,000), with this many more colliders far away. The first entities are the movers. */
export function moversScene(art: Art, elsewhere: number): Scene {
  const stage = new Stage(art);
  stage.add(COUNT, () => stage.within(SIDE));
  return stage.add(elsewhere, () => ({ x: stage.random(2 * SIDE, 5 * SIDE), y: stage.random(0, 3 * SIDE) }), 0);
}
