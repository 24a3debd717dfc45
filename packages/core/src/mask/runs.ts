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
