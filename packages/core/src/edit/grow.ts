// Growing and shrinking by a radius. In each column, only the nearest solid pixel above a row and the
// nearest below it matter to that row, and each paints one span of it. So two sweeps, one down and one
// up, do the work in a time that depends on the result's size and not on the radius.
//
//   . . # . .     the nearest solid pixel of its column, two rows up
//   . . . . .
//   . o o o .     the span that it paints in this row, at radius 2.5

import { checkRange } from "../check";
import { MAX_SIDE } from "../limits";
import { lowestBit } from "../mask/bits";
import { paintSpan } from "../mask/edits";
import { checkMask, createMask, type Mask } from "../mask/mask";
import { invertMask } from "./invert";

/**
 * A new mask of every pixel within `radius` of a solid one, centre to centre. Its frame is larger by
 * `Math.floor(radius)` on each side, and its origin stays on the same spot of the picture, so one pose fits both.
 */
export function growMask(mask: Mask, radius: number): Mask {
  checkMask("mask", mask);
  checkRange("radius", radius, 0, MAX_SIDE);
  const margin = Math.floor(radius);
  const width = mask.width + 2 * margin;
  const height = mask.height + 2 * margin;
  if (Math.max(width, height) > MAX_SIDE) {
    throw new RangeError(
      `radius is ${radius}, which would make this ${mask.width}×${mask.height} mask ${width}×${height}, ` +
        `but a mask is at most ${MAX_SIDE} a side. Use a smaller radius or a smaller mask.`,
    );
  }
  const originX = margin === 0 ? mask.originX : (mask.originX * mask.width + margin) / width;
  const originY = margin === 0 ? mask.originY : (mask.originY * mask.height + margin) / height;
  return spread(mask, radius, createMask(width, height, { originX, originY }));
}

/**
 * A new mask of the solid pixels that have no empty one within `radius`, centre to centre. All outside
 * the frame counts as empty. The size and the origin are kept.
 */
export function shrinkMask(mask: Mask, radius: number): Mask {
  checkMask("mask", mask);
  checkRange("radius", radius, 0, MAX_SIDE);
  const { width, height } = mask;
  const margin = Math.floor(radius);
  const shrunk = invertMask(spread(invertMask(mask), radius, createMask(width, height, mask)));
  for (let row = 0; row < height; row++) {
    const nearOutside = row < margin || row >= height - margin ? width : margin;
    paintSpan(shrunk, row, 0, nearOutside, false);
    paintSpan(shrunk, row, width - nearOutside, width, false);
  }
  return shrunk;
}

/** Paints a disc around each solid pixel of `source`, which lies in the middle of `target`. */
function spread(source: Mask, radius: number, target: Mask): Mask {
  const margin = (target.width - source.width) >> 1;
  const halfWidths = halfWidthsOfDisc(radius);
  const lastSolid = new Int32Array(target.width);
  for (const isDown of [true, false]) {
    lastSolid.fill(-halfWidths.length);
    for (let step = 0; step < target.height - margin; step++) {
      const row = isDown ? step : source.height - 1 - step;
      if (step < source.height) noteSolidColumns(source, row, lastSolid.subarray(margin), step);
      paintRow(target, row + margin, lastSolid, step, halfWidths);
    }
  }
  return target;
}

/** By rows from a disc's middle: how many pixels it reaches to either side. */
function halfWidthsOfDisc(radius: number): Int32Array {
  const halfWidths = new Int32Array(Math.floor(radius) + 1);
  let reach = halfWidths.length;
  for (let rise = 0; rise < halfWidths.length; rise++) {
    while (Math.sqrt(reach * reach + rise * rise) > radius) reach--;
    halfWidths[rise] = reach;
  }
  return halfWidths;
}

/** `lastSolid` holds, by column, the step of the sweep that last met a solid pixel there. */
function noteSolidColumns({ bits, stride }: Mask, row: number, lastSolid: Int32Array, step: number): void {
  for (let word = 0; word < stride; word++) {
    for (let pixels = bits[row * stride + word]; pixels !== 0; pixels &= pixels - 1) {
      lastSolid[(word << 5) + lowestBit(pixels)] = step;
    }
  }
}

/** Spans that meet are joined first, so that a wide disc is not painted again for each column. */
function paintRow(target: Mask, row: number, lastSolid: Int32Array, step: number, halfWidths: Int32Array): void {
  let left = 0;
  let right = 0;
  for (let column = 0; column < lastSolid.length; column++) {
    const rise = step - lastSolid[column];
    if (rise >= halfWidths.length) continue;
    const reach = halfWidths[rise];
    if (column - reach > right) {
      paintSpan(target, row, left, right, true);
      left = column;
    }
    left = Math.min(left, column - reach);
    right = Math.max(right, column + reach + 1);
  }
  paintSpan(target, row, left, right, true);
}
