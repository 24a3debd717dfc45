// All that differs between engines: how to read a texture and a transform, and how its games keep their scenes.

import type { Mask, Matrix, Point, Rect } from "hitmask/core";

/** A sprite's picture, as its engine draws it. */
export interface Frame {
  /** For messages. */
  name: string;
  /** An image that a canvas can draw, or RGBA bytes. */
  image: object;
  /** Rises when the engine is told that the image was repainted. */
  revision: number;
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

/** A mask, the size of its frame, and where it lies in that frame. */
export interface Shape extends Size {
  mask: Mask;
  toFrame: Matrix;
}

/** What an object is, told by what it can do. One that is `unreadable` has a transform, and so can be given a mask. */
export type Kind = "sprite" | "rectangle" | "tiles" | "container" | "group" | "unreadable";

/** An engine whose objects are `N`, the nodes of its scene. */
export interface Engine<N> {
  /** For messages: what has a shape of its own. */
  spriteKinds: string;
  /** Null for what is not the engine's. */
  kindOf(value: object): Kind | null;
  isDestroyed(node: N): boolean;
  /** Stands for the picture that the sprite shows. A mask is kept for as long as this lives. */
  frameKey(sprite: N): object;
  /** Throws if the sprite has no pixels that a script can read. */
  frameOf(sprite: N): Frame;
  /** How many of the texture's pixels make one unit. */
  resolutionOf(sprite: N): number;
  /** Writes the matrix from a frame of this size to the node's own units, if it has an anchor. That includes any flip. */
  readAnchor(node: N, frame: Size, out: Matrix): boolean;
  /** Writes the point that the node turns about, in its own units. */
  readPivot(node: N, out: Point): void;
  /** Writes the matrix from a node's own units to its parent's. `isAhead` counts motion that its physics has yet to show. */
  readTransform(node: N, out: Matrix, isAhead: boolean): void;
  parentOf(node: N): N | null | undefined;
}

/** What a node tells a sprite space between steps. */
export interface Listener<N> {
  onDestroy(): void;
  /** It has gone to rest, if only for a moment. */
  onRest(): void;
  /** It has been put into a container. */
  onParent(): void;
  /** This child has come or gone. Without one, any may have. */
  onChild(child?: N): void;
}

/** The masks of a tile layer. */
export interface Tiles {
  /** At least one. Their frame is the layer's own units. */
  readonly pieces: readonly Shape[];
  /** Paints what the layer's methods changed, and says whether `pieces` is another list now. Throws if a tile cannot be read. */
  update(): boolean;
  /** Once a step, before `update`: looks for changes that no method told of. */
  poll(): void;
  dispose(): void;
}

/** What a sprite space must know besides. A single question about two sprites needs none of it. */
export interface Scene<N> {
  /** For messages: what `add` takes. */
  addedKinds: string;
  /** `isFamily` says whether a container is in the space. */
  rests(node: N, isFamily: (container: N) => boolean): boolean;
  childrenOf(holder: N): readonly N[];
  holds(holder: N, child: N): boolean;
  /** Returns the function that stops it. */
  listen(node: N, kind: Kind, listener: Listener<N>): () => void;
  /** Of two nodes, the one whose list is greater, item by item, is drawn later. Null for one that is not drawn. */
  drawOrderOf(node: N): number[] | null;
  /** Whether its physics has moved it since the game last did. */
  isAhead?(node: N): boolean;
  tilesOf?(layer: N, cut: (key: object, frame: Frame) => Shape): Tiles;
}
