// A collider while it is being moved. It goes forward only by sweeps, and back only to where it has
// been, so whatever the rules built on it decide, it never passes through a blocker.

import { Impact } from "../pairwise/hit";
import { SpaceHit } from "../queries/hit";
import type { Blockers } from "./blockers";
import { Figure } from "./figure";
import type { OneWay } from "./one-way";
import { HAIR, ROUNDING, STAIR } from "./rules";
import { type Blocker, boxesMeet } from "./shape";
import { Touch } from "./touch";
import { NO_ID, Track } from "./track";

/** Enough to walk up every stair of the widest mask. After this many sweeps a move ends where it is. */
const MAX_SWEEPS = 250_000;
/** A blocker's pixel counts as a stair, and not as a wall, up to this share of the mover's size, or the mover's own pixel. */
const TALLEST_STAIR = 1 / 4;
/** Blockers are gathered this many of the mover's pixels around it, or half its size if that is more. */
const LEAST_MARGIN = 16;

export class Body extends Figure {
  /** The size of a pixel of what last stopped it, and the height of a ledge of one such pixel. */
  grain = 1;
  stair = 0;
  /** The longer side of its box. */
  size = 0;
  /** The share of the whole motion that is spent. */
  progress = 0;
  /** While it steps out, the one-way tops that it was above are solid, and no others block. */
  private isSteppingOut = false;
  private carriedX = 0;
  private carriedY = 0;
  readonly track = new Track();

  private sweepsLeft = 0;
  /** What stopped the last sweep that was stopped, and where. */
  private stopper!: Blocker;
  private readonly first = new Impact();
  private stopX = 0;
  private stopY = 0;
  /** The last hit that was described, and where the body was at it. */
  private readonly hit = new SpaceHit();
  private describedX = 0;
  private describedY = 0;
  private readonly touch: Touch;

  constructor(
    readonly blockers: Blockers,
    private readonly oneWay: OneWay,
  ) {
    super();
    this.touch = new Touch(blockers, oneWay);
  }

  /** Starts a move from `placed`. */
  begin(): void {
    this.measure();
    const { minX, minY, maxX, maxY } = this.box;
    this.size = Math.max(maxX - minX, maxY - minY);
    if (this.isVoid) this.pixel = this.size = Math.max(this.size, 1);
    this.grain = this.pixel;
    this.stair = this.progress = 0;
    this.blockers.margin = Math.max(this.size / 2, LEAST_MARGIN * this.pixel);
    this.sweepsLeft = MAX_SWEEPS;
    this.isSteppingOut = false;
    this.describedX = Number.NaN;
  }

  get isSpent(): boolean {
    return this.sweepsLeft < 0;
  }

  /** Makes sure that the blockers along a motion from here are gathered, and those within a share of the margin. */
  look(dx: number, dy: number, share = 0.5): void {
    this.aim(dx, dy);
    if (this.blockers.covers(this.swept, share)) return;
    this.blockers.gather(this.swept);
    this.oneWay.refresh();
    if (this.isSteppingOut) this.oneWay.markHeld(this.carriedX, this.carriedY);
  }

  beginSteppingOut(): void {
    this.isSteppingOut = true;
    this.carriedX = this.x;
    this.carriedY = this.y;
    this.oneWay.markHeld(this.x, this.y);
  }

  endSteppingOut(): void {
    this.isSteppingOut = false;
  }

  /** Goes as far as it can, and returns the fraction that it went. */
  advance(dx: number, dy: number): number {
    const { x, y } = this;
    const fraction = this.probe(dx, dy);
    this.x += dx * fraction;
    this.y += dy * fraction;
    this.track.noteLeg(x, y, this, fraction < 1 && !this.isSpent ? this.stopper.collider.id : NO_ID);
    return fraction;
  }

  /** The fraction of a motion that is free. It stays where it is. */
  probe(dx: number, dy: number): number {
    if (dx === 0 && dy === 0) return 1;
    if (this.sweepsLeft-- <= 0) return 0;
    const length = Math.max(Math.abs(dx), Math.abs(dy), 1e-100);
    // It looks a little further than it goes, or motions below the tolerance would sink it into a floor.
    const whole = 1 + (HAIR * Math.max(this.grain, this.pixel)) / length;
    // A long motion is tried in growing shares, so that it gathers little beyond what stops it.
    let share = Math.min(whole, (4 * this.blockers.margin) / length);
    for (; !this.cast(dx * share, dy * share); share = Math.min(whole, 2 * share)) if (share === whole) return 1;
    const fraction = this.first.fraction * share;
    if (fraction > 1 - 1e-12) return 1;
    this.stopX = this.x + dx * fraction;
    this.stopY = this.y + dy * fraction;
    this.takeGrainOf(this.stopper.collider);
    if (this.first.normalY < 0) this.oneWay.isOnGround = true;
    return fraction;
  }

  /** What stopped the last sweep. The record is reused. */
  lastHit(): SpaceHit {
    const { hit, first, stopX, stopY, x, y } = this;
    const isKnown =
      Math.abs(stopX - this.describedX) + Math.abs(stopY - this.describedY) < ROUNDING * this.pixel &&
      first.normalX === hit.faceNormalX &&
      first.normalY === hit.faceNormalY;
    if (isKnown || this.isSpent) return hit;
    this.describedX = stopX;
    this.describedY = stopY;
    this.touch.describe(this.goTo(stopX, stopY), this.stopper, first, hit);
    this.goTo(x, y);
    return hit;
  }

  /** `lastHit`, which is also listed among what blocked the move. */
  noteHit(): SpaceHit {
    const hit = this.lastHit();
    if (!this.isSpent) this.track.noteHit(hit, this.progress);
    return hit;
  }

  /** The first collider that it is inside, or null. With `ids`, it lists them all there. */
  blockerHere(ids?: number[]): Blocker | null {
    const { blockers } = this;
    const { tops } = this.oneWay;
    let first: Blocker | null = null;
    this.look(0, 0);
    for (let i = 0; i < blockers.count + (this.isSteppingOut ? tops.count : 0); i++) {
      const isTop = i >= blockers.count;
      const blocker = isTop ? tops.list[i - blockers.count] : blockers.list[i];
      if (!(isTop ? tops.list[i - blockers.count].isHeld : !blocker.isOneWay) || !this.overlaps(blocker)) continue;
      first ??= blocker.collider;
      if (ids === undefined) break;
      if (!ids.includes(blocker.collider.id)) ids.push(blocker.collider.id);
    }
    return first;
  }

  /** Whether a place very near is free too, and under no one-way top that this one is above. */
  isAsGoodAt(x: number, y: number): boolean {
    const { list, count } = this.oneWay.tops;
    const { x: hereX, y: hereY } = this;
    let isGood = true;
    for (let i = 0; i < count && isGood; i++) {
      if (!this.goTo(x, y).overlaps(list[i])) continue;
      isGood = this.goTo(hereX, hereY).overlaps(list[i]) || !this.oneWay.carries(list[i], this);
    }
    isGood &&= this.goTo(x, y).blockerHere() === null;
    this.goTo(hereX, hereY);
    return isGood;
  }

  private cast(dx: number, dy: number): boolean {
    this.look(dx, dy);
    const { oneWay, impact, swept } = this;
    const { list, count } = this.blockers;
    const tie = (ROUNDING * this.pixel) / (Math.abs(dx) + Math.abs(dy));
    let limit = Infinity;
    for (let i = 0; i < count; i++) {
      const blocker = list[i];
      if (!boxesMeet(swept, blocker.box) || blocker.isOneWay || blocker.isIgnored) continue;
      if (this.hits(blocker) && impact.rank < limit) limit = this.keep(blocker) - tie;
    }
    for (let i = 0; i < oneWay.tops.count; i++) {
      const top = oneWay.tops.list[i];
      if (!boxesMeet(swept, top.box) || top.collider.isIgnored || this.overlaps(top)) continue;
      if (!this.hits(top) || impact.rank >= limit) continue;
      if (this.isSteppingOut ? top.isHeld : oneWay.stops(top, this, dx, dy, impact)) limit = this.keep(top) - tie;
    }
    return limit < Infinity;
  }

  private keep(blocker: Blocker): number {
    this.stopper = blocker;
    this.first.copy(this.impact);
    return this.impact.rank;
  }

  private takeGrainOf({ placed, pixel }: Blocker): void {
    const { a, b, c, d } = placed.matrix;
    const most = Math.max(this.pixel, this.size * TALLEST_STAIR);
    const isSquare = Math.abs(a * b) + Math.abs(c * d) < 1e-6 * pixel * pixel;
    this.grain = Math.min(pixel, most);
    this.stair = isSquare ? (1 + HAIR) * Math.min(Math.abs(b) + Math.abs(d), most) : STAIR * this.grain;
  }
}
