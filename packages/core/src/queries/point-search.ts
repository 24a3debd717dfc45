// The solid point of a placed mask that is nearest to a point of the world.

import { clamp } from "../geometry";
import { UNIT_SQUARE } from "../mask/mask";
import type { Node } from "../mask/node";
import { treeOf } from "../mask/tree";
import { Descent, type Search } from "../pairwise/pair/descend";
import { Pair } from "../pairwise/pair/pair";
import { determinantOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";

export class PointSearch implements Search {
  /** The distance beyond which nothing is wanted. After a find, it is the distance. */
  limit = 0;
  bound = 0;
  /** The point to search from. */
  x = 0;
  y = 0;
  /** After a find: the way from there to the nearest solid point. */
  dx = 0;
  dy = 0;
  /** The point stands in the pair as one full rectangle, which is never split. */
  private readonly pair = new Pair();
  private readonly descent = new Descent();
  private target!: Placed;
  private wantsNearest = true;
  /** The point in the target's pixels. */
  private column = 0;
  private row = 0;
  /** The way to the rectangle of the last bound. */
  private wayX = 0;
  private wayY = 0;

  /** Whether a solid point is nearer than `limit`. The target must not be void. */
  findNearest(target: Placed): boolean {
    this.wantsNearest = true;
    return this.find(target);
  }

  /** The same answer, from the first such point. It leaves nothing to read. */
  findAny(target: Placed): boolean {
    this.wantsNearest = false;
    return this.find(target);
  }

  private find(target: Placed): boolean {
    const { pair, limit } = this;
    const { a, b, c, d, e, f } = target.matrix;
    const determinant = determinantOf(target.matrix);
    this.column = (d * (this.x - e) - c * (this.y - f)) / determinant;
    this.row = (a * (this.y - f) - b * (this.x - e)) / determinant;
    this.target = target;
    treeOf(UNIT_SQUARE);
    pair.a.mask = UNIT_SQUARE;
    pair.b.mask = target.mask;
    this.descent.run(pair, this);
    return this.limit < limit;
  }

  /** The nearest point of a parallelogram lies on a side that faces the point. At most two do. */
  lowerBound(_: Node, { left, top, right, bottom }: Node): void {
    const { column, row } = this;
    const { a, b, c, d } = this.target.matrix;
    const across = clamp(column, left, right) - column;
    const down = clamp(row, top, bottom) - row;
    const shear = a * c + b * d;
    this.wayX = this.wayY = 0;
    this.bound = across === 0 && down === 0 ? 0 : Infinity;
    if (across !== 0) this.offer(across, clamp((-across * shear) / (c * c + d * d), top - row, bottom - row));
    if (down !== 0) this.offer(clamp((-down * shear) / (a * a + b * b), left - column, right - column), down);
  }

  visitLeaves(point: Node, node: Node): void {
    this.lowerBound(point, node);
    this.limit = this.wantsNearest ? this.bound : 0;
    this.dx = this.wayX;
    this.dy = this.wayY;
  }

  /** Takes a way, given in the target's pixels, if it is the shorter. */
  private offer(across: number, down: number): void {
    const { a, b, c, d } = this.target.matrix;
    const x = a * across + c * down;
    const y = b * across + d * down;
    const length = Math.sqrt(x * x + y * y);
    if (length >= this.bound) return;
    this.bound = length;
    this.wayX = x;
    this.wayY = y;
  }
}
