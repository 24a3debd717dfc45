// New masks of plain shapes.

import { checkRange } from "../check";
import { MAX_SIDE } from "../limits";
import { paintSpan } from "../mask/edits";
import { cloneMask, createMask, type Mask, type Origin } from "../mask/mask";
import { fillCircle } from "./fill";

/** A mask that is wholly solid: a hitbox, a wall, a trigger. */
export function boxMask(width: number, height: number, origin?: Origin): Mask {
  const mask = createMask(width, height, origin);
  for (let row = 0; row < height; row++) paintSpan(mask, row, 0, width, true);
  return mask;
}

/** A disc: the pixels whose centre lies within `radius` of the mask's middle. Its side is twice the radius, rounded. */
export function circleMask(radius: number, origin?: Origin): Mask {
  checkRange("radius", radius, 0, MAX_SIDE / 2);
  const side = radius > 0 ? Math.max(Math.round(2 * radius), 1) : 0;
  const mask = createMask(side, side, origin);
  fillCircle(mask, { x: side / 2, y: side / 2, radius }, true);
  // A copy is at version 0, like every new mask.
  return cloneMask(mask);
}
