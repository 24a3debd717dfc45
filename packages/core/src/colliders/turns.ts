// How colliders were turned and scaled at the last step. Only a space that sweeps turns keeps this.

import { ROW_SHIFT } from "../layout";
import { copyStart, withRoom } from "../lists";
import { FRAME_POSE_SIZE, POSE_SIZE } from "../transform/pose-batch";
import { REJECTED, type RowBatch } from "./batch";
import { NO_PARENT } from "./lineage";
import type { RowsView } from "./rows";

/** A record is the start of a pose, and then its link: its parent plus 2, or NO_POSE if it did not come from columns. */
export const LINK = FRAME_POSE_SIZE;
export const RECORD_SIZE = FRAME_POSE_SIZE + 1;
export const NO_POSE = 0;

export class Turns {
  /** By slot. */
  lastPlacements = new Float64Array(0);
  /** A record for each id, also of parents that are no colliders. */
  poses = new Float64Array(0);
  lastPoses = new Float64Array(0);
  /** How much of those two is in use. */
  private length = 0;

  /** Takes the poses of a batch that was read from columns, and of the ancestors that the table has yet to take. */
  write({ count, ids, poses, hasParents, parents, lineage }: RowBatch): void {
    for (let entry = lineage.written; entry < lineage.count; entry++) {
      if (lineage.faults[entry] !== null) continue;
      this.put(lineage.ids[entry], lineage.idOf(lineage.parents[entry]), lineage.poses, FRAME_POSE_SIZE * entry);
    }
    for (let i = 0; i < count; i++) {
      if (ids[i] !== REJECTED)
        this.put(ids[i], hasParents ? lineage.idOf(parents[i]) : NO_PARENT, poses, POSE_SIZE * i);
    }
  }

  forgetPose(id: number): void {
    if (RECORD_SIZE * id < this.length) this.poses[RECORD_SIZE * id + LINK] = NO_POSE;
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
  copy(from: Turns | null, { slotCount, placements }: RowsView): void {
    const { poses, lastPoses, length } = from ?? NO_TURNS;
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

const NO_TURNS = new Turns();
