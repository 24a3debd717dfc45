// Points between the world and a mask's own pixels.

import { checkFinite, checkObject } from "../check";
import type { Point } from "../geometry";
import { determinantOf } from "./matrix";
import { checkPlaced, type Placed } from "./placed";

function checkPoint(point: Point): void {
  checkObject("point", point, "an object with x and y");
  checkFinite("point.x", point.x);
  checkFinite("point.y", point.y);
}

/** From the mask's pixels to the world. */
export function toWorld(placed: Placed, point: Point, out: Point = { x: 0, y: 0 }): Point {
  checkPlaced("placed", placed);
  checkPoint(point);
  const { a, b, c, d, e, f } = placed.matrix;
  const { x, y } = point;
  out.x = a * x + c * y + e;
  out.y = b * x + d * y + f;
  return out;
}

/** From the world to the mask's pixels. A matrix that has no inverse gives NaN. */
export function toLocal(placed: Placed, point: Point, out: Point = { x: 0, y: 0 }): Point {
  checkPlaced("placed", placed);
  checkPoint(point);
  const { a, b, c, d, e, f } = placed.matrix;
  const determinant = determinantOf(placed.matrix) || Number.NaN;
  const x = point.x - e;
  const y = point.y - f;
  out.x = 0 + (d * x - c * y) / determinant;
  out.y = 0 + (a * y - b * x) / determinant;
  return out;
}
