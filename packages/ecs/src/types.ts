// What the system takes and offers.

import type { QueryTerm, Relation, World } from "bitecs";
import type {
  ColliderOptions,
  Columns,
  Detector,
  MaskStore,
  Motion,
  MoveOptions,
  MoveOutcome,
  Pose,
  SeparateOptions,
  Separation,
  SpaceOptions,
  SpaceQueries,
} from "hitmask/core";
import type { BlockedCollision, Collision, EndedCollision } from "./collisions";
import type { Components } from "./components";

/** Settings of the system. Only `masks` is needed. */
export interface CollisionSystemOptions extends SpaceOptions {
  masks: MaskStore;
  /** Made with `capacity` when left out. */
  components?: Components;
  /** The highest entity id that the built-in components hold. Default 100,000. */
  capacity?: number;
  /** Who collides. Default [Transform, Sprite, Collider]. */
  query?: QueryTerm[];
  /**
   * The game's own arrays, read in place. A column left out is read from the built-in component
   * when that component is in `query`, and otherwise has its default for every entity.
   */
  columns?: Columns;
  /** The unit of every rotation, built in or the game's own. Default "radians". */
  angleUnit?: "radians" | "degrees";
  /** A relation, such as ChildOf. An entity that has it is a part of its target, and its Transform is relative to that. */
  parent?: Relation<unknown>;
  /** A component of the game's that the system keeps on exactly the entities that touch something. */
  tag?: object;
  /** Told, after the step, when an entity cannot take part; again only once it has recovered. Default: console.error. */
  onInvalid?: (error: Error, eid: number) => void;
}

/** The system over a `Detector`: components and events, and no queries, mover or snapshots. */
export interface DetectionSystem<W extends World = World>
  extends Components,
    Pick<Detector, "events" | "stats" | "touching" | "teleport" | "rootOf"> {
  /**
   * Adds the three components, with defaults for what is left out. Returns eid. Throws for a value that `columns` overrides.
   * Given `x` or `y`, an entity whose `layer` or `collidesWith` was 0, and is no longer, starts there as a new one does.
   */
  attach(
    eid: number,
    values?: Omit<Pose, "originX" | "originY"> & ColliderOptions & { sheet?: number; frame?: number },
  ): number;
  /** The system. It needs no `this` and returns the world, so it goes into bitECS's pipe. */
  readonly step: (world: W) => W;
  /**
   * The pairs that began to touch in this step, each once, by fraction and then by ids. Each is turned so
   * that `self` has the first component and `other` the second; where both ways fit, self is the lower id.
   * A pair is skipped once either entity has left the query, even in the middle of the loop.
   * A query operator as a filter throws.
   */
  begun(self?: object, other?: object): Iterable<Collision>;
  /** Like `begun`, for all pairs that touch: Begin and Stay. */
  colliding(self?: object, other?: object): Iterable<Collision>;
  /** The pairs that parted in this step. A removed entity is matched by the components that it had when it left. */
  ended(self?: object, other?: object): Iterable<EndedCollision>;
  /** Stops observing the world, and takes the tag off. The system cannot be used afterwards. */
  dispose(): void;
}

/**
 * Pixel collision for one bitECS world. Its queries and moves see the world as it is. Only an entity that has jumped more
 * than 16 of its pixels without a `teleport`, or has new layers, is seen as it was until the next step or `refresh`.
 */
export interface CollisionSystem<W extends World = World> extends DetectionSystem<W>, SpaceQueries {
  /**
   * Moves an entity as far as it can go, sliding along what it meets. It
   * writes its x and y. Throws for an entity that is outside the query or invalid, and for integer columns.
   */
  move(eid: number, motion: Motion, options?: MoveOptions): MoveOutcome;
  /**
   * Like `begun`, for the pairs that a `move` or `separate` kept apart before the last step, and since the one before it. They need
   * not overlap, so they may have no event.
   */
  blocked(self?: object, other?: object): Iterable<BlockedCollision>;
  /** Keeps bodies out of each other and out of walls. It reads the world afresh, and writes the bodies' x and y. */
  separate(options: SeparateOptions): Separation;
  /** Reads one entity and its parts afresh, or all entities, after a jump or a change of layers. A new entity's path starts here, unless it has a start. */
  refresh(eid?: number): void;
}
