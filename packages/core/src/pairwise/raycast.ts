// A ray, in the target's own pixels, against the rectangles of its tree. Where its way through one is short it marches
// instead, a row of the mask's words at a time. That settles all but a pass near a pixel's corner, which is left to the tree.
//
// A ray that crosses an edge meets the pixel there, corners included, so it cannot slip between
// diagonal neighbours. Along an edge a pixel is half open, as it is for a point.

import { checkMotion, checkWithin } from "../check";
import type { Ray } from "../geometry";
import { MAX_POSITION, MAX_ROUNDING, TOLERANCE } from "../limits";
import { highestBit, lowestBit } from "../mask/bits";
import { isSolid, type Mask } from "../mask/mask";
import { FULL, Node } from "../mask/node";
import { isVoid } from "../transform/bounds";
import { determinantOf } from "../transform/matrix";
import { checkPlaced, type Placed, pixelSize } from "../transform/placed";
import { checkOutHit, Hit, Impact } from "./hit";
import { split } from "./pair/descend";
import { Surface } from "./surface";

/** Two fractions this near, relative to their size, are one and the same but for rounding. */
const TIE = 1e-12;
/** A ray marches through a rectangle in which it crosses no more words than this. */
const MARCH_WORDS = 512;
/** Rows that it looks at together. */
const BAND = 8;
/** Pixels. A marching ray is this much fatter, which is more than rounding moves one that starts within MARCH_RANGE. */
const FAT = 1e-4;
const MARCH_RANGE = 1e7;
/** Pixels. A hit this near a pixel's corner, or the ray's start, is left to the tree. */
const CORNER = 2 * TOLERANCE;

/** Two tiles, one of them flipped or turned, may both have an open edge on the seam between them. */
export interface Seams {
  /** Whether this point is solid, in nothing that the ray hits by itself before `fraction`. */
  isOpenSeam(x: number, y: number, fraction: number): boolean;
}

export class RaySearch {
  /** Only a hit that is ranked below this is wanted. */
  limit = 0;
  readonly impact = new Impact();
  /** Two for each level. Each of a mask's sides is halved 15 times at most, and a few times more to reach its chunks. */
  private readonly halves = Array.from({ length: 2 * 40 }, () => new Node());
  private readonly pixel = new Node();
  /** The fractions at which the ray enters and leaves the last rectangle. The first is Infinity if it misses. */
  private enter = 0;
  private exit = 0;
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

  /** Sets `impact`, when there is one ranked below `limit`. The target must not be void, and its tree must be up to date. */
  find(ray: Ray, target: Placed): boolean {
    const { impact } = this;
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
    const { root } = target.mask.tree;
    const mayMarch = Math.abs(this.x) + Math.abs(this.y) < MARCH_RANGE && Math.abs(this.dx) * TIE < Math.abs(this.dy);
    this.cross(root);
    if (this.enter < this.limit) this.visit(root, 0, mayMarch);
    if (!this.isFound) return false;
    if (isInside && impact.fraction <= this.leaving) impact.setInside(ray);
    else impact.setNormal(target);
    return impact.rank < limit;
  }

  /** The half that the ray enters first goes first. */
  private visit(node: Node, depth: number, mayMarch: boolean): void {
    if (node.link === FULL) {
      this.visitLeaf(node);
      return;
    }
    this.cross(node);
    const time = Math.min(this.exit, 1) - this.enter;
    const marches = mayMarch && time * (Math.abs(this.dy) + Math.abs(this.dx) / 32) <= MARCH_WORDS;
    if (marches && this.march(node)) return;
    const first = this.halves[depth];
    const second = this.halves[depth + 1];
    split(this.target.mask, node, first, second);
    this.cross(first);
    const firstEnter = this.enter;
    this.cross(second);
    const secondEnter = this.enter;
    const isInOrder = firstEnter <= secondEnter;
    if ((isInOrder ? firstEnter : secondEnter) < this.limit)
      this.visit(isInOrder ? first : second, depth + 2, mayMarch && !marches);
    if ((isInOrder ? secondEnter : firstEnter) < this.limit)
      this.visit(isInOrder ? second : first, depth + 2, mayMarch && !marches);
  }

  /** Returns whether it has settled the rectangle just crossed: the ray meets no pixel there, or the first one squarely. */
  private march(node: Node): boolean {
    const { x, y, dx, dy, enter } = this;
    const { mask } = this.target;
    const exit = Math.min(this.exit, 1);
    const left = Math.max(x + dx * (dx < 0 ? exit : enter) - FAT, node.left) | 0;
    const right = Math.min(x + dx * (dx < 0 ? enter : exit) + FAT, node.right - 1) | 0;
    const top = Math.max(y + dy * (dy < 0 ? exit : enter) - FAT, node.top) | 0;
    const bottom = Math.min(y + dy * (dy < 0 ? enter : exit) + FAT, node.bottom - 1) | 0;
    const slope = dx / dy;
    const way = dy < 0 ? -1 : 1;
    // Where a band of rows is empty, it is passed at once. Where it is not, its rows are taken one by one.
    for (let row = dy < 0 ? bottom : top, rows = bottom - top + 1, singles = 0; rows > 0; ) {
      const height = singles > 0 ? 1 : Math.min(rows, BAND);
      const upper = way > 0 ? row : row + 1 - height;
      const from = x + (upper + (slope < 0 ? height : 0) - y) * slope - FAT;
      const to = x + (upper + (slope < 0 ? 0 : height) - y) * slope + FAT;
      const isBeside = to < left || from > right + 1;
      const column = isBeside
        ? -1
        : firstSolid(mask, upper, height, from < left ? left : from | 0, to > right ? right : to | 0, dx > 0);
      if (column >= 0 && height === 1) return this.meetPixel(column, row);
      singles = column >= 0 ? height : singles - 1;
      rows -= column >= 0 ? 0 : height;
      row += column >= 0 ? 0 : way * height;
    }
    return true;
  }

  /** Returns false if the ray does not enter it squarely. Otherwise the hit is that of its leaf, bit for bit. */
  private meetPixel(column: number, row: number): boolean {
    const { x, y, dx, dy, pixel } = this;
    this.cross(pixel.set(column, row, column + 1, row + 1));
    const { enter, enterX, enterY } = this;
    const along = enterX > enterY ? y + dy * enter - row : x + dx * enter - column;
    const isAhead = enter > this.leaving && enter * (Math.abs(dx) + Math.abs(dy)) > CORNER;
    if (!(isAhead && along > CORNER && along < 1 - CORNER)) return false;
    this.visitLeaf(pixel);
    return true;
  }

  private cross({ left, top, right, bottom }: Node): void {
    const { x, y, dx, dy } = this;
    const isBeside = (dx === 0 && (x < left || x > right)) || (dy === 0 && (y < top || y > bottom));
    this.enterX = dx === 0 ? -Infinity : ((dx > 0 ? left : right) - x) / dx;
    this.enterY = dy === 0 ? -Infinity : ((dy > 0 ? top : bottom) - y) / dy;
    const exitX = dx === 0 ? Infinity : ((dx > 0 ? right : left) - x) / dx;
    const exitY = dy === 0 ? Infinity : ((dy > 0 ? bottom : top) - y) / dy;
    const enter = Math.max(this.enterX, this.enterY, 0);
    const exit = Math.min(exitX, exitY);
    this.exit = exit;
    this.enter = !isBeside && enter <= exit && enter <= 1 && exit > this.leaving ? enter : Infinity;
  }

  private visitLeaf(node: Node): void {
    this.cross(node);
    const { impact, enter: fraction, enterX, enterY, dx, dy } = this;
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
    const { x, y, dx, dy, enter: fraction } = this;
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

/** The first column that is solid in any of some rows, from `left` to `right`, both included, or with `isForward` false the last. Else -1. */
function firstSolid(
  { bits, stride }: Mask,
  top: number,
  height: number,
  left: number,
  right: number,
  isForward: boolean,
): number {
  const firstWord = left >> 5;
  const lastWord = right >> 5;
  for (let i = 0; i <= lastWord - firstWord; i++) {
    const word = isForward ? firstWord + i : lastWord - i;
    let pixels = 0;
    for (let row = 0, at = top * stride + word; row < height; row++, at += stride) pixels |= bits[at];
    if (word === firstWord) pixels &= -1 << left;
    if (word === lastWord) pixels &= -1 >>> ~right;
    if (pixels !== 0) return (word << 5) + (isForward ? lowestBit(pixels) : highestBit(pixels));
  }
  return -1;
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
