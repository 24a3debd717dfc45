// bitECS stores no data itself: addComponent writes nothing, and neither does set() without an
// observer. These observers make the built-in components work with both, and so with prefabs and IsA.

import { observe, onAdd, onGet, onSet, type QueryTerm, type World } from "bitecs";
import { COMPONENT_NAMES, type Component, type Components, defaultOf, storable } from "./components";

/** Returns the functions that stop the observers. `apart` is a term that keeps our queries from the game's. */
export function observeComponents(world: World, components: Components, apart: QueryTerm): Array<() => void> {
  return COMPONENT_NAMES.flatMap((name) => {
    const fields = Object.entries(components[name] as Component);
    const reset = (some: typeof fields) => (eid: number) => {
      for (const [field, array] of some) array[eid] = defaultOf(field);
    };
    const write = (eid: number, values: Record<string, unknown>): void => {
      const given = fields.filter(([field]) => values[field] !== undefined);
      const numbers = given.map(([field, array]) => storable(array, `${name}.${field}`, values[field]));
      for (const [i, [, array]] of given.entries()) array[eid] = numbers[i];
    };
    const read = (eid: number): object => Object.fromEntries(fields.map(([field, array]) => [field, array[eid]]));
    return [
      // A prefab tells no observer of its components, so a reused id is cleared as it is handed out.
      // Its place is kept: games spawn an explosion, with the same id, where the dead entity was.
      observe(world, onAdd(apart), reset(fields.filter(([field]) => field !== "x" && field !== "y"))),
      observe(world, onAdd(components[name], apart), reset(fields)),
      observe(world, onSet(components[name]), write),
      observe(world, onGet(components[name]), read),
    ];
  });
}
