// A system's snapshots: its space's, with what the system knows besides.

import type { Snapshot, Space } from "hitmask/core";
import type { Runner } from "./runner";
import { copyMap, SnapshotState } from "./snapshot-state";

/** It is kept beside the snapshot and not in it, so that the snapshot is a space's own and goes into any space. */
const stateOf = new WeakMap<Snapshot, SnapshotState>();

export function snapshot(runner: Runner<Space>, out?: Snapshot): Snapshot {
  runner.assertAlive().checkIdle("snapshot");
  runner.catchUp();
  const taken = runner.detector.snapshot(out);
  const state = stateOf.get(taken) ?? new SnapshotState();
  stateOf.set(taken, state);
  state.taking = taken.takings;
  state.hasStepped = runner.hasStepped;
  if (state.leftTagged.size > 0) state.leftTagged.clear();
  state.unreadLimit = runner.unread.limit;
  state.idle = copyNumbers(runner.unread.idle, state.idle);
  copyMap(runner.unread.entries, state.unread);
  copyMap(runner.earlyPuts, state.earlyPuts);
  copyMap(runner.collisions.leftBefore, state.leftBefore);
  copyMap(runner.collisions.leftSince, state.leftSince);
  copyMap(runner.collisions.stripped, state.stripped);
  runner.reports.save(state);
  runner.tagger?.save(state);
  return taken;
}

export function restore(runner: Runner<Space>, taken: Snapshot): void {
  runner.assertAlive().checkIdle("restore");
  const { detector: space, collisions } = runner;
  space.restore(taken);
  const kept = stateOf.get(taken);
  const state = kept?.taking === taken.takings ? kept : stateFromSpace(space);
  runner.hasStepped = state.hasStepped;
  runner.isRestored = true;
  runner.unread.limit = state.unreadLimit;
  runner.unread.idle = copyNumbers(state.idle, runner.unread.idle);
  copyMap(state.unread, runner.unread.entries);
  copyMap(state.earlyPuts, runner.earlyPuts);
  copyMap(state.leftBefore, collisions.leftBefore);
  copyMap(state.leftSince, collisions.leftSince);
  copyMap(state.stripped, collisions.stripped);
  collisions.steps++;
  runner.reports.restore(state);
  runner.callGame(() => runner.tagger?.restore(space.events, collisions, state));
}

/** For a snapshot that a plain space took. Which of those in a pair had left is all that it can tell. */
function stateFromSpace(space: Space): SnapshotState {
  const state = new SnapshotState();
  const { count, a, b, removed } = space.events;
  for (let i = 0; i < count; i++) {
    if (removed[i] !== 0) continue;
    for (const id of [a[i], b[i]]) if (space.placed(id) === null) state.leftSince.set(id, new Set());
  }
  return state;
}

/** Into the target, if that has room. */
function copyNumbers(source: Float64Array<ArrayBuffer>, target: Float64Array<ArrayBuffer>): Float64Array<ArrayBuffer> {
  if (target.length < source.length) return source.slice();
  target.fill(0, source.length).set(source);
  return target;
}
