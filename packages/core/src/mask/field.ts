// A signed distance field, of a byte a pixel: how far each pixel's centre is from the mask's outline.
//
//    20  12   4  -4 -12 -20        in eighths of a pixel, and below 0 in the solid
//     .   .   . | #   #   #
//
// It is filled in tiles of 16×16, each when it is first read, so a large mask takes time only where it is met.

import { type Bitmap, CHUNK_SIDE, lowestBit, pixelsFrom } from "./bits";

/** A distance is cut down to this many steps a pixel. */
export const FIELD_STEPS = 8;
/** Pixels that the field looks each way. A tile's row, with this much on both sides, is one word. */
const RANGE = 8;
/** In steps. It stands for this distance and any greater one. */
export const FIELD_LIMIT = FIELD_STEPS * (RANGE + 0.5);

const TILE = 16;

const rows = new Int32Array(TILE + 2 * RANGE);

export class SignedField {
  declare private readonly mask: Bitmap;
  /** The mask's, with RANGE on every side. */
  declare private readonly width: number;
  declare private readonly height: number;
  /** 0 where a tile is yet to be filled. The first, which is always far from the mask, stands for all beyond. */
  declare private readonly distances: Int8Array;

  constructor(mask: Bitmap) {
    this.mask = mask;
    this.width = mask.width + 2 * RANGE;
    this.height = mask.height + 2 * RANGE;
    this.distances = new Int8Array(this.width * this.height);
    this.distances[0] = FIELD_LIMIT;
  }

  /**
   * The distance, in steps, from a pixel's centre to the nearest point of the outline: below 0 for a solid pixel, never 0,
   * and at most FIELD_LIMIT either way. The column and row are 32-bit integers, and may lie anywhere outside the mask.
   */
  at(column: number, row: number): number {
    if (this.peek(column, row) === 0) this.fill(column, row);
    return this.peek(column, row);
  }

  /** `at`, or 0 where that is not yet known. A loop that calls nothing else runs much faster. */
  peek(column: number, row: number): number {
    const { width, height } = this;
    const x = (column + RANGE) | 0;
    const y = (row + RANGE) | 0;
    const isWithin = (x - width) & (y - height) & ~(x | y);
    return this.distances[(Math.imul(y, width) + x) & (isWithin >> 31)];
  }

  /** After an edit in a chunk. It empties the tiles that can see it. */
  forget(chunkX: number, chunkY: number): void {
    const { distances, width, height } = this;
    const left = chunkX * CHUNK_SIDE;
    const right = Math.min(left + CHUNK_SIDE + TILE, width);
    const bottom = Math.min((chunkY + 1) * CHUNK_SIDE + TILE, height);
    for (let y = chunkY * CHUNK_SIDE; y < bottom; y++) distances.fill(0, y * width + left, y * width + right);
    distances[0] = FIELD_LIMIT;
  }

  /** Fills the tile that holds a pixel. */
  private fill(column: number, row: number): void {
    const { distances, width, height } = this;
    const left = (column + RANGE) & -TILE;
    const top = (row + RANGE) & -TILE;
    let changes = 0;
    for (let i = 0; i < rows.length; i++) {
      rows[i] = pixelsFrom(this.mask, left - 2 * RANGE, top - 2 * RANGE + i);
      changes |= rows[i] ^ -(rows[0] & 1);
    }
    for (let y = 0; y < TILE && top + y < height; y++) {
      for (let x = 0; x < TILE && left + x < width; x++) {
        distances[(top + y) * width + left + x] =
          changes === 0 ? FIELD_LIMIT * (rows[0] | 1) : distanceOf(x, RANGE + y);
      }
    }
  }
}

/** From a pixel of the tile in `rows`, looks along ever farther rows for one of the other kind. Gaps are in half pixels. */
function distanceOf(x: number, row: number): number {
  const sign = -((rows[row] >> (x + RANGE)) & 1);
  let least = (2 * RANGE + 1) * (2 * RANGE + 1);
  for (let away = 0, gapY = 0; gapY * gapY < least; gapY = 2 * ++away - 1) {
    const others = ((rows[row - away] ^ sign) | (rows[row + away] ^ sign)) >>> x;
    const columns = Math.min(Math.clz32(others << (31 - RANGE)), lowestBit((others >>> RANGE) | (2 << RANGE)));
    const gapX = Math.max(2 * columns - 1, 0);
    least = Math.min(least, gapX * gapX + gapY * gapY);
  }
  return ((FIELD_STEPS / 2) * Math.sqrt(least) * (sign | 1)) | 0;
}
