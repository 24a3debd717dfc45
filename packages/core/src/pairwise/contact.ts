// A contact's normal is the direction in which the shared area shrinks fastest, which follows slopes
// well. Deep inside, or caught on a hook, that can be the long way round, and a much shorter one wins.
// The depth in a direction is that of the first free place along it, which pair/push-out.ts finds.

import { complaint } from "../check";
import { TOLERANCE } from "../limits";
import { copyPlacement, createPlacement, type Placed, translate } from "../transform/placed";
import { SharedArea } from "./area";
import { overlaps, solidsOverlap } from "./overlaps";
import { isFiner } from "./pair/pair";
import { PushOut } from "./pair/push-out";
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
const WAYS = AROUND.length / 2 + 4;
/** Pixels by which a way must be shorter to replace another that has no claim to be the normal. */
const LEAST_GAIN = 1 / 8;
/** A way that is longer than the shared area is thick, by this factor and these pixels, has snagged on something. */
const SNAG = { factor: 3, pixels: 2 };
/** Where a push gives up, places farther out are tried, each by this factor. */
const GROWTH = 1.3;
const MAX_NUDGES = 80;
/** Pixels from (0, 0) within which a move rounds by far less than the tolerance. */
const NEAR = 1e9;

/** A way out: a direction of length 1, and how far to go. */
class Way {
  dx = 0;
  dy = 0;
  distance = 0;
}

/** It moves the inner mask, the one with the finer pixels, so that the order of the arguments makes no difference. */
class ContactSearch {
  private readonly shared = new SharedArea();
  private readonly push = new PushOut(this.shared.inner, this.shared.outer);
  private readonly sweepBack = new SweepSearch();
  private readonly shifted = createPlacement();
  private readonly way = new Way();
  private readonly back = new Way();
  /** For each of the WAYS, a depth before which nothing is free. */
  private readonly lowerBounds = new Float64Array(WAYS);
  private inner: Placed = this.shifted;
  private outer: Placed = this.shifted;
  /** 1 when the caller's first mask is the inner one, and otherwise -1. */
  private order = 1;
  /** The least world width of a pixel. */
  private pixel = 0;

  /** The two must overlap. */
  find(a: Placed, b: Placed, result: Contact): Contact {
    const { shared, push, way, lowerBounds } = this;
    this.order = isFiner(a, b) ? 1 : -1;
    this.inner = this.order > 0 ? a : b;
    this.outer = this.order > 0 ? b : a;
    push.clear();
    shared.measure(this.inner, this.outer, push.listener);
    const pixel = shared.pair.slack / TOLERANCE;
    this.pixel = pixel;
    result.x = shared.x;
    result.y = shared.y;

    shared.findSlope(this.inner);
    way.dx = shared.outX;
    way.dy = shared.outY;
    way.distance = Infinity;
    const slope = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
    if (slope === 0) {
      this.aimAround(this.boundWays());
      this.takeWay(result);
      this.tryOtherWays(result);
      this.tryPockets(result);
      return result;
    }
    this.aim();
    this.takeWay(result);
    if (result.depth <= pixel) return result;
    for (let index = 0; index < WAYS; index++) lowerBounds[index] = 0;
    way.distance = (result.depth - HANDICAP.pixels * pixel) / HANDICAP.factor;
    this.tryOtherWays(result);
    if (result.depth > (SNAG.factor * shared.area) / slope + SNAG.pixels * pixel) this.tryPockets(result);
    return result;
  }

  private aim(): void {
    const { way } = this;
    const length = Math.sqrt(way.dx * way.dx + way.dy * way.dy);
    way.dx /= length;
    way.dy /= length;
    this.push.aim(this.inner, this.outer, way);
  }

  /** The directions round the outer mask, and then the inner one's axes. */
  private aimAround(index: number): void {
    const { way } = this;
    const { a, b, c, d } = (2 * index < AROUND.length ? this.outer : this.inner).matrix;
    const u = AROUND[(2 * index) % AROUND.length];
    const v = AROUND[((2 * index) % AROUND.length) + 1];
    way.dx = d * u - b * v;
    way.dy = a * v - c * u;
    this.aim();
  }

  /** Fills `lowerBounds`, and returns the way that promises to be the shortest. */
  private boundWays(): number {
    const { push, lowerBounds, pixel } = this;
    let best = 0;
    for (let index = 0; index < WAYS; index++) {
      this.aimAround(index);
      push.pushProbes(index === 0 ? Infinity : lowerBounds[best] + pixel);
      lowerBounds[index] = push.depth;
      if (push.depth < lowerBounds[best] - LEAST_GAIN * pixel) best = index;
    }
    return best;
  }

  /** Takes each direction that is free at the way's distance, which then shrinks. */
  private tryOtherWays(result: Contact): void {
    const { push, way } = this;
    for (let index = 0; index < WAYS; index++) {
      if (this.lowerBounds[index] >= way.distance) continue;
      this.aimAround(index);
      push.depth = way.distance;
      if (!push.isBlocked() && this.isFree()) this.takeWay(result);
    }
  }

  /** A direction that is blocked at the way's distance may still pass through a free place nearer by. */
  private tryPockets(result: Contact): void {
    for (let index = 0; index < WAYS; index++) {
      if (this.lowerBounds[index] >= this.way.distance) continue;
      this.aimAround(index);
      if (this.pushFree()) this.write(result);
    }
  }

  /** Makes the way the result, as far as to where the two just touch. Its distance is free, or Infinity. */
  private takeWay(result: Contact): void {
    if (!this.pushFree()) this.sweepFree();
    this.write(result);
  }

  private write(result: Contact): void {
    const { push, way } = this;
    result.normalX = 0 + this.order * way.dx;
    result.normalY = 0 + this.order * way.dy;
    result.depth = push.depth;
    way.distance = push.depth - LEAST_GAIN * this.pixel;
  }

  /** Returns false if the push does not free the two within the way's distance. */
  private pushFree(): boolean {
    const { push } = this;
    if (!push.run(this.way.distance)) return false;
    const { e, f } = this.inner.matrix;
    const isFar =
      Math.max(Math.abs(e), Math.abs(f), Math.abs(this.outer.matrix.e), Math.abs(this.outer.matrix.f), push.depth) >
      NEAR * this.pixel;
    this.settle(push.hasGraze || isFar);
    return true;
  }

  /** Finds a free place farther out, and sweeps back from there until the two touch. */
  private sweepFree(): void {
    const { push, way, back, sweepBack } = this;
    push.depth = way.distance < Infinity ? way.distance : push.depth + this.pixel;
    while (solidsOverlap(this.shiftInner(), this.outer)) push.depth *= GROWTH;
    back.dx = -way.dx * push.depth;
    back.dy = -way.dy * push.depth;
    sweepBack.limit = Infinity;
    if (sweepBack.findFromFree(this.shifted, back, this.outer)) push.depth -= push.depth * sweepBack.impact.fraction;
    this.settle(true);
  }

  /** A round depth stays round, whatever was rounded on the way to it. In doubt, the overlap test has the last word. */
  private settle(isInDoubt: boolean): void {
    const { push } = this;
    const round = Math.round(push.depth * 1024) / 1024;
    if (Math.abs(push.depth - round) < 1e-13 * (push.depth + this.pixel)) push.depth = round;
    let nudge = TOLERANCE * this.pixel;
    for (let tries = 0; isInDoubt && tries < MAX_NUDGES && !this.isFree(); tries++, nudge *= 2) push.depth += nudge;
  }

  /** Whether the push's depth frees the two, when the caller's first mask is moved as the caller would move it. */
  private isFree(): boolean {
    const { inner, outer, shifted, way } = this;
    const { depth } = this.push;
    if (this.order > 0) return !solidsOverlap(this.shiftInner(), outer);
    return !solidsOverlap(translate(copyPlacement(outer, shifted), -way.dx * depth, -way.dy * depth), inner);
  }

  private shiftInner(): Placed {
    const { way, push } = this;
    return translate(copyPlacement(this.inner, this.shifted), way.dx * push.depth, way.dy * push.depth);
  }
}

const search = new ContactSearch();

/** Where the two overlap, and a short way for `a` out of `b`. Null when they do not overlap. */
export function contact(a: Placed, b: Placed, out?: Contact): Contact | null {
  checkOutContact(out);
  if (!overlaps(a, b)) return null;
  return search.find(a, b, out ?? new Contact());
}
