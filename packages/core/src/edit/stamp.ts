import { noteEdit, paintWord } from "../mask/edits";
import { Node } from "../mask/node";
import { place } from "../transform/place";
import { checkPlaced, type Placed } from "../transform/placed";
import { checkBoolean } from "./check";
import { Cover } from "./cover";
import { CORNER } from "./piece";

/**
 * Sets each pixel of target's mask whose centre lies in `brush`. Returns how many changed.
 * The two may share a mask: the brush is then the mask as it was before the call.
 */
export function stamp(target: Placed, brush: Placed, solid: boolean): number {
  checkPlaced("target", target);
  checkPlaced("brush", brush);
  checkBoolean("solid", solid);
  const { mask } = target;
  const cover = new Cover(target, new Node().set(0, 0, mask.width, mask.height), brush);
  if (brush.mask === mask) {
    const { mask: covered, x, y } = cover.toPiece();
    return stamp(place(mask, CORNER), place(covered, { x, y }), solid);
  }

  let changed = 0;
  cover.forEachWord((row, word, pixels) => {
    changed += paintWord(mask, row, word, pixels, solid);
  });
  noteEdit(mask, changed);
  return changed;
}
