// Copies a game's columns into the kernel's memory as doubles, a chunk of ids at a time.

import type { Columns } from "../columns/types";
import { CELLS, CELLS_AT, CELLS_PITCH, IDS_AT_ONCE } from "./binary";

type Name = Exclude<keyof typeof CELLS, "BYTES">;

/** What stands for a column that the game has left out. The kernel takes a missing origin from the mask. */
const DEFAULTS: Partial<Record<Name, number>> = { scaleX: 1, scaleY: 1, layer: 1, collidesWith: -1 };
const FLAGS: readonly Name[] = ["flipX", "flipY", "continuous", "sensor"];

class Feed {
  column: ArrayLike<unknown> | undefined;
  /** For a typed array: a view of each chunk, kept so that a steady sync makes no object. */
  private chunks: Array<ArrayLike<number>> | null = null;
  private length = 0;
  private readonly start: number;
  private readonly isFlag: boolean;

  constructor(readonly name: Name) {
    this.start = (CELLS_AT + CELLS[name] * CELLS_PITCH) >> 3;
    this.isFlag = FLAGS.includes(name);
  }

  open(column: ArrayLike<unknown> | undefined, cells: Float64Array): void {
    if (column === undefined) cells.fill(DEFAULTS[this.name] ?? 0, this.start, this.start + IDS_AT_ONCE);
    if (column === this.column && (column?.length ?? 0) === this.length) return;
    this.column = column;
    this.length = column?.length ?? 0;
    this.chunks = ArrayBuffer.isView(column) && typeof column[0] === "number" ? [] : null;
  }

  copy(chunk: number, count: number, cells: Float64Array): void {
    const { column, chunks, start, isFlag } = this;
    const first = chunk * IDS_AT_ONCE;
    if (column === undefined) return;
    if (chunks !== null) {
      chunks[chunk] ??= (column as Float64Array).subarray(first, first + IDS_AT_ONCE);
      cells.set(chunks[chunk], start);
      return;
    }
    // NaN leaves the row to the script, which says what is wrong with it.
    for (let i = 0; i < count; i++) {
      const cell = column[first + i];
      cells[start + i] = typeof cell === "number" ? cell : isFlag && typeof cell === "boolean" ? +cell : Number.NaN;
    }
  }
}

export class ColumnFeed {
  private readonly feeds = (Object.keys(CELLS) as Name[]).slice(0, CELLS.BYTES).map((name) => new Feed(name));

  /** Returns how many ids all the columns have cells for. */
  open(columns: Columns, cells: Float64Array): number {
    let length = Infinity;
    for (const feed of this.feeds) {
      feed.open(columns[feed.name], cells);
      length = Math.min(length, feed.column?.length ?? Infinity);
    }
    return length;
  }

  copy(chunk: number, count: number, cells: Float64Array): void {
    for (const feed of this.feeds) feed.copy(chunk, count, cells);
  }
}
