// The parents that one reading of a game's columns has met. Each has an entry, which comes after its own parent's.

import { ROW_SHIFT } from "../layout";
import { withRoom } from "../lists";
import { FRAME_POSE_SIZE } from "../transform/pose-batch";

/** In place of a parent's id or entry. */
export const NO_PARENT = -1;

/** What spoils an entry, and all below it. */
export interface Fault {
  /** The ancestor that has a bad cell, or that lies on a circle of parents. */
  id: number;
  isCircle: boolean;
}

export class Lineage {
  count = 0;
  /** How many entries the table has taken. */
  written = 0;
  /** By entry: its id, its parent's entry, its own pose, and its frame in the world as a placement's row. */
  ids = new Int32Array(0);
  parents = new Int32Array(0);
  poses = new Float64Array(0);
  frames = new Float64Array(0);
  readonly faults: Array<Fault | null> = [];
  /** By id. It is never cleared: a cell counts only if that entry has this id. */
  private entries = new Int32Array(0);

  clear(): void {
    this.count = this.written = 0;
  }

  entryOf(id: number): number {
    const entry = id < this.entries.length ? this.entries[id] : this.count;
    return entry < this.count && this.ids[entry] === id ? entry : NO_PARENT;
  }

  idOf(entry: number): number {
    return entry === NO_PARENT ? NO_PARENT : this.ids[entry];
  }

  add(id: number, parent: number): number {
    const entry = this.count++;
    if (entry === this.ids.length) this.grow();
    if (id >= this.entries.length) this.entries = withRoom(this.entries, id + 1);
    this.entries[id] = entry;
    this.ids[entry] = id;
    this.parents[entry] = parent;
    return entry;
  }

  private grow(): void {
    this.ids = withRoom(this.ids, this.count);
    const { length } = this.ids;
    this.parents = withRoom(this.parents, length);
    this.poses = withRoom(this.poses, FRAME_POSE_SIZE * length);
    this.frames = withRoom(this.frames, length << ROW_SHIFT);
  }
}
