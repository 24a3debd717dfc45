// Sheets from rectangles that a packer trimmed, turned and spread over pages.

import { checkInteger, checkObject, checkRectInside, checkWithin, complaint, refuse, show } from "../check";
import { MAX_FACTOR, MAX_POSITION, MAX_SIDE } from "../limits";
import { copyPixels, type MaskOptions, PixelReader, type Pixels } from "../mask/image";
import { createMask, type Mask, type Origin } from "../mask/mask";
import { copyAnimations, createSheet, type Region, type Sheet } from "./sheet";

/** One frame for each region. An origin among the options beats those of the regions. */
export function sheetFromRegions(
  images: Pixels | readonly Pixels[],
  regions: readonly Region[],
  options: MaskOptions & { animations?: Sheet["animations"] } = {},
): Sheet {
  const pages = [images].flat().map((image) => new PixelReader(image, options));
  if (!Array.isArray(regions)) throw new TypeError(complaint("regions", regions, "an array of regions"));
  const complete = Array.from(regions, (region, index) => completeRegion(region, index, pages, options));
  const animations = copyAnimations(options.animations ?? new Map(), regions.length);
  const frames = complete.map((region) => cutFrame(pages[region.page], region));
  return createSheet(frames, complete, animations);
}

function completeRegion(region: Region, index: number, pages: PixelReader[], origin: Origin): Required<Region> {
  checkObject(`regions[${index}]`, region, "an object with x, y, width and height");
  const { x, y, width, height, name = String(index), page = 0, turn = 0, offsetX = 0, offsetY = 0 } = region;
  const label = `Frame ${show(name)}`;
  checkInteger(`${label}: page`, page, 0, pages.length - 1);
  checkRectInside(label, region, pages[page]);
  if (![0, 90, 180, 270].includes(turn)) refuse(`${label}: turn`, turn, "0, 90, 180 or 270");
  checkInteger(`${label}: offsetX`, offsetX, -MAX_POSITION, MAX_POSITION);
  checkInteger(`${label}: offsetY`, offsetY, -MAX_POSITION, MAX_POSITION);

  const isSideways = turn % 180 !== 0;
  const fullWidth = region.fullWidth ?? Math.max(offsetX + (isSideways ? height : width), 0);
  const fullHeight = region.fullHeight ?? Math.max(offsetY + (isSideways ? width : height), 0);
  const originX = origin.originX ?? region.originX ?? 0.5;
  const originY = origin.originY ?? region.originY ?? 0.5;
  checkInteger(`${label}: fullWidth`, fullWidth, 0, MAX_SIDE);
  checkInteger(`${label}: fullHeight`, fullHeight, 0, MAX_SIDE);
  checkWithin(`${label}: originX`, originX, MAX_FACTOR);
  checkWithin(`${label}: originY`, originY, MAX_FACTOR);
  return { name, page, x, y, width, height, turn, offsetX, offsetY, fullWidth, fullHeight, originX, originY };
}

function cutFrame(page: PixelReader, region: Required<Region>): Mask {
  const { x, y, width, height, turn, offsetX, offsetY } = region;
  const row = page.width;
  const topLeft = y * row + x;
  // Where the upright top left pixel is stored, and the ways in which upright x and y run from it.
  const { corner, across, down } = {
    0: { corner: topLeft, across: 1, down: row },
    90: { corner: topLeft + width - 1, across: row, down: -1 },
    180: { corner: topLeft + (height - 1) * row + width - 1, across: -1, down: -row },
    270: { corner: topLeft + (height - 1) * row, across: -row, down: 1 },
  }[turn];
  const size = turn % 180 === 0 ? { width, height } : { width: height, height: width };
  const start = corner - offsetX * across - offsetY * down;
  const mask = createMask(region.fullWidth, region.fullHeight, region);
  copyPixels(page, { start, across, down }, mask, { x: offsetX, y: offsetY, ...size });
  return mask;
}
