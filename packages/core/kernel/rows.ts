// The table's `writeBatch` and `commit`, for one collider that keeps its filter data.

import { CHANGED, START_FLAGS } from "../src/layout";
import { Shape, Table, word } from "./records";
import { spread } from "./vectors";

/** One sync: what the script asks for, and what it gets back. */
@unmanaged
export class Sync {
  /** By id: 1 for those to be read. The kernel clears it as it goes. */
  wanted: usize;
  /** By slot: set to 1 for those that were. */
  met: usize;
  metCount: i32;
  /** The slots that moved; the ids of those that had no mark before; and the sheets and frames that have no shape yet. */
  moved: usize;
  movedCount: i32;
  marked: usize;
  markedCount: i32;
  missing: usize;
  missingCount: i32;
  /** For each sheet, where its frames' shapes start in this same array, and how many it has. */
  frames: usize;
  sheetCount: u32;
  isInDegrees: i32;
  hasOriginX: i32;
  hasOriginY: i32;
  /** With a parent column, a Joint for each id below `idCount`. Otherwise 0. */
  joints: usize;
  idCount: u32;
  /** How many parts wait for `syncParts`. */
  waiting: i32;
}

export function writeRow(
  table: Table,
  state: Sync,
  id: u32,
  number: u32,
  across: v128,
  down: v128,
  corner: v128,
  place: v128,
): void {
  const slot = word(table.slots, id) - 1;
  const row = changetype<usize>(table.row(slot));
  const last = v128.load(row, 48);
  const isInPlace = v128.and(f64x2.eq(last, place), f64x2.eq(v128.load(row, 32), corner));
  const isTurnedAlike = v128.and(f64x2.eq(v128.load(row), across), f64x2.eq(v128.load(row, 16), down));
  store<u8>(state.met + slot, 1);
  state.metCount++;
  const isReshaped = word(table.shapes, slot) !== number;
  if (i64x2.bitmask(v128.and(isInPlace, isTurnedAlike)) === 3 && !isReshaped) return;
  const marks = load<u8>(table.marks + id);
  store<u8>(table.marks + id, marks | CHANGED);
  if (marks === 0) {
    const start = table.starts + (slot << 6);
    v128.store(start, v128.load(row));
    v128.store(start, v128.load(row, 16), 16);
    store<f64>(start, load<u8>(table.flags + slot), 8 * START_FLAGS);
    v128.store(start, last, 48);
    store<u32>(state.marked + 4 * state.markedCount++, id);
  }
  store<u32>(table.shapes + (slot << 2), number);
  v128.store(row, across);
  v128.store(row, down, 16);
  v128.store(row, corner, 32);
  v128.store(row, place, 48);

  // As in fitBox.
  const shape = word(table.records, number);
  const middle = spread(across, down, v128.load(shape, offsetof<Shape>("middleX")));
  const reach = spread(f64x2.abs(across), f64x2.abs(down), v128.load(shape, offsetof<Shape>("halfWidth")));
  const box = table.box(slot);
  v128.store(box, f64x2.add(corner, f64x2.sub(middle, reach)));
  v128.store(box, f64x2.add(corner, f64x2.add(middle, reach)), 16);
  store<u32>(state.moved + 4 * state.movedCount++, slot);
}
