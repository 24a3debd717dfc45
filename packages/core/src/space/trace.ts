// Draws what a space holds, for debugging.

import { checkObject, complaint } from "../check";
import { forEachOutline } from "../edit/outlines";
import type { Rect } from "../geometry";
import { MAX_MOTION } from "../limits";
import type { ListView } from "../lists";
import type { QueryFilter } from "../queries/filter";
import type { Matrix } from "../transform/matrix";
import type { SpaceQueries } from "./types";

/** What draws lines: a canvas context, or a PixiJS or Phaser Graphics. */
export interface Pen {
  moveTo(x: number, y: number): unknown;
  lineTo(x: number, y: number): unknown;
}

const EVERYWHERE: Rect = { x: -MAX_MOTION, y: -MAX_MOTION, width: 2 * MAX_MOTION, height: 2 * MAX_MOTION };

/**
 * Adds the outlines of a space's colliders, in world units, to the pen's current path. Each outline ends where
 * it began. `view` leaves out what lies outside that rectangle of the world.
 */
export function traceColliders(pen: Pen, space: SpaceQueries, options: QueryFilter & { view?: Rect } = {}): void {
  if (typeof pen?.moveTo !== "function" || typeof pen.lineTo !== "function") {
    throw new TypeError(complaint("pen", pen, "an object with moveTo and lineTo, such as a canvas context"));
  }
  if (typeof space?.queryRect !== "function") {
    throw new TypeError(complaint("space", space, "a space or a collision system"));
  }
  checkObject("options", options, "an object such as { view, layers }");
  const { view = EVERYWHERE } = options;
  for (const id of space.queryRect(view, options)) {
    const placed = space.placed(id);
    if (placed === null) continue;
    forEachOutline(placed.mask, true, (corners) => {
      if (isInView(corners, placed.matrix, view)) trace(pen, corners, placed.matrix);
    });
  }
}

/** False when all the corners lie beyond one side of the view. */
function isInView({ items, count }: ListView, { a, b, c, d, e, f }: Matrix, view: Rect): boolean {
  let sides = 0b1111;
  for (let i = 0; i < count && sides !== 0; i += 2) {
    const x = a * items[i] + c * items[i + 1] + e - view.x;
    const y = b * items[i] + d * items[i + 1] + f - view.y;
    sides &= +(x < 0) | (+(y < 0) << 1) | (+(x > view.width) << 2) | (+(y > view.height) << 3);
  }
  return sides === 0;
}

function trace(pen: Pen, { items, count }: ListView, { a, b, c, d, e, f }: Matrix): void {
  pen.moveTo(a * items[0] + c * items[1] + e, b * items[0] + d * items[1] + f);
  for (let i = 2; i <= count; i += 2) {
    const at = i % count;
    pen.lineTo(a * items[at] + c * items[at + 1] + e, b * items[at] + d * items[at + 1] + f);
  }
}
