// Writing positions back into a game's own x and y, which may hold fewer digits than a double.

import { complaint } from "../check";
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
export function storable(column: unknown, value: number): number {
  return kindOf(column) === "Float32Array" ? Math.fround(value) : value;
}

/** The nearest on the other side of the value. */
export function otherStorable(column: unknown, value: number): number {
  const nearest = storable(column, value);
  if (nearest === value) return value;
  // This share of a float is from 0.6 to 1.2 of the gap to either neighbour, so the sum rounds to that neighbour.
  const step = Math.max(Math.abs(nearest) * (0.6 / 0x800000), LEAST_FLOAT);
  return Math.fround(nearest < value ? nearest + step : nearest - step);
}

const LEAST_FLOAT = 1.401298464324817e-45;

export function writePosition(columns: Columns, id: number, x: number, y: number): void {
  (columns.x as Record<number, number>)[id] = x;
  (columns.y as Record<number, number>)[id] = y;
}
