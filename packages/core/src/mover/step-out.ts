// Stepping out of the blockers that a move begins in. Places are tried along the four axes, and then
// on growing squares, until none that is left could be nearer. Each free one is swept back until it
// touches, and counts if it is on the mover's own side. Only the blockers' pixels matter, not their cut.

import { MAX_POSITION } from "../limits";
import type { Body } from "./body";
import type { Footing } from "./footing";
import { OwnSide } from "./own-side";
import type { Past } from "./past";
import { HAIR, type Rules } from "./rules";
import type { Blocker } from "./shape";
import { NO_ID } from "./track";

/** By default it steps out by twice its size, or by this many of its pixels if that is more. */
const NEARBY_PIXELS = 16;
/** How much farther out each next place along an axis is, and each next square, once that is more than a pixel. */
const AXIS_GROWTH = 1 / 32;
const SQUARE_GROWTH = 1 / 5;
/** The most places on half a side of a square. */
const MAX_PLACES = 6;
/** The sine of about 12 degrees. Ground whose normal leans more is a slope. */
const LEAST_LEAN = 0.2;

export class StepOut {
  private readonly ownSide: OwnSide;
  private startX = 0;
  private startY = 0;
  /** The blocker that it is in, and the finer of the two's pixels. */
  private blocker!: Blocker;
  private pixel = 1;
  /** The shortest way so far, or else how long one may be. */
  private isFound = false;
  private length = 0;
  private bestX = 0;
  private bestY = 0;

  constructor(
    private readonly body: Body,
    private readonly past: Past,
    private readonly rules: Rules,
    private readonly footing: Footing,
  ) {
    this.ownSide = new OwnSide(body, past);
  }

  /** Frees the body, and returns null. If it cannot, it returns the ids of the blockers that the body is in. */
  run(): number[] | null {
    const { body } = this;
    body.look(0, 0);
    if (body.blockers.oneWayCount > 0 && (this.mayBeUnderOneWay() || body.blockerHere() !== null))
      body.beginSteppingOut();
    const blocker = body.blockerHere();
    const stuckIn = blocker === null ? null : this.leave(blocker);
    body.endSteppingOut();
    return stuckIn;
  }

  private mayBeUnderOneWay(): boolean {
    const { past } = this;
    const { list, count } = this.body.blockers;
    for (let i = 0; i < count; i++) {
      if (list[i].isOneWay && (past.hasNewFrame || past.shiftY > 0 || past.hasMoved(list[i]))) return true;
    }
    return false;
  }

  private leave(blocker: Blocker): number[] | null {
    const { body, past } = this;
    const ids: number[] = [];
    body.blockerHere(ids);
    this.blocker = blocker;
    this.pixel = Math.max(Math.min(body.pixel, blocker.pixel), body.size / 1024);
    this.startX = body.x;
    this.startY = body.y;
    if (!(this.leavesAfresh() || this.search(past.isKnown))) return ids.sort((a, b) => a - b);
    body.goTo(this.bestX, this.bestY);
    for (const id of ids) body.track.meet(id);
    body.track.noteLeg(this.startX, this.startY, body, NO_ID);
    return null;
  }

  /** A mover that the game has put down clear of its last place stays there, unless that is on through what it ran into. */
  private leavesAfresh(): boolean {
    const { shiftX, shiftY } = this.past;
    const { minX, minY, maxX, maxY } = this.body.box;
    if ((Math.abs(shiftX) < maxX - minX && Math.abs(shiftY) < maxY - minY) || !this.search(false)) return false;
    const onward = (this.bestX - this.startX) * shiftX + (this.bestY - this.startY) * shiftY;
    return 2 * onward < this.length * Math.sqrt(shiftX * shiftX + shiftY * shiftY);
  }

  private search(usesPast: boolean): boolean {
    const { body, rules, pixel } = this;
    const most = rules.maxPushOut ?? Math.max(2 * body.size, NEARBY_PIXELS * body.pixel);
    const limit = Math.min(most, MAX_POSITION) + HAIR * HAIR * pixel;
    body.goTo(this.startX, this.startY).look(0, 0);
    this.ownSide.begin(usesPast);
    this.isFound = false;
    this.length = limit;
    this.searchAxis(0, -1);
    const rise = this.isFound ? this.length : Infinity;
    const { bestY } = this;
    if (this.prefersUp(rise, 0)) return true;
    this.searchAxis(-1, 0);
    this.searchAxis(1, 0);
    this.searchAxis(0, 1);
    for (let radius = pixel / 8, last = 0; last < this.length - HAIR * HAIR * pixel; ) {
      this.searchSquare(radius);
      last = radius;
      radius += Math.max(Math.min(radius, pixel), radius * SQUARE_GROWTH);
    }
    if (this.isFound && this.prefersUp(rise, this.length)) this.keep(this.startX, bestY, rise);
    return this.isFound;
  }

  /** Going up moves no walker along a slope, and keeps it on a ledge. So up wins unless it is much the longer way. */
  private prefersUp(rise: number, shortest: number): boolean {
    const { body, past, rules, pixel } = this;
    if (rise === Infinity || this.blocker.isOneWay) return rise < Infinity;
    if (rules.maxSlope === 0) return false;
    if (rise <= 1.5 * shortest + (1 + HAIR * HAIR) * pixel) return true;
    if (!past.wasGrounded || !past.hasNewFrame) return false;
    const growth = Math.max(body.box.maxY - past.lastFrame().box.maxY, 0);
    const climb = Math.abs(past.lean) > LEAST_LEAN ? shortest / this.footing.cosine + 2 * this.blocker.pixel : 0;
    return rise <= growth + Math.max(Math.min(climb, 4 * (shortest + pixel)), rules.stepHeight) + HAIR * pixel;
  }

  private searchAxis(dx: number, dy: number): void {
    const { pixel } = this;
    for (let distance = pixel / 2, last = 0; last < this.length; distance += Math.max(pixel, distance * AXIS_GROWTH)) {
      if (this.tryPlace(dx * distance, dy * distance)) return;
      last = distance;
    }
  }

  private searchSquare(radius: number): void {
    const places = Math.min(Math.ceil(radius / this.pixel - HAIR), MAX_PLACES);
    for (let i = -places; i < places; i++) {
      const along = (radius * i) / places;
      this.tryPlace(along, -radius);
      this.tryPlace(-radius, -along);
      this.tryPlace(radius, along);
      this.tryPlace(-along, radius);
    }
  }

  /** Returns whether the place is free, or the one beside it at which the two's pixels line up, as they do in a tight fit. */
  private tryPlace(dx: number, dy: number): boolean {
    const { body, blocker, startX, startY } = this;
    const { box } = body;
    const { a, d, e, f } = blocker.placed.matrix;
    if (body.goTo(startX + dx, startY + dy).blockerHere() !== null) {
      if (!blocker.isUpright) return false;
      body.x += dx === 0 ? 0 : toGrid(body.x + (dx > 0 ? box.minX : box.maxX) - e, a, dx);
      body.y += dy === 0 ? 0 : toGrid(body.y + (dy > 0 ? box.minY : box.maxY) - f, d, dy);
      if ((body.x === startX + dx && body.y === startY + dy) || body.blockerHere() !== null) return false;
    }
    body.advance(startX - body.x, startY - body.y);
    if (dx !== 0 && dy !== 0) {
      body.advance(startX - body.x, 0);
      body.advance(0, startY - body.y);
    }
    const { x, y } = body;
    const length = Math.sqrt((x - startX) * (x - startX) + (y - startY) * (y - startY));
    const isShorter = length < this.length - (this.isFound ? HAIR * this.pixel : 0);
    if (isShorter && body.blockerHere() === null && this.ownSide.allows()) this.keep(x, y, length);
    return true;
  }

  private keep(x: number, y: number, length: number): void {
    this.isFound = true;
    this.bestX = x;
    this.bestY = y;
    this.length = length;
  }
}

/** How far it is from a coordinate on to the next line of a grid, in the direction of `side`. */
function toGrid(value: number, spacing: number, side: number): number {
  const step = Math.abs(spacing) * Math.sign(side);
  return Math.ceil(value / step - 1e-6) * step - value;
}
