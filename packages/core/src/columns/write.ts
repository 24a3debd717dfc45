// Writing positions back into a game's own x and y, which may hold fewer digits than a double.

import { complaint } from "../check";
import type { Columns } from "./types";

function kindOf(column: unknown): string {
  return Array.isArray(column) ? "Array" : String((column as Float64Array | undefined)?.[Symbol.toStringTag]);
}

export function checkWritable(columns: Columns): void {
  for (const name of ["x", "y"] as const) {
    if (["Array", "Float64Array", "Float32Array"].includes(kindOf(columns[name]))) continue;
    const expected = "an Array, Float64Array or Float32Array, for move to write fractions into";
    throw new TypeError(complaint(`columns.${name}`, columns[name], expected));
  }
}

/** The values that a column can hold on either side of this one, the nearer first. */
export function storable(column: unknown, value: number): number[] {
  const nearest = Math.fround(value);
  if (kindOf(column) !== "Float32Array" || nearest === value) return [value];
  // This share of a float is from 0.6 to 1.2 of the gap to either neighbour, so the sum rounds to that neighbour.
  const step = Math.max(Math.abs(nearest) * (0.6 / 0x800000), LEAST_FLOAT);
  return [nearest, Math.fround(nearest < value ? nearest + step : nearest - step)];
}

const LEAST_FLOAT = 1.401298464324817e-45;

export function writePosition(columns: Columns, id: number, x: number, y: number): void {
  (columns.x as Record<number, number>)[id] = x;
  (columns.y as Record<number, number>)[id] = y;
}
