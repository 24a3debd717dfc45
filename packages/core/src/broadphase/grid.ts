// A spatial hash of boxes of about one size, built at once by a counting sort into flat arrays.
//
// A box has one entry, in the cell of its top left corner. A search therefore also looks up and to
// the left, by as much as the largest box. What is hashed is not a cell but a strip of 64 cells in a
// row: neighbours keep their order, and a row of a search is one run of entries.
//
//   cells      | . | a | b c | . | d |        entries    a b c d
//   a search        ^^^^^^^^^                            ^^^^^

import { layersCollide } from "../colliders/filter-data";
import type { BoxRows } from "../colliders/rows";
import { KEY_PERIOD, MIX_FACTOR, ROW_FACTOR, STRIP, STRIP_FACTOR, STRIP_SHIFT } from "../layout";
import { INDEX_BITS, MIN_SCALE } from "../limits";
import { addUp, IntList, withRoom } from "../lists";

/** Narrow cells cost little, since a row is read in one run, and they trim both of its ends. */
const COLUMNS_PER_BOX = 2;

/** A search pauses when it has listed this many slots, so that its batches fit the processor's cache. */
const BATCH = 1024;

/** Boxes with their slots, in the order in which they search. */
export interface Asker {
  readonly boxes: Float64Array;
  readonly entries: Int32Array;
}

/** What a grid must know of its members: the size of the largest box, and the bits that any has. */
export class Summary {
  width = MIN_SCALE;
  height = MIN_SCALE;
  layers = 0;
  collidesWith = 0;

  clear(): void {
    this.width = this.height = MIN_SCALE;
    this.layers = this.collidesWith = 0;
  }

  copy(from: Summary): void {
    this.width = from.width;
    this.height = from.height;
    this.layers = from.layers;
    this.collidesWith = from.collidesWith;
  }
}

/** A grid of those members of another that are on certain layers, under their boxes or under their reaches. */
export interface GridCopy {
  layers: number;
  hasReaches: boolean;
  readonly grid: Grid;
}

/** What is found out about a tier's members before they are split. */
export interface Census {
  readonly summary: Summary;
  /** By member: its kind, which is a group and an octave. */
  readonly kinds: Int32Array;
  /** By kind: how many there are, and then which grid takes them. */
  readonly tally: Int32Array;
}

/** Whoever has sorted a grid elsewhere, and still has it. */
export interface GridKeeper {
  /** Fills in the grid's three arrays, or returns false. */
  fetch(grid: Grid): boolean;
  /** At least how far beyond its box any member may be seen while the space follows a game, or Infinity. */
  marginOf(grid: Grid): number;
}

export class Grid implements Asker {
  /** Its members. */
  readonly slots = new IntList();
  readonly summary = new Summary();
  /** Its members have no area, and so are in no pair. */
  isVoid = false;
  /** What questions have made of it, to search in its place. The first `copyCount` are in use. */
  readonly copies: GridCopy[] = [];
  copyCount = 0;
  /** How many questions have searched the grid itself for colliders' reaches, and by how much wider they must. */
  questions = 0;
  margin = 0;
  keeper: GridKeeper | null = null;
  /** The size of the largest box. */
  width = 0;
  height = 0;

  /** By entry: the box, and the slot with the key of its strip. */
  boxes = new Float64Array(0);
  entries = new Int32Array(0);
  /** By bucket: its first entry. */
  starts = new Int32Array(0);
  /** By member: its bucket and key, while building. */
  private places = new Int32Array(0);
  columnsPerUnit = 0;
  rowsPerUnit = 0;
  hashShift = 0;
  buckets = 0;
  /** Whether the three arrays are filled in. They are when first needed. */
  isSorted = false;
  /** The box around all entries, once a long ray has asked for it. */
  private readonly outline = new Float64Array(4);
  private hasOutline = false;

  constructor(private readonly rows: BoxRows) {}

  /** Chooses cells of at least `cellSize` for `slots`. */
  plan(cellSize: number): void {
    const { summary } = this;
    const { count } = this.slots;
    // A little more, for what the subtraction rounded away.
    this.width = summary.width * (1 + 1e-12);
    this.height = summary.height * (1 + 1e-12);
    this.columnsPerUnit = COLUMNS_PER_BOX / Math.max(this.width, cellSize);
    this.rowsPerUnit = 1 / Math.max(this.height, cellSize);
    this.hashShift = Math.clz32(count + (count >> 1));
    this.hasOutline = false;
    this.copyCount = this.questions = this.margin = 0;
    const buckets = (1 << (32 - this.hashShift)) + STRIP + 1;
    this.buckets = buckets;
    this.starts = withRoom(this.starts, buckets);
    this.entries = withRoom(this.entries, 2 * count);
    this.boxes = withRoom(this.boxes, 4 * count);
    this.isSorted = false;
  }

  sort(): void {
    this.isSorted ||= this.keeper?.fetch(this) === true;
    if (this.isSorted) return;
    this.clearBuckets();
    this.countMembers(0, this.slots.count);
    this.addUpBuckets();
    this.fillBuckets(0, this.slots.count);
  }

  /** Whether any member can pass the layer test with any of the other's. */
  mayPairWith({ summary: other, isVoid }: Grid): boolean {
    if (isVoid || this.isVoid) return false;
    return layersCollide(this.summary.layers, this.summary.collidesWith, other.layers, other.collidesWith) === 1;
  }

  /** The first of the four phases of `sort`, which a merge takes by slices. */
  clearBuckets(): void {
    this.starts.fill(0, 0, this.buckets);
    this.places = withRoom(this.places, 2 * this.slots.count);
  }

  countMembers(first: number, last: number): void {
    const { boxes: source } = this.rows;
    const { starts, places, columnsPerUnit, rowsPerUnit, hashShift } = this;
    const { items } = this.slots;
    for (let i = first; i < last; i++) {
      const at = (items[i] & INDEX_BITS) << 2;
      const x = source[at] * columnsPerUnit;
      const y = source[at + 1] * rowsPerUnit;
      const column = Math.floor(x) | 0;
      const row = Math.floor(y) | 0;
      const bucket = bucketOf(column, row, hashShift);
      places[2 * i] = bucket;
      places[2 * i + 1] = keyOf(column, row);
      starts[bucket]++;
    }
  }

  addUpBuckets(): void {
    addUp(this.starts, this.buckets);
  }

  /** Each bucket is filled from its end, which leaves its start. */
  fillBuckets(first: number, last: number): void {
    this.isSorted = last === this.slots.count;
    const { boxes: source } = this.rows;
    const { starts, places, entries, boxes } = this;
    const { items } = this.slots;
    for (let i = first; i < last; i++) {
      const entry = --starts[places[2 * i]];
      const from = (items[i] & INDEX_BITS) << 2;
      const to = (entry & INDEX_BITS) << 2;
      entries[entry << 1] = items[i];
      entries[(entry << 1) + 1] = places[2 * i + 1];
      boxes[to] = source[from];
      boxes[to + 1] = source[from + 1];
      boxes[to + 2] = source[from + 2];
      boxes[to + 3] = source[from + 3];
    }
  }

  extent(): Float64Array {
    const { outline, boxes } = this;
    if (this.hasOutline) return outline;
    this.sort();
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

  /** Whether it costs no more for its members to search the other than the other way round. */
  asksCheaply(other: Grid): boolean {
    const cost = this.slots.count * other.costOf(this.width, this.height);
    return cost <= other.slots.count * this.costOf(other.width, other.height);
  }

  /** Empties a list, and gives it the room that `search` needs. */
  clearForSearch(found: IntList): IntList {
    found.count = 0;
    found.reserve(BATCH + 2 * this.slots.count + 2);
    return found;
  }

  /**
   * Lists the pairs of slots whose boxes meet, with the asker's second, for its entries from `first` up to
   * `last`. It stops early when the batch is full, and returns the entry to go on from. A grid that asks itself
   * looks only ahead, so that a pair is found once.
   */
  search(asker: Asker, first: number, last: number, found: IntList): number {
    this.sort();
    const { starts, boxes, entries, columnsPerUnit, rowsPerUnit, hashShift } = this;
    const { boxes: askerBoxes, entries: askerEntries } = asker;
    const isOwn = asker === this;
    const lookLeft = this.width;
    const lookUp = isOwn ? 0 : this.height;
    const mostRuns = isOwn ? Number.POSITIVE_INFINITY : Math.min(this.slots.count, KEY_PERIOD / 2);
    const pairs = found.items;
    let index = first;
    for (; index < last && found.count < BATCH; index++) {
      const own = (index & INDEX_BITS) << 2;
      const owner = askerEntries[own >> 1];
      const minX = askerBoxes[own];
      const minY = askerBoxes[own + 1];
      const maxX = askerBoxes[own + 2];
      const maxY = askerBoxes[own + 3];
      const top = Math.floor((minY - lookUp) * rowsPerUnit);
      const left = Math.floor((minX - lookLeft) * columnsPerUnit);
      const height = Math.floor(maxY * rowsPerUnit) - top + 1;
      const width = Math.floor(maxX * columnsPerUnit) - left + 1;
      // Written so that a box too far out to count its cells is searched for plainly too.
      if (!(height * (1 + width / STRIP) <= mostRuns)) {
        this.searchAll(askerBoxes, index, owner, found);
        continue;
      }

      let { count } = found;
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
            const at = (entry & INDEX_BITS) << 2;
            const next = count & INDEX_BITS;
            const meetsX = +(boxes[at] < maxX) & +(boxes[at + 2] > minX);
            const meetsY = +(boxes[at + 1] < maxY) & +(boxes[at + 3] > minY);
            pairs[next] = entries[at >> 1];
            pairs[next + 1] = owner;
            count = next + ((meetsX & meetsY & +(entries[(at >> 1) + 1] === key)) << 1);
          }
          cells -= run;
          column = (column + run) | 0;
        }
      }
      found.count = count;
    }
    return index;
  }

  /** For a box that covers more cells than there are entries. */
  private searchAll(from: Float64Array, index: number, owner: number, found: IntList): void {
    const { boxes, entries } = this;
    const { items } = found;
    const minX = from[4 * index];
    const minY = from[4 * index + 1];
    const maxX = from[4 * index + 2];
    const maxY = from[4 * index + 3];
    for (let at = 0, end = 4 * this.slots.count; at < end; at += 4) {
      if (boxes[at] < maxX && boxes[at + 2] > minX && boxes[at + 1] < maxY && boxes[at + 3] > minY) {
        items[found.count++] = entries[at >> 1];
        items[found.count++] = owner;
      }
    }
  }
}

/** The strip's place is mixed well, so that no regular spacing of sprites piles them up. */
export function bucketOf(column: number, row: number, hashShift: number): number {
  const sum = (Math.imul(row, ROW_FACTOR) + Math.imul(column >> STRIP_SHIFT, STRIP_FACTOR)) | 0;
  return (Math.imul(sum ^ (sum >>> 15), MIX_FACTOR) >>> hashShift) + (column & (STRIP - 1));
}

/** Tells apart the strips of one search that share buckets, so that no entry is found twice. */
export function keyOf(column: number, row: number): number {
  return (row << 16) | ((column >> STRIP_SHIFT) & (KEY_PERIOD - 1));
}
