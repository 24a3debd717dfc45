// The built-in components: flat typed arrays of a fixed length, never swapped, so that a game may hold on to them.

/** Flat typed arrays indexed by entity id. Transform is in world space. */
export interface Components {
  Transform: { x: Float64Array; y: Float64Array; rotation: Float64Array; scaleX: Float64Array; scaleY: Float64Array };
  Sprite: { sheet: Uint32Array; frame: Uint32Array; flipX: Uint8Array; flipY: Uint8Array };
  Collider: { layer: Uint32Array; collidesWith: Uint32Array; continuous: Uint8Array; sensor: Uint8Array };
}

export type Field = Float64Array | Uint32Array | Uint8Array;
export type Component = Record<string, Field>;

export const COMPONENT_NAMES = ["Transform", "Sprite", "Collider"] as const;

const MAX_CAPACITY = 0x1000000;
const NONZERO_DEFAULTS: Record<string, number> = { scaleX: 1, scaleY: 1, layer: 1, collidesWith: 0xffffffff };

export function defaultOf(field: string): number {
  return NONZERO_DEFAULTS[field] ?? 0;
}

/** Room for entity ids 0 to capacity. Default 100,000. Each world needs a set of its own. */
export function createComponents(capacity = 100_000): Components {
  if (!Number.isInteger(capacity) || capacity < 0 || capacity > MAX_CAPACITY) {
    throw new RangeError(`capacity is ${capacity}, but must be an integer from 0 to ${MAX_CAPACITY}.`);
  }
  const fields = <Name extends string, T extends Field>(Type: new (length: number) => T, ...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, new Type(capacity + 1).fill(defaultOf(name))])) as Record<Name, T>;
  return {
    Transform: fields(Float64Array, "x", "y", "rotation", "scaleX", "scaleY"),
    Sprite: { ...fields(Uint32Array, "sheet", "frame"), ...fields(Uint8Array, "flipX", "flipY") },
    Collider: { ...fields(Uint32Array, "layer", "collidesWith"), ...fields(Uint8Array, "continuous", "sensor") },
  };
}

/**
 * The number to store for a value. A Float64Array keeps a bad number, for the step to report. The
 * other arrays would turn it into a good one that means something else, so they refuse it here.
 */
export function storable(field: Field, name: string, value: unknown): number {
  const isNumber = typeof value === "number";
  const refusal = (expected: string): Error =>
    new (isNumber ? RangeError : TypeError)(
      `${name} is ${isNumber ? value : JSON.stringify(value)}, but must be ${expected}.`,
    );
  if (field instanceof Uint8Array) {
    if (typeof value !== "boolean" && !Number.isFinite(value)) throw refusal("a boolean or a finite number");
    return value ? 1 : 0;
  }
  if (!isNumber) throw refusal("a number");
  if (field instanceof Uint32Array && value >>> 0 !== value && (value | 0) !== value) throw refusal("a 32-bit integer");
  return value;
}
