// A relation as the space's `parent` column. Observers say whose cell may have changed, so a step in
// which no one joined or left a family pays nothing.
//
//   the parent's id   a part
//   -1                no parent
//   NaN               no entity, or one without a transform: it cannot be a parent, and its parts sit out

import type { Relation, World } from "bitecs";
import type { Columns, RejectedRow } from "hitmask/core";
import { getRelationTargets, Wildcard } from "./bitecs";
import type { Hooks, Watch } from "./hooks";

export class Parents {
  private cells = new Float64Array(0);
  private readonly partsOf = new Map<number, Set<number>>();
  private readonly stale = new Set<number>();
  private readonly placed: Watch;
  private readonly parts: Watch;

  constructor(
    private readonly world: World,
    hooks: Hooks,
    private readonly relation: Relation<unknown>,
    /** The components that hold a position, a rotation or a scale. */
    transform: object[],
  ) {
    const noteStale = (eid: number): void => void this.stale.add(eid);
    this.placed = hooks.watch(transform, noteStale, noteStale);
    this.parts = hooks.watch([relation(Wildcard)], noteStale, noteStale);
    for (const eid of this.placed.query.dense) noteStale(eid);
    // A part that changes hands stays in both queries.
    hooks.listen({ onRelate: noteStale });
  }

  /** Brings the column up to date. It may be a new array. */
  update(columns: Columns): void {
    const { stale } = this;
    if (stale.size === 0 && columns.parent === this.cells) return;
    for (const eid of stale) {
      const targets = this.parts.has(eid) ? getRelationTargets(this.world, eid, this.relation) : [];
      this.write(eid, this.placed.has(eid) ? (targets.find(Number.isInteger) ?? -1) : Number.NaN);
      // No observer hears of the loss of one target among several.
      if (targets.length < 2) stale.delete(eid);
    }
    columns.parent = this.cells;
  }

  /** An entity, its parts, their parts, and so on. */
  withParts(eid: number): number[] {
    const found = new Set([eid]);
    for (const id of found) for (const part of this.partsOf.get(id) ?? []) found.add(part);
    return [...found];
  }

  /** Why the space left a part out. */
  faultOf({ id: eid, value, detail }: RejectedRow): string {
    const { cells } = this;
    const seen = new Set<number>();
    for (let id = cells[eid]; id >= 0 && !seen.has(id); id = cells[id]) {
      if (!(cells[id] >= -1)) return `is a part of entity ${id}, which lacks a component of the transform.`;
      seen.add(id);
    }
    return `is a part of entity ${value}, ${detail}`;
  }

  private write(eid: number, parent: number): void {
    const { partsOf } = this;
    if (eid >= this.cells.length) this.grow(2 * eid);
    const old = this.cells[eid];
    this.cells[eid] = parent;
    if (partsOf.get(old)?.delete(eid) && partsOf.get(old)?.size === 0) partsOf.delete(old);
    if (parent >= 0) partsOf.set(parent, (partsOf.get(parent) ?? new Set<number>()).add(eid));
  }

  private grow(length: number): void {
    const cells = new Float64Array(length).fill(Number.NaN);
    cells.set(this.cells);
    this.cells = cells;
  }
}
