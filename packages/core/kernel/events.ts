// The sort of src/step/pair-list.ts and the merge of src/step/events.ts. A pair is one key, with its lower id above.

import { REMOVED } from "../src/layout";
import { Table } from "./records";

/** One step's pairs and events. */
@unmanaged
export class Events {
  /** The touching pairs, as two ids each, and as much room again twice. */
  found: usize;
  spare: usize;
  last: usize;
  foundCount: i32;
  /** The last step's events, and then this one's. */
  a: usize;
  b: usize;
  phase: usize;
  removed: usize;
  count: i32;
}

const BEGIN = 0;
const STAY = 1;
const END = 2;
const MAX_DIGIT_BITS = 11;
const starts = memory.data(4 << MAX_DIGIT_BITS, 64);

/** Ids have at most `idBits`. Returns how many pairs touch. */
export function mergeEvents(table: Table, events: Events, idBits: i32): i32 {
  const marks = table.marks;
  const firsts = events.a;
  const seconds = events.b;
  const phases = events.phase;
  let old = events.last;
  for (let i = 0; i < events.count; i++) {
    store<u64>(old, (u64(load<u32>(firsts + (i << 2))) << idBits) | load<u32>(seconds + (i << 2)));
    old += i32(load<u8>(phases + i) !== END) << 3;
  }
  store<u64>(old, u64.MAX_VALUE);
  memory.fill(events.removed, 0, events.count + events.foundCount);

  let fresh = sort(events, idBits);
  let count = 0;
  let ends = 0;
  for (old = events.last; (load<u64>(old) & load<u64>(fresh)) !== u64.MAX_VALUE; count++) {
    const was = i32(load<u64>(old) <= load<u64>(fresh));
    let is = i32(load<u64>(fresh) <= load<u64>(old));
    const key = select(load<u64>(old), load<u64>(fresh), was);
    const a = u32(key >> idBits);
    const b = u32(key) & ((1 << idBits) - 1);
    const changes = load<u8>(marks + a) | load<u8>(marks + b);
    if (was & i32((changes & REMOVED) !== 0)) {
      // Should the pair be among those found, an id was reused, and its Begin comes next.
      is = 0;
      store<u8>(
        events.removed + count,
        i32((load<u8>(marks + a) & REMOVED) !== 0) + 2 * i32((load<u8>(marks + b) & REMOVED) !== 0),
      );
    }
    const isEnd = (1 - is) & i32(changes !== 0);
    store<u32>(firsts + (count << 2), a);
    store<u32>(seconds + (count << 2), b);
    store<u8>(phases + count, BEGIN + was * (STAY - BEGIN) + isEnd * (END - STAY));
    ends += isEnd;
    old += was << 3;
    fresh += is << 3;
  }
  events.count = count;
  return count - ends;
}

/** By digits as wide as the number of pairs makes worthwhile. Returns where the keys are, with the highest of all after them. */
function sort(events: Events, idBits: i32): usize {
  const bytes = events.foundCount << 3;
  let from = events.found;
  let to = events.spare;
  for (let at = from; at < from + bytes; at += 8) {
    const first = load<u32>(at);
    const second = load<u32>(at, 4);
    const swap = (first ^ second) & (i32(second - first) >> 31);
    store<u64>(at, (u64(first ^ swap) << idBits) | (second ^ swap));
  }
  const passes = (2 * idBits - 1) / max(4, min(MAX_DIGIT_BITS, 32 - clz(events.foundCount))) + 1;
  const width = (2 * idBits - 1) / passes + 1;
  const mask = ((1 << width) - 1) << 2;
  for (let shift = 0; shift < 2 * idBits; shift += width) {
    memory.fill(starts, 0, mask + 4);
    for (let at = from; at < from + bytes; at += 8) {
      const digit = (i32(load<u64>(at) >> shift) << 2) & mask;
      store<i32>(digit, load<i32>(digit, starts) + 8, starts);
    }
    for (let digit = 0, place = to; digit <= mask; digit += 4) {
      const some = load<i32>(digit, starts);
      store<usize>(digit, place, starts);
      place += some;
    }
    for (let at = from; at < from + bytes; at += 8) {
      const key = load<u64>(at);
      const digit = (i32(key >> shift) << 2) & mask;
      const place = load<usize>(digit, starts);
      store<usize>(digit, place + 8, starts);
      store<u64>(place, key);
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  store<u64>(from + bytes, u64.MAX_VALUE);
  return from;
}
