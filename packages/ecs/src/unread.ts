// The entities that every question reads afresh, since they may be anywhere: those that have joined, were teleported
// or have another parent since the last step, and those that sat out in it.
//
// So that the list stays short, it is read for the last time whenever it has doubled, and then keeps only those that
// the game has yet to put somewhere. Nothing but the game's own changes decides that, so a question leaves no trace.

import type { ColumnSource, Point } from "hitmask/core";

/** The place at which an entity counts as not put anywhere yet. Null if there is none, and ANYWHERE if all places do. */
export type Unplaced = Point | null;
export const ANYWHERE: Point = Object.freeze({ x: Number.NaN, y: Number.NaN });

const LEAST_LIMIT = 4;

export class Unread {
  readonly entries = new Map<number, Unplaced>();
  limit = LEAST_LIMIT;
  /** By entity, x and y as they were when its id was handed out, or when it left. */
  idle = new Float64Array(0);

  constructor(
    private readonly source: ColumnSource,
    private readonly read: (eids: Iterable<number>) => void,
  ) {}

  placeOf(eid: number): Point {
    const { x, y } = this.source.columns;
    return { x: Number(x?.[eid] ?? 0), y: Number(y?.[eid] ?? 0) };
  }

  noteIdle(eid: number): void {
    const { x, y } = this.placeOf(eid);
    if (2 * eid >= this.idle.length) {
      const { idle } = this;
      this.idle = new Float64Array(3 * eid + 2 + (eid & 1));
      this.idle.set(idle);
    }
    this.idle[2 * eid] = x;
    this.idle[2 * eid + 1] = y;
  }

  noteJoin(eid: number): void {
    this.entries.set(eid, { x: this.idle[2 * eid] ?? 0, y: this.idle[2 * eid + 1] ?? 0 });
  }

  noteSettled(eid: number): void {
    if (this.entries.get(eid) !== ANYWHERE) this.entries.set(eid, null);
  }

  /** Before another is added. */
  shorten(): void {
    const { entries } = this;
    if (entries.size < this.limit) return;
    const settled = [...entries].filter(([eid, unplaced]) => this.isPut(eid, unplaced)).map(([eid]) => eid);
    this.read(settled);
    for (const eid of settled) entries.delete(eid);
    this.limit = 2 * entries.size + LEAST_LIMIT;
  }

  clear(): void {
    if (this.entries.size > 0) this.entries.clear();
    this.limit = LEAST_LIMIT;
  }

  private isPut(eid: number, unplaced: Unplaced): boolean {
    if (unplaced === null || unplaced === ANYWHERE) return unplaced === null;
    const { x, y } = this.placeOf(eid);
    return (x !== unplaced.x || y !== unplaced.y) && (x !== 0 || y !== 0);
  }
}
