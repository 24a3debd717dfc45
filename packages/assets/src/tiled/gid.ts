// A cell or a tile object names its tile by a "gid": the tile's id in the whole map, with its flips in the top bits.

import type { Flips } from "../level/tile";

/** The fourth bit from the top turns hexagonal tiles, and may be left over in any map. */
export function idOf(gid: number): number {
  return gid & 0x0fffffff;
}

export function flipsOf(gid: number): Flips {
  return { flipX: (gid & 0x80000000) !== 0, flipY: (gid & 0x40000000) !== 0, transpose: (gid & 0x20000000) !== 0 };
}

/** Some tools write a gid with its top bit set as a negative number. */
export function isGid(value: number): boolean {
  return value === value >>> 0 || value === (value | 0);
}
