// Pairs of ids, the lower first, sorted by counting: the time is linear, and no order of input is bad.

import { withRoom } from "./lists";

export class PairList {
  a = new Uint32Array(16);
  b = new Uint32Array(16);
  count = 0;
  private spareA = new Uint32Array(0);
  private spareB = new Uint32Array(0);
  private starts = new Int32Array(0);

  push(first: number, second: number): void {
    if (this.count === this.a.length) {
      this.a = withRoom(this.a, this.count + 1);
      this.b = withRoom(this.b, this.count + 1);
    }
    this.a[this.count] = Math.min(first, second);
    this.b[this.count++] = Math.max(first, second);
  }

  /** By a, then by b. Digits are as wide as the number of pairs makes worthwhile. */
  sort(highestId: number): void {
    if (this.count < 2) return;
    const bits = 32 - Math.clz32(highestId);
    const width = Math.ceil(bits / Math.ceil(bits / (34 - Math.clz32(this.count))));
    const digits = highestId >> width === 0 ? highestId + 1 : 1 << width;
    this.spareA = withRoom(this.spareA, this.a.length);
    this.spareB = withRoom(this.spareB, this.b.length);
    this.starts = withRoom(this.starts, digits);
    for (let shift = 0; shift < bits; shift += width) this.sortByDigit(this.b, shift, width, digits);
    for (let shift = 0; shift < bits; shift += width) this.sortByDigit(this.a, shift, width, digits);
  }

  private sortByDigit(keys: Uint32Array, shift: number, width: number, digits: number): void {
    const { a, b, spareA, spareB, starts, count } = this;
    const digitMask = (1 << width) - 1;
    starts.fill(0, 0, digits);
    for (let i = 0; i < count; i++) starts[(keys[i] >> shift) & digitMask]++;
    for (let digit = 0, start = 0; digit < digits; digit++) {
      const size = starts[digit];
      starts[digit] = start;
      start = (start + size) | 0;
    }
    for (let i = 0; i < count; i++) {
      const to = starts[(keys[i] >> shift) & digitMask]++;
      spareA[to] = a[i];
      spareB[to] = b[i];
    }
    this.a = spareA;
    this.b = spareB;
    this.spareA = a;
    this.spareB = b;
  }
}
