// What a cell of each column may hold, and the words for one that does not.

import { isWithin, numberWithin, show } from "../check";
import { ParentCache } from "../colliders/batch";
import { areBits, SOME_BITS } from "../colliders/filter-data";
import { MAX_FACTOR, MAX_ID, MAX_POSITION } from "../limits";
import { A_FLAG } from "../transform/place";
import { isParent, readAncestor } from "./parents";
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
  parent: { accepts: isParent, expected: `an id from 0 to ${MAX_ID}, or a negative number for none` },
};

/** An id that `sync` had to leave out. */
export interface RejectedRow {
  id: number;
  /** A sentence that starts with the column's name. */
  reason: string;
  /** The column at fault, and its cell for this id. */
  column: keyof Columns;
  value: unknown;
  /** @internal What the cell must be, such as "an integer". Null if it is of the right kind. */
  expected: string | null;
  /** @internal The end of `reason`, after the value: what is wrong with it. */
  detail: string;
}

const COLUMNS = Object.keys(RULES) as Array<keyof Columns>;
const PARENT_COLUMNS = ["x", "y", "rotation", "scaleX", "scaleY", "parent"] as const;

/** For an id that a reading left out. `parentCache` is that reading's. */
export function rejectionOf(id: number, source: CheckedSource, parentCache = new ParentCache()): RejectedRow {
  return badCellOf(id, source, COLUMNS) ?? missingMaskOf(id, source) ?? badParentOf(id, source, parentCache);
}

function badCellOf(id: number, { columns }: CheckedSource, names: ReadonlyArray<keyof Columns>): RejectedRow | null {
  for (const column of names) {
    const cells = columns[column];
    if (cells === undefined || RULES[column].accepts(cells[id])) continue;
    const { expected } = RULES[column];
    if (id < cells.length) return rejected(id, column, cells[id], `but must be ${expected}.`, expected);
    return rejected(id, column, undefined, `since its array of length ${cells.length} is too short for the id ${id}.`);
  }
  return null;
}

function missingMaskOf(id: number, { masks, columns }: CheckedSource): RejectedRow | null {
  const sheet = (columns.sheet?.[id] ?? 0) as number;
  const frame = (columns.frame?.[id] ?? 0) as number;
  if (masks.sheets[sheet]?.[frame] !== undefined) return null;
  const isSheet = masks.sheets[sheet] === undefined;
  return rejected(id, isSheet ? "sheet" : "frame", isSheet ? sheet : frame, masks.whyMissing(sheet));
}

function badParentOf(id: number, source: CheckedSource, parentCache: ParentCache): RejectedRow {
  const value = source.columns.parent?.[id] as number;
  const fault = parentCache.faults[readAncestor(value, source, parentCache)];
  let why = `which puts it beyond ${MAX_POSITION} units from (0, 0), or gives it a scale above ${MAX_FACTOR}.`;
  if (fault?.isCircle) why = "which leads into a circle of parents.";
  else if (fault) {
    const whose = fault.id === value ? "whose" : `which is a part of ${fault.id}, whose`;
    why = `${whose} ${badCellOf(fault.id, source, PARENT_COLUMNS)?.reason}`;
  }
  return rejected(id, "parent", value, why);
}

function rejected(
  id: number,
  column: keyof Columns,
  value: unknown,
  detail: string,
  expected: string | null = null,
): RejectedRow {
  const row = { id, reason: `${column} is ${show(value)}, ${detail}`, column, value };
  return Object.defineProperties(row as RejectedRow, { expected: { value: expected }, detail: { value: detail } });
}
