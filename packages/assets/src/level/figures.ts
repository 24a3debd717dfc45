// What a layer is made of. A figure covers the pixels whose centre lies in it.

import {
  fillPolygon,
  fillRect,
  type Mask,
  type Matrix,
  type Point,
  place,
  placeWithMatrix,
  type Rect,
  stamp,
} from "hitmask/core";
import { apply, chain, IDENTITY, translation } from "./matrix";

export interface Figure {
  /** Whole pixels, among which are all that it covers. */
  readonly bounds: Rect;
  /** Sets its pixels in a mask of origin 0, with its own (0, 0) at the whole pixel (x, y). */
  paint(target: Mask, x: number, y: number): void;
}

/** The pixels whose centre lies in the box around some points. */
export function boundsOf(points: readonly Point[]): Rect {
  const extent = (axis: "x" | "y"): [start: number, length: number] => {
    if (points.length === 0) return [0, 0];
    const least = points.reduce((least, point) => Math.min(least, point[axis]), Number.POSITIVE_INFINITY);
    const most = points.reduce((most, point) => Math.max(most, point[axis]), Number.NEGATIVE_INFINITY);
    const start = Math.ceil(least - 0.5) + 0;
    return [start, Math.floor(most + 0.5) - start];
  };
  const [x, width] = extent("x");
  const [y, height] = extent("y");
  return { x, y, width, height };
}

export function cornersOf({ x, y, width, height }: Rect, matrix = IDENTITY): Point[] {
  const corners = [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
  return corners.map((corner) => apply(matrix, corner));
}

/** An upright box of whole pixels, such as an LDtk cell. */
export function boxFigure(width: number, height: number): Figure {
  return {
    bounds: { x: 0, y: 0, width, height },
    paint: (target, x, y) => fillRect(target, { x, y, width, height }, true),
  };
}

export function polygonFigure(corners: readonly Point[]): Figure {
  return {
    bounds: boundsOf(corners),
    paint(target, x, y) {
      const moved = corners.map((corner) => ({ x: corner.x + x, y: corner.y + y }));
      fillPolygon(target, moved, true);
    },
  };
}

/** What the matrix makes of the circle of radius 1 about (0, 0). Each row of an ellipse is one chord. */
export function ellipseFigure({ a, b, c, d, e, f }: Matrix): Figure {
  const reachX = Math.hypot(a, c);
  const reachY = Math.hypot(b, d);
  const widestHalf = Math.abs(a * d - b * c) / reachY;
  const lean = (a * b + c * d) / (reachY * reachY);
  const bounds = boundsOf(cornersOf({ x: e - reachX, y: f - reachY, width: 2 * reachX, height: 2 * reachY }));
  return {
    bounds,
    paint(target, x, y) {
      if (!(widestHalf > 0)) return;
      const bottom = Math.min(y + bounds.y + bounds.height, target.height);
      for (let row = Math.max(y + bounds.y, 0); row < bottom; row++) {
        const drop = row - y + 0.5 - f;
        const half = widestHalf * Math.sqrt(Math.max(1 - (drop / reachY) ** 2, 0));
        fillRect(target, { x: x + e + lean * drop - half, y: row, width: 2 * half, height: 1 }, true);
      }
    },
  };
}

export function pictureFigure(picture: Mask, matrix: Matrix): Figure {
  return {
    bounds: boundsOf(cornersOf({ x: 0, y: 0, width: picture.width, height: picture.height }, matrix)),
    paint(target, x, y) {
      stamp(place(target, { x: 0, y: 0 }), placeWithMatrix(picture, chain(matrix, translation(x, y))), true);
    },
  };
}
