// The second half of a sync: from poses to rows, for colliders that keep their traits and their parent. Any
// other row is left unmet, for the script.

import { cells, makePoses, ORIGIN_X, ORIGIN_Y, PARENT, POSE_SHIFT, POSES, Pose, poses, X, Y } from "./cells";
import { IN_PARENT, IN_WORLD, jointOf, UNUSABLE } from "./parts";
import { Shape, Table, word } from "./records";
import { Sync, writeRow } from "./rows";
import { mix, xOf, yOf } from "./vectors";

/** Reads `count` ids from `firstId` on, whose cells the script has copied in. */
export function sync(table: Table, state: Sync, firstId: u32, count: u32): void {
  for (let done: u32 = 0; done < count; done += POSES) {
    const some = min<u32>(POSES, count - done);
    makePoses(cells + 8 * done, state.isInDegrees !== 0);
    if (state.joints !== 0) writeFrames(table, state, firstId + done, some, cells + 8 * done);
    writeRows(table, state, firstId + done, some, cells + 8 * done);
  }
  memory.fill(state.wanted + firstId, 0, count);
}

function poseAt(index: u32): Pose {
  return changetype<Pose>(poses + (index << POSE_SHIFT));
}

function cellPair(at: usize, x: usize, y: usize): v128 {
  return v128.load_lane<u64>(at + y, v128.load_zero<u64>(at + x), 1);
}

function pairOf(shape: Shape, offset: usize): v128 {
  return v128.load(changetype<usize>(shape) + offset);
}

/** A flip does not pass on to a part, so it is taken back out. */
function unflipped(vector: v128, flip: v128): v128 {
  return f64x2.add(f64x2.splat(0), v128.xor(vector, i64x2.shl(flip, 63)));
}

function writeFrames(table: Table, state: Sync, firstId: u32, count: u32, firstCell: usize): void {
  for (let i: u32 = 0; i < count; i++) {
    const pose = poseAt(i);
    const joint = jointOf(state, firstId + i);
    const link = word(table.parents, firstId + i);
    const cell = load<f64>(firstCell + 8 * i, PARENT);
    const isSound = i32(i32(pose.sheet) >= 0) & select(i32(cell < 0), i32(cell === f64(link - 1)), link === 0);
    joint.frameAcross = unflipped(pose.across, i64x2.shuffle(pose.flips, pose.flips, 0, 0));
    joint.frameDown = unflipped(pose.down, i64x2.shuffle(pose.flips, pose.flips, 1, 1));
    joint.framePlace = cellPair(firstCell + 8 * i, X, Y);
    joint.state = select(select(IN_WORLD, IN_PARENT, link === 0), UNUSABLE, isSound);
    joint.shape = 0;
  }
}

/** The shape of a frame. It is 0, which has no record, for one that the script has not entered. */
function shapeOf(state: Sync, sheet: u32, frame: u32): u32 {
  if (sheet >= state.sheetCount || frame >= word(state.frames, 2 * sheet + 1)) return 0;
  return word(state.frames, word(state.frames, 2 * sheet) + frame);
}

function writeRows(table: Table, state: Sync, firstId: u32, count: u32, firstCell: usize): void {
  const hasOrigin = i64x2(-i64(state.hasOriginX), -i64(state.hasOriginY));
  const hasParents = state.joints !== 0;
  for (let i: u32 = 0; i < count; i++) {
    const id = firstId + i;
    const pose = poseAt(i);
    const slot = word(table.slots, id) - 1;
    if (load<u8>(state.wanted + id) === 0 || i32(slot) < 0) continue;
    const layersDiffer = (pose.layer ^ word(table.layers, slot)) | (pose.collidesWith ^ word(table.collidesWith, slot));
    if (layersDiffer | ((pose.sheet >> 24) ^ load<u8>(table.flags + slot))) continue;
    const number = shapeOf(state, pose.sheet & 0xffffff, pose.frame);
    const shape = changetype<Shape>(word(table.records, number));
    if (changetype<usize>(shape) === 0) continue;

    // As in PoseBatch.place.
    const at = firstCell + 8 * i;
    const place = cellPair(at, X, Y);
    const origin = v128.bitselect(
      cellPair(at, ORIGIN_X, ORIGIN_Y),
      pairOf(shape, offsetof<Shape>("originX")),
      hasOrigin,
    );
    const flipped = v128.bitselect(f64x2.sub(f64x2.splat(1), origin), origin, pose.flips);
    const pivot = f64x2.mul(flipped, pairOf(shape, offsetof<Shape>("width")));
    const corner = f64x2.sub(place, mix(pose.across, xOf(pivot), pose.down, yOf(pivot)));
    const joint = jointOf(state, id);
    if (!hasParents || joint.state === IN_WORLD) {
      writeRow(table, state, id, number, pose.across, pose.down, corner, place);
    } else if (joint.state === IN_PARENT) {
      joint.shape = number;
      joint.across = pose.across;
      joint.down = pose.down;
      joint.corner = corner;
      joint.place = place;
    }
  }
}
