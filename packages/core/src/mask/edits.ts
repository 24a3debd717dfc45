// How pixels change, and how that becomes known to everything that depends on the mask. Painting marks
// only the chunks in which a pixel did change, so a thin diagonal cut does not cost its whole box.

import { countBits, spanBits } from "./bits";
import { cloneMask, type Mask } from "./mask";
import { forEachChange, noteChange, type Revision } from "./revision";
import { markStale } from "./tree";

/** Makes `pixels`, which lie inside the mask, solid or empty in a row's `word`th word. Returns how many changed. */
export function paintWord(mask: Mask, row: number, word: number, pixels: number, solid: boolean): number {
  const index = row * mask.stride + word;
  const changes = pixels & (solid ? ~mask.bits[index] : mask.bits[index]);
  if (changes === 0) return 0;
  mask.bits[index] ^= changes;
  if (mask.revision !== null) noteChange(mask, mask.revision, index, changes);
  markStale(mask, word << 5, row);
  return countBits(changes);
}

/** Paints a row of the mask from column `from` up to, but not at, `to`, clipped at the sides. Returns how many changed. */
export function paintSpan(mask: Mask, row: number, from: number, to: number, solid: boolean): number {
  const left = Math.max(from, 0);
  const right = Math.min(to, mask.width);
  if (left >= right) return 0;
  let changed = 0;
  for (let word = left >> 5; word << 5 < right; word++) {
    changed += paintWord(mask, row, word, spanBits(word, left | 0, right | 0), solid);
  }
  return changed;
}

/** Every edit ends here, with the number of pixels that it changed. One that changed none leaves no trace. */
export function noteEdit(mask: Mask, changed: number): void {
  if (changed === 0) return;
  (mask as { version: number }).version++;
  mask.watchers?.tell(mask);
}

/** The mask itself if it has not been edited since, and otherwise a copy with the pixels that it had. */
export function maskAt(mask: Mask, revision: Revision): Mask {
  if (revision.edits.length === 0) return mask;
  const old = cloneMask(mask);
  forEachChange(mask, revision, (index, changes) => {
    old.bits[index] ^= changes;
  });
  return old;
}

/** Gives `target`, which is the mask or has its present pixels, those of a revision. Only what differs is edited. */
export function revert(mask: Mask, revision: Revision, target: Mask): void {
  const differences = new Map<number, number>();
  forEachChange(mask, revision, (index, changes) => differences.set(index, (differences.get(index) ?? 0) ^ changes));
  let changed = 0;
  for (const [index, changes] of differences) {
    const row = (index / mask.stride) | 0;
    const word = index - row * mask.stride;
    const solid = target.bits[index];
    changed +=
      paintWord(target, row, word, changes & solid, false) + paintWord(target, row, word, changes & ~solid, true);
  }
  noteEdit(target, changed);
}
