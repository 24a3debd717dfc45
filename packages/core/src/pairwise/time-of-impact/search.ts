// When two masks first meet, as each follows its trajectory. Time is halved, the earlier half first, until a stretch
// is straight enough to be swept, or the two are proved to stay apart in it.
//
//   0 |---------------|-------|---|-x-|
//        apart          apart       they meet here

import { MAX_STRETCHES } from "../../limits";
import { createPlacement } from "../../transform/placed";
import { solidsOverlap } from "../overlaps";
import { Stretch } from "./stretch";
import type { Trajectory } from "./trajectory";

/** The least share of a trajectory that is told apart. Fractions near 1 have few more digits. */
export const SHORTEST = 4 * Number.EPSILON;
/** Once the budget of stretches is spent, one this short is not halved. */
const SHORT = 1 / 4096;

/** When two masks met. The three times are in order. */
export class Times {
  /** They are apart here, or it is the start. */
  free = 0;
  /** They touch here. In a turn, they may be in each other by a thin graze. */
  fraction = 0;
  /** They overlap here. */
  overlap = 0;

  copy(from: Times): void {
    this.free = from.free;
    this.fraction = from.fraction;
    this.overlap = from.overlap;
  }
}

export class TimeOfImpact {
  readonly times = new Times();
  /** The search looks from b, the one that turns less. */
  private a!: Trajectory;
  private b!: Trajectory;
  private readonly stretch = new Stretch();
  private readonly places = Array.from({ length: 4 }, createPlacement);
  private stretches = 0;
  /** While they leave an overlap: the last time at which they are known to be in it. Otherwise -1. */
  private inside = -1;

  /** Whether they meet. Two that are `leaving` an overlap meet only once they have been apart. Neither mask is empty. */
  find(first: Trajectory, second: Trajectory, leaving = false): boolean {
    this.a = first.spin < second.spin ? second : first;
    this.b = first.spin < second.spin ? first : second;
    this.stretches = this.times.free = 0;
    this.inside = leaving ? 0 : -1;
    return this.search(0, 1);
  }

  private search(from: number, to: number): boolean {
    const { a, b, stretch, places } = this;
    const time = to - from;
    const corner = Math.max(a.corners?.cornerBetween(from, to) ?? -1, b.corners?.cornerBetween(from, to) ?? -1);
    const middle = corner < 0 ? (from + to) / 2 : corner;
    const isFlatFirst = +a.at(from, places[0]).flat | +b.at(from, places[1]).flat;
    const isFlatLast = +a.at(to, places[2]).flat | +b.at(to, places[3]).flat;
    if (isFlatFirst | isFlatLast) {
      if (isFlatFirst & isFlatLast && (a.at(middle, places[0]).flat || b.at(middle, places[1]).flat)) return false;
    } else if (stretch.set(places, a.stray(from, to) + b.stray(from, to), b.spin * time, b.bend * time * time)) {
      if (!stretch.isRough && corner < 0) return this.sweep(from, time);
      if (stretch.isRough && !stretch.search(0, false)) return false;
    }
    if (corner >= 0 || time > (++this.stretches > MAX_STRETCHES ? SHORT : SHORTEST)) {
      return this.search(from, middle) || this.search(middle, to);
    }
    return overlapAt(a, b, to) && this.meet(to, to, to);
  }

  private sweep(from: number, time: number): boolean {
    const { stretch } = this;
    for (let cursor = 0; ; ) {
      const isFound = stretch.search(cursor, from + time * cursor <= this.inside);
      if (stretch.cursor > cursor) {
        // What was found may lie behind the cursor by now.
        cursor = stretch.cursor;
        this.inside = from + time * cursor;
      } else if (isFound) {
        if (this.meet(from + time * stretch.touch, from + time * stretch.overlap, from + time * stretch.exit))
          return true;
        cursor = stretch.exit;
      }
      if (!isFound) return false;
    }
  }

  /** Returns false for an overlap that is still the one that they are leaving. */
  private meet(touch: number, overlap: number, exit: number): boolean {
    const { times, inside } = this;
    if (inside >= 0) {
      times.free = (inside + touch) / 2;
      this.inside = exit;
      if (touch <= inside || overlapAt(this.a, this.b, times.free)) return false;
    }
    times.fraction = touch;
    times.overlap = overlap;
    return true;
  }
}

const scratch = Object.freeze({ first: createPlacement(), second: createPlacement() });

export function overlapAt(a: Trajectory, b: Trajectory, fraction: number): boolean {
  const first = a.at(fraction, scratch.first);
  const second = b.at(fraction, scratch.second);
  return !first.flat && !second.flat && solidsOverlap(first, second);
}
