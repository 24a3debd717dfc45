// The first touch of two masks that each follow a path. Time is halved, the earlier half first. A stretch
// is dropped when the two are proved to stay apart in it. One in which they hardly move is settled by
// the exact test at its end, so every hit is a true overlap, which is then traced back to its first touch.
//
//   0 |---------------|-------|---|-|x|          x  they overlap here
//        apart          apart

import type { Motion } from "../../geometry";
import { MAX_STRETCHES, MIN_SCALE, TOLERANCE, TURN_TOLERANCE } from "../../limits";
import { EMPTY } from "../../mask/node";
import { treeOf } from "../../mask/tree";
import { leastWidthOf } from "../../transform/matrix";
import { createPlacement, type Placement } from "../../transform/placed";
import { Impact } from "../hit";
import { solidsOverlap } from "../overlaps";
import { ChordProof } from "./chord-proof";
import type { Path } from "./path";
import { TouchSearch } from "./touch";

/** The least share of a path that is told apart. Fractions near 1 have few more digits. */
const SHORTEST = 4 * Number.EPSILON;
/** Once the budget of stretches is spent, one this short counts as straight. Once it is spent twice, as an instant. */
const SHORT = 1 / 4096;

class Moment {
  readonly a = createPlacement();
  readonly b = createPlacement();

  get isFlat(): boolean {
    return this.a.flat || this.b.flat;
  }

  /** The least width of a pixel of either. */
  get pixel(): number {
    return Math.max(Math.min(leastWidthOf(this.a.matrix), leastWidthOf(this.b.matrix)), MIN_SCALE);
  }
}

export class TimeOfImpact {
  /** After a hit: its fraction, and where the mover and the target are then. */
  readonly impact = new Impact();
  readonly moving: Placement;
  readonly target: Placement;
  private pathA!: Path;
  private pathB!: Path;
  private stretches = 0;
  /** Fractions at which the two do not overlap, and do. */
  private free = 0;
  private blocked = 0;
  private readonly start = new Moment();
  private readonly end = new Moment();
  private readonly proof = new ChordProof();
  private readonly touch = new TouchSearch();
  /** The way that the mover comes at the target. */
  readonly approach: Motion = { dx: 0, dy: 0 };

  constructor() {
    this.moving = this.start.a;
    this.target = this.start.b;
  }

  /** Whether the two meet. Two that overlap at fraction 0 have started inside. */
  find(moving: Path, target: Path): boolean {
    this.pathA = moving;
    this.pathB = target;
    this.stretches = 0;
    const { a, b } = this.moveTo(0, this.start);
    if (treeOf(a.mask).root.link === EMPTY || treeOf(b.mask).root.link === EMPTY) return false;
    if (this.overlapsAt(0)) {
      this.startInside();
      return true;
    }
    // Ending in an overlap is a hit, however thin that is.
    this.blocked = 1;
    if (!this.searchStretch(0, 1) && !this.overlapsAt(1)) return false;
    this.traceBack();
    this.locate();
    return true;
  }

  /** Sets `blocked` to an overlap that is no later than the first thick one, if it finds any. */
  private searchStretch(from: number, to: number): boolean {
    const { pathA, pathB } = this;
    const start = this.moveTo(from, this.start);
    const end = this.moveTo(to, this.end);
    const middle = (from + to) / 2;
    const depth = TURN_TOLERANCE * Math.min(start.pixel, end.pixel);
    const isStraight = this.stretches > MAX_STRETCHES && to - from <= SHORT;
    const stray = isStraight ? 0 : pathA.stray(from, to) + pathB.stray(from, to);
    if (this.proof.provesMiss(start, end, stray, depth)) return false;
    if (start.isFlat && end.isFlat && this.moveTo(middle, end).isFlat) return false;

    const shortest = ++this.stretches > 2 * MAX_STRETCHES ? SHORT : SHORTEST;
    if (to - from > shortest && this.travel(from, to) > depth) {
      return this.searchStretch(from, middle) || this.searchStretch(middle, to);
    }
    if (!this.overlapsAt(to)) return false;
    this.blocked = to;
    return true;
  }

  /** Steps back from `blocked` until they are free, by ever longer steps, and then closes in on the first touch. */
  private traceBack(): void {
    const { pixel } = this.moveTo(this.blocked, this.end);
    let step = Math.max((TURN_TOLERANCE * pixel) / this.travel(0, 1), SHORTEST);
    this.free = Math.max(this.blocked - step, 0);
    while (this.free > 0 && this.overlapsAt(this.free)) {
      this.blocked = this.free;
      step *= 2;
      this.free = Math.max(this.blocked - step, 0);
    }
    while (this.blocked - this.free > SHORTEST && this.travel(this.free, this.blocked) > TOLERANCE * pixel) {
      const middle = (this.free + this.blocked) / 2;
      if (this.overlapsAt(middle)) this.blocked = middle;
      else this.free = middle;
    }
  }

  private locate(): void {
    const { impact, approach } = this;
    const { a, b } = this.moveTo(this.blocked, this.end);
    this.touch.locate(a, b, impact);
    impact.rank = impact.fraction = this.free;
    this.moveTo(this.free, this.start);
    approach.dx = -impact.normalX;
    approach.dy = -impact.normalY;
  }

  private startInside(): void {
    const { start, approach } = this;
    const { a, b } = this.moveTo(1, this.end);
    approach.dx = a.x - start.a.x - (b.x - start.b.x);
    approach.dy = a.y - start.a.y - (b.y - start.b.y);
    this.impact.setInside(approach);
  }

  private travel(from: number, to: number): number {
    return this.pathA.travel(from, to) + this.pathB.travel(from, to);
  }

  private overlapsAt(fraction: number): boolean {
    const { a, b, isFlat } = this.moveTo(fraction, this.end);
    return !isFlat && solidsOverlap(a, b);
  }

  private moveTo(fraction: number, moment: Moment): Moment {
    this.pathA.at(fraction, moment.a);
    this.pathB.at(fraction, moment.b);
    return moment;
  }
}
