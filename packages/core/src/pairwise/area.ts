// The region that two masks share has two kinds of vertex: corners of either mask that lie inside the other, and
// crossings of their outlines. By Green's theorem its area, its centroid and the way in which it shrinks fastest are
// sums with one term for each vertex, in any order. So no outline is ever followed.
//
//      +-------+
//      |   o---x---+        o  a corner inside
//      +---x---o   |        x  a crossing
//          +-------+
//
// Where a corner lies on an edge, the terms could disagree on what is inside. So that is judged with one mask nudged
// aside by more than rounding, and what was found is measured without the nudge.

import { bitAt } from "../mask/bits";
import { CORNER, columnOf, eastOf, rowOf, southOf } from "../mask/outline";
import { determinantOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { overlaps } from "./overlaps";
import { insideCorners, nearEdges, OutlineWalk, pixelOf, type Visitor } from "./pair/outline-walk";
import { isFiner, Pair } from "./pair/pair";

/** More than the share of a coordinate that a few operations can round away. */
const ROUNDING = 1e-15;
const MAX_TRIES = 8;
/** A nudge, in tolerances, that is larger than the rounding in a game's positions. */
const CREASE = 0.25;

/** The terms along one mask's edges, in its own pixels. */
class Sums {
  /** Points are measured from here. It is the first vertex found, so that a tiny region keeps its digits. */
  apexX = 0;
  apexY = 0;
  /** Twice the area, and six times its moments. */
  area = 0;
  momentX = 0;
  momentY = 0;

  /** A whole mask's area is the sum of ± column × row over its corners, with + where an edge heads east or west. */
  addCorners(walk: OutlineWalk, count: number): void {
    const left = walk.left - this.apexX;
    const top = walk.top - this.apexY;
    let area = 0;
    let momentX = 0;
    let momentY = 0;
    for (let i = 0; i < count; i++) {
      const corner = insideCorners[i];
      const x = left + columnOf(corner);
      const y = top + rowOf(corner);
      const term = (1 - 2 * (corner & 1)) * x * y;
      area += term;
      momentX += term * x;
      momentY += term * y;
    }
    this.area += 2 * area;
    this.momentX += 3 * momentX;
    this.momentY += 3 * momentY;
  }

  /** For a point from the apex. `sign` is 1 where the outline leaves the region, and -1 where it enters. */
  addCrossing(x: number, y: number, upright: number, sign: number): void {
    const term = sign * (2 * upright - 1) * x * y;
    this.area += term;
    this.momentX += (1 + upright) * term * x;
    this.momentY += (2 - upright) * term * y;
  }
}

export class SharedArea implements Visitor {
  /** The results, in the world. Moving the inner mask along `out` shrinks the area fastest. */
  area = 0;
  x = 0;
  y = 0;
  outX = 0;
  outY = 0;
  readonly pair = new Pair();
  private listener: Visitor | null = null;
  readonly inner = new OutlineWalk(this.pair.a, this.pair.b);
  readonly outer = new OutlineWalk(this.pair.b, this.pair.a);
  private readonly innerSums = new Sums();
  private readonly outerSums = new Sums();
  private hasApex = false;
  /** The sum of the straight lines from where the inner outline enters the region to where it leaves. */
  private chordX = 0;
  private chordY = 0;
  /** How far rounding can move an outer corner, in the inner pixels, and whether one lay that near to a grid line. */
  private noiseX = 0;
  private noiseY = 0;
  private isInDoubt = false;

  /**
   * `inner` is the mask with the finer pixels, whose edges cross few of the other's. Both trees must be up to date.
   * A listener is handed the same lists.
   */
  measure(inner: Placed, outer: Placed, listener: Visitor | null = null): this {
    const { innerSums: first, outerSums: second } = this;
    const { a, b } = this.pair.set(inner, outer);
    const spanX = Math.abs(a.a) * a.mask.width + Math.abs(a.c) * a.mask.height + Math.abs(a.e);
    const spanY = Math.abs(a.b) * a.mask.width + Math.abs(a.d) * a.mask.height + Math.abs(a.f);
    this.noiseX = ROUNDING * (Math.abs(b.a) * spanX + Math.abs(b.c) * spanY);
    this.noiseY = ROUNDING * (Math.abs(b.b) * spanX + Math.abs(b.d) * spanY);
    this.listener = listener;
    this.inner.reset();
    this.outer.reset();
    this.isInDoubt = true;
    for (let tries = 1; tries <= MAX_TRIES && this.isInDoubt; tries++) {
      first.area = first.momentX = first.momentY = second.area = second.momentX = second.momentY = 0;
      this.chordX = this.chordY = 0;
      this.hasApex = this.isInDoubt = false;
      // The nudge is off every likely axis.
      this.nudge(7 * tries * this.noiseX, 4.76 * tries * tries * this.noiseY);
      this.inner.run(this, this.outer, true);
      this.outer.run(this, this.inner, true);
    }

    const p = inner.matrix;
    const q = outer.matrix;
    const sizeP = Math.abs(determinantOf(p));
    const sizeQ = Math.abs(determinantOf(q));
    const area = sizeP * first.area + sizeQ * second.area;
    const share = area > 0 ? 1 / (3 * area) : 0;
    const x = first.apexX + share * (sizeP * first.momentX + sizeQ * (b.a * second.momentX + b.c * second.momentY));
    const y = first.apexY + share * (sizeP * first.momentY + sizeQ * (b.b * second.momentX + b.d * second.momentY));
    // Only far beyond the promised range can rounding leave an overlap no area.
    this.area = Math.max(0.5 * area, Number.MIN_VALUE);
    this.x = this.hasApex ? p.a * x + p.c * y + p.e : inner.x;
    this.y = this.hasApex ? p.b * x + p.d * y + p.f : inner.y;
    return this;
  }

  /** After `measure`, sets `out`. Where edges lie along each other the area has a crease, and both sides of that count. */
  findSlope({ matrix: p }: Placed): void {
    const { a, b, c, d, slackX, slackY, inverse } = this.pair.a;
    if (Math.abs(a * b * c * d) <= 1e-12 * (a * a + b * b) * (c * c + d * d)) {
      this.listener = null;
      this.chordX = this.chordY = 0;
      for (let side = -CREASE; side <= CREASE; side += 2 * CREASE) {
        this.nudge(side * slackX, 0.68 * side * slackY);
        this.inner.run(this, this.outer, true);
      }
    }
    const outX = -(p.b * this.chordX + p.d * this.chordY) * Math.sign(inverse);
    const outY = (p.a * this.chordX + p.c * this.chordY) * Math.sign(inverse);
    this.outX = Math.abs(outX) > 4 * this.pair.slack ? outX : 0;
    this.outY = Math.abs(outY) > 4 * this.pair.slack ? outY : 0;
  }

  /** Shifts the inner mask by its own pixels. The outer walk is the inverse of the inner, so that the two round alike. */
  private nudge(x: number, y: number): void {
    const { inner, outer } = this;
    inner.copy(inner.own);
    inner.e += inner.a * x + inner.c * y;
    inner.f += inner.b * x + inner.d * y;
    const inverse = 1 / determinantOf(inner);
    outer.a = inner.d * inverse;
    outer.b = -inner.b * inverse;
    outer.c = -inner.c * inverse;
    outer.d = inner.a * inverse;
    outer.e = -(outer.a * inner.e + outer.c * inner.f);
    outer.f = -(outer.b * inner.e + outer.d * inner.f);
  }

  /** The crossings are all found from the inner side. */
  visit(walk: OutlineWalk): void {
    const isInner = walk === this.inner;
    const { left, top, nearCount } = walk;
    let count = walk.insideCount;
    this.listener?.visit(walk);
    for (let i = 0; i < nearCount; i++) {
      const edge = nearEdges[i];
      const u = left + columnOf(edge);
      const v = top + rowOf(edge);
      insideCorners[count] = edge;
      if (isInner) count += this.follow(u, v, edge) & (edge >> 2);
      else if (edge & CORNER) count += this.holds(u, v);
    }
    if (count === 0) return;
    if (!this.hasApex) this.setApex(left + columnOf(insideCorners[0]), top + rowOf(insideCorners[0]), walk);
    (isInner ? this.innerSums : this.outerSums).addCorners(walk, count);
  }

  /** 1 if an outer corner is in the inner mask, and otherwise 0. */
  private holds(u: number, v: number): number {
    const { a, b, c, d, e, f, other } = this.outer;
    const x = a * u + c * v + e;
    const y = b * u + d * v + f;
    if (Math.abs(x - Math.floor(x + 0.5)) < this.noiseX || Math.abs(y - Math.floor(y + 0.5)) < this.noiseY)
      this.isInDoubt = true;
    return bitAt(other.mask, pixelOf(x), pixelOf(y));
  }

  /** Takes a vertex of the walk's own mask. */
  private setApex(u: number, v: number, walk: OutlineWalk): void {
    const { a, b, c, d, e, f } = walk.own;
    const own = walk === this.inner ? this.innerSums : this.outerSums;
    const other = walk === this.inner ? this.outerSums : this.innerSums;
    this.hasApex = true;
    own.apexX = u;
    own.apexY = v;
    other.apexX = a * u + c * v + e;
    other.apexY = b * u + d * v + f;
  }

  /** Follows an inner edge through the other's pixels. Returns 1 if it starts in a solid one, and otherwise 0. */
  private follow(u: number, v: number, edge: number): number {
    const { a, b, c, d, e, f } = this.inner;
    const { mask } = this.pair.b;
    const x = a * u + c * v + e;
    const y = b * u + d * v + f;
    const nextX = a * (u + eastOf(edge)) + c * (v + southOf(edge)) + e;
    const nextY = b * (u + eastOf(edge)) + d * (v + southOf(edge)) + f;
    const lastColumn = pixelOrBorder(pixelOf(nextX), mask.width);
    const lastRow = pixelOrBorder(pixelOf(nextY), mask.height);
    const goesRight = +(nextX > x);
    const goesDown = +(nextY > y);
    let column = pixelOrBorder(pixelOf(x), mask.width);
    let row = pixelOrBorder(pixelOf(y), mask.height);
    const first = bitAt(mask, column, row);
    let inside = first;
    while (column !== lastColumn || row !== lastRow) {
      const isColumnSooner =
        Math.abs((column + goesRight - x) * (nextY - y)) < Math.abs((row + goesDown - y) * (nextX - x));
      const across = +(row === lastRow) | (+(column !== lastColumn) & +isColumnSooner);
      const line = across === 1 ? column + goesRight : row + goesDown;
      column += (2 * goesRight - 1) & -across;
      row += (2 * goesDown - 1) & (across - 1);
      if (bitAt(mask, column, row) === inside) continue;
      this.addCrossing(u, v, edge, line, across, 2 * inside - 1);
      inside ^= 1;
    }
    return first;
  }

  /** Where that edge meets a line of the other's grid: an upright one if `across` is 1, and otherwise a level one. */
  private addCrossing(u: number, v: number, edge: number, line: number, across: number, sign: number): void {
    if (!this.hasApex) this.setApex(u, v, this.inner);
    const { a, b, c, d, e, f } = this.pair.a;
    const perColumn = across === 1 ? a : b;
    const perRow = across === 1 ? c : d;
    const speed = perColumn * eastOf(edge) + perRow * southOf(edge);
    const share = (line - (across === 1 ? e : f) - perColumn * u - perRow * v) / speed;
    const along = share > 0 ? Math.min(share, 1) : 0;
    const x = u - this.innerSums.apexX + along * eastOf(edge);
    const y = v - this.innerSums.apexY + along * southOf(edge);
    this.chordX += sign * x;
    this.chordY += sign * y;
    this.innerSums.addCrossing(x, y, edge & 1, sign);
    // A mirrored outline runs the other way round.
    this.outerSums.addCrossing(a * x + c * y, b * x + d * y, across, a * d > b * c ? -sign : sign);
  }
}

/** All that lies beyond a side of the mask counts as one wide pixel. */
function pixelOrBorder(pixel: number, size: number): number {
  return Math.min(Math.max(pixel, -1), size);
}

const shared = new SharedArea();

/** The area that the two share, in square world units, or 0 when they do not overlap. */
export function overlapArea(a: Placed, b: Placed): number {
  if (!overlaps(a, b)) return 0;
  return (isFiner(a, b) ? shared.measure(a, b) : shared.measure(b, a)).area;
}
