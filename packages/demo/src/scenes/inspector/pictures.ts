// Draws a frame's mask on the stage, and its picture over that, so that what the threshold leaves out can be seen.
// A frame with more pixels than the screen can show is drawn from a smaller copy. The verdict always uses them all.

import { createMask, type Mask, type Placed, place, type Region, stamp } from "hitmask/core";
import { DEGREE } from "../../rules";
import { contextOf, element } from "../../shell/dom";
import type { Painter } from "../../shell/painter";
import { type Inspection, type Piece, poseOf } from "./rules";
import type { Frame } from "./specimen";

/** Low enough for the mask's colour to show through. */
const PICTURE_OPACITY = 0.65;
const LONGEST_SIDE = 1024;

const pictures = new WeakMap<Region, HTMLCanvasElement>();
const smallMasks = new WeakMap<Mask, Mask>();

function sizeWithin({ width, height }: Mask | Region, side: number): [number, number] {
  const scale = Math.min(1, side / Math.max(width, height));
  return [Math.max(1, Math.round(width * scale)), Math.max(1, Math.round(height * scale))];
}

/** A copy that has at most this many pixels a side. */
export function shrinkMask(mask: Mask, side: number): Mask {
  const small = createMask(...sizeWithin(mask, side));
  const scale = Math.min(1, side / Math.max(mask.width, mask.height));
  stamp(place(small), place(mask, { scale, originX: 0.5, originY: 0.5 }), true);
  return small;
}

/** The piece as it is drawn. */
export function shownPiece(mask: Mask, piece: Piece): Placed {
  if (Math.max(mask.width, mask.height) <= LONGEST_SIDE) return place(mask, poseOf(piece));
  const small = smallMasks.get(mask) ?? shrinkMask(mask, LONGEST_SIDE);
  smallMasks.set(mask, small);
  return place(small, poseOf({ ...piece, scale: (piece.scale * Math.max(mask.width, mask.height)) / LONGEST_SIDE }));
}

/** The region as the packer stored it, trimmed and perhaps turned, without the pixels of the key's colour. */
function storedPicture({ source, region }: Frame, colorKey: number | undefined): HTMLCanvasElement {
  const known = pictures.get(region);
  if (known) return known;

  const { data, width: pageWidth } = source.pages[region.page].pixels;
  const [width, height] = sizeWithin(region, LONGEST_SIDE);
  const pixels = new ImageData(width, height);
  for (let row = 0, to = 0; row < height; row++) {
    const start = (region.y + Math.floor((row * region.height) / height)) * pageWidth + region.x;
    for (let column = 0; column < width; column++, to += 4) {
      const from = 4 * (start + Math.floor((column * region.width) / width));
      if (colorKey !== undefined && mayBe(colorKey, data, from)) continue;
      for (let channel = 0; channel < 4; channel++) pixels.data[to + channel] = data[from + channel];
    }
  }
  const canvas = element("canvas", { width, height });
  contextOf(canvas).putImageData(pixels, 0, 0);
  pictures.set(region, canvas);
  return canvas;
}

/** Whether the RGBA bytes that start there may be of this colour. Decoding blurs a colour the more, the fainter it is. */
function mayBe(color: number, data: ArrayLike<number>, at: number): boolean {
  const isNear = (channel: number): boolean =>
    Math.abs(data[at + channel] - ((color >> (16 - 8 * channel)) & 255)) * data[at + 3] < 255;
  return isNear(0) && isNear(1) && isNear(2);
}

export function drawPicture(painter: Painter, { specimen }: Inspection, frame: number, { matrix }: Placed): void {
  const { a, b, c, d, e, f } = matrix;
  const { region } = specimen.frames[frame];
  const { width, height, turn, offsetX, offsetY } = region;
  if (width === 0 || height === 0) return;
  const [uprightWidth, uprightHeight] = turn % 180 === 0 ? [width, height] : [height, width];

  painter.inWorld((context) => {
    context.transform(a, b, c, d, e, f);
    context.translate(offsetX + uprightWidth / 2, offsetY + uprightHeight / 2);
    context.rotate(-turn * DEGREE);
    context.globalAlpha = PICTURE_OPACITY;
    context.drawImage(
      storedPicture(specimen.frames[frame], specimen.settings.colorKey),
      -width / 2,
      -height / 2,
      width,
      height,
    );
  });
}
