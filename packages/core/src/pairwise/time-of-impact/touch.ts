// The face and the point at which two masks have only just begun to overlap. Of all pairs of their
// rectangles, the deepest is taken, since a shallower one may lie at a seam inside the surface.

import { Node } from "../../mask/node";
import type { Placed } from "../../transform/placed";
import type { Impact } from "../hit";
import { Axes, type Axis } from "../pair/axes";
import { Descent, type Search } from "../pair/descend";

export class TouchSearch implements Search {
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
