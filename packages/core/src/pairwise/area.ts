// The shared area, from a walk along each mask's outline. The same walks give the centroid, and the way
// in which the area shrinks fastest.
//
// Where a corner lies on an edge, or two edges along each other, the walks could disagree on what is inside.
// So they judge that with one mask nudged aside by a hair, and measure what they found without the nudge.

import { determinantOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { overlaps } from "./overlaps";
import { OutlineWalk } from "./pair/outline-walk";
import { isFiner, Pair } from "./pair/pair";

/** Nudges, in tolerances. One is just larger than the rounding in here, and the other than that in a game's positions. */
const HAIR = 1e-5;
const CREASE = 0.25;
const MAX_TRIES = 8;

export class SharedArea {
  /** The results, in the world. Moving the inner mask along `out` shrinks the area fastest. */
  area = 0;
  x = 0;
  y = 0;
  outX = 0;
  outY = 0;
  readonly pair = new Pair();
  readonly inner = new OutlineWalk(this.pair, this.pair.a);
  readonly outer = new OutlineWalk(this.pair, this.pair.b);

  /** `inner` should be the mask with the finer pixels, since the sums are in those. Both trees must be up to date. */
  measure(inner: Placed, outer: Placed): this {
    const { pair } = this;
    const first = this.inner.arcs;
    const second = this.outer.arcs;
    pair.set(inner, outer);
    this.walk(HAIR);

    // A mirrored outline runs the other way round.
    const turn = Math.sign(pair.a.inverse * pair.b.inverse);
    const area = first.area + turn * second.area;
    const x = second.apexX + (area > 0 ? (first.momentX + turn * second.momentX) / (3 * area) : 0);
    const y = second.apexY + (area > 0 ? (first.momentY + turn * second.momentY) / (3 * area) : 0);
    const { a, b, c, d, e, f } = inner.matrix;
    // Only far beyond the promised range can rounding leave an overlap no area.
    this.area = Math.max(0.5 * area * Math.abs(determinantOf(inner.matrix)), Number.MIN_VALUE);
    this.x = second.hasApex ? a * x + c * y + e : inner.x;
    this.y = second.hasApex ? b * x + d * y + f : inner.y;
    this.outX = this.outY = 0;
    this.addSlope(inner);
    return this;
  }

  /** After `measure`. Where edges lie along each other the area has a crease, and `out` becomes the sum of its two sides. */
  evenOutCrease(inner: Placed): void {
    const { a, b, c, d } = this.pair.a;
    if (Math.abs(a * b * c * d) > 1e-12 * (a * a + b * b) * (c * c + d * d)) return;
    this.outX = this.outY = 0;
    for (let side = -1; side <= 1; side += 2) {
      this.walk(side * CREASE);
      this.addSlope(inner);
    }
    const least = 4 * this.pair.slack;
    if (Math.abs(this.outX) <= least) this.outX = 0;
    if (Math.abs(this.outY) <= least) this.outY = 0;
  }

  /** The area shrinks fastest at a right angle to the chords of the inner mask's arcs. */
  private addSlope({ matrix: { a, b, c, d } }: Placed): void {
    const { chordX, chordY } = this.inner.arcs;
    const sign = Math.sign(this.pair.a.inverse);
    this.outX -= (b * chordX + d * chordY) * sign;
    this.outY += (a * chordX + c * chordY) * sign;
  }

  /** The nudge is off every likely axis. If it happens to put a corner on an edge, the walks differ, and another is tried. */
  private walk(nudge: number): void {
    const { inner, outer } = this;
    const { a, b } = this.pair;
    let x = nudge * a.slackX;
    let y = nudge * a.slackY * 0.68;
    outer.arcs.map.copy(b);
    for (let tries = 0; tries < MAX_TRIES; tries++, x *= 3.1, y *= 4.3) {
      inner.map.copy(a);
      inner.map.e += a.a * x + a.c * y;
      inner.map.f += a.b * x + a.d * y;
      inner.arcs.clear();
      inner.run();
      outer.map.copy(b);
      outer.map.e -= x;
      outer.map.f -= y;
      outer.arcs.clear();
      outer.arcs.shareApex(inner.arcs);
      outer.run();
      if (inner.arcs.crossings === outer.arcs.crossings) return;
    }
  }
}

const shared = new SharedArea();

/** The area that the two share, in square world units, or 0 when they do not overlap. */
export function overlapArea(a: Placed, b: Placed): number {
  if (!overlaps(a, b)) return 0;
  return (isFiner(a, b) ? shared.measure(a, b) : shared.measure(b, a)).area;
}
