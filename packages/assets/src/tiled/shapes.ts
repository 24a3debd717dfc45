// The area of a Tiled object that is not a tile, in an object layer or among a tile's collision shapes.

import type { Matrix, Rect } from "hitmask/core";
import { cornersOf, ellipseFigure, type Figure, polygonFigure } from "../level/figures";
import { chain, rotation, scaling, translation } from "../level/matrix";
import type { Fields } from "../text/fields";

/** An object turns clockwise about its own x and y. */
export function poseOf(object: Fields): Matrix {
  return chain(rotation(object.number("rotation", 0)), translation(object.number("x", 0), object.number("y", 0)));
}

/** `outer` moves the object's whole group. Points, lines and text have no area. */
export function shapeFigures(object: Fields, outer: Matrix): Figure[] {
  if (object.flag("point") || object.has("polyline") || object.has("text")) return [];
  const matrix = chain(poseOf(object), outer);
  if (object.has("polygon")) {
    const corners = object.children("polygon", `${object.label}, point`);
    const points = corners.map((corner) => ({ x: corner.number("x"), y: corner.number("y") }));
    return points.length < 3 ? [] : [polygonFigure(points, matrix)];
  }

  const box = { x: 0, y: 0, width: object.number("width", 0), height: object.number("height", 0) };
  if (box.width === 0 || box.height === 0) return [];
  if (object.flag("ellipse")) return [ellipseIn(box, matrix)];
  return object.flag("capsule") ? capsuleIn(box, matrix) : [polygonFigure(cornersOf(box), matrix)];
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
    polygonFigure(cornersOf(between), matrix),
  ];
}
