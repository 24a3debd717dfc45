// How colliders were turned and scaled at the last step. Only a space that sweeps turns keeps this.

import { REJECTED, type RowBatch } from "../colliders/batch";
import { NO_PARENT } from "../colliders/hierarchy";
import { NO_SLOT, type RowsView } from "../colliders/rows";
import { ROW_SHIFT } from "../layout";
import { copyStart, withRoom } from "../lists";
import type { Placed } from "../transform/placed";
import { FRAME_POSE_SIZE, POSE_SIZE } from "../transform/pose-batch";

/** A record is the start of a pose, and then its link: its parent plus 2, or NO_POSE if it did not come from columns. */
export const LINK = FRAME_POSE_SIZE;
export const RECORD_SIZE = FRAME_POSE_SIZE + 1;
export const NO_POSE = 0;

export class PoseHistory {
  /** By slot. */
  lastPlacements = new Float64Array(0);
  /** A record for each id, also of parents that are no colliders. */
  poses = new Float64Array(0);
  lastPoses = new Float64Array(0);
  /** How much of those two is in use. */
  private length = 0;

  /** Takes the poses of a batch that was read from columns, and of the ancestors that it was the first to meet. */
  write({ count, ids, poses, hasParents, parents, parentCache }: RowBatch): void {
    for (let entry = parentCache.firstOfBatch; entry < parentCache.count; entry++) {
      if (parentCache.faults[entry] !== null) continue;
      this.put(
        parentCache.ids[entry],
        parentCache.idOf(parentCache.parents[entry]),
        parentCache.poses,
        FRAME_POSE_SIZE * entry,
      );
    }
    for (let i = 0; i < count; i++) {
      if (ids[i] !== REJECTED)
        this.put(ids[i], hasParents ? parentCache.idOf(parents[i]) : NO_PARENT, poses, POSE_SIZE * i);
    }
  }

  /** Before a collider is given a placement. Its pose outlasts one that only shifts it. */
  noteSet(id: number, slot: number, { matrix: { a, b, c, d } }: Placed, { placements }: RowsView): void {
    const row = slot << ROW_SHIFT;
    const isShift =
      slot !== NO_SLOT &&
      placements[row] === a &&
      placements[row + 1] === b &&
      placements[row + 2] === c &&
      placements[row + 3] === d;
    if (!isShift && RECORD_SIZE * id < this.length) this.poses[RECORD_SIZE * id + LINK] = NO_POSE;
  }

  /** At the end of a step, while the marks still stand. */
  advance({ marked, slots, slotCount, placements }: RowsView): void {
    this.lastPoses = copyStart(this.lastPoses, this.poses, this.length);
    this.lastPlacements = withRoom(this.lastPlacements, slotCount << ROW_SHIFT);
    for (let i = 0; i < marked.count; i++) {
      const slot = slots[marked.items[i]] - 1;
      if (slot < 0) continue;
      for (let at = slot << ROW_SHIFT; at < (slot + 1) << ROW_SHIFT; at++) this.lastPlacements[at] = placements[at];
    }
  }

  /** Without another to copy, nothing has turned since the last step. */
  copy(from: PoseHistory | null, { slotCount, placements }: RowsView): void {
    const { poses, lastPoses, length } = from ?? NO_HISTORY;
    this.lastPlacements = copyStart(this.lastPlacements, from?.lastPlacements ?? placements, slotCount << ROW_SHIFT);
    this.poses = copyStart(this.poses, poses, length).fill(0, length, this.length);
    this.lastPoses = copyStart(this.lastPoses, lastPoses, length).fill(0, length, this.length);
    this.length = length;
  }

  private put(id: number, parent: number, from: Float64Array, pose: number): void {
    const at = RECORD_SIZE * id;
    if (at >= this.length) {
      this.length = at + RECORD_SIZE;
      this.poses = withRoom(this.poses, this.length);
      this.lastPoses = withRoom(this.lastPoses, this.length);
    }
    for (let i = 0; i < FRAME_POSE_SIZE; i++) this.poses[at + i] = from[pose + i];
    this.poses[at + LINK] = parent + 2;
  }
}

const NO_HISTORY = new PoseHistory();
