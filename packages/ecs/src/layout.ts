// Where each of a collider's values lives: in an array of the game's, in a built-in component, or nowhere.

import type { QueryTerm, World } from "bitecs";
import type { Columns, RejectedRow } from "hitmask/core";
import { entityExists } from "./bitecs";
import { isObject, refuse, show } from "./check";
import { type Components, type Field, fieldsOf, refuseName, storable } from "./components";
import { addFilled, clear } from "./defaults";
import { componentsUnder } from "./terms";
import type { CollisionSystem } from "./types";

export type AttachValues = Parameters<CollisionSystem["attach"]>[1];

export class Layout {
  /** What the space reads. */
  readonly columns: Columns;
  /** The components of the query that hold a position, a rotation or a scale. A parent needs them all. */
  readonly transform: object[];
  private readonly fields: Field[];
  /** By name: the built-in fields that are among the columns. */
  private readonly inUse: Map<string, Field>;

  constructor(
    private readonly components: Components,
    query: QueryTerm[],
    own: Columns,
  ) {
    if (!isObject(own)) refuse("columns", own, "an object of arrays, such as { x, y }");
    const required = componentsUnder("And", query);
    this.fields = fieldsOf(components);
    const used = this.fields.filter(({ component, name, array }) => {
      const column = own[name as keyof Columns];
      return column === undefined ? required.includes(component) : column === array;
    });
    this.inUse = new Map(used.map((field) => [field.name, field]));
    this.columns = { ...own, ...Object.fromEntries(used.map(({ name, array }) => [name, array])) };
    const { x, y, rotation, scaleX, scaleY } = this.columns;
    const arrays: unknown[] = [x, y, rotation, scaleX, scaleY].filter((array) => array !== undefined);
    this.transform = required.filter(
      (component) => arrays.includes(component) || Object.values(component).some((value) => arrays.includes(value)),
    );
  }

  /** Why the space left an entity out. */
  faultOf({ id: eid, column, value, expected, detail }: RejectedRow): string {
    const field = this.inUse.get(column);
    const remedy = field !== undefined && eid >= field.array.length ? " Raise capacity." : "";
    return `has ${field?.label ?? `columns.${column}`} ${show(value)}, ${expected ? `but it must be ${expected}.` : detail}${remedy}`;
  }

  /** Whether its layers let it collide with nothing, which is how many games put an entity in a pool. */
  isOff(eid: number): boolean {
    return this.columns.layer?.[eid] === 0 || this.columns.collidesWith?.[eid] === 0;
  }

  attach(world: World, eid: number, values: AttachValues): void {
    const capacity = this.components.Transform.x.length - 1;
    if (!entityExists(world, eid)) refuse("eid", eid, "an entity of this world, such as addEntity(world) returns");
    if (eid > capacity) throw new RangeError(`Entity ${eid} is beyond the capacity of ${capacity}. Raise capacity.`);
    if (!isObject(values)) refuse("values", values, "an object such as { sheet, x, y }");

    const { scale, scaleX = scale, scaleY = scale, ...rest } = values;
    const given = Object.entries({ ...rest, scaleX, scaleY }).filter(([, value]) => value !== undefined);
    const writes = given.map(([name, value]) => {
      const field = this.inUse.get(name) ?? this.refuseUnused(name);
      return { array: field.array, number: storable(field, value) };
    });

    clear(this.fields, eid);
    for (const { array, number } of writes) array[eid] = number;
    addFilled(world, eid, this.components);
  }

  private refuseUnused(name: string): never {
    if (this.columns[name as keyof Columns] !== undefined) {
      throw new TypeError(`attach was given ${name}, which is read from columns.${name}. Write it there.`);
    }
    const label = this.fields.find((field) => field.name === name)?.label;
    if (label !== undefined) throw new TypeError(`attach was given ${name}, but query does not ask for ${label}.`);
    return refuseName("attach", name, this.fields);
  }
}
