// How Phaser 3 and 4 draw a sprite.

import type { Point } from "hitmask/core";
import { afterCalls } from "./after-calls";
import type { Engine, Frame, Kind } from "./engine";
import { setMatrix } from "./matrix";
import { revisionOf, textureError } from "./pixels";

/** What is used of a Phaser `Container`, and of any other game object that has a transform. */
export interface Container {
  x: number;
  y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly active: boolean;
  readonly scene?: object;
  readonly parentContainer?: Container | null;
  on(event: string, listener: () => void): unknown;
  off(event: string, listener: () => void): unknown;
  destroy(): void;
}

/** What is used of a Phaser `Group`. */
export interface Group {
  getChildren(): object[];
}

/** What is used of a Phaser `Sprite` or `Image`. */
export interface Sprite extends Container {
  readonly type: string;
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
}

/** The part of a frame that is drawn: its place in the untrimmed frame, and at `cx`, `cy` in the image. */
interface Crop {
  x: number;
  y: number;
  width: number;
  height: number;
  cx: number;
  cy: number;
  cw: number;
  ch: number;
  flipX: boolean;
  flipY: boolean;
}

interface Cropped extends Sprite {
  readonly isCropped: boolean;
  readonly _crop: Crop;
  readonly frame: Sprite["frame"] & { updateCropUVs(crop: Crop, flipX: boolean, flipY: boolean): Crop };
}

interface ArcadeBody {
  enable: boolean;
  moves: boolean;
  allowRotation: boolean;
  position: Point;
  prevFrame?: Point;
  deltaMax: Point;
  world?: { stepsLastFrame?: number };
  deltaZ(): number;
}

export type Source = Sprite["frame"]["source"];

const RIGHT = { x: 1, y: 0 };
const DOWN = { x: 0, y: 1 };
/** The `type` of a Phaser.Geom.Rectangle. */
const RECTANGLE = 5;

/** By methods, since games overwrite `type`. Text, meshes and bitmap text have a frame too, but draw something else. */
function kindOf(value: object): Kind | null {
  if ("pointToContainer" in value) return "container";
  if (!("setPosition" in value && "parentContainer" in value)) return "getChildren" in value ? "group" : null;
  if ("putTileAt" in value) return "tiles";
  if ("setRectangleDropZone" in value || "setTilePosition" in value) return "rectangle";
  if ("setFillStyle" in value)
    return (value as { geom?: { type: number } }).geom?.type === RECTANGLE ? "rectangle" : "unreadable";
  return "setCrop" in value && "setSizeToFrame" in value ? "sprite" : "unreadable";
}

/** A frame that is the whole of a rectangle of an image. */
export function plainFrame(
  name: string,
  source: Source | null,
  x: number,
  y: number,
  width: number,
  height: number,
): Frame {
  const image = imageOf(name, source);
  return {
    name,
    image,
    revision: repaintsOf(source as Source),
    imageWidth: (source as Source).width,
    stored: { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) },
    across: RIGHT,
    down: DOWN,
    drawn: { x: 0, y: 0, width, height },
    width,
    height,
    pivot: undefined,
  };
}

function frameOf(sprite: Container): Frame {
  const { texture, frame, isCropped } = sprite as Cropped;
  const { key } = texture;
  const crop = isCropped && frame.source ? cropOf(sprite as Cropped) : null;
  const shown = crop
    ? plainFrame(key, frame.source, crop.cx, crop.cy, crop.cw, crop.ch)
    : plainFrame(key, frame.source, frame.cutX, frame.cutY, frame.cutWidth, frame.cutHeight);
  if (frame.rotated)
    throw textureError(key, "has turned frames, which Phaser draws wrongly. Pack it without rotation.");
  const { drawn } = shown;
  drawn.x = (crop ?? frame).x;
  drawn.y = (crop ?? frame).y;
  drawn.width /= frame.source.resolution;
  drawn.height /= frame.source.resolution;
  shown.width = frame.realWidth;
  shown.height = frame.realHeight;
  if (frame.customPivot) shown.pivot = { x: frame.pivotX, y: frame.pivotY };
  return shown;
}

/** Phaser brings a crop up to date with a flip only as it draws. */
function cropOf(sprite: Cropped): Crop {
  const { _crop: last, frame, flipX, flipY } = sprite;
  const crop = last.flipX === flipX && last.flipY === flipY ? last : frame.updateCropUVs({ ...last }, flipX, flipY);
  if (!(flipX || flipY) || !isOnCanvas(sprite)) return crop;
  // The canvas renderer also mirrors its place, about the origin.
  const x = flipX ? 2 * sprite.displayOriginX - crop.x - crop.cw : crop.x;
  const y = flipY ? 2 * sprite.displayOriginY - crop.y - crop.ch : crop.y;
  return { ...crop, x, y };
}

/** By sprite and frame, so that a cropped animation is cut once. */
const cropKeys = new WeakMap<object, WeakMap<object, object>>();

function frameKey(sprite: Container): object {
  const { frame, isCropped } = sprite as Cropped;
  if (!isCropped) return frame;
  const keys = cropKeys.get(sprite) ?? new WeakMap<object, object>();
  if (!keys.has(frame)) cropKeys.set(sprite, keys.set(frame, {}));
  return keys.get(frame) as object;
}

function imageOf(name: string, source: Source | null): object {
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

export function repaintsOf(source: Source): number {
  return revisionOf(source, listenForRepaints);
}

/** Phaser has no event for a repaint. Which of these it calls depends on the renderer, and on who has painted. */
function listenForRepaints(source: Source, onRepaint: () => void): void {
  const { texture, glTexture } = source as { texture?: object; glTexture?: object };
  for (const target of [source, texture, glTexture]) if (target) afterCalls(target, ["update"], onRepaint);
}

/** Its Arcade body, between the body's move, which comes before a scene's `update`, and the sprite's, which comes after. */
export function movedBodyOf(node: Container): Required<ArcadeBody> | null {
  const { body } = node as { body?: ArcadeBody | null };
  return body?.prevFrame && body.enable && body.world?.stepsLastFrame ? (body as Required<ArcadeBody>) : null;
}

const limited = (delta: number, most: number): number => (most === 0 ? delta : Math.min(Math.max(delta, -most), most));

/** With WebGL, a tile layer's rotation is not drawn. In Phaser 3, which has pipelines, nor are its containers. */
function isWebGlLayer(node: Container): boolean {
  return (node as { isTilemap?: boolean }).isTilemap === true && !isOnCanvas(node);
}

export function isOnCanvas({ scene }: Container): boolean {
  const game = (scene as { sys: { game: { renderer: { gameContext?: object } | null } } } | undefined)?.sys.game;
  return game?.renderer?.gameContext !== undefined;
}

export const phaser: Engine<Container> = {
  spriteKinds: "a Sprite, an Image, a Zone, a Rectangle or a TileSprite of Phaser 3 or 4",
  kindOf,
  isDestroyed: (node) => !node.scene,
  frameKey,
  frameOf,
  resolutionOf: (sprite) => (sprite as Sprite).frame.source?.resolution ?? 1,
  readAnchor(node, { width, height }, out) {
    if (!("setOrigin" in node)) return false;
    if ("putTileAt" in node) {
      // Phaser draws a layer from its corner, whatever its origin and flips.
      setMatrix(out, 1, 0, 0, 1, 0, 0);
      return true;
    }
    const sprite = node as Container as Sprite;
    const { frame, flipX, flipY } = sprite;
    // The display origin is what Phaser draws by, but it is measured for the frame that is shown.
    const isShown = frame?.source && width === frame.realWidth && height === frame.realHeight && "setCrop" in node;
    const x = isShown ? sprite.displayOriginX : sprite.originX * width;
    const y = isShown ? sprite.displayOriginY : sprite.originY * height;
    // A flip mirrors inside the frame, unless the atlas gave the frame a pivot: then it mirrors about the origin.
    const hasPivot = frame?.customPivot && !("setTilePosition" in node);
    const cornerX = flipX ? (hasPivot ? x : width - x) : -x;
    const cornerY = flipY ? (hasPivot ? y : height - y) : -y;
    setMatrix(out, flipX ? -1 : 1, 0, 0, flipY ? -1 : 1, cornerX, cornerY);
    return true;
  },
  readPivot(_, out) {
    out.x = 0;
    out.y = 0;
  },
  // Phaser's own matrices hold 32-bit numbers, which would round a mover into the floor.
  readTransform(node, out, isAhead) {
    let { x, y } = node;
    let rotation = isWebGlLayer(node) ? 0 : node.rotation;
    const body = isAhead ? movedBodyOf(node) : null;
    if (body?.moves) {
      x += limited(body.position.x - body.prevFrame.x, body.deltaMax.x);
      y += limited(body.position.y - body.prevFrame.y, body.deltaMax.y);
    }
    if (body?.allowRotation) rotation += (body.deltaZ() * Math.PI) / 180;
    const { scaleX, scaleY } = node;
    const cos = Math.cos(rotation);
    const sin = Math.sin(rotation);
    setMatrix(out, cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
  },
  parentOf: (node) => (node.parentContainer && isWebGlLayer(node) && "pipeline" in node ? null : node.parentContainer),
};
