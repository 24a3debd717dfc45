// A row as runs: stretches of solid pixels, found a word at a time.

import { lowestBit } from "./bits";
import type { Mask } from "./mask";

/** Visits the runs from the top row down, and in each row from the left. A run ends before `right`. */
export function forEachRun(mask: Mask, visit: (row: number, left: number, right: number) => void): void {
  const { bits, stride, width, height } = mask;
  for (let row = 0; row < height; row++) {
    let inside = 0;
    let left = 0;
    for (let word = 0; word < stride; word++) {
      const pixels = bits[row * stride + word];
      // An edge is a pixel that differs from the one on its left.
      for (let edges = pixels ^ ((pixels << 1) | inside); edges !== 0; edges &= edges - 1) {
        const column = (word << 5) + lowestBit(edges);
        if (inside === 1) visit(row, left, column);
        left = column;
        inside ^= 1;
      }
    }
    if (inside === 1) visit(row, left, width);
  }
}

/** With more, a mask's tree is the faster way to search it. */
const MAX_RECTANGLES = 512;
const rectangles = new WeakMap<Mask, { version: number; list: number[] }>();

/** The left, top, right and bottom of a mask's runs, each joined with the equal runs below it. None if they are too many. */
export function rectanglesOf(mask: Mask): readonly number[] {
  const known = rectangles.get(mask);
  if (known?.version === mask.version) return known.list;
  const list: number[] = [];
  const lastByLeft = new Map<number, number>();
  forEachRun(mask, (row, left, right) => {
    const at = lastByLeft.get(left);
    if (at !== undefined && list[at + 2] === right && list[at + 3] === row) list[at + 3]++;
    else if (list.length <= 4 * MAX_RECTANGLES) lastByLeft.set(left, list.push(left, row, right, row + 1) - 4);
  });
  if (list.length > 4 * MAX_RECTANGLES) list.length = 0;
  rectangles.set(mask, { version: mask.version, list });
  return list;
}
