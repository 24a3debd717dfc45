// Where a mask is at each fraction of a sweep that may turn and grow.

import type { Motion } from "../../geometry";
import { treeOf } from "../../mask/tree";
import { Affine, determinantOf, isFlat, lengthOf, type Matrix } from "../../transform/matrix";
import { copyPlacement, createPlacement, type Placed, type Placement, translate } from "../../transform/placed";
import { Turn } from "../../transform/turn";

/** The way of one mask, from fraction 0 to 1. Both bounds are in world units, and hold for every solid point. */
export interface Path {
  at(fraction: number, out: Placement): Placement;
  /** At least how far a point travels between two fractions. */
  travel(from: number, to: number): number;
  /**
   * At least how far a point strays from going straight, at an even pace, between its places at two fractions.
   * `travel` is such a bound. One that makes near misses far cheaper is the greatest acceleration × (to - from)² / 8.
   */
  stray(from: number, to: number): number;
}

/** The origin goes in a straight line, the angle the shorter way round, and the scale evenly. */
export class StraightPath implements Path {
  /** The origin's motion. */
  readonly motion: Motion = { dx: 0, dy: 0 };
  /** The whole turn, in radians. */
  angle = 0;
  /** Bounds for any solid point, with the whole path as the unit of time. */
  speed = 0;
  acceleration = 0;
  private readonly end = createPlacement();
  /** The first matrix, mirrored like the last. Later, how it differs from the last once it is turned like that too. */
  private readonly change = new Affine();
  /** The origin, in the mask's pixels. */
  private pivotX = 0;
  private pivotY = 0;
  private readonly turn = new Turn();
  private readonly turned = { rotation: 0 };

  /** Whether it neither turns nor changes its scale. */
  get isShift(): boolean {
    const { a, b, c, d } = this.change;
    return this.angle === 0 && a === 0 && b === 0 && c === 0 && d === 0;
  }

  /** The mask, the origin and the mirroring are those of `to` all the way. Both placements are copied. */
  set(from: Placed, to: Placed): this {
    copyPlacement(to, this.end);
    this.motion.dx = to.x - from.x;
    this.motion.dy = to.y - from.y;
    this.findPivot(to.flat ? from : to);
    this.change.copy(from.matrix);
    this.matchMirroring();
    this.findAngle();
    this.findChange();
    this.findBounds();
    return this;
  }

  /** Measured back from the end, which it therefore meets exactly. */
  at(fraction: number, out: Placement): Placement {
    const { end, change, motion, pivotX, pivotY } = this;
    const rest = 1 - fraction;
    copyPlacement(end, out);
    if (rest === 0) return out;
    const last = end.matrix;
    const { matrix } = out;
    matrix.a += rest * change.a;
    matrix.b += rest * change.b;
    matrix.c += rest * change.c;
    matrix.d += rest * change.d;
    this.rotate(matrix, -rest * this.angle);
    matrix.e += (last.a - matrix.a) * pivotX + (last.c - matrix.c) * pivotY;
    matrix.f += (last.b - matrix.b) * pivotX + (last.d - matrix.d) * pivotY;
    out.flat = isFlat(matrix);
    return translate(out, -rest * motion.dx, -rest * motion.dy);
  }

  travel(from: number, to: number): number {
    return this.speed * (to - from);
  }

  stray(from: number, to: number): number {
    return (this.acceleration * (to - from) * (to - from)) / 8;
  }

  private findPivot({ mask, matrix, x, y, flat }: Placed): void {
    const { a, b, c, d, e, f } = matrix;
    const determinant = determinantOf(matrix);
    this.pivotX = flat ? mask.originX * mask.width : (d * (x - e) - c * (y - f)) / determinant;
    this.pivotY = flat ? mask.originY * mask.height : (a * (y - f) - b * (x - e)) / determinant;
  }

  /** A matrix does not say which axis was mirrored. It is taken to be the one that leaves the smaller turn. */
  private matchMirroring(): void {
    const { change: first } = this;
    const last = this.end.matrix;
    if (Math.sign(determinantOf(first)) * Math.sign(determinantOf(last)) >= 0) return;
    if (first.a * last.a + first.b * last.b < 0) {
      first.a = -first.a;
      first.b = -first.b;
    } else {
      first.c = -first.c;
      first.d = -first.d;
    }
  }

  /** The turn of the mask's x axis, or of its y axis where x has no length. */
  private findAngle(): void {
    const { change: first } = this;
    const last = this.end.matrix;
    let dot = first.a * last.a + first.b * last.b;
    let cross = first.a * last.b - first.b * last.a;
    if (dot === 0 && cross === 0) {
      dot = first.c * last.c + first.d * last.d;
      cross = first.c * last.d - first.d * last.c;
    }
    this.angle = cross === 0 && dot >= 0 ? 0 : this.angleOf(dot, cross);
  }

  /** Math.atan2, which engines may round differently, by Newton's method. Each round cubes the error. */
  private angleOf(x: number, y: number): number {
    const { turned } = this;
    const quarters = Math.abs(y) > Math.abs(x) ? 1 : x > 0 ? 0 : 2;
    turned.rotation = (y < 0 ? -quarters : quarters) * (Math.PI / 2);
    for (let round = 0; round < 4; round++) {
      const { cos, sin } = this.turn.set(turned);
      turned.rotation += (y * cos - x * sin) / (x * cos + y * sin);
    }
    return turned.rotation;
  }

  private findChange(): void {
    const { change } = this;
    const last = this.end.matrix;
    this.rotate(change, this.angle);
    change.a -= last.a;
    change.b -= last.b;
    change.c -= last.c;
    change.d -= last.d;
  }

  /** Every length here is greatest at a corner of the solid rectangle, and at one end of the path. */
  private findBounds(): void {
    const { change, end, motion } = this;
    const { left, top, right, bottom } = treeOf(end.mask).root;
    let radius = 0;
    let growth = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = (corner & 1 ? right : left) - this.pivotX;
      const row = (corner & 2 ? bottom : top) - this.pivotY;
      const x = end.matrix.a * column + end.matrix.c * row;
      const y = end.matrix.b * column + end.matrix.d * row;
      const dx = change.a * column + change.c * row;
      const dy = change.b * column + change.d * row;
      radius = Math.max(radius, lengthOf(x, y), lengthOf(x + dx, y + dy));
      growth = Math.max(growth, lengthOf(dx, dy));
    }
    const angle = Math.abs(this.angle);
    this.speed = lengthOf(motion.dx, motion.dy) + angle * radius + growth;
    this.acceleration = angle * (angle * radius + 2 * growth);
  }

  private rotate(matrix: Matrix, angle: number): void {
    this.turned.rotation = angle;
    const { cos, sin } = this.turn.set(this.turned);
    const { a, b, c, d } = matrix;
    matrix.a = cos * a - sin * b;
    matrix.b = sin * a + cos * b;
    matrix.c = cos * c - sin * d;
    matrix.d = sin * c + cos * d;
  }
}
