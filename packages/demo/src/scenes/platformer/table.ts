// The game's entities: an array for each field, indexed by id. A space reads the arrays in place.

/**
 * A space knows every field but the last two. `goneAt` is the step in which a thing was cut down or picked up, and
 * `fall` is a crate's speed downwards.
 */
const DEFAULTS = {
  x: 0,
  y: 0,
  rotation: 0,
  scaleX: 1,
  sheet: 0,
  frame: 0,
  layer: 0,
  collidesWith: 0,
  sensor: 0,
  continuous: 0,
  parent: -1,
  goneAt: Number.POSITIVE_INFINITY,
  fall: 0,
};

type Field = keyof typeof DEFAULTS;
export type Row = Partial<Record<Field, number>>;
export type Table = Record<Field, Float64Array>;

const FIELDS = Object.keys(DEFAULTS) as Field[];

/** Each row's id is its place in the list. */
export function createTable(rows: readonly Row[]): Table {
  const columnOf = (field: Field) => Float64Array.from(rows, (row) => row[field] ?? DEFAULTS[field]);
  return Object.fromEntries(FIELDS.map((field) => [field, columnOf(field)])) as Record<
    Field,
    Float64Array<ArrayBuffer>
  >;
}

export function copyTable(from: Table, to: Table): void {
  for (const field of FIELDS) to[field].set(from[field]);
}
