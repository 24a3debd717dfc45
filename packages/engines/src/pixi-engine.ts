// How PixiJS 8 draws a sprite.

import type { Point, Rect } from "hitmask/core";
import type { Engine, Frame, Kind } from "./engine";
import { setMatrix } from "./matrix";
import { revisionOf, textureError } from "./pixels";

interface Emitter {
  on(event: string, listener: (child: Container) => void): unknown;
  off(event: string, listener: (child: Container) => void): unknown;
}

/** What is used of a PixiJS `Container`, which all that it draws are. */
export interface Container extends Emitter {
  x: number;
  y: number;
  readonly pivot: Point;
  readonly origin?: Point;
  readonly visible: boolean;
  readonly destroyed: boolean;
  readonly parent: Container | null;
  readonly localTransform: { a: number; b: number; c: number; d: number; tx: number; ty: number };
  updateLocalTransform(): void;
  destroy(): void;
}

/** What is used of a PixiJS `Sprite` or `AnimatedSprite`. */
export interface Sprite extends Container {
  readonly anchor: Point;
  readonly renderPipeId: string;
  readonly texture: {
    readonly label?: string;
    readonly frame: Rect;
    readonly orig: Rect;
    readonly trim?: Rect | null;
    readonly rotate: number;
    readonly defaultAnchor?: Point;
    readonly source: Emitter & {
      label: string;
      resource: unknown;
      format: string;
      resolution: number;
      pixelWidth: number;
      destroyed: boolean;
    };
  };
}

type Source = Sprite["texture"]["source"];

const [RIGHT, DOWN, LEFT, UP] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

/** A texture's `rotate` counts eighths of a turn, and from 8 on it mirrors too. These are the even ones. */
const ACROSS = [RIGHT, DOWN, LEFT, UP, RIGHT, DOWN, LEFT, UP];
const DOWNWARD = [DOWN, LEFT, UP, RIGHT, UP, RIGHT, DOWN, LEFT];

function frameOf(sprite: Container): Frame {
  const { texture } = sprite as Sprite;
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
    revision: revisionOf(source, listenForRepaints),
    imageWidth: source.pixelWidth,
    stored: { x, y, width: Math.round(frame.width * resolution), height: Math.round(frame.height * resolution) },
    across: ACROSS[rotate / 2],
    down: DOWNWARD[rotate / 2],
    drawn: { x: trim?.x ?? 0, y: trim?.y ?? 0, width: (trim ?? orig).width, height: (trim ?? orig).height },
    width: orig.width,
    height: orig.height,
    pivot: texture.defaultAnchor,
  };
}

function listenForRepaints(source: Source, onRepaint: () => void): void {
  source.on("update", onRepaint);
  source.on("resize", onRepaint);
}

const BYTE_FORMATS = ["bgra8unorm", "rgba8unorm", "bgra8unorm-srgb", "rgba8unorm-srgb"];

function imageOf(name: string, source: Source | null): object {
  if (!source || source.destroyed) throw textureError(name, "has been destroyed. Remove or destroy its sprites first.");
  const { resource, format } = source;
  // Compressed textures hold an array of levels.
  if (resource && !Array.isArray(resource)) {
    if (BYTE_FORMATS.includes(format)) return resource as object;
    throw textureError(name, `has the pixel format ${format}. Use rgba8unorm, or add(sprite, { mask }).`);
  }
  if (source.label === "EMPTY")
    throw textureError("", "is not loaded yet. Await Assets.load before you make the sprite.");
  throw textureError(
    name,
    "can be read only by the GPU. Show Texture.from(renderer.extract.canvas(texture)) in its place, " +
      "or give the sprite a shape: add(sprite, { mask }).",
  );
}

/** By `renderPipeId`, which says how PixiJS draws a thing. A plain container has none. */
function kindOf(value: object): Kind | null {
  if (!("updateLocalTransform" in value)) return null;
  const { renderPipeId } = value as Partial<Sprite>;
  if (renderPipeId === undefined) return "container";
  return renderPipeId === "sprite" ? "sprite" : renderPipeId === "tilingSprite" ? "rectangle" : "unreadable";
}

export const pixi: Engine<Container> = {
  spriteKinds: "a Sprite, an AnimatedSprite or a TilingSprite of PixiJS 8",
  kindOf,
  isDestroyed: (node) => node.destroyed,
  frameKey: (sprite) => (sprite as Sprite).texture,
  frameOf,
  resolutionOf: (sprite) => (sprite as Sprite).texture.source?.resolution ?? 1,
  readAnchor(node, { width, height }, out) {
    const { anchor } = node as Partial<Sprite>;
    if (anchor) setMatrix(out, 1, 0, 0, 1, -anchor.x * width, -anchor.y * height);
    return anchor !== undefined;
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
