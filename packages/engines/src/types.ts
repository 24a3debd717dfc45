// What a sprite space offers, in either engine.

import type {
  ColliderOptions,
  Mask,
  MaskOptions,
  Motion,
  MoveOptions,
  MoveOutcome,
  SpaceOptions,
  SpaceQueries,
} from "hitmask/core";

/** Settings of a sprite space. `C` is the engine's container. */
export interface SpriteSpaceOptions<C> extends SpaceOptions, MaskOptions {
  /** The container that holds the level. Places are then in its units, however it is scrolled or zoomed. */
  root?: C;
}

/** A mask whose origin lies at x, y, as `loadTileLayer` returns them. */
export interface SceneryPiece {
  mask: Mask;
  x: number;
  y: number;
}

/** Two that touch, or have parted. `other` is null for scenery. */
export interface SpriteCollision<S> {
  self: S;
  other: S | null;
}

/** A space whose colliders follow sprites of the type `S`. */
export interface SpriteSpaceOf<S> {
  /**
   * Adds a sprite, or changes the options that are given. With `mask`, that is its shape whatever frame it shows,
   * until `mask` is null. A sprite that is destroyed leaves by itself.
   */
  add(sprite: S, options?: ColliderOptions & { mask?: Mask | null }): void;
  /** Scenery that has no sprite, such as the pieces of a tile layer. */
  addScenery(pieces: readonly SceneryPiece[], options?: ColliderOptions): void;
  /** A sprite that is not in the space is ignored. */
  remove(sprite: S): void;
  /** Takes out pieces that `addScenery` was given. */
  removeScenery(pieces: readonly SceneryPiece[]): void;
  /** Reads every sprite's frame and transform, and steps. */
  step(): void;
  /** The pairs that began to touch in the last step. `self` is on one of the first layers, and `other` of the second. */
  begun(selfLayers?: number, otherLayers?: number): Iterable<SpriteCollision<S>>;
  /** The pairs that touched in the last step, whether they began to or not. */
  colliding(selfLayers?: number, otherLayers?: number): Iterable<SpriteCollision<S>>;
  /** The pairs that parted in the last step. Either sprite may have been destroyed. */
  ended(selfLayers?: number, otherLayers?: number): Iterable<SpriteCollision<S>>;
  /** Moves the sprite as far as it can go, by a motion in the space's units. Writes its x and y, in its parent's. */
  move(sprite: S, motion: Motion, options?: MoveOptions): MoveOutcome;
  /** For every other question. It sees each sprite as it was at its last `add`, `move` or `step`. */
  readonly space: SpaceQueries;
  /** The sprite's id in `space`, or null if it is not there. */
  idOf(sprite: S): number | null;
  /** Null for scenery, and for an id that is not in `space`. */
  spriteOf(id: number): S | null;
}
