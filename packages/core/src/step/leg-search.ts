// The first touch of two colliders that do not turn. Between one corner of either's route and the next, both go
// straight, so one is swept by the difference of their motions against the other where that is now.

import type { Motion } from "../geometry";
import type { Hit } from "../query/hit";
import { Surface } from "../query/surface";
import { locateSweepHit, SweepSearch } from "../query/sweep";
import { copyPlacement, createPlacement, translate } from "../transform/placed";
import type { Route } from "./route";

export class LegSearch {
  /** After a hit: when in the whole step, and whether they overlapped from the start. */
  readonly impact = { fraction: 0, startedInside: false };
  private target!: Route;
  private readonly search = new SweepSearch();
  private readonly surface = new Surface();
  /** The mover at the start of the leg, and its motion, both as seen from the target. */
  private readonly moving = createPlacement();
  private readonly motion: Motion = { dx: 0, dy: 0 };
  private readonly moverOffset: Motion = { dx: 0, dy: 0 };
  private readonly targetOffset: Motion = { dx: 0, dy: 0 };

  find(mover: Route, target: Route): boolean {
    const { search, moving, motion, moverOffset, targetOffset, impact } = this;
    this.target = target;
    let x = target.motion.dx - mover.motion.dx;
    let y = target.motion.dy - mover.motion.dy;
    for (let from = 0, to = 0, isFirst = true; from < 1; from = to) {
      to = Math.min(mover.cornerAfter(from), target.cornerAfter(from));
      mover.offsetAt(to, moverOffset);
      target.offsetAt(to, targetOffset);
      motion.dx = moverOffset.dx - targetOffset.dx - x;
      motion.dy = moverOffset.dy - targetOffset.dy - y;
      if (motion.dx === 0 && motion.dy === 0) continue;
      search.limit = Infinity;
      if (search.find(translate(copyPlacement(mover.end, moving), x, y), motion, target.end)) {
        impact.startedInside = isFirst && search.impact.startedInside;
        impact.fraction = impact.startedInside ? 0 : from + (to - from) * search.impact.fraction;
        return true;
      }
      x = moverOffset.dx - targetOffset.dx;
      y = moverOffset.dy - targetOffset.dy;
      isFirst = false;
    }
    return false;
  }

  /** Fills in the point and the normals of the hit that `find` has just found. */
  describe(hit: Hit): void {
    const { target, search } = this;
    locateSweepHit(this.moving, target.end, search.impact, hit);
    this.surface.describe(target.end, search.impact, this.motion, hit);
    // The target was not yet where it is now.
    const { dx, dy } = target.offsetAt(this.impact.fraction, this.targetOffset);
    hit.x += dx;
    hit.y += dy;
  }
}
