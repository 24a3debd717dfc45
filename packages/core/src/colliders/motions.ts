// The table's loops over what moved since the last step.

import type { Motion } from "../geometry";
import { BOX_SHIFT, CHANGED, JUMPED, ROW_SHIFT } from "../layout";
import { INDEX_BITS } from "../limits";
import type { IntList } from "../lists";
import type { Mask } from "../mask/mask";
import { fitBox } from "../transform/bounds";
import type { RowBatch } from "./batch";
import { NO_SLOT, type Rows } from "./rows";

/** For an id that has a slot, before its placement changes. */
export function mark(rows: Rows, id: number, what: number): void {
  const { marks, marked, slots, starts, placements } = rows;
  if (marks[id] === 0) {
    const slot = (slots[id] - 1) & INDEX_BITS;
    marked.push(id);
    starts[2 * slot] = placements[(slot << ROW_SHIFT) + 6];
    starts[2 * slot + 1] = placements[(slot << ROW_SHIFT) + 7];
  }
  marks[id] |= what;
}

/** Lists the slots whose placements differed in `moved`. The loop calls nothing, so each array is checked once. */
export function writePlacements(rows: Rows, { count, ids, slots, placements: source }: RowBatch, moved: IntList): void {
  const { marks, marked, starts, placements } = rows;
  moved.reserve(count);
  marked.reserve(count);
  const { items: movedSlots } = moved;
  const { items: markedIds } = marked;
  let movedCount = moved.count;
  let markedCount = marked.count;
  for (let i = 0, end = count & 0xffff; i < end; i++) {
    if (slots[i] === NO_SLOT) continue;
    const slot = slots[i] & INDEX_BITS;
    const from = i << ROW_SHIFT;
    const to = slot << ROW_SHIFT;
    const a = source[from];
    const b = source[from + 1];
    const c = source[from + 2];
    const d = source[from + 3];
    const e = source[from + 4];
    const f = source[from + 5];
    const x = source[from + 6];
    const y = source[from + 7];
    const lastX = placements[to + 6];
    const lastY = placements[to + 7];
    const isInPlace = lastX === x && lastY === y && placements[to + 4] === e && placements[to + 5] === f;
    if (
      isInPlace &&
      placements[to] === a &&
      placements[to + 1] === b &&
      placements[to + 2] === c &&
      placements[to + 3] === d
    )
      continue;
    const id = ids[i] & INDEX_BITS;
    if (marks[id] === 0) {
      markedIds[markedCount++] = id;
      starts[2 * slot] = lastX;
      starts[2 * slot + 1] = lastY;
    }
    marks[id] |= CHANGED;
    placements[to] = a;
    placements[to + 1] = b;
    placements[to + 2] = c;
    placements[to + 3] = d;
    placements[to + 4] = e;
    placements[to + 5] = f;
    placements[to + 6] = x;
    placements[to + 7] = y;
    movedSlots[movedCount++] = slot;
  }
  moved.count = movedCount;
  marked.count = markedCount;
}

export function fitBoxes({ shapes, placements, boxes }: Rows, masks: readonly Mask[], { items, count }: IntList): void {
  for (let i = 0; i < count; i++) fitBox(masks[shapes[items[i]]], placements, boxes, items[i]);
}

/**
 * Lists the ids of all that travelled, apart from `drift`. It stretches the boxes of those that went no farther
 * than their own size back over their paths, and lists the slots of the others in `far`.
 */
export function coverShortPaths(rows: Rows, drift: Motion, travelled: IntList, far: IntList): void {
  const { slots, marks, marked, boxes, placements, starts } = rows;
  const { items, count } = marked;
  travelled.reserve(count);
  for (let i = 0; i < count; i++) {
    const id = items[i] & INDEX_BITS;
    if (slots[id] === 0) continue;
    const slot = (slots[id] - 1) & INDEX_BITS;
    const hasTravelled = (marks[id] & (CHANGED | JUMPED)) === CHANGED;
    const dx = (hasTravelled ? placements[(slot << ROW_SHIFT) + 6] - starts[2 * slot] : 0) - drift.dx;
    const dy = (hasTravelled ? placements[(slot << ROW_SHIFT) + 7] - starts[2 * slot + 1] : 0) - drift.dy;
    if (dx === 0 && dy === 0) continue;
    travelled.items[travelled.count++] = id;
    const box = slot << BOX_SHIFT;
    if (Math.abs(dx) + Math.abs(dy) > boxes[box + 2] - boxes[box] + (boxes[box + 3] - boxes[box + 1])) {
      far.push(slot);
    } else {
      boxes[box + 2 * +(dx < 0)] -= dx;
      boxes[box + 2 * +(dy < 0) + 1] -= dy;
    }
  }
}

export function shift(rows: Rows, slot: number, dx: number, dy: number): void {
  mark(rows, rows.ids[slot], CHANGED);
  for (let at = (slot << ROW_SHIFT) + 4; at < (slot + 1) << ROW_SHIFT; at += 2) {
    rows.placements[at] += dx;
    rows.placements[at + 1] += dy;
  }
}

/** Whether a slot has the turn and scale of this placement's row. */
export function isTurnedAs({ placements }: Rows, slot: number, row: Float64Array): boolean {
  for (let i = 0; i < 4; i++) if (placements[(slot << ROW_SHIFT) + i] !== row[i]) return false;
  return true;
}
