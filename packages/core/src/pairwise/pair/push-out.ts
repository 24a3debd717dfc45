// How far the inner mask must go in a direction to be free of the outer. Whenever two pixels are found to overlap, the
// depth rises to where they part, so it never passes a free place.
//
//        \  /
//    #####\/#####   ->   ____\/____
//    ############        ##########
//
// Probes go first: corners of either mask that began in or near the other. They do most of the pushing, and cheaply. Then
// the pixels along the inner outline are walked, until a whole walk finds none that overlaps. That proves the two free.

import type { Motion } from "../../geometry";
import { bitAt, lowBits, lowestBit, pixelsFrom } from "../../mask/bits";
import { FIELD_STEPS } from "../../mask/field";
import { CONVEX, columnOf, pixelEastOf, pixelSouthOf, rowOf } from "../../mask/outline";
import type { Placed } from "../../transform/placed";
import { HALF_DIAGONAL, insideCorners, nearEdges, type OutlineWalk, pixelOf, type Visitor } from "./outline-walk";
import { GRAZE } from "./tree-overlap";

/** Probes only save time, so their list may end early. */
const MAX_PROBES = 512;
/** A corner is probed this many tolerances into its pixel, so that one which only touches is not inside. */
const INSET = 1.01;
/** Past these, a sweep is the faster way: walks that each gain little, and pixels that span many of the other's. */
const MAX_WALKS = 6;
const MAX_REACH = 2;

/** One of the two masks, as it moves through the other's pixels. */
class Pushed {
  /** How far it goes for each unit of depth. */
  speedX = 0;
  speedY = 0;
  /** Each probe's place in the other's pixels, at depth 0, and then in its own. */
  readonly probes = new Float64Array(4 * MAX_PROBES);
  end = 0;
  /** The probe that was last found inside. The next search starts from it, since it is likely to be inside again. */
  found = 0;
  declare readonly walk: OutlineWalk;

  constructor(walk: OutlineWalk) {
    this.walk = walk;
  }

  /** Takes the convex ones of some corners in the walk's chunk. */
  addProbes(corners: Int32Array, count: number): void {
    const { probes } = this;
    const { left, top, own } = this.walk;
    const { a, b, c, d, e, f, slackX, slackY } = own;
    let { end } = this;
    for (let i = 0; i < count && end < 4 * MAX_PROBES; i++) {
      const corner = corners[i];
      const u = left + columnOf(corner) + (pixelEastOf(corner) | 1) * INSET * slackX;
      const v = top + rowOf(corner) + (pixelSouthOf(corner) | 1) * INSET * slackY;
      probes[end] = a * u + c * v + e;
      probes[end + 1] = b * u + d * v + f;
      probes[end + 2] = u;
      probes[end + 3] = v;
      end += (corner & CONVEX) >> 1;
    }
    this.end = end;
  }

  /** The probe that lags farthest behind is likely to need the longest push, and so to spare the others theirs. */
  startAtHindmost(): void {
    const { probes, end, speedX, speedY } = this;
    for (let at = 0, least = Infinity; at < end; at += 4) {
      const lead = probes[at] * speedX + probes[at + 1] * speedY;
      if (lead >= least) continue;
      least = lead;
      this.found = at;
    }
  }

  findInside({ depth }: PushOut): boolean {
    const { probes, end } = this;
    const { mask } = this.walk.other;
    const x = this.speedX * depth;
    const y = this.speedY * depth;
    for (let left = end, at = this.found; left > 0; left -= 4, at = at + 4 < end ? at + 4 : 0) {
      if (bitAt(mask, pixelOf(probes[at] + x), pixelOf(probes[at + 1] + y)) === 0) continue;
      this.found = at;
      return true;
    }
    return false;
  }

  moveTo({ depth }: PushOut): void {
    const { walk } = this;
    walk.e = walk.own.e + this.speedX * depth;
    walk.f = walk.own.f + this.speedY * depth;
  }
}

export class PushOut implements Visitor {
  /** How far the inner mask has gone, in world units. */
  depth = 0;
  /** Whether the last walk left an overlap that is within the tolerance. */
  hasGraze = false;
  /** Takes probes from the walks of a measure. */
  readonly listener: Visitor = {
    visit: (walk) => {
      const side = walk === this.inner.walk ? this.inner : this.outer;
      side.addProbes(insideCorners, walk.insideCount);
      side.addProbes(nearEdges, walk.nearCount);
    },
  };
  private limit = 0;
  declare private readonly inner: Pushed;
  declare private readonly outer: Pushed;

  constructor(inner: OutlineWalk, outer: OutlineWalk) {
    this.inner = new Pushed(inner);
    this.outer = new Pushed(outer);
  }

  clear(): void {
    const { inner, outer } = this;
    inner.end = outer.end = inner.found = outer.found = 0;
  }

  /** Sets the direction, which has length 1. */
  aim({ matrix: p }: Placed, { matrix: q }: Placed, { dx, dy }: Motion): void {
    const { inner, outer } = this;
    inner.speedX = (q.d * dx - q.c * dy) * inner.walk.other.inverse;
    inner.speedY = (q.a * dy - q.b * dx) * inner.walk.other.inverse;
    outer.speedX = (p.c * dy - p.d * dx) * outer.walk.other.inverse;
    outer.speedY = (p.b * dx - p.a * dy) * outer.walk.other.inverse;
  }

  /** Whether a probe proves that the two overlap at `depth`. */
  isBlocked(): boolean {
    return this.inner.findInside(this) || this.outer.findInside(this);
  }

  /** Raises `depth` from 0 until no probe is inside, or it is past the limit. */
  pushProbes(limit: number): void {
    const { inner, outer } = this;
    this.limit = limit;
    this.depth = 0;
    inner.startAtHindmost();
    outer.startAtHindmost();
    this.pushSide(inner);
    while (this.pushSide(outer) && this.pushSide(inner));
  }

  /** Raises `depth` from 0 to the first free place. Returns false if that is past the limit, or slow to find. */
  run(limit: number): boolean {
    const { inner, outer } = this;
    this.pushProbes(limit);
    if (Math.max(inner.walk.reachX, inner.walk.reachY) > MAX_REACH) return false;
    for (let walks = 0; walks < MAX_WALKS && this.depth <= limit; walks++) {
      const before = this.depth;
      this.hasGraze = false;
      inner.moveTo(this);
      outer.moveTo(this);
      inner.walk.run(this, outer.walk, true);
      // A piece of the outer mask could lie wholly inside.
      if (this.depth === before) outer.walk.run(this, inner.walk, false);
      if (this.depth === before) return true;
    }
    return false;
  }

  /** Returns whether any was inside. */
  private pushSide(side: Pushed): boolean {
    const start = this.depth;
    for (let before = -1; this.depth > before && this.depth <= this.limit && side.findInside(this); ) {
      before = this.depth;
      this.pushPoint(side, side.probes[side.found + 2], side.probes[side.found + 3]);
    }
    return this.depth > start;
  }

  /** Pushes until a point of one mask is out of the other: through the solid by the field, and then pixel by pixel. */
  private pushPoint(side: Pushed, u: number, v: number): void {
    const { speedX, speedY, walk } = side;
    const { own, field } = walk;
    const x = own.a * u + own.c * v + own.e;
    const y = own.b * u + own.d * v + own.f;
    const pace = 1 / (FIELD_STEPS * Math.sqrt(speedX * speedX + speedY * speedY));
    for (let before = -1; this.depth > before && this.depth <= this.limit; ) {
      before = this.depth;
      const column = pixelOf(x + speedX * before);
      const row = pixelOf(y + speedY * before);
      const distance = field.at(column, row);
      if (distance > 0) return;
      if (distance < -FIELD_STEPS) this.depth -= (distance + FIELD_STEPS * HALF_DIAGONAL) * pace;
      else this.part(side, Math.floor(u) | 0, Math.floor(v) | 0, column, row);
    }
  }

  visit(walk: OutlineWalk): void {
    this.pushEdges(walk, insideCorners, walk.insideCount);
    this.pushEdges(walk, nearEdges, walk.nearCount);
  }

  private pushEdges(walk: OutlineWalk, edges: Int32Array, count: number): void {
    for (let i = 0, lastU = -1, lastV = -1; i < count; i++) {
      const u = walk.left + columnOf(edges[i]) + pixelEastOf(edges[i]);
      const v = walk.top + rowOf(edges[i]) + pixelSouthOf(edges[i]);
      if (walk === this.outer.walk) this.pushPoint(this.outer, u + 0.5, v + 0.5);
      else if (u !== lastU || v !== lastV) {
        while (this.depth <= this.limit && this.pushPixel(u, v)) this.inner.moveTo(this);
      }
      lastU = u;
      lastV = v;
    }
  }

  /** Pushes an inner pixel off those that it overlaps. Returns false if there is none. */
  private pushPixel(u: number, v: number): boolean {
    const { depth } = this;
    const { a, b, c, d, e, f, reachX, reachY, own, other } = this.inner.walk;
    const back = this.outer.walk;
    const x = a * (u + 0.5) + c * (v + 0.5) + e - 0.5;
    const y = b * (u + 0.5) + d * (v + 0.5) + f - 0.5;
    const left = Math.ceil(x - reachX) | 0;
    const top = Math.ceil(y - reachY) | 0;
    const span = lowBits((Math.ceil(x + reachX) - left) | 0);
    const rows = (Math.ceil(y + reachY) - top) | 0;
    // A byte for each row. Their count does not depend on the place, which leaves one branch less to guess.
    let solid = 0;
    for (let i = 0; i < 2 * reachY; i++) solid |= (pixelsFrom(other.mask, left, top + i) & span) << (8 * i);
    for (solid &= lowBits(8 * rows); solid !== 0; solid &= solid - 1) {
      const column = left + (lowestBit(solid) & 7);
      const row = top + (lowestBit(solid) >> 3);
      // The overlap on each of the four axes, in tolerances.
      const overlap = Math.min(
        (reachX - Math.abs(column - x)) / other.slackX,
        (reachY - Math.abs(row - y)) / other.slackY,
        (back.reachX - Math.abs(back.a * (column - x) + back.c * (row - y))) / own.slackX,
        (back.reachY - Math.abs(back.b * (column - x) + back.d * (row - y))) / own.slackY,
      );
      if (overlap > GRAZE) this.hasGraze = true;
      if (overlap > 1) this.part(this.inner, u, v, column, row);
    }
    return this.depth > depth;
  }

  /** Raises the depth to where a pixel parts from one of the other mask. */
  private part(side: Pushed, u: number, v: number, column: number, row: number): void {
    const opposite = side === this.inner ? this.outer : this.inner;
    const { own, other, reachX, reachY } = side.walk;
    const x = own.a * (u + 0.5) + own.c * (v + 0.5) + own.e - (column + 0.5);
    const y = own.b * (u + 0.5) + own.d * (v + 0.5) + own.f - (row + 0.5);
    const parting = Math.min(
      partingOf(x, reachX, side.speedX),
      partingOf(y, reachY, side.speedY),
      partingOf(-other.a * x - other.c * y, opposite.walk.reachX, opposite.speedX),
      partingOf(-other.b * x - other.d * y, opposite.walk.reachY, opposite.speedY),
    );
    if (parting > this.depth) this.depth = parting;
  }
}

/** When two pixels come apart on an axis, along which their centres are `offset` apart. */
function partingOf(offset: number, reach: number, speed: number): number {
  return (reach - offset * (1 - 2 * +(speed < 0))) / Math.abs(speed);
}
