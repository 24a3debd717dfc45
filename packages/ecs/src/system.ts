// The two systems as a game sees them: plain functions, none of which needs `this`.

import type { World } from "bitecs";
import { createDetector, createSpace, type Detector, type Space } from "hitmask/core";
import { refuse } from "./check";
import { failingEarly } from "./deferred-removal";
import { restore, snapshot } from "./rollback";
import { Runner } from "./runner";
import type { CollisionSystem, CollisionSystemOptions, DetectionSystem } from "./types";
import { ANYWHERE } from "./unread";

/** The components and events of `createCollisionSystem` without its queries, moves and snapshots, in half the download. */
export function createDetectionSystem<W extends World>(world: W, options: CollisionSystemOptions): DetectionSystem<W> {
  return detectionSystemOf(world, new Runner(world, options, createDetector));
}

/** Pixel collision for one world. Call its `step` once a frame, after things have moved. */
export function createCollisionSystem<W extends World>(world: W, options: CollisionSystemOptions): CollisionSystem<W> {
  const runner = new Runner(world, options, createSpace);
  const { detector: space, removals } = runner;
  space.internal.followColumns(runner.source, (eid) => !runner.isRestored || runner.members.has(eid));
  runner.onReturn = (eid) => findReturningParts(runner, eid);
  return {
    ...detectionSystemOf(world, runner),
    ids: () => runner.ask(space.ids),
    placed: (eid, out) => runner.ask(space.placed, eid, out),
    contact: (a, b, out) => runner.ask(space.contact, a, b, out),
    queryPoint: (x, y, filter) => runner.ask(space.queryPoint, x, y, filter),
    queryRect: (rect, filter) => runner.ask(space.queryRect, rect, filter),
    queryCircle: (circle, filter) => runner.ask(space.queryCircle, circle, filter),
    queryMask: (placed, filter) => runner.ask(space.queryMask, placed, filter),
    nearest: (x, y, limit, filter) => runner.ask(space.nearest, x, y, limit, filter),
    raycast: (ray, filter, out) => runner.ask(space.raycast, ray, filter, out),
    raycastAll: (ray, filter) => runner.ask(space.raycastAll, ray, filter),
    sweep: (eid, motion, filter, out) => runner.ask(space.sweep, eid, motion, filter, out),
    sweepMask: (placed, motion, filter, out) => runner.ask(space.sweepMask, placed, motion, filter, out),
    move(eid, motion, moveOptions) {
      runner.catchUp();
      if (!runner.members.has(eid)) refuse("eid", eid, "an entity in this system's query");
      return removals.ask(
        space.moveInColumns,
        eid,
        motion,
        runner.currentSource(),
        failingEarly(removals, moveOptions),
      );
    },
    blocked: (self, other) => runner.assertAlive().collisions.blocked(space, self, other),
    separate: (separateOptions) =>
      runner.ask(space.separateInColumns, runner.assertAlive().currentSource(), separateOptions),
    teleport: (eid) => teleport(runner, eid),
    refresh: (eid) => refresh(runner, eid),
    snapshot: (out) => snapshot(runner, out),
    restore: (taken) => restore(runner, taken),
  };
}

function detectionSystemOf<W extends World>(world: W, runner: Runner<Detector>): DetectionSystem<W> {
  const { Transform, Sprite, Collider } = runner.components;
  const { detector } = runner;
  return {
    Transform,
    Sprite,
    Collider,
    events: detector.events,
    stats: detector.stats,
    step(stepped) {
      runner.step(stepped);
      return world;
    },
    attach(eid, values = {}) {
      runner.attach(eid, values);
      return eid;
    },
    begun: (self, other) => runner.assertAlive().collisions.begun(self, other),
    colliding: (self, other) => runner.assertAlive().collisions.colliding(self, other),
    ended: (self, other) => runner.assertAlive().collisions.ended(self, other),
    touching: (a, b) => runner.assertAlive().detector.touching(a, b),
    teleport: (eid) => runner.assertAlive().jump(eid),
    rootOf: (eid) => runner.ask(detector.rootOf, eid),
    dispose: () => runner.dispose(),
  };
}

/** Questions go on reading the entity until the game has made its jump. */
function teleport(runner: Runner<Space>, eid: number): void {
  const { unread, detector } = runner.assertAlive();
  runner.jump(eid);
  runner.shortenUnread();
  if (unread.entries.get(eid) === ANYWHERE) return;
  const isPart = (runner.currentSource().columns.parent?.[eid] as number) >= 0;
  const isWritten = !isPart && !unread.entries.has(eid) && detector.internal.hasJumped(eid);
  unread.entries.set(eid, isWritten ? null : unread.placeOf(eid));
}

/** An array of parents tells no observer, and the space has forgotten the parts of one in a pool. */
function findReturningParts({ source, parents, members, unread }: Runner<Space>, eid: number): void {
  const { parent } = source.columns;
  if (parents || !parent) return;
  const family = new Set([eid]);
  const end = Math.min(parent.length, unread.idle.length / 2);
  for (const id of family) for (let part = 0; part < end; part++) if (parent[part] === id) family.add(part);
  for (const part of family) if (part !== eid && members.has(part)) unread.noteSettled(part);
}

function refresh(runner: Runner<Space>, eid?: number): void {
  const { members, parents, unread } = runner.assertAlive();
  if (eid !== undefined && !(Number.isInteger(eid) && eid >= 0)) refuse("eid", eid, "an entity id, or left out");
  const source = runner.currentSource();
  // Parents in an array of the game's tell no observer, so the parts of one that is no collider may be anyone.
  const isAnyone = eid === undefined || (source.columns.parent && !parents && !members.has(eid));
  const eids = isAnyone ? members.peek() : (parents?.withParts([eid]) ?? [eid]).filter((id) => members.has(id));
  // Every question reads those that sit out. One that recovers has no path, whether or not the game refreshes it.
  runner.detector.refresh(
    eids.filter((id) => unread.entries.get(id) !== ANYWHERE),
    source,
  );
}
