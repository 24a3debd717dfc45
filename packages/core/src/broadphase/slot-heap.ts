import { withRoom } from "../lists";

/** Slots in a binary heap, the one with the least key first. */
export class SlotHeap {
  count = 0;
  private slots = new Int32Array(16);
  private keys = new Float64Array(16);

  /** Infinity when it is empty. */
  get leastKey(): number {
    return this.count > 0 ? this.keys[0] : Infinity;
  }

  push(slot: number, key: number): void {
    if (this.count === this.slots.length) {
      this.slots = withRoom(this.slots, this.count + 1);
      this.keys = withRoom(this.keys, this.count + 1);
    }
    const { slots, keys } = this;
    let at = this.count++;
    for (let parent = (at - 1) >> 1; at > 0 && keys[parent] > key; at = parent, parent = (at - 1) >> 1) {
      slots[at] = slots[parent];
      keys[at] = keys[parent];
    }
    slots[at] = slot;
    keys[at] = key;
  }

  pop(): number {
    const { slots, keys } = this;
    const first = slots[0];
    const last = --this.count;
    let at = 0;
    for (let child = 1; child < last; at = child, child = 2 * at + 1) {
      if (child + 1 < last && keys[child + 1] < keys[child]) child++;
      if (keys[child] >= keys[last]) break;
      slots[at] = slots[child];
      keys[at] = keys[child];
    }
    slots[at] = slots[last];
    keys[at] = keys[last];
    return first;
  }
}
