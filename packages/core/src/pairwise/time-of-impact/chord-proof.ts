// Proves that two masks stay apart while each goes from one placement to another.
//
// Every point is taken to follow its chord, and so is each of the four axes. The gap between two
// rectangles along an axis is then a parabola in time, or above one. A straight line below that
// parabola says when the gap is sure to be open. The rectangles can meet only while no gap is.
//
//   gap  \ .            . the parabola
//          \   .  .     \ the line
//   0 -------\--------
//        open |

import type { Node } from "../../mask/node";
import { lengthOf, type Matrix } from "../../transform/matrix";
import type { Placed } from "../../transform/placed";
import { Descent, type Search } from "../pair/descend";
import { Pair } from "../pair/pair";

/** How far a point of one mask lies beyond a point of another along a direction, as a sum over their pixels. */
class SeparationFunction {
  /** For two rectangles: how far a's middle is beyond b's, and how far that may be for the two to touch. */
  offset = 0;
  reach = 0;
  private base = 0;
  private acrossA = 0;
  private downA = 0;
  private acrossB = 0;
  private downB = 0;

  clear(): this {
    this.base = this.acrossA = this.downA = this.acrossB = this.downB = 0;
    return this;
  }

  add({ x, y }: Direction, { a: { matrix: p }, b: { matrix: q } }: Moment): this {
    this.base += x * (p.e - q.e) + y * (p.f - q.f);
    this.acrossA += x * p.a + y * p.b;
    this.downA += x * p.c + y * p.d;
    this.acrossB += x * q.a + y * q.b;
    this.downB += x * q.c + y * q.d;
    return this;
  }

  measure(a: Node, b: Node): void {
    const { acrossA, downA, acrossB, downB } = this;
    const middleA = acrossA * (a.left + a.right) + downA * (a.top + a.bottom);
    const middleB = acrossB * (b.left + b.right) + downB * (b.top + b.bottom);
    const sizeA = Math.abs(acrossA) * (a.right - a.left) + Math.abs(downA) * (a.bottom - a.top);
    const sizeB = Math.abs(acrossB) * (b.right - b.left) + Math.abs(downB) * (b.bottom - b.top);
    this.offset = this.base + (middleA - middleB) / 2;
    this.reach = (sizeA + sizeB) / 2;
  }
}

class Direction {
  x = 1;
  y = 0;

  /** The normal of a pixel's side. Any direction will do for a side that has no length. */
  setNormal({ a, b, c, d }: Matrix, isAcross: boolean): this {
    const x = isAcross ? d : -b;
    const y = isAcross ? -c : a;
    const length = lengthOf(x, y);
    this.x = length > 0 ? x / length : 1;
    this.y = length > 0 ? y / length : 0;
    return this;
  }
}

/** Where the two masks are at one time. */
export interface Moment {
  readonly a: Placed;
  readonly b: Placed;
}

/** An axis that turns with its mask. The three separation functions are the parabola's control points, the middle one doubled. */
class TurningAxis {
  readonly first = new SeparationFunction();
  readonly middle = new SeparationFunction();
  readonly last = new SeparationFunction();
  /** A gap above this is open. */
  margin = 0;
}

export class ChordProof implements Search {
  limit = 0;
  bound = 0;
  /** Two rectangles may meet between these shares of the time. */
  private enter = 0;
  private exit = 0;
  private readonly axes = Array.from({ length: 4 }, () => new TurningAxis());
  private readonly before = new Direction();
  private readonly after = new Direction();
  private readonly pair = new Pair();
  private readonly descent = new Descent();

  /**
   * True only if no overlap between the two moments is thicker than `depth`. `stray` bounds how far
   * the two masks together leave their chords. Neither mask may be empty, and both trees must be up to date.
   */
  provesMiss(start: Moment, end: Moment, stray: number, depth: number): boolean {
    const { before, after, pair } = this;
    for (let i = 0; i < 4; i++) {
      const axis = this.axes[i];
      before.setNormal((i < 2 ? start.a : start.b).matrix, (i & 1) === 0);
      after.setNormal((i < 2 ? end.a : end.b).matrix, (i & 1) === 0);
      axis.first.clear().add(before, start);
      axis.middle.clear().add(before, end).add(after, start);
      axis.last.clear().add(after, end);
      // Half way, the axis is shortest.
      axis.margin = stray - (depth * lengthOf(before.x + after.x, before.y + after.y)) / 2;
    }
    pair.a.measure(end.a);
    pair.b.measure(end.b);
    this.limit = Infinity;
    this.descent.run(pair, this);
    return this.limit === Infinity;
  }

  lowerBound(a: Node, b: Node): void {
    this.enter = 0;
    this.exit = 1;
    for (let i = 0; i < 4 && this.enter <= this.exit; i++) this.narrow(this.axes[i], a, b);
    this.bound = this.enter <= this.exit ? this.enter : Infinity;
  }

  /** One pair that may meet ends the search. */
  visitLeaves(): void {
    this.limit = -1;
  }

  /** Leaves out the time in which the gap is open, on either side. */
  private narrow({ first, middle, last, margin }: TurningAxis, a: Node, b: Node): void {
    first.measure(a, b);
    middle.measure(a, b);
    last.measure(a, b);
    for (let side = -1; side <= 1; side += 2) {
      const firstGap = side * first.offset - first.reach;
      const lastGap = side * last.offset - last.reach;
      const sag = Math.max(firstGap + lastGap - (side * middle.offset - middle.reach), 0) / 4;
      const before = firstGap - sag - margin;
      const after = lastGap - sag - margin;
      if (before > 0) this.enter = Math.max(this.enter, after > 0 ? 2 : before / (before - after));
      else if (after > 0) this.exit = Math.min(this.exit, before / (before - after));
    }
  }
}
