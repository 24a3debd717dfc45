// src/columns/parents.ts and src/transform/compose.ts, to the same bits, for parts whose chain of parents is
// what the table already has. A part whose parent's frame is not yet known waits until every id has been read.

import { MAX_FACTOR, MAX_POSITION, MIN_SCALE } from "../src/limits";
import { Table, word } from "./records";
import { Sync, writeRow } from "./rows";
import { cross, spread, xOf, yOf } from "./vectors";

/** The states of a joint's frame. */
export const UNUSABLE = 0;
export const IN_PARENT = 1;
export const IN_WORLD = 2;
/** A longer chain of frames that are not yet worked out is left to the script. */
const MAX_DEPTH = 32;

/** One id's frame, and if it is a part that waits, its placement in its parent's frame. */
@unmanaged
export class Joint {
  frameAcross: v128;
  frameDown: v128;
  framePlace: v128;
  state: i32;
  /** The shape of a part that waits, and otherwise 0. */
  shape: u32;
  across: v128;
  down: v128;
  corner: v128;
  place: v128;
}

export function jointOf(state: Sync, id: u32): Joint {
  return changetype<Joint>(state.joints + id * offsetof<Joint>());
}

export function syncParts(table: Table, state: Sync): void {
  for (let id: u32 = 0; id < state.idCount && state.waiting > 0; id++) {
    const part = jointOf(state, id);
    if (part.shape !== 0 && resolve(table, state, word(table.parents, id) - 1, 0))
      writePart(table, state, id, part.shape, part.across, part.down, part.corner, part.place);
  }
}

/** From a placement in the frame of a parent that is IN_WORLD. */
export function writePart(
  table: Table,
  state: Sync,
  id: u32,
  shape: u32,
  across: v128,
  down: v128,
  corner: v128,
  place: v128,
): void {
  const parent = jointOf(state, word(table.parents, id) - 1);
  across = direction(parent, across);
  down = direction(parent, down);
  place = point(parent, place);
  if (isPlain(across, down, place)) writeRow(table, state, id, shape, across, down, point(parent, corner), place);
}

/** Takes an id's frame to the world. Returns whether it could. */
function resolve(table: Table, state: Sync, id: u32, depth: i32): bool {
  if (id >= state.idCount) return false;
  const joint = jointOf(state, id);
  if (joint.state !== IN_PARENT) return joint.state === IN_WORLD;
  const parentId = word(table.parents, id) - 1;
  if (depth === MAX_DEPTH || !resolve(table, state, parentId, depth + 1)) return false;
  const parent = jointOf(state, parentId);
  joint.frameAcross = direction(parent, joint.frameAcross);
  joint.frameDown = direction(parent, joint.frameDown);
  joint.framePlace = point(parent, joint.framePlace);
  joint.state = IN_WORLD;
  return true;
}

function direction(parent: Joint, vector: v128): v128 {
  return f64x2.add(f64x2.splat(0), spread(parent.frameAcross, parent.frameDown, vector));
}

function point(parent: Joint, vector: v128): v128 {
  return f64x2.add(parent.framePlace, spread(parent.frameAcross, parent.frameDown, vector));
}

/** Whether a placement is within the limits, and well clear of being flat. */
function isPlain(across: v128, down: v128, place: v128): bool {
  const sizes = f64x2.add(f64x2.abs(across), f64x2.abs(down));
  const size = xOf(sizes) + yOf(sizes);
  const area = abs(cross(across, down));
  const isNear = i64x2.all_true(f64x2.le(f64x2.abs(place), f64x2.splat(MAX_POSITION)));
  return isNear && size <= MAX_FACTOR && area > 2 * MIN_SCALE * size;
}
