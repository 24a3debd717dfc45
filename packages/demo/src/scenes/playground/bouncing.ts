// Sets the exhibits adrift, to bounce off each other, the walls and the ship.

import type { Contact } from "hitmask/core";
import type { CollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../random";
import { clamp } from "../../rules";
import { type Body, bounce, weigh } from "./impulse";
import { ARENA } from "./layout";

export interface Bouncing {
  /** Call before the collision step. It leaves no two sprites deep in each other. */
  move(): void;
  /** Call after it, for each pair that touches. */
  respond(a: number, b: number, contact: Contact): void;
}

const FIRST_SPEED = 2;
/** The ship adds energy with every shove, so speeds need a limit. */
const TOP = { speed: 5, spin: 0.12 };

/** Two that overlap by more than `deepest` are parted until only `left` remains, which is enough for a bounce. */
const CROWDING = { deepest: 4, left: 1, passes: 12 };

interface Cast {
  loose: number[];
  /** No bounce moves the ship, but it gives way to what it has squeezed. */
  ship: number;
  walls: number[];
}

/** `step` is the collision step, which must have been made once. */
export function createBouncing(collisions: CollisionSystem, step: () => void, { loose, ship, walls }: Cast): Bouncing {
  const { x, y, rotation } = collisions.Transform;
  const random = createRandom(3);
  const bodies: Body[] = [];
  for (const eid of [...loose, ship, ...walls]) {
    bodies[eid] = { x: x[eid], y: y[eid], dx: 0, dy: 0, spin: 0, inverseMass: 0, inverseInertia: 0 };
  }
  for (const eid of loose) {
    const placed = collisions.placed(eid);
    const velocity = { dx: random(-FIRST_SPEED, FIRST_SPEED), dy: random(-FIRST_SPEED, FIRST_SPEED) };
    if (placed) Object.assign(bodies[eid], weigh(placed), velocity);
  }

  function drift(eid: number): void {
    const body = bodies[eid];
    body.dx = clamp(body.dx, -TOP.speed, TOP.speed);
    body.dy = clamp(body.dy, -TOP.speed, TOP.speed);
    body.spin = clamp(body.spin, -TOP.spin, TOP.spin);
    // The ship could otherwise squeeze a sprite through a wall.
    body.x = clamp(body.x + body.dx, 0, ARENA.width);
    body.y = clamp(body.y + body.dy, 0, ARENA.height);
    x[eid] = body.x;
    y[eid] = body.y;
    rotation[eid] += body.spin;
  }

  function follow(eid: number): void {
    const body = bodies[eid];
    Object.assign(body, { dx: x[eid] - body.x, dy: y[eid] - body.y, x: x[eid], y: y[eid] });
  }

  function shift(eid: number, { normalX, normalY }: Contact, distance: number): void {
    x[eid] += normalX * distance;
    y[eid] += normalY * distance;
    Object.assign(bodies[eid], { x: x[eid], y: y[eid] });
  }

  /** Parting one pair may crowd another, so this is repeated while it returns true. */
  function partDeepPairs(): boolean {
    step();
    let isCrowded = false;
    for (const { self, other } of collisions.colliding()) {
      const contact = collisions.contact(self, other);
      if (!contact || contact.depth <= CROWDING.deepest) continue;
      const share = walls.includes(self) ? 0 : walls.includes(other) ? 1 : 0.5;
      shift(self, contact, share * (contact.depth - CROWDING.left));
      shift(other, contact, (share - 1) * (contact.depth - CROWDING.left));
      isCrowded = true;
    }
    return isCrowded;
  }

  return {
    move() {
      loose.forEach(drift);
      follow(ship);
      for (let pass = 0; pass < CROWDING.passes; pass++) if (!partDeepPairs()) break;
    },
    respond: (a, b, contact) => bounce(bodies[a], bodies[b], contact),
  };
}
