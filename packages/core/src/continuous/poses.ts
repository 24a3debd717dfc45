// The poses and parents of parts and of their ancestors, now and at the last step. A part follows those on its way.

import type { RowBatch } from "../colliders/batch";
import { type ParentCache, REJECTED } from "../colliders/batch";
import { NO_PARENT } from "../colliders/hierarchy";
import type { RowsView } from "../colliders/rows";
import { NO_SLOT } from "../colliders/rows";
import { NEW, ROW_SHIFT } from "../layout";
import { copyStart, withRoom } from "../lists";
import type { Trajectory } from "../pairwise/time-of-impact/trajectory";
import type { Placed } from "../transform/placed";
import { FRAME_POSE_SIZE, POSE_SIZE, SCALE_X, SCALE_Y } from "../transform/pose-batch";

/** A record is the start of a pose. Its x is NaN if the collider was given a placement instead. */
const SIZE = FRAME_POSE_SIZE;

export class PoseHistory {
  /** By id. The first `length` numbers are in use. */
  poses = new Float64Array(0);
  private lastPoses = new Float64Array(0);
  private length = 0;
  /** By id, as the table has them. */
  private lastParents = new Int32Array(0);
  private lastLinks = 0;

  constructor(private readonly rows: RowsView) {}

  /** Takes the poses of a batch's parts, and of the ancestors that it was the first to meet. */
  write({ count, ids, poses, hasParents, parents, parentCache }: RowBatch): void {
    if (!hasParents) return;
    this.writeCache(parentCache);
    for (let i = 0; i < count; i++)
      if (ids[i] !== REJECTED && parents[i] !== NO_PARENT) this.store(ids[i], poses, POSE_SIZE * i);
  }

  /** Before a collider is given a placement. Its pose outlasts one that only shifts it. */
  noteSet(id: number, slot: number, { matrix: { a, b, c, d } }: Placed): void {
    if (SIZE * id >= this.length) return;
    const { placements } = this.rows;
    const row = slot << ROW_SHIFT;
    const isShift =
      slot !== NO_SLOT &&
      placements[row] === a &&
      placements[row + 1] === b &&
      placements[row + 2] === c &&
      placements[row + 3] === d;
    if (!isShift) this.poses[SIZE * id] = Number.NaN;
  }

  /** For a new collider: the parent that it had where it was put. */
  notePut(id: number, parent: number): void {
    if (parent === NO_PARENT && id >= this.lastParents.length) return;
    this.lastParents = withRoom(this.lastParents, id + 1);
    this.lastParents[id] = parent + 1;
    this.lastLinks++;
  }

  get hasLinks(): boolean {
    return this.rows.links + this.lastLinks > 0;
  }

  /** Whether it is a part, or was one where its path starts. */
  isLinked(id: number): boolean {
    return this.rows.parents[id] !== 0 || (this.lastLinks > 0 && this.lastParents[id] > 0);
  }

  /** Whether it, or a parent of it, has a new or another parent or is mirrored. The chain of a new one is not compared. */
  hasJumped(id: number): boolean {
    const { poses, lastPoses, lastParents } = this;
    const { parents, marks, slots } = this.rows;
    if ((marks[id] & NEW) !== 0) return parents[id] !== (lastParents[id] ?? 0);
    for (let link = id; link !== NO_PARENT; link = parents[link] - 1) {
      const at = SIZE * link;
      if (parents[link] !== (lastParents[link] ?? 0) || (slots[link] !== 0 && (marks[link] & NEW) !== 0)) return true;
      if (poses[at + SCALE_X] * lastPoses[at + SCALE_X] < 0 || poses[at + SCALE_Y] * lastPoses[at + SCALE_Y] < 0)
        return true;
    }
    return false;
  }

  /** For a part that has not jumped: whether its own poses are known, and those of its parents. */
  knowsChain(id: number): boolean {
    const { parents, marks } = this.rows;
    if ((marks[id] & NEW) !== 0) return false;
    for (let link = id; link !== NO_PARENT; link = parents[link] - 1) {
      if (SIZE * link >= this.length || Number.isNaN(this.poses[SIZE * link] + this.lastPoses[SIZE * link]))
        return false;
    }
    return true;
  }

  addChain(id: number, trajectory: Trajectory): void {
    for (let link = id; link !== NO_PARENT; link = this.rows.parents[link] - 1)
      trajectory.addPose(this.lastPoses, this.poses, SIZE * link);
  }

  /** At the end of a step. */
  advance(): void {
    const { parents, links, highestId } = this.rows;
    if (!this.hasLinks) return;
    this.lastPoses.set(this.poses.subarray(0, this.length));
    this.lastParents = copyStart(this.lastParents, parents as Int32Array, highestId + 1);
    this.lastLinks = links;
  }

  copy({ poses, lastPoses, length, lastParents, lastLinks }: PoseHistory): void {
    this.poses = copyStart(this.poses, poses, length);
    this.lastPoses = copyStart(this.lastPoses, lastPoses, length);
    this.length = length;
    if (this.lastLinks > 0) this.lastParents.fill(0);
    if (lastLinks > 0)
      this.lastParents =
        lastParents.length > this.lastParents.length
          ? lastParents.slice()
          : copyStart(this.lastParents, lastParents, lastParents.length);
    this.lastLinks = lastLinks;
  }

  private writeCache({ ids, poses, faults, firstOfBatch, count }: ParentCache): void {
    for (let entry = firstOfBatch; entry < count; entry++)
      if (faults[entry] === null) this.store(ids[entry], poses, SIZE * entry);
  }

  private store(id: number, from: Float64Array, pose: number): void {
    this.makeRoom(id);
    for (let i = 0; i < SIZE; i++) this.poses[SIZE * id + i] = from[pose + i];
  }

  makeRoom(id: number): void {
    const length = SIZE * (id + 1);
    if (length <= this.length) return;
    this.poses = withRoom(this.poses, length).fill(Number.NaN, this.length, length);
    this.lastPoses = withRoom(this.lastPoses, length).fill(Number.NaN, this.length, length);
    this.length = length;
  }
}
