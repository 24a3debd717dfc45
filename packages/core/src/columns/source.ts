// Checking where a space is to read its colliders from.

import { checkObject, complaint, refuse, show } from "../check";
import { checkStore } from "../sheet/store";
import { RULES } from "./rules";
import type { CheckedSource, ColumnSource, Columns } from "./types";

export function checkSource(source: ColumnSource): asserts source is CheckedSource {
  checkObject("source", source, "an object with masks and columns");
  const { masks, columns, angleUnit = "radians" } = source;
  checkStore(masks);
  checkObject("columns", columns, "an object of arrays, such as { x, y }");
  if (angleUnit !== "radians" && angleUnit !== "degrees") refuse("angleUnit", angleUnit, '"radians" or "degrees"');
  for (const name in columns) {
    if (!Object.hasOwn(RULES, name)) {
      throw new TypeError(`There is no column named ${show(name)}. The columns are ${Object.keys(RULES).join(", ")}.`);
    }
    const column = columns[name as keyof Columns];
    if (column !== undefined && (typeof column !== "object" || column?.length === undefined)) {
      throw new TypeError(complaint(`columns.${name}`, column, "an array or a typed array, indexed by id"));
    }
  }
}
