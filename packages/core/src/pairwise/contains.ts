import { checkFinite } from "../check";
import { isSolid } from "../mask/mask";
import { determinantOf } from "../transform/matrix";
import { checkPlaced, type Placed } from "../transform/placed";

/** Whether a world point lies in a solid pixel. In the mask's own frame, a pixel holds its left and top edges. */
export function containsPoint(target: Placed, x: number, y: number): boolean {
  checkPlaced("target", target);
  checkFinite("x", x);
  checkFinite("y", y);
  if (target.flat) return false;
  const { a, b, c, d, e, f } = target.matrix;
  const determinant = determinantOf(target.matrix);
  return isSolid(target.mask, (d * (x - e) - c * (y - f)) / determinant, (a * (y - f) - b * (x - e)) / determinant);
}
