// Words of 32 pixels. The leftmost pixel is the lowest bit.

/** Rows of pixels. It is all that the search data needs to know of a mask. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  /** Words in a row. */
  readonly stride: number;
  readonly bits: Int32Array;
}

/** Search data is built, and built again after an edit, in square chunks of this many pixels. */
export const CHUNK_SHIFT = 6;
export const CHUNK_SIDE = 1 << CHUNK_SHIFT;

/** 1 for a solid pixel and 0 for any other, outside too. It has no branch to guess. */
export function bitAt({ bits, stride, width, height }: Bitmap, column: number, row: number): number {
  const isInside = ~((column | row | (width - 1 - column) | (height - 1 - row)) >> 31);
  return (bits[(Math.imul(row, stride) + (column >> 5)) & isInside] >> column) & isInside & 1;
}

/** A row's `word`th word, or 0 outside. */
export function wordOrBlank({ bits, stride, height }: Bitmap, word: number, row: number): number {
  return word >= 0 && word < stride && row >= 0 && row < height ? bits[row * stride + word] : 0;
}

/** The 32 pixels of a row from `column` on. Any of them may lie outside. */
export function pixelsFrom(mask: Bitmap, column: number, row: number): number {
  const word = column >> 5;
  // Two shifts, since one of 32 places would be taken for one of 0.
  return (wordOrBlank(mask, word, row) >>> column) | ((wordOrBlank(mask, word + 1, row) << 1) << ~column);
}

/** A word with its lowest `count` bits set, for a count from 1 to 32. */
export function lowBits(count: number): number {
  return (-1 >>> (32 - count)) | 0;
}

/** The bits of a row's `word`th word that lie from column `left` up to, but not at, `right`. */
export function spanBits(word: number, left: number, right: number): number {
  const first = word << 5;
  return (left > first ? -1 << (left - first) : -1) & (right < first + 32 ? lowBits(right - first) : -1);
}

/** The place of the lowest set bit of a word that is not 0. */
export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** The place of the highest set bit of a word that is not 0. */
export function highestBit(word: number): number {
  return 31 - Math.clz32(word);
}

export function countBits(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
