// A ray, in the target's own pixels, against the rectangles of its tree.
//
// A ray that crosses an edge meets the pixel there, corners included, so it cannot slip between
// diagonal neighbours. Along an edge a pixel is half open, as it is for a point.

import { checkMotion, checkWithin } from "../check";
import type { Ray } from "../geometry";
import { MAX_POSITION, MAX_ROUNDING, TOLERANCE } from "../limits";
import { isSolid, UNIT_SQUARE } from "../mask/mask";
import type { Node } from "../mask/node";
import { treeOf } from "../mask/tree";
import { isVoid } from "../transform/bounds";
import { determinantOf } from "../transform/matrix";
import { checkPlaced, type Placed, pixelSize } from "../transform/placed";
import { checkOutHit, Hit, Impact } from "./hit";
import { Descent, type Search } from "./pair/descend";
import { Pair } from "./pair/pair";
import { Surface } from "./surface";

/** Two fractions this near, relative to their size, are one and the same but for rounding. */
const TIE = 1e-12;

/** Two tiles, one of them flipped or turned, may both have an open edge on the seam between them. */
export interface Seams {
  /** Whether this point is solid, in nothing that the ray hits by itself before `fraction`. */
  isOpenSeam(x: number, y: number, fraction: number): boolean;
}

export class RaySearch implements Search {
  limit = 0;
  bound = 0;
  readonly impact = new Impact();
  /** The ray stands in the pair as one full rectangle, which is never split. */
  private readonly pair = new Pair();
  private readonly descent = new Descent();
  private x = 0;
  private y = 0;
  private dx = 0;
  private dy = 0;
  /** A rectangle that the ray is out of by this fraction is one whose surface it started on, but for rounding. */
  private leaving = 0;
  private enterX = 0;
  private enterY = 0;
  private isFound = false;
  private target!: Placed;

  /** With `seams`, a ray along an open edge hits where it would otherwise slip between two solids. */
  constructor(private readonly seams: Seams | null) {}

  /** Sets `impact`, when there is one ranked below `limit`. The target must not be void. */
  find(ray: Ray, target: Placed): boolean {
    const { pair, impact } = this;
    const { a, b, c, d, e, f } = target.matrix;
    const determinant = determinantOf(target.matrix);
    this.x = (d * (ray.x - e) - c * (ray.y - f)) / determinant;
    this.y = (a * (ray.y - f) - b * (ray.x - e)) / determinant;
    this.dx = (d * ray.dx - c * ray.dy) / determinant;
    this.dy = (a * ray.dy - b * ray.dx) / determinant;
    const skin = Math.min(TOLERANCE * pixelSize(target), MAX_ROUNDING);
    this.leaving = Math.min(skin / (Math.abs(ray.dx) + Math.abs(ray.dy)), Number.MAX_VALUE);
    this.target = target;
    this.isFound = false;
    const { limit } = this;
    const isInside = isSolid(target.mask, this.x, this.y);
    if (isInside) this.limit = Infinity;
    treeOf(UNIT_SQUARE);
    pair.a.mask = UNIT_SQUARE;
    pair.b.mask = target.mask;
    this.descent.run(pair, this);
    if (!this.isFound) return false;
    if (isInside && impact.fraction <= this.leaving) impact.setInside(ray);
    else impact.setNormal(target);
    return impact.rank < limit;
  }

  lowerBound(_: Node, { left, top, right, bottom }: Node): void {
    const { x, y, dx, dy } = this;
    const isBeside = (dx === 0 && (x < left || x > right)) || (dy === 0 && (y < top || y > bottom));
    this.enterX = dx === 0 ? -Infinity : ((dx > 0 ? left : right) - x) / dx;
    this.enterY = dy === 0 ? -Infinity : ((dy > 0 ? top : bottom) - y) / dy;
    const exitX = dx === 0 ? Infinity : ((dx > 0 ? right : left) - x) / dx;
    const exitY = dy === 0 ? Infinity : ((dy > 0 ? bottom : top) - y) / dy;
    const enter = Math.max(this.enterX, this.enterY, 0);
    const exit = Math.min(exitX, exitY);
    this.bound = !isBeside && enter <= exit && enter <= 1 && exit > this.leaving ? enter : Infinity;
  }

  visitLeaves(ray: Node, node: Node): void {
    this.lowerBound(ray, node);
    const { impact, bound: fraction, enterX, enterY, dx, dy } = this;
    const isCorner = Math.abs(enterX - enterY) <= TIE * fraction;
    const rank = isCorner ? fraction * (1 + 2 * TIE) + Number.MIN_VALUE : fraction;
    if (rank >= this.limit || this.grazes(node)) return;
    const isSide = isCorner ? Math.abs(dx) > Math.abs(dy) : enterX > enterY;
    this.isFound = true;
    this.limit = impact.rank = rank;
    impact.fraction = fraction;
    impact.startedInside = false;
    impact.outX = isSide ? -Math.sign(dx) | 0 : 0;
    impact.outY = isSide ? 0 : -Math.sign(dy) | 0;
    impact.localX = this.x + dx * fraction;
    impact.localY = this.y + dy * fraction;
    impact.setPixel(node);
  }

  /** Whether the ray runs along an open edge of the rectangle, and that is no seam which nothing else closes. */
  private grazes({ right, bottom }: Node): boolean {
    const { x, y, dx, dy, bound: fraction } = this;
    const isOnRight = dx === 0 && x === right;
    const isOnBottom = dy === 0 && y === bottom;
    if (!isOnRight && !isOnBottom) return false;
    if (this.seams === null || (dx === 0 && dy === 0)) return true;
    const { a, b, c, d, e, f } = this.target.matrix;
    const beyondX = x + dx * fraction + TOLERANCE * (isOnRight ? 1 : Math.sign(dx));
    const beyondY = y + dy * fraction + TOLERANCE * (isOnBottom ? 1 : Math.sign(dy));
    const soonAfter = fraction * (1 + 4 * TIE) + (2 * TOLERANCE) / (Math.abs(dx) + Math.abs(dy));
    return !this.seams.isOpenSeam(a * beyondX + c * beyondY + e, b * beyondX + d * beyondY + f, soonAfter);
  }
}

export function checkRay(ray: Ray): void {
  checkMotion("ray", ray);
  checkWithin("ray.x", ray.x, MAX_POSITION);
  checkWithin("ray.y", ray.y, MAX_POSITION);
}

export function describeRayHit(ray: Ray, target: Placed, impact: Impact, surface: Surface, hit: Hit): void {
  surface.describe(target, impact, ray, hit);
  hit.x = ray.x + ray.dx * impact.fraction;
  hit.y = ray.y + ray.dy * impact.fraction;
}

const search = new RaySearch(null);
const alone = new Surface();

/** The first solid point of the target along a segment, or null. A ray that leaves a surface does not hit it. */
export function raycast(ray: Ray, target: Placed, out?: Hit): Hit | null {
  checkRay(ray);
  checkPlaced("target", target);
  checkOutHit(out);
  search.limit = Infinity;
  if (isVoid(target) || !search.find(ray, target)) return null;
  const hit = out ?? new Hit();
  describeRayHit(ray, target, search.impact, alone, hit);
  return hit;
}
