// How an edit becomes known to everything that depends on the mask.

import type { Mask } from "./mask";
import { markStale } from "./tree";

/** Counts the edits of all masks, so that a space learns from one comparison that none of its own changed. */
export const editClock = { ticks: 0 };

/** Every edit ends here, with a rectangle that lies in the mask and holds all the pixels that changed. */
export function noteEdit(mask: Mask, left: number, top: number, right: number, bottom: number): void {
  (mask as { version: number }).version++;
  editClock.ticks++;
  markStale(mask, left, top, right, bottom);
}
