// Putting one mask in the world, by a pose or by a matrix.

import { checkObject, checkWithin, isWithin, numberWithin, refuse } from "../check";
import { MAX_FACTOR, MAX_POSITION } from "../limits";
import { checkMask, type Mask, type Origin } from "../mask/mask";
import { isFlat, type Matrix } from "./matrix";
import { outPlacement, type Placed } from "./placed";
import { FLIP_X, FLIP_Y, ORIGIN_X, ORIGIN_Y, PoseBatch, ROTATION, SCALE_X, SCALE_Y, X, Y } from "./pose-batch";

/** Where a sprite is. An origin given here beats the mask's own. */
export interface Pose extends Origin {
  x?: number;
  y?: number;
  /** Radians; positive turns clockwise on a y-down screen. */
  rotation?: number;
  /** The default of both axes. Negative mirrors about the origin. */
  scale?: number;
  scaleX?: number;
  scaleY?: number;
  /** Mirrors inside the frame, which stays where it is. */
  flipX?: boolean | number;
  /** Mirrors inside the frame, which stays where it is. */
  flipY?: boolean | number;
}

const NO_POSE: Pose = {};
const single = new PoseBatch(1);

/** Puts a mask in the world. Passing `out` reuses that record, and the call then allocates nothing. */
export function place(mask: Mask, pose: Pose = NO_POSE, out?: Placed): Placed {
  checkMask("mask", mask);
  checkObject("pose", pose, "an object such as { x, y, rotation }");
  const { x = 0, y = 0, rotation = 0, scale = 1, scaleX = scale, scaleY = scale } = pose;
  const { originX = mask.originX, originY = mask.originY, flipX, flipY } = pose;
  // Tested here, and not by checkWithin: a fraction that is passed to a call goes on the heap.
  if (!isWithin(x, MAX_POSITION)) refuse("pose.x", x, numberWithin(MAX_POSITION));
  if (!isWithin(y, MAX_POSITION)) refuse("pose.y", y, numberWithin(MAX_POSITION));
  if (!isWithin(rotation, MAX_FACTOR)) refuse("pose.rotation", rotation, numberWithin(MAX_FACTOR));
  if (!isWithin(scale, MAX_FACTOR)) refuse("pose.scale", scale, numberWithin(MAX_FACTOR));
  if (!isWithin(scaleX, MAX_FACTOR)) refuse("pose.scaleX", scaleX, numberWithin(MAX_FACTOR));
  if (!isWithin(scaleY, MAX_FACTOR)) refuse("pose.scaleY", scaleY, numberWithin(MAX_FACTOR));
  if (!isWithin(originX, MAX_FACTOR)) refuse("pose.originX", originX, numberWithin(MAX_FACTOR));
  if (!isWithin(originY, MAX_FACTOR)) refuse("pose.originY", originY, numberWithin(MAX_FACTOR));
  const { poses } = single;
  poses[FLIP_X] = flagOf("pose.flipX", flipX);
  poses[FLIP_Y] = flagOf("pose.flipY", flipY);
  poses[X] = x;
  poses[Y] = y;
  poses[ROTATION] = rotation;
  poses[SCALE_X] = scaleX;
  poses[SCALE_Y] = scaleY;
  poses[ORIGIN_X] = originX;
  poses[ORIGIN_Y] = originY;
  single.masks[0] = mask;
  single.count = 1;
  single.place();
  return single.read(0, outPlacement(out));
}

export const A_FLAG = "a boolean or a finite number";

export function flagOf(name: string, flag: boolean | number | undefined): number {
  if (flag !== undefined && typeof flag !== "boolean" && !Number.isFinite(flag)) refuse(name, flag, A_FLAG);
  return flag ? 1 : 0;
}

/** Puts a mask in the world by any affine matrix, shear included. The mask's origin does not shift it. */
export function placeWithMatrix(mask: Mask, matrix: Matrix, out?: Placed): Placed {
  checkMask("mask", mask);
  checkObject("matrix", matrix, "an object with a, b, c, d, e and f");
  const { a, b, c, d, e, f } = matrix;
  checkWithin("matrix.a", a, MAX_FACTOR);
  checkWithin("matrix.b", b, MAX_FACTOR);
  checkWithin("matrix.c", c, MAX_FACTOR);
  checkWithin("matrix.d", d, MAX_FACTOR);
  checkWithin("matrix.e", e, MAX_POSITION);
  checkWithin("matrix.f", f, MAX_POSITION);
  const placed = outPlacement(out);
  const pivotX = mask.originX * mask.width;
  const pivotY = mask.originY * mask.height;
  placed.mask = mask;
  placed.matrix.copy(matrix);
  placed.x = a * pivotX + c * pivotY + e;
  placed.y = b * pivotX + d * pivotY + f;
  placed.flat = isFlat(placed.matrix);
  placed.mirrors = 0;
  return placed;
}
