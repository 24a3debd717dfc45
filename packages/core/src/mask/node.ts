// A node of a mask's search tree, unpacked: a tight rectangle around some of its solid pixels. Below the tree's
// blocks, nodes are made on the spot.

import { FULL, MIXED } from "../layout";
import { type Bitmap, highestBit, lowBits, lowestBit, spanBits } from "./bits";

/** Kinds of node. A link above 0 is none of these, but the place of the node's two children. */
export const EMPTY = 0;
export { FULL, MIXED };

export class Node {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  link = EMPTY;

  set(left: number, top: number, right: number, bottom: number): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return this;
  }
}

export function areaOf(node: Node): number {
  return (node.right - node.left) * (node.bottom - node.top);
}

/** Shrinks a node to what it shares with another. Where they are apart, it is left with no area. */
export function clip(node: Node, to: Node): Node {
  const left = Math.max(node.left, to.left);
  const top = Math.max(node.top, to.top);
  const right = Math.min(node.right, to.right);
  const bottom = Math.min(node.bottom, to.bottom);
  return left < right && top < bottom ? node.set(left, top, right, bottom) : node.set(0, 0, 0, 0);
}

/** Shrinks a node to the solid pixels inside it, and finds whether it is EMPTY, FULL or MIXED. */
export function trim(mask: Bitmap, node: Node): void {
  const { bits, stride } = mask;
  let left = node.right;
  let top = node.bottom;
  let right = 0;
  let bottom = 0;
  for (let word = node.left >> 5; word << 5 < node.right; word++) {
    const span = spanBits(word, node.left, node.right);
    let first = node.top;
    let last = node.bottom - 1;
    while (first <= last && (bits[first * stride + word] & span) === 0) first++;
    if (first > last) continue;
    while ((bits[last * stride + word] & span) === 0) last--;
    let columns = 0;
    for (let row = first; row <= last; row++) columns |= bits[row * stride + word];
    left = Math.min(left, (word << 5) + lowestBit(columns & span));
    right = (word << 5) + highestBit(columns & span) + 1;
    top = Math.min(top, first);
    bottom = Math.max(bottom, last + 1);
  }
  if (right === 0) node.set(0, 0, 0, 0).link = EMPTY;
  else node.link = isFull(mask, node.set(left, top, right, bottom)) ? FULL : MIXED;
}

/** `trim` for a piece of a block, which lies in one word and has a solid pixel. It makes one pass, with no branch. */
export function trimPiece({ bits, stride }: Bitmap, node: Node): void {
  const { left, top, bottom } = node;
  const span = lowBits(node.right - left);
  // The columns that any row has, those that every row with a pixel has, and the rows that have one.
  let any = 0;
  let every = -1;
  let rows = 0;
  for (let row = bottom - 1, at = row * stride + (left >> 5); row >= top; row--, at -= stride) {
    const pixels = (bits[at] >> left) & span;
    const isBlank = (pixels - 1) >> 31;
    any |= pixels;
    every &= pixels | isBlank;
    rows = (rows << 1) + 1 + isBlank;
  }
  const gaps = (any ^ every) | ((any + (any & -any)) & any) | ((rows + (rows & -rows)) & rows);
  node.set(left + lowestBit(any), top + lowestBit(rows), left + highestBit(any) + 1, top + highestBit(rows) + 1);
  node.link = FULL + (MIXED - FULL) * +(gaps !== 0);
}

function isFull({ bits, stride }: Bitmap, node: Node): boolean {
  for (let word = node.left >> 5; word << 5 < node.right; word++) {
    const span = spanBits(word, node.left, node.right);
    for (let row = node.top; row < node.bottom; row++) {
      if ((bits[row * stride + word] & span) !== span) return false;
    }
  }
  return true;
}

/**
 * Cuts a node across its longer side, on a grid of cells `1 << shift` pixels wide.
 * Returns false, and leaves the halves alone, when the node lies in one cell.
 */
export function halve(node: Node, shift: number, first: Node, second: Node): boolean {
  const { left, top, right, bottom } = node;
  const spansColumns = left >> shift !== (right - 1) >> shift;
  const spansRows = top >> shift !== (bottom - 1) >> shift;
  if (spansColumns && (!spansRows || right - left >= bottom - top)) {
    const middle = middleOnGrid(left, right, shift);
    first.set(left, top, middle, bottom);
    second.set(middle, top, right, bottom);
  } else if (spansRows) {
    const middle = middleOnGrid(top, bottom, shift);
    first.set(left, top, right, middle);
    second.set(left, middle, right, bottom);
  }
  return spansColumns || spansRows;
}

/** The grid line nearest the middle. It lies strictly between the ends whenever any line does. */
function middleOnGrid(from: number, to: number, shift: number): number {
  return ((from + to + (1 << shift)) >> (shift + 1)) << shift;
}
