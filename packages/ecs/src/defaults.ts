// bitECS stores no data itself: addComponent writes nothing, and neither does set() without an
// observer. These observers make the built-in components work with both, and so with prefabs and IsA.

import { addComponent, onGet, onSet, type World } from "bitecs";
import { type Components, type Field, fieldsOf, storable } from "./components";
import type { Hooks } from "./hooks";

/** By Transform: the entity that is inside `addFilled`. Every system that shares the components must see it. */
const beingFilled = new WeakMap<object, number | undefined>();

export function observeComponents(hooks: Hooks, components: Components): void {
  const { Transform, Sprite, Collider } = components;
  const allFields = fieldsOf(components);

  // A prefab tells no observer of its components, so a reused id is cleared as it is handed out.
  // Its place is kept: games spawn an explosion, with the same id, where the dead entity was.
  const allButPlace = allFields.filter(({ name }) => name !== "x" && name !== "y");
  hooks.query([]).addObservable.subscribe((eid) => clear(allButPlace, eid));

  for (const component of [Transform, Sprite, Collider]) {
    const fields = allFields.filter((field) => field.component === component);
    hooks.query([component]).addObservable.subscribe((eid) => {
      if (beingFilled.get(Transform) !== eid) clear(fields, eid);
    });
    hooks.observe(onSet(component), (eid, values: Record<string, unknown>) => write(fields, eid, values));
    hooks.observe(onGet(component), (eid) => Object.fromEntries(fields.map(({ name, array }) => [name, array[eid]])));
  }
}

/** Adds the three components to an entity whose cells are already written, so that the game's observers see them. */
export function addFilled(world: World, eid: number, { Transform, Sprite, Collider }: Components): void {
  const outer = beingFilled.get(Transform);
  beingFilled.set(Transform, eid);
  try {
    for (const component of [Transform, Sprite, Collider]) addComponent(world, eid, component);
  } finally {
    beingFilled.set(Transform, outer);
  }
}

export function clear(fields: readonly Field[], eid: number): void {
  for (const { array, initial } of fields) array[eid] = initial;
}

/** Writes the values that are given, or none if one of them is refused. */
function write(fields: readonly Field[], eid: number, values: Record<string, unknown>): void {
  const given = fields.filter(({ name }) => values[name] !== undefined);
  const numbers = given.map((field) => storable(field, values[field.name]));
  for (const [index, { array }] of given.entries()) array[eid] = numbers[index];
}
