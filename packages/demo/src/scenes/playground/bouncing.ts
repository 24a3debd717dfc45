// Sets the exhibits adrift, to bounce off each other, the walls and the ship. `separate` keeps them all apart, and
// says which pairs pressed on each other. The speeds are the game's own.

import { contact, sweep } from "hitmask/core";
import type { CollisionSystem } from "hitmask/ecs";
import { createRandom } from "../../random";
import { type ContactMark, clamp } from "../../rules";
import { type Body, bounce, weigh } from "./impulse";

export const Layer = { sprite: 1, wall: 2 };

const FIRST_SPEED = 2;
/** The ship adds energy with every shove, so speeds need a limit. */
const TOP = { speed: 5, spin: 0.12 };
/** In solid pixels. It is far more than any exhibit's, but the ship still gives way to one that it squeezes on a wall. */
const SHIP_WEIGHT = 1e7;
/** Two that pressed on each other seldom end farther apart than this. Those that do get no bounce. */
const REACH = 4;

interface Cast {
  loose: number[];
  ship: number;
  walls: number[];
}

/** Returns the function that moves them by one step, and gives the bounces. Call it before the collision step. */
export function createBouncing(collisions: CollisionSystem, { loose, ship, walls }: Cast): () => ContactMark[] {
  const { x, y, rotation } = collisions.Transform;
  const random = createRandom(3);
  const bodies: Body[] = [];
  const weight = new Float64Array(x.length).fill(SHIP_WEIGHT);
  for (const eid of [...loose, ship, ...walls]) {
    bodies[eid] = { x: x[eid], y: y[eid], dx: 0, dy: 0, spin: 0, inverseMass: 0, inverseInertia: 0 };
  }
  for (const eid of loose) {
    const placed = collisions.placed(eid);
    const velocity = { dx: random(-FIRST_SPEED, FIRST_SPEED), dy: random(-FIRST_SPEED, FIRST_SPEED) };
    if (placed) Object.assign(bodies[eid], weigh(placed), velocity);
    weight[eid] = 1 / bodies[eid].inverseMass;
  }

  function drift(eid: number): void {
    const body = bodies[eid];
    body.dx = clamp(body.dx, -TOP.speed, TOP.speed);
    body.dy = clamp(body.dy, -TOP.speed, TOP.speed);
    body.spin = clamp(body.spin, -TOP.spin, TOP.spin);
    x[eid] += body.dx;
    y[eid] += body.dy;
    rotation[eid] += body.spin;
  }

  /** A spin needs the point of the bounce. Two that are kept apart need not overlap, and a short sweep then finds it. */
  function markOf(a: number, b: number, normalX: number, normalY: number): ContactMark | null {
    const [placedA, placedB] = [collisions.placed(a), collisions.placed(b)];
    if (!placedA || !placedB) return null;
    const point = contact(placedA, placedB) ?? sweep(placedA, { dx: -normalX * REACH, dy: -normalY * REACH }, placedB);
    return point && { x: point.x, y: point.y, normalX, normalY };
  }

  return () => {
    loose.forEach(drift);
    const { count, a, b, normalX, normalY, dx, dy } = collisions.separate({ layers: Layer.sprite, weight });
    for (const eid of [...loose, ship]) Object.assign(bodies[eid], { x: x[eid], y: y[eid] });
    Object.assign(bodies[ship], { dx: dx[ship], dy: dy[ship] });

    const marks: ContactMark[] = [];
    for (let pair = 0; pair < count; pair++) {
      const mark = markOf(a[pair], b[pair], normalX[pair], normalY[pair]);
      if (mark && bounce(bodies[a[pair]], bodies[b[pair]], mark)) marks.push(mark);
    }
    return marks;
  };
}
