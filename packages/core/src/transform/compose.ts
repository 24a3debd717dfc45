// From a parent's frame to the world: the one place where being a part gets its meaning.

import { ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { MAX_FACTOR, MAX_POSITION } from "../limits";
import { Affine, isFlat } from "./matrix";
import { loadMatrix } from "./placed";
import { ROTATION, SCALE_X, SCALE_Y, X, Y } from "./pose-batch";
import { Turn } from "./turn";

/** Takes a placement's row from its parent's frame, which is such a row too, to the world. */
export function compose(frames: Float64Array, parent: number, rows: Float64Array, index: number): void {
  const frame = parent << ROW_SHIFT;
  const row = index << ROW_SHIFT;
  // Two directions, (a, b) and (c, d), and then two points, (e, f) and (x, y). Starting from 0 turns -0 into 0.
  for (let at = row; at < row + 8; at += 2) {
    const x = rows[at];
    const y = rows[at + 1];
    rows[at] = (at < row + 4 ? 0 : frames[frame + ROW_X]) + (frames[frame] * x + frames[frame + 2] * y);
    rows[at + 1] = (at < row + 4 ? 0 : frames[frame + ROW_Y]) + (frames[frame + 1] * x + frames[frame + 3] * y);
  }
}

/** A turned mask at exactly the greatest scale may round to just beyond it. */
const GREATEST = MAX_FACTOR * (1 + 1e-12);

/** Whether a row's origin and scale are within the limits. */
export function isInRange(rows: Float64Array, index: number): boolean {
  const at = index << ROW_SHIFT;
  const factor = Math.max(Math.abs(rows[at]), Math.abs(rows[at + 1]), Math.abs(rows[at + 2]), Math.abs(rows[at + 3]));
  return factor <= GREATEST && Math.abs(rows[at + ROW_X]) <= MAX_POSITION && Math.abs(rows[at + ROW_Y]) <= MAX_POSITION;
}

const scratch = new Affine();

/** Whether a row's matrix leaves the pixels no area. */
export function isFlatRow(rows: Float64Array, index: number): boolean {
  loadMatrix(rows, index, scratch);
  return isFlat(scratch);
}

/** Makes frames: placements that have no mask, and so no origin or flip. */
export class Framer {
  private readonly angle = { rotation: 0 };
  private readonly turn = new Turn();

  /** Writes the frame of the pose that starts at `pose` as the `index`th row. */
  place(poses: Float64Array, pose: number, rows: Float64Array, index: number): void {
    this.angle.rotation = poses[pose + ROTATION];
    const { cos, sin } = this.turn.set(this.angle);
    const row = index << ROW_SHIFT;
    rows[row] = 0 + cos * poses[pose + SCALE_X];
    rows[row + 1] = 0 + sin * poses[pose + SCALE_X];
    rows[row + 2] = 0 - sin * poses[pose + SCALE_Y];
    rows[row + 3] = 0 + cos * poses[pose + SCALE_Y];
    rows[row + ROW_E] = rows[row + ROW_X] = poses[pose + X];
    rows[row + ROW_F] = rows[row + ROW_Y] = poses[pose + Y];
  }
}
