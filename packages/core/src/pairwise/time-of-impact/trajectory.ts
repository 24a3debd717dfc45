// Where a mask is at each fraction of a sweep: an end placement, a chain of frames with their changes, and corners.
//
// In its parent's frame, each link's origin goes straight, its angle turns the shorter way round, and its scale changes
// evenly. So a sword at arm's length goes along an arc. All is measured back from the end, which is met exactly.

import type { Motion, Point } from "../../geometry";
import { MIRROR_X, MIRROR_Y, MIRRORS_KNOWN } from "../../layout";
import { treeOf } from "../../mask/tree";
import { Box } from "../../transform/bounds";
import type { Matrix } from "../../transform/matrix";
import { Affine, determinantOf, isFlat, lengthOf, normOf } from "../../transform/matrix";
import type { Placed, Placement } from "../../transform/placed";
import { copyPlacement, createPlacement, translate } from "../../transform/placed";
import { ROTATION, SCALE_X, SCALE_Y, X, Y } from "../../transform/pose-batch";
import { angleOf, Turn } from "../../transform/turn";
import type { Corners } from "./corners";

/** One frame of the chain, at the end. Turned back by `angle`, its matrix plus `change` is the one at the start. */
class Link {
  readonly matrix = new Affine();
  readonly change = new Affine();
  angle = 0;

  copy(from: Link): void {
    this.matrix.copy(from.matrix);
    this.change.copy(from.change);
    this.angle = from.angle;
  }
}

const scratch = Object.freeze({
  turn: new Turn(),
  angle: { rotation: 0 },
  frame: new Affine(),
  chain: new Affine(),
  offset: { dx: 0, dy: 0 },
  start: createPlacement(),
  box: new Box(),
});

export class Trajectory {
  readonly end = createPlacement();
  /** How far the whole chain is shifted on the way. */
  readonly motion: Motion = { dx: 0, dy: 0 };
  corners: Corners | null = null;
  /** Bounds on how fast its matrix changes, and how fast that does, in world units for a pixel. */
  spin = 0;
  bend = 0;
  /** The same for the place of any solid point, apart from `motion` and the corners. */
  private speed = 0;
  acceleration = 0;
  /** From the mask outwards. The first `linkCount` are in use, and none if nothing turns or grows. */
  readonly links: Link[] = [];
  linkCount = 0;
  /** From the mask's pixels to the first link's frame, and where the chain takes their corner at the end. */
  readonly base = new Affine();
  endX = 0;
  endY = 0;

  /** Whether it neither turns nor changes its scale. */
  get isShift(): boolean {
    return this.linkCount === 0;
  }

  /** Starts afresh, with no motion. */
  stand(end: Placed): this {
    copyPlacement(end, this.end);
    this.motion.dx = this.motion.dy = this.spin = this.bend = this.speed = this.acceleration = this.linkCount = 0;
    this.corners = null;
    return this;
  }

  /** The mask, the origin and the mirroring are those of `to` all the way. So are its turn and scale, unless `turns`. */
  between(from: Placed, to: Placed, turns = true): this {
    const { base } = this;
    this.stand(to);
    this.motion.dx = to.x - from.x;
    this.motion.dy = to.y - from.y;
    if (!turns) return this;
    const link = this.addLink();
    const { matrix, change } = link;
    matrix.copy(to.matrix);
    mirrorLike(to, from, change);
    matrix.e = matrix.f = change.e = change.f = 0;
    link.angle = angleBetween(change, matrix);
    rotate(change, link.angle);
    change.a -= matrix.a;
    change.b -= matrix.b;
    change.c -= matrix.c;
    change.d -= matrix.d;
    // The origin, in the mask's pixels.
    const known = to.flat ? from : to;
    const { a, b, c, d, e, f } = known.matrix;
    const determinant = determinantOf(known.matrix);
    base.a = base.d = 1;
    base.b = base.c = 0;
    base.e = known.flat ? -to.mask.originX * to.mask.width : (d * (e - known.x) - c * (f - known.y)) / determinant;
    base.f = known.flat ? -to.mask.originY * to.mask.height : (a * (f - known.y) - b * (e - known.x)) / determinant;
    return this.measure();
  }

  /** After `stand`: adds the next frame outwards, from its pose at the start and at the end. Its mirroring must stay. */
  addPose(first: Float64Array, last: Float64Array, at: number): void {
    const link = this.addLink();
    const { matrix, change } = link;
    const angle = last[at + ROTATION] - first[at + ROTATION];
    link.angle = angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
    matrix.b = matrix.c = change.b = change.c = 0;
    matrix.a = last[at + SCALE_X];
    matrix.d = last[at + SCALE_Y];
    change.a = first[at + SCALE_X] - matrix.a;
    change.d = first[at + SCALE_Y] - matrix.d;
    rotate(matrix, last[at + ROTATION]);
    rotate(change, last[at + ROTATION]);
    matrix.e = last[at + X];
    matrix.f = last[at + Y];
    change.e = first[at + X] - matrix.e;
    change.f = first[at + Y] - matrix.f;
  }

  /** After the root's `addPose`. The end must not be flat. */
  closeChain(start: Readonly<Point>, turns: boolean): this {
    const { base, end, motion, links } = this;
    const root = links[this.linkCount - 1];
    root.matrix.e = root.matrix.f = root.change.e = root.change.f = 0;
    base.copy(IDENTITY);
    // The root's motion is taken from the placements, since a `move` may have shifted those.
    const { e: startX, f: startY } = this.chainAt(1);
    const { a, b, c, d, e, f } = this.chainAt(0);
    motion.dx = end.x - start.x - (e - startX);
    motion.dy = end.y - start.y - (f - startY);
    // Undoing the chain leaves the flips and the origin.
    const { matrix } = end;
    const inverse = 1 / determinantOf(scratch.chain);
    base.a = (d * matrix.a - c * matrix.b) * inverse;
    base.b = (a * matrix.b - b * matrix.a) * inverse;
    base.c = (d * matrix.c - c * matrix.d) * inverse;
    base.d = (a * matrix.d - b * matrix.c) * inverse;
    base.e = (d * (matrix.e - end.x) - c * (matrix.f - end.y)) * inverse;
    base.f = (a * (matrix.f - end.y) - b * (matrix.e - end.x)) * inverse;
    for (let i = 0; i < this.linkCount && !turns; i++) {
      const { change } = links[i];
      links[i].angle = change.a = change.b = change.c = change.d = 0;
    }
    return this.measure();
  }

  copy(from: Trajectory): this {
    this.stand(from.end);
    for (let i = 0; i < from.linkCount; i++) this.addLink().copy(from.links[i]);
    this.base.copy(from.base);
    this.motion.dx = from.motion.dx;
    this.motion.dy = from.motion.dy;
    this.corners = from.corners;
    this.spin = from.spin;
    this.bend = from.bend;
    this.speed = from.speed;
    this.acceleration = from.acceleration;
    this.endX = from.endX;
    this.endY = from.endY;
    return this;
  }

  /** Only its mask and matrix are right: x and y follow `motion` and the corners alone. */
  at(fraction: number, out: Placement): Placement {
    const { end, motion, corners } = this;
    const rest = 1 - fraction;
    copyPlacement(end, out);
    if (rest === 0) return out;
    if (this.linkCount > 0) {
      const { matrix } = out;
      matrix.copy(this.chainAt(rest));
      matrix.e = end.matrix.e + (matrix.e - this.endX);
      matrix.f = end.matrix.f + (matrix.f - this.endY);
      out.flat = isFlat(matrix);
    }
    if (corners === null) return translate(out, -rest * motion.dx, -rest * motion.dy);
    const { dx, dy } = corners.offsetAt(fraction, scratch.offset);
    return translate(out, dx - rest * motion.dx, dy - rest * motion.dy);
  }

  /** At least how far a solid point travels between two fractions. */
  travel(from: number, to: number): number {
    return (lengthOf(this.motion.dx, this.motion.dy) + this.speed + 2 * (this.corners?.length ?? 0)) * (to - from);
  }

  /** At least how far a solid point strays from going straight, at an even pace, between its places at two fractions. */
  stray(from: number, to: number): number {
    return (this.acceleration * (to - from) * (to - from)) / 8 + (this.corners?.stray(from, to) ?? 0);
  }

  /** A box round the end which, drawn back along `motion`, covers the whole way. */
  fit(out: Box): Box {
    const { corners, motion } = this;
    out.around(this.end);
    if (this.linkCount > 0) {
      this.corners = null;
      const first = scratch.box.around(translate(this.at(0, scratch.start), motion.dx, motion.dy));
      out.include(first.minX, first.minY).include(first.maxX, first.maxY).grow(this.stray(0, 1));
      this.corners = corners;
    }
    if (corners === null) return out;
    const { minX, minY, maxX, maxY } = corners.extent;
    return out.set(out.minX + minX, out.minY + minY, out.maxX + maxX, out.maxY + maxY);
  }

  private addLink(): Link {
    this.links[this.linkCount] ??= new Link();
    return this.links[this.linkCount++];
  }

  /** The product of the links and the base, this much before the end. The record is reused. */
  private chainAt(rest: number): Affine {
    const { frame, chain } = scratch;
    chain.copy(this.base);
    for (let i = 0; i < this.linkCount; i++) {
      const { matrix, change, angle } = this.links[i];
      frame.a = matrix.a + rest * change.a;
      frame.b = matrix.b + rest * change.b;
      frame.c = matrix.c + rest * change.c;
      frame.d = matrix.d + rest * change.d;
      rotate(frame, -rest * angle);
      const { a, b, c, d, e, f } = chain;
      chain.a = frame.a * a + frame.c * b;
      chain.b = frame.b * a + frame.d * b;
      chain.c = frame.a * c + frame.c * d;
      chain.d = frame.b * c + frame.d * d;
      chain.e = frame.a * e + frame.c * f + (matrix.e + rest * change.e);
      chain.f = frame.b * e + frame.d * f + (matrix.f + rest * change.f);
    }
    return chain;
  }

  /** Carries the bounds up the chain, by the product rule. A chain that only shifts the mask is dropped. */
  private measure(): this {
    const { base, links, motion } = this;
    const { left, top, right, bottom } = treeOf(this.end.mask).root;
    // A point's distance from the link's origin, and the part of its speed that comes from the change of scale.
    let radius = 0;
    let growth = 0;
    for (let corner = 0; corner < 4; corner++) {
      const { matrix, change } = links[0];
      const u = base.a * (corner & 1 ? right : left) + base.c * (corner & 2 ? bottom : top) + base.e;
      const v = base.b * (corner & 1 ? right : left) + base.d * (corner & 2 ? bottom : top) + base.f;
      const x = matrix.a * u + matrix.c * v;
      const y = matrix.b * u + matrix.d * v;
      const dx = change.a * u + change.c * v;
      const dy = change.b * u + change.d * v;
      radius = Math.max(radius, x * x + y * y, (x + dx) * (x + dx) + (y + dy) * (y + dy));
      growth = Math.max(growth, dx * dx + dy * dy);
    }
    radius = Math.sqrt(radius);
    growth = Math.sqrt(growth);
    let size = normOf(base);
    for (let i = 0; i < this.linkCount; i++) {
      const { matrix, change } = links[i];
      const angle = Math.abs(links[i].angle);
      const swell = normOf(change);
      const scale = normOf(matrix) + swell;
      const rate = angle * scale + swell;
      const shift = lengthOf(change.e, change.f);
      if (i > 0) growth = swell * radius;
      if (i > 0) radius *= scale;
      this.acceleration = angle * (angle * radius + 2 * growth) + 2 * rate * this.speed + scale * this.acceleration;
      this.speed = shift + angle * radius + growth + scale * this.speed;
      this.bend = angle * (rate + swell) * size + 2 * rate * this.spin + scale * this.bend;
      this.spin = rate * size + scale * this.spin;
      radius += lengthOf(matrix.e, matrix.f) + shift;
      size *= scale;
    }
    ({ e: this.endX, f: this.endY } = this.chainAt(0));
    if (this.spin > 0) return this;
    const { e, f } = this.chainAt(1);
    motion.dx += this.endX - e;
    motion.dy += this.endY - f;
    this.speed = this.linkCount = 0;
    return this;
  }
}

const IDENTITY = new Affine();

/** Turns a matrix's columns, and leaves e and f. */
function rotate(matrix: Matrix, angle: number): void {
  if (angle === 0) return;
  scratch.angle.rotation = angle;
  const { cos, sin } = scratch.turn.set(scratch.angle);
  const { a, b, c, d } = matrix;
  matrix.a = cos * a - sin * b;
  matrix.b = sin * a + cos * b;
  matrix.c = cos * c - sin * d;
  matrix.d = sin * c + cos * d;
}

/** The first matrix, mirrored as the last is. Where no pose says which axis changed, it is the one that leaves less to turn. */
function mirrorLike(last: Placed, first: Placed, out: Affine): void {
  const { matrix: p } = first;
  const { matrix: q } = last;
  let axes = first.mirrors ^ last.mirrors;
  if ((first.mirrors & last.mirrors & MIRRORS_KNOWN) === 0) {
    const isMirrored = Math.sign(determinantOf(p)) * Math.sign(determinantOf(q)) < 0;
    axes = !isMirrored ? 0 : p.a * q.a + p.b * q.b < 0 ? MIRROR_X : MIRROR_Y;
  }
  out.a = axes & MIRROR_X ? -p.a : p.a;
  out.b = axes & MIRROR_X ? -p.b : p.b;
  out.c = axes & MIRROR_Y ? -p.c : p.c;
  out.d = axes & MIRROR_Y ? -p.d : p.d;
}

/** The turn of the x axis, or of the y axis where x has no length. */
function angleBetween(first: Matrix, last: Matrix): number {
  let dot = first.a * last.a + first.b * last.b;
  let cross = first.a * last.b - first.b * last.a;
  if (dot === 0 && cross === 0) {
    dot = first.c * last.c + first.d * last.d;
    cross = first.c * last.d - first.d * last.c;
  }
  return cross === 0 && dot >= 0 ? 0 : angleOf(dot, cross);
}
