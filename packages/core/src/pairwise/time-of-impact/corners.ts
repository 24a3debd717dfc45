// A way that has corners, as its offset from the straight line at each fraction. Time is shared out by length.
//
//   start o- - - - - -o end
//          \    :    /
//           o---+---o        ":" is the offset half way

import type { Motion } from "../../geometry";
import { Box } from "../../transform/bounds";
import { lengthOf } from "../../transform/matrix";

export class Corners {
  /** The box around all offsets. */
  readonly extent = new Box();
  readonly length: number = 0;
  /** By corner. */
  private readonly fractions: number[] = [];
  private readonly xs: number[] = [];
  private readonly ys: number[] = [];

  /** `points` are x and y of each corner, the last included, from the start. The straight line is `motion`. */
  constructor(
    points: readonly number[],
    private readonly motion: Motion,
  ) {
    const { fractions, xs, ys, extent } = this;
    for (let i = 0; i < points.length; i += 2) {
      const length = i === 0 ? 0 : this.length + lengthOf(points[i] - points[i - 2], points[i + 1] - points[i - 1]);
      if (i > 0 && length === this.length) continue;
      this.length = length;
      fractions.push(length);
      xs.push(points[i]);
      ys.push(points[i + 1]);
    }
    for (let i = 0; i < fractions.length; i++) {
      fractions[i] /= this.length;
      xs[i] -= fractions[i] * motion.dx;
      ys[i] -= fractions[i] * motion.dy;
      extent.include(xs[i], ys[i]);
    }
  }

  get count(): number {
    return this.fractions.length - 2;
  }

  offsetAt(fraction: number, out: Motion): Motion {
    const { fractions, xs, ys } = this;
    const leg = this.legAt(fraction);
    const share = (fraction - fractions[leg]) / (fractions[leg + 1] - fractions[leg]) || 0;
    out.dx = xs[leg] * (1 - share) + xs[leg + 1] * share;
    out.dy = ys[leg] * (1 - share) + ys[leg + 1] * share;
    return out;
  }

  /** The middle one of the corners between two fractions, or -1 if there is none. */
  cornerBetween(from: number, to: number): number {
    const { fractions } = this;
    const first = this.legAt(from) + 1;
    let last = this.legAt(to);
    // Corners a rounding error apart may share a fraction.
    while (fractions[last] >= to) last--;
    return first > last ? -1 : fractions[(first + last) >> 1];
  }

  /** At least how far it strays from its chord. At an even pace, a way of length l over a chord c stays within √(l² - c²) / 2. */
  stray(from: number, to: number): number {
    if (this.cornerBetween(from, to) < 0) return 0;
    const time = to - from;
    const { dx, dy } = this.offsetAt(from, scratch);
    this.offsetAt(to, scratch);
    const chord = lengthOf(scratch.dx - dx + time * this.motion.dx, scratch.dy - dy + time * this.motion.dy);
    const length = time * this.length;
    return Math.sqrt(Math.max(length * length - chord * chord, 0)) / 2;
  }

  private legAt(fraction: number): number {
    let low = 0;
    for (let high = this.fractions.length - 2; low < high; ) {
      const middle = (low + high + 1) >> 1;
      if (this.fractions[middle] <= fraction) low = middle;
      else high = middle - 1;
    }
    return low;
  }
}

const scratch: Motion = { dx: 0, dy: 0 };
