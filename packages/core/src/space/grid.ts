// A spatial hash of boxes of about one size, built at once by a counting sort into flat arrays.
//
// A box has one entry, in the cell of its top left corner. A search therefore also looks up and to
// the left, by as much as the largest box. What is hashed is not a cell but a strip of 64 cells in a
// row: neighbours keep their order, and a row of a search is one run of entries.
//
//   cells      | . | a | b c | . | d |        entries    a b c d
//   a search        ^^^^^^^^^                            ^^^^^

import { MIN_SCALE } from "../limits";
import type { Colliders } from "./colliders";
import { IntList, withRoom } from "./lists";

const STRIP_SHIFT = 6;
const STRIP = 1 << STRIP_SHIFT;
/** Narrow cells cost little, since a row is read in one run, and they trim both of its ends. */
const COLUMNS_PER_BOX = 2;
/** A strip's key repeats after this many rows or strips. */
const KEY_PERIOD = 0x10000;

export class Grid {
  /** The slots that were added, in that order. */
  readonly slots = new IntList();
  /** The bits that any member has. */
  layers = 0;
  collidesWith = 0;
  /** The size of the largest box. */
  width = 0;
  height = 0;

  /** By entry: the box, and the slot with the key of its strip. */
  boxes = new Float64Array(0);
  entries = new Int32Array(0);
  /** By bucket: its first entry. */
  private starts = new Int32Array(0);
  /** By member: its bucket and key, while building. */
  private places = new Int32Array(0);
  private columnsPerUnit = 0;
  private rowsPerUnit = 0;
  private hashShift = 0;
  /** The box around all entries, once a long ray has asked for it. */
  private readonly outline = new Float64Array(4);
  private hasOutline = false;

  clear(): this {
    this.slots.count = 0;
    this.layers = 0;
    this.collidesWith = 0;
    this.width = 0;
    this.height = 0;
    this.hasOutline = false;
    return this;
  }

  add(slot: number, { boxes, layers, collidesWith }: Colliders): void {
    const width = boxes[4 * slot + 2] - boxes[4 * slot];
    const height = boxes[4 * slot + 3] - boxes[4 * slot + 1];
    if (width > this.width) this.width = width;
    if (height > this.height) this.height = height;
    this.layers |= layers[slot];
    this.collidesWith |= collidesWith[slot];
    this.slots.push(slot);
  }

  /** Sorts what was added into cells of at least `cellSize`. */
  build(source: Float64Array, cellSize: number): void {
    const { items: slots, count } = this.slots;
    // A little more, for what the subtraction in `add` rounded away.
    this.width = Math.max(this.width, MIN_SCALE) * (1 + 1e-12);
    this.height = Math.max(this.height, MIN_SCALE) * (1 + 1e-12);
    this.columnsPerUnit = COLUMNS_PER_BOX / Math.max(this.width, cellSize);
    this.rowsPerUnit = 1 / Math.max(this.height, cellSize);
    this.hashShift = Math.clz32(2 * count);
    const buckets = (1 << (32 - this.hashShift)) + STRIP;
    this.starts = withRoom(this.starts, buckets + 1).fill(0, 0, buckets + 1);
    this.places = withRoom(this.places, 2 * count);
    this.entries = withRoom(this.entries, 2 * count);
    this.boxes = withRoom(this.boxes, 4 * count);
    const { starts, places, entries, boxes, columnsPerUnit, rowsPerUnit, hashShift } = this;

    // Count each bucket's members.
    for (let i = 0; i < count; i++) {
      const column = Math.floor(source[4 * slots[i]] * columnsPerUnit) | 0;
      const row = Math.floor(source[4 * slots[i] + 1] * rowsPerUnit) | 0;
      const bucket = bucketOf(column, row, hashShift);
      places[2 * i] = bucket;
      places[2 * i + 1] = keyOf(column, row);
      starts[bucket]++;
    }
    // Turn counts into ends.
    for (let bucket = 0, end = 0; bucket <= buckets; bucket++) {
      end = (end + starts[bucket]) | 0;
      starts[bucket] = end;
    }
    // Fill each bucket from its end, which leaves its start.
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const entry = --starts[places[2 * i]];
      entries[2 * entry] = slot;
      entries[2 * entry + 1] = places[2 * i + 1];
      boxes[4 * entry] = source[4 * slot];
      boxes[4 * entry + 1] = source[4 * slot + 1];
      boxes[4 * entry + 2] = source[4 * slot + 2];
      boxes[4 * entry + 3] = source[4 * slot + 3];
    }
  }

  extent(): Float64Array {
    const { outline, boxes } = this;
    if (this.hasOutline) return outline;
    for (let at = 0; at < 4 * this.slots.count; at++) {
      const side = at & 3;
      if (at < 4 || (side < 2 ? boxes[at] < outline[side] : boxes[at] > outline[side])) outline[side] = boxes[at];
    }
    this.hasOutline = true;
    return outline;
  }

  /** About how many runs or entries a search for a box of this size reads. */
  costOf(width: number, height: number): number {
    const runs = (2 + height * this.rowsPerUnit) * (1 + (width * this.columnsPerUnit) / STRIP);
    return Math.min(runs, this.slots.count);
  }

  /**
   * Appends `owner` and the slot of each entry whose box meets the `index`th of `from`. `found` must
   * have room for all entries and one more. A search for one of the grid's own boxes looks only
   * ahead, so that two neighbours are found once and not twice.
   */
  search(from: Float64Array, index: number, owner: number, found: IntList): void {
    const { starts, boxes, entries, columnsPerUnit, rowsPerUnit, hashShift } = this;
    const isOwn = from === boxes;
    const minX = from[4 * index];
    const minY = from[4 * index + 1];
    const maxX = from[4 * index + 2];
    const maxY = from[4 * index + 3];
    const top = Math.floor((isOwn ? minY : minY - this.height) * rowsPerUnit);
    const left = Math.floor((minX - this.width) * columnsPerUnit);
    const height = Math.floor(maxY * rowsPerUnit) - top + 1;
    const width = Math.floor(maxX * columnsPerUnit) - left + 1;
    if (!isOwn && height * (1 + width / STRIP) > Math.min(this.slots.count, KEY_PERIOD / 2)) {
      this.searchAll(from, index, owner, found);
      return;
    }

    const pairs = found.items;
    let count = found.count;
    let skip = isOwn ? (Math.floor(minX * columnsPerUnit) - left) | 0 : 0;
    let ahead = isOwn ? index + 1 : -1;
    for (let rows = height | 0, row = top | 0; rows > 0; rows--, row = (row + 1) | 0, skip = 0) {
      for (let cells = (width | 0) - skip, column = ((left | 0) + skip) | 0; cells > 0; ahead = -1) {
        const run = Math.min(cells, STRIP - (column & (STRIP - 1)));
        const bucket = bucketOf(column, row, hashShift);
        const key = keyOf(column, row);
        const end = starts[bucket + run];
        // Every entry is written down, and kept by moving on: a branch here would be a coin toss.
        for (let entry = ahead < 0 ? starts[bucket] : ahead; entry < end; entry++) {
          const at = 4 * entry;
          const meetsX = +(boxes[at] < maxX) & +(boxes[at + 2] > minX);
          const meetsY = +(boxes[at + 1] < maxY) & +(boxes[at + 3] > minY);
          pairs[count] = owner;
          pairs[count + 1] = entries[2 * entry];
          count += 2 * (meetsX & meetsY & +(entries[2 * entry + 1] === key));
        }
        cells -= run;
        column = (column + run) | 0;
      }
    }
    found.count = count;
  }

  /** For a box that covers more cells than there are entries. */
  private searchAll(from: Float64Array, index: number, owner: number, found: IntList): void {
    const { boxes, entries } = this;
    const box = 4 * index;
    for (let entry = 0, at = 0; entry < this.slots.count; entry++, at += 4) {
      const meetsX = boxes[at] < from[box + 2] && boxes[at + 2] > from[box];
      if (meetsX && boxes[at + 1] < from[box + 3] && boxes[at + 3] > from[box + 1]) {
        found.push(owner);
        found.push(entries[2 * entry]);
      }
    }
  }
}

/** The strip's place is mixed well, so that no regular spacing of sprites piles them up. */
function bucketOf(column: number, row: number, hashShift: number): number {
  const sum = (Math.imul(row, 0x2f0b4c47) + Math.imul(column >> STRIP_SHIFT, 0x5bd1e995)) | 0;
  return (Math.imul(sum ^ (sum >>> 15), 0x2c1b3c6d) >>> hashShift) + (column & (STRIP - 1));
}

/** Tells apart the strips of one search that share buckets, so that no entry is found twice. */
function keyOf(column: number, row: number): number {
  return (row << 16) | ((column >> STRIP_SHIFT) & (KEY_PERIOD - 1));
}
