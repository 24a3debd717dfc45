// A relation as the space's `parent` column. Observers say whose cell may have changed, so a step in
// which no one joined or left a family pays nothing.
//
//   the parent's id   a part
//   -1                no parent
//   NaN               no entity, or one without a transform: it cannot be a parent, and its parts sit out
//   TWO_PARENTS       it sits out, and so do its parts

import type { Relation, World } from "bitecs";
import type { Columns, RejectedRow } from "hitmask/core";
import { getRelationTargets, Wildcard } from "./bitecs";
import type { Hooks, Watch } from "./hooks";

const TWO_PARENTS = 0.5;

export interface FamilyListener {
  /** It has got a transform, and so can be a parent. */
  onPlaceable(eid: number): void;
  /** Its parent may be another now. */
  onReparent(eid: number): void;
}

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
    listener: FamilyListener,
  ) {
    const noteStale = (eid: number): void => void this.stale.add(eid);
    const noteChange = (eid: number): void => {
      noteStale(eid);
      listener.onReparent(eid);
    };
    const notePlaceable = (eid: number): void => {
      noteStale(eid);
      listener.onPlaceable(eid);
    };
    this.placed = hooks.watch(transform, notePlaceable, noteStale);
    this.parts = hooks.watch([relation(Wildcard)], noteChange, noteChange);
    for (const eid of this.placed.query.dense) noteStale(eid);
    // A part that changes hands stays in both queries.
    hooks.listen({ onRelate: (eid) => this.parts.has(eid) && noteChange(eid) });
  }

  /** Brings the column up to date. It may be a new array. */
  update(columns: Columns): void {
    const { stale } = this;
    if (stale.size === 0 && columns.parent === this.cells) return;
    for (const eid of stale) {
      const targets = this.parts.has(eid) ? getRelationTargets(this.world, eid, this.relation) : [];
      const [parent = -1, second] = targets.filter(Number.isInteger);
      this.write(eid, !this.placed.has(eid) ? Number.NaN : second === undefined ? parent : TWO_PARENTS);
      // No observer hears of the loss of one target among several.
      if (targets.length < 2) stale.delete(eid);
    }
    columns.parent = this.cells;
  }

  /** As of the last `update`. */
  hasParts(eid: number): boolean {
    return this.partsOf.has(eid);
  }

  /** Some entities, their parts, the parts of those, and so on. */
  withParts(eids: Iterable<number>): number[] {
    const found = new Set(eids);
    for (const id of found) for (const part of this.partsOf.get(id) ?? []) found.add(part);
    return [...found];
  }

  /** Why the space left a part out. */
  faultOf({ id: eid, value, detail }: RejectedRow): string {
    const { cells } = this;
    const seen = new Set<number>();
    for (let id = eid; id >= 0 && !seen.has(id); id = cells[id]) {
      if (cells[id] === TWO_PARENTS) {
        const who = id === eid ? "has" : `is a part of entity ${id}, which has`;
        return `${who} several parents. Remove all but one, or make the relation exclusive.`;
      }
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
    if (parent >= 0 && parent !== TWO_PARENTS) partsOf.set(parent, (partsOf.get(parent) ?? new Set<number>()).add(eid));
  }

  private grow(length: number): void {
    const cells = new Float64Array(length).fill(Number.NaN);
    cells.set(this.cells);
    this.cells = cells;
  }
}
