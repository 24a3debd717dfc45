// A contact's normal is the direction in which the shared area shrinks fastest, which follows slopes
// well. Deep inside, or caught on a hook, that can be the long way round, and a much shorter one wins.
// The depth in a direction comes from pushing out the corners that are in or near the other mask. Thin
// parts can cross with no corner inside, so the exact overlap test has the last word.

import { complaint } from "../check";
import { TOLERANCE } from "../limits";
import { copyPlacement, createPlacement, type Placed, translate } from "../transform/placed";
import { SharedArea } from "./area";
import { overlaps, solidsOverlap } from "./overlaps";
import { CornerPush } from "./pair/corner-push";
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
const WAYS = AROUND.length / 2 + 4;
/** Pixels by which a way must be shorter to replace another that has no claim to be the normal. */
const LEAST_GAIN = 1 / 8;
/** A way that is longer than the shared area is thick, by this factor and these pixels, has snagged on something. */
const SNAG = { factor: 3, pixels: 2 };
/** How often a push may run into new corners. After that, places farther out are tried, each by this factor. */
const MAX_PUSHES = 4;
const GROWTH = 1.3;
const MAX_NUDGES = 80;

/** A way out: a direction of length 1, and how far to go. */
class Way {
  dx = 0;
  dy = 0;
  distance = 0;

  normalize(): void {
    const length = Math.sqrt(this.dx * this.dx + this.dy * this.dy);
    this.dx /= length;
    this.dy /= length;
  }
}

/** It moves the inner mask, the one with the finer pixels, so that the order of the arguments makes no difference. */
class ContactSearch {
  private readonly shared = new SharedArea();
  private readonly innerCorners = this.shared.inner.listCorners();
  private readonly outerCorners = this.shared.outer.listCorners();
  private readonly push = new CornerPush();
  private readonly sweepBack = new SweepSearch();
  private readonly shifted = createPlacement();
  private readonly way = new Way();
  private readonly back = new Way();
  private inner: Placed = this.shifted;
  private outer: Placed = this.shifted;
  /** 1 when the caller's first mask is the inner one, and otherwise -1. */
  private order = 1;
  /** The least world width of a pixel. */
  private pixel = 0;
  /** How fast the shared area shrinks, at best. */
  private slope = 0;

  /** The two must overlap. */
  find(a: Placed, b: Placed, result: Contact): Contact {
    const { shared, push, way } = this;
    this.order = isFiner(a, b) ? 1 : -1;
    this.inner = this.order > 0 ? a : b;
    this.outer = this.order > 0 ? b : a;
    this.innerCorners.count = this.outerCorners.count = 0;
    shared.measure(this.inner, this.outer);
    push.set(this.inner, this.outer);
    push.update(this.innerCorners, this.outerCorners);
    this.pixel = shared.pair.slack / TOLERANCE;
    result.x = shared.x;
    result.y = shared.y;

    const { area } = shared;
    const isDownhill = this.aimDownhill();
    const thickness = isDownhill ? area / this.slope : 0;
    way.distance = Infinity;
    this.takeWay(result);
    if (!isDownhill) way.distance = result.depth - LEAST_GAIN * this.pixel;
    else if (result.depth <= this.pixel) return result;
    else way.distance = (result.depth - HANDICAP.pixels * this.pixel) / HANDICAP.factor;
    this.tryOtherWays(result);
    if (result.depth > SNAG.factor * thickness + SNAG.pixels * this.pixel) this.tryPockets(result);
    return result;
  }

  /** Returns false, and aims anywhere, when the area has no slope. */
  private aimDownhill(): boolean {
    const { shared, way } = this;
    shared.evenOutCrease(this.inner);
    const { outX, outY } = shared;
    this.slope = Math.sqrt(outX * outX + outY * outY);
    if (!(this.slope > shared.pair.slack)) {
      this.aimAround(0);
      return false;
    }
    way.dx = outX;
    way.dy = outY;
    way.normalize();
    this.push.aim(this.inner, this.outer, way);
    return true;
  }

  /** The directions round the outer mask, and then the inner one's axes. */
  private aimAround(index: number): void {
    const { way } = this;
    const { a, b, c, d } = (2 * index < AROUND.length ? this.outer : this.inner).matrix;
    const u = AROUND[(2 * index) % AROUND.length];
    const v = AROUND[((2 * index) % AROUND.length) + 1];
    way.dx = d * u - b * v;
    way.dy = a * v - c * u;
    way.normalize();
    this.push.aim(this.inner, this.outer, way);
  }

  /** Takes each direction that is free at the way's distance, which then shrinks. */
  private tryOtherWays(result: Contact): void {
    const { push, way } = this;
    for (let index = 0; index < WAYS && way.distance > 0; index++) {
      this.aimAround(index);
      push.depth = way.distance;
      if (push.isBlocked() || !this.isFree()) continue;
      this.takeWay(result);
      way.distance = result.depth - LEAST_GAIN * this.pixel;
    }
  }

  /** A direction that is blocked at the way's distance may still pass through a free place nearer by. */
  private tryPockets(result: Contact): void {
    const { way } = this;
    for (let index = 0; index < WAYS; index++) {
      this.aimAround(index);
      if (!this.pushFree()) continue;
      this.write(result);
      way.distance = result.depth - LEAST_GAIN * this.pixel;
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
  }

  /** Pushes corners out until the two are free. Returns false if the corners do not get there. */
  private pushFree(): boolean {
    const { push, way } = this;
    push.depth = 0;
    for (let pushes = 0; pushes < MAX_PUSHES; pushes++) {
      const before = push.depth;
      push.advance(way.distance);
      if (push.depth === before || push.depth > way.distance) return false;
      this.keepRound();
      if (this.isFree()) return true;
      this.shared.measure(this.shiftInner(), this.outer);
      push.update(this.innerCorners, this.outerCorners);
    }
    return false;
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
    this.keepRound();
    // So far from (0, 0) that doubles are coarser than the tolerance, the move itself rounds.
    let nudge = TOLERANCE * this.pixel;
    for (let tries = 0; tries < MAX_NUDGES && !this.isFree(); tries++, nudge *= 2) push.depth += nudge;
  }

  /** A round depth stays round, whatever was rounded on the way to it. */
  private keepRound(): void {
    const { push } = this;
    const round = Math.round(push.depth * 1024) / 1024;
    if (Math.abs(push.depth - round) < 1e-13 * (push.depth + this.pixel)) push.depth = round;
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
