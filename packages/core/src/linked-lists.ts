// Numbered lists of numbered items, in flat arrays. An item is in one list at most, and joins or leaves it at once.

import { withRoom } from "./lists";

export const END = -1;

export class LinkedLists {
  /** Each holds an item plus 1: the first by list, and the neighbours by item. */
  private first = new Int32Array(0);
  private next = new Int32Array(0);
  private previous = new Int32Array(0);

  firstOf(list: number): number {
    return list < this.first.length ? this.first[list] - 1 : END;
  }

  after(item: number): number {
    return this.next[item] - 1;
  }

  add(list: number, item: number): void {
    if (list >= this.first.length || item >= this.next.length) this.grow(list, item);
    const { first, next, previous } = this;
    const after = first[list];
    next[item] = after;
    previous[item] = 0;
    if (after !== 0) previous[after - 1] = item + 1;
    first[list] = item + 1;
  }

  remove(list: number, item: number): void {
    const { first, next, previous } = this;
    const before = previous[item];
    const after = next[item];
    if (before === 0) first[list] = after;
    else next[before - 1] = after;
    if (after !== 0) previous[after - 1] = before;
  }

  copy(from: LinkedLists): void {
    this.first = copyOf(from.first, this.first);
    this.next = copyOf(from.next, this.next);
    this.previous = copyOf(from.previous, this.previous);
  }

  private grow(list: number, item: number): void {
    this.first = withRoom(this.first, list + 1);
    this.next = withRoom(this.next, item + 1);
    this.previous = withRoom(this.previous, item + 1);
  }
}

/** It leaves no room to spare, or two that are copied back and forth would outgrow each other for ever. */
function copyOf(from: Int32Array<ArrayBuffer>, old: Int32Array<ArrayBuffer>): Int32Array<ArrayBuffer> {
  if (old.length < from.length) return from.slice();
  old.set(from);
  return old.fill(0, from.length);
}
