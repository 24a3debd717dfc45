// Walls that are too thin to be sure of holding a pixel's centre. They become lines of pixels that are joined by
// their sides, since a ray would pass between two that only meet at a corner.
//
//   # # # . . . .
//   . . # # # . .
//   . . . . # # #

import { fillRect, type Point } from "hitmask/core";
import type { Figure } from "./figures";

type Edge = readonly [from: Point, to: Point];

/** Keeps rounding from making a shape thin that is just thick enough. */
const NEARLY = 1 - 1e-6;

export function polylineFigures(points: readonly Point[]): Figure[] {
  return points.slice(1).map((to, at) => lineFigure(points[at], to));
}

/** The pixels that hold a point of the line. Each row's run starts below the end of the last one's. */
function lineFigure(from: Point, to: Point): Figure {
  const [upper, lower] = from.y <= to.y ? [from, to] : [to, from];
  const [first, last] = [Math.floor(upper.y), Math.floor(lower.y)];
  const [left, right] = [from.x, to.x].map(Math.floor).sort((p, q) => p - q);
  const columnAtTopOf = (row: number): number => {
    if (row === first || row > last) return Math.floor(row === first ? upper.x : lower.x);
    const x = upper.x + ((lower.x - upper.x) * (row - upper.y)) / (lower.y - upper.y);
    return Math.min(Math.max(Math.floor(x), left), right);
  };
  return {
    bounds: { x: left, y: first, width: right - left + 1, height: last - first + 1 },
    paint(target, x, y) {
      for (let row = Math.max(first, -y); row <= last && row + y < target.height; row++) {
        const [start, end] = [columnAtTopOf(row), columnAtTopOf(row + 1)];
        fillRect(
          target,
          { x: x + Math.min(start, end), y: y + row, width: Math.abs(end - start) + 1, height: 1 },
          true,
        );
      }
    },
  };
}

/** The line down the middle of a polygon that is straight and thin. Any other polygon has none. */
export function centreLineOf(polygon: readonly Point[]): Figure | undefined {
  const { start, along, across, pixelWidth } = frameOf(polygon);
  const extent = (axis: Point): [least: number, most: number] => {
    const places = polygon.map(({ x, y }) => (x - start.x) * axis.x + (y - start.y) * axis.y);
    return [places.reduce((p, q) => Math.min(p, q)), places.reduce((p, q) => Math.max(p, q))];
  };
  const [[back, front], [near, far]] = [extent(along), extent(across)];
  if (far - near >= pixelWidth) return undefined;
  // It stops half a thickness short of each end, so as not to enter a pixel that the shape only borders.
  const inset = Math.min(far - near, front - back) / 2;
  const middle = moved(start, across, (near + far) / 2);
  return lineFigure(moved(middle, along, back + inset), moved(middle, along, front - inset));
}

/** Whether a polygon is a thin strip that bends, so that its outline must make the wall. */
export function isThinStrip(polygon: readonly Point[]): boolean {
  const edges = edgesOf(polygon);
  const twiceArea = edges.reduce((sum, [p, q]) => sum + (p.x - q.x) * (p.y + q.y), 0);
  const perimeter = edges.reduce((sum, edge) => sum + lengthOf(edge), 0);
  if (Math.abs(twiceArea) >= Math.SQRT2 * perimeter) return false;
  // A small polygon, or one that crosses itself, has little area too. But it is thick beside its longest edge.
  const { start, along, across, length, pixelWidth } = frameOf(polygon);
  const stops = [0.25, 0.5, 0.75].map((part) => moved(start, along, part * length));
  return !stops.some((stop) => [-pixelWidth, pixelWidth].some((side) => holds(edges, moved(stop, across, side))));
}

/** A polygon's longest edge and its axes. A strip along it has no gaps if it is as wide as a pixel is, seen that way. */
function frameOf(polygon: readonly Point[]) {
  const [start, end] = edgesOf(polygon).reduce((longest, edge) =>
    lengthOf(edge) > lengthOf(longest) ? edge : longest,
  );
  const length = lengthOf([start, end]);
  const along = length > 0 ? { x: (end.x - start.x) / length, y: (end.y - start.y) / length } : { x: 1, y: 0 };
  const pixelWidth = (Math.abs(along.x) + Math.abs(along.y)) * NEARLY;
  return { start, along, across: { x: -along.y, y: along.x }, length, pixelWidth };
}

function holds(edges: readonly Edge[], { x, y }: Point): boolean {
  const crossed = edges.filter(([p, q]) => p.y > y !== q.y > y && x < p.x + ((q.x - p.x) * (y - p.y)) / (q.y - p.y));
  return crossed.length % 2 === 1;
}

const edgesOf = (polygon: readonly Point[]): Edge[] => polygon.map((p, at) => [p, polygon[(at + 1) % polygon.length]]);
const lengthOf = ([p, q]: Edge): number => Math.sqrt((q.x - p.x) ** 2 + (q.y - p.y) ** 2);
const moved = ({ x, y }: Point, axis: Point, by: number): Point => ({ x: x + by * axis.x, y: y + by * axis.y });
