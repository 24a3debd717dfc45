// Edits by simple shapes, which are given in the mask's own pixels.

import { checkFinite, checkObject, checkRange, checkWithin, refuse } from "../check";
import type { Rect } from "../geometry";
import { MAX_POSITION } from "../limits";
import { noteEdit, paintSpan } from "../mask/edits";
import { checkMask, type Mask } from "../mask/mask";
import { checkBoolean } from "./check";

/** Sets the pixel that holds (x, y). Outside the mask it does nothing. */
export function setPixel(mask: Mask, x: number, y: number, solid: boolean): void {
  checkMask("mask", mask);
  checkFinite("x", x);
  checkFinite("y", y);
  checkBoolean("solid", solid);
  if (y < 0 || y >= mask.height) return;
  const column = Math.floor(x);
  noteEdit(mask, paintSpan(mask, y | 0, column, column + 1, solid));
}

/** Sets the pixels whose centre lies in a rectangle, given in the mask's own pixels. It holds its left and top edges. */
export function fillRect(mask: Mask, rect: Rect, solid: boolean): void {
  checkMask("mask", mask);
  checkObject("rect", rect, "an object with x, y, width and height");
  const { x, y, width, height } = rect;
  checkFinite("rect.x", x);
  checkFinite("rect.y", y);
  checkLength("rect.width", width);
  checkLength("rect.height", height);
  checkBoolean("solid", solid);

  const left = firstCentreFrom(x);
  const right = firstCentreFrom(x + width);
  const bottom = Math.min(firstCentreFrom(y + height), mask.height);
  let changed = 0;
  for (let row = Math.max(firstCentreFrom(y), 0); row < bottom; row++) {
    changed += paintSpan(mask, row, left, right, solid);
  }
  noteEdit(mask, changed);
}

/** Sets the pixels whose centre lies in or on a circle, given in the mask's own pixels. */
export function fillCircle(mask: Mask, circle: { x: number; y: number; radius: number }, solid: boolean): void {
  checkMask("mask", mask);
  checkObject("circle", circle, "an object with x, y and radius");
  const { x, y, radius } = circle;
  checkWithin("circle.x", x, MAX_POSITION);
  checkWithin("circle.y", y, MAX_POSITION);
  checkRange("circle.radius", radius, 0, MAX_POSITION);
  checkBoolean("solid", solid);

  const bottom = Math.min(firstCentreAfter(y + radius), mask.height);
  let changed = 0;
  for (let row = Math.max(firstCentreFrom(y - radius), 0); row < bottom; row++) {
    const rise = row + 0.5 - y;
    const halfWidth = Math.sqrt(Math.max(radius * radius - rise * rise, 0));
    changed += paintSpan(mask, row, firstCentreFrom(x - halfWidth), firstCentreAfter(x + halfWidth), solid);
  }
  noteEdit(mask, changed);
}

/** The first column or row whose centre lies at or beyond a coordinate. */
export function firstCentreFrom(coordinate: number): number {
  return 0 + Math.ceil(coordinate - 0.5);
}

/** The first column or row whose centre lies beyond a coordinate. */
export function firstCentreAfter(coordinate: number): number {
  return Math.floor(coordinate - 0.5) + 1;
}

function checkLength(name: string, length: number): void {
  if (!(Number.isFinite(length) && length >= 0)) refuse(name, length, "a finite number, 0 or more");
}
