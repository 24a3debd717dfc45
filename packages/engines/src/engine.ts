// All that differs between engines: how to read a texture, and how to read a transform.

import type { Matrix, Point, Rect } from "hitmask/core";

/** A sprite's picture, as its engine draws it. */
export interface Frame {
  /** For messages. */
  name: string;
  /** An image that a canvas can draw, or RGBA bytes. */
  image: object;
  /** The length of the image's rows, in pixels. */
  imageWidth: number;
  /** Where it is stored, in the image's pixels. */
  stored: Rect;
  /** The ways in which the picture's x and y run through the image. They are (1, 0) and (0, 1) unless it was turned. */
  across: Point;
  down: Point;
  /** Where the stored pixels are drawn in the untrimmed frame. This and the size are in the sprite's own units. */
  drawn: Rect;
  width: number;
  height: number;
  /** The atlas's pivot, as fractions of that size. */
  pivot: Point | undefined;
}

/** The size of an untrimmed frame, in the sprite's own units. */
export interface Size {
  width: number;
  height: number;
}

/** What sprites have in common. */
export interface EngineSprite extends Point {
  once(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
}

/** An engine whose sprites are `S`. They and their containers are all `N`, the nodes of its scene. */
export interface Engine<S extends N, N> {
  /** For messages: what counts as a sprite. */
  spriteKinds: string;
  destroyEvent: string;
  isSprite(value: object): boolean;
  isContainer(value: object): boolean;
  isDestroyed(sprite: S): boolean;
  /** The engine's own record of the frame that the sprite shows. A mask is kept for as long as this lives. */
  frameKey(sprite: S): object;
  /** Throws if the sprite has no pixels that a script can read. */
  frameOf(sprite: S): Frame;
  /** How many of the texture's pixels make one unit. */
  resolutionOf(sprite: S): number;
  /** Writes the matrix from a frame of this size to the sprite's own units: the anchor, and any flip. */
  readAnchor(sprite: S, frame: Size, out: Matrix): void;
  /** Writes the point that the sprite turns about, in its own units. */
  readPivot(sprite: S, out: Point): void;
  /** Writes the matrix from a node's own units to its parent's. */
  readTransform(node: N, out: Matrix): void;
  parentOf(node: N): N | null | undefined;
}
