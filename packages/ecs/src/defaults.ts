// bitECS stores no data itself: addComponent writes nothing, and neither does set() without an
// observer. These observers make the built-in components work with both, and so with prefabs and IsA.

import type { World } from "bitecs";
import type { Point } from "hitmask/core";
import { addComponent, getRelationTargets, hasComponent, IsA, onGet, onSet } from "./bitecs";
import { isObject, refuse } from "./check";
import { type Components, type Field, fieldsOf, refuseName, storable } from "./components";
import type { Hooks } from "./hooks";

type Values = Record<string, unknown>;

/** By Transform: the entity that is inside `addFilled`. Every system that shares the components must see it. */
const beingFilled = new WeakMap<object, number | undefined>();

/** `onPut` is told of a `set` that gives a place, and whether that gave a rotation too. */
export function observeComponents(
  world: World,
  hooks: Hooks,
  components: Components,
  onPut: (eid: number, hasTurn: boolean) => void,
): void {
  const { Transform, Sprite, Collider } = components;
  const { x, y } = Transform;
  const allFields = fieldsOf(components);

  // A reused id is cleared as it is handed out, so that all which the game writes afterwards stays. Its place is kept
  // for now: games spawn an explosion, with the same id, where the dead entity was.
  const allButPlace = allFields.filter(({ name }) => name !== "x" && name !== "y");
  const leftovers = new Map<number, Point>();
  hooks.onAddFirst([], (eid) => {
    clear(allButPlace, eid);
    if (x[eid] || y[eid]) leftovers.set(eid, { x: x[eid], y: y[eid] });
    else leftovers.delete(eid);
  });
  hooks.onAddFirst([Transform], (eid) => {
    const leftover = leftovers.get(eid);
    if (!leftovers.delete(eid) || beingFilled.get(Transform) === eid) return;
    const isWritten = ({ component, array, initial }: Field): boolean =>
      array[eid] !== initial && (component === Transform || !hasComponent(world, eid, component));
    if (x[eid] === leftover?.x && y[eid] === leftover.y && !allButPlace.some(isWritten)) x[eid] = y[eid] = 0;
  });

  for (const component of [Transform, Sprite, Collider]) {
    const fields = allFields.filter((field) => field.component === component);
    hooks.observe(onSet(component), (eid, values: Values) => {
      checkNames(values, allFields);
      write(fields, eid, values);
      if (component !== Transform || (values.x ?? values.y) === undefined) return;
      // An instance copies its prefab's place, and nobody has put it there.
      const isInherited = getRelationTargets(world, eid, IsA).some(
        (base) => x[base] === values.x && y[base] === values.y,
      );
      if (!isInherited) onPut(eid, values.rotation !== undefined);
    });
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

/** A field of any of the three components passes, so that one object of values can be given to each of them. */
function checkNames(values: Values, fields: readonly Field[]): void {
  if (!isObject(values)) refuse("The value given to set", values, "an object such as { x, y }");
  for (const name of Object.keys(values)) {
    const isKnown = name === "scale" || fields.some((field) => field.name === name);
    if (!isKnown && values[name] !== undefined) refuseName("set", name, fields);
  }
}

/** `scale` stands for both axes. */
function valueFor(name: string, values: Values): unknown {
  return values[name] === undefined && (name === "scaleX" || name === "scaleY") ? values.scale : values[name];
}

/** Writes the values that are given, or none if one of them is refused. */
function write(fields: readonly Field[], eid: number, values: Values): void {
  const given = fields.filter(({ name }) => valueFor(name, values) !== undefined);
  const numbers = given.map((field) => storable(field, valueFor(field.name, values)));
  for (const [index, { array }] of given.entries()) array[eid] = numbers[index];
}
