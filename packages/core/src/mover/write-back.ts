// Writing a move's end into a game's own x and y, which may hold fewer digits than the move needs.

import { complaint } from "../check";
import type { Columns } from "../columns/source";
import type { Body } from "./body";

type Position = Record<number, number>;

const single = new Float32Array(1);
const singleBits = new Int32Array(single.buffer);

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
function storable(column: unknown, value: number): number[] {
  single[0] = value;
  const nearest = single[0];
  if (kindOf(column) !== "Float32Array" || nearest === value) return [value];
  singleBits[0] += Math.abs(nearest) < Math.abs(value) ? 1 : -1;
  return [nearest, single[0]];
}

/** Writes the nearest place to the body's that the columns can hold and that is free, or else leaves them as they are. */
export function writeBack(body: Body, id: number, columns: Columns): void {
  const { start } = body;
  const xs = storable(columns.x, start.x + body.x);
  const ys = storable(columns.y, start.y + body.y);
  const isExact = xs.length + ys.length === 2;
  for (const x of xs) {
    for (const y of ys) {
      if (!isExact) body.goBack(x - start.x, y - start.y);
      if (!isExact && body.blockerHere() !== null) continue;
      (columns.x as Position)[id] = x;
      (columns.y as Position)[id] = y;
      return;
    }
  }
  body.goBack(0, 0);
}
