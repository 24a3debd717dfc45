// The built-in components: flat typed arrays of a fixed length, never swapped, so that a game may hold on to them.

import { isObject, refuse } from "./check";

/** Flat typed arrays indexed by entity id. Transform is in world space, or for a part in its parent's. */
export interface Components {
  Transform: { x: Float64Array; y: Float64Array; rotation: Float64Array; scaleX: Float64Array; scaleY: Float64Array };
  Sprite: { sheet: Uint32Array; frame: Uint32Array; flipX: Uint8Array; flipY: Uint8Array };
  Collider: { layer: Uint32Array; collidesWith: Uint32Array; continuous: Uint8Array; sensor: Uint8Array };
}

type Cells = Float64Array | Uint32Array | Uint8Array;

/** One array of a built-in component. */
export interface Field {
  component: object;
  name: string;
  /** Such as "Sprite.frame". */
  label: string;
  array: Cells;
  initial: number;
}

const COMPONENT_NAMES = ["Transform", "Sprite", "Collider"] as const;
const MAX_CAPACITY = 0x1000000;
const NONZERO_DEFAULTS: Record<string, number> = { scaleX: 1, scaleY: 1, layer: 1, collidesWith: 0xffffffff };

const defaultOf = (name: string): number => NONZERO_DEFAULTS[name] ?? 0;

/** Room for entity ids 0 to capacity. Default 100,000. Each world needs a set of its own. */
export function createComponents(capacity = 100_000): Components {
  if (!Number.isInteger(capacity) || capacity < 0 || capacity > MAX_CAPACITY) {
    refuse("capacity", capacity, `an integer from 0 to ${MAX_CAPACITY}`);
  }
  const arrays = <Name extends string, T extends Cells>(Type: new (length: number) => T, ...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, new Type(capacity + 1).fill(defaultOf(name))])) as Record<Name, T>;
  return {
    Transform: arrays(Float64Array, "x", "y", "rotation", "scaleX", "scaleY"),
    Sprite: { ...arrays(Uint32Array, "sheet", "frame"), ...arrays(Uint8Array, "flipX", "flipY") },
    Collider: { ...arrays(Uint32Array, "layer", "collidesWith"), ...arrays(Uint8Array, "continuous", "sensor") },
  };
}

export function checkComponents(components: Components): void {
  if (isObject(components) && COMPONENT_NAMES.every((name) => isObject(components[name]))) return;
  refuse("components", components, "the Transform, Sprite and Collider that createComponents makes");
}

export function fieldsOf(components: Components): Field[] {
  return COMPONENT_NAMES.flatMap((owner) => {
    const component: Record<string, Cells> = components[owner];
    return Object.entries(component).map(([name, array]) => {
      return { component, name, label: `${owner}.${name}`, array, initial: defaultOf(name) };
    });
  });
}

/**
 * The number to store for a value. A Float64Array keeps a bad number, for the step to report. The
 * other arrays would turn it into a good one that means something else, so they refuse it here.
 */
export function storable({ array, label }: Field, value: unknown): number {
  if (array instanceof Uint8Array) {
    if (typeof value !== "boolean" && !Number.isFinite(value)) refuse(label, value, "a boolean or a finite number");
    return value ? 1 : 0;
  }
  if (typeof value !== "number") refuse(label, value, "a number");
  const fits = array instanceof Float64Array || value >>> 0 === value || (value | 0) === value;
  return fits ? value : refuse(label, value, "a 32-bit integer");
}

export function refuseName(call: string, name: string, fields: readonly Field[]): never {
  const names = fields.map((field) => field.name).join(", ");
  throw new TypeError(`${call} takes no value named "${name}". It takes scale, ${names}.`);
}
