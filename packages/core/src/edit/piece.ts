import { createMask, type Mask, type Origin, wordAt } from "../mask/mask";
import { Node, trim } from "../mask/node";

/**
 * A new mask, cropped to its solid pixels and with origin 0, and the whole numbers at which its corner lies.
 * A piece with no solid pixel is 0×0, at (0, 0).
 */
export interface MaskPiece {
  mask: Mask;
  x: number;
  y: number;
}

export const CORNER: Origin = { originX: 0, originY: 0 };

/** The solid pixels of a mask whose own corner lies at (x, y). */
export function cropToSolid(source: Mask, x: number, y: number): MaskPiece {
  const solid = new Node().set(0, 0, source.width, source.height);
  trim(source, solid);
  const mask = createMask(solid.right - solid.left, solid.bottom - solid.top, CORNER);
  for (let row = 0; row < mask.height; row++) {
    for (let word = 0; word < mask.stride; word++) {
      mask.bits[row * mask.stride + word] = wordAt(source, solid.left + (word << 5), solid.top + row);
    }
  }
  return mask.width === 0 ? { mask, x: 0, y: 0 } : { mask, x: x + solid.left, y: y + solid.top };
}
