// Where a map's cells and objects are drawn, for each of Tiled's orientations. A tile's picture always stands
// upright on its cell's anchor (o), so the orientations differ only in where the anchors lie.
//
//   orthogonal     isometric, staggered     hexagonal
//
//   +-----+             .+.                  +---+
//   |     |           +     +               +     +
//   o-----+           o '+'                 o+---+

import type { Matrix, Point } from "hitmask/core";
import { cornersOf } from "../level/figures";
import { apply, IDENTITY } from "../level/matrix";
import type { Size } from "../level/tile";
import type { Fields } from "../text/fields";

/** Its size is that of the box around a cell. */
export interface Grid extends Size {
  orientation: (typeof ORIENTATIONS)[number];
  /** A cell's corners, from its anchor. */
  outline: Point[];
  /** From the units in which objects are saved to the pixels in which they are drawn. */
  projection: Matrix;
  /** On an isometric map of an odd size, it may lie on half a pixel. */
  anchorOf(column: number, row: number): Point;
}

const ORIENTATIONS = ["orthogonal", "isometric", "staggered", "hexagonal", "oblique"] as const;

export function gridOf(map: Fields): Grid {
  const orientation = map.choice("orientation", ORIENTATIONS);
  const size = { width: map.side("tilewidth"), height: map.side("tileheight") };
  if (orientation === "staggered" || orientation === "hexagonal") {
    const side = orientation === "hexagonal" ? map.size("hexsidelength", 0) : 0;
    return { orientation, ...size, ...staggered(map, size, side) };
  }
  if (orientation === "isometric") return { orientation, ...size, ...isometric(size, map.size("height")) };
  const skew = orientation === "oblique" ? { x: map.whole("skewx", 0), y: map.whole("skewy", 0) } : { x: 0, y: 0 };
  return { orientation, ...size, ...skewed(size, skew) };
}

type Layout = Pick<Grid, "outline" | "projection" | "anchorOf">;

/** Each row lies `skew.x` right of the one above it, and each column `skew.y` below the one before it. */
function skewed({ width, height }: Size, skew: Point): Layout {
  const cellsToPixels = { a: width, b: skew.y, c: skew.x, d: height, e: 0, f: 0 };
  return {
    outline: cornersOf({ x: 0, y: -1, width: 1, height: 1 }).map((corner) => apply(cellsToPixels, corner)),
    projection: { ...IDENTITY, b: skew.y / width, c: skew.x / height },
    anchorOf: (column, row) => apply(cellsToPixels, { x: column, y: row + 1 }),
  };
}

/** The first cell is the top one, and the last of `rows` reaches x = 0. An object's unit is a cell's height. */
export function isometric({ width, height }: Size, rows: number): Layout {
  const originX = Math.floor((rows * width) / 2);
  const slope = width / (2 * height);
  return {
    outline: outlineOf({ width, height }, { x: width / 2, y: height / 2 }),
    projection: { a: slope, b: 0.5, c: -slope, d: 0.5, e: originX, f: 0 },
    anchorOf: (column, row) => ({
      x: originX + ((column - row - 1) * width) / 2,
      y: ((column + row + 2) * height) / 2,
    }),
  };
}

/** Every other row, or column, is shifted by half a cell. A diamond is a hexagon whose `side` is 0. */
function staggered(map: Fields, { width, height }: Size, side: number): Layout {
  const shiftsRows = map.choice("staggeraxis", ["y", "x"]) === "y";
  const firstShift = map.choice("staggerindex", ["odd", "even"]) === "odd" ? 0 : 1;
  const [sideX, sideY] = shiftsRows ? [0, side] : [side, 0];
  const slope = { x: Math.trunc((width - sideX) / 2), y: Math.trunc((height - sideY) / 2) };
  const [stepX, stepY] = [slope.x + sideX, slope.y + sideY];
  const staggeredAt = (along: number, line: number): number => 2 * along + ((line + firstShift) & 1);
  return {
    outline: outlineOf({ width: stepX + slope.x, height: stepY + slope.y }, slope),
    projection: IDENTITY,
    anchorOf: (column, row) => ({
      x: (shiftsRows ? staggeredAt(column, row) : column) * stepX,
      y: ((shiftsRows ? row : staggeredAt(row, column)) + 1) * stepY + slope.y,
    }),
  };
}

/** A box above its anchor, with each corner cut off by `cut`. */
function outlineOf({ width, height }: Size, cut: Point): Point[] {
  const left = [
    { x: cut.x, y: 0 },
    { x: 0, y: -cut.y },
    { x: 0, y: cut.y - height },
    { x: cut.x, y: -height },
  ];
  return [...left, ...left.map(({ x, y }) => ({ x: width - x, y })).reverse()];
}
