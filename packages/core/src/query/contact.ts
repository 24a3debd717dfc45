// A contact's normal is the direction in which the shared area shrinks fastest, which follows slopes
// well. Deep inside, or caught on a hook, that can be the long way round, and a much shorter one wins.
// The depth in a direction comes from trying places farther and farther out until one is free, and
// sweeping back from there until the two touch.

import { complaint } from "../check";
import { TOLERANCE } from "../limits";
import { copyPlacement, createPlacement, type Placed, translate } from "../transform/placed";
import { SharedArea } from "./area";
import { overlaps } from "./overlaps";
import { isFiner } from "./pair/pair";
import { SweepSearch } from "./sweep";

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
/** Pixels to the first place tried, at most; and how much farther each next one is. */
const FIRST_TRY = 4;
const GROWTH = 1.3;
/** Pixels by which a way must be shorter to replace another that has no claim to be the normal. */
const LEAST_GAIN = 1 / 8;
const MAX_NUDGES = 80;

/** A way out: a direction of length 1, and how far to go. */
class Way {
  dx = 0;
  dy = 0;
  distance = 0;
}

class ContactSearch {
  private readonly shared = new SharedArea();
  private readonly sweepBack = new SweepSearch();
  private readonly shifted = createPlacement();
  private readonly way = new Way();
  private readonly back = new Way();

  /** The two must overlap. */
  find(a: Placed, b: Placed, result: Contact): Contact {
    const isInOrder = isFiner(a, b);
    this.findWayOut(isInOrder ? a : b, isInOrder ? b : a, result);
    result.normalX = 0 + (isInOrder ? result.normalX : -result.normalX);
    result.normalY = 0 + (isInOrder ? result.normalY : -result.normalY);
    this.makeSureOfDepth(a, b, result);
    return result;
  }

  private findWayOut(inner: Placed, outer: Placed, result: Contact): void {
    const { shared, way } = this;
    const { x, y, area, thickness } = shared.measure(inner, outer);
    const { slack } = shared.axes.pair;
    const pixel = slack / TOLERANCE;
    result.x = x;
    result.y = y;
    this.aimDownhill(inner, outer);
    const slope = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
    const isAimed = slope > slack;
    if (!isAimed) this.aimAround(inner, outer, 0);
    this.normalizeWay();
    // The area over its slope is the mean depth. Once the boxes are apart, any place is free.
    way.distance = Math.min((2 * area) / slope + pixel / 2, FIRST_TRY * pixel);
    while (!this.takeWay(inner, outer, result)) way.distance *= GROWTH;

    // No way is shorter than the overlap is thick, so with a depth this near to that the promise is kept.
    if (isAimed && result.depth <= 1.5 * Math.SQRT1_2 * thickness * slack + pixel) return;
    way.distance = isAimed
      ? (result.depth - HANDICAP.pixels * pixel) / HANDICAP.factor
      : result.depth - LEAST_GAIN * pixel;
    for (let index = 0; index < AROUND.length / 2 + 4 && way.distance > 0; index++) {
      this.aimAround(inner, outer, index);
      this.normalizeWay();
      if (this.takeWay(inner, outer, result)) way.distance = result.depth - LEAST_GAIN * pixel;
    }
  }

  /** The directions round the outer mask, and then the inner one's axes. */
  private aimAround(inner: Placed, outer: Placed, index: number): void {
    const { way } = this;
    const { a, b, c, d } = (2 * index < AROUND.length ? outer : inner).matrix;
    const u = AROUND[(2 * index) % AROUND.length];
    const v = AROUND[((2 * index) % AROUND.length) + 1];
    way.dx = d * u - b * v;
    way.dy = a * v - c * u;
  }

  /** Where edges lie along each other the area has a crease. The sum of both sides of it is then taken. */
  private aimDownhill(inner: Placed, outer: Placed): void {
    const { shared, shifted, way } = this;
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

  private normalizeWay(): void {
    const { way } = this;
    const length = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
    way.dx /= length;
    way.dy /= length;
  }

  /** If the way ends in a free place, makes it the result, shortened to where the two touch. */
  private takeWay(inner: Placed, outer: Placed, result: Contact): boolean {
    const { sweepBack, shifted, way, back } = this;
    back.dx = -way.dx * way.distance;
    back.dy = -way.dy * way.distance;
    translate(copyPlacement(inner, shifted), -back.dx, -back.dy);
    sweepBack.limit = Infinity;
    const isStopped = sweepBack.find(shifted, back, outer);
    if (isStopped && sweepBack.impact.startedInside) return false;
    result.normalX = way.dx;
    result.normalY = way.dy;
    const depth = isStopped ? way.distance - way.distance * sweepBack.impact.fraction : way.distance;
    // A round depth stays round, whatever the way there and back has rounded.
    const round = Math.round(depth * 1024) / 1024;
    result.depth = Math.abs(depth - round) < 1e-13 * way.distance ? round : depth;
    return true;
  }

  /** So far from (0, 0) that doubles are coarser than the tolerance, the move itself rounds. */
  private makeSureOfDepth(a: Placed, b: Placed, result: Contact): void {
    const { shared, shifted } = this;
    let nudge = shared.axes.pair.slack;
    for (let tries = 0; tries < MAX_NUDGES; tries++, nudge *= 2) {
      translate(copyPlacement(a, shifted), result.normalX * result.depth, result.normalY * result.depth);
      if (!overlaps(shifted, b)) return;
      result.depth += nudge;
    }
  }
}

const search = new ContactSearch();

/** Where the two overlap, and a short way for `a` out of `b`. Null when they do not overlap. */
export function contact(a: Placed, b: Placed, out?: Contact): Contact | null {
  checkOutContact(out);
  if (!overlaps(a, b)) return null;
  return search.find(a, b, out ?? new Contact());
}
