// Typed arrays that grow, and so allocate nothing once a scene is steady.

export type Column = Float64Array | Int32Array | Uint32Array | Uint8Array;
export type Resize = <T extends Column>(array: T, length: number) => T;

/** A column of integers, for those who may only read it. */
export interface Numbers {
  readonly [index: number]: number;
  readonly length: number;
  readonly byteOffset: number;
}

export interface ListView {
  readonly items: Numbers;
  readonly count: number;
}

/** The array itself when it has room for `length` elements, and otherwise a longer copy. */
export function withRoom<T extends Column>(array: T, length: number): T {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => T)(Math.max(length, array.length * 2));
  grown.set(array);
  return grown;
}

/** Copies the first `length` elements, as far as `from` has them, into `to`, or into a longer array. Returns which. */
export function copyStart<T extends Column>(to: T, from: Pick<Column, "subarray">, length: number): T {
  const copy = withRoom(to, length);
  if (length > 0) copy.set(from.subarray(0, length));
  return copy;
}

export function copySet(to: Set<number>, from: ReadonlySet<number>): void {
  if (to.size > 0) to.clear();
  if (from.size > 0) for (const item of from) to.add(item);
}

export class IntList {
  items = new Int32Array(16);
  count = 0;

  push(item: number): void {
    if (this.count === this.items.length) this.reserve(1);
    this.items[this.count++] = item;
  }

  copy(from: IntList): void {
    this.items = copyStart(this.items, from.items, from.count);
    this.count = from.count;
  }

  append({ items, count }: IntList): void {
    this.reserve(count);
    this.items.set(items.subarray(0, count), this.count);
    this.count += count;
  }

  /** Makes room for this many more. */
  reserve(more: number): void {
    this.items = withRoom(this.items, this.count + more);
  }
}

/** Turns the first `length` counts into running totals: the middle of a counting sort. */
export function addUp(counts: Int32Array, length: number): void {
  for (let i = 0, total = 0; i < length; i++) {
    total = (total + counts[i]) | 0;
    counts[i] = total;
  }
}
