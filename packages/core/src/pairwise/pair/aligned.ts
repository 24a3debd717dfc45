// Overlap of two masks that are turned and scaled alike. Their pixels then lie on one grid, or on two
// that differ by a shift, and 32 pixels are compared with one AND.

import { TOLERANCE } from "../../limits";
import { type Mask, wordAt } from "../../mask/mask";
import { determinantOf } from "../../transform/matrix";
import type { Placed } from "../../transform/placed";

export function areAligned({ matrix: p }: Placed, { matrix: q }: Placed): boolean {
  return p.a === q.a && p.b === q.b && p.c === q.c && p.d === q.d;
}

/** Both trees must be up to date. */
export function alignedOverlap(placedA: Placed, placedB: Placed): boolean {
  const { a, b, c, d, e, f } = placedA.matrix;
  const x = placedB.matrix.e - e;
  const y = placedB.matrix.f - f;
  const inverse = 1 / determinantOf(placedA.matrix);
  const offsetX = (d * x - c * y) * inverse;
  const offsetY = (a * y - b * x) * inverse;
  const { mask: maskA } = placedA;
  const { mask: maskB } = placedB;
  if (offsetX >= maskA.width || offsetY >= maskA.height || -offsetX >= maskB.width || -offsetY >= maskB.height) {
    return false;
  }
  if (offsetX === (offsetX | 0) && offsetY === (offsetY | 0)) return bitsMeet(maskA, maskB, offsetX | 0, offsetY | 0);

  // Off the grid, a pixel lies on two columns and two rows, unless it covers too little of one.
  const sizeX = Math.abs(a) + Math.abs(b);
  const sizeY = Math.abs(c) + Math.abs(d);
  const slackX = TOLERANCE * Math.min(1, sizeY / sizeX);
  const slackY = TOLERANCE * Math.min(1, sizeX / sizeY);
  const lastX = Math.ceil(offsetX - slackX) | 0;
  const lastY = Math.ceil(offsetY - slackY) | 0;
  for (let shiftY = Math.floor(offsetY + slackY) | 0; shiftY <= lastY; shiftY++) {
    for (let shiftX = Math.floor(offsetX + slackX) | 0; shiftX <= lastX; shiftX++) {
      if (bitsMeet(maskA, maskB, shiftX, shiftY)) return true;
    }
  }
  return false;
}

/** Whether a pixel is solid in both, when b's corner lies on a's pixel (shiftX, shiftY). */
function bitsMeet(a: Mask, b: Mask, shiftX: number, shiftY: number): boolean {
  const solidA = a.tree.root;
  const solidB = b.tree.root;
  const right = Math.min(solidA.right, solidB.right + shiftX);
  const top = Math.max(solidA.top, solidB.top + shiftY);
  const bottom = Math.min(solidA.bottom, solidB.bottom + shiftY);
  for (let column = Math.max(solidA.left, solidB.left + shiftX); column < right; column += 32) {
    for (let row = top; row < bottom; row++) {
      if ((wordAt(a, column, row) & wordAt(b, column - shiftX, row - shiftY)) !== 0) return true;
    }
  }
  return false;
}
