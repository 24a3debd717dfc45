// A polygon, by the even-odd rule. In each row that it crosses, an edge flips the mark of the first pixel
// to its right. A pixel is inside when the marks up to it are odd, which is worked out a word at a time.
//
//   marks     . x . . x . x x .
//   inside    . # # # . . # . .

import { checkObject, checkWithin, complaint } from "../check";
import type { Point } from "../geometry";
import { MAX_POSITION } from "../limits";
import { spanBits } from "../mask/bits";
import { noteEdit, paintWord } from "../mask/edits";
import { checkMask, type Mask } from "../mask/mask";
import { checkBoolean } from "./check";
import { firstCentreFrom } from "./fill";

/**
 * Sets the pixels whose centre lies in a polygon, by the even-odd rule. The points are in the mask's own
 * pixels, and the last joins the first. Like a rectangle, a polygon holds its left and top edges.
 */
export function fillPolygon(mask: Mask, points: readonly Point[], solid: boolean): void {
  checkMask("mask", mask);
  checkPoints(points);
  checkBoolean("solid", solid);
  if (points.length < 3) return;

  const marks = new Marks(mask, points);
  let from = points[points.length - 1];
  for (const to of points) {
    // Always downwards, so that two polygons that share an edge round it alike.
    if (from.y < to.y) marks.addEdge(from, to);
    else marks.addEdge(to, from);
    from = to;
  }
  noteEdit(mask, marks.paint(solid));
}

function checkPoints(points: readonly Point[]): void {
  if (!Array.isArray(points)) throw new TypeError(complaint("points", points, "an array such as [{ x, y }, …]"));
  for (const [index, point] of points.entries()) {
    checkObject(`points[${index}]`, point, "an object with x and y");
    checkWithin(`points[${index}].x`, point.x, MAX_POSITION);
    checkWithin(`points[${index}].y`, point.y, MAX_POSITION);
  }
}

/** A bit for each pixel in the words of a mask that a polygon's box covers. */
class Marks {
  private readonly top: number;
  private readonly bottom: number;
  private readonly firstWord: number;
  private readonly stride: number;
  private readonly bits: Int32Array;

  constructor(
    private readonly mask: Mask,
    points: readonly Point[],
  ) {
    let { width: left, height: top } = mask;
    let right = 0;
    let bottom = 0;
    for (const { x, y } of points) {
      left = Math.min(left, this.columnFrom(x));
      right = Math.max(right, this.columnFrom(x));
      top = Math.min(top, this.rowFrom(y));
      bottom = Math.max(bottom, this.rowFrom(y));
    }
    this.top = top;
    this.bottom = bottom;
    this.firstWord = left >> 5;
    this.stride = (right >> 5) + 1 - this.firstWord;
    this.bits = new Int32Array(this.stride * (bottom - top));
  }

  addEdge(upper: Point, lower: Point): void {
    const { bits, stride, top, firstWord } = this;
    const minX = Math.min(upper.x, lower.x);
    const maxX = Math.max(upper.x, lower.x);
    for (let row = this.rowFrom(upper.y), end = this.rowFrom(lower.y); row < end; row++) {
      const x = upper.x + ((lower.x - upper.x) * (row + 0.5 - upper.y)) / (lower.y - upper.y);
      const column = this.columnFrom(Math.min(Math.max(x, minX), maxX));
      bits[(row - top) * stride + (column >> 5) - firstWord] ^= 1 << column;
    }
  }

  /** Returns how many pixels changed. */
  paint(solid: boolean): number {
    const { mask, bits, stride, top, bottom, firstWord } = this;
    const endWord = Math.min(firstWord + stride, mask.stride);
    let changed = 0;
    for (let row = top; row < bottom; row++) {
      let inside = 0;
      for (let word = firstWord; word < endWord; word++) {
        inside = oddUpTo(bits[(row - top) * stride + word - firstWord]) ^ (inside >> 31);
        changed += paintWord(mask, row, word, inside & spanBits(word, 0, mask.width), solid);
      }
    }
    return changed;
  }

  private columnFrom(x: number): number {
    return Math.min(Math.max(firstCentreFrom(x), 0), this.mask.width);
  }

  private rowFrom(y: number): number {
    return Math.min(Math.max(firstCentreFrom(y), 0), this.mask.height);
  }
}

/** Each bit of the result says whether the word has an odd number of bits up to that one. */
function oddUpTo(word: number): number {
  let odd = word;
  for (let shift = 1; shift < 32; shift *= 2) odd ^= odd << shift;
  return odd;
}
