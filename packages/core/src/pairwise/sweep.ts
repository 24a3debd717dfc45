// The first touch of a mask that moves in a straight line. Two rectangles are hit when, within the
// motion, their overlap would grow thicker than the tolerance; the hit is where they first touch.
// So sliding along an edge is no hit, however long the slide.

import { checkMotion } from "../check";
import { clamp, type Motion } from "../geometry";
import { Node } from "../mask/node";
import { isVoid } from "../transform/bounds";
import { checkPlaced, type Placed } from "../transform/placed";
import { SharedArea } from "./area";
import { checkOutHit, Hit, Impact } from "./hit";
import { solidsOverlap } from "./overlaps";
import { Axes, type Axis } from "./pair/axes";
import { Descent, type Search } from "./pair/descend";
import { isFiner } from "./pair/pair";
import { Surface } from "./surface";

export class SweepSearch implements Search {
  limit = 0;
  bound = 0;
  readonly impact = new Impact();
  private readonly axes = new Axes();
  private readonly descent = new Descent();
  /** The two rectangles that met first. */
  private readonly moving = new Node();
  private readonly target = new Node();
  private isFound = false;

  /** With a small `tieBreak`, of faces that are met at once the most head-on comes first, however the masks are cut. */
  constructor(private readonly tieBreak = 0) {}

  /** Sets `impact`, when there is one ranked below `limit`. Neither mask may be void. */
  find(moving: Placed, motion: Motion, target: Placed): boolean {
    if (!solidsOverlap(moving, target)) return this.findFromFree(moving, motion, target);
    this.impact.setInside(motion);
    return true;
  }

  /** As `find`, for two that are known not to overlap at the start. */
  findFromFree(moving: Placed, motion: Motion, target: Placed): boolean {
    const { axes } = this;
    if (motion.dx === 0 && motion.dy === 0) return false;
    axes.set(moving, target);
    axes.setMotion(moving, target, motion);
    this.isFound = false;
    this.descent.run(axes.pair, this);
    if (this.isFound) this.locate(moving, target);
    return this.isFound;
  }

  /** A little more lenient than `visitLeaves`, and cheaper. */
  lowerBound(nodeA: Node, nodeB: Node): void {
    const { aX, aY, bX, bY } = this.axes;
    const { a, b } = this.axes.pair;
    const widthA = (nodeA.right - nodeA.left) * 0.5;
    const heightA = (nodeA.bottom - nodeA.top) * 0.5;
    const widthB = (nodeB.right - nodeB.left) * 0.5;
    const heightB = (nodeB.bottom - nodeB.top) * 0.5;
    const xA = nodeA.left + widthA;
    const yA = nodeA.top + heightA;
    const xB = nodeB.left + widthB;
    const yB = nodeB.top + heightB;
    // `Axes.time`, with nothing stored: when the middles pass on each axis, and for how long before and after they overlap.
    const middle0 = (b.a * xB + b.c * yB + b.e - xA) * aX.pace;
    const middle1 = (b.b * xB + b.d * yB + b.f - yA) * aY.pace;
    const middle2 = (xB - (a.a * xA + a.c * yA + a.e)) * bX.pace;
    const middle3 = (yB - (a.b * xA + a.d * yA + a.f)) * bY.pace;
    const half0 = (widthA + Math.abs(b.a) * widthB + Math.abs(b.c) * heightB) * Math.abs(aX.pace);
    const half1 = (heightA + Math.abs(b.b) * widthB + Math.abs(b.d) * heightB) * Math.abs(aY.pace);
    const half2 = (widthB + Math.abs(a.a) * widthA + Math.abs(a.c) * heightA) * Math.abs(bX.pace);
    const half3 = (heightB + Math.abs(a.b) * widthA + Math.abs(a.d) * heightA) * Math.abs(bY.pace);
    const touch = Math.max(middle0 - half0, middle1 - half1, middle2 - half2, middle3 - half3, 0);
    const meets =
      +(middle0 + half0 - aX.lag > touch) &
      +(middle1 + half1 - aY.lag > touch) &
      +(middle2 + half2 - bX.lag > touch) &
      +(middle3 + half3 - bY.lag > touch) &
      +(middle0 - half0 + aX.lag < 1) &
      +(middle1 - half1 + aY.lag < 1) &
      +(middle2 - half2 + bX.lag < 1) &
      +(middle3 - half3 + bY.lag < 1);
    this.bound = meets ? touch : Infinity;
  }

  visitLeaves(a: Node, b: Node): void {
    const { axes, impact } = this;
    const { aX, aY, bX, bY } = axes;
    axes.time(a, b);
    const enter = Math.max(aX.enter, aY.enter, bX.enter, bY.enter);
    if (enter >= Math.min(aX.exit, aY.exit, bX.exit, bY.exit)) return;
    const fraction = Math.max(aX.touch, aY.touch, bX.touch, bY.touch, 0);
    const targetFaces = +isTouching(bX, fraction) + +isTouching(bY, fraction);
    const isCorner = targetFaces === 2 || (targetFaces === 0 && isTouching(aX, fraction) && isTouching(aY, fraction));
    const rank = isCorner ? Math.max(enter, 0) : fraction + this.tieBreak * Math.max(enter - fraction, 0);
    if (rank >= this.limit) return;
    this.isFound = true;
    this.limit = impact.rank = rank;
    impact.fraction = fraction;
    this.moving.set(a.left, a.top, a.right, a.bottom);
    this.target.set(b.left, b.top, b.right, b.bottom);
  }

  /** Finds the face and the point at which the two rectangles meet. */
  private locate(moving: Placed, target: Placed): void {
    const { axes, impact, target: node } = this;
    const { aX, aY, bX, bY } = axes;
    axes.time(this.moving, node);
    const faceOfTarget = laterOf(bX, bY);
    const face = isTouching(faceOfTarget, impact.fraction) ? faceOfTarget : laterOf(faceOfTarget, laterOf(aX, aY));
    const isAcross = face === aX || face === bX;
    const out = face.speed > 0 ? -1 : 1;
    impact.startedInside = false;
    impact.outX = isAcross ? out : 0;
    impact.outY = isAcross ? 0 : out;
    impact.setNormal(face === faceOfTarget ? target : moving);
    if (face === faceOfTarget) this.locateOnFace(isAcross);
    else this.locateOnCorner(target);
    impact.setPixel(node);
  }

  /** The target's face is met by a corner, or by an edge; then the point is the middle of what they share. */
  private locateOnFace(isAcross: boolean): void {
    const { axes, impact, moving, target } = this;
    const { a, b, c, d } = axes.pair.a;
    const face = isAcross ? axes.bX : axes.bY;
    const along = isAcross ? axes.bY : axes.bX;
    const first = isAcross ? target.top : target.left;
    const last = isAcross ? target.bottom : target.right;
    let middle = (first + last) * 0.5 + along.offset + along.speed * impact.fraction;
    let spread = 0;
    for (let side = 0; side < 2; side++) {
      const half = (side === 0 ? moving.right - moving.left : moving.bottom - moving.top) * 0.5;
      const halfX = (side === 0 ? a : c) * half;
      const halfY = (side === 0 ? b : d) * half;
      const toward = (isAcross ? halfX : halfY) * Math.sign(face.speed);
      const sideways = isAcross ? halfY : halfX;
      if (Math.abs(toward) <= face.slack * 0.5) spread += Math.abs(sideways);
      else middle += Math.sign(toward) * sideways;
    }
    const point = (clamp(middle - spread, first, last) + clamp(middle + spread, first, last)) * 0.5;
    impact.localX = isAcross ? (impact.outX > 0 ? target.right : target.left) : point;
    impact.localY = isAcross ? point : impact.outY > 0 ? target.bottom : target.top;
  }

  /** The mover's face meets the target's corner that lies farthest along the normal. */
  private locateOnCorner({ matrix }: Placed): void {
    const { impact, target } = this;
    const across = matrix.a * impact.normalX + matrix.b * impact.normalY;
    const down = matrix.c * impact.normalX + matrix.d * impact.normalY;
    const isSide = Math.abs(across) > Math.abs(down);
    impact.localX = across > 0 ? target.right : target.left;
    impact.localY = down > 0 ? target.bottom : target.top;
    impact.outX = isSide ? Math.sign(across) | 0 : 0;
    impact.outY = isSide ? 0 : Math.sign(down) | 0;
  }
}

/** Whether, at this fraction, the two have only just come together on the axis. */
function isTouching(axis: Axis, fraction: number): boolean {
  return axis.enter >= fraction;
}

function laterOf(first: Axis, second: Axis): Axis {
  return first.enter > second.enter ? first : second;
}

const shared = new SharedArea();
const alone = new Surface();
const search = new SweepSearch();

/** Turns the impact of a moving mask into a hit. From inside, the point is the centroid of the overlap. */
export function describeHit(
  moving: Placed,
  target: Placed,
  impact: Impact,
  motion: Motion,
  hit: Hit,
  surface = alone,
): Hit {
  if (impact.startedInside) {
    const { x, y } = isFiner(moving, target) ? shared.measure(moving, target) : shared.measure(target, moving);
    hit.x = x;
    hit.y = y;
  } else {
    const { a, b, c, d, e, f } = target.matrix;
    hit.x = a * impact.localX + c * impact.localY + e;
    hit.y = b * impact.localX + d * impact.localY + f;
  }
  surface.describe(target, impact, motion, hit);
  return hit;
}

/**
 * Where `moving` first meets the target on its way, or null. Exact however long the motion and
 * however thin the target. Sliding along an edge, leaving one, or ending just at one is no hit.
 */
export function sweep(moving: Placed, motion: Motion, target: Placed, out?: Hit): Hit | null {
  checkPlaced("moving", moving);
  checkMotion("motion", motion);
  checkPlaced("target", target);
  checkOutHit(out);
  search.limit = Infinity;
  if (isVoid(moving) || isVoid(target) || !search.find(moving, motion, target)) return null;
  return describeHit(moving, target, search.impact, motion, out ?? new Hit());
}
