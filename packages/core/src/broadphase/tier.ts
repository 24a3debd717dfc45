// Colliders that were filed together.

import type { BoxRows } from "../colliders/rows";
import type { IntList } from "../lists";
import type { Classifier, Grids } from "./classifier";
import { Grid } from "./grid";

/** `count` has work to do after its loop, which must therefore be short: see CONTRIBUTING.md. */
const STRETCH = 256;

export class Tier implements Grids {
  /** The first `gridCount` are in use. */
  readonly grids: Grid[] = [];
  gridCount = 0;
  /** How many were filed. Those that changed or left since are still in the grids, but no longer count. */
  filed = 0;

  constructor(
    readonly number: number,
    private readonly rows: BoxRows,
  ) {}

  build(slots: IntList, cellSize: number, classifier: Classifier): void {
    this.clear(slots.count);
    classifier.begin(slots.count);
    for (let from = 0; from < slots.count; from += STRETCH) {
      classifier.count(slots, from, Math.min(from + STRETCH, slots.count), this.rows);
    }
    classifier.formGrids(this);
    classifier.distribute(slots, 0, slots.count, this.rows);
    for (let i = 0; i < this.gridCount; i++) this.grids[i].plan(cellSize);
  }

  clear(members: number): void {
    this.gridCount = 0;
    this.filed = members;
  }

  openGrid(): Grid {
    if (this.gridCount === this.grids.length) this.grids.push(new Grid(this.rows));
    const grid = this.grids[this.gridCount++];
    grid.slots.count = 0;
    grid.summary.clear();
    return grid;
  }
}
