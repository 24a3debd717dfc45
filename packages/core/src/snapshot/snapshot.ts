// All that a later answer of a space can depend on. The hash is not among it, since it changes no answer.

import { complaint } from "../check";
import { Rows } from "../colliders/rows";
import { MoveLog } from "../continuous/move-log";
import { PoseHistory } from "../continuous/poses";
import { copyStart, IntList } from "../lists";
import { MoverMemory } from "../mover/memory";
import { SeparationMemory } from "../separation/memory";
import { BlockedPairs } from "../step/blocked-pairs";
import { History } from "../step/history";
import type { Stepper } from "../step/step";
import { SavedPixels } from "./pixels";

/** A saved state. It can be restored any number of times, into any space or system. It is for memory, not for storing. */
export class Snapshot {
  declare private readonly brand: never;
  /** @internal How often it has been taken, so that what is kept beside it can tell when it is out of date. */
  takings = 0;
  /** @internal */
  readonly rows = new Rows();
  /** @internal */
  readonly pixels = new SavedPixels();
  /** @internal */
  readonly moves = new MoveLog();
  /** @internal */
  readonly poses = new PoseHistory(this.rows);
  /** @internal */
  readonly swept = new IntList();
  /** @internal */
  readonly history = new History();
  /** @internal */
  readonly movers = new MoverMemory(this.rows);
  /** @internal */
  readonly blocked = new BlockedPairs();
  /** @internal */
  readonly bodies = new SeparationMemory();
}

export function save(
  { colliders, continuous, history }: Stepper,
  movers: MoverMemory,
  blocked: BlockedPairs,
  bodies: SeparationMemory,
  out: Snapshot,
): Snapshot {
  const { own } = colliders;
  checkSnapshot("out", out);
  colliders.noticeEdits();
  out.takings++;
  out.rows.copy(own);
  out.rows.shapes = copyStart(out.rows.shapes, own.shapes, own.slotCount);
  out.pixels.save(colliders.shapes);
  out.moves.copy(continuous.paths.moves);
  out.poses.copy(continuous.paths.poses);
  out.swept.copy(continuous.boxes.swept);
  copyHistory(history, out.history);
  out.movers.copy(movers);
  out.blocked.copy(blocked);
  out.bodies.copy(bodies);
  return out;
}

export function restore(
  { colliders, broadphase, continuous, history }: Stepper,
  movers: MoverMemory,
  blocked: BlockedPairs,
  bodies: SeparationMemory,
  snapshot: Snapshot,
): void {
  checkSnapshot("snapshot", snapshot);
  colliders.restore(snapshot.rows, snapshot.pixels.restore(colliders.shapes));
  continuous.paths.moves.copy(snapshot.moves);
  continuous.paths.poses.copy(snapshot.poses);
  continuous.boxes.swept.copy(snapshot.swept);
  copyHistory(snapshot.history, history);
  movers.copy(snapshot.movers);
  blocked.copy(snapshot.blocked);
  bodies.copy(snapshot.bodies);
  broadphase.reset();
}

/** The placements are never changed, so the two share them. */
function copyHistory(from: History, to: History): void {
  to.copy(from);
  if (to.places.size > 0) to.places.clear();
  if (from.places.size > 0) for (const [id, placed] of from.places) to.places.set(id, placed);
}

function checkSnapshot(name: string, snapshot: Snapshot): void {
  if (!(snapshot instanceof Snapshot)) throw new TypeError(complaint(name, snapshot, "what snapshot() returned"));
}
