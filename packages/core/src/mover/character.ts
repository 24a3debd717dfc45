// A collider while it is being moved, and the one cast on which all the rules stand. It goes forward only by casts, and
// back only to where it has been, so whatever the rules decide, it never passes through a blocker.

import type { Way } from "../continuous/move-log";
import { Impact } from "../pairwise/hit";
import { SpaceHit } from "../queries/hit";
import { xOf, yOf } from "../transform/matrix";
import type { Blocker, Blockers } from "./blockers";
import { CastShape } from "./cast-shape";
import { HitFinder, LocalHit } from "./hit";
import { type MoverMemory, NO_ID, PreviousState } from "./memory";
import { OneWay } from "./one-way";
import type { Settings } from "./options";
import { LARGEST_PIXEL, LEAST_MARGIN, MAX_CASTS, MAX_WALK, RECENT_HITS, ROUNDING, SKIN, STAIR } from "./tuning";

/** Overrules whether something blocks. Undefined leaves that to the usual rules. */
export type Filter = (blocker: Blocker) => boolean | undefined;

/** A leg is where a cast began and ended, and the id of what stopped it or NO_ID. */
const LEG_SIZE = 5;

export class Character extends CastShape {
  readonly previous: PreviousState;
  readonly oneWay: OneWay;
  settings!: Settings;
  /** The longer side of its box. */
  size = 0;
  /** What stopped the last cast that was stopped, the size of its pixel, and the height of a ledge of one such pixel. */
  stopper!: Blocker;
  surfacePixel = 1;
  stair = 0;
  /** The share of the whole motion that is spent, and what has blocked it, in the world. */
  progress = 0;
  hits: SpaceHit[] = [];
  /** Every advance is a leg, also one that is taken back. The first `legsEnd` numbers count. */
  legsEnd = 0;
  private readonly legs: number[] = [];

  private castsLeft = 0;
  private readonly first = new Impact();
  private stopX = 0;
  private stopY = 0;
  /** The last hit that was described, and where the character was at it. */
  private readonly hit = new LocalHit();
  private describedX = 0;
  private describedY = 0;
  private readonly hitFinder: HitFinder;

  constructor(
    readonly blockers: Blockers,
    memory: MoverMemory,
  ) {
    super();
    this.previous = new PreviousState(memory, blockers);
    this.oneWay = new OneWay(blockers, this.previous);
    this.hitFinder = new HitFinder(blockers, this.oneWay);
  }

  /** Takes up the collider in a slot. `placed` has been set, and the blockers have begun. */
  begin(slot: number, dy: number, settings: Settings): void {
    this.settings = settings;
    this.measure();
    const { minX, minY, maxX, maxY } = this.box;
    this.size = Math.max(maxX - minX, maxY - minY);
    if (this.isVoid) this.pixel = this.size = Math.max(this.size, 1);
    this.blockers.margin = Math.max(this.size / 2, LEAST_MARGIN * this.pixel);
    this.previous.recall(slot, this, this.size);
    this.oneWay.begin(this, dy, settings.stepHeight);
    this.restart();
  }

  /** Goes back to the start, with nothing met. */
  restart(): void {
    this.x = this.y = this.stair = this.progress = this.legsEnd = 0;
    this.surfacePixel = this.pixel;
    this.hits = [];
    this.castsLeft = MAX_CASTS;
    this.describedX = Number.NaN;
  }

  /** Makes sure that the blockers along a motion from here are gathered, and those within a share of the margin. */
  look(dx: number, dy: number, share = 0.5): void {
    this.aim(dx, dy);
    if (this.blockers.covers(this.swept, share)) return;
    this.blockers.gather(this.swept);
    this.oneWay.refresh();
  }

  /** Goes as far as it can, and returns the fraction that it went. */
  advance(dx: number, dy: number, filter?: Filter): number {
    const fraction = this.probe(dx, dy, filter);
    this.stepTo(this.x + dx * fraction, this.y + dy * fraction, fraction < 1 ? this.stopper.collider.id : NO_ID);
    return fraction;
  }

  /** The fraction of a motion that is free. It stays where it is. */
  probe(dx: number, dy: number, filter?: Filter): number {
    if (dx === 0 && dy === 0) return 1;
    if (this.castsLeft-- <= 0) refuseLongMove();
    const length = Math.max(Math.abs(dx), Math.abs(dy), 1e-100);
    // It looks a little further than it goes, or motions below the tolerance would sink it into a floor.
    const whole = 1 + (SKIN * Math.max(this.surfacePixel, this.pixel)) / length;
    // A long motion is tried in growing shares, so that it gathers little beyond what stops it.
    let share = Math.min(whole, (4 * this.blockers.margin) / length);
    for (; !this.cast(dx * share, dy * share, filter); share = Math.min(whole, 2 * share))
      if (share === whole) return 1;
    const fraction = this.first.fraction * share;
    if (fraction > 1 - 1e-12) return 1;
    this.stopX = this.x + dx * fraction;
    this.stopY = this.y + dy * fraction;
    const { placed, pixel } = this.stopper.collider;
    const { a, b, c, d } = placed.matrix;
    const most = Math.max(this.pixel, this.size * LARGEST_PIXEL);
    const isSquare = Math.abs(a * b) + Math.abs(c * d) < 1e-6 * pixel * pixel;
    this.surfacePixel = Math.min(pixel, most);
    this.stair = isSquare ? (1 + SKIN) * Math.min(Math.abs(b) + Math.abs(d), most) : STAIR * this.surfacePixel;
    return fraction;
  }

  /** Whether all of a motion is free. Among turned pixels, the overlap at its end often says no much sooner than a cast. */
  isClear(dx: number, dy: number, filter?: Filter): boolean {
    const { stopper, x, y } = this;
    const isSolid = stopper.collider === stopper && filter === undefined;
    const endsInside = isSolid && !(stopper.isUpright && this.isUpright) && this.goTo(x + dx, y + dy).overlaps(stopper);
    this.goTo(x, y);
    return !endsInside && this.probe(dx, dy, filter) === 1;
  }

  /** `goTo` a place that is known to be free, as a part of its way. */
  stepTo(x: number, y: number, stopper = NO_ID): void {
    const { legs, legsEnd: at } = this;
    this.legsEnd += LEG_SIZE;
    legs[at] = this.x;
    legs[at + 1] = this.y;
    legs[at + 2] = this.x = x;
    legs[at + 3] = this.y = y;
    legs[at + 4] = stopper;
  }

  /** What stopped the last cast. The record is reused. */
  lastHit(): LocalHit {
    const { hit, first, stopX, stopY, x, y } = this;
    const isThere = Math.abs(stopX - this.describedX) + Math.abs(stopY - this.describedY) < ROUNDING * this.pixel;
    if (isThere && first.normalX === hit.faceNormalX && first.normalY === hit.faceNormalY) return hit;
    this.describedX = stopX;
    this.describedY = stopY;
    this.hitFinder.describe(this.goTo(stopX, stopY), this.stopper, first, hit);
    this.goTo(x, y);
    return hit;
  }

  /** Lists a hit among what blocked the move, and returns it. */
  noteHit(hit = this.lastHit()): LocalHit {
    const { hits } = this;
    const { local } = this.blockers;
    const face = local.inWorld(hit.faceNormalX, hit.faceNormalY);
    this.oneWay.isOnGround ||= hit.faceNormalY < 0;
    for (let i = Math.max(hits.length - RECENT_HITS, 0); i < hits.length; i++) {
      if (hits[i].id === hit.id && hits[i].faceNormalX === face.dx && hits[i].faceNormalY === face.dy) return hit;
    }
    const noted = new SpaceHit();
    noted.id = hit.id;
    noted.fraction = this.progress;
    noted.x = xOf(local, hit.x, hit.y);
    noted.y = yOf(local, hit.x, hit.y);
    ({ dx: noted.normalX, dy: noted.normalY } = hit.isFlat ? face : local.inWorld(hit.normalX, hit.normalY));
    ({ dx: noted.faceNormalX, dy: noted.faceNormalY } = face);
    if (hits.length === 0) this.hits = [noted];
    else hits.push(noted);
    return hit;
  }

  /** The first solid that it is inside, or edge that the filter makes solid. With `all`, it lists their colliders there. */
  overlapping(filter?: Filter, all?: Set<Blocker>): Blocker | null {
    const { blockers, oneWay } = this;
    this.look(0, 0);
    for (let i = 0; i < blockers.count + (filter ? oneWay.count : 0); i++) {
      const isEdge = i >= blockers.count;
      const blocker = isEdge ? oneWay.edges[i - blockers.count] : blockers.list[i];
      if (blocker.isOneWay || !this.overlaps(blocker) || !(filter?.(blocker) ?? !isEdge)) continue;
      if (all === undefined) return blocker.collider;
      all.add(blocker.collider);
    }
    return all?.values().next().value ?? null;
  }

  /** Whether a place very near is free too, and under no one-way edge that this one is above. */
  isAsGoodAt(x: number, y: number, filter?: Filter): boolean {
    const { oneWay, x: hereX, y: hereY } = this;
    let isGood = this.goTo(x, y).overlapping(filter) === null;
    for (let i = 0; i < oneWay.count && isGood; i++) {
      const edge = oneWay.edges[i];
      isGood = !this.goTo(x, y).overlaps(edge) || this.goTo(hereX, hereY).overlaps(edge) || !oneWay.carries(edge, this);
    }
    this.goTo(hereX, hereY);
    return isGood;
  }

  /** Adds the way that it took, which is found by following the legs back from where it is. */
  addTo(way: Way): void {
    const { local } = this.blockers;
    let { legs, x, y } = this;
    const corners = [[x, y]];
    for (let at = this.legsEnd - LEG_SIZE; at >= 0; at -= LEG_SIZE) {
      if (Math.abs(legs[at + 2] - x) + Math.abs(legs[at + 3] - y) > 4 * ROUNDING * this.pixel) continue;
      [x, y] = [legs[at], legs[at + 1]];
      corners.push([x, y]);
      if (legs[at + 4] !== NO_ID) way.blockers.add(legs[at + 4]);
    }
    corners.push([0, 0]);
    for ([x, y] of corners.reverse()) way.add(xOf(local, x, y), yOf(local, x, y));
    for (const { id } of this.hits) way.blockers.add(id);
  }

  private cast(dx: number, dy: number, filter?: Filter): boolean {
    this.look(dx, dy);
    const { oneWay, impact, swept } = this;
    const { list, count } = this.blockers;
    const tie = (ROUNDING * this.pixel) / (Math.abs(dx) + Math.abs(dy));
    let limit = Infinity;
    for (let i = 0; i < count; i++) {
      const blocker = list[i];
      if (!swept.meets(blocker.box) || blocker.isOneWay || filter?.(blocker) === false) continue;
      if (this.strikes(blocker, limit) && impact.rank < limit) limit = this.keep(blocker) - tie;
    }
    for (let i = 0; i < oneWay.count; i++) {
      const edge = oneWay.edges[i];
      if (!swept.meets(edge.box) || this.overlaps(edge) || !this.strikes(edge) || impact.rank >= limit) continue;
      if (filter?.(edge) ?? oneWay.stops(edge, this, dx, dy, impact)) limit = this.keep(edge) - tie;
    }
    return limit < Infinity;
  }

  private keep(blocker: Blocker): number {
    this.stopper = blocker;
    this.first.copy(this.impact);
    return this.impact.rank;
  }
}

export function refuseLongMove(): never {
  throw new RangeError(`This move would follow surfaces for more than ${MAX_WALK} pixels. Make several shorter moves.`);
}
