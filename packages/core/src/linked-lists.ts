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

  private grow(list: number, item: number): void {
    this.first = withRoom(this.first, list + 1);
    this.next = withRoom(this.next, item + 1);
    this.previous = withRoom(this.previous, item + 1);
  }
}
