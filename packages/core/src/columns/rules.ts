// What a cell of each column may hold, and the words for one that does not.

import { complaint, isWithin, numberWithin } from "../check";
import { areBits, SOME_BITS } from "../colliders/options";
import { MAX_FACTOR, MAX_POSITION } from "../limits";
import { A_FLAG } from "../transform/place";
import type { CheckedSource, Columns } from "./types";

interface Rule {
  accepts(cell: unknown): boolean;
  expected: string;
}

export const isFlag = (cell: unknown): boolean => typeof cell === "boolean" || Number.isFinite(cell);
const within = (limit: number): Rule => ({ accepts: (cell) => isWithin(cell, limit), expected: numberWithin(limit) });
const INDEX: Rule = { accepts: Number.isInteger, expected: "an integer" };
const FLAG: Rule = { accepts: isFlag, expected: A_FLAG };
const BITS: Rule = { accepts: areBits, expected: SOME_BITS };

export const RULES: Record<keyof Columns, Rule> = {
  x: within(MAX_POSITION),
  y: within(MAX_POSITION),
  rotation: within(MAX_FACTOR),
  scaleX: within(MAX_FACTOR),
  scaleY: within(MAX_FACTOR),
  originX: within(MAX_FACTOR),
  originY: within(MAX_FACTOR),
  flipX: FLAG,
  flipY: FLAG,
  sheet: INDEX,
  frame: INDEX,
  layer: BITS,
  collidesWith: BITS,
  continuous: FLAG,
  sensor: FLAG,
};

/** An id that `sync` had to leave out. */
export interface RejectedRow {
  id: number;
  /** A sentence that starts with the column's name. */
  reason: string;
  /** The column at fault, and its cell for this id. */
  column: keyof Columns;
  value: unknown;
}

/** For an id with a bad cell. */
export function rejectionOf(id: number, { masks, columns }: CheckedSource): RejectedRow {
  for (const column of Object.keys(RULES) as Array<keyof Columns>) {
    const cells = columns[column];
    if (cells === undefined || RULES[column].accepts(cells[id])) continue;
    const reason =
      id < cells.length
        ? complaint(column, cells[id], RULES[column].expected)
        : `${column} is undefined, since its array of length ${cells.length} is too short for the id ${id}.`;
    return { id, reason, column, value: cells[id] };
  }
  const sheet = (columns.sheet?.[id] ?? 0) as number;
  const frame = columns.frame?.[id] ?? 0;
  const reason = masks.whyMissing(sheet, frame);
  return masks.sheets[sheet] === undefined
    ? { id, reason, column: "sheet", value: sheet }
    : { id, reason, column: "frame", value: frame };
}
