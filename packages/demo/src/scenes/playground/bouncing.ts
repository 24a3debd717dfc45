// Sets the exhibits adrift, to bounce off each other, the walls and the ship.

import type { Contact } from "hitmask/core";
import type { CollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../random";
import { clamp } from "../../rules";
import { type Body, bounce, weigh } from "./impulse";
import { ARENA } from "./layout";

export interface Bouncing {
  /** Call before the collision step. */
  move(): void;
  /** Call after it, for each pair that touches. */
  respond(a: number, b: number, contact: Contact): void;
}

const FIRST_SPEED = 2;
/** The ship adds energy with every shove, so speeds need a limit. */
const TOP = { speed: 5, spin: 0.12 };

/** `driven` are the walls and the ship, which push and are never pushed. The system must have made a step. */
export function createBouncing(collisions: CollisionSystem, loose: number[], driven: number[]): Bouncing {
  const { x, y, rotation } = collisions.Transform;
  const random = createRandom(3);
  const bodies: Body[] = [];
  for (const eid of [...loose, ...driven]) {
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

  return {
    move() {
      loose.forEach(drift);
      driven.forEach(follow);
    },
    respond: (a, b, contact) => bounce(bodies[a], bodies[b], contact),
  };
}
