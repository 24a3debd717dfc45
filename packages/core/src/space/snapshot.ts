// All that a later answer of a space can depend on. The hash is not among it, since it changes no answer.

import { complaint } from "../check";
import { SavedColliders } from "../colliders/saved";
import { MoverMemory } from "../mover/memory";
import { History } from "../step/history";

/** A saved state. It can be restored any number of times, into any space or system. It is for memory, not for storing. */
export class Snapshot {
  declare private readonly brand: never;
  /** @internal How often it has been taken, so that what is kept beside it can tell when it is out of date. */
  takings = 0;
  /** @internal */
  readonly colliders = new SavedColliders();
  /** @internal */
  readonly history = new History();
  /** @internal */
  readonly movers = new MoverMemory();
}

export function checkSnapshot(name: string, snapshot: Snapshot): void {
  if (!(snapshot instanceof Snapshot)) throw new TypeError(complaint(name, snapshot, "what snapshot() returned"));
}
