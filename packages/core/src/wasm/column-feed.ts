// Copies a game's columns into the kernel's memory, a chunk of ids at a time. The kernel has one type for each column.
// A typed array whose values that type holds is copied whole, and any other is checked cell by cell.

import type { Columns } from "../columns/types";
import { CELLS, CELLS_AT, CELLS_PITCH, IDS_AT_ONCE } from "./binary";
import type { Heap } from "./heap";

type Name = Exclude<keyof typeof CELLS, "BYTES">;

/** What stands for a column that the game has left out. The kernel does not read one whose default is null. */
const DEFAULTS: Partial<Record<Name, number | null>> = {
  scaleX: 1,
  scaleY: 1,
  layer: 1,
  collidesWith: -1,
  originX: null,
  originY: null,
  parent: null,
};

const addressOf = (name: Name): number => CELLS_AT + CELLS[name] * CELLS_PITCH;
/** Where cells are checked. */
const scratch = new Float64Array(IDS_AT_ONCE);

class Feed {
  column: ArrayLike<unknown> | undefined;
  /** For a typed array: a view of each chunk, kept so that a steady sync makes no object. */
  private chunks: Array<ArrayLike<number>> | null = null;
  private length = 0;
  private isWhole = false;
  /** Bytes to a cell, and the place of the first among cells of that size. */
  private readonly size: number;
  private readonly start: number;
  private readonly fallback: number | null;

  constructor(readonly name: Name) {
    this.size = CELLS[name] < CELLS.sheet ? 8 : CELLS[name] < CELLS.flipX ? 4 : 1;
    this.start = addressOf(name) / this.size;
    this.fallback = name in DEFAULTS ? (DEFAULTS[name] as number | null) : 0;
  }

  /** `count` is how many ids are to be read. */
  open(column: ArrayLike<unknown> | undefined, count: number, heap: Heap): void {
    const { size, start, fallback } = this;
    if (column === undefined && fallback !== null)
      this.cellsOf(heap).fill(fallback, start, start + Math.min(count, IDS_AT_ONCE));
    const length = Math.min(column?.length ?? 0, (count + 63) & ~63);
    if (column === this.column && length === this.length) return;
    this.column = column;
    this.length = length;
    this.chunks = ArrayBuffer.isView(column) && typeof column[0] === "number" ? [] : null;
    const { BYTES_PER_ELEMENT, [Symbol.toStringTag]: type } = (column ?? {}) as Int32Array;
    this.isWhole = this.chunks !== null && (size === 8 || (BYTES_PER_ELEMENT <= size && !type.startsWith("Float")));
  }

  copy(chunk: number, count: number, heap: Heap): void {
    const { column, chunks, start, size } = this;
    const first = chunk * IDS_AT_ONCE;
    if (column === undefined) return;
    if (chunks !== null) {
      chunks[chunk] ??= (column as Float64Array).subarray(first, Math.min(first + IDS_AT_ONCE, this.length));
      if (this.isWhole) this.cellsOf(heap).set(chunks[chunk], start);
      else scratch.set(chunks[chunk]);
    } else readPlain(column, first, count, size === 1, size === 8 ? heap.doubles : scratch, size === 8 ? start : 0);
    if (this.isWhole || size === 8) return;
    if (size === 4) writeIntegers(count, heap, start, this.name === "sheet" || this.name === "frame" ? 0 : -0x80000000);
    else writeFlags(count, heap, start);
  }

  private cellsOf({ doubles, ints, bytes }: Heap): Float64Array | Int32Array | Uint8Array {
    return this.size === 8 ? doubles : this.size === 4 ? ints : bytes;
  }
}

function readPlain(
  column: ArrayLike<unknown>,
  first: number,
  count: number,
  isFlag: boolean,
  to: Float64Array,
  start: number,
): void {
  for (let i = 0; i < count; i++) {
    const cell = column[first + i];
    to[start + i] = typeof cell === "number" ? cell : isFlag && typeof cell === "boolean" ? +cell : Number.NaN;
  }
}

/** For a bad cell, x becomes NaN. That leaves the row to the script, which says what is wrong with it. */
const X = addressOf("x") >> 3;

function writeIntegers(count: number, { ints, doubles }: Heap, start: number, least: number): void {
  for (let i = 0; i < count; i++) {
    const cell = scratch[i];
    ints[start + i] = cell;
    if (((cell | 0) !== cell && cell >>> 0 !== cell) || cell < least) doubles[X + i] = Number.NaN;
  }
}

function writeFlags(count: number, { bytes, doubles }: Heap, start: number): void {
  for (let i = 0; i < count; i++) {
    bytes[start + i] = +(scratch[i] !== 0);
    if (!Number.isFinite(scratch[i])) doubles[X + i] = Number.NaN;
  }
}

export class ColumnFeed {
  private readonly feeds = (Object.keys(CELLS) as Name[]).slice(0, CELLS.BYTES).map((name) => new Feed(name));

  /** Returns how many of the first `count` ids all the columns have cells for. */
  open(columns: Columns, count: number, heap: Heap): number {
    let length = count;
    for (const feed of this.feeds) {
      feed.open(columns[feed.name], count, heap);
      length = Math.min(length, feed.column?.length ?? count);
    }
    return length;
  }

  copy(chunk: number, count: number, heap: Heap): void {
    for (const feed of this.feeds) feed.copy(chunk, count, heap);
  }
}
