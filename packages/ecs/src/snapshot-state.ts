// What a system knows beyond its space, as of a snapshot.

import type { Point } from "hitmask/core";
import type { Unplaced } from "./unread";

/** The components that entities had as they left. A set is never changed, so copies of the map share it. */
export type Departures = Map<number, ReadonlySet<object>>;

export interface EarlyPut extends Point {
  hasTurn: boolean;
}

export class SnapshotState {
  readonly unread = new Map<number, Unplaced>();
  unreadLimit = 0;
  idle = new Float64Array(0);
  readonly earlyPuts = new Map<number, EarlyPut>();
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

// Clearing allocates, even when there is nothing to clear.

export function copyMap<K, V>(source: ReadonlyMap<K, V>, target: Map<K, V>): void {
  if (target.size > 0) target.clear();
  for (const [key, value] of source) target.set(key, value);
}

export function copySet<T>(source: Iterable<T>, target: Set<T>): void {
  if (target.size > 0) target.clear();
  for (const item of source) target.add(item);
}
