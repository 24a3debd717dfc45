// The pixels of a placed mask that lie in a box, and the first solid row or column of them, read a word at a time.

import { highestBit, lowestBit, spanBits } from "../mask/bits";
import type { Mask } from "../mask/mask";
import type { Box } from "./bounds";
import type { Placed } from "./placed";

export const NONE = -1;

export class Cells {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;

  /** Becomes the pixels of an upright mask that share area with a box. Returns whether any of them may be solid. */
  under(box: Box, { mask, matrix: { a, d, e, f } }: Placed): boolean {
    const { root } = mask.tree;
    const left = Math.max(((a > 0 ? box.minX : box.maxX) - e) / a, root.left);
    const right = Math.min(((a > 0 ? box.maxX : box.minX) - e) / a, root.right);
    const top = Math.max(((d > 0 ? box.minY : box.maxY) - f) / d, root.top);
    const bottom = Math.min(((d > 0 ? box.maxY : box.minY) - f) / d, root.bottom);
    if (left >= right || top >= bottom) return false;
    this.left = left | 0;
    this.top = top | 0;
    this.right = Math.ceil(right) | 0;
    this.bottom = Math.ceil(bottom) | 0;
    return true;
  }

  /** The first row with a solid pixel, from the top if `isForward` and else from the bottom. */
  firstRow({ bits, stride }: Mask, isForward: boolean): number {
    const { left, right } = this;
    const step = isForward ? 1 : -1;
    const first = isForward ? this.top : this.bottom - 1;
    const none = isForward ? this.bottom : this.top - 1;
    let end = none;
    for (let word = left >> 5; word << 5 < right; word++) {
      const span = spanBits(word, left, right);
      let row = first;
      while (row !== end && (bits[row * stride + word] & span) === 0) row += step;
      end = row;
    }
    return end === none ? NONE : end;
  }

  /** The first column with a solid pixel, from the left if `isForward` and else from the right. */
  firstColumn({ bits, stride }: Mask, isForward: boolean): number {
    const { left, top, right, bottom } = this;
    const step = isForward ? 1 : -1;
    const end = isForward ? ((right - 1) >> 5) + 1 : (left >> 5) - 1;
    for (let word = (isForward ? left : right - 1) >> 5; word !== end; word += step) {
      let pixels = 0;
      for (let row = top; row < bottom; row++) pixels |= bits[row * stride + word];
      pixels &= spanBits(word, left, right);
      if (pixels !== 0) return (word << 5) + (isForward ? lowestBit(pixels) : highestBit(pixels));
    }
    return NONE;
  }
}
