// The pixels of a Tiled object that is not a tile, in an object layer or among a tile's collision shapes.

import type { Matrix, Rect } from "hitmask/core";
import { cornersOf, ellipseFigure, type Figure, polygonFigure } from "../level/figures";
import { apply, chain, rotation, scaling, translation } from "../level/matrix";
import { centreLineOf, isThinStrip, polylineFigures } from "../level/thin";
import type { Fields } from "../text/fields";

/** An object turns clockwise about its own x and y, as they are drawn. */
export function poseOf(object: Fields, projection: Matrix): Matrix {
  const { x, y } = apply(projection, { x: object.number("x", 0), y: object.number("y", 0) });
  return chain(rotation(object.number("rotation", 0)), translation(x, y));
}

/** `projection` is that of the object's grid, and `outer` then moves its whole group. Points and text are no walls. */
export function shapeFigures(object: Fields, projection: Matrix, outer: Matrix): Figure[] {
  if (object.flag("point") || object.has("text")) return [];
  const matrix = chain({ ...projection, e: 0, f: 0 }, poseOf(object, projection), outer);
  const key = ["polygon", "polyline"].find((key) => object.has(key));
  if (key) {
    const points = object
      .children(key, `${object.label}, point`)
      .map((point) => apply(matrix, { x: point.number("x"), y: point.number("y") }));
    if (key === "polyline" || points.length < 3) return polylineFigures(points);
    const line = centreLineOf(points);
    if (line) return [line];
    return [polygonFigure(points), ...(isThinStrip(points) ? polylineFigures([...points, points[0]]) : [])];
  }

  const box = { x: 0, y: 0, width: object.number("width", 0), height: object.number("height", 0) };
  // Before Tiled had points, a box of no size stood in for one.
  if (box.width === 0 && box.height === 0) return [];
  const line = centreLineOf(cornersOf(box, matrix));
  if (line) return [line];
  if (object.flag("ellipse")) return [ellipseIn(box, matrix)];
  return object.flag("capsule") ? capsuleIn(box, matrix) : [polygonFigure(cornersOf(box, matrix))];
}

function ellipseIn({ x, y, width, height }: Rect, matrix: Matrix): Figure {
  return ellipseFigure(chain(scaling(width / 2, height / 2), translation(x + width / 2, y + height / 2), matrix));
}

/** A circle at each end, and the box between their middles. */
function capsuleIn({ width, height }: Rect, matrix: Matrix): Figure[] {
  const side = Math.min(width, height);
  const between =
    width > height
      ? { x: side / 2, y: 0, width: width - side, height }
      : { x: 0, y: side / 2, width, height: height - side };
  return [
    ellipseIn({ x: 0, y: 0, width: side, height: side }, matrix),
    ellipseIn({ x: width - side, y: height - side, width: side, height: side }, matrix),
    polygonFigure(cornersOf(between, matrix)),
  ];
}
