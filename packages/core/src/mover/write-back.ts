// Rounding a move's end to what a game's own x and y can hold.

import type { Columns } from "../columns/types";
import { storable, writePosition } from "../columns/write";
import type { Body } from "./body";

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
      writePosition(columns, id, x, y);
      return;
    }
  }
  body.goBack(0, 0);
}
