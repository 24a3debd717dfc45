// src/pairwise/time-of-impact/trajectory.ts, operation for operation, for ways that have no corners. The kernel makes
// the trajectory of a collider that has no parent. The script writes a part's.

import { MIRROR_X, MIRROR_Y, MIRRORS_KNOWN, START_FLAGS } from "../src/layout";
import { Row, Shape, Table } from "./records";
import { angleOf, directionOf } from "./turn";
import { cross, inner, mix, normOf, spread, xOf, yOf } from "./vectors";

@unmanaged
export class Link {
  across: v128;
  down: v128;
  corner: v128;
  changeAcross: v128;
  changeDown: v128;
  changeCorner: v128;
  angle: f64;
  padding: f64;
}

/** Its links follow it. */
@unmanaged
export class Trajectory {
  baseAcross: v128;
  baseDown: v128;
  baseCorner: v128;
  motion: v128;
  /** Where the chain takes the mask's corner at the end. */
  chainEnd: v128;
  spin: f64;
  bend: f64;
  acceleration: f64;
  linkCount: i32;
  end: Row;
  shape: Shape;
}

export const LINKS_AT = 128;
export const MAX_LINKS = 8;

function linkOf(path: Trajectory, index: i32): Link {
  return changetype<Link>(changetype<usize>(path) + LINKS_AT + index * offsetof<Link>());
}

function rotate(vector: v128, direction: v128): v128 {
  return spread(direction, f64x2(-yOf(direction), xOf(direction)), vector);
}

export function stand(path: Trajectory): void {
  path.motion = f64x2.splat(0);
  path.spin = path.bend = path.acceleration = 0;
  path.linkCount = 0;
}

/** `Paths.trajectoryOf`, for a slot that has a path. Returns false if the script must make it. */
export function between(table: Table, slot: u32, turns: bool, path: Trajectory): bool {
  const start = table.start(slot);
  const end = path.end;
  stand(path);
  path.motion = f64x2.sub(end.place, start.place);
  const isAligned = v128.and(f64x2.eq(start.across, end.across), f64x2.eq(start.down, end.down));
  if (!turns || F64.isNaN(xOf(start.across)) || i64x2.all_true(isAligned)) return true;

  // As in mirrorLike.
  const determinant = cross(end.across, end.down);
  const flags = i32(load<u8>(table.flags + slot));
  const startFlags = i32(load<f64>(changetype<usize>(start), 8 * START_FLAGS));
  if ((flags & startFlags & MIRRORS_KNOWN) === 0 && !(cross(start.across, start.down) * determinant > 0)) return false;
  const mirrors = flags & startFlags & MIRRORS_KNOWN ? flags ^ startFlags : 0;
  let across = mirrors & MIRROR_X ? f64x2.neg(start.across) : start.across;
  let down = mirrors & MIRROR_Y ? f64x2.neg(start.down) : start.down;

  const link = linkOf(path, 0);
  const along = inner(across, end.across);
  const aside = cross(across, end.across);
  if (aside === 0 && along === 0) return false;
  link.angle = aside === 0 && along > 0 ? 0 : angleOf(along, aside);
  if (link.angle !== 0) {
    const direction = directionOf(link.angle);
    across = rotate(across, direction);
    down = rotate(down, direction);
  }
  link.across = end.across;
  link.down = end.down;
  link.changeAcross = f64x2.sub(across, end.across);
  link.changeDown = f64x2.sub(down, end.down);
  link.corner = link.changeCorner = f64x2.splat(0);
  const offset = f64x2.sub(end.corner, end.place);
  path.baseAcross = f64x2(1, 0);
  path.baseDown = f64x2(0, 1);
  path.baseCorner = f64x2.div(f64x2(cross(offset, end.down), cross(end.across, offset)), f64x2.splat(determinant));
  measure(path, link);
  return true;
}

/** For one link, whose base is a shift. */
function measure(path: Trajectory, link: Link): void {
  const shape = path.shape;
  let radius = 0.0;
  let growth = 0.0;
  for (let corner = 0; corner < 4; corner++) {
    const column = corner & 1 ? shape.middleX + shape.halfWidth : shape.middleX - shape.halfWidth;
    const row = corner & 2 ? shape.middleY + shape.halfHeight : shape.middleY - shape.halfHeight;
    const pixel = f64x2.add(f64x2(column, row), path.baseCorner);
    const point = spread(link.across, link.down, pixel);
    const change = spread(link.changeAcross, link.changeDown, pixel);
    const moved = f64x2.add(point, change);
    radius = max(radius, max(inner(point, point), inner(moved, moved)));
    growth = max(growth, inner(change, change));
  }
  const angle = abs(link.angle);
  const swell = normOf(link.changeAcross, link.changeDown);
  path.spin = angle * (normOf(link.across, link.down) + swell) + swell;
  path.bend = angle * (path.spin + swell);
  path.acceleration = angle * (angle * sqrt(radius) + 2 * sqrt(growth));
  path.chainEnd = spread(link.across, link.down, path.baseCorner);
  path.linkCount = i32(path.spin > 0);
}

export function placeAt(path: Trajectory, fraction: f64, out: Row): void {
  const rest = 1 - fraction;
  const isTurned = rest !== 0 && path.linkCount > 0;
  let across = isTurned ? path.baseAcross : path.end.across;
  let down = isTurned ? path.baseDown : path.end.down;
  let corner = path.end.corner;
  if (isTurned) {
    let point = path.baseCorner;
    for (let i = 0; i < path.linkCount; i++) {
      const link = linkOf(path, i);
      let frameAcross = mix(link.across, 1, link.changeAcross, rest);
      let frameDown = mix(link.down, 1, link.changeDown, rest);
      if (rest * link.angle !== 0) {
        const direction = directionOf(-rest * link.angle);
        frameAcross = rotate(frameAcross, direction);
        frameDown = rotate(frameDown, direction);
      }
      across = spread(frameAcross, frameDown, across);
      down = spread(frameAcross, frameDown, down);
      point = f64x2.add(spread(frameAcross, frameDown, point), mix(link.corner, 1, link.changeCorner, rest));
    }
    corner = f64x2.add(corner, f64x2.sub(point, path.chainEnd));
  }
  out.across = across;
  out.down = down;
  out.corner = mix(corner, 1, path.motion, -rest);
}
