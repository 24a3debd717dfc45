// Writing positions back into a game's own x and y, which may hold fewer digits than a double.

import { complaint } from "../check";
import type { Motion, Point } from "../geometry";
import type { Columns } from "./types";

function kindOf(column: unknown): unknown {
  return Array.isArray(column) ? "Array" : (column as Float64Array | undefined)?.[Symbol.toStringTag];
}

export function checkWritable(columns: Columns): void {
  checkColumn("columns.x", columns.x);
  checkColumn("columns.y", columns.y);
}

function checkColumn(name: string, column: unknown): void {
  const kind = kindOf(column);
  if (kind === "Array" || kind === "Float64Array" || kind === "Float32Array") return;
  const expected = "an Array, Float64Array or Float32Array, for move and separate to write fractions into";
  throw new TypeError(complaint(name, column, expected));
}

/** The nearest value that a column can hold. */
function storable(column: unknown, value: number): number {
  return kindOf(column) === "Float32Array" ? Math.fround(value) : value;
}

/** The nearest on the other side of the value. */
function otherStorable(column: unknown, value: number): number {
  const nearest = storable(column, value);
  if (nearest === value) return value;
  // This share of a float is from 0.6 to 1.2 of the gap to either neighbour, so the sum rounds to that neighbour.
  const step = Math.max(Math.abs(nearest) * (0.6 / 0x800000), LEAST_FLOAT);
  return Math.fround(nearest < value ? nearest + step : nearest - step);
}

const LEAST_FLOAT = 1.401298464324817e-45;

/**
 * The place itself if the columns can hold it, and otherwise the first of the four around it that `isFree`, or null.
 * The nearest is tried first, or the one that lies farthest along `bias`.
 */
export function nearestStorable(
  columns: Columns,
  x: number,
  y: number,
  isFree: (x: number, y: number) => boolean,
  bias?: Motion,
): Point | null {
  const [nearX, nearY] = [storable(columns.x, x), storable(columns.y, y)];
  if (nearX === x && nearY === y) return { x, y };
  const first = bias === undefined ? 0 : 2 * +((nearX - x) * bias.dx < 0) + +((nearY - y) * bias.dy < 0);
  for (let corner = 0; corner < 4; corner++) {
    const place = {
      x: (corner ^ first) & 2 ? otherStorable(columns.x, x) : nearX,
      y: (corner ^ first) & 1 ? otherStorable(columns.y, y) : nearY,
    };
    if (isFree(place.x, place.y)) return place;
  }
  return null;
}

export function writePosition(columns: Columns, id: number, x: number, y: number): void {
  (columns.x as Record<number, number>)[id] = x;
  (columns.y as Record<number, number>)[id] = y;
}
