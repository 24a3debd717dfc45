// Where two masks on their trajectories first touch. The overlap that was found is traced back to its beginning. Of all
// pairs of rectangles there, the deepest gives the face, since a shallower one may lie at a seam inside the surface.

import type { Motion } from "../../geometry";
import { MIN_SCALE, TOLERANCE, TURN_TOLERANCE } from "../../limits";
import { Node } from "../../mask/node";
import { leastWidthOf } from "../../transform/matrix";
import type { Placed } from "../../transform/placed";
import { createPlacement } from "../../transform/placed";
import { type Hit, Impact } from "../hit";
import { Axes, type Axis } from "../pair/axes";
import { Descent, type Search } from "../pair/descend";
import { describeHit, SweepSearch } from "../sweep";
import type { Times } from "./search";
import { overlapAt, SHORTEST } from "./search";
import type { Trajectory } from "./trajectory";

class TouchSearch implements Search {
  limit = 0;
  bound = 0;
  private readonly axes = new Axes();
  private readonly descent = new Descent();
  private readonly moving = new Node();
  private readonly target = new Node();

  /** Sets all of `impact` but its rank and fraction. The two must overlap. */
  locate(moving: Placed, target: Placed, impact: Impact): void {
    const { axes } = this;
    axes.set(moving, target);
    this.limit = Infinity;
    this.descent.run(axes.pair, this);
    axes.project(this.moving, this.target);
    const face = this.shallowestAxis();
    const isTargets = face === axes.bX || face === axes.bY;
    const isAcross = face === axes.aX || face === axes.bX;
    const out = face.offset > 0 ? 1 : -1;
    impact.startedInside = false;
    impact.outX = isAcross ? out : 0;
    impact.outY = isAcross ? 0 : out;
    impact.setNormal(isTargets ? target : moving);
    this.locateOnFace(isTargets, impact);
    if (!isTargets) this.convertToTarget(target, impact);
    impact.setPixel(this.target);
  }

  lowerBound(a: Node, b: Node): void {
    this.axes.project(a, b);
    this.bound = -depthOf(this.shallowestAxis());
  }

  visitLeaves(a: Node, b: Node): void {
    this.lowerBound(a, b);
    // A pair must be clearly deeper to count, so that a long flat contact is not searched to its end.
    this.limit = this.bound - Math.abs(this.bound) / 4;
    this.moving.set(a.left, a.top, a.right, a.bottom);
    this.target.set(b.left, b.top, b.right, b.bottom);
  }

  /** In a tie, it is one of the target's. */
  private shallowestAxis(): Axis {
    const { aX, aY, bX, bY } = this.axes;
    const own = depthOf(aX) < depthOf(aY) ? aX : aY;
    const targets = depthOf(bX) < depthOf(bY) ? bX : bY;
    return depthOf(own) < depthOf(targets) - 1e-3 ? own : targets;
  }

  /** The mean of the other rectangle's corners that are past the face, each held to it. It is in the face's own pixels. */
  private locateOnFace(isTargets: boolean, impact: Impact): void {
    const { a, b, c, d, e, f } = isTargets ? this.axes.pair.a : this.axes.pair.b;
    const { left, top, right, bottom } = isTargets ? this.target : this.moving;
    const other = isTargets ? this.moving : this.target;
    const outX = isTargets ? impact.outX : -impact.outX;
    const outY = isTargets ? impact.outY : -impact.outY;
    const faceX = outX > 0 ? right : left;
    const faceY = outY > 0 ? bottom : top;
    let sum = 0;
    let count = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = corner & 1 ? other.right : other.left;
      const row = corner & 2 ? other.bottom : other.top;
      const x = a * column + c * row + e;
      const y = b * column + d * row + f;
      if ((x - faceX) * outX + (y - faceY) * outY > 0) continue;
      sum += outX === 0 ? Math.min(Math.max(x, left), right) : Math.min(Math.max(y, top), bottom);
      count++;
    }
    const along = count > 0 ? sum / count : outX === 0 ? faceX : faceY;
    impact.localX = outX === 0 ? along : faceX;
    impact.localY = outX === 0 ? faceY : along;
  }

  /** The mover's face met a corner of the target. The way out is through the side that faces the normal most. */
  private convertToTarget({ matrix }: Placed, impact: Impact): void {
    const { a, b, c, d, e, f } = this.axes.pair.a;
    const { left, top, right, bottom } = this.target;
    const { localX, localY, normalX, normalY } = impact;
    const across = matrix.a * normalX + matrix.b * normalY;
    const down = matrix.c * normalX + matrix.d * normalY;
    const isSide = Math.abs(across) > Math.abs(down);
    impact.localX = Math.min(Math.max(a * localX + c * localY + e, left), right);
    impact.localY = Math.min(Math.max(b * localX + d * localY + f, top), bottom);
    impact.outX = isSide ? Math.sign(across) | 0 : 0;
    impact.outY = isSide ? 0 : Math.sign(down) | 0;
  }
}

/** In tolerances, which are about the same world length on every axis. */
function depthOf(axis: Axis): number {
  return axis.depth / axis.slack;
}

const scratch = Object.freeze({
  turning: new TouchSearch(),
  straight: new SweepSearch(),
  impact: new Impact(),
  moving: createPlacement(),
  target: createPlacement(),
  approach: { dx: 0, dy: 0 },
});

/** The hit of two that met at these times. Its fraction is one at which they do not yet overlap, or 0. */
export function describeImpact(a: Trajectory, b: Trajectory, times: Times, hit: Hit): Hit {
  const { turning, straight, impact, moving, target, approach } = scratch;
  if (times.free === 0 && overlapAt(a, b, 0)) {
    impact.setInside(placeBoth(a, b, 0, 1));
    return describeHit(moving, target, impact, approach, hit);
  }
  if (a.isShift && b.isShift) {
    straight.limit = Infinity;
    const motion = placeBoth(a, b, times.fraction, times.overlap);
    if (straight.findFromFree(moving, motion, target)) return describeHit(moving, target, straight.impact, motion, hit);
  }
  const pixel = Math.max(
    Math.min(leastWidthOf(a.at(times.overlap, moving).matrix), leastWidthOf(b.at(times.overlap, target).matrix)),
    MIN_SCALE,
  );
  const pixelTime = pixel / (a.travel(0, 1) + b.travel(0, 1));
  // Back by ever longer steps until they are free, and then in by halves.
  let blocked = times.overlap;
  let free = blocked;
  for (let step = Math.max(TURN_TOLERANCE * pixelTime, SHORTEST); free === blocked && free > times.free; step *= 2) {
    free = Math.max(blocked - step, times.free);
    if (free > times.free && overlapAt(a, b, free)) blocked = free;
  }
  while (blocked - free > Math.max(TOLERANCE * pixelTime, SHORTEST)) {
    const middle = (free + blocked) / 2;
    if (overlapAt(a, b, middle)) blocked = middle;
    else free = middle;
  }
  turning.locate(a.at(blocked, moving), b.at(blocked, target), impact);
  impact.fraction = free;
  approach.dx = -impact.normalX;
  approach.dy = -impact.normalY;
  return describeHit(a.at(free, moving), b.at(free, target), impact, approach, hit);
}

/** Puts the two where they are at `from`, and returns how the first moves against the second until `to`. */
function placeBoth(a: Trajectory, b: Trajectory, from: number, to: number): Motion {
  const { moving, target, approach } = scratch;
  approach.dx = a.at(to, moving).x - b.at(to, target).x;
  approach.dy = moving.y - target.y;
  approach.dx -= a.at(from, moving).x - b.at(from, target).x;
  approach.dy -= moving.y - target.y;
  return approach;
}
