// The shared area, as a sum over pairs of full rectangles, each cut to the other. The same sum gives
// the centroid, and the way in which the area shrinks fastest: out through the outer mask's edges.

import type { Part } from "../mask/part";
import type { Placed } from "../transform/placed";
import { overlaps } from "./overlaps";
import { Axes } from "./pair/axes";
import { Descent, type Search } from "./pair/descend";
import { isFiner } from "./pair/pair";
import { Polygon } from "./pair/polygon";

export class SharedArea implements Search {
  readonly limit = 1;
  rating = 0;
  /** The results, in the world. Moving the inner mask along `out` shrinks the area fastest. */
  area = 0;
  x = 0;
  y = 0;
  outX = 0;
  outY = 0;
  /** The thickest overlap of two rectangles, in tolerances. No shorter move parts the masks. */
  thickness = 0;
  readonly axes = new Axes();
  private readonly polygon = new Polygon();
  private readonly descent = new Descent();

  /** `inner` should be the mask with the finer pixels: its rectangles are cut, in `outer`'s pixels. */
  measure(inner: Placed, outer: Placed): this {
    this.area = this.x = this.y = this.outX = this.outY = this.thickness = 0;
    this.axes.set(inner, outer);
    this.descent.run(this.axes.pair, this);

    const { a, b, c, d, e, f } = outer.matrix;
    const determinant = a * d - b * c;
    const { area, x, y, outX, outY } = this;
    // Only far beyond the promised range can rounding leave an overlap no area.
    this.area = Math.max(area * Math.abs(determinant), Number.MIN_VALUE);
    this.x = area > 0 ? (a * x + c * y) / area + e : inner.x;
    this.y = area > 0 ? (b * x + d * y) / area + f : inner.y;
    this.outX = (d * outX - b * outY) * Math.sign(determinant);
    this.outY = (a * outY - c * outX) * Math.sign(determinant);
    return this;
  }

  rate(inner: Part, outer: Part): void {
    const { axes } = this;
    axes.project(inner, outer);
    this.rating = axes.aX.depth > 0 && axes.aY.depth > 0 && axes.bX.depth > 0 && axes.bY.depth > 0 ? 0 : Infinity;
  }

  meet(inner: Part, outer: Part): void {
    const { axes, polygon } = this;
    const { aX, aY, bX, bY } = axes;
    axes.project(inner, outer);
    const thickness = Math.min(aX.depth / aX.slack, aY.depth / aY.slack, bX.depth / bX.slack, bY.depth / bY.slack);
    this.thickness = Math.max(this.thickness, thickness);

    // Corners are measured from the inner rectangle's middle, so that a tiny one keeps its digits.
    const { a, b, c, d } = axes.pair.a;
    const halfWidth = (inner.right - inner.left) * 0.5;
    const halfHeight = (inner.bottom - inner.top) * 0.5;
    const { corners, window } = polygon;
    corners[0] = corners[8] = -a * halfWidth - c * halfHeight;
    corners[1] = corners[9] = -b * halfWidth - d * halfHeight;
    corners[2] = a * halfWidth - c * halfHeight;
    corners[3] = b * halfWidth - d * halfHeight;
    for (let i = 0; i < 4; i++) corners[i + 4] = -corners[i];
    polygon.count = 4;
    window[0] = (outer.left - outer.right) * 0.5 - bX.offset;
    window[1] = (outer.top - outer.bottom) * 0.5 - bY.offset;
    window[2] = (outer.right - outer.left) * 0.5 - bX.offset;
    window[3] = (outer.bottom - outer.top) * 0.5 - bY.offset;
    const reachX = Math.abs(a) * halfWidth + Math.abs(c) * halfHeight;
    const reachY = Math.abs(b) * halfWidth + Math.abs(d) * halfHeight;
    for (let side = 0; side < 4; side++) {
      if ((side < 2 ? -window[side] : window[side]) < (side & 1 ? reachY : reachX)) polygon.cut(side);
    }
    this.add(outer);
  }

  /** Adds the polygon to the sums. Its edges on seams between outer rectangles cancel out. */
  private add(outer: Part): void {
    const { corners, count, window } = this.polygon;
    let twiceArea = 0;
    let momentX = 0;
    let momentY = 0;
    for (let i = 0; i < 2 * count; i += 2) {
      const x = corners[i];
      const y = corners[i + 1];
      const nextX = corners[i + 2];
      const nextY = corners[i + 3];
      const cross = (x - corners[0]) * (nextY - corners[1]) - (nextX - corners[0]) * (y - corners[1]);
      twiceArea += cross;
      momentX += (x + nextX + corners[0]) * cross;
      momentY += (y + nextY + corners[1]) * cross;
      if (x === nextX) this.outX += (+(x === window[2]) - +(x === window[0])) * Math.abs(nextY - y);
      if (y === nextY) this.outY += (+(y === window[3]) - +(y === window[1])) * Math.abs(nextX - x);
    }
    const winding = Math.sign(twiceArea);
    const area = Math.abs(twiceArea) * 0.5;
    this.area += area;
    this.x += (winding * momentX) / 6 + area * (outer.left - window[0]);
    this.y += (winding * momentY) / 6 + area * (outer.top - window[1]);
  }
}

const shared = new SharedArea();

/** The area that the two share, in square world units, or 0 when they do not overlap. */
export function overlapArea(a: Placed, b: Placed): number {
  if (!overlaps(a, b)) return 0;
  return (isFiner(a, b) ? shared.measure(a, b) : shared.measure(b, a)).area;
}
