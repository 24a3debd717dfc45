// What a sprite space offers, in either engine.

import type {
  ColliderOptions,
  Contact,
  Mask,
  MaskOptions,
  Motion,
  MoveOptions,
  MoveOutcome,
  Separation,
  SpaceOptions,
  SpaceQueries,
} from "hitmask/core";

/** Settings of a sprite space. `C` is the engine's container, and `S` the type of its sprites. */
export interface SpriteSpaceOptions<C, S = C> extends SpaceOptions, MaskOptions {
  /** The container that holds the level. Places are then in its units, however it is scrolled or zoomed. */
  root?: C;
  /** Told, after the step, when a sprite cannot take part; again only once it has recovered. Default: console.error. */
  onInvalid?: (error: Error, sprite: S) => void;
}

/** How a sprite takes part. What a Group or a Container is given holds for its sprites, unless they were given their own. */
export interface AddOptions extends ColliderOptions {
  /** Its shape, whatever it shows, until this is null. A Container that has one is that shape, and not its sprites. */
  mask?: Mask | null;
  /** For `separate`: the heavier of two gives way less, and Infinity not at all. A family has its Container's. Default 1. */
  weight?: number;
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
  /** How far through the step a continuous pair first met, and otherwise 1. */
  fraction: number;
}

/** A space whose colliders follow sprites of the type `S`. `O` is whatever else its engine can add. */
export interface SpriteSpaceOf<S, O = S> {
  /**
   * Adds a sprite, a Container, a Group or a tile layer, or changes the options that are given and reads it afresh.
   * What the engine has put to rest keeps its options and does not collide. What is destroyed leaves by itself.
   */
  add(sprite: S | O, options?: AddOptions): void;
  /** Scenery that has no sprite, such as the pieces of a tile layer. */
  addScenery(pieces: readonly SceneryPiece[], options?: ColliderOptions): void;
  /** It stays out until it is added again, even while its Group or Container is in. One that is not in the space is ignored. */
  remove(sprite: S | O): void;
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
  /** The pairs that a `move` or `separate` kept apart before the last step, and since the one before it. The normal points towards `self`. */
  blocked(
    selfLayers?: number,
    otherLayers?: number,
  ): Iterable<SpriteCollision<S> & { normalX: number; normalY: number }>;
  /** Moves the sprite as far as it can go, by a motion in the space's units. Writes its x and y, in its parent's. */
  move(sprite: S | O, motion: Motion, options?: MoveOptions): MoveOutcome;
  /**
   * Keeps the sprites on these layers out of each other and out of all other solids, and writes their x and y. Call it after
   * things have moved, and before `step`. The result names sprites by their ids. Scenery and tile layers never give way.
   */
  separate(options: { layers: number }): Separation;
  /** The next step takes it to have jumped, and not travelled. Until then, questions see it however far it has gone. */
  teleport(sprite: S | O): void;
  /** The topmost sprite that shows a solid pixel at this point. */
  pick(x: number, y: number, layers?: number): S | null;
  /** Where and how deeply two touched in the last step. The normal is the way that frees `a`. */
  contact(a: S | O, b: S | O): Contact | null;
  /** For every other question. It sees the sprites as they are now. */
  readonly space: SpaceQueries;
  /** The sprite's id in `space`, or null if it was not added. A Container's id is the parent of its sprites'. */
  idOf(sprite: S | O): number | null;
  /** Null for scenery, and for an id that is not in `space`. */
  spriteOf(id: number): S | null;
}
