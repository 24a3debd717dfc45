// A signed distance field, of a byte a pixel: how far each pixel's centre is from the mask's outline.
//
//    20  12   4  -4 -12 -20        in eighths of a pixel, and below 0 in the solid
//     .   .   . | #   #   #
//
// It is built in tiles of 16×16, each when it is first read. Tiles that are far from the outline share their bytes,
// so a large mask pays only for the surfaces on which it is met.

import { type Bitmap, CHUNK_SIDE, lowestBit, pixelsFrom } from "./bits";

/** A distance is cut down to this many steps a pixel. */
export const FIELD_STEPS = 8;
/** Pixels that the field looks each way. A tile's row, with this much on both sides, is one word. */
const RANGE = 8;
/** In steps. It stands for this distance and any greater one. */
export const FIELD_LIMIT = FIELD_STEPS * (RANGE + 0.5);

const TILE_SHIFT = 4;
const TILE = 1 << TILE_SHIFT;
const PAGE = TILE * TILE;
/** The two pages that tiles share. */
const FAR_OUTSIDE = 0;
const FAR_INSIDE = PAGE;

const rows = new Int32Array(TILE + 2 * RANGE);

export class SignedField {
  declare private readonly mask: Bitmap;
  /** Tiles. They start RANGE pixels before the mask's corner. */
  declare private readonly across: number;
  declare private readonly down: number;
  /** Where each tile's page starts, or the complement of that until it is built. Entry 0 is for all beyond the tiles. */
  declare private readonly pages: Int32Array;
  declare private distances: Int8Array;
  private used = 2 * PAGE;

  constructor(mask: Bitmap) {
    this.mask = mask;
    this.across = ((mask.width - 1) >> TILE_SHIFT) + 2;
    this.down = ((mask.height - 1) >> TILE_SHIFT) + 2;
    this.pages = new Int32Array(1 + this.across * this.down).fill(~FAR_OUTSIDE, 1);
    this.distances = new Int8Array(this.used).fill(FIELD_LIMIT).fill(-FIELD_LIMIT, FAR_INSIDE);
  }

  /**
   * The distance, in steps, from a pixel's centre to the nearest point of the outline: below 0 for a solid pixel, never 0,
   * and at most FIELD_LIMIT either way. The column and row are 32-bit integers, and may lie anywhere outside the mask.
   */
  at(column: number, row: number): number {
    const { across } = this;
    const x = (column + RANGE) | 0;
    const y = (row + RANGE) | 0;
    const tileX = x >> TILE_SHIFT;
    const tileY = y >> TILE_SHIFT;
    const isWithin = ~((x | y | (across - 1 - tileX) | (this.down - 1 - tileY)) >> 31);
    let page = this.pages[(Math.imul(tileY, across) + tileX + 1) & isWithin];
    if (page < 0) page = this.build(tileX, tileY);
    return this.distances[page | ((y & (TILE - 1)) << TILE_SHIFT) | (x & (TILE - 1))];
  }

  /** After an edit in a chunk. The tiles that can see it keep their pages, to be written anew. */
  forget(chunkX: number, chunkY: number): void {
    const { pages, across, down } = this;
    const tiles = CHUNK_SIDE / TILE;
    for (let y = chunkY * tiles; y <= Math.min((chunkY + 1) * tiles, down - 1); y++) {
      for (let x = chunkX * tiles; x <= Math.min((chunkX + 1) * tiles, across - 1); x++) {
        pages[1 + y * across + x] ^= ~(pages[1 + y * across + x] >> 31);
      }
    }
  }

  private build(tileX: number, tileY: number): number {
    let any = 0;
    let every = -1;
    for (let i = 0; i < rows.length; i++) {
      rows[i] = pixelsFrom(this.mask, tileX * TILE - 2 * RANGE, tileY * TILE - 2 * RANGE + i);
      any |= rows[i];
      every &= rows[i];
    }
    const tile = 1 + tileY * this.across + tileX;
    let page = ~this.pages[tile];
    if (page <= FAR_INSIDE) page = any === 0 ? FAR_OUTSIDE : every === -1 ? FAR_INSIDE : this.takePage();
    if (page > FAR_INSIDE) writePage(this.distances, page);
    this.pages[tile] = page;
    return page;
  }

  private takePage(): number {
    if (this.used === this.distances.length) {
      const grown = new Int8Array(Math.min(2 * this.used, (this.pages.length + 1) * PAGE));
      grown.set(this.distances);
      this.distances = grown;
    }
    this.used += PAGE;
    return this.used - PAGE;
  }
}

/** From each pixel of the tile in `rows`, looks along ever farther rows for one of the other kind. Gaps are in half pixels. */
function writePage(distances: Int8Array, page: number): void {
  for (let i = 0; i < PAGE; i++) {
    const x = i & (TILE - 1);
    const row = RANGE + (i >> TILE_SHIFT);
    const sign = -((rows[row] >> (x + RANGE)) & 1);
    let least = (2 * RANGE + 1) * (2 * RANGE + 1);
    for (let away = 0, gapY = 0; gapY * gapY < least; gapY = 2 * ++away - 1) {
      const others = ((rows[row - away] ^ sign) | (rows[row + away] ^ sign)) >>> x;
      const columns = Math.min(Math.clz32(others << (31 - RANGE)), lowestBit((others >>> RANGE) | (2 << RANGE)));
      const gapX = Math.max(2 * columns - 1, 0);
      least = Math.min(least, gapX * gapX + gapY * gapY);
    }
    distances[page + i] = (FIELD_STEPS / 2) * Math.sqrt(least) * (sign | 1);
  }
}
