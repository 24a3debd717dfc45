// Detection: the table of colliders, the hash over it and the step, behind the calls that use them.

import { Broadphase } from "../broadphase/broadphase";
import { checkInteger, checkObject, refuse } from "../check";
import { checkId, FilterData } from "../colliders/filter-data";
import { NO_SLOT } from "../colliders/rows";
import { Colliders } from "../colliders/table";
import { Syncer } from "../columns/sync";
import type { CheckedSource } from "../columns/types";
import { Continuous } from "../continuous/continuous";
import { loopOver } from "../step/event-loop";
import { findTouching } from "../step/events";
import { Stepper } from "../step/step";
import { checkPlaced, outPlacement } from "../transform/placed";
import type { Detector, DetectorInternals, SpaceOptions } from "./types";

const DEFAULT_MAX_PAIRS = 4_000_000;

/** A detector, and the parts of it that a space builds on. */
export interface Detection {
  readonly detector: Detector;
  readonly colliders: Colliders;
  readonly syncer: Syncer;
  readonly stepper: Stepper;
}

/** An empty detector: a space without queries, contacts, moves or snapshots, and so without their code. */
export function createDetector(options: SpaceOptions = {}): Detector {
  return createDetection(options).detector;
}

export function createDetection(options: SpaceOptions): Detection {
  checkObject("options", options, "an object such as { maxPairs }");
  const { cellSize, maxPairs = DEFAULT_MAX_PAIRS, sweepTurns = true } = options;
  if (cellSize !== undefined && !(Number.isFinite(cellSize) && cellSize > 0)) {
    refuse("cellSize", cellSize, "a finite number above 0");
  }
  if (maxPairs !== Number.POSITIVE_INFINITY) checkInteger("maxPairs", maxPairs, 0, Number.MAX_SAFE_INTEGER);
  if (typeof sweepTurns !== "boolean") refuse("sweepTurns", sweepTurns, "true or false");

  const colliders = new Colliders();
  const broadphase = new Broadphase(colliders, cellSize ?? 0);
  const continuous = new Continuous(colliders, broadphase, sweepTurns);
  const { paths } = continuous;
  const stepper = new Stepper(colliders, broadphase, continuous, maxPairs);
  const syncer = new Syncer(colliders, paths.poses);
  const filterData = new FilterData();
  const { events, stats } = stepper.history;
  const { rows } = colliders;

  const internal: DetectorInternals = {
    put: (id, source, hasTurn) => paths.putAtCells(id, source, hasTurn),
    reread: (ids, source) => syncer.reread(ids, source as CheckedSource),
    suspend: (id) => colliders.suspendAlone(id),
    partsOf: (id) => colliders.partsOf(id),
    loopOver: (phases, itemAt) => loopOver(stepper.history, phases, itemAt),
  };
  const detector: Omit<Detector, "internal"> = {
    events,
    stats,
    set(id, placed, options) {
      colliders.checkThawed("set");
      checkId("id", id);
      checkPlaced("placed", placed);
      const slot = colliders.slotOf(id);
      if (slot === NO_SLOT) filterData.reset();
      else colliders.readFilterData(slot, filterData);
      if (options !== undefined) filterData.update(options);
      paths.poses.noteSet(id, slot, placed);
      colliders.write(id, placed, filterData);
      paths.putAsRead(id);
    },
    remove(id) {
      colliders.checkThawed("remove");
      checkId("id", id);
      colliders.remove(id);
    },
    sync(ids, source) {
      colliders.checkThawed("sync");
      return syncer.sync(ids, source);
    },
    rootOf(id) {
      checkId("id", id);
      return colliders.rootOf(id);
    },
    step() {
      colliders.checkThawed("step");
      stepper.step();
      return events;
    },
    placed(id, out) {
      checkId("id", id);
      const slot = colliders.slotOf(id);
      if (out !== undefined) checkPlaced("out", out);
      return slot === NO_SLOT ? null : colliders.read(slot, outPlacement(out));
    },
    touching(a, b) {
      checkId("a", a);
      checkId("b", b);
      return findTouching(events, a, b) >= 0;
    },
    teleport(id) {
      colliders.checkThawed("teleport");
      checkId("id", id);
      colliders.teleport(id);
    },
    ids() {
      const ids: number[] = [];
      for (let slot = 0; slot < rows.slotCount; slot++) if (rows.ids[slot] >= 0) ids.push(rows.ids[slot]);
      return ids.sort((p, q) => p - q);
    },
  };
  return { detector: withInternals(detector, internal), colliders, syncer, stepper };
}

/** They are not among the keys that a game sees. */
export function withInternals<Face extends object, Internals>(
  face: Face,
  value: Internals,
): Face & { internal: Internals } {
  return Object.defineProperty(face as Face & { internal: Internals }, "internal", { value });
}
