// The way that one collider took since the last step: a straight line, with any turn and any corners on top.

import type { RowsView } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import { CHANGED, JUMPED, ROW_SHIFT, ROW_X, ROW_Y, VOID } from "../layout";
import { withRoom } from "../lists";
import { treeOf } from "../mask/tree";
import { type Path, StraightPath } from "../pairwise/time-of-impact/path";
import { Box } from "../transform/bounds";
import { compose, Framer, isFlatRow } from "../transform/compose";
import { lengthOf } from "../transform/matrix";
import {
  copyPlacement,
  createPlacement,
  loadMatrix,
  loadPlacement,
  type Placed,
  type Placement,
  translate,
} from "../transform/placed";
import { FRAME_POSE_SIZE, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../transform/pose-batch";
import type { CornerLog, Corners } from "./corners";
import { LINK, NO_POSE, type PoseHistory, RECORD_SIZE } from "./poses";

/** How far a collider has travelled since the last step. */
export function readMotion({ ids, marks, placements, starts }: RowsView, slot: number, out: Motion): Motion {
  const hasTravelled = (marks[ids[slot]] & (CHANGED | JUMPED)) === CHANGED;
  const row = slot << ROW_SHIFT;
  out.dx = hasTravelled ? placements[row + ROW_X] - starts[2 * slot] : 0;
  out.dy = hasTravelled ? placements[row + ROW_Y] - starts[2 * slot + 1] : 0;
  return out;
}

export class Trajectory implements Path {
  /** Where it is now, and the straight line there. */
  readonly end = createPlacement();
  readonly motion: Motion = { dx: 0, dy: 0 };
  /** The whole way but for the corners, if that is more than the straight line. */
  turn: Path | null = null;
  corners: Corners | undefined;
  private readonly start = createPlacement();
  private readonly byMatrices = new StraightPath();
  private readonly byPoses = new PoseChain();
  private readonly offset: Motion = { dx: 0, dy: 0 };
  private readonly startBox = new Box();

  constructor(
    private readonly colliders: Colliders,
    private readonly history: PoseHistory | null,
    private readonly cornerLog: CornerLog,
  ) {}

  set(slot: number): this {
    const { colliders, history } = this;
    const { rows } = colliders;
    const { byId } = this.cornerLog;
    colliders.read(slot, this.end);
    readMotion(rows, slot, this.motion);
    const hasTravelled = (rows.marks[rows.ids[slot]] & (CHANGED | JUMPED)) === CHANGED;
    this.corners = byId.size > 0 && hasTravelled ? byId.get(rows.ids[slot]) : undefined;
    this.turn =
      history !== null && hasTravelled && (rows.flags[slot] & VOID) === 0 ? this.findTurn(slot, history) : null;
    return this;
  }

  /** The fraction of the first corner after this one, or 1. */
  cornerAfter(fraction: number): number {
    return this.corners === undefined ? 1 : this.corners.cornerAfter(fraction);
  }

  /** From the present place to that at a fraction, for a trajectory that has no turn. */
  offsetAt(fraction: number, out: Motion): Motion {
    out.dx = -this.motion.dx * (1 - fraction);
    out.dy = -this.motion.dy * (1 - fraction);
    this.corners?.addOffset(fraction, out);
    return out;
  }

  at(fraction: number, out: Placement): Placement {
    const { turn, offset } = this;
    if (turn === null) {
      this.offsetAt(fraction, offset);
      return translate(copyPlacement(this.end, out), offset.dx, offset.dy);
    }
    offset.dx = offset.dy = 0;
    this.corners?.addOffset(fraction, offset);
    return translate(turn.at(fraction, out), offset.dx, offset.dy);
  }

  travel(from: number, to: number): number {
    const plain = this.turn?.travel(from, to) ?? lengthOf(this.motion.dx, this.motion.dy) * (to - from);
    return plain + 2 * (this.corners?.length ?? 0) * (to - from);
  }

  stray(from: number, to: number): number {
    const { turn, corners } = this;
    const atCorners = corners !== undefined && corners.cornerAfter(from) < to ? corners.length * (to - from) : 0;
    return (turn?.stray(from, to) ?? 0) + atCorners;
  }

  /** A box round the present place which, drawn back along the straight line, covers the whole trajectory. */
  fit(out: Box): Box {
    const { turn, corners, motion } = this;
    out.around(this.end);
    if (turn !== null) {
      const first = this.startBox.around(translate(turn.at(0, this.start), motion.dx, motion.dy));
      out.minX = Math.min(out.minX, first.minX);
      out.minY = Math.min(out.minY, first.minY);
      out.maxX = Math.max(out.maxX, first.maxX);
      out.maxY = Math.max(out.maxY, first.maxY);
      out.grow(turn.stray(0, 1));
    }
    const { minX, minY, maxX, maxY } = out;
    for (let i = 0; corners !== undefined && i < corners.xs.length; i++) {
      out.minX = Math.min(out.minX, minX + corners.xs[i]);
      out.minY = Math.min(out.minY, minY + corners.ys[i]);
      out.maxX = Math.max(out.maxX, maxX + corners.xs[i]);
      out.maxY = Math.max(out.maxY, maxY + corners.ys[i]);
    }
    return out;
  }

  /** Poses say more than matrices: which axis was mirrored, and how each parent turned. */
  private findTurn(slot: number, history: PoseHistory): Path | null {
    const { start, end, motion, byPoses, byMatrices } = this;
    const { ids, placements } = this.colliders.rows;
    let isSame = motion.dx === 0 && motion.dy === 0;
    for (let at = slot << ROW_SHIFT; at < (slot << ROW_SHIFT) + 4; at++) {
      isSame &&= placements[at] === history.lastPlacements[at];
    }
    if (isSame) return null;
    translate(copyPlacement(end, start), -motion.dx, -motion.dy);
    if (byPoses.readChain(ids[slot], history))
      return byPoses.isShift ? null : byPoses.set(ids[slot], history, start, end);
    loadMatrix(history.lastPlacements, slot, start.matrix);
    return byMatrices.set(start, end).isShift ? null : byMatrices;
  }
}

/** The scratch rows: one that is taken up the chain, the frame that takes it, and the mask in the collider's own frame. */
const WORK = 0;
const FRAME = 1;
const LOCAL = 2;
const IDENTITY = [1, 0, 0, 1, 0, 0, 0, 0];
/** A level of the chain is a present pose, and then its change. */
const CHANGE = FRAME_POSE_SIZE;
const LEVEL_SIZE = 2 * FRAME_POSE_SIZE;

/** Each link goes from its last pose to its present one in its parent's frame, so a sword at arm's length goes along an arc. */
class PoseChain implements Path {
  /** Whether it only goes straight from where it was. */
  isShift = true;
  /** From the collider up to its root. */
  private levels = new Float64Array(0);
  private length = 0;
  /** Bounds for any solid point, with the whole step as the unit of time. */
  private speed = 0;
  private acceleration = 0;
  /** What `move` has added to the poses' places, at the start and at the end. */
  private readonly firstShift = { x: 0, y: 0 };
  private readonly lastShift = { x: 0, y: 0 };
  private readonly end = createPlacement();
  private readonly rows = new Float64Array(3 << ROW_SHIFT);
  private readonly pose = new Float64Array(FRAME_POSE_SIZE);
  private readonly framer = new Framer();

  /** Returns false if a pose is unknown, or a parent is another than at the last step. */
  readChain(id: number, { poses, lastPoses }: PoseHistory): boolean {
    this.length = 0;
    this.isShift = true;
    for (let at = RECORD_SIZE * id; at >= 0; at = RECORD_SIZE * (poses[at + LINK] - 2)) {
      if (at >= poses.length || poses[at + LINK] === NO_POSE || poses[at + LINK] !== lastPoses[at + LINK]) return false;
      this.addLevel(poses, lastPoses, at);
    }
    return true;
  }

  /** Follows `readChain`. */
  set(id: number, { poses, lastPoses }: PoseHistory, from: Placed, to: Placed): this {
    copyPlacement(to, this.end);
    this.findShift(id, lastPoses, from, this.firstShift);
    this.findShift(id, poses, to, this.lastShift);
    this.findLocal();
    this.findBounds();
    return this;
  }

  at(fraction: number, out: Placement): Placement {
    const { levels, rows, pose, firstShift, lastShift } = this;
    const rest = 1 - fraction;
    copyPlacement(this.end, out);
    if (rest === 0) return out;
    rows.copyWithin(WORK << ROW_SHIFT, LOCAL << ROW_SHIFT);
    for (let level = 0; level < this.length; level += LEVEL_SIZE) {
      for (let i = 0; i < FRAME_POSE_SIZE; i++) pose[i] = levels[level + i] - rest * levels[level + CHANGE + i];
      this.lift(pose, 0);
    }
    loadPlacement(rows, WORK, out).flat = isFlatRow(rows, WORK);
    return translate(out, rest * firstShift.x + fraction * lastShift.x, rest * firstShift.y + fraction * lastShift.y);
  }

  travel(from: number, to: number): number {
    return this.speed * (to - from);
  }

  stray(from: number, to: number): number {
    return (this.acceleration * (to - from) * (to - from)) / 8;
  }

  /** The angle goes the shorter way round, and a scale has its present sign all the way. */
  private addLevel(poses: Float64Array, lastPoses: Float64Array, at: number): void {
    const level = this.length;
    this.length += LEVEL_SIZE;
    this.levels = withRoom(this.levels, this.length);
    for (let i = 0; i < FRAME_POSE_SIZE; i++) {
      const now = poses[at + i];
      const last = lastPoses[at + i];
      const isMirrored = i >= SCALE_X && now * last < 0;
      let change = isMirrored ? now + last : now - last;
      if (i === ROTATION) change -= 2 * Math.PI * Math.round(change / (2 * Math.PI));
      this.levels[level + i] = now;
      this.levels[level + CHANGE + i] = change;
      // A parent that is mirrored makes its parts start somewhere else.
      if ((i >= ROTATION && change !== 0) || (isMirrored && level > 0)) this.isShift = false;
    }
  }

  /** Takes the work row out of the frame of this pose. */
  private lift(poses: Float64Array, at: number): void {
    this.framer.place(poses, at, this.rows, FRAME);
    compose(this.rows, FRAME, this.rows, WORK);
  }

  /** Leaves the collider's frame in the work row. */
  private findShift(id: number, poses: Float64Array, placed: Placed, shift: { x: number; y: number }): void {
    this.rows.set(IDENTITY);
    for (let at = RECORD_SIZE * id; at >= 0; at = RECORD_SIZE * (poses[at + LINK] - 2)) this.lift(poses, at);
    shift.x = placed.x - this.rows[ROW_X];
    shift.y = placed.y - this.rows[ROW_Y];
  }

  /** Undoes the present frame, which leaves the flips and the origin. */
  private findLocal(): void {
    const { rows } = this;
    const { matrix, x, y } = this.end;
    const local = LOCAL << ROW_SHIFT;
    const determinant = rows[0] * rows[3] - rows[1] * rows[2];
    for (let i = 0; i < 6; i += 2) {
      const worldX = i === 0 ? matrix.a : i === 2 ? matrix.c : matrix.e - x;
      const worldY = i === 0 ? matrix.b : i === 2 ? matrix.d : matrix.f - y;
      rows[local + i] = (rows[3] * worldX - rows[2] * worldY) / determinant || 0;
      rows[local + i + 1] = (rows[0] * worldY - rows[1] * worldX) / determinant || 0;
    }
  }

  /** Carries bounds on a point's distance, speed and acceleration up the chain, by the product rule. */
  private findBounds(): void {
    const { levels, firstShift, lastShift } = this;
    let radius = this.localRadius();
    let speed = 0;
    let acceleration = 0;
    for (let now = 0; now < this.length; now += LEVEL_SIZE) {
      const change = now + CHANGE;
      const angle = Math.abs(levels[change + ROTATION]);
      const growth = Math.max(Math.abs(levels[change + SCALE_X]), Math.abs(levels[change + SCALE_Y]));
      const scale = Math.max(Math.abs(levels[now + SCALE_X]), Math.abs(levels[now + SCALE_Y])) + growth;
      const motion = lengthOf(levels[change + X], levels[change + Y]);
      const rate = angle * scale + growth;
      acceleration = angle * (rate + growth) * radius + 2 * rate * speed + scale * acceleration;
      speed = motion + rate * radius + scale * speed;
      radius = lengthOf(levels[now + X], levels[now + Y]) + motion + scale * radius;
    }
    this.speed = speed + lengthOf(lastShift.x - firstShift.x, lastShift.y - firstShift.y);
    this.acceleration = acceleration;
  }

  private localRadius(): number {
    const { rows } = this;
    const { left, top, right, bottom } = treeOf(this.end.mask).root;
    const local = LOCAL << ROW_SHIFT;
    let radius = 0;
    for (let corner = 0; corner < 4; corner++) {
      const column = corner & 1 ? right : left;
      const row = corner & 2 ? bottom : top;
      const x = rows[local] * column + rows[local + 2] * row + rows[local + 4];
      const y = rows[local + 1] * column + rows[local + 3] * row + rows[local + 5];
      radius = Math.max(radius, lengthOf(x, y));
    }
    return radius;
  }
}
