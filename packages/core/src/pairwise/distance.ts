// The gap between two masks is the least gap between two of their rectangles. Three floors for it rule out
// most pairs: the gap between their boxes in either mask's pixels, and the gap along the line between their middles.
// The search works with squared lengths.

import { checkRange } from "../check";
import type { Node } from "../mask/node";
import { isVoid } from "../transform/bounds";
import { Affine, determinantOf } from "../transform/matrix";
import { checkPlaced, type Placed } from "../transform/placed";
import { solidsOverlap } from "./overlaps";
import { Descent, type Search } from "./pair/descend";
import { comesFirst, Pair, type Side } from "./pair/pair";

/** A mask's matrix, and the world lengths that follow from it. */
class Metric extends Affine {
  /** Squared: a pixel's two sides, and the distances between two lines of columns and of rows. */
  sideX = 0;
  sideY = 0;
  widthX = 0;
  widthY = 0;
  /** The dot product of the two sides, which is 0 without shear. */
  shear = 0;
  /** The share of Pythagoras' sum over the two axes that is sure. */
  squareness = 0;

  set({ matrix }: Placed): void {
    const { a, b, c, d } = matrix;
    const determinant = determinantOf(matrix);
    this.copy(matrix);
    this.sideX = a * a + b * b;
    this.sideY = c * c + d * d;
    this.widthX = (determinant * determinant) / this.sideY;
    this.widthY = (determinant * determinant) / this.sideX;
    this.shear = a * c + b * d;
    this.squareness = 1 / (1 + Math.abs(this.shear) / Math.sqrt(this.sideX * this.sideY));
  }
}

/** The greater of 0 and a value, with no branch. */
function positive(value: number): number {
  return (value + Math.abs(value)) * 0.5;
}

class DistanceSearch implements Search {
  limit = 0;
  bound = 0;
  private readonly pair = new Pair();
  private readonly descent = new Descent();
  private readonly metricA = new Metric();
  private readonly metricB = new Metric();

  /** `distance` for two that are not void and do not overlap. */
  find(a: Placed, b: Placed, limit: number): number {
    const { slack } = this.pair.set(a, b);
    this.metricA.set(a);
    this.metricB.set(b);
    const start = (limit + 4 * slack) * (limit + 4 * slack);
    this.limit = start;
    this.descent.run(this.pair, this);
    const gap = this.limit < start ? Math.sqrt(this.limit) : Number.POSITIVE_INFINITY;
    // Rectangles that cross by less than the tolerance have a corner about that near to an edge.
    if (gap <= Math.SQRT2 * slack) return 0;
    return gap <= limit ? gap : Number.POSITIVE_INFINITY;
  }

  lowerBound(nodeA: Node, nodeB: Node): void {
    const { a, b } = this.pair;
    const { metricA: p, metricB: q } = this;
    const widthA = (nodeA.right - nodeA.left) * 0.5;
    const heightA = (nodeA.bottom - nodeA.top) * 0.5;
    const widthB = (nodeB.right - nodeB.left) * 0.5;
    const heightB = (nodeB.bottom - nodeB.top) * 0.5;
    const xA = nodeA.left + widthA;
    const yA = nodeA.top + heightA;
    const xB = nodeB.left + widthB;
    const yB = nodeB.top + heightB;

    // From middle to middle: in a's pixels, in b's, and in the world.
    const uA = xA - (b.a * xB + b.c * yB + b.e);
    const vA = yA - (b.b * xB + b.d * yB + b.f);
    const uB = a.a * xA + a.c * yA + a.e - xB;
    const vB = a.b * xA + a.d * yA + a.f - yB;
    const x = p.a * uA + p.c * vA;
    const y = p.b * uA + p.d * vA;

    const gapUA = positive(Math.abs(uA) - widthA - (Math.abs(b.a) * widthB + Math.abs(b.c) * heightB));
    const gapVA = positive(Math.abs(vA) - heightA - (Math.abs(b.b) * widthB + Math.abs(b.d) * heightB));
    const gapUB = positive(Math.abs(uB) - widthB - (Math.abs(a.a) * widthA + Math.abs(a.c) * heightA));
    const gapVB = positive(Math.abs(vB) - heightB - (Math.abs(a.b) * widthA + Math.abs(a.d) * heightA));
    const inA = (gapUA * gapUA * p.widthX + gapVA * gapVA * p.widthY) * p.squareness;
    const inB = (gapUB * gapUB * q.widthX + gapVB * gapVB * q.widthY) * q.squareness;
    const inBoxes = inA + positive(inB - inA);

    const between = x * x + y * y;
    const reachA = Math.abs(p.a * x + p.b * y) * widthA + Math.abs(p.c * x + p.d * y) * heightA;
    const reachB = Math.abs(q.a * x + q.b * y) * widthB + Math.abs(q.c * x + q.d * y) * heightB;
    const clear = positive(between - reachA - reachB);
    this.bound = inBoxes + positive((clear * clear) / (between + 1e-300) - inBoxes);
  }

  visitLeaves(nodeA: Node, nodeB: Node): void {
    this.meetCorners(nodeA, this.pair.a, nodeB, this.metricB);
    this.meetCorners(nodeB, this.pair.b, nodeA, this.metricA);
  }

  /** Lowers the limit to the distance from each corner of `own` to the two edges of `other` that face it. */
  private meetCorners(own: Node, { a, b, c, d, e, f }: Side, other: Node, metric: Metric): void {
    const { sideX, sideY, widthX, widthY, shear } = metric;
    const halfWidth = (other.right - other.left) * 0.5;
    const halfHeight = (other.bottom - other.top) * 0.5;
    for (let corner = 0; corner < 4; corner++) {
      const column = corner & 1 ? own.right : own.left;
      const row = corner & 2 ? own.bottom : own.top;
      const u = a * column + c * row + e - (other.left + halfWidth);
      const v = b * column + d * row + f - (other.top + halfHeight);
      // How far it lies off each edge's line, and how far its foot on that line lies past the edge's end.
      const offX = u - (1 - 2 * +(u < 0)) * halfWidth;
      const offY = v - (1 - 2 * +(v < 0)) * halfHeight;
      const pastY = positive(Math.abs(v + (offX * shear) / sideY) - halfHeight);
      const pastX = positive(Math.abs(u + (offY * shear) / sideX) - halfWidth);
      const toUpright = offX * offX * widthX + pastY * pastY * sideY;
      this.limit = Math.min(this.limit, toUpright, offY * offY * widthY + pastX * pastX * sideX);
    }
  }
}

const search = new DistanceSearch();

/**
 * The gap between the nearest solid pixels: 0 when they meet or overlap; Infinity above `limit`, or for a mask
 * that is empty or flat. A limit makes far pairs cheap.
 */
export function distance(a: Placed, b: Placed, limit = Number.POSITIVE_INFINITY): number {
  checkPlaced("a", a);
  checkPlaced("b", b);
  checkRange("limit", limit, 0, Number.POSITIVE_INFINITY);
  if (isVoid(a) || isVoid(b)) return Number.POSITIVE_INFINITY;
  if (solidsOverlap(a, b)) return 0;
  return comesFirst(a, b) ? search.find(a, b, limit) : search.find(b, a, limit);
}
