// A tile in a grid is painted very many times, so it is worked out once, as a few boxes.

import { createMask, fillRect, getPixel, type Mask, type Matrix, type Rect } from "hitmask/core";
import { checkLimit } from "../errors";
import { MAX_SIDE } from "../limits";
import { boundsOf, cornersOf, type Figure } from "./figures";
import { IDENTITY } from "./matrix";

export interface Size {
  width: number;
  height: number;
}

/**
 * A tile's figures, moved by `matrix`, as one. If that takes whole pixels to whole pixels, it moves the pixels and not
 * the figures, so that a flipped slope is the exact mirror of the upright one.
 */
export function tileFigure(figuresBy: (matrix: Matrix) => Figure[], matrix: Matrix): Figure {
  const { a, b, c, d, e, f } = matrix;
  const keepsPixels = [a, b, c, d, e, f].every(Number.isInteger) && Math.abs(a + c) === 1 && Math.abs(b + d) === 1;
  const figures = figuresBy(keepsPixels ? IDENTITY : matrix);
  const move = (rect: Rect): Rect => (keepsPixels ? boundsOf(cornersOf(rect, matrix)) : rect);
  const upright = boundsOf(figures.flatMap(({ bounds }) => cornersOf(bounds)));
  checkLimit(Math.max(upright.width, upright.height), MAX_SIDE, "pixels along the side of a tile");

  const findBoxes = (): Rect[] => {
    const mask = createMask(upright.width, upright.height, { originX: 0, originY: 0 });
    for (const figure of figures) figure.paint(mask, -upright.x, -upright.y);
    return boxesOf(mask).map((box) => move({ ...box, x: box.x + upright.x, y: box.y + upright.y }));
  };
  let boxes: Rect[] | undefined;
  return {
    bounds: move(upright),
    paint(target, x, y) {
      boxes ??= findBoxes();
      for (const box of boxes) {
        fillRect(target, { x: x + box.x, y: y + box.y, width: box.width, height: box.height }, true);
      }
    },
  };
}

/** A run of solid pixels starts a box, or makes taller the box of an equal run just above. */
function boxesOf(mask: Mask): Rect[] {
  const boxes: Rect[] = [];
  const lastAtColumn = new Map<number, Rect>();
  for (let y = 0; y < mask.height; y++) {
    for (let end = 0; end < mask.width; end++) {
      const x = end;
      while (end < mask.width && getPixel(mask, end, y)) end++;
      if (end === x) continue;
      const above = lastAtColumn.get(x);
      if (above?.width === end - x && above.y + above.height === y) {
        above.height++;
        continue;
      }
      const box = { x, y, width: end - x, height: 1 };
      boxes.push(box);
      lastAtColumn.set(x, box);
    }
  }
  return boxes;
}
