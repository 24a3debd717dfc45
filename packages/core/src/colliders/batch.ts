// Rows on their way into the table.

import { CHANGED, GIVEN, ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y, START_FLAGS } from "../layout";
import { INDEX_BITS } from "../limits";
import { type IntList, withRoom } from "../lists";
import { flagsOf, type Placed, type Placement, storePlacement } from "../transform/placed";
import { FRAME_POSE_SIZE, PoseBatch } from "../transform/pose-batch";
import type { FilterData } from "./filter-data";
import { NO_PARENT } from "./hierarchy";
import { NO_SLOT, type Rows } from "./rows";

/** In place of an id, for a row that is to be left out. */
export const REJECTED = -1;

export class RowBatch extends PoseBatch {
  readonly ids: Int32Array;
  readonly layers: Int32Array;
  readonly collidesWith: Int32Array;
  readonly flags: Uint8Array;
  /** Whether it was read from columns with parents. If so, each row has its parent's entry in the parent cache. */
  hasParents = false;
  readonly parents: Int32Array;
  readonly parentCache = new ParentCache();
  /** The table writes here where it has put each row. */
  readonly slots: Int32Array;

  constructor(readonly room: number) {
    super(room);
    this.ids = new Int32Array(room);
    this.layers = new Int32Array(room);
    this.collidesWith = new Int32Array(room);
    this.flags = new Uint8Array(room);
    this.parents = new Int32Array(room);
    this.slots = new Int32Array(room);
  }

  /** Makes it a batch of this one row. */
  setOnly(id: number, placed: Placed, filterData: FilterData): this {
    this.count = 1;
    this.ids[0] = id;
    this.masks[0] = placed.mask;
    this.poseFlags[0] = flagsOf(placed) | GIVEN;
    this.layers[0] = filterData.layer;
    this.collidesWith[0] = filterData.collidesWith;
    this.flags[0] = filterData.flags;
    storePlacement(placed, this.placements, 0);
    return this;
  }

  readFirst(placed: Placement, filterData: FilterData): void {
    this.read(0, placed);
    filterData.layer = this.layers[0];
    filterData.collidesWith = this.collidesWith[0];
    filterData.flags = this.flags[0];
  }
}

/** What spoils an entry, and all below it. */
export interface Fault {
  /** The ancestor that has a bad cell, or that lies on a circle of parents. */
  id: number;
  isCircle: boolean;
}

/** The parents that one reading of a game's columns has met. Each has an entry, which comes after its own parent's. */
export class ParentCache {
  count = 0;
  /** Those before this one were met by earlier batches. */
  firstOfBatch = 0;
  /** By entry: its id, its parent's entry, its own pose, and its frame in the world as a placement's row. */
  ids = new Int32Array(0);
  parents = new Int32Array(0);
  poses = new Float64Array(0);
  frames = new Float64Array(0);
  readonly faults: Array<Fault | null> = [];
  /** By id. It is never cleared: a cell counts only if that entry has this id. */
  private entries = new Int32Array(0);

  clear(): void {
    this.count = this.firstOfBatch = 0;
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

/** Lists the slots whose placements differed in `moved`. The loop calls nothing, so each array is checked once. */
export function writePlacements(rows: Rows, { count, ids, slots, placements: source }: RowBatch, moved: IntList): void {
  const { marks, marked, starts, placements, flags } = rows;
  moved.reserve(count);
  marked.reserve(count);
  const { items: movedSlots } = moved;
  const { items: markedIds } = marked;
  let movedCount = moved.count;
  let markedCount = marked.count;
  for (let i = 0, end = count & 0xffff; i < end; i++) {
    if (slots[i] === NO_SLOT) continue;
    const slot = slots[i] & INDEX_BITS;
    const from = i << ROW_SHIFT;
    const to = slot << ROW_SHIFT;
    const a = source[from];
    const b = source[from + 1];
    const c = source[from + 2];
    const d = source[from + 3];
    const e = source[from + ROW_E];
    const f = source[from + ROW_F];
    const x = source[from + ROW_X];
    const y = source[from + ROW_Y];
    const lastX = placements[to + ROW_X];
    const lastY = placements[to + ROW_Y];
    const isInPlace = lastX === x && lastY === y && placements[to + ROW_E] === e && placements[to + ROW_F] === f;
    if (
      isInPlace &&
      placements[to] === a &&
      placements[to + 1] === b &&
      placements[to + 2] === c &&
      placements[to + 3] === d
    )
      continue;
    const id = ids[i] & INDEX_BITS;
    if (marks[id] === 0) {
      markedIds[markedCount++] = id;
      for (let k = 0; k < 4; k++) starts[to + k] = placements[to + k];
      starts[to + START_FLAGS] = flags[slot];
      starts[to + ROW_X] = lastX;
      starts[to + ROW_Y] = lastY;
    }
    marks[id] |= CHANGED;
    placements[to] = a;
    placements[to + 1] = b;
    placements[to + 2] = c;
    placements[to + 3] = d;
    placements[to + ROW_E] = e;
    placements[to + ROW_F] = f;
    placements[to + ROW_X] = x;
    placements[to + ROW_Y] = y;
    movedSlots[movedCount++] = slot;
  }
  moved.count = movedCount;
  marked.count = markedCount;
}
