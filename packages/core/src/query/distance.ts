// The gap between two masks is the least gap between two of their rectangles. The gap along any one
// direction is a floor for it, and that rules out most pairs.

import { checkRange } from "../check";
import type { Part } from "../mask/part";
import { isVoid } from "../transform/bounds";
import { checkPlaced, type Placed } from "../transform/placed";
import { overlaps } from "./overlaps";
import { Axes } from "./pair/axes";
import { Descent, type Search } from "./pair/descend";
import { comesFirst } from "./pair/pair";

/** A rectangle of a placed mask, in the world: its middle, and half of each of its two sides. */
class Shape {
  x = 0;
  y = 0;
  acrossX = 0;
  acrossY = 0;
  downX = 0;
  downY = 0;

  /** Measured from the corner of `base`. */
  set({ matrix }: Placed, base: Placed, part: Part): void {
    const column = (part.left + part.right) * 0.5;
    const row = (part.top + part.bottom) * 0.5;
    this.x = matrix.a * column + matrix.c * row + (matrix.e - base.matrix.e);
    this.y = matrix.b * column + matrix.d * row + (matrix.f - base.matrix.f);
    this.acrossX = matrix.a * (part.right - column);
    this.acrossY = matrix.b * (part.right - column);
    this.downX = matrix.c * (part.bottom - row);
    this.downY = matrix.d * (part.bottom - row);
  }

  /** How far it reaches from its middle along (x, y), times that vector's length. */
  reach(x: number, y: number): number {
    return Math.abs(this.acrossX * x + this.acrossY * y) + Math.abs(this.downX * x + this.downY * y);
  }

  /** The least squared distance from one of the other's corners to one of its own edges. */
  toCornersOf(other: Shape): number {
    const { acrossX, acrossY, downX, downY } = this;
    let least = Infinity;
    for (let corner = 0; corner < 4; corner++) {
      const u = 1 - 2 * (corner & 1);
      const v = 1 - (corner & 2);
      const x = other.x + u * other.acrossX + v * other.downX - this.x;
      const y = other.y + u * other.acrossY + v * other.downY - this.y;
      for (let side = -1; side <= 1; side += 2) {
        const toAcross = toSegment(x + side * downX, y + side * downY, acrossX, acrossY);
        least = Math.min(least, toAcross, toSegment(x + side * acrossX, y + side * acrossY, downX, downY));
      }
    }
    return least;
  }
}

/** The squared distance from (x, y) to the segment from -half to half. */
function toSegment(x: number, y: number, halfX: number, halfY: number): number {
  const along = Math.min(Math.max((x * halfX + y * halfY) / (halfX * halfX + halfY * halfY), -1), 1);
  return (x - along * halfX) * (x - along * halfX) + (y - along * halfY) * (y - along * halfY);
}

class DistanceSearch implements Search {
  limit = 0;
  rating = 0;
  private readonly axes = new Axes();
  private readonly descent = new Descent();
  private readonly shapeA = new Shape();
  private readonly shapeB = new Shape();
  private a!: Placed;
  private b!: Placed;

  /** `distance` for two that are not void and do not overlap. */
  find(a: Placed, b: Placed, limit: number): number {
    const { pair } = this.axes;
    this.a = a;
    this.b = b;
    this.axes.set(a, b);
    this.limit = limit + 4 * pair.slack;
    this.descent.run(pair, this);
    // Rectangles that cross by less than the tolerance have a corner about that near to an edge.
    if (this.limit <= Math.SQRT2 * pair.slack) return 0;
    return this.limit <= limit ? this.limit : Number.POSITIVE_INFINITY;
  }

  rate(partA: Part, partB: Part): void {
    const { axes, shapeA, shapeB } = this;
    const { aX, aY, bX, bY } = axes;
    axes.project(partA, partB);
    shapeA.set(this.a, this.a, partA);
    shapeB.set(this.b, this.a, partB);
    const x = shapeB.x - shapeA.x;
    const y = shapeB.y - shapeA.y;
    const between = Math.sqrt(x * x + y * y);
    const alongLine = between > 0 ? between - (shapeA.reach(x, y) + shapeB.reach(x, y)) / between : 0;
    // An axis's slack is never less, in the world, than the pair's.
    const depth = Math.min(aX.depth / aX.slack, aY.depth / aY.slack, bX.depth / bX.slack, bY.depth / bY.slack);
    this.rating = Math.max(alongLine, -depth * axes.pair.slack);
  }

  meet(partA: Part, partB: Part): void {
    const { shapeA, shapeB } = this;
    shapeA.set(this.a, this.a, partA);
    shapeB.set(this.b, this.a, partB);
    this.limit = Math.min(this.limit, Math.sqrt(Math.min(shapeA.toCornersOf(shapeB), shapeB.toCornersOf(shapeA))));
  }
}

const search = new DistanceSearch();

/**
 * The gap between the nearest solid pixels: 0 when they touch; Infinity above `limit`, or for a mask
 * that is empty or flat. A limit makes far pairs cheap.
 */
export function distance(a: Placed, b: Placed, limit = Number.POSITIVE_INFINITY): number {
  checkPlaced("a", a);
  checkPlaced("b", b);
  checkRange("limit", limit, 0, Number.POSITIVE_INFINITY);
  if (isVoid(a) || isVoid(b)) return Number.POSITIVE_INFINITY;
  if (overlaps(a, b)) return 0;
  return comesFirst(a, b) ? search.find(a, b, limit) : search.find(b, a, limit);
}
