// What `separate` takes and gives.

/** Who is kept apart. */
export interface SeparateOptions {
  /** The layers of the bodies, which may be pushed. Any other solid that they collide with is a wall. */
  layers: number;
  /** By id, each above 0. The heavier of two gives way less, and Infinity not at all. Default 1 for all. */
  weight?: ArrayLike<number>;
}

/** What a `separate` did, as columns that are valid until the next call. */
export interface Separation {
  /** The pairs that pressed on each other, walls included. a < b; sorted by a, then b; each once. */
  readonly count: number;
  readonly a: Uint32Array;
  readonly b: Uint32Array;
  /** The way that frees a, of length 1. A game bounces along it. */
  readonly normalX: Float64Array;
  readonly normalY: Float64Array;
  /** By id: the motion that a body achieved, less any push out of an overlap. It serves as the new velocity. */
  readonly dx: Float64Array;
  readonly dy: Float64Array;
}
