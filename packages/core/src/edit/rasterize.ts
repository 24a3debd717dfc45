// New masks from placed ones.

import { MAX_ROUNDING, MAX_SIDE } from "../limits";
import { Node } from "../mask/node";
import { treeOf } from "../mask/tree";
import { Box, isVoid } from "../transform/bounds";
import { checkPlaced, createPlacement, NO_MASK, type Placed, translate } from "../transform/placed";
import { Cover } from "./cover";
import { firstCentreAfter, firstCentreFrom } from "./fill";
import { cropToSolid, type MaskPiece } from "./piece";

/**
 * An upright mask, one pixel to a world unit, of the pixels whose centre lies in `placed`.
 * x and y are in the world. Throws when the bounds of `placed` are over 16,384 a side.
 */
export function rasterizeMask(placed: Placed): MaskPiece {
  checkPlaced("placed", placed);
  if (isVoid(placed)) return cropToSolid(NO_MASK, 0, 0);
  const box = new Box().around(placed);
  const width = Math.ceil(box.maxX - box.minX - MAX_ROUNDING);
  const height = Math.ceil(box.maxY - box.minY - MAX_ROUNDING);
  if (Math.max(width, height) > MAX_SIDE) {
    throw new RangeError(
      `placed spans ${width}×${height} world units, but a mask is at most ${MAX_SIDE} a side. ` +
        "Scale it down, or stamp it into several masks.",
    );
  }

  const { minX, minY, maxX, maxY } = box.grow(MAX_ROUNDING);
  const left = firstCentreFrom(minX);
  const top = firstCentreFrom(minY);
  const pixels = new Node().set(0, 0, (firstCentreAfter(maxX) - left) | 0, (firstCentreAfter(maxY) - top) | 0);
  const { mask, x, y } = new Cover(translate(createPlacement(), left, top), pixels, placed).toPiece();
  return mask.width === 0 ? { mask, x, y } : { mask, x: left + x, y: top + y };
}

/**
 * The solid pixels of `a` whose centre lies in `b`: those that `stamp(a, b, false)` would clear.
 * x and y are in a's pixels. An overlap that holds no centre gives an empty piece.
 */
export function overlapMask(a: Placed, b: Placed): MaskPiece {
  checkPlaced("a", a);
  checkPlaced("b", b);
  return new Cover(a, treeOf(a.mask).root, b).toPiece(a.mask);
}
