// The last stage of reading rows: parts go from their parents' frames to the world. A reading works each
// parent's frame out once, so the time is linear however deep the chains are.

import { isWithin } from "../check";
import { type Fault, type ParentCache, REJECTED, type RowBatch } from "../colliders/batch";
import { NO_PARENT } from "../colliders/hierarchy";
import { FLAT, MIRRORS } from "../layout";
import { MAX_FACTOR, MAX_ID, MAX_POSITION } from "../limits";
import { IntList } from "../lists";
import { compose, Framer, isFlatRow, isInRange } from "../transform/compose";
import { Affine, type Matrix } from "../transform/matrix";
import { loadMatrix } from "../transform/placed";
import { FRAME_POSE_SIZE, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../transform/pose-batch";
import { toRadians } from "../transform/turn";
import type { ColumnSource } from "./types";

type Cells = ArrayLike<number | boolean>;

export function isParent(cell: unknown): cell is number {
  return typeof cell === "number" && (cell < 0 || ((cell | 0) === cell && cell <= MAX_ID));
}

const scratch = Object.freeze({ chain: new IntList(), framer: new Framer() });

/** For a batch that is placed, and a source that has a parent column. */
export function readParents(
  source: ColumnSource,
  { count, ids, parents, placements, poseFlags, parentCache }: RowBatch,
): void {
  const parentOf = source.columns.parent as Cells;
  for (let i = 0; i < count; i++) {
    if (ids[i] === REJECTED) continue;
    const parent = parentOf[ids[i]];
    parents[i] = NO_PARENT;
    if (!isParent(parent)) ids[i] = REJECTED;
    else if (parent >= 0) {
      const entry = readAncestor(parent, source, parentCache);
      parents[i] = entry;
      compose(parentCache.frames, entry, placements, i);
      poseFlags[i] = (poseFlags[i] & MIRRORS) | (isFlatRow(placements, i) ? FLAT : 0);
      if (parentCache.faults[entry] !== null || !isInRange(placements, i)) ids[i] = REJECTED;
    }
  }
}

/** From the frame in which a row's x and y are given, to the world. Without a parent it is the identity. */
export function parentFrameOf({ hasParents, parents, parentCache }: RowBatch, index: number, out: Affine): Matrix {
  if (hasParents && parents[index] !== NO_PARENT) loadMatrix(parentCache.frames, parents[index], out);
  else out.copy(IDENTITY);
  return out;
}

const IDENTITY = new Affine();

/** The root of a row that was read, whether or not the table has it yet. */
export function rootOfRow({ ids, hasParents, parents, parentCache }: RowBatch, index: number): number {
  let root = ids[index];
  for (let entry = hasParents ? parents[index] : NO_PARENT; entry !== NO_PARENT; entry = parentCache.parents[entry]) {
    root = parentCache.ids[entry];
  }
  return root;
}

/** Returns this parent's entry. It climbs to an ancestor that is known, and adds those on the way from the top down. */
export function readAncestor(first: number, source: ColumnSource, parentCache: ParentCache): number {
  const { chain } = scratch;
  const parentOf = source.columns.parent;
  let above = parentCache.entryOf(first);
  let fault: Fault | null = null;
  chain.count = 0;
  // Brent's test for a circle: the climb comes back to a marker, which moves up at each power of two.
  for (let id = first, marker = NO_PARENT; above === NO_PARENT && fault === null; ) {
    chain.push(id);
    if ((chain.count & (chain.count - 1)) === 0) marker = id;
    const parent = parentOf === undefined ? NO_PARENT : parentOf[id];
    if (!isParent(parent)) fault = { id, isCircle: false };
    else if (parent < 0) break;
    else if (parent === marker) fault = { id, isCircle: true };
    else {
      id = parent;
      above = parentCache.entryOf(id);
    }
  }
  if (above !== NO_PARENT) fault = parentCache.faults[above];
  for (let i = chain.count - 1; i >= 0; i--) {
    const id = chain.items[i];
    above = parentCache.add(id, above);
    if (fault === null && !readFrame(source, parentCache, above)) fault = { id, isCircle: false };
    parentCache.faults[above] = fault;
  }
  return above;
}

/** Returns whether the cells were good. */
function readFrame({ columns, angleUnit }: ColumnSource, parentCache: ParentCache, entry: number): boolean {
  const { ids, parents, poses, frames } = parentCache;
  const id = ids[entry];
  const x = columns.x === undefined ? 0 : columns.x[id];
  const y = columns.y === undefined ? 0 : columns.y[id];
  const rotation = columns.rotation === undefined ? 0 : columns.rotation[id];
  const scaleX = columns.scaleX === undefined ? 1 : columns.scaleX[id];
  const scaleY = columns.scaleY === undefined ? 1 : columns.scaleY[id];
  if (!isWithin(x, MAX_POSITION) || !isWithin(y, MAX_POSITION) || !isWithin(rotation, MAX_FACTOR)) return false;
  if (!isWithin(scaleX, MAX_FACTOR) || !isWithin(scaleY, MAX_FACTOR)) return false;
  const pose = FRAME_POSE_SIZE * entry;
  poses[pose + X] = x;
  poses[pose + Y] = y;
  poses[pose + ROTATION] = angleUnit === "degrees" ? toRadians(rotation) : rotation;
  poses[pose + SCALE_X] = scaleX;
  poses[pose + SCALE_Y] = scaleY;
  scratch.framer.place(poses, pose, frames, entry);
  if (parents[entry] !== NO_PARENT) compose(frames, parents[entry], frames, entry);
  return true;
}
