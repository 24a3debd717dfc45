// Each collider's path since the last step: where it starts, and the trajectory from there.

import { ParentCache } from "../colliders/batch";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { readAncestor } from "../columns/parents";
import type { ColumnSource } from "../columns/types";
import { CHANGED, JUMPED, MIRRORS, MIRRORS_KNOWN, ROW_SHIFT, START_FLAGS, UNPLACED, VOID } from "../layout";
import { areAligned } from "../pairwise/pair/aligned";
import type { Trajectory } from "../pairwise/time-of-impact/trajectory";
import { isFlat } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { createPlacement, loadPlacement, takeFlags } from "../transform/placed";
import { FRAME_POSE_SIZE, mirrorsOf, SCALE_X, SCALE_Y } from "../transform/pose-batch";
import { MoveLog } from "./move-log";
import { PoseHistory } from "./poses";

const scratch = Object.freeze({ start: createPlacement(), end: createPlacement(), cache: new ParentCache() });

export class Paths {
  readonly poses: PoseHistory;
  readonly moves = new MoveLog();

  constructor(
    private readonly colliders: Colliders,
    readonly sweepsTurns: boolean,
  ) {
    this.poses = new PoseHistory(colliders.rows);
  }

  /** A new collider's path starts where it is first put. */
  put(id: number, placed: Placed, parent: number): void {
    if (this.colliders.put(id, placed)) this.poses.notePut(id, parent);
  }

  /** Puts a collider where the table has it. */
  putAsRead(id: number): void {
    const { colliders } = this;
    const { marks, parents } = colliders.rows;
    if (colliders.slotOf(id) === NO_SLOT || (marks[id] & UNPLACED) === 0) return;
    this.put(id, colliders.read(colliders.slotOf(id), scratch.start), parents[id] - 1);
  }

  /** Puts an id where its cells say, whether or not it has a mask yet. Without `hasTurn` it starts as it ends turned. */
  putAtCells(id: number, source: ColumnSource, hasTurn: boolean): void {
    const { start, cache } = scratch;
    cache.clear();
    const entry = readAncestor(id, source, cache);
    if (cache.faults[entry] !== null) return;
    const pose = FRAME_POSE_SIZE * entry;
    loadPlacement(cache.frames, entry, start).flat = isFlat(start.matrix);
    start.mirrors = mirrorsOf(cache.poses[pose + SCALE_X], cache.poses[pose + SCALE_Y]);
    if (!hasTurn) start.matrix.a = Number.NaN;
    this.put(id, start, cache.idOf(cache.parents[entry]));
  }

  /** Whether a collider has changed since the last step, and not by a jump. */
  hasPath(slot: number): boolean {
    const { poses } = this;
    const { ids, marks, flags, starts } = this.colliders.rows;
    const id = ids[slot];
    if ((marks[id] & (CHANGED | JUMPED)) !== CHANGED || (flags[slot] & VOID) !== 0) return false;
    if (!poses.isLinked(id)) return true;
    const startFlags = starts[(slot << ROW_SHIFT) + START_FLAGS];
    const isFlipped = (startFlags & flags[slot] & MIRRORS_KNOWN) !== 0 && ((startFlags ^ flags[slot]) & MIRRORS) !== 0;
    return !isFlipped && !poses.hasJumped(id);
  }

  /** One that has no path, or `stands`, is where it is now all along. */
  trajectoryOf(slot: number, out: Trajectory, stands = false): Trajectory {
    const { colliders, poses, moves, sweepsTurns } = this;
    const { ids, parents, starts } = colliders.rows;
    const id = ids[slot];
    const end = colliders.read(slot, scratch.end);
    if (stands || !this.hasPath(slot)) return out.stand(end);
    const start = loadPlacement(starts, slot, scratch.start);
    takeFlags(starts[(slot << ROW_SHIFT) + START_FLAGS], start);
    if (parents[id] !== 0 && poses.knowsChain(id)) {
      poses.addChain(id, out.stand(end));
      out.closeChain(start, sweepsTurns);
    } else out.between(start, end, sweepsTurns && !Number.isNaN(start.matrix.a) && !areAligned(start, end));
    if (moves.corners.size > 0) out.corners = moves.corners.get(id) ?? null;
    return out;
  }
}
