// The way of a collider whose poses are known, and those of its parents. Each goes from its last pose to its
// present one in its own parent's frame, so a sword at arm's length goes along an arc.

import { LINK, NO_POSE, RECORD_SIZE, type Turns } from "../colliders/turns";
import { ROW_SHIFT } from "../layout";
import { withRoom } from "../lists";
import { treeOf } from "../mask/tree";
import { lengthOf, type Path } from "../query/sweep-to-path";
import { compose, Framer, isFlatRow } from "../transform/compose";
import {
  copyPlacement,
  createPlacement,
  loadPlacement,
  type Placed,
  type Placement,
  translate,
} from "../transform/placed";
import { FRAME_POSE_SIZE, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../transform/pose-batch";

/** The scratch rows: one that is taken up the chain, the frame that takes it, and the mask in the collider's own frame. */
const WORK = 0;
const FRAME = 1;
const LOCAL = 2;
const IDENTITY = [1, 0, 0, 1, 0, 0, 0, 0];
/** A level of the chain is a present pose, and then its change. */
const CHANGE = FRAME_POSE_SIZE;
const LEVEL_SIZE = 2 * FRAME_POSE_SIZE;

export class PosePath implements Path {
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
  readChain(id: number, { poses, lastPoses }: Turns): boolean {
    this.length = 0;
    this.isShift = true;
    for (let at = RECORD_SIZE * id; at >= 0; at = RECORD_SIZE * (poses[at + LINK] - 2)) {
      if (at >= poses.length || poses[at + LINK] === NO_POSE || poses[at + LINK] !== lastPoses[at + LINK]) return false;
      this.addLevel(poses, lastPoses, at);
    }
    return true;
  }

  /** Follows `readChain`. */
  set(id: number, { poses, lastPoses }: Turns, from: Placed, to: Placed): this {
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
    shift.x = placed.x - this.rows[6];
    shift.y = placed.y - this.rows[7];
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
