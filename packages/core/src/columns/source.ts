// Reads colliders out of a game's own arrays.
//
// Each column is read at a code site of its own. An engine specialises a site for the kind of array
// that it sees there, and one helper for all of them would see many kinds and run ten times slower.

import { checkObject, complaint, isWithin, numberWithin, refuse, show } from "../check";
import { areBits, CONTINUOUS, SENSOR, SOME_BITS, Traits } from "../colliders/options";
import { INDEX_BITS, MAX_FACTOR, MAX_POSITION } from "../limits";
import { checkStore, type MaskStore, type Store } from "../sheet/store";
import { A_FLAG, applyPose, FullPose } from "../transform/place";
import { createPlacement } from "../transform/placed";
import { toRadians } from "../transform/turn";

/** Arrays indexed by id. A column left out has its default for every id; sheet and frame default to 0. */
export type Columns = Partial<
  Record<
    | "x"
    | "y"
    | "rotation"
    | "scaleX"
    | "scaleY"
    | "originX"
    | "originY"
    | "flipX"
    | "flipY"
    | "sheet"
    | "frame"
    | "layer"
    | "collidesWith"
    | "continuous"
    | "sensor",
    ArrayLike<number | boolean>
  >
>;

/** Where a space reads its colliders from. */
export interface ColumnSource {
  masks: MaskStore;
  columns: Columns;
  /** The unit of the rotation column. Default "radians". */
  angleUnit?: "radians" | "degrees";
}

interface Rule {
  accepts(cell: unknown): boolean;
  expected: string;
}

export const isFlag = (cell: unknown): boolean => typeof cell === "boolean" || Number.isFinite(cell);
const within = (limit: number): Rule => ({ accepts: (cell) => isWithin(cell, limit), expected: numberWithin(limit) });
const INDEX: Rule = { accepts: Number.isInteger, expected: "an integer" };
const FLAG: Rule = { accepts: isFlag, expected: A_FLAG };
const BITS: Rule = { accepts: areBits, expected: SOME_BITS };

const RULES: Record<keyof Columns, Rule> = {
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

export type CheckedSource = ColumnSource & { masks: Store };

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

/** One id's cells, as a placement and traits. */
export class Row {
  readonly placed = createPlacement();
  readonly traits = new Traits();
  private readonly pose = new FullPose();

  /** Returns false when a cell is bad; `whyBad` then tells which. */
  read(anyId: number, { masks, columns, angleUnit = "radians" }: CheckedSource): boolean {
    const id = anyId & INDEX_BITS;
    const { pose, traits } = this;
    const sheet = columns.sheet === undefined ? 0 : columns.sheet[id];
    const frame = columns.frame === undefined ? 0 : columns.frame[id];
    if (typeof sheet !== "number" || typeof frame !== "number") return false;
    const mask = masks.sheets[sheet]?.[frame];
    if (mask === undefined) return false;

    const x = columns.x === undefined ? 0 : columns.x[id];
    const y = columns.y === undefined ? 0 : columns.y[id];
    const rotation = columns.rotation === undefined ? 0 : columns.rotation[id];
    if (!isWithin(x, MAX_POSITION) || !isWithin(y, MAX_POSITION) || !isWithin(rotation, MAX_FACTOR)) return false;
    pose.x = x;
    pose.y = y;
    pose.rotation = angleUnit === "degrees" ? toRadians(rotation) : rotation;

    const scaleX = columns.scaleX === undefined ? 1 : columns.scaleX[id];
    const scaleY = columns.scaleY === undefined ? 1 : columns.scaleY[id];
    if (!isWithin(scaleX, MAX_FACTOR) || !isWithin(scaleY, MAX_FACTOR)) return false;
    pose.scaleX = scaleX;
    pose.scaleY = scaleY;

    const originX = columns.originX === undefined ? mask.originX : columns.originX[id];
    const originY = columns.originY === undefined ? mask.originY : columns.originY[id];
    if (!isWithin(originX, MAX_FACTOR) || !isWithin(originY, MAX_FACTOR)) return false;
    pose.originX = originX;
    pose.originY = originY;

    const flipX = columns.flipX === undefined ? 0 : columns.flipX[id];
    const flipY = columns.flipY === undefined ? 0 : columns.flipY[id];
    if (!isFlag(flipX) || !isFlag(flipY)) return false;
    pose.flipX = flipX ? 1 : 0;
    pose.flipY = flipY ? 1 : 0;

    const layer = columns.layer === undefined ? 1 : columns.layer[id];
    const collidesWith = columns.collidesWith === undefined ? -1 : columns.collidesWith[id];
    const continuous = columns.continuous === undefined ? 0 : columns.continuous[id];
    const sensor = columns.sensor === undefined ? 0 : columns.sensor[id];
    if (!areBits(layer) || !areBits(collidesWith) || !isFlag(continuous) || !isFlag(sensor)) return false;
    traits.layer = layer | 0;
    traits.collidesWith = collidesWith | 0;
    traits.flags = (continuous ? CONTINUOUS : 0) | (sensor ? SENSOR : 0);

    applyPose(mask, pose, this.placed);
    return true;
  }
}

/** A sentence that starts with the name of the column at fault. */
export function whyBad(id: number, { masks, columns }: CheckedSource): string {
  for (const [name, { accepts, expected }] of Object.entries(RULES)) {
    const column = columns[name as keyof Columns];
    if (column === undefined || accepts(column[id])) continue;
    if (id < column.length) return complaint(name, column[id], expected);
    return `${name} is undefined, since its array of length ${column.length} is too short for the id ${id}.`;
  }
  return masks.whyMissing(columns.sheet?.[id] ?? 0, columns.frame?.[id] ?? 0);
}
