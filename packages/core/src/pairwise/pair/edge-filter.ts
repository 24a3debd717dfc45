// Proofs that edges of one mask's outline do not cross the other's. They work in fixed point, which spares
// the conversions from doubles, and allow for its error. What they leave open gets the exact test.

import { type Bitmap, CHUNK_SIDE } from "../../mask/bits";
import type { DistanceField } from "../../mask/clearance";
import { columnOf, rowOf } from "../../mask/outline";
import type { Matrix } from "../../transform/matrix";
import type { Chunk } from "./arcs";

const FRACTION_BITS = 16;
const ONE = 1 << FRACTION_BITS;
/** Pixels that fit beside the fraction. */
const RANGE = 32_000;
/** The most that a vertex can be off: a unit for each step across and down its chunk, and one for the start. */
const MAX_ERROR = 2 * CHUNK_SIDE + 2;
/** A pace has fewer bits of fraction, so that RANGE times any clearance fits. */
const PACE_BITS = 8;

export class EdgeFilter {
  /** From a chunk's vertices to the other's pixels. */
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;
  private e = 0;
  private f = 0;
  private error = 0;
  /** How many edges surely fit in a pixel of clearance. */
  private pace = 0;

  /** `map` leads from the pixels of the chunk's mask to the other's. Out of range, the filter proves nothing. */
  set(map: Matrix, { left, top }: Chunk): void {
    const { a, b, c, d } = map;
    const x = a * left + c * top + map.e;
    const y = b * left + d * top + map.f;
    const step = Math.max(Math.abs(a), Math.abs(b), Math.abs(c), Math.abs(d));
    const isInRange = Math.max(Math.abs(x), Math.abs(y)) + 2 * CHUNK_SIDE * step < RANGE;
    this.a = (a * ONE) | 0;
    this.b = (b * ONE) | 0;
    this.c = (c * ONE) | 0;
    this.d = (d * ONE) | 0;
    this.e = Math.floor(x * ONE) | 0;
    this.f = Math.floor(y * ONE) | 0;
    const isExact = this.a === a * ONE && this.b === b * ONE && this.c === c * ONE && this.d === d * ONE;
    this.error = isInRange ? (isExact ? 0 : MAX_ERROR) : ONE;
    // A hundredth is more than the error takes from the least clearance.
    this.pace = isInRange ? Math.min((0.99 * (1 << PACE_BITS)) / step, RANGE) | 0 : 0;
  }

  /** The first vertex from `first` on that the field does not show to be clear of the other's outline, or `last`. */
  skipFar(chains: Uint16Array, first: number, last: number, field: DistanceField): number {
    const { a, b, c, d, e, f, pace } = this;
    for (let i = first, edges = 0; i < last; i = (i + edges) | 0) {
      const u = columnOf(chains[i]);
      const v = rowOf(chains[i]);
      const column = (Math.imul(a, u) + Math.imul(c, v) + e) >> FRACTION_BITS;
      const row = (Math.imul(b, u) + Math.imul(d, v) + f) >> FRACTION_BITS;
      edges = Math.imul(field.clearanceAt(column, row), pace) >> PACE_BITS;
      if (edges === 0) return i;
    }
    return last;
  }

  /** The first vertex from `first` on whose edge may meet a pixel that is not `inside`, as 1 or 0, or else `last`. */
  skipNear(chains: Uint16Array, first: number, last: number, mask: Bitmap, inside: number): number {
    const { a, b, c, d, e, f, error } = this;
    const { bits, stride, height } = mask;
    let lastColumn = 0;
    let lastRow = 0;
    let lastOthers = 0;
    for (let i = first; i <= last; i++) {
      const u = columnOf(chains[i]);
      const v = rowOf(chains[i]);
      const x = (Math.imul(a, u) + Math.imul(c, v) + e) | 0;
      const y = (Math.imul(b, u) + Math.imul(d, v) + f) | 0;
      const column = x >> FRACTION_BITS;
      const row = y >> FRACTION_BITS;
      const word = column >> 5;
      const exists = ~((word | (stride - 1 - word) | row | (height - 1 - row)) >> 31);
      const isUnsure = ((((x + error) & (ONE - 1)) - 2 * error) | (((y + error) & (ONE - 1)) - 2 * error)) >> 31;
      // The pixels of this word that are on the other side. An edge lies in the rows and columns of its two ends.
      const others = ((bits[(Math.imul(row, stride) + word) & exists] & exists) ^ -inside) | isUnsure;
      const isLong = ((1 - Math.abs(column - lastColumn)) | (1 - Math.abs(row - lastRow))) >> 31;
      const met = (others | lastOthers) & ((1 << column) | (1 << lastColumn));
      if (i > first && (met | isLong | (word ^ (lastColumn >> 5))) !== 0) return i - 1;
      lastColumn = column;
      lastRow = row;
      lastOthers = others;
    }
    return last;
  }
}
