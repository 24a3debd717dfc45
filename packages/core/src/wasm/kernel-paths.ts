// The kernel's share of continuous collision: the boxes round most paths, and most times of impact.

import type { Colliders } from "../colliders/table";
import type { PathKernel } from "../continuous/continuous";
import type { Paths } from "../continuous/paths";
import type { Motion } from "../geometry";
import { IntList, type ListView } from "../lists";
import type { Times } from "../pairwise/time-of-impact/search";
import { Trajectory } from "../pairwise/time-of-impact/trajectory";
import type { Matrix } from "../transform/matrix";
import { storeMatrix } from "../transform/placed";
import {
  COVER,
  COVER_AT,
  HIT,
  IS_SHIFTED,
  IS_TURNED,
  IS_WRITTEN,
  LINK,
  LINKS_AT,
  MAX_LINKS,
  MOVER_AT,
  STANDS,
  TARGET_AT,
  TIMES,
  TIMES_AT,
  TRAJECTORY,
  UNKNOWN,
} from "./binary";
import type { Workspace } from "./workspace";

/** In place of a kind of trajectory, for one that the kernel cannot follow. */
const TOO_INTRICATE = -1;

export class KernelPaths implements PathKernel {
  workspace!: Workspace;
  private readonly rest = new IntList();
  private readonly trajectory = new Trajectory();

  constructor(
    private readonly colliders: Colliders,
    private readonly paths: Paths,
  ) {}

  coverPaths(drift: Motion, swept: IntList): ListView {
    const { paths, rest } = this;
    const { heap, at } = this.workspace;
    const { marked, slots, slotCount } = this.colliders.own;
    heap.bytes.fill(0, at.paths, at.paths + 16 * slotCount);
    for (let i = 0, count = paths.poses.hasLinks || paths.moves.corners.size > 0 ? marked.count : 0; i < count; i++) {
      const id = marked.items[i];
      if (slots[id] !== 0 && !this.isPlain(id)) heap.floats[(at.paths >> 2) + 4 * (slots[id] - 1) + 2] = Infinity;
    }
    heap.writeDouble(COVER_AT + COVER.driftX, drift.dx);
    heap.writeDouble(COVER_AT + COVER.driftY, drift.dy);
    heap.write(COVER_AT + COVER.sweepsTurns, +paths.sweepsTurns);
    heap.write(COVER_AT + COVER.swept, at.moved);
    heap.write(COVER_AT + COVER.rest, at.members);
    heap.copy(marked.items, marked.count, at.members);
    heap.kernel.coverPaths(at.table, marked.count);
    heap.readList(swept, heap.read(COVER_AT + COVER.sweptCount), at.moved);
    return heap.readList(rest, heap.read(COVER_AT + COVER.restCount), at.members);
  }

  findImpact(mover: number, target: number, newness: number, isLeaving: boolean, times: Times): boolean | undefined {
    const { heap, at } = this.workspace;
    const moverKind = newness < 0 ? STANDS : this.kindOf(mover, MOVER_AT);
    const targetKind = newness > 0 ? STANDS : this.kindOf(target, TARGET_AT);
    if (moverKind === TOO_INTRICATE || targetKind === TOO_INTRICATE) return undefined;
    const found = heap.kernel.findImpact(at.table, mover, moverKind, target, targetKind, +isLeaving);
    if (found !== HIT) return found === UNKNOWN ? undefined : false;
    times.free = heap.doubles[(TIMES_AT + TIMES.free) >> 3];
    times.fraction = heap.doubles[(TIMES_AT + TIMES.fraction) >> 3];
    times.overlap = heap.doubles[(TIMES_AT + TIMES.overlap) >> 3];
    return true;
  }

  /** Whether its two rows alone give its trajectory: it has and had no parent, and its way has no corners. */
  private isPlain(id: number): boolean {
    const { poses, moves } = this.paths;
    return !poses.isLinked(id) && !(moves.corners.size > 0 && moves.corners.has(id));
  }

  /** A trajectory that the kernel cannot make is written to the address. */
  private kindOf(slot: number, address: number): number {
    const { paths } = this;
    if (!paths.hasPath(slot)) return STANDS;
    if (this.isPlain(this.colliders.rows.ids[slot])) return paths.sweepsTurns ? IS_TURNED : IS_SHIFTED;
    const { corners, links, linkCount, base, motion, endX, endY, spin, bend, acceleration } = paths.trajectoryOf(
      slot,
      this.trajectory,
    );
    if (corners !== null || linkCount > MAX_LINKS) return TOO_INTRICATE;
    const { heap } = this.workspace;
    this.writeMatrix(address + TRAJECTORY.baseAcross, base);
    heap.writeDouble(address + TRAJECTORY.motion, motion.dx);
    heap.writeDouble(address + TRAJECTORY.motion + 8, motion.dy);
    heap.writeDouble(address + TRAJECTORY.chainEnd, endX);
    heap.writeDouble(address + TRAJECTORY.chainEnd + 8, endY);
    heap.writeDouble(address + TRAJECTORY.spin, spin);
    heap.writeDouble(address + TRAJECTORY.bend, bend);
    heap.writeDouble(address + TRAJECTORY.acceleration, acceleration);
    heap.write(address + TRAJECTORY.linkCount, linkCount);
    for (let i = 0, link = address + LINKS_AT; i < linkCount; i++, link += LINK.BYTES) {
      this.writeMatrix(link + LINK.across, links[i].matrix);
      this.writeMatrix(link + LINK.changeAcross, links[i].change);
      heap.writeDouble(link + LINK.angle, links[i].angle);
    }
    return IS_WRITTEN;
  }

  private writeMatrix(address: number, matrix: Matrix): void {
    storeMatrix(matrix, this.workspace.heap.doubles, address >> 3);
  }
}
