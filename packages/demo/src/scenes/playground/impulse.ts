// Turns a contact into a bounce. hitmask gives the point and the normal; the physics is the game's own.

import { getPixel, type Placed, type Point, toWorld } from "hitmask/core";
import type { ContactMark } from "../../rules";

/** It turns about its x and y. Speeds are in world units and radians a step. */
export interface Body extends Point {
  dx: number;
  dy: number;
  spin: number;
  /** Both are 0 for a body that nothing can push. */
  inverseMass: number;
  inverseInertia: number;
}

/** Every solid pixel weighs as much as it covers. */
export function weigh(placed: Placed): Pick<Body, "inverseMass" | "inverseInertia"> {
  const { mask, matrix } = placed;
  const pixelMass = Math.abs(matrix.a * matrix.d - matrix.b * matrix.c);
  let mass = 0;
  let inertia = 0;
  for (let row = 0; row < mask.height; row++) {
    for (let column = 0; column < mask.width; column++) {
      if (!getPixel(mask, column, row)) continue;
      const { x, y } = toWorld(placed, { x: column + 0.5, y: row + 0.5 });
      mass += pixelMass;
      inertia += pixelMass * ((x - placed.x) ** 2 + (y - placed.y) ** 2);
    }
  }
  return { inverseMass: 1 / mass, inverseInertia: 1 / inertia };
}

/** How far the line of the normal passes from a body's centre, which is what makes a push turn it. */
function leverOn(body: Body, { x, y, normalX, normalY }: ContactMark): number {
  return (x - body.x) * normalY - (y - body.y) * normalX;
}

/** How fast the body moves along the normal, at the point of contact. */
function speedAt(body: Body, contact: ContactMark): number {
  return body.dx * contact.normalX + body.dy * contact.normalY + body.spin * leverOn(body, contact);
}

/** How much that speed changes for one unit of impulse. */
function giveAt(body: Body, contact: ContactMark): number {
  return body.inverseMass + body.inverseInertia * leverOn(body, contact) ** 2;
}

function push(body: Body, contact: ContactMark, impulse: number): void {
  const { normalX, normalY } = contact;
  body.dx += normalX * impulse * body.inverseMass;
  body.dy += normalY * impulse * body.inverseMass;
  body.spin += leverOn(body, contact) * impulse * body.inverseInertia;
}

/** Bounces two bodies with no loss of energy, and returns true, if they are closing. The normal is the one that frees `a`. */
export function bounce(a: Body, b: Body, contact: ContactMark): boolean {
  const closingSpeed = speedAt(b, contact) - speedAt(a, contact);
  if (closingSpeed <= 0 || a.inverseMass + b.inverseMass === 0) return false;
  const impulse = (2 * closingSpeed) / (giveAt(a, contact) + giveAt(b, contact));
  push(a, contact, impulse);
  push(b, contact, -impulse);
  return true;
}
