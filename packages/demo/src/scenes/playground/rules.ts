// A ship to move, turn and scale among other sprites, and how near it comes to each of them.

import { addEntity, createWorld } from "bitecs";
import { boundsOverlap, createMaskStore, type Motion, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import { clamp, FULL_TURN, STEPS_PER_SECOND } from "../../rules";
import { framesOf } from "../../sheet";
import { ARENA, EXHIBITS, SHIP } from "./layout";

export type Nearness = "apart" | "boxesMeet" | "touching";

/** A change to the ship's pose. `turn` is in radians, and `grow` multiplies its scale. */
export interface Steering extends Partial<Motion> {
  turn?: number;
  grow?: number;
}

export interface Playground {
  readonly collisions: CollisionSystem;
  readonly ship: number;
  /** In drawing order, the ship last. */
  readonly entities: readonly number[];
  steer(steering: Steering): void;
  step(): void;
  /** How near an entity was to the ship at the last step. For the ship, how near the nearest was. */
  nearness(eid: number): Nearness;
}

export const SHIP_SCALE = { least: 0.25, most: 4 };
const FRAMES_PER_SECOND = 10;

export function createPlayground(sheet: Sheet): Playground {
  const world = createWorld();
  const masks = createMaskStore();
  const sheetId = masks.add(sheet);
  const collisions = createCollisionSystem(world, { masks, capacity: EXHIBITS.length + 1 });
  const { Transform, Sprite } = collisions;

  const actors = [...EXHIBITS, SHIP].map(({ art, spin = 0, ...pose }) => {
    const frames = framesOf(sheet, art);
    const eid = collisions.attach(addEntity(world), { ...pose, sheet: sheetId, frame: frames[0] });
    return { eid, frames, spin };
  });
  const entities = actors.map(({ eid }) => eid);
  const exhibits = entities.slice(0, -1);
  const ship = entities[exhibits.length];
  let seconds = 0;

  function steer({ dx = 0, dy = 0, turn = 0, grow = 1 }: Steering): void {
    Transform.x[ship] = clamp(Transform.x[ship] + dx, 0, ARENA.width);
    Transform.y[ship] = clamp(Transform.y[ship] + dy, 0, ARENA.height);
    const rotation = Transform.rotation[ship] + turn;
    Transform.rotation[ship] = Math.abs(rotation) > Math.PI ? rotation - Math.sign(rotation) * FULL_TURN : rotation;
    Transform.scaleX[ship] = clamp(Transform.scaleX[ship] * grow, SHIP_SCALE.least, SHIP_SCALE.most);
    Transform.scaleY[ship] = Transform.scaleX[ship];
  }

  function step(): void {
    seconds += 1 / STEPS_PER_SECOND;
    for (const { eid, frames, spin } of actors) {
      Sprite.frame[eid] = frames[Math.floor(seconds * FRAMES_PER_SECOND) % frames.length];
      Transform.rotation[eid] += spin / STEPS_PER_SECOND;
    }
    collisions.step(world);
  }

  function boxesMeet(a: number, b: number): boolean {
    const placedA = collisions.placed(a);
    const placedB = collisions.placed(b);
    return placedA !== null && placedB !== null && boundsOverlap(placedA, placedB);
  }

  function nearness(eid: number): Nearness {
    const others = eid === ship ? exhibits : [ship];
    if (others.some((other) => collisions.touching(eid, other))) return "touching";
    return others.some((other) => boxesMeet(eid, other)) ? "boxesMeet" : "apart";
  }

  collisions.step(world);
  return { collisions, ship, entities, steer, step, nearness };
}
