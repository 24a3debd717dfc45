// What a system knows beyond its space, as of a snapshot. It is kept beside the snapshot and not in it, so
// that the snapshot is a space's own and goes into any space.

import type { Snapshot, Space } from "hitmask/core";

/** The components that entities had as they left. A set is never changed, so copies of the map share it. */
export type Departures = Map<number, ReadonlySet<object>>;

export class Notes {
  readonly leftBefore: Departures = new Map();
  readonly leftSince: Departures = new Map();
  readonly stripped: Departures = new Map();
  /** Those of `leftSince` that still had the tag, as a pooled entity does until the next step. */
  readonly leftTagged = new Set<number>();
  /** The bad entities that the game had been told of. */
  readonly told = new Set<number>();
  hasStepped = true;
  /** Which taking of the snapshot they belong to. A plain space may have reused it since. */
  taking = 0;
}

export const notesOf = new WeakMap<Snapshot, Notes>();

/** For a snapshot that a plain space took. Which of those in a pair had left is all that it can tell. */
export function notesFromSpace(space: Space): Notes {
  const notes = new Notes();
  const { count, a, b, removed } = space.events;
  for (let i = 0; i < count; i++) {
    if (removed[i] !== 0) continue;
    for (const id of [a[i], b[i]]) if (space.placed(id) === null) notes.leftSince.set(id, new Set());
  }
  return notes;
}

// Clearing allocates, even when there is nothing to clear.

export function copyMap<K, V>(source: ReadonlyMap<K, V>, target: Map<K, V>): void {
  if (target.size > 0) target.clear();
  for (const [key, value] of source) target.set(key, value);
}

export function copySet<T>(source: Iterable<T>, target: Set<T>): void {
  if (target.size > 0) target.clear();
  for (const item of source) target.add(item);
}
