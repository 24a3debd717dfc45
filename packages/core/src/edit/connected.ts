// Connected pieces, by flooding runs of solid pixels. A flood takes its pixels out of a copy of the mask,
// and keeps only its front, so a fine pattern needs no more memory than a plain one. All pieces are
// measured first, and only then flooded again into masks of their own.
//
//   .##..##.      0   2
//   .######.        1        the fronts of a flood that starts at the top left

import { checkInteger, checkObject } from "../check";
import { MAX_PIECE_BYTES } from "../limits";
import { IntList } from "../lists";
import { highestBit, lowestBit, spanBits } from "../mask/bits";
import { paintSpan } from "../mask/edits";
import { checkMask, createMask, type Mask } from "../mask/mask";
import { checkBoolean } from "./check";
import { CORNER, type MaskPiece } from "./piece";

/** About what a piece takes besides its bits. */
const BYTES_PER_PIECE = 600;

/**
 * The pieces of a mask, largest first and then in reading order, each with its corner in the source's pixels.
 * With `diagonal`, the default, pixels that share a corner are one piece. Pieces of fewer than `minPixels` are left out.
 * Throws if the pieces would take over 300 MB.
 */
export function connectedParts(mask: Mask, options: { diagonal?: boolean; minPixels?: number } = {}): MaskPiece[] {
  checkMask("mask", mask);
  checkObject("options", options, "an object such as { diagonal }");
  const { diagonal = true, minPixels = 1 } = options;
  checkBoolean("diagonal", diagonal);
  checkInteger("minPixels", minPixels, 0, Number.MAX_SAFE_INTEGER);

  const extents = measurePieces(new Flood(mask, diagonal), minPixels).sort((p, q) => q.size - p.size);
  const flood = new Flood(mask, diagonal);
  return extents.map(({ firstColumn, left, top, right, bottom }) => {
    const piece = createMask(right - left, bottom - top, CORNER);
    flood.take(firstColumn, top, (row, from, to) => paintSpan(piece, row - top, from - left, to - left, true));
    return { mask: piece, x: left, y: top };
  });
}

/** A piece's box and number of pixels, and where it begins in its top row. */
interface Extent {
  firstColumn: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
  size: number;
}

function measurePieces(flood: Flood, minPixels: number): Extent[] {
  const { bits, stride } = flood;
  const extents: Extent[] = [];
  let extent: Extent;
  let bytes = 0;
  const addRun = (row: number, from: number, to: number): void => {
    extent.left = Math.min(extent.left, from);
    extent.right = Math.max(extent.right, to);
    extent.bottom = Math.max(extent.bottom, row + 1);
    extent.size += to - from;
  };
  for (let index = 0; index < bits.length; index++) {
    while (bits[index] !== 0) {
      const firstColumn = ((index % stride) << 5) + lowestBit(bits[index]);
      extent = { firstColumn, left: firstColumn, top: (index / stride) | 0, right: 0, bottom: 0, size: 0 };
      flood.take(firstColumn, extent.top, addRun);
      if (extent.size < minPixels) continue;
      extents.push(extent);
      bytes += BYTES_PER_PIECE + 4 * ((extent.right - extent.left + 31) >> 5) * (extent.bottom - extent.top);
      if (bytes > MAX_PIECE_BYTES) refusePieces(extents.length);
    }
  }
  return extents;
}

function refusePieces(count: number): never {
  throw new RangeError(
    `The first ${count} pieces of this mask would take over ${MAX_PIECE_BYTES / 1e6} MB, as each holds its whole box. ` +
      "Leave out the small ones with minPixels, or cut the mask into smaller ones.",
  );
}

class Flood {
  /** The pixels that no flood has taken. */
  readonly bits: Int32Array;
  readonly stride: number;
  private readonly width: number;
  private readonly height: number;
  /** How far beyond its ends a run touches the next row. */
  private readonly reach: number;
  /** Runs, each as its row and its two ends: those that spread now, and those that they have reached. */
  private front = new IntList();
  private next = new IntList();

  constructor({ bits, stride, width, height }: Mask, diagonal: boolean) {
    this.bits = bits.slice();
    this.stride = stride;
    this.width = width;
    this.height = height;
    this.reach = diagonal ? 1 : 0;
  }

  /** Takes the piece that holds a pixel, and visits each of its runs. */
  take(column: number, row: number, visit: (row: number, from: number, to: number) => void): void {
    const { reach, width, height } = this;
    this.takeRun(column, row);
    while (this.next.count > 0) {
      const { next: front } = this;
      this.next = this.front;
      this.front = front;
      const { items, count } = front;
      for (let i = 0; i < count; i += 3) {
        visit(items[i], items[i + 1], items[i + 2]);
        const from = Math.max(items[i + 1] - reach, 0);
        const to = Math.min(items[i + 2] + reach, width);
        if (items[i] > 0) this.takeRunsIn(items[i] - 1, from, to);
        if (items[i] + 1 < height) this.takeRunsIn(items[i] + 1, from, to);
      }
      front.count = 0;
    }
  }

  private takeRunsIn(row: number, from: number, to: number): void {
    const { bits, stride } = this;
    for (let word = from >> 5; word << 5 < to; word++) {
      const index = row * stride + word;
      const span = spanBits(word, from, to);
      while ((bits[index] & span) !== 0) this.takeRun((word << 5) + lowestBit(bits[index] & span), row);
    }
  }

  /** Takes the whole run that holds a pixel, a word at a time. */
  private takeRun(column: number, row: number): void {
    const { bits, stride, next } = this;
    const start = row * stride;
    let first = column >> 5;
    let last = first;
    let gapsBefore = ~bits[start + first] & ~(-1 << column);
    let gapsAfter = ~bits[start + last] & (-1 << column);
    while (gapsBefore === 0 && first > 0) gapsBefore = ~bits[start + --first];
    while (gapsAfter === 0 && last + 1 < stride) gapsAfter = ~bits[start + ++last];
    const from = gapsBefore === 0 ? 0 : (first << 5) + highestBit(gapsBefore) + 1;
    const to = (last << 5) + (gapsAfter === 0 ? 32 : lowestBit(gapsAfter));
    for (let word = from >> 5; word << 5 < to; word++) bits[start + word] &= ~spanBits(word, from, to);
    next.push(row);
    next.push(from);
    next.push(to);
  }
}
