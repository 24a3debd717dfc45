// Writing positions back into a game's own x and y, which may hold fewer digits than a double.

import { checkWithin, complaint } from "../check";
import { REJECTED, type RowBatch } from "../colliders/batch";
import type { Motion, Point } from "../geometry";
import { MAX_POSITION } from "../limits";
import { determinantOf, type Matrix } from "../transform/matrix";
import { readRows } from "./read";
import { rejectionOf } from "./rules";
import type { CheckedSource, Columns } from "./types";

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
export function storable(column: unknown, value: number): number {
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
 * The x and y that take an id by a motion in the world, from inside its parent's frame. If the columns cannot hold them,
 * it is the first of the four places around whose own motion `isFree`, or null. The nearest is tried first; or, for an id
 * that `isDriven` by another, the one that is farthest on.
 */
export function storableEnd(
  columns: Columns,
  id: number,
  parent: Matrix,
  { dx, dy }: Motion,
  isFree: (dx: number, dy: number) => boolean,
  isDriven = false,
): Point | null {
  const { a, b, c, d } = parent;
  const startX = (columns.x as ArrayLike<number>)[id];
  const startY = (columns.y as ArrayLike<number>)[id];
  if (dx === 0 && dy === 0) return { x: startX, y: startY };
  const x = startX + (d * dx - c * dy) / determinantOf(parent);
  const y = startY + (a * dy - b * dx) / determinantOf(parent);
  checkEnd(x, y);
  const nearX = storable(columns.x, x);
  const nearY = storable(columns.y, y);
  if (nearX === x && nearY === y) return { x, y };
  const first = isDriven ? 2 * +((nearX - x) * dx < 0) + +((nearY - y) * dy < 0) : 0;
  for (let corner = 0; corner < 4; corner++) {
    const place = {
      x: (corner ^ first) & 2 ? otherStorable(columns.x, x) : nearX,
      y: (corner ^ first) & 1 ? otherStorable(columns.y, y) : nearY,
    };
    const [byX, byY] = [place.x - startX, place.y - startY];
    if (isFree(0 + a * byX + c * byY, 0 + b * byX + d * byY)) return place;
  }
  return null;
}

export function writePosition(columns: Columns, id: number, x: number, y: number): void {
  (columns.x as Record<number, number>)[id] = x;
  (columns.y as Record<number, number>)[id] = y;
}

export function checkEnd(x: number, y: number): void {
  checkWithin("The x at which this move would end", x, MAX_POSITION);
  checkWithin("The y at which this move would end", y, MAX_POSITION);
}

/** Makes a batch the one row of an id that is to be moved, or throws. */
export function readMovedRow(id: number, source: CheckedSource, row: RowBatch): RowBatch {
  row.count = 1;
  row.ids[0] = id;
  readRows(source, row);
  if (row.ids[0] !== REJECTED) return row;
  throw new RangeError(`The id ${id} cannot move: ${rejectionOf(id, source, row.parentCache).reason}`);
}
