// A step's events come from one merge of two sorted lists: the last step's events, which say what
// touched then, and the touching pairs found among the colliders that changed.

import { REMOVED } from "./colliders";
import { withRoom } from "./lists";
import type { PairList } from "./pair-list";

/** Every Begin is followed by exactly one End, with a Stay at each step between. */
export const Phase = { Begin: 0, Stay: 1, End: 2 } as const;
export type Phase = (typeof Phase)[keyof typeof Phase];

/** Columns, valid from 0 to count until the next step. a < b; sorted by a, then b; End before Begin. */
export interface CollisionEvents {
  readonly count: number;
  readonly a: Uint32Array;
  readonly b: Uint32Array;
  readonly phase: Uint8Array;
  /** On End: bit 0 is set when a has left the space, bit 1 when b has. */
  readonly removed: Uint8Array;
  /** How far through the step a continuous pair first met. 1 for every other event. */
  readonly fraction: Float64Array;
}

export class Events implements CollisionEvents {
  count = 0;
  a = new Uint32Array(0);
  b = new Uint32Array(0);
  phase = new Uint8Array(0);
  removed = new Uint8Array(0);
  fraction = new Float64Array(0);
}

/** The index of a pair's Begin or Stay, or -1. */
export function findTouching(events: Events, first: number, second: number): number {
  const a = Math.min(first, second);
  const b = Math.max(first, second);
  // The last event that does not come after the pair.
  let low = 0;
  for (let high = events.count; low < high; ) {
    const middle = (low + high) >> 1;
    if ((events.a[middle] - a || events.b[middle] - b) <= 0) low = middle + 1;
    else high = middle;
  }
  const index = low - 1;
  return index >= 0 && events.a[index] === a && events.b[index] === b && events.phase[index] !== Phase.End ? index : -1;
}

/** Writes the events that follow `last` into `next`, and returns how many pairs touch. */
export function mergeEvents(last: Events, found: PairList, marks: Uint8Array, next: Events): number {
  makeRoom(next, last.count + found.count);
  let fresh = 0;
  let ends = 0;
  for (let old = 0; old < last.count; old++) {
    if (last.phase[old] === Phase.End) continue;
    const a = last.a[old];
    const b = last.b[old];
    let order = 1;
    for (; fresh < found.count; fresh++) {
      order = found.a[fresh] - a || found.b[fresh] - b;
      if (order >= 0) break;
      append(next, found.a[fresh], found.b[fresh], Phase.Begin);
    }

    if (((marks[a] | marks[b]) & REMOVED) === 0 && (order === 0 || (marks[a] | marks[b]) === 0)) {
      append(next, a, b, Phase.Stay);
      fresh += +(order === 0);
    } else {
      // Should the pair be among those found, an id was reused, and its Begin comes next.
      next.removed[next.count] = +((marks[a] & REMOVED) !== 0) + 2 * +((marks[b] & REMOVED) !== 0);
      append(next, a, b, Phase.End);
      ends++;
    }
  }
  for (; fresh < found.count; fresh++) append(next, found.a[fresh], found.b[fresh], Phase.Begin);
  next.fraction.fill(1, 0, next.count);
  return next.count - ends;
}

function makeRoom(events: Events, length: number): void {
  events.count = 0;
  events.a = withRoom(events.a, length);
  events.b = withRoom(events.b, length);
  events.phase = withRoom(events.phase, length);
  events.removed = withRoom(events.removed, length).fill(0, 0, length);
  events.fraction = withRoom(events.fraction, length);
}

function append(events: Events, a: number, b: number, phase: Phase): void {
  const index = events.count++;
  events.a[index] = a;
  events.b[index] = b;
  events.phase[index] = phase;
}

/** Swaps contents, so that whoever holds a space's `events` always sees the latest. */
export function swapEvents(first: Events, second: Events): void {
  const held = { ...first };
  Object.assign(first, second);
  Object.assign(second, held);
}
