// The kernel's share of the broadphase: the census of a new tier, and the sort of its grids. The last grid that it sorted
// stays in its memory, since the next step mostly replaces that before anyone has asked for it.

import type { Census, Grid, GridKeeper } from "../broadphase/grid";
import type { Colliders } from "../colliders/table";
import { OCTAVES } from "../layout";
import type { IntList } from "../lists";
import { CENSUS, CENSUS_AT, GRID } from "./binary";
import type { Driver } from "./driver";
import type { Workspace } from "./workspace";

/** The script counts fewer than this sooner than it copies them. */
const LEAST_COUNTED = 128;

export class KernelGrid implements GridKeeper {
  private kept: Grid | null = null;
  private keptIn: Workspace | null = null;

  constructor(
    private readonly colliders: Colliders,
    private readonly driver: Driver,
  ) {}

  countSizes({ heap, at }: Workspace, { items, count }: IntList, { summary, tally, kinds }: Census): boolean {
    if (count < LEAST_COUNTED) return false;
    heap.copy(items, count, at.members);
    if (heap.kernel.countSizes(at.table, at.members, count) === 0) return false;
    heap.copyOut(kinds, count, at.members);
    heap.copyOut(tally, OCTAVES, CENSUS_AT + CENSUS.BYTES);
    summary.width = heap.doubles[(CENSUS_AT + CENSUS.width) >> 3];
    summary.height = heap.doubles[(CENSUS_AT + CENSUS.height) >> 3];
    summary.layers = heap.read(CENSUS_AT + CENSUS.layers);
    summary.collidesWith = heap.read(CENSUS_AT + CENSUS.collidesWith);
    return true;
  }

  /** Returns false for a grid that is left to the script. */
  sort(workspace: Workspace, grid: Grid): boolean {
    const { heap, at } = workspace;
    const { items, count } = grid.slots;
    if (this.kept?.keeper === this) this.kept.sort();
    this.kept = null;
    heap.writeDouble(at.grid + GRID.columnsPerUnit, grid.columnsPerUnit);
    heap.writeDouble(at.grid + GRID.rowsPerUnit, grid.rowsPerUnit);
    heap.writeDouble(at.grid + GRID.width, grid.width);
    heap.write(at.grid + GRID.count, count);
    heap.write(at.grid + GRID.hashShift, grid.hashShift);
    heap.write(at.grid + GRID.buckets, grid.buckets);
    heap.copy(items, count, at.members);
    if (heap.kernel.sortGrid(at.grid, this.colliders.rows.boxes.byteOffset, at.members) === 0) return false;
    this.kept = grid;
    this.keptIn = workspace;
    grid.keeper = this;
    return true;
  }

  fetch(grid: Grid): boolean {
    if (grid !== this.kept || !this.keptIn?.isOpen) return false;
    const { heap, at } = this.keptIn;
    heap.copyOut(grid.boxes, 4 * grid.slots.count, at.boxes);
    heap.copyOut(grid.entries, 2 * grid.slots.count, at.entries);
    heap.copyOut(grid.starts, grid.buckets, at.starts);
    return true;
  }

  marginOf({ slots: { items, count } }: Grid): number {
    const workspace = this.driver.current;
    if (workspace === null) return Infinity;
    const { heap, at } = workspace;
    heap.copy(items, count, at.members);
    return heap.kernel.marginOf(at.table, at.members, count);
  }
}
