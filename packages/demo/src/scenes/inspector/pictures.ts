// Lays a frame's picture over its mask on the stage, so that what the threshold leaves out can be seen.

import type { Matrix, Region } from "hitmask/core";
import { DEGREE } from "../../rules";
import { contextOf, element } from "../../shell/dom";
import type { Painter } from "../../shell/painter";
import type { Specimen } from "./load";

/** Low enough for the mask's colour to show through. */
const PICTURE_OPACITY = 0.65;

const pictures = new WeakMap<Region, HTMLCanvasElement>();

/** The region as the packer stored it: trimmed, and perhaps turned. */
function storedPicture({ pages }: Specimen, region: Required<Region>): HTMLCanvasElement {
  const known = pictures.get(region);
  if (known) return known;

  const { x, y, width, height } = region;
  const page = pages[region.page].pixels;
  const pixels = new ImageData(width, height);
  for (let row = 0; row < height; row++) {
    const start = 4 * ((y + row) * page.width + x);
    pixels.data.set(page.data.subarray(start, start + 4 * width), 4 * row * width);
  }
  const canvas = element("canvas", { width, height });
  contextOf(canvas).putImageData(pixels, 0, 0);
  pictures.set(region, canvas);
  return canvas;
}

export function drawPicture(painter: Painter, specimen: Specimen, frame: number, { a, b, c, d, e, f }: Matrix): void {
  const region = specimen.regions[frame];
  const { width, height, turn, offsetX, offsetY } = region;
  if (width === 0 || height === 0) return;
  const [uprightWidth, uprightHeight] = turn % 180 === 0 ? [width, height] : [height, width];

  painter.inWorld((context) => {
    context.transform(a, b, c, d, e, f);
    context.translate(offsetX + uprightWidth / 2, offsetY + uprightHeight / 2);
    context.rotate(-turn * DEGREE);
    context.globalAlpha = PICTURE_OPACITY;
    context.drawImage(storedPicture(specimen, region), -width / 2, -height / 2);
  });
}
