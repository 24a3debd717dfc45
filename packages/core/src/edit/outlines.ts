// Outlines, by walking along the pixels' edges with the solid side on the right. Every outline has a
// stretch that heads east, along the tops of solid pixels, so each top not yet walked starts a new one.
//
//   +--->---+
//   | # # # |     At each corner of the grid, the two pixels ahead say where to go.
//   ^ # . # v
//   | # # # |
//   +---<---+

import { checkObject } from "../check";
import type { Point } from "../geometry";
import { MAX_CORNERS } from "../limits";
import { IntList, type ListView } from "../lists";
import { countBits, lowestBit } from "../mask/bits";
import { checkMask, isSolid, type Mask } from "../mask/mask";
import { checkBoolean } from "./check";

/**
 * The edges of the solid pixels as polygons, in the mask's own pixels. Each lists its corners once, and
 * the last joins the first. On a y-down screen a piece's outline runs clockwise, and comes before those of
 * its holes, which run the other way. With `diagonal`, the default, pixels that share a corner are one piece.
 * Throws if there would be over 16,777,216 corners.
 */
export function outlines(mask: Mask, options: { diagonal?: boolean } = {}): Point[][] {
  checkMask("mask", mask);
  checkObject("options", options, "an object such as { diagonal }");
  const { diagonal = true } = options;
  checkBoolean("diagonal", diagonal);

  const corners = countCorners(mask);
  if (corners > MAX_CORNERS) {
    throw new RangeError(
      `The outlines of this mask have ${corners} corners, but may have at most ${MAX_CORNERS}. ` +
        "Smooth it with growMask, or cut it into smaller masks.",
    );
  }

  const polygons: Point[][] = [];
  forEachOutline(mask, diagonal, ({ items, count }) => {
    // A list that is made at its full length has none of the spare room that one gets as it grows.
    const polygon = new Array<Point>(count >> 1);
    for (let i = 0; i < count; i += 2) polygon[i >> 1] = { x: items[i], y: items[i + 1] };
    polygons.push(polygon);
  });
  return polygons;
}

/** Gives each outline as the x and y of its corners, in a list that is reused. An edit of the mask ends the visits. */
export function forEachOutline(mask: Mask, diagonal: boolean, visit: (corners: ListView) => void): void {
  const { bits, stride, version } = mask;
  const tops = bits.map((pixels, index) => (index < stride ? pixels : pixels & ~bits[index - stride]));
  const corners = new IntList();
  for (let index = 0; index < tops.length; index++) {
    while (tops[index] !== 0 && mask.version === version) {
      corners.count = 0;
      corners.push(((index % stride) << 5) + lowestBit(tops[index]));
      corners.push((index / stride) | 0);
      walk(mask, diagonal, tops, corners);
      visit(corners);
    }
  }
}

/** Every corner is one end of a level stretch, along the tops of solid pixels or along their bottoms. */
function countCorners({ bits, stride, height }: Mask): number {
  let stretches = 0;
  for (let row = 0; row <= height; row++) {
    let tops = 0;
    let bottoms = 0;
    for (let index = row * stride, end = index + stride; index < end; index++) {
      const above = row > 0 ? bits[index - stride] : 0;
      const below = row < height ? bits[index] : 0;
      stretches += countStarts(below & ~above, tops) + countStarts(above & ~below, bottoms);
      tops = below & ~above;
      bottoms = above & ~below;
    }
  }
  return 2 * stretches;
}

/** How many runs of bits begin in a word. */
function countStarts(word: number, wordBefore: number): number {
  return countBits(word & ~((word << 1) | (wordBefore >>> 31)));
}

/** Goes round from the one corner in the list, at which the outline turns east, and clears the tops that it passes. */
function walk(mask: Mask, diagonal: boolean, tops: Int32Array, corners: IntList): void {
  const startX = corners.items[0];
  const startY = corners.items[1];
  let x = startX;
  let y = startY;
  let dx = 1;
  let dy = 0;
  for (;;) {
    if (dx === 1) tops[y * mask.stride + (x >> 5)] &= ~(1 << x);
    x += dx;
    y += dy;
    const solidLeft = isSolid(mask, x + ((dx + dy) >> 1), y + ((dy - dx) >> 1));
    const solidRight = isSolid(mask, x + ((dx - dy) >> 1), y + ((dy + dx) >> 1));
    const turnsLeft = solidLeft && (solidRight || diagonal);
    if (solidRight && !turnsLeft) continue;

    const nextDx = turnsLeft ? dy : 0 - dy;
    dy = turnsLeft ? 0 - dx : dx;
    dx = nextDx;
    if (dx === 1 && x === startX && y === startY) return;
    corners.push(x);
    corners.push(y);
  }
}
