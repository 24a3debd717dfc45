// Reads where two near masks would touch, as up to two half-planes. It walks the outline of one through the distance field
// of the other, and strides over the stretches that are far away.
//
//      \  walker  /
//       o--o--o--o         The points that are nearest give the first normal, from the slope of the field.
//     ------------##       One that faces another way gives the second.
//     ##############

import { FIELD_LIMIT, FIELD_STEPS, type SignedField } from "../mask/field";
import { fieldOf } from "../mask/tree";
import { determinantOf, lengthOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { type Silhouette, SPACING } from "./silhouette";
import { DEEP } from "./tuning";

/** What `probe` returns for two that are too deep, or too tangled, for the field to tell their way out. */
export const TANGLED = -1;
/** A half-plane is the x and y of its normal, and how far the walker can go against that. */
export const PLANE_SIZE = 3;
export const planes = new Float64Array(2 * PLANE_SIZE);

/** A near point is its distance, the x and y of the field's slope, how squarely the outline faces that, and its pixel. */
const POINT_SIZE = 6;
const points = new Float64Array(1024 * POINT_SIZE);
/** A normal comes from the points that are within this many pixels of the nearest, and whose slopes are alike. */
const WINDOW = 0.75;
const ALIKE = 0.4;
/** Outlines that face each other less than this, on average, have crossed. */
const FACING = 0.1;
/** Pixels by which the field rounds off a corner. */
const ROUNDING = 0.35;
const slope = { x: 0.5, y: 0.5 };

/** Writes the half-planes that lie within `reach` of the target's pixels, and returns how many they are, or TANGLED. */
export function probe(outline: Silhouette, walker: Placed, target: Placed, reach: number): number {
  const field = fieldOf(target.mask);
  const end = listNearPoints(outline, walker, target, field, reach);
  if (end === 0) return 0;
  let seed = 0;
  let distance = reach;
  for (let at = 0; at < end; at += POINT_SIZE) {
    if (points[at] < distance) distance = points[at];
    if (4 * points[at] - points[at + 3] < 4 * points[seed] - points[seed + 3]) seed = at;
  }
  let facing = 0;
  for (let at = 0; at < end && distance < 0.01; at += POINT_SIZE) {
    if (points[at] < distance + 1) facing += (distance + 1 - points[at]) * (points[at + 3] - FACING);
  }
  if (distance < -DEEP || facing < 0) return TANGLED;

  const { a, b, c, d } = target.matrix;
  const determinant = determinantOf(target.matrix);
  for (let count = 0; ; ) {
    if (!findNormal(field, seed, end)) return count === 0 && distance < 0 ? TANGLED : count;
    const { x, y } = slope;
    const normalX = (d * x - b * y) / determinant;
    const normalY = (a * y - c * x) / determinant;
    const scale = 1 / lengthOf(normalX, normalY);
    planes[count * PLANE_SIZE] = normalX * scale;
    planes[count * PLANE_SIZE + 1] = normalY * scale;
    planes[count * PLANE_SIZE + 2] = (x * y === 0 ? distance : distance - ROUNDING) * scale;
    if (++count === 2) return count;
    distance = reach;
    for (let at = 0; at < end; at += POINT_SIZE) {
      if (points[at] >= distance || points[at + 3] < 0.6 || points[at + 1] * x + points[at + 2] * y > ALIKE) continue;
      distance = points[at];
      seed = at;
    }
    if (distance === reach) return count;
  }
}

/** Leaves it in `slope`. A flat face at the seed decides alone, or boxes would slide off each other's rounded corners. */
function findNormal(field: SignedField, seed: number, end: number): boolean {
  slope.x = slope.y = 0;
  addSlope(field, seed, seed);
  const isFlat = (slope.x === 0) !== (slope.y === 0);
  for (let at = 0; at < end && !isFlat; at += POINT_SIZE) {
    const isAlike = points[at + 1] * points[seed + 1] + points[at + 2] * points[seed + 2] > ALIKE;
    if (isAlike && at !== seed && points[at] < points[seed] + WINDOW) addSlope(field, at, seed);
  }
  const length = lengthOf(slope.x, slope.y);
  slope.x /= length;
  slope.y /= length;
  return length > 0;
}

/** The slope over three pixels smooths out the steps of an outline. */
function addSlope(field: SignedField, at: number, seed: number): void {
  const weight = points[seed] + WINDOW - points[at];
  const column = points[at + 4] | 0;
  const row = points[at + 5] | 0;
  let x = 0;
  let y = 0;
  for (let i = 0; i < 2; i++) {
    x += field.at(column + 2, row + i) - field.at(column - 1, row + i);
    y += field.at(column + i, row + 2) - field.at(column + i, row - 1);
  }
  slope.x += weight * x;
  slope.y += weight * y;
}

/** Returns where the list ends. All is in the target's pixels, whose centres lie on whole numbers here. */
function listNearPoints(
  { points: outline, ends }: Silhouette,
  walker: Placed,
  target: Placed,
  field: SignedField,
  reach: number,
): number {
  const { left, top, right, bottom } = target.mask.tree.root;
  const from = walker.matrix;
  const to = target.matrix;
  const inverse = 1 / determinantOf(to);
  const a = (to.d * from.a - to.c * from.b) * inverse;
  const b = (to.a * from.b - to.b * from.a) * inverse;
  const c = (to.d * from.c - to.c * from.d) * inverse;
  const d = (to.a * from.d - to.b * from.c) * inverse;
  const e = (to.d * (from.e - to.e) - to.c * (from.f - to.f)) * inverse - 0.5;
  const f = (to.a * (from.f - to.f) - to.b * (from.e - to.e)) * inverse - 0.5;
  const stretch = Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
  const outward = Math.sign(a * d - b * c) / stretch;
  // Distances are in the field's steps here, and a stride is that times `rate`, in 65,536ths of a point.
  const far = Math.min(FIELD_STEPS * (reach + 0.75), FIELD_LIMIT - 1) | 0;
  const rate = (0x10000 / (FIELD_STEPS * SPACING * stretch)) | 0;

  let end = 0;
  for (let loop = 0, i = 0; loop < ends.length; i = ends[loop++]) {
    for (const last = ends[loop]; i < last && end < points.length; i += 4) {
      const x = a * outline[i] + c * outline[i + 1] + e;
      const y = b * outline[i] + d * outline[i + 1] + f;
      const column = Math.floor(x) | 0;
      const row = Math.floor(y) | 0;
      const corner = field.at(column, row);
      if (corner > far) {
        const beyond = corner < FIELD_LIMIT ? 0 : Math.max(left - column, column - right, top - row, row - bottom);
        i += ((Math.min(Math.max(corner, FIELD_STEPS * beyond) - far, 0x7ff) * rate) >> 16) << 2;
        continue;
      }
      const beside = field.at(column + 1, row);
      const below = field.at(column, row + 1);
      const across = field.at(column + 1, row + 1);
      const upper = corner + (beside - corner) * (x - column);
      const lower = below + (across - below) * (x - column);
      const distance = (upper + (lower - upper) * (y - row)) * (1 / FIELD_STEPS);
      if (distance >= reach) continue;
      const slopeX = (beside + across - corner - below) * (0.5 / FIELD_STEPS);
      const slopeY = (below + across - corner - beside) * (0.5 / FIELD_STEPS);
      const alongX = a * outline[i + 2] + c * outline[i + 3];
      const alongY = b * outline[i + 2] + d * outline[i + 3];
      points[end] = distance;
      points[end + 1] = slopeX;
      points[end + 2] = slopeY;
      points[end + 3] = (slopeY * alongX - slopeX * alongY) * outward;
      points[end + 4] = column;
      points[end + 5] = row;
      end += POINT_SIZE;
    }
  }
  return end;
}
