// What a cell of each column may hold, and the words for one that does not.

import { complaint, isWithin, numberWithin } from "../check";
import { Lineage } from "../colliders/lineage";
import { areBits, SOME_BITS } from "../colliders/options";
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
}

const COLUMNS = Object.keys(RULES) as Array<keyof Columns>;
const PARENT_COLUMNS = ["x", "y", "rotation", "scaleX", "scaleY", "parent"] as const;

/** For an id that a reading left out. `lineage` is that reading's. */
export function rejectionOf(id: number, source: CheckedSource, lineage = new Lineage()): RejectedRow {
  return badCellOf(id, source, COLUMNS) ?? missingMaskOf(id, source) ?? badParentOf(id, source, lineage);
}

function badCellOf(id: number, { columns }: CheckedSource, names: ReadonlyArray<keyof Columns>): RejectedRow | null {
  for (const column of names) {
    const cells = columns[column];
    if (cells === undefined || RULES[column].accepts(cells[id])) continue;
    const reason =
      id < cells.length
        ? complaint(column, cells[id], RULES[column].expected)
        : `${column} is undefined, since its array of length ${cells.length} is too short for the id ${id}.`;
    return { id, reason, column, value: cells[id] };
  }
  return null;
}

function missingMaskOf(id: number, { masks, columns }: CheckedSource): RejectedRow | null {
  const sheet = (columns.sheet?.[id] ?? 0) as number;
  const frame = (columns.frame?.[id] ?? 0) as number;
  if (masks.sheets[sheet]?.[frame] !== undefined) return null;
  const reason = masks.whyMissing(sheet, frame);
  return masks.sheets[sheet] === undefined
    ? { id, reason, column: "sheet", value: sheet }
    : { id, reason, column: "frame", value: frame };
}

function badParentOf(id: number, source: CheckedSource, lineage: Lineage): RejectedRow {
  const value = source.columns.parent?.[id] as number;
  const fault = lineage.faults[readAncestor(value, source, lineage)];
  let why = `which puts it beyond ${MAX_POSITION} units from (0, 0), or gives it a scale above ${MAX_FACTOR}.`;
  if (fault?.isCircle) why = "which leads into a circle of parents.";
  else if (fault) {
    const whose = fault.id === value ? "whose" : `which is a part of ${fault.id}, whose`;
    why = `${whose} ${badCellOf(fault.id, source, PARENT_COLUMNS)?.reason}`;
  }
  return { id, reason: `parent is ${value}, ${why}`, column: "parent", value };
}
