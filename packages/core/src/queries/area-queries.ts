// Which colliders lie at a point, in a rectangle, in a circle or under a placed mask.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates } from "../broadphase/candidates";
import { checkFinite, checkObject, checkRange, checkWithin } from "../check";
import type { Present } from "../colliders/present";
import type { Rect } from "../geometry";
import { MAX_MOTION, MAX_POSITION, MAX_ROUNDING, TOLERANCE } from "../limits";
import { IntList } from "../lists";
import { UNIT_SQUARE } from "../mask/mask";
import { containsPoint } from "../pairwise/contains";
import { overlaps } from "../pairwise/overlaps";
import { Box, isVoid } from "../transform/bounds";
import { checkPlaced, copyPlacement, createPlacement, type Placed, pixelSize } from "../transform/placed";
import { checkFilter, type QueryFilter, Selection } from "./filter";
import { PointSearch } from "./point-search";

export class AreaQueries {
  private readonly selection: Selection;
  private readonly candidates: Candidates;
  private readonly box = new Box();
  private readonly near = new IntList();
  private readonly target = createPlacement();
  /** The rectangle or the mask that is asked about. */
  private readonly shape = createPlacement();
  private readonly search = new PointSearch();

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
  ) {
    this.candidates = new Candidates(broadphase, present);
    this.selection = new Selection(present);
  }

  atPoint(x: number, y: number, filter: QueryFilter): number[] {
    checkFinite("x", x);
    checkFinite("y", y);
    this.box.set(x, y, x, y).grow(MAX_ROUNDING);
    return this.select(filter, (target) => containsPoint(target, x, y));
  }

  inRect(rect: Rect, filter: QueryFilter): number[] {
    checkObject("rect", rect, "an object with x, y, width and height");
    const { x, y, width, height } = rect;
    checkFinite("rect.x", x);
    checkFinite("rect.y", y);
    checkRange("rect.width", width, 0, Number.MAX_VALUE);
    checkRange("rect.height", height, 0, Number.MAX_VALUE);
    this.box.set(x, y, x + width, y + height);
    return this.select(filter, (target) => overlaps(this.rectangleNear(target), target));
  }

  inCircle(circle: { x: number; y: number; radius: number }, filter: QueryFilter): number[] {
    checkObject("circle", circle, "an object with x, y and radius");
    const { x, y, radius } = circle;
    checkWithin("circle.x", x, MAX_POSITION);
    checkWithin("circle.y", y, MAX_POSITION);
    checkRange("circle.radius", radius, 0, Infinity);
    const { search } = this;
    search.x = x;
    search.y = y;
    this.box.set(x, y, x, y).grow(Math.min(radius, MAX_MOTION) + MAX_ROUNDING);
    return this.select(filter, (target) => {
      search.limit = radius - TOLERANCE * Math.min(radius, pixelSize(target));
      return search.findAny(target);
    });
  }

  underMask(placed: Placed, filter: QueryFilter): number[] {
    checkPlaced("placed", placed);
    checkFilter(filter);
    if (isVoid(placed)) return [];
    this.box.around(copyPlacement(placed, this.shape));
    return this.select(filter, (target) => overlaps(this.shape, target));
  }

  /** The box as one stretched pixel, cut to the target's neighbourhood, so that a vast one loses no digits. */
  private rectangleNear(target: Placed): Placed {
    const { box, shape: rectangle } = this;
    const { matrix } = rectangle;
    const near = new Box().around(target);
    near.grow(near.maxX - near.minX + (near.maxY - near.minY));
    matrix.b = matrix.c = 0;
    matrix.e = Math.max(box.minX, near.minX);
    matrix.f = Math.max(box.minY, near.minY);
    matrix.a = Math.min(box.maxX, near.maxX) - matrix.e;
    matrix.d = Math.min(box.maxY, near.maxY) - matrix.f;
    rectangle.mask = UNIT_SQUARE;
    rectangle.flat = !(matrix.a > 0 && matrix.d > 0 && matrix.a * matrix.d > 1e-100);
    return rectangle;
  }

  private select(filter: QueryFilter, isHit: (target: Placed) => boolean): number[] {
    checkFilter(filter);
    const { present, candidates, target } = this;
    const selection = this.selection.set(filter);
    candidates.prepare(selection);
    const { items, count } = candidates.nearBox(this.box, selection.layers, this.near);
    const ids: number[] = [];
    for (let i = 0; i < count; i++) {
      if (!candidates.seeIn(this.box, selection, items[i], target) || !selection.keeps(items[i])) continue;
      if (!isVoid(target) && isHit(target)) ids.push(present.colliders.rows.ids[items[i]]);
    }
    return ids.sort((p, q) => p - q);
  }
}
