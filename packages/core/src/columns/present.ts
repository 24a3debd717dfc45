// A game's columns as the place where its colliders are now.

import { REJECTED, RowBatch } from "../colliders/batch";
import type { PresentSource } from "../colliders/present";
import type { RowsView } from "../colliders/rows";
import { GIVEN } from "../layout";
import type { Placement } from "../transform/placed";
import { readRows } from "./read";
import type { CheckedSource } from "./types";

export class ColumnPresent implements PresentSource {
  source!: CheckedSource;
  private readonly row = new RowBatch(1);

  /** `holds` says whether an id's cells are its collider's. */
  constructor(
    private readonly rows: RowsView,
    private readonly holds: (id: number) => boolean = () => true,
  ) {}

  read(slot: number, out: Placement): Placement | null | undefined {
    const { row } = this;
    if (!this.follows(slot)) return undefined;
    row.count = 1;
    row.ids[0] = this.rows.ids[slot];
    readRows(this.source, row);
    return row.ids[0] === REJECTED ? null : row.read(0, out);
  }

  isSensor(slot: number): boolean | undefined {
    return this.follows(slot) ? Boolean(this.source.columns.sensor?.[this.rows.ids[slot]]) : undefined;
  }

  private follows(slot: number): boolean {
    return (this.rows.flags[slot] & GIVEN) === 0 && this.holds(this.rows.ids[slot]);
  }
}
