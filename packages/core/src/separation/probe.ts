// Reads where two near masks would touch, as up to two half-planes. It walks the outline of one through the distance field
// of the other, and strides over the stretches that are far away.
//
//      \  walker  /
//       o--o--o--o         The points that are nearest give the first normal, from the slope of the field.
//     ------------##       One that faces another way gives the second.
//     ##############

import { FIELD_LIMIT, FIELD_STEPS } from "../mask/field";
import { fieldOf } from "../mask/tree";
import { determinantOf, lengthOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { silhouetteOf } from "./silhouette";
import { DEEP } from "./tuning";

/** What `probe` returns for two that are too deep, or too tangled, for the field to tell their way out. */
export const TANGLED = -1;
/** A half-plane is the x and y of its normal, and how far the walker can go against that. */
export const PLANE_SIZE = 3;
export const planes = new Float64Array(2 * PLANE_SIZE);

/** A near point is its distance, the x and y of the field's slope, and how squarely the outline faces that. */
const POINT_SIZE = 4;
const MAX_POINTS = 1024;
const points = new Float64Array(MAX_POINTS * POINT_SIZE);
/** Slopes belong to one normal while the cosine between them is above this. */
const ALIKE = 0.5;
/** Outlines that face each other less than this, on average, have crossed. */
const FACING = 0.1;

/** Writes the half-planes that lie within `reach` of the target's pixels, and returns how many they are, or TANGLED. */
export function probe(walker: Placed, target: Placed, reach: number): number {
  const end = listNearPoints(walker, target, reach);
  if (end === 0) return 0;
  let nearest = 0;
  let distance = reach;
  for (let at = 0; at < end; at += POINT_SIZE) {
    distance = Math.min(distance, points[at]);
    if (points[at] - 0.25 * points[at + 3] < points[nearest] - 0.25 * points[nearest + 3]) nearest = at;
  }
  if (distance < -DEEP) return TANGLED;

  const { a, b, c, d } = target.matrix;
  const determinant = determinantOf(target.matrix);
  let count = 0;
  for (let x = 0, y = 0; count < 2 && nearest >= 0; count++) {
    const lastX = x;
    const lastY = y;
    let facing = 0;
    x = y = 0;
    for (let at = 0; at < end; at += POINT_SIZE) {
      const weight = distance + 1 - points[at];
      if (weight <= 0) continue;
      facing += weight * (points[at + 3] - FACING);
      const isAlike = points[at + 1] * points[nearest + 1] + points[at + 2] * points[nearest + 2] > ALIKE * 0.7;
      if (!isAlike || points[at + 1] * lastX + points[at + 2] * lastY > 0.7) continue;
      x += weight * points[at + 1];
      y += weight * points[at + 2];
    }
    const length = lengthOf(x, y);
    if (count === 0 && distance < 0 && (facing < 0 || length === 0)) return TANGLED;
    if (length === 0) break;
    x /= length;
    y /= length;
    const normalX = (d * x - b * y) / determinant;
    const normalY = (a * y - c * x) / determinant;
    const scale = 1 / lengthOf(normalX, normalY);
    planes[count * PLANE_SIZE] = normalX * scale;
    planes[count * PLANE_SIZE + 1] = normalY * scale;
    planes[count * PLANE_SIZE + 2] = distance * scale;

    nearest = -1;
    distance = reach;
    for (let at = 0; at < end; at += POINT_SIZE) {
      if (points[at] >= distance || points[at + 3] < 0.6 || points[at + 1] * x + points[at + 2] * y > ALIKE) continue;
      distance = points[at];
      nearest = at;
    }
  }
  return count;
}

/** Returns where the list ends. All is in the target's pixels, whose centres lie on whole numbers here. */
function listNearPoints(walker: Placed, target: Placed, reach: number): number {
  const { vertices, ends } = silhouetteOf(walker.mask);
  const field = fieldOf(target.mask);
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
  const edgesPerPixel = 1 / Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
  const outward = Math.sign(a * d - b * c) * edgesPerPixel;
  const far = Math.min(FIELD_STEPS * (reach + 1), FIELD_LIMIT - 1);

  let end = 0;
  for (let loop = 0, first = 0; loop < ends.length; first = ends[loop++] + 1) {
    for (let i = first, last = ends[loop]; i < last && end < points.length; i++) {
      const u = vertices[i] & 0xffff;
      const v = vertices[i] >> 16;
      const x = a * u + c * v + e;
      const y = b * u + d * v + f;
      const column = Math.floor(x) | 0;
      const row = Math.floor(y) | 0;
      const beyond = Math.max(left - column, column - right, top - row, row - bottom);
      const corner = beyond > FIELD_LIMIT / FIELD_STEPS ? beyond * FIELD_STEPS : field.at(column, row);
      if (corner > far) {
        i += ((corner - far) * (1 / FIELD_STEPS) * edgesPerPixel) | 0;
        continue;
      }
      const beside = field.at(column + 1, row);
      const below = field.at(column, row + 1);
      const across = field.at(column + 1, row + 1);
      const upper = corner + (beside - corner) * (x - column);
      const lower = below + (across - below) * (x - column);
      const distance = (upper + (lower - upper) * (y - row)) * (1 / FIELD_STEPS);
      if (distance >= reach) continue;

      // The slope over three pixels, and the outline's way over two edges, smooth out their steps.
      const east = field.at(column + 2, row) + field.at(column + 2, row + 1);
      const west = field.at(column - 1, row) + field.at(column - 1, row + 1);
      const south = field.at(column, row + 2) + field.at(column + 1, row + 2);
      const north = field.at(column, row - 1) + field.at(column + 1, row - 1);
      const slopeX = (east - west) * (1 / (6 * FIELD_STEPS));
      const slopeY = (south - north) * (1 / (6 * FIELD_STEPS));
      const before = vertices[i === first ? last - 1 : i - 1];
      const alongU = (vertices[i + 1] & 0xffff) - (before & 0xffff);
      const alongV = (vertices[i + 1] >> 16) - (before >> 16);
      points[end] = distance;
      points[end + 1] = slopeX;
      points[end + 2] = slopeY;
      points[end + 3] = (slopeY * (a * alongU + c * alongV) - slopeX * (b * alongU + d * alongV)) * outward * 0.6;
      end += POINT_SIZE;
    }
  }
  return end;
}
