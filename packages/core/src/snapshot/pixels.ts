// The masks of a snapshot, each with a revision that stands for its pixels then. Nothing is copied until it is needed.

import type { Shapes } from "../colliders/shapes";
import { copyMask } from "../edit/copy";
import { revert } from "../mask/edits";
import type { Mask } from "../mask/mask";
import { cloneMask } from "../mask/mask";
import type { Revision } from "../mask/revision";
import { revisionOf } from "../mask/revision";
import { treeOf } from "../mask/tree";
import { NO_MASK } from "../transform/placed";

/** By space, and then by a game's mask: the copy that shows that mask's past there. */
const copies = new WeakMap<Shapes, WeakMap<Mask, Mask>>();

export class SavedPixels {
  /** By shape. One that no collider held has NO_MASK. */
  private readonly masks: Mask[] = [];
  private readonly revisions: Revision[] = [];
  private readonly restored: Mask[] = [];
  private owner: WeakRef<Shapes> | undefined;

  save(shapes: Shapes): void {
    const { masks, revisions } = this;
    if (this.owner?.deref() !== shapes) this.owner = new WeakRef(shapes);
    for (let shape = 0; shape < shapes.masks.length; shape++) {
      masks[shape] = shapes.isHeld(shape) ? shapes.masks[shape] : NO_MASK;
      revisions[shape] = revisionOf(masks[shape]);
    }
    masks.length = revisions.length = shapes.masks.length;
  }

  /** The masks, with their pixels as they were. Only the space that took the snapshot may edit the game's own. */
  restore(shapes: Shapes): readonly Mask[] {
    const { masks, revisions, restored } = this;
    for (let shape = 0; shape < masks.length; shape++) {
      const mask = masks[shape];
      restored[shape] = mask;
      if (revisions[shape].edits.length > 0) {
        if (this.owner?.deref() !== shapes) restored[shape] = copyFor(shapes, mask);
        revert(mask, revisions[shape], restored[shape]);
        if (restored[shape] === mask) revisions[shape] = revisionOf(mask);
      }
      treeOf(restored[shape]);
    }
    restored.length = masks.length;
    return restored;
  }
}

/** The same copy each time, so that only the chunks which differ are built again. */
function copyFor(shapes: Shapes, mask: Mask): Mask {
  const known = copies.get(shapes) ?? new WeakMap<Mask, Mask>();
  const copy = known.get(mask) ?? cloneMask(mask);
  copies.set(shapes, known.set(mask, copy));
  copyMask(mask, copy);
  return copy;
}
