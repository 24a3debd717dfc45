// Where each of a collider's values lives: in an array of the game's, in a built-in component, or nowhere.

import { addComponent, entityExists, type QueryTerm, type World } from "bitecs";
import type { ColliderOptions, Columns, Pose } from "hitmask/core";
import { COMPONENT_NAMES, type Component, type Components, defaultOf, type Field, storable } from "./components";
import { requires } from "./terms";

export type AttachValues = Omit<Pose, "originX" | "originY"> & ColliderOptions & { sheet?: number; frame?: number };

interface BuiltIn {
  array: Field;
  /** Such as "Sprite.frame". */
  label: string;
}

export class Layout {
  /** What the space reads. */
  readonly columns: Columns;
  private readonly builtIns = new Map<string, BuiltIn>();

  constructor(
    private readonly components: Components,
    query: QueryTerm[],
    own: Columns,
  ) {
    const columns: Record<string, ArrayLike<number | boolean> | undefined> = {};
    for (const name of COMPONENT_NAMES) {
      for (const [field, array] of Object.entries(components[name] as Component)) {
        this.builtIns.set(field, { array, label: `${name}.${field}` });
        columns[field] = requires(query, components[name]) ? array : undefined;
      }
    }
    const given = Object.entries(own).filter(([, array]) => array !== undefined);
    this.columns = Object.fromEntries([...Object.entries(columns), ...given]);
  }

  /** Rewords a reason that the space gave for leaving an entity out. */
  errorFor(eid: number, reason: string): Error {
    const field = reason.slice(0, reason.indexOf(" "));
    const builtIn = this.inUse(field);
    const remedy = builtIn !== undefined && eid >= builtIn.array.length ? " Raise capacity." : "";
    const fault = reason.replace(`${field} is`, builtIn?.label ?? `columns.${field}`);
    return new RangeError(`Entity ${eid} has ${fault}${remedy} It will not collide until that is fixed.`);
  }

  attach(world: World, eid: number, values: AttachValues): void {
    const capacity = this.components.Transform.x.length - 1;
    if (!entityExists(world, eid))
      throw new RangeError(`Entity ${eid} does not exist. Make one with addEntity(world).`);
    if (eid > capacity) throw new RangeError(`Entity ${eid} is beyond the capacity of ${capacity}. Raise capacity.`);
    const { scale, ...rest } = values;
    const given = { ...rest, scaleX: rest.scaleX ?? scale, scaleY: rest.scaleY ?? scale };
    const numbers = new Map<string, number>();
    for (const [field, value] of Object.entries(given)) {
      if (value === undefined) continue;
      const { array, label } = this.inUse(field) ?? this.refuse(field);
      numbers.set(field, storable(array, label, value));
    }
    // Each component is filled as it is added, so that an observer of all three finds the values of two.
    for (const name of COMPONENT_NAMES) {
      addComponent(world, eid, this.components[name]);
      for (const [field, array] of Object.entries(this.components[name] as Component)) {
        array[eid] = numbers.get(field) ?? defaultOf(field);
      }
    }
  }

  private inUse(field: string): BuiltIn | undefined {
    const builtIn = this.builtIns.get(field);
    return builtIn?.array === this.columns[field as keyof Columns] ? builtIn : undefined;
  }

  private refuse(field: string): never {
    const label = this.builtIns.get(field)?.label;
    if (this.columns[field as keyof Columns] !== undefined) {
      throw new TypeError(`attach was given ${field}, which is read from columns.${field}. Write it there.`);
    }
    if (label !== undefined) throw new TypeError(`attach was given ${field}, but query does not ask for ${label}.`);
    throw new TypeError(
      `attach takes no value named "${field}". It takes scale, ${[...this.builtIns.keys()].join(", ")}.`,
    );
  }
}
