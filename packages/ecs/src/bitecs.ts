// The system's one import of bitECS's functions. Imported by name, those that 0.3 lacks would stop a
// program before any code ran, and nothing could tell the user why.

import * as bitecs from "bitecs";

export const { $internal, Not, Prefab, Wildcard, commitRemovals, registerQuery, removeQuery } = bitecs;
export const { addComponent, entityExists, getEntityComponents, getRelationTargets, hasComponent } = bitecs;
export const { isRelation, noCommit, observe, onAdd, onGet, onRemove, onSet, query, removeComponent } = bitecs;
export const { IsA, addEntity, createRelation, createWorld, removeEntity, resetWorld } = bitecs;

export function checkVersion(): void {
  if (observe !== undefined) return;
  throw new Error(
    "hitmask/ecs needs bitECS 0.4, but found an older one. Install bitecs@0.4, or keep yours and " +
      "give its arrays to a space from hitmask/core, with sync.",
  );
}
