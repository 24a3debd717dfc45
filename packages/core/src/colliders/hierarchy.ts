// Who is a part of whom. Links are by id, since a parent need not be a collider. They never form a circle,
// for a chain is only ever written whole, from its root down.

import { REMOVED } from "../layout";
import { END } from "../linked-lists";
import { IntList } from "../lists";
import type { Rows } from "./rows";

/** In place of a parent's id. */
export const NO_PARENT = -1;

export class Hierarchy {
  /** The ids whose parts may have another root now. */
  private readonly unsettled = new Set<number>();
  private readonly members = new IntList();

  constructor(private readonly rows: Rows) {}

  parentOf(id: number): number {
    const { parents } = this.rows;
    return id < parents.length ? parents[id] - 1 : NO_PARENT;
  }

  topOf(id: number): number {
    let top = id;
    while (this.parentOf(top) !== NO_PARENT) top = this.parentOf(top);
    return top;
  }

  /** Adds the ids of all below this one to the list, each after its parent. Some may be no colliders. */
  listParts(id: number, out: IntList): IntList {
    const { children } = this.rows;
    for (let next = out.count, parent = id; ; parent = out.items[next++]) {
      for (let child = children.firstOf(parent); child !== END; child = children.after(child)) out.push(child);
      if (next === out.count) return out;
    }
  }

  link(id: number, parent: number): void {
    const { rows } = this;
    const former = this.parentOf(id);
    if (former === parent) return;
    rows.admit(Math.max(id, parent));
    if (former !== NO_PARENT) rows.children.remove(former, id);
    if (parent !== NO_PARENT) rows.children.add(parent, id);
    rows.links += +(parent !== NO_PARENT) - +(former !== NO_PARENT);
    rows.parents[id] = parent + 1;
    this.markDirty(former);
    this.markDirty(id);
    this.unsettled.add(id);
  }

  unlinkAll(): void {
    for (let id = 0; this.rows.links > 0; id++) this.link(id, NO_PARENT);
  }

  /** For an id that has just got a slot. */
  insert(id: number, slot: number): void {
    this.rows.roots[slot] = id;
    if (this.parentOf(id) !== NO_PARENT) this.unsettled.add(id);
  }

  /** Notes that this id's link may no longer lead to any collider. */
  markDirty(id: number): void {
    if (id !== NO_PARENT && this.parentOf(id) !== NO_PARENT) this.rows.dirty.add(id);
  }

  /** Brings the roots up to date, with one walk of each family that changed. A slot with a new root is refitted. */
  settle(table: { refit(slot: number): void }): void {
    const { unsettled, members } = this;
    if (unsettled.size === 0) return;
    const { slots, roots } = this.rows;
    for (const id of unsettled) {
      const root = this.topOf(id);
      members.count = 0;
      members.push(root);
      this.listParts(root, members);
      for (let i = 0; i < members.count; i++) {
        const slot = slots[members.items[i]] - 1;
        unsettled.delete(members.items[i]);
        if (slot < 0 || roots[slot] === root) continue;
        roots[slot] = root;
        table.refit(slot);
      }
    }
  }

  /** Drops the links that lead to no collider. A part that has just left keeps its own, for its End events. */
  prune(): void {
    const { dirty, slots, marks, children } = this.rows;
    if (dirty.size === 0) return;
    for (const id of dirty) {
      if ((marks[id] & REMOVED) !== 0) continue;
      dirty.delete(id);
      if (slots[id] === 0 && children.firstOf(id) === END) this.link(id, NO_PARENT);
    }
    this.unsettled.clear();
  }
}
