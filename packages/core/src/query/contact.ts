// A contact's normal is the direction in which the shared area shrinks fastest, which follows slopes
// well. Deep inside, or caught on a hook, that can be the long way round, and a much shorter one wins.

import { complaint } from "../check";
import { TOLERANCE } from "../limits";
import { copyPlacement, createPlacement, type Placed, translate } from "../transform/placed";
import { isInner, SharedArea } from "./area";
import { NEVER } from "./descend";
import { overlaps } from "./overlaps";
import { WayOut } from "./way-out";

/** Where two masks overlap, and how to part them. */
export class Contact {
  declare private readonly brand: never;
  /** The centroid of the shared area. */
  x = 0;
  /** The centroid of the shared area. */
  y = 0;
  /** Moving the first mask by normal × depth frees it from the second. */
  normalX = 0;
  normalY = -1;
  depth = 0;
}

/** A record to pass as `out`. */
export function createContact(): Contact {
  return new Contact();
}

export function checkOutContact(out: Contact | undefined): void {
  if (out !== undefined && !(out instanceof Contact))
    throw new TypeError(complaint("out", out, "made by createContact"));
}

/** Another direction wins when its depth, times this and plus this many pixels, is still the shorter. */
const HANDICAP = { factor: 1.25, pixels: 0.8 };
/** Directions in a mask's pixels. The first four are its axes. */
const AROUND = [0, -1, 0, 1, -1, 0, 1, 0, -1, -1, 1, -1, -1, 1, 1, 1];
const MAX_NUDGES = 80;

const shared = new SharedArea();
const way = new WayOut();
const shifted = createPlacement();

/** Where the two overlap, and a short way for `a` out of `b`. Null when they do not overlap. */
export function contact(a: Placed, b: Placed, out?: Contact): Contact | null {
  checkOutContact(out);
  if (!overlaps(a, b)) return null;
  const result = out ?? new Contact();
  const isInOrder = isInner(a, b);
  findWayOut(isInOrder ? a : b, isInOrder ? b : a, result);
  result.normalX = 0 + (isInOrder ? result.normalX : -result.normalX);
  result.normalY = 0 + (isInOrder ? result.normalY : -result.normalY);
  makeSureOfDepth(a, b, result);
  return result;
}

function findWayOut(inner: Placed, outer: Placed, result: Contact): void {
  const { x, y, thickness } = shared.measure(inner, outer);
  const { slack } = shared.axes.pair;
  const pixel = slack / TOLERANCE;
  result.x = x;
  result.y = y;
  result.depth = NEVER;
  way.setPair(inner, outer);
  way.most = NEVER;
  aimDownhill(inner, outer);
  if (Math.abs(way.dx) + Math.abs(way.dy) > slack) tryWay(inner, outer, result);

  way.most = (result.depth - HANDICAP.pixels * pixel) / HANDICAP.factor;
  // No way is shorter than the overlap is thick, so with a depth this near to that the promise is kept.
  if (result.depth <= 1.5 * Math.SQRT1_2 * thickness * slack + pixel) return;
  for (let i = 0; i < AROUND.length + 8; i += 2) {
    const { a, b, c, d } = (i < AROUND.length ? outer : inner).matrix;
    const u = AROUND[i % AROUND.length];
    const v = AROUND[(i % AROUND.length) + 1];
    way.dx = d * u - b * v;
    way.dy = a * v - c * u;
    tryWay(inner, outer, result);
  }
}

/** Where edges lie along each other the area has a crease. The sum of both sides of it is then taken. */
function aimDownhill(inner: Placed, outer: Placed): void {
  const { pair } = shared.axes;
  const { a, b, c, d } = pair.a;
  way.dx = shared.outX;
  way.dy = shared.outY;
  if (Math.abs(a * b * c * d) > 1e-12 * (a * a + b * b) * (c * c + d * d)) return;
  // Off every likely axis, and larger than rounding.
  const stepX = 0.25 * pair.slack;
  const stepY = 0.17 * pair.slack;
  const { outX, outY } = shared.measure(translate(copyPlacement(inner, shifted), stepX, stepY), outer);
  shared.measure(translate(copyPlacement(inner, shifted), -stepX, -stepY), outer);
  const least = 4 * pair.slack;
  way.dx = Math.abs(outX + shared.outX) > least ? outX + shared.outX : 0;
  way.dy = Math.abs(outY + shared.outY) > least ? outY + shared.outY : 0;
}

function tryWay(inner: Placed, outer: Placed, result: Contact): void {
  const length = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
  way.dx /= length;
  way.dy /= length;
  if (!way.find(inner, outer) || way.distance >= result.depth) return;
  result.normalX = way.dx;
  result.normalY = way.dy;
  result.depth = way.most = way.distance;
}

/** So far from (0, 0) that doubles are coarser than the tolerance, the move itself rounds. */
function makeSureOfDepth(a: Placed, b: Placed, result: Contact): void {
  let nudge = way.axes.pair.slack;
  for (let tries = 0; tries < MAX_NUDGES; tries++, nudge *= 2) {
    translate(copyPlacement(a, shifted), result.normalX * result.depth, result.normalY * result.depth);
    if (!overlaps(shifted, b)) return;
    result.depth += nudge;
  }
}
