// Poses to matrices, many at a time: the one place where a pose gets its meaning.
//
//   world = (x, y) + rotate(scale(flip(pixel) - origin × size))

import { FLAT, MIRROR_X, MIRROR_Y, MIRRORS_KNOWN, ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { INDEX_BITS, MIN_SCALE } from "../limits";
import type { Mask } from "../mask/mask";
import { loadPlacement, NO_MASK, type Placement, takeFlags } from "./placed";
import { Turn } from "./turn";

/** A pose is a run of numbers in this order, with nothing left out. Flips are 0 or 1. */
export const X = 0;
export const Y = 1;
export const ROTATION = 2;
export const SCALE_X = 3;
export const SCALE_Y = 4;
export const ORIGIN_X = 5;
export const ORIGIN_Y = 6;
export const FLIP_X = 7;
export const FLIP_Y = 8;
export const POSE_SIZE = 9;
/** What a parent passes on is the start of a pose, up to the scale. */
export const FRAME_POSE_SIZE = 5;

export function mirrorsOf(scaleX: number, scaleY: number): number {
  return MIRRORS_KNOWN | (MIRROR_X * +(scaleX < 0)) | (MIRROR_Y * +(scaleY < 0));
}

export class PoseBatch {
  count = 0;
  readonly masks: Mask[];
  readonly poses: Float64Array;
  /** What `place` makes of each pose: its placement's row, and the flags that go with that. */
  readonly placements: Float64Array;
  readonly poseFlags: Uint8Array;
  private readonly angle = { rotation: 0 };
  private readonly turn = new Turn();

  constructor(room: number) {
    this.masks = Array.from({ length: room }, () => NO_MASK);
    this.poses = new Float64Array(POSE_SIZE * room);
    this.placements = new Float64Array(room << ROW_SHIFT);
    this.poseFlags = new Uint8Array(room);
  }

  read(index: number, out: Placement): Placement {
    out.mask = this.masks[index];
    takeFlags(this.poseFlags[index], out);
    return loadPlacement(this.placements, index, out);
  }

  place(): void {
    const { masks, poses, placements, poseFlags, angle, turn } = this;
    for (let i = 0, count = this.count & 0xffff; i < count; i++) {
      const pose = POSE_SIZE * i;
      angle.rotation = poses[pose + ROTATION];
      const { cos, sin } = turn.set(angle);
      // A flip is a mirror about the origin, with the origin taken from the frame's other side.
      const flipX = poses[pose + FLIP_X] !== 0;
      const flipY = poses[pose + FLIP_Y] !== 0;
      const scaleX = flipX ? -poses[pose + SCALE_X] : poses[pose + SCALE_X];
      const scaleY = flipY ? -poses[pose + SCALE_Y] : poses[pose + SCALE_Y];
      const pivotX = (flipX ? 1 - poses[pose + ORIGIN_X] : poses[pose + ORIGIN_X]) * masks[i].width;
      const pivotY = (flipY ? 1 - poses[pose + ORIGIN_Y] : poses[pose + ORIGIN_Y]) * masks[i].height;
      const x = poses[pose + X];
      const y = poses[pose + Y];
      // Starting from 0 turns -0 into 0.
      const a = 0 + cos * scaleX;
      const b = 0 + sin * scaleX;
      const c = 0 - sin * scaleY;
      const d = 0 + cos * scaleY;
      const row = (i & INDEX_BITS) << ROW_SHIFT;
      placements[row] = a;
      placements[row + 1] = b;
      placements[row + 2] = c;
      placements[row + 3] = d;
      placements[row + ROW_E] = x - (a * pivotX + c * pivotY);
      placements[row + ROW_F] = y - (b * pivotX + d * pivotY);
      placements[row + ROW_X] = x;
      placements[row + ROW_Y] = y;
      poseFlags[i] =
        (FLAT * (+(Math.abs(scaleX) < MIN_SCALE) | +(Math.abs(scaleY) < MIN_SCALE))) | mirrorsOf(scaleX, scaleY);
    }
  }
}
