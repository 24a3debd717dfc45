// How Phaser 3 and 4 draw a sprite.

import type { Engine, Frame } from "./engine";
import { setMatrix } from "./matrix";
import { textureError } from "./pixels";

/** What is read of a Phaser `Container`. */
export interface Container {
  x: number;
  y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly parentContainer?: Container | null;
}

/** What is used of a Phaser `Sprite` or `Image`. */
export interface Sprite extends Container {
  readonly type: string;
  readonly scene?: object;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly originX: number;
  readonly originY: number;
  readonly displayOriginX: number;
  readonly displayOriginY: number;
  readonly texture: { key: string };
  readonly frame: {
    readonly x: number;
    readonly y: number;
    readonly cutX: number;
    readonly cutY: number;
    readonly cutWidth: number;
    readonly cutHeight: number;
    readonly realWidth: number;
    readonly realHeight: number;
    readonly rotated: boolean;
    readonly customPivot: boolean;
    readonly pivotX: number;
    readonly pivotY: number;
    readonly source: {
      image: unknown;
      width: number;
      resolution: number;
      isRenderTexture: boolean;
      isGLTexture: boolean;
    };
  };
  once(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
  destroy(): void;
}

const RIGHT = { x: 1, y: 0 };
const DOWN = { x: 0, y: 1 };

/** These have a frame, but draw something else. Sprites are not told by their own type, which games overwrite. */
const NOT_SPRITES = ["TileSprite", "NineSlice", "Rope", "Mesh", "Plane", "Text"];

function frameOf({ texture, frame }: Sprite): Frame {
  const name = texture.key;
  const image = imageOf(name, frame.source);
  if (frame.rotated)
    throw textureError(name, "has turned frames, which Phaser draws wrongly. Pack it without rotation.");
  const { cutX, cutY, cutWidth, cutHeight, source } = frame;
  return {
    name,
    image,
    imageWidth: source.width,
    stored: { x: Math.round(cutX), y: Math.round(cutY), width: Math.round(cutWidth), height: Math.round(cutHeight) },
    across: RIGHT,
    down: DOWN,
    drawn: { x: frame.x, y: frame.y, width: cutWidth / source.resolution, height: cutHeight / source.resolution },
    width: frame.realWidth,
    height: frame.realHeight,
    pivot: frame.customPivot ? { x: frame.pivotX, y: frame.pivotY } : undefined,
  };
}

function imageOf(name: string, source: Sprite["frame"]["source"] | null): object {
  if (!source) throw textureError(name, "has been destroyed. Remove or destroy its sprites first.");
  if (name === "__MISSING" || name === "__DEFAULT") {
    throw textureError("", "is not loaded yet. Load it in preload, and check the key that the sprite was given.");
  }
  if (source.image && !source.isRenderTexture && !source.isGLTexture) return source.image;
  throw textureError(
    name,
    "can be read only by the GPU. Draw it with textures.createCanvas or a Graphics' generateTexture, " +
      "or give the sprite a shape: add(sprite, { mask }).",
  );
}

export const phaser: Engine<Sprite, Container> = {
  spriteKinds: "a Sprite or an Image of Phaser 3 or 4",
  destroyEvent: "destroy",
  isSprite: (value) => "displayOriginX" in value && "frame" in value && !NOT_SPRITES.includes((value as Sprite).type),
  isContainer: (value) => "scaleX" in value,
  isDestroyed: (sprite) => !sprite.scene,
  frameKey: (sprite) => sprite.frame,
  frameOf,
  resolutionOf: (sprite) => sprite.frame.source?.resolution ?? 1,
  readAnchor(sprite, { width, height }, out) {
    const { frame, flipX, flipY } = sprite;
    // The display origin is what Phaser draws by, but it is measured for the frame that is shown.
    const isShown = frame.source && width === frame.realWidth && height === frame.realHeight;
    const x = isShown ? sprite.displayOriginX : sprite.originX * width;
    const y = isShown ? sprite.displayOriginY : sprite.originY * height;
    // A flip mirrors inside the frame, unless the atlas gave the frame a pivot: then it mirrors about the origin.
    const cornerX = flipX ? (frame.customPivot ? x : width - x) : -x;
    const cornerY = flipY ? (frame.customPivot ? y : height - y) : -y;
    setMatrix(out, flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, cornerX, cornerY);
  },
  readPivot(_, out) {
    out.x = 0;
    out.y = 0;
  },
  // Phaser's own matrices hold 32-bit numbers, which would round a mover into the floor.
  readTransform({ x, y, rotation, scaleX, scaleY }, out) {
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    setMatrix(out, cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
  },
  parentOf: (node) => node.parentContainer,
};
