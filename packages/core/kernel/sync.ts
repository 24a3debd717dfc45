// The second half of a sync: from poses to rows, for colliders that keep their filter data and their parent. Any
// other row is left unmet, for the script.

import { FLAT } from "../src/layout";
import { MAX_FACTOR } from "../src/limits";
import {
  axes,
  COLLIDES_WITH,
  FRAME,
  flags,
  flipsOf,
  LAYER,
  makePoses,
  ORIGIN_X,
  ORIGIN_Y,
  PARENT,
  POSES,
  SHEET,
  X,
  Y,
} from "./cells";
import { IN_PARENT, IN_WORLD, jointOf, UNUSABLE, writePart } from "./parts";
import { Shape, Table, word } from "./records";
import { Sync, writeRow } from "./rows";
import { spread } from "./vectors";

const ONES = memory.data<f64>([1, 1], 16);

/** Reads `count` ids from `firstId` on, whose cells the script has copied in. */
export function sync(table: Table, state: Sync, firstId: u32, count: u32): void {
  for (let first: u32 = 0; first < count; first += POSES) {
    const some = min<u32>(POSES, count - first);
    makePoses(first, some, state.isInDegrees !== 0);
    if (state.joints !== 0) writeFrames(table, state, firstId, first, some);
    writeRows(table, state, firstId, first, some);
  }
}

function cellPair(cell: u32, x: usize, y: usize): v128 {
  return v128.load_lane<u64>((cell << 3) + y, v128.load_zero<u64>((cell << 3) + x), 1);
}

/** A flip does not pass on to a part, so it is taken back out. */
function unflipped(vector: v128, flip: v128): v128 {
  return f64x2.add(f64x2.splat(0), v128.xor(vector, i64x2.shl(flip, 63)));
}

function writeFrames(table: Table, state: Sync, firstId: u32, first: u32, count: u32): void {
  for (let pose: u32 = 0, cell = first; pose < count; pose++, cell++) {
    const joint = jointOf(state, firstId + cell);
    const link = word(table.parents, firstId + cell);
    const parent = load<f64>(cell << 3, PARENT);
    const flips = flipsOf(pose);
    const keepsParent = select(i32(parent < 0), i32(parent === f64(link - 1)), link === 0);
    joint.frameAcross = unflipped(v128.load(pose << 5, axes), i64x2.shuffle(flips, flips, 0, 0));
    joint.frameDown = unflipped(v128.load(pose << 5, axes + 16), i64x2.shuffle(flips, flips, 1, 1));
    joint.framePlace = cellPair(cell, X, Y);
    const isSound = keepsParent & i32((load<u8>(pose, flags) & FLAT) === 0);
    joint.state = select(select(IN_WORLD, IN_PARENT, link === 0), UNUSABLE, isSound);
    joint.shape = 0;
  }
}

/** The shape of a cell's frame. It is 0 for one that has none yet, and the script is then asked to enter that frame. */
function shapeOf(state: Sync, cell: u32): u32 {
  const frames = state.frames;
  const sheet = load<u32>(cell << 2, SHEET);
  const frame = load<u32>(cell << 2, FRAME);
  if (sheet >= state.sheetCount || frame >= load<u32>(frames + (sheet << 3), 4)) return 0;
  const number = word(frames, load<u32>(frames + (sheet << 3)) + frame);
  if (number === 0) store<u64>(state.missing + (state.missingCount++ << 3), u64(sheet) | (u64(frame) << 32));
  return number;
}

/** The joint of a higher id may still be the last sync's. */
function isInWorld(state: Sync, parent: u32, id: u32): bool {
  return parent < id && jointOf(state, parent).state === IN_WORLD;
}

function writeRows(table: Table, state: Sync, firstId: u32, first: u32, count: u32): void {
  for (let pose: u32 = 0, cell = first; pose < count; pose++, cell++) {
    const id = firstId + cell;
    const slot = word(table.slots, id) - 1;
    if (load<u8>(state.wanted + id) === 0) continue;
    store<u8>(state.wanted + id, 0);
    if (i32(slot) < 0) continue;
    const differs =
      (load<u32>(cell << 2, LAYER) ^ word(table.layers, slot)) |
      (load<u32>(cell << 2, COLLIDES_WITH) ^ word(table.collidesWith, slot)) |
      (load<u8>(pose, flags) ^ load<u8>(table.flags + slot));
    if (differs) continue;
    const number = inline.always(shapeOf(state, cell));
    const shape = word(table.records, number);
    if (shape === 0) continue;

    // As in PoseBatch.place.
    let origin = v128.load(shape, offsetof<Shape>("originX"));
    if (state.hasOriginX | state.hasOriginY) {
      origin = v128.bitselect(cellPair(cell, ORIGIN_X, ORIGIN_Y), origin, i64x2(-state.hasOriginX, -state.hasOriginY));
      if (!i64x2.all_true(f64x2.le(f64x2.abs(origin), f64x2.splat(MAX_FACTOR)))) continue;
    }
    const across = v128.load(pose << 5, axes);
    const down = v128.load(pose << 5, axes + 16);
    const place = cellPair(cell, X, Y);
    const flipped = v128.bitselect(f64x2.sub(v128.load(ONES), origin), origin, flipsOf(pose));
    const corner = f64x2.sub(
      place,
      spread(across, down, f64x2.mul(flipped, v128.load(shape, offsetof<Shape>("width")))),
    );
    const joint = jointOf(state, id);
    if (state.joints === 0 || joint.state === IN_WORLD) {
      inline.always(writeRow(table, state, id, number, across, down, corner, place));
    } else if (joint.state === IN_PARENT && isInWorld(state, word(table.parents, id) - 1, id)) {
      writePart(table, state, id, number, across, down, corner, place);
    } else if (joint.state === IN_PARENT) {
      state.waiting++;
      joint.shape = number;
      joint.across = across;
      joint.down = down;
      joint.corner = corner;
      joint.place = place;
    }
  }
}
