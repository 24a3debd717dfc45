// Pairs of ids, the lower first, sorted by counting: the time is linear, and no order of input is bad.

import { addUp, withRoom } from "../lists";

export class PairList {
  a = new Uint32Array(16);
  b = new Uint32Array(16);
  count = 0;
  private spareA = new Uint32Array(0);
  private spareB = new Uint32Array(0);
  private starts = new Int32Array(0);

  constructor(private readonly maxPairs: number) {}

  checkRoomFor(pairs: number): void {
    if (pairs <= this.maxPairs) return;
    throw new RangeError(
      `More than maxPairs (${this.maxPairs}) pairs touch, so this step was not taken. ` +
        "Spread the colliders out, put them on layers that ignore each other, or raise maxPairs.",
    );
  }

  /** Makes room for this many more offers. */
  reserve(more: number): void {
    this.a = withRoom(this.a, this.count + more + 1);
    this.b = withRoom(this.b, this.count + more + 1);
  }

  /** Adds the pair when `isTaken` is 1, and not when it is 0. There is no branch, not even to order the two. */
  offer(first: number, second: number, isTaken: number): void {
    const swap = (first ^ second) & ((second - first) >> 31);
    this.a[this.count] = first ^ swap;
    this.b[this.count] = second ^ swap;
    this.count += isTaken;
  }

  /** By a, then by b. Digits are as wide as the number of pairs makes worthwhile. */
  sort(highestId: number): this {
    if (this.count < 2) return this;
    const bits = 32 - Math.clz32(highestId);
    const width = Math.ceil(bits / Math.ceil(bits / (34 - Math.clz32(this.count))));
    const digits = highestId >> width === 0 ? highestId + 1 : 1 << width;
    this.spareA = withRoom(this.spareA, this.a.length);
    this.spareB = withRoom(this.spareB, this.b.length);
    this.starts = withRoom(this.starts, digits);
    for (let shift = 0; shift < bits; shift += width) this.sortByDigit(this.a, shift, width, digits);
    if (this.sortRuns()) return this;
    for (let shift = 0; shift < bits; shift += width) this.sortByDigit(this.b, shift, width, digits);
    for (let shift = 0; shift < bits; shift += width) this.sortByDigit(this.a, shift, width, digits);
    return this;
  }

  /** Most colliders touch few others, and insertion puts those in order. Returns false once that takes too long. */
  private sortRuns(): boolean {
    const { a, b, count } = this;
    for (let i = 1, moves = 2 * count; i < count; i++) {
      if ((+(a[i - 1] === a[i]) & +(b[i - 1] > b[i])) === 0) continue;
      const other = b[i];
      let to = i;
      for (; to > 0 && a[to - 1] === a[i] && b[to - 1] > other; to--) b[to] = b[to - 1];
      b[to] = other;
      moves -= i - to;
      if (moves < 0) return false;
    }
    return true;
  }

  private sortByDigit(keys: Uint32Array, shift: number, width: number, digits: number): void {
    const { a, b, spareA, spareB, starts, count } = this;
    const digitMask = (1 << width) - 1;
    starts.fill(0, 0, digits);
    for (let i = 0; i < count; i++) starts[(keys[i] >> shift) & digitMask]++;
    addUp(starts, digits);
    for (let i = count - 1; i >= 0; i--) {
      const to = --starts[(keys[i] >> shift) & digitMask];
      spareA[to] = a[i];
      spareB[to] = b[i];
    }
    this.a = spareA;
    this.b = spareB;
    this.spareA = a;
    this.spareB = b;
  }
}
