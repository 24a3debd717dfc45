// Stepping out of the blockers that a move begins in.

import { Contact, contact } from "../query/contact";
import type { Body } from "./body";

const MAX_PUSHES = 4;
/** "Nearby" is twice the mover's size, or this many of its pixels if that is more. */
const NEARBY_PIXELS = 16;
const DIAGONAL = Math.SQRT1_2;
/** Up first, since most things that are sunk are sunk in a floor. */
const DIRECTIONS = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [-DIAGONAL, -DIAGONAL],
  [DIAGONAL, -DIAGONAL],
  [-DIAGONAL, DIAGONAL],
  [DIAGONAL, DIAGONAL],
];

/** Returns false, with the body at its start, when there is no free place nearby. */
export function stepOut(body: Body): boolean {
  if (body.blockerHere() === null) return true;
  const nearby = Math.max(2 * body.size, NEARBY_PIXELS * body.ownPixel);
  if (followContacts(body, nearby) || searchAround(body, nearby)) return true;
  body.goBack(0, 0);
  return false;
}

function followContacts(body: Body, nearby: number): boolean {
  const push = new Contact();
  for (let pushes = 0; pushes <= MAX_PUSHES; pushes++) {
    const blocker = body.blockerHere();
    if (blocker === null) return body.x * body.x + body.y * body.y <= nearby * nearby && body.isClearFromStart();
    contact(body.here(), blocker, push);
    body.x += push.normalX * push.depth;
    body.y += push.normalY * push.depth;
  }
  return false;
}

/** For when each blocker's contact leads into another, as among tiles. */
function searchAround(body: Body, nearby: number): boolean {
  for (let distance = nearby / 256; distance <= nearby; distance *= 1.25) {
    for (const [x, y] of DIRECTIONS) {
      body.goBack(x * distance, y * distance);
      if (body.blockerHere() !== null || !body.isClearFromStart()) continue;
      // It is free, and may be farther out than it need be.
      body.advance(-x * distance, -y * distance);
      return true;
    }
  }
  return false;
}
