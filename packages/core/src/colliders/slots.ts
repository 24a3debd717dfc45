// How ids get slots, and give them up.
//
//   FREE --occupy--> in use --vacate--> KEPT --release--> FREE
//                       ^------occupy-----'   for an id that was only suspended

import { CHANGED, CONTINUOUS, JUMPED, REMOVED, VOID } from "../layout";
import { END } from "../linked-lists";
import { mark } from "./motions";
import { FREE, KEPT, NO_SLOT, type Rows } from "./rows";

/** Returns the id's slot. One that was suspended goes on as it was, and any other is a new collider. */
export function occupy(rows: Rows, id: number): number {
  rows.admit(id);
  const isNew = !rows.suspended.delete(id);
  const slot = isNew ? takeSlot(rows, id) : rows.formerSlots[id] - 1;
  rows.resizeSlots(rows.slotCount);
  rows.slots[id] = slot + 1;
  rows.ids[slot] = id;
  rows.size++;
  if (isNew) {
    rows.epochs[slot] = ++rows.lastEpoch;
    mark(rows, id, JUMPED);
  }
  return slot;
}

export function vacate(rows: Rows, slot: number): void {
  const id = rows.ids[slot];
  mark(rows, id, CHANGED);
  rows.continuous -= rows.flags[slot] & CONTINUOUS;
  rows.flags[slot] = VOID;
  rows.ids[slot] = KEPT;
  rows.slots[id] = 0;
  rows.size--;
  rows.formerSlots[id] = slot + 1;
}

/** Returns the slot that was kept for the id. */
export function release(rows: Rows, id: number): number {
  const slot = rows.formerSlots[id] - 1;
  rows.marks[id] |= REMOVED;
  rows.ids[slot] = FREE;
  rows.freeSlots.add(0, slot);
  return slot;
}

/** An id that comes back gets its old slot if it can, which keeps the rows in the order of the game's columns. */
function takeSlot(rows: Rows, id: number): number {
  const former = rows.formerSlots[id] - 1;
  const slot = former !== NO_SLOT && rows.ids[former] === FREE ? former : rows.freeSlots.firstOf(0);
  if (slot === END) return rows.slotCount++;
  rows.freeSlots.remove(0, slot);
  return slot;
}
