// How far one mask must at least go in a direction to be free of the other: until none of the listed
// corners, of either mask, is inside the other. A corner that is inside pushes the two apart until its
// pixel has left the pixel that it is in.
//
//        \  /
//    #####\/#####   ->   ____\/____
//    ############        ##########

import type { Motion } from "../../geometry";
import type { IntList } from "../../lists";
import { bitAt } from "../../mask/bits";
import { NORTH, SOUTH, WEST } from "../../mask/outline";
import type { Placed } from "../../transform/placed";
import { fieldOf, MAX_CORNERS, pixelOf } from "./outline-walk";
import { Pair, type Side } from "./pair";

/** A corner is taken this many tolerances into its pixel, so that one which only touches is not inside. */
const INSET = 1.01;

/** Corners of one mask, as points in the other's pixels. */
class Corners {
  count = 0;
  private readonly own: Side;
  readonly other: Side;
  /** Column and row of each one's own pixel. */
  private readonly pixels = new Int32Array(2 * MAX_CORNERS);
  /** The pixel of the other mask that the last search found a corner in. */
  private column = 0;
  private row = 0;
  /** That corner. The next search starts from it, since it is likely to be inside again. */
  found = 0;
  /** How the points move with the depth. */
  speedX = 0;
  speedY = 0;
  private readonly points = new Float64Array(2 * MAX_CORNERS);

  constructor(own: Side, other: Side) {
    this.own = own;
    this.other = other;
  }

  /** Takes the corners that a walk has listed since the last call. */
  update({ items, count }: IntList): void {
    const { pixels, points } = this;
    const { a, b, c, d, e, f, slackX, slackY } = this.own;
    for (let i = this.count; i < count; i++) {
      const heading = items[i] >>> 30;
      const isRight = +(heading === SOUTH) | +(heading === WEST);
      const isBottom = +(heading === WEST) | +(heading === NORTH);
      const column = items[i] & 0x7fff;
      const row = (items[i] >> 15) & 0x7fff;
      const x = column + (1 - 2 * isRight) * INSET * slackX;
      const y = row + (1 - 2 * isBottom) * INSET * slackY;
      pixels[2 * i] = column - isRight;
      pixels[2 * i + 1] = row - isBottom;
      points[2 * i] = a * x + c * y + e;
      points[2 * i + 1] = b * x + d * y + f;
    }
    this.count = count;
  }

  /** The corner that lags farthest behind is likely to need the longest push, and so to spare the others theirs. */
  startAtHindmost(): void {
    const { points, count, speedX, speedY } = this;
    for (let i = 0, least = Infinity; i < count; i++) {
      const lead = points[2 * i] * speedX + points[2 * i + 1] * speedY;
      if (lead >= least) continue;
      least = lead;
      this.found = i;
    }
  }

  /** Looks for a corner that is inside the other mask at the push's depth. */
  findInside({ depth }: CornerPush): boolean {
    const { points, count } = this;
    const { mask } = this.other;
    const x = this.speedX * depth;
    const y = this.speedY * depth;
    for (let left = count, i = this.found; left > 0; left--, i = i + 1 < count ? i + 1 : 0) {
      const column = pixelOf(points[2 * i] + x);
      const row = pixelOf(points[2 * i + 1] + y);
      if (bitAt(mask, column, row) === 0) continue;
      this.found = i;
      this.column = column;
      this.row = row;
      return true;
    }
    return false;
  }

  /** Takes the corner that was found through the solid around it, or else its pixel off the one that it is in. */
  pushFound(push: CornerPush, opposite: Corners): void {
    const { own, other, speedX, speedY } = this;
    const clearance = fieldOf(other.mask).clearanceAt(this.column, this.row);
    if (clearance > 0) {
      push.depth += clearance / Math.max(Math.abs(speedX), Math.abs(speedY));
      return;
    }
    const x = this.pixels[2 * this.found] + 0.5;
    const y = this.pixels[2 * this.found + 1] + 0.5;
    const otherX = this.column + 0.5;
    const otherY = this.row + 0.5;
    const parting = Math.min(
      partingOf(own.a * x + own.c * y + own.e - otherX, own.a, own.c, speedX),
      partingOf(own.b * x + own.d * y + own.f - otherY, own.b, own.d, speedY),
      partingOf(other.a * otherX + other.c * otherY + other.e - x, other.a, other.c, opposite.speedX),
      partingOf(other.b * otherX + other.d * otherY + other.f - y, other.b, other.d, opposite.speedY),
    );
    if (parting > push.depth) push.depth = parting;
  }
}

/** When two pixels come apart on an axis of one, along which the other's middle is `offset` away and its sides so long. */
function partingOf(offset: number, side: number, otherSide: number, speed: number): number {
  const reach = (1 + Math.abs(side) + Math.abs(otherSide)) * 0.5;
  return (reach - offset * (1 - 2 * +(speed < 0))) / Math.abs(speed);
}

export class CornerPush {
  /** How far the first mask has gone, in world units. */
  depth = 0;
  private limit = 0;
  private readonly pair = new Pair();
  private readonly first = new Corners(this.pair.a, this.pair.b);
  private readonly second = new Corners(this.pair.b, this.pair.a);

  /** Starts on a pair, with no corners. */
  set(a: Placed, b: Placed): void {
    const { first, second } = this;
    this.pair.set(a, b);
    first.count = second.count = first.found = second.found = 0;
  }

  update(cornersOfA: IntList, cornersOfB: IntList): void {
    this.first.update(cornersOfA);
    this.second.update(cornersOfB);
  }

  /** Sets the direction, which has length 1. */
  aim({ matrix: p }: Placed, { matrix: q }: Placed, { dx, dy }: Motion): void {
    const { first, second } = this;
    first.speedX = (q.d * dx - q.c * dy) * first.other.inverse;
    first.speedY = (q.a * dy - q.b * dx) * first.other.inverse;
    second.speedX = (p.c * dy - p.d * dx) * second.other.inverse;
    second.speedY = (p.b * dx - p.a * dy) * second.other.inverse;
  }

  /** Whether a corner proves that the two overlap at `depth`. */
  isBlocked(): boolean {
    return this.first.findInside(this) || this.second.findInside(this);
  }

  /** Raises `depth` until no corner is inside, or it is past the limit. */
  advance(limit: number): void {
    this.limit = limit;
    this.first.startAtHindmost();
    this.second.startAtHindmost();
    this.pushOut(this.first);
    while (this.pushOut(this.second) && this.pushOut(this.first));
  }

  /** Returns whether any of these corners was inside. */
  private pushOut(corners: Corners): boolean {
    const start = this.depth;
    while (this.depth <= this.limit && corners.findInside(this)) {
      const before = this.depth;
      corners.pushFound(this, corners === this.first ? this.second : this.first);
      // Only far beyond the promised range can rounding stall it.
      if (!(this.depth > before)) break;
    }
    return this.depth > start;
  }
}
