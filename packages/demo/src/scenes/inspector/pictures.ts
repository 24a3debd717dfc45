// Lays a frame's picture over its mask on the stage, so that what the threshold leaves out can be seen.

import type { Matrix, Rect, Region } from "hitmask/core";
import { byId, contextOf, element } from "../../shell/dom";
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

/** The painter knows only the demo's own pictures, so the shared toggle is read from its checkbox. */
export function showsMasksAlone(): boolean {
  const labels = [...byId("toggles", HTMLElement).querySelectorAll("label")];
  return labels.some((label) => label.textContent?.startsWith("Masks") && label.querySelector(":checked"));
}

export function drawPicture(view: Rect, specimen: Specimen, frame: number, { a, b, c, d, e, f }: Matrix): void {
  const region = specimen.regions[frame];
  const { width, height, turn, offsetX, offsetY } = region;
  if (width === 0 || height === 0) return;
  const [uprightWidth, uprightHeight] = turn % 180 === 0 ? [width, height] : [height, width];

  const context = contextOf(byId("stage", HTMLCanvasElement));
  const zoom = context.canvas.width / view.width;
  context.save();
  context.setTransform(zoom, 0, 0, zoom, -view.x * zoom, -view.y * zoom);
  context.transform(a, b, c, d, e, f);
  context.translate(offsetX + uprightWidth / 2, offsetY + uprightHeight / 2);
  context.rotate((-turn * Math.PI) / 180);
  context.globalAlpha = PICTURE_OPACITY;
  context.drawImage(storedPicture(specimen, region), -width / 2, -height / 2);
  context.restore();
}
