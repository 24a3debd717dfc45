// How PixiJS 8 draws a sprite.

import type { Point, Rect } from "hitmask/core";
import type { Engine, Frame } from "./engine";
import { setMatrix } from "./matrix";
import { textureError } from "./pixels";

/** What is read of a PixiJS `Container`. */
export interface Container {
  readonly parent: Container | null;
  readonly localTransform: { a: number; b: number; c: number; d: number; tx: number; ty: number };
  updateLocalTransform(): void;
}

/** What is used of a PixiJS `Sprite` or `AnimatedSprite`. */
export interface Sprite extends Container {
  x: number;
  y: number;
  readonly anchor: Point;
  readonly pivot: Point;
  readonly origin?: Point;
  readonly renderPipeId: string;
  readonly destroyed: boolean;
  readonly texture: {
    readonly label?: string;
    readonly frame: Rect;
    readonly orig: Rect;
    readonly trim?: Rect | null;
    readonly rotate: number;
    readonly defaultAnchor?: Point;
    readonly source: { label: string; resource: unknown; resolution: number; pixelWidth: number; destroyed: boolean };
  };
  once(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
  destroy(): void;
}

const [RIGHT, DOWN, LEFT, UP] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** A texture's `rotate` counts eighths of a turn, and from 8 on it mirrors too. These are the even ones. */
const ACROSS = [RIGHT, DOWN, LEFT, UP, RIGHT, DOWN, LEFT, UP];
const DOWNWARD = [DOWN, LEFT, UP, RIGHT, UP, RIGHT, DOWN, LEFT];

function frameOf({ texture }: Sprite): Frame {
  const { frame, orig, trim, rotate, source } = texture;
  const name = texture.label || source?.label || "";
  if (rotate % 2 !== 0) throw textureError(name, "is stored at 45°. Give it an even rotate, or turn the sprite.");
  const image = imageOf(name, source);
  const { resolution } = source;
  const x = Math.round(frame.x * resolution);
  const y = Math.round(frame.y * resolution);
  return {
    name,
    image,
    imageWidth: source.pixelWidth,
    stored: { x, y, width: Math.round(frame.width * resolution), height: Math.round(frame.height * resolution) },
    across: ACROSS[rotate / 2],
    down: DOWNWARD[rotate / 2],
    drawn: trim ?? { x: 0, y: 0, width: orig.width, height: orig.height },
    width: orig.width,
    height: orig.height,
    pivot: texture.defaultAnchor,
  };
}

function imageOf(name: string, source: Sprite["texture"]["source"] | null): object {
  if (!source || source.destroyed) throw textureError(name, "has been destroyed. Remove or destroy its sprites first.");
  if (source.label === "EMPTY")
    throw textureError("", "is not loaded yet. Await Assets.load before you make the sprite.");
  const { resource } = source;
  // Compressed textures hold an array of levels.
  const isReadable = ArrayBuffer.isView(resource)
    ? (resource as Uint8Array).BYTES_PER_ELEMENT === 1
    : resource && !Array.isArray(resource);
  if (isReadable) return resource as object;
  throw textureError(
    name,
    "can be read only by the GPU. Show Texture.from(renderer.extract.canvas(texture)) in its place, " +
      "or give the sprite a shape: add(sprite, { mask }).",
  );
}

export const pixi: Engine<Sprite, Container> = {
  spriteKinds: "a Sprite or an AnimatedSprite of PixiJS 8",
  destroyEvent: "destroyed",
  isSprite: (value) => (value as Sprite).renderPipeId === "sprite",
  isContainer: (value) => "localTransform" in value,
  isDestroyed: (sprite) => sprite.destroyed,
  frameKey: (sprite) => sprite.texture,
  frameOf,
  resolutionOf: (sprite) => sprite.texture.source?.resolution ?? 1,
  readAnchor({ anchor }, { width, height }, out) {
    setMatrix(out, 1, 0, 0, 1, -anchor.x * width, -anchor.y * height);
  },
  readPivot({ pivot, origin }, out) {
    out.x = pivot.x + (origin?.x ?? 0);
    out.y = pivot.y + (origin?.y ?? 0);
  },
  readTransform(node, out) {
    node.updateLocalTransform();
    const { a, b, c, d, tx, ty } = node.localTransform;
    setMatrix(out, a, b, c, d, tx, ty);
  },
  parentOf: (node) => node.parent,
};
