// Reading the table of colliders.

import type { Motion } from "../geometry";
import { CHANGED, CONTINUOUS, FLAT, JUMPED, ROW_SHIFT, SENSOR } from "../layout";
import { END } from "../linked-lists";
import { IntList, type ListView } from "../lists";
import type { Mask } from "../mask/mask";
import { loadPlacement, type Placement } from "../transform/placed";
import { Families } from "./families";
import { NO_PARENT } from "./lineage";
import { checkId, type Traits } from "./options";
import { NO_SLOT, Rows, type RowsView } from "./rows";
import { Shapes } from "./shapes";

export class ColliderView {
  protected readonly own = new Rows();
  protected readonly shapes = new Shapes();
  protected readonly families = new Families(this.own);
  private readonly parts = new IntList();
  private freezes = 0;

  readonly rows: RowsView = this.own;
  /** By shape. */
  readonly masks: readonly Mask[] = this.shapes.masks;

  /** Around a game's `where` callback, during which the space may only be read. Calls may nest. */
  freeze(): void {
    this.freezes++;
  }

  thaw(): void {
    this.freezes--;
  }

  /** Comes first in each call that changes the space. */
  checkThawed(call: string): void {
    if (this.freezes === 0) return;
    throw new Error(`${call} was called from inside a where callback, which may only read. Call it after the query.`);
  }

  slotOf(id: number): number {
    const { slots } = this.own;
    return id < slots.length ? slots[id] - 1 : NO_SLOT;
  }

  /** `slotOf` for a call that cannot do without. */
  knownSlot(id: number): number {
    checkId("id", id);
    const slot = this.slotOf(id);
    if (slot !== NO_SLOT) return slot;
    throw new RangeError(
      `No collider has the id ${id}. It was removed, sits out, or has yet to be added, which in an ECS the next step does.`,
    );
  }

  isSuspended(id: number): boolean {
    return this.own.suspended.has(id);
  }

  /** The topmost parent, or the id itself. */
  rootOf(id: number): number {
    const slot = this.slotOf(id);
    return slot === NO_SLOT ? this.families.topOf(id) : this.own.roots[slot];
  }

  /** Whether `id` is `ancestor`, or lies anywhere below it. */
  isPartOf(id: number, ancestor: number): boolean {
    if (id === ancestor) return true;
    if (this.own.children.firstOf(ancestor) === END) return false;
    if (this.families.parentOf(ancestor) === NO_PARENT) return this.rootOf(id) === ancestor;
    let above = id;
    while (above !== ancestor && above !== NO_PARENT) above = this.families.parentOf(above);
    return above === ancestor;
  }

  /** The ids of all below this one, in a list that the next call reuses. Some may be no colliders. */
  partsOf(id: number): ListView {
    this.parts.count = 0;
    return this.families.listParts(id, this.parts);
  }

  maskOf(slot: number): Mask {
    return this.masks[this.own.shapes[slot]];
  }

  read(slot: number, out: Placement): Placement {
    loadPlacement(this.own.placements, slot, out);
    out.mask = this.maskOf(slot);
    out.flat = (this.own.flags[slot] & FLAT) !== 0;
    return out;
  }

  readTraits(slot: number, out: Traits): Traits {
    const { layers, collidesWith, flags } = this.own;
    out.layer = layers[slot];
    out.collidesWith = collidesWith[slot];
    out.flags = flags[slot] & (CONTINUOUS | SENSOR);
    return out;
  }

  /** How far it has travelled since the last step. */
  readMotion(slot: number, out: Motion): Motion {
    const { ids, marks, placements, starts } = this.own;
    const hasTravelled = (marks[ids[slot]] & (CHANGED | JUMPED)) === CHANGED;
    const row = slot << ROW_SHIFT;
    out.dx = hasTravelled ? placements[row + 6] - starts[2 * slot] : 0;
    out.dy = hasTravelled ? placements[row + 7] - starts[2 * slot + 1] : 0;
    return out;
  }
}
