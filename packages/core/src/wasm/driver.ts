// Keeps a space's workspace large enough, and its copies of the masks up to date.

import type { Colliders } from "../colliders/table";
import { ShapeCopies } from "./shapes";
import { type Room, Workspace } from "./workspace";

export class Driver {
  /** Undefined until the kernel is first wanted, and null where there is none to be had. */
  private workspace: Workspace | null | undefined;
  private shapes!: ShapeCopies;
  readonly needs: Room = { slots: 0, ids: 0, shapes: 0, copies: 0, frames: 0, joints: 0 };

  constructor(private readonly colliders: Colliders) {}

  get isRefused(): boolean {
    return this.workspace === null;
  }

  /** The workspace, ready for the kernel. Edits of masks must have been noticed, and it must be told of masks that were pinned. */
  prepare(hasNewShapes = false): Workspace | null {
    const { colliders, needs, workspace } = this;
    const { rows } = colliders;
    if (workspace === null) return null;
    needs.slots = rows.slotCount;
    needs.ids = rows.highestId + 1;
    needs.shapes = colliders.masks.length;
    if (workspace?.holds(rows, needs) && this.shapes.update(hasNewShapes)) return workspace;

    needs.copies = ShapeCopies.measure(colliders);
    // Clearing must leave room to spare, or it would soon be needed again.
    if (workspace?.holds(rows, needs) && 1.25 * needs.copies <= workspace.room.copies) {
      this.shapes.clear();
    } else {
      this.workspace = Workspace.open(colliders, needs, workspace);
      if (this.workspace === null) return null;
      this.shapes = new ShapeCopies(this.workspace, colliders);
    }
    this.shapes.update(true);
    return this.workspace as Workspace;
  }
}
