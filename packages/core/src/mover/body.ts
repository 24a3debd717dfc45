// A collider while it is being moved. It goes forward only by sweeps, and back only to where it has
// been, so whatever the rules built on it decide, it never passes through a blocker.

import type { Traits } from "../colliders/options";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { SENSOR } from "../layout";
import type { Impact } from "../query/hit";
import { overlaps } from "../query/overlaps";
import type { Caster, Obstacles } from "../search/caster";
import { FirstHit } from "../search/collectors";
import { Selection } from "../search/filter";
import { SpaceHit } from "../search/hit";
import { Box } from "../transform/bounds";
import { copyPlacement, createPlacement, type Placed, pixelSize, translate } from "../transform/placed";
import type { MoveOptions } from "./types";

/** Enough to walk up every stair of the widest mask. After this many sweeps a move ends where it is. */
const MAX_SWEEPS = 250_000;
/** A blocker's pixel counts as a stair, and not as a wall, up to this share of the mover's size, or the mover's own pixel. */
const TALLEST_STAIR = 1 / 4;
/** Pixels. The tallest stair of a turned mask is √2; this clears it, and not two pixels. */
export const STAIR = 1.75;
/** Pixels. A slope of up to 63 degrees has risers of two. */
const TALLEST_RISER = 2.25;
/** The cosine of 60 degrees. A steeper face of a one-way blocker is a side, and not its top or its underside. */
const STEEPEST_TOP = 0.5;
/** Pixels. Too little to see, and well above the tolerance. */
export const HAIR = 0.01;

export class Body implements Obstacles {
  /** How far it is from its start. */
  x = 0;
  y = 0;
  /** The world size of its own pixel, of a pixel of what last stopped it, and of its box. */
  ownPixel = 1;
  pixel = 1;
  size = 0;
  /** The height of a ledge of one pixel, in what last stopped it. */
  stair = 0;
  hits: SpaceHit[] = [];
  /** The share of the whole motion that is spent. */
  progress = 0;
  readonly start = createPlacement();

  private readonly selection: Selection;
  private readonly first: FirstHit;
  private options: MoveOptions = {};
  private sweepsLeft = 0;
  private isOnGround = false;
  private isLeaving = false;
  private readonly placed = createPlacement();
  private readonly other = createPlacement();
  private readonly box = new Box();
  private readonly motion = { dx: 0, dy: 0 };
  private readonly hit = new SpaceHit();

  constructor(
    private readonly colliders: Colliders,
    private readonly caster: Caster,
  ) {
    this.selection = new Selection(colliders);
    this.first = new FirstHit(colliders.rows);
  }

  /** `slot` is the mover's own, which never blocks it. */
  begin(start: Placed, slot: number, traits: Traits, options: MoveOptions): void {
    const { minX, minY, maxX, maxY } = this.box.around(copyPlacement(start, this.start));
    this.selection.set(options, slot, traits);
    this.options = options;
    this.x = this.y = this.progress = 0;
    this.pixel = this.ownPixel = pixelSize(start);
    this.size = Math.max(maxX - minX, maxY - minY);
    this.hits = [];
    this.sweepsLeft = MAX_SWEEPS;
    this.isOnGround = false;
  }

  /** Goes as far as it can, and returns the fraction that it went. */
  advance(dx: number, dy: number): number {
    const fraction = this.probe(dx, dy);
    this.x += dx * fraction;
    this.y += dy * fraction;
    return fraction;
  }

  /** The fraction of a motion that is free. It stays where it is. */
  probe(dx: number, dy: number): number {
    const { first, motion } = this;
    if (dx === 0 && dy === 0) return 1;
    if (this.sweepsLeft-- <= 0) return 0;
    // It looks a little further than it goes, or motions below the tolerance would sink it into a floor.
    const stretch = 1 + (HAIR * this.pixel) / Math.max(Math.abs(dx), Math.abs(dy), 1e-100);
    motion.dx = dx * stretch;
    motion.dy = dy * stretch;
    if (!this.cast()) return 1;
    const fraction = first.impact.fraction * stretch;
    if (fraction > 1 - 1e-12) return 1;
    this.takeGrainOf(this.colliders.read(first.slot, this.other));
    if (first.impact.normalY < 0) this.isOnGround = true;
    return fraction;
  }

  /** To a place that it has been at. */
  goBack(x: number, y: number): void {
    this.x = x;
    this.y = y;
  }

  get isSpent(): boolean {
    return this.sweepsLeft < 0;
  }

  /** What stopped the last sweep. The record is reused. */
  lastHit(): SpaceHit {
    return this.isSpent ? this.hit : this.caster.describeHeadOn(this.first.slot, this.first.impact, this.hit);
  }

  /** `lastHit`, which is also listed among what blocked the move. */
  noteHit(): SpaceHit {
    const hit = this.lastHit();
    const isSame = ({ id, faceNormalX, faceNormalY }: SpaceHit): boolean =>
      id === hit.id && faceNormalX === hit.faceNormalX && faceNormalY === hit.faceNormalY;
    // On a long walk, a face that comes again is among the last few.
    if (!this.hits.slice(-8).some(isSame))
      this.hits.push(Object.assign(new SpaceHit(), hit, { fraction: this.progress }));
    return hit;
  }

  here(): Placed {
    return translate(copyPlacement(this.start, this.placed), this.x, this.y);
  }

  /** The blocker with the lowest id that it is inside, or null. */
  blockerHere(): Placed | null {
    this.motion.dx = this.motion.dy = 0;
    return this.cast() ? this.colliders.read(this.first.slot, this.other) : null;
  }

  /** Whether the straight way here from the start crosses nothing but what it began in. */
  isClearFromStart(): boolean {
    const { x, y } = this;
    this.goBack(0, 0);
    this.isLeaving = true;
    const isClear = this.probe(x, y) === 1;
    this.isLeaving = false;
    this.goBack(x, y);
    return isClear;
  }

  includes(slot: number): boolean {
    return (this.colliders.rows.flags[slot] & SENSOR) === 0 && this.selection.includes(slot);
  }

  stops(slot: number, target: Placed, impact: Impact): boolean {
    if (impact.startedInside) return !this.isLeaving && !this.isOneWay(slot);
    if (!this.isOneWay(slot)) return true;
    const { normalY } = impact;
    if (normalY < -STEEPEST_TOP || (normalY < 0 && this.motion.dy > 0)) return true;
    return normalY <= STEEPEST_TOP && this.meetsStair(target, impact);
  }

  /**
   * Whether a side that it runs into is the next stair of a one-way slope, which blocks or the mover would fall through.
   * A stair is low, and the mover is over the one before it, or on other ground at the slope's foot.
   */
  private meetsStair(target: Placed, { fraction }: Impact): boolean {
    const { dx, dy } = this.motion;
    const pixel = pixelSize(target);
    const ahead = translate(copyPlacement(this.placed, this.other), dx * fraction, dy * fraction);
    const isOverSlope = overlaps(translate(ahead, 0, TALLEST_RISER * pixel), target);
    const lift = TALLEST_RISER + (isOverSlope ? TALLEST_RISER : STAIR);
    return (
      (isOverSlope || this.isOnGround) &&
      !overlaps(translate(ahead, Math.sign(dx) * pixel * 0.5, -lift * pixel), target)
    );
  }

  private cast(): boolean {
    const { first, motion } = this;
    this.caster.castMask(this.here(), motion, this, first.begin(motion));
    return first.slot !== NO_SLOT;
  }

  private takeGrainOf(blocker: Placed): void {
    const { a, b, c, d } = blocker.matrix;
    const most = Math.max(this.ownPixel, this.size * TALLEST_STAIR);
    const isUpright = a * b === 0 && c * d === 0;
    this.pixel = Math.min(pixelSize(blocker), most);
    this.stair = isUpright ? (1 + HAIR) * Math.min(Math.abs(b) + Math.abs(d), most) : STAIR * this.pixel;
  }

  private isOneWay(slot: number): boolean {
    return (this.colliders.rows.layers[slot] & (this.options.oneWay ?? 0)) !== 0;
  }
}
