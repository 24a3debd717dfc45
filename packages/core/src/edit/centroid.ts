import type { Point } from "../geometry";
import { checkMask, type Mask } from "../mask/mask";
import { forEachRun } from "../mask/runs";

/** The mean of the solid pixels' centres, in the mask's own pixels. Null for an empty mask. */
export function centroid(mask: Mask): Point | null {
  checkMask("mask", mask);
  let count = 0;
  let sumX = 0;
  let sumY = 0;
  forEachRun(mask, (row, left, right) => {
    const length = right - left;
    count += length;
    sumX += (length * (left + right)) / 2;
    sumY += length * (row + 0.5);
  });
  return count === 0 ? null : { x: sumX / count, y: sumY / count };
}
