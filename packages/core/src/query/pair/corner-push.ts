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
import { Part } from "../../mask/part";
import type { Placed } from "../../transform/placed";
import { Axes } from "./axes";
import { fieldOf, MAX_CORNERS, pixelOf } from "./outline-walk";
import type { Side } from "./pair";

/** A corner is taken this many tolerances into its pixel, so that one which only touches is not inside. */
const INSET = 1.01;

/** Corners of one mask, as points in the other's pixels. */
class Corners {
  count = 0;
  readonly own: Side;
  readonly other: Side;
  /** Column and row of each one's own pixel. */
  readonly pixels = new Int32Array(2 * MAX_CORNERS);
  /** The pixel of the other mask that the last search found a corner in. */
  column = 0;
  row = 0;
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
}

export class CornerPush {
  /** How far the first mask has gone, in world units. */
  depth = 0;
  private readonly axes = new Axes();
  private readonly first = new Corners(this.axes.pair.a, this.axes.pair.b);
  private readonly second = new Corners(this.axes.pair.b, this.axes.pair.a);
  private readonly ownPixel = new Part();
  private readonly otherPixel = new Part();

  /** Starts on a pair, with no corners. */
  set(a: Placed, b: Placed): void {
    const { first, second } = this;
    this.axes.set(a, b);
    first.count = second.count = first.found = second.found = 0;
  }

  update(cornersOfA: IntList, cornersOfB: IntList): void {
    this.first.update(cornersOfA);
    this.second.update(cornersOfB);
  }

  /** Sets the direction, which has length 1. */
  aim(a: Placed, b: Placed, direction: Motion): void {
    const { axes, first, second } = this;
    axes.setMotion(a, b, direction);
    first.speedX = axes.bX.speed;
    first.speedY = axes.bY.speed;
    second.speedX = -axes.aX.speed;
    second.speedY = -axes.aY.speed;
  }

  /** Whether a corner proves that the two overlap at `depth`. */
  isBlocked(): boolean {
    return this.first.findInside(this) || this.second.findInside(this);
  }

  /** Raises `depth` until no corner is inside. */
  advance(): void {
    this.pushOut(this.first);
    while (this.pushOut(this.second) && this.pushOut(this.first));
  }

  /** Returns whether any of these corners was inside. */
  private pushOut(corners: Corners): boolean {
    const { axes, ownPixel, otherPixel } = this;
    const { aX, aY, bX, bY } = axes;
    const field = fieldOf(corners.other.mask);
    const pace = 1 / Math.max(Math.abs(corners.speedX), Math.abs(corners.speedY));
    const start = this.depth;
    while (corners.findInside(this)) {
      const { column, row, pixels, found } = corners;
      const clearance = field.clearanceAt(column, row);
      if (clearance > 0) {
        this.depth += clearance * pace;
        continue;
      }
      ownPixel.set(pixels[2 * found], pixels[2 * found + 1], pixels[2 * found] + 1, pixels[2 * found + 1] + 1);
      otherPixel.set(column, row, column + 1, row + 1);
      if (corners === this.first) axes.project(ownPixel, otherPixel);
      else axes.project(otherPixel, ownPixel);
      const parting = Math.min(aX.parting, aY.parting, bX.parting, bY.parting);
      // Only far beyond the promised range can rounding stall it.
      if (!(parting > this.depth)) break;
      this.depth = parting;
    }
    return this.depth > start;
  }
}
