// Keeps a space's workspace large enough, and its copies of the masks up to date.

import type { Colliders } from "../colliders/table";
import { PAIRS_AT_ONCE } from "./binary";
import { ShapeCopies } from "./shapes";
import { type Room, Workspace } from "./workspace";

/** The kernel pays from this many colliders on. */
export const LEAST_COLLIDERS = 16;

export class Driver {
  /** Undefined until the kernel is first wanted, and null where there is none to be had. */
  private workspace: Workspace | null | undefined;
  private readonly shapes: ShapeCopies;
  readonly needs: Room = {
    slots: 0,
    ids: 0,
    shapes: 0,
    pairs: PAIRS_AT_ONCE + 1,
    copies: 0,
    outlines: 0,
    frames: 0,
    joints: 0,
  };

  constructor(private readonly colliders: Colliders) {
    this.shapes = new ShapeCopies(colliders);
  }

  get isRefused(): boolean {
    return this.workspace === null;
  }

  /** The workspace, if the table still fits it. Its copies of masks may be as old as the last step. */
  get current(): Workspace | null {
    const { colliders, needs, workspace } = this;
    const { rows } = colliders;
    needs.slots = Math.max(rows.slotCount, rows.marked.count);
    needs.ids = rows.highestId + 1;
    needs.shapes = colliders.masks.length;
    return workspace?.holds(rows, needs) ? workspace : null;
  }

  /** The workspace, ready for the kernel. Edits of masks must have been noticed, and it must be told of masks that were pinned. */
  prepare(hasNewShapes = false): Workspace | null {
    const { colliders, needs, workspace } = this;
    if (workspace === null) return null;
    if (workspace === undefined) needs.pairs += colliders.rows.size;
    const { current } = this;
    if (current !== null && this.shapes.update(current, hasNewShapes)) return current;
    this.shapes.measure(needs);
    // Clearing must leave room to spare, or it would soon be needed again.
    const isRoomy = current !== null && 1.25 * needs.copies <= current.room.copies;
    this.workspace = isRoomy ? workspace : Workspace.open(colliders, needs, workspace);
    if (!this.workspace) return null;
    this.shapes.clear(this.workspace);
    this.shapes.update(this.workspace, true);
    return this.workspace;
  }
}
