// A frame's mask, cut once and kept for as long as the engine keeps the frame.
//
//   (0, 0) ┌──────────┐         The mask is the untrimmed frame, in the image's pixels.
//          │    ┌─────┼──┐      Where the engine draws beyond the frame, as it does with
//          │    │drawn│  │      Aseprite's inner padding, the mask grows to hold that too.
//          └────┼─────┘  │
//               └────────┘

import { boxMask, type Mask, type MaskOptions, maskFromImage, type Rect, sheetFromRegions } from "hitmask/core";
import type { Frame, Shape, Size } from "./engine";
import { readUpright } from "./pixels";

interface Cut extends Shape {
  frame: Frame;
}

/** By the engine's frame, and then by the options. */
const cuts = new WeakMap<object, Map<string, Cut>>();
const cutsByMask = new WeakMap<Mask, Cut>();

/** Cuts masks with one set of options. Cutters whose options are equal share their masks. */
export class Cutter {
  private readonly options: MaskOptions;
  private readonly variant: string;

  constructor(options: MaskOptions) {
    const { alphaThreshold = 0, colorKey, originX, originY } = options;
    this.options = { alphaThreshold, colorKey, originX, originY };
    this.variant = [alphaThreshold, colorKey, originX, originY].join();
    // Refuses bad options now, and not at the first sprite.
    maskFromImage({ width: 0, height: 0, data: new Uint8Array(0) }, this.options);
  }

  shapeOf(key: object, frame: Frame): Shape {
    const variants = cuts.get(key) ?? new Map<string, Cut>();
    const known = variants.get(this.variant);
    if (known && showsTheSame(known.frame, frame)) return known;
    const cut = cutFrame(frame, this.options);
    cuts.set(key, variants.set(this.variant, cut));
    cutsByMask.set(cut.mask, cut);
    return cut;
  }
}

/** A mask of the game's choosing stands in for the frame. One that was cut here keeps its place in its own. */
export function shapeOfMask(mask: Mask, resolution: number): Shape {
  const pixel = 1 / resolution;
  const toFrame = { a: pixel, b: 0, c: 0, d: pixel, e: 0, f: 0 };
  return cutsByMask.get(mask) ?? { mask, width: mask.width * pixel, height: mask.height * pixel, toFrame };
}

/** A rectangle of more units than this has larger pixels, and so costs no more memory. */
const MAX_RECTANGLE_PIXELS = 1024;
const rectangles = new WeakMap<object, Shape>();

/** The shape of a node that is solid all over. */
export function rectangleOf(node: Size): Shape {
  const { width, height } = node;
  const known = rectangles.get(node);
  if (known?.width === width && known.height === height) return known;
  if (!Number.isFinite(width + height))
    throw new RangeError(`A rectangle is ${width}×${height}, but must have a size.`);
  const [columns, rows] = [width, height].map(pixelsAcross);
  const mask = known?.mask.width === columns && known.mask.height === rows ? known.mask : boxMask(columns, rows);
  const shape = { mask, width, height, toFrame: { a: width / columns, b: 0, c: 0, d: height / rows, e: 0, f: 0 } };
  rectangles.set(node, shape);
  return shape;
}

/** Any length divides exactly by a power of two, so the edges stay where they are. */
function pixelsAcross(length: number): number {
  const size = Math.min(Math.max(Math.abs(length), 1), MAX_RECTANGLE_PIXELS);
  return Number.isInteger(size) ? size : 1 << Math.round(Math.log2(size));
}

/** A game may repaint a texture, turn it, or point it at another image or another part of one. */
function showsTheSame(was: Frame, now: Frame): boolean {
  const isSameImage = was.image === now.image && was.revision === now.revision;
  const isSameWay = was.across === now.across && was.down === now.down;
  const isSameSize = was.width === now.width && was.height === now.height;
  return (
    isSameImage && isSameWay && isSameSize && isSameRect(was.stored, now.stored) && isSameRect(was.drawn, now.drawn)
  );
}

function isSameRect(was: Rect, now: Rect): boolean {
  return was.x === now.x && was.y === now.y && was.width === now.width && was.height === now.height;
}

function cutFrame(frame: Frame, options: MaskOptions): Cut {
  const { name, drawn, width, height, pivot } = frame;
  const pixels = readUpright(frame);
  const x = spanOf(pixels.width, drawn.x, drawn.width, width);
  const y = spanOf(pixels.height, drawn.y, drawn.height, height);
  const region = {
    ...{ name, x: 0, y: 0, width: pixels.width, height: pixels.height },
    ...{ offsetX: x.offset, offsetY: y.offset, fullWidth: x.count, fullHeight: y.count },
    originX: x.fractionAt((options.originX ?? pivot?.x ?? 0.5) * width),
    originY: y.fractionAt((options.originY ?? pivot?.y ?? 0.5) * height),
  };
  const { alphaThreshold, colorKey } = options;
  const [mask] = sheetFromRegions(pixels, [region], { alphaThreshold, colorKey }).frames;
  return { frame, mask, width, height, toFrame: { a: x.pixel, b: 0, c: 0, d: y.pixel, e: x.start, f: y.start } };
}

/** A mask along one axis. */
interface Span {
  /** In units: the length of a pixel, and where in the frame the first one starts. */
  pixel: number;
  start: number;
  /** In pixels: the mask's length, and where in it the stored ones start. */
  count: number;
  offset: number;
  /** A place in the frame, as a fraction of the mask. */
  fractionAt(place: number): number;
}

/** For `stored` pixels that are drawn over `length` units from `from`, in a frame of `full` units. */
function spanOf(stored: number, from: number, length: number, full: number): Span {
  const pixel = (stored && length / stored) || 1;
  const offset = Math.max(Math.round(from / pixel), 0);
  const start = from - offset * pixel;
  const count = Math.max(Math.round((full - start) / pixel), offset + stored);
  return { pixel, start, count, offset, fractionAt: (place) => count && (place - start) / (count * pixel) };
}
