// How far one mask must go in a direction to be free of another: jump to where the overlapping
// rectangles part, and again from there, until none overlaps.

import type { Motion } from "../geometry";
import type { Part } from "../mask/part";
import type { Placed } from "../transform/placed";
import { Axes } from "./axes";
import { descend, NEVER, type Search } from "./descend";

/** Rectangles are met nearest first, so one pass makes many jumps, and real sprites take two or three. */
const MAX_PASSES = 64;

export class WayOut implements Search, Motion {
  /** The direction, of length 1. */
  dx = 0;
  dy = 0;
  /** The search gives up once the distance passes this. */
  most = NEVER;
  distance = 0;
  limit = 0;
  rating = 0;
  readonly axes = new Axes();

  setPair(a: Placed, b: Placed): void {
    const { axes } = this;
    axes.set(a, b);
    // Half the tolerance, so that the rounding of the move cannot bring an overlap back.
    axes.aX.slack /= 2;
    axes.aY.slack /= 2;
    axes.bX.slack /= 2;
    axes.bY.slack /= 2;
  }

  /** Sets `distance`, and returns whether it is at most `most`. */
  find(a: Placed, b: Placed): boolean {
    const { axes } = this;
    axes.setMotion(a, b, this);
    this.distance = this.limit = 0;
    for (let pass = 0; pass < MAX_PASSES; pass++) {
      const before = this.distance;
      descend(axes.pair, this);
      if (this.distance > this.most) return false;
      if (this.distance === before) return true;
    }
    axes.project(a.mask.tree.root, b.mask.tree.root);
    this.distance = axes.part;
    return this.distance <= this.most;
  }

  rate(a: Part, b: Part): void {
    const { axes } = this;
    axes.time(a, b);
    this.rating = axes.exit > this.distance && axes.enter < axes.exit ? axes.enter : NEVER;
  }

  meet(a: Part, b: Part): void {
    const { axes } = this;
    axes.time(a, b);
    if (axes.exit <= this.distance) return;
    this.distance = axes.part;
    this.limit = this.distance > this.most ? -NEVER : this.distance;
  }
}
