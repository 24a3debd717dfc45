// Many sprites that drift and turn in a square. The square grows with their number, so each meets as many others
// in a swarm of 100 as in one of 50,000. The benchmark runs these same rules.

import { addEntity, createWorld, type World } from "bitecs";
import { createMaskStore, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../random";
import { FULL_TURN } from "../../rules";

export interface SwarmOptions {
  sheet: Sheet;
  /** The frames that the sprites take in turn. */
  frames: readonly number[];
  count: number;
  seed: number;
  /** Default: as large as the count and the size of the frames call for. */
  side?: number;
}

export interface Swarm {
  readonly world: World;
  readonly collisions: CollisionSystem;
  readonly entities: Uint32Array;
  /** The square runs from 0 to this on both axes. */
  readonly side: number;
  /** Moves and turns every sprite. `collisions.step(world)` is left to the caller, who may want to time it. */
  move(): void;
}

/** Each sprite has a square of this side to itself, when frames have this many pixels on average. */
const ROOM = { side: 120, framePixels: 4000 };
/** The most that a sprite moves along each axis in a step, and turns. */
const TOP_SPEED = 3;
const TOP_SPIN = 0.05;

function sideFor({ sheet, frames, count }: SwarmOptions): number {
  const pixels = frames.reduce((sum, frame) => sum + sheet.frames[frame].width * sheet.frames[frame].height, 0);
  return ROOM.side * Math.sqrt((count * pixels) / frames.length / ROOM.framePixels);
}

export function createSwarm(options: SwarmOptions): Swarm {
  const { sheet, frames, count, seed } = options;
  const world = createWorld();
  const masks = createMaskStore();
  const sheetId = masks.add(sheet);
  const collisions = createCollisionSystem(world, { masks, capacity: count });
  const { x, y, rotation } = collisions.Transform;

  const side = options.side ?? sideFor(options);
  const random = createRandom(seed);
  const entities = Uint32Array.from({ length: count }, (_, index) =>
    collisions.attach(addEntity(world), {
      x: random(0, side),
      y: random(0, side),
      rotation: random(0, FULL_TURN),
      sheet: sheetId,
      frame: frames[index % frames.length],
    }),
  );
  const speeds = (top: number): Float64Array => Float64Array.from(entities, () => random(-top, top));
  const speedX = speeds(TOP_SPEED);
  const speedY = speeds(TOP_SPEED);
  const spin = speeds(TOP_SPIN);

  /** Moves every sprite along one axis, turning back those that would leave the square. */
  function drift(position: Float64Array, speed: Float64Array): void {
    for (let index = 0; index < count; index++) {
      const eid = entities[index];
      const next = position[eid] + speed[index];
      if (next < 0 || next > side) speed[index] = -speed[index];
      position[eid] += speed[index];
    }
  }

  function move(): void {
    drift(x, speedX);
    drift(y, speedY);
    for (let index = 0; index < count; index++) {
      const eid = entities[index];
      rotation[eid] = (rotation[eid] + spin[index]) % FULL_TURN;
    }
  }

  return { world, collisions, entities, side, move };
}
