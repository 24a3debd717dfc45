// A mask as a list of solid rectangles: its runs, each joined with the equal runs right below it.

import type { Mask } from "../mask/mask";
import { FULL } from "../mask/node";
import { forEachRun } from "../mask/runs";

/** With more rectangles than this, a mask's tree is the faster way to sweep it. */
const MAX_RECTANGLES = 512;

export class Rectangles {
  private readonly known = new WeakMap<Mask, { version: number; list: number[] }>();
  private readonly whole = [0, 0, 0, 0];

  /** The left, top, right and bottom of each. The list is empty if they are too many. */
  of(mask: Mask): readonly number[] {
    const { root } = mask.tree;
    if (root.link === FULL) {
      const { whole } = this;
      whole[0] = root.left;
      whole[1] = root.top;
      whole[2] = root.right;
      whole[3] = root.bottom;
      return whole;
    }
    const known = this.known.get(mask);
    if (known?.version === mask.version) return known.list;
    const list = cut(mask);
    this.known.set(mask, { version: mask.version, list });
    return list;
  }
}

function cut(mask: Mask): number[] {
  const list: number[] = [];
  const lastByLeft = new Map<number, number>();
  forEachRun(mask, (row, left, right) => {
    const at = lastByLeft.get(left);
    if (at !== undefined && list[at + 2] === right && list[at + 3] === row) list[at + 3]++;
    else if (list.length <= 4 * MAX_RECTANGLES) lastByLeft.set(left, list.push(left, row, right, row + 1) - 4);
  });
  return list.length > 4 * MAX_RECTANGLES ? [] : list;
}
