// A ship to move, turn and scale among other sprites, and how near it comes to each of them.

import { addEntity, createWorld } from "bitecs";
import { boundsOverlap, type Contact, createMaskStore, type Motion, maskFromText, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import { type ContactMark, clamp, FULL_TURN, type Nearness, SCALE, STEPS_PER_SECOND } from "../../rules";
import { framesOf } from "../../sheet";
import { createBouncing, Layer } from "./bouncing";
import { ARENA, type Layout, WALLS } from "./layout";
import { type Verdicts, verdictsOn } from "./verdicts";

/** A change to the ship's pose. `turn` is in radians, and `grow` multiplies its scale. */
export interface Steering extends Partial<Motion> {
  turn?: number;
  grow?: number;
  /** These take the place of the ship's own, before it turns and grows. */
  rotation?: number;
  scale?: number;
}

export interface Playground {
  readonly collisions: CollisionSystem;
  readonly ship: number;
  /** The exhibits, and then the ship. */
  readonly entities: readonly number[];
  steer(steering: Steering): void;
  step(): void;
  /** Finds what touches now, with no time passing, and forgets earlier bounces. */
  collide(): void;
  /** Those of the last step, and of recent bounces. */
  contacts(): ContactMark[];
  /** What each method says of the ship. */
  verdicts(): Verdicts;
  /** How near an entity was to the ship at the last step. For the ship, how near the nearest was. */
  nearness(eid: number): Nearness;
}

const FRAMES_PER_SECOND = 10;
/** A bounce is over in one step, so its contact is kept for this many, to be seen. */
const BOUNCE_SHOWN_FOR = 20;

export function createPlayground(sheet: Sheet, layout: Layout): Playground {
  const world = createWorld();
  const masks = createMaskStore();
  const sheetId = masks.add(sheet);
  const collisions = createCollisionSystem(world, { masks, capacity: layout.exhibits.length + 1 + WALLS.length });
  const { Transform, Sprite } = collisions;

  const actors = [...layout.exhibits, layout.ship].map(({ art, spin = 0, ...pose }) => {
    const frames = framesOf(sheet, art);
    const eid = collisions.attach(addEntity(world), { ...pose, sheet: sheetId, frame: frames[0] });
    return { eid, frames, spin };
  });
  const entities = actors.map(({ eid }) => eid);
  const exhibits = entities.slice(0, -1);
  const ship = entities[exhibits.length];
  const solid = masks.add(maskFromText("#"));
  // Walls ignore each other, as they overlap at the corners.
  const wall = { sheet: solid, layer: Layer.wall, collidesWith: Layer.sprite };
  const walls = layout.bounces ? WALLS.map((pose) => collisions.attach(addEntity(world), { ...pose, ...wall })) : [];

  const drift = layout.bounces ? createBouncing(collisions, { loose: exhibits, ship, walls }) : () => [];
  let bounces: Array<{ mark: ContactMark; until: number }> = [];
  let touches: Contact[] = [];
  let steps = 0;

  function steer(steering: Steering): void {
    const { dx = 0, dy = 0, turn = 0, grow = 1, scale = Transform.scaleX[ship] } = steering;
    Transform.x[ship] = clamp(Transform.x[ship] + dx, 0, ARENA.width);
    Transform.y[ship] = clamp(Transform.y[ship] + dy, 0, ARENA.height);
    const rotation = (steering.rotation ?? Transform.rotation[ship]) + turn;
    Transform.rotation[ship] = Math.abs(rotation) > Math.PI ? rotation - Math.sign(rotation) * FULL_TURN : rotation;
    Transform.scaleX[ship] = clamp(scale * grow, SCALE.least, SCALE.most);
    Transform.scaleY[ship] = Transform.scaleX[ship];
  }

  function step(): void {
    steps++;
    const seconds = steps / STEPS_PER_SECOND;
    for (const { eid, frames, spin } of actors) {
      Sprite.frame[eid] = frames[Math.floor(seconds * FRAMES_PER_SECOND) % frames.length];
      Transform.rotation[eid] += spin / STEPS_PER_SECOND;
    }
    bounces = bounces.filter(({ until }) => until > steps);
    for (const mark of drift()) bounces.push({ mark, until: steps + BOUNCE_SHOWN_FOR });
    findTouches();
  }

  function collide(): void {
    bounces = [];
    findTouches();
  }

  function findTouches(): void {
    collisions.step(world);
    touches = [];
    for (const { self, other } of collisions.colliding()) {
      // The normal frees the first of the pair, and it is the ship's way out that the player wants to see.
      const contact = other === ship ? collisions.contact(other, self) : collisions.contact(self, other);
      if (contact) touches.push(contact);
    }
  }

  function verdicts(): Verdicts {
    const [placedShip, ...others] = [ship, ...exhibits].flatMap((eid) => collisions.placed(eid) ?? []);
    return verdictsOn(placedShip, others);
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

  const contacts = (): ContactMark[] => [...bounces.map(({ mark }) => mark), ...touches];
  collide();
  return { collisions, ship, entities, steer, step, collide, contacts, verdicts, nearness };
}
