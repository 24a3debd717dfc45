// Colliders that were filed together.

import type { BoxRows } from "../colliders/rows";
import type { IntList } from "../lists";
import type { Classifier, Grids } from "./classifier";
import { Grid } from "./grid";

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
    this.gridCount = 0;
    classifier.split(slots, this.rows, this);
    for (let i = 0; i < this.gridCount; i++) {
      if (this.gridCount > 1) classifier.classify(this.grids[i].slots, this.rows);
      this.grids[i].plan(cellSize, classifier.summary);
    }
    this.filed = slots.count;
  }

  openGrid(): IntList {
    this.grids[this.gridCount] ??= new Grid(this.rows);
    const { slots } = this.grids[this.gridCount++];
    slots.count = 0;
    return slots;
  }
}
