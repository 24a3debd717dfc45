// What a detector takes and offers.

import type { ColliderOptions } from "../colliders/filter-data";
import type { RejectedRow } from "../columns/rules";
import type { ColumnSource } from "../columns/types";
import type { ListView } from "../lists";
import type { CollisionEvents } from "../step/events";
import type { Placed } from "../transform/placed";

/** Settings of a space or a detector. Most games need none. */
export interface SpaceOptions {
  /** The least size of a cell of the hash. Chosen from the colliders' sizes when left out. It changes speed, never an answer. */
  cellSize?: number;
  /** A step with more touching pairs than this throws, and changes nothing. Default 4,000,000. */
  maxPairs?: number;
  /** Whether continuous colliders are swept through their turn and their change of scale. Default true. False suits sprites that snap to a new facing. */
  sweepTurns?: boolean;
}

/** @internal What this package's other entries use of a detector. A source must have been through a `sync`. */
export interface DetectorInternals {
  /** Starts a new id's path where its cells say. Without `hasTurn`, it has the turn and scale of its first step all along. */
  put(id: number, source: ColumnSource, hasTurn: boolean): void;
  /** Reads ids and their parts, as `refresh` does, but starts no path. */
  reread(ids: ArrayLike<number>, source: ColumnSource): void;
  /** Hides an id from questions. If it is read again before the next step, it has never been away. */
  suspend(id: number): void;
  /** The parts that it knows, in a list that the next call reuses. */
  partsOf(id: number): ListView;
  /** The last step's events of these phases, earliest first, less those for which `itemAt` gives null at their turn. */
  loopOver<T>(phases: readonly number[], itemAt: (event: number) => T | null): Iterator<T> & Iterable<T>;
}

/** The part of a space that finds what touches. It is plain script, and a small download. A `Space` is one too. */
export interface Detector {
  /** @internal */
  readonly internal: DetectorInternals;
  /** Adds or updates; options left out keep their values. It copies the placement, and queries see it at once. */
  set(id: number, placed: Placed, options?: ColliderOptions): void;
  /** An id that comes back before the next step is a new collider. An unknown id is ignored. */
  remove(id: number): void;
  /**
   * Makes the space hold exactly these ids, read from columns: the fast way in for any ECS.
   * Returns those that it had to leave out, each with the column at fault and a reason.
   */
  sync(ids: ArrayLike<number>, source: ColumnSource): readonly RejectedRow[];
  /** Finds what touches now, and says what began, stayed and ended since the last step. */
  step(): CollisionEvents;
  /** The last step's events. It is always the same object; its columns are not. */
  readonly events: CollisionEvents;
  /** From the last step. `candidates`, the pairs given to the narrowphase, is for display and may change between releases. */
  readonly stats: { readonly colliders: number; readonly candidates: number; readonly touching: number };
  /** A copy of the collider's placement, or null for an unknown id. */
  placed(id: number, out?: Placed): Placed | null;
  /** Whether the last step gave this pair a Begin or a Stay. */
  touching(a: number, b: number): boolean;
  /** The next step takes this collider and its parts, continuous or not, to have jumped and not travelled. */
  teleport(id: number): void;
  /** The topmost parent, or the id itself. A part that has left keeps its root through the step that ends its pairs. */
  rootOf(id: number): number;
  /** Every collider, ascending. */
  ids(): number[];
}
