// The layout of a saved mask: a header, the pixels, and a checksum of both. docs/mask-format.md describes it.
// Numbers are little-endian.

export const MAGIC = [..."HMSK"].map((letter) => letter.charCodeAt(0));
export const FORMAT_VERSION = 1;

/** Where each field of the header starts. The magic number and the version stay put in every version. */
export const AT = { version: 4, coding: 5, width: 6, height: 8, originX: 10, originY: 18, length: 26 } as const;
export const HEADER_SIZE = 30;
export const CHECKSUM_SIZE = 4;

/** Codings of the pixels: a bit each, or the lengths of empty and solid runs in turn. */
export const BITS = 0;
export const RUNS = 1;

/** A run's length takes 7 bits to a byte. This many hold the pixels of the largest mask. */
export const MAX_RUN_BYTES = 5;

/** Bytes in a row of the BITS coding. */
export function rowSizeOf(width: number): number {
  return (width + 7) >> 3;
}
