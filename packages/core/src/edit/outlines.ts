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
import { lowestBit } from "../mask/bits";
import { checkMask, isSolid, type Mask } from "../mask/mask";
import { checkBoolean } from "./check";

/**
 * The edges of the solid pixels as polygons, in the mask's own pixels. Each lists its corners once, and
 * the last joins the first. On a y-down screen a piece's outline runs clockwise, and comes before those of
 * its holes, which run the other way. With `diagonal`, the default, pixels that share a corner are one piece.
 */
export function outlines(mask: Mask, options: { diagonal?: boolean } = {}): Point[][] {
  checkMask("mask", mask);
  checkObject("options", options, "an object such as { diagonal }");
  const { diagonal = true } = options;
  checkBoolean("diagonal", diagonal);

  const { bits, stride } = mask;
  const tops = bits.map((pixels, index) => (index < stride ? pixels : pixels & ~bits[index - stride]));
  const polygons: Point[][] = [];
  for (let index = 0; index < tops.length; index++) {
    while (tops[index] !== 0) {
      const start = { x: ((index % stride) << 5) + lowestBit(tops[index]), y: (index / stride) | 0 };
      polygons.push(walk(mask, start, diagonal, tops));
    }
  }
  return polygons;
}

/** Goes round from a corner at which the outline turns east, and strikes off the tops that it passes. */
function walk(mask: Mask, start: Point, diagonal: boolean, tops: Int32Array): Point[] {
  const corners = [start];
  let { x, y } = start;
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
    // A copy has none of the spare room that a list gets as it grows, and a mask may have millions of outlines.
    if (dx === 1 && x === start.x && y === start.y) return corners.slice();
    corners.push({ x, y });
  }
}
