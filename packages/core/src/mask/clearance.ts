// A coarse distance field: how many pixels one can go from a pixel, across and down, and not meet the outline.
//
// The mask is read as blocks of 4×4 pixels. A cell of the field is as large, and lies on the corner of four
// blocks. If those are all solid or all empty, the cell is clear by 2 pixels, and each ring of such cells
// around it adds 4. A chunk and its margin are 32 cells wide, so a row of cells is one word.
//
//   +----+----+
//   |  ..|..  |
//   +----+----+      four blocks, and their cell
//   |  ..|..  |
//   +----+----+

import { type Bitmap, CHUNK_SHIFT, lowBits, lowestBit, wordOrBlank } from "./bits";

const CELL_SHIFT = 2;
const CELL = 1 << CELL_SHIFT;
const CELLS_SHIFT = CHUNK_SHIFT - CELL_SHIFT;
/** Cells along a chunk's side, and in the margin on each side of it. */
const CELLS = 1 << CELLS_SHIFT;
const MARGIN = (32 - CELLS) / 2;

/** Finds the clear cells in and around one chunk, a bit for each. */
class ClearCells {
  readonly rows = new Int32Array(32);

  /** From the cell at (left, top) on. The first row and column lack two of their blocks, and are never used. */
  find(mask: Bitmap, left: number, top: number): void {
    let solidAbove = 0;
    let emptyAbove = 0;
    for (let y = 0; y < 32; y++) {
      let solid = 0;
      let empty = 0;
      const row = (top + y) << CELL_SHIFT;
      for (let x = 0; x < 32; x += 8) {
        const word = (left + x) >> 3;
        const first = wordOrBlank(mask, word, row);
        const second = wordOrBlank(mask, word, row + 1);
        const third = wordOrBlank(mask, word, row + 2);
        const fourth = wordOrBlank(mask, word, row + 3);
        solid |= fullNibbles(first & second & third & fourth) << x;
        empty |= fullNibbles(~(first | second | third | fourth)) << x;
      }
      solid &= solid << 1;
      empty &= empty << 1;
      this.rows[y] = (solid & solidAbove) | (empty & emptyAbove);
      solidAbove = solid;
      emptyAbove = empty;
    }
  }

  /** Keeps the cells whose eight neighbours are clear. Neighbours share blocks, so those are all of one kind. */
  erode(): void {
    const { rows } = this;
    for (let y = 0, above = 0; y < 32; y++) {
      const column = above & rows[y] & (y < 31 ? rows[y + 1] : 0);
      above = rows[y];
      rows[y] = column & (column << 1) & (column >>> 1);
    }
  }
}

/** Eight bits, one for each group of four that is all set. */
function fullNibbles(word: number): number {
  const pairs = word & (word >>> 2);
  let packed = pairs & (pairs >>> 1) & 0x11111111;
  packed = (packed | (packed >>> 3)) & 0x03030303;
  packed = (packed | (packed >>> 6)) & 0x000f000f;
  return (packed | (packed >>> 12)) & 0xff;
}

const clear = new ClearCells();
const unwritten = new Int32Array(CELLS);

export class DistanceField {
  private readonly mask: Bitmap;
  private readonly across: number;
  private readonly down: number;
  /** Each cell's clearance plus 1, or 0 until its chunk is built. */
  private readonly cells: Uint8Array;

  constructor(mask: Bitmap) {
    this.mask = mask;
    this.across = cellOf(mask.width) + 1;
    this.down = cellOf(mask.height) + 1;
    this.cells = new Uint8Array(this.across * this.down);
  }

  /** All pixels within this many columns and rows are like the given one, which may lie outside the mask. */
  clearanceAt(column: number, row: number): number {
    const x = cellOf(column);
    const y = cellOf(row);
    if ((x | y | (this.across - 1 - x) | (this.down - 1 - y)) >= 0) return this.read(x, y);
    // No solid pixel is nearer to one outside than to the nearest cell, which is never solid.
    const nearX = clampIndex(x, this.across - 1);
    const nearY = clampIndex(y, this.down - 1);
    const beyond = larger(Math.abs(x - nearX), Math.abs(y - nearY));
    return larger(this.read(nearX, nearY), (beyond << CELL_SHIFT) - (CELL - 1));
  }

  /** After an edit in a chunk, which lies in the margins of its neighbours. */
  forgetAround(chunkX: number, chunkY: number): void {
    const { cells, across, down } = this;
    const right = Math.min((chunkX + 2) * CELLS, across);
    const bottom = Math.min((chunkY + 2) * CELLS, down);
    for (let top = Math.max(chunkY - 1, 0) * CELLS; top < bottom; top += CELLS) {
      for (let left = Math.max(chunkX - 1, 0) * CELLS; left < right; left += CELLS) {
        if (cells[top * across + left] === 0) continue;
        const width = Math.min(CELLS, across - left);
        for (let y = top; y < Math.min(top + CELLS, down); y++) {
          for (let x = 0; x < width; x++) cells[y * across + left + x] = 0;
        }
      }
    }
  }

  private read(x: number, y: number): number {
    const at = (Math.imul(y, this.across) + x) | 0;
    if (this.cells[at] === 0) this.build(x & -CELLS, y & -CELLS);
    return this.cells[at] - 1;
  }

  /** Wears the clear cells away ring by ring, and writes each cell as it goes. */
  private build(left: number, top: number): void {
    const { cells, across } = this;
    const height = Math.min(CELLS, this.down - top);
    unwritten.fill(lowBits(Math.min(CELLS, across - left)));
    clear.find(this.mask, left - MARGIN, top - MARGIN);
    for (let rings = 0; rings <= MARGIN; rings++) {
      const value = 1 + Math.max(rings * CELL - CELL / 2, 0);
      for (let y = 0; y < height; y++) {
        let gone = rings < MARGIN ? unwritten[y] & ~(clear.rows[MARGIN + y] >> MARGIN) : unwritten[y];
        unwritten[y] ^= gone;
        for (; gone !== 0; gone &= gone - 1) cells[(top + y) * across + left + lowestBit(gone)] = value;
      }
      clear.erode();
    }
  }
}

function cellOf(pixel: number): number {
  return (pixel + CELL / 2) >> CELL_SHIFT;
}

// Math.max and Math.min would branch, and an outline gives those branches no pattern.
function larger(p: number, q: number): number {
  return (p - ((p - q) & ((p - q) >> 31))) | 0;
}

function clampIndex(index: number, last: number): number {
  const excess = (index & ~(index >> 31)) - last;
  return (last + (excess & (excess >> 31))) | 0;
}
