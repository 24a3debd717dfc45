// Sheets from rectangles that a packer trimmed, turned and spread over pages.

import { checkInteger, checkObject, checkRectInside, checkWithin, complaint, isWithin, refuse, show } from "../check";
import { fillPolygon } from "../edit/polygon";
import type { Point } from "../geometry";
import { MAX_FACTOR, MAX_POSITION, MAX_SIDE } from "../limits";
import { copyPixels, type MaskOptions, PixelReader, type Pixels } from "../mask/image";
import { createMask, type Mask, type Origin } from "../mask/mask";
import { copyAnimations, createSheet, type PolygonRegion, type Sheet } from "./sheet";

type FullRegion = Sheet["regions"][number];

/** One frame for each region. An origin among the options beats those of the regions. */
export function sheetFromRegions(
  images: Pixels | readonly Pixels[],
  regions: readonly PolygonRegion[],
  options: MaskOptions & { animations?: Sheet["animations"] } = {},
): Sheet {
  const pages = [images].flat().map((image) => new PixelReader(image, options));
  if (!Array.isArray(regions)) throw new TypeError(complaint("regions", regions, "an array of regions"));
  const complete = Array.from(regions, (region, index) => completeRegion(region, index, pages, options));
  const animations = copyAnimations(options.animations ?? new Map(), regions.length);
  const frames = complete.map((region) => cutFrame(pages[region.page], region));
  return createSheet(frames, complete, animations);
}

function completeRegion(region: PolygonRegion, index: number, pages: PixelReader[], origin: Origin): FullRegion {
  checkObject(`regions[${index}]`, region, "an object with x, y, width and height");
  const { x, y, width, height, name = String(index), page = 0, turn = 0, offsetX = 0, offsetY = 0 } = region;
  const label = `Frame ${show(name)}`;
  checkInteger(`${label}: page`, page, 0, pages.length - 1);
  checkRectInside(label, region, pages[page]);
  if (![0, 90, 180, 270].includes(turn)) refuse(`${label}: turn`, turn, "0, 90, 180 or 270");
  checkInteger(`${label}: offsetX`, offsetX, -MAX_POSITION, MAX_POSITION);
  checkInteger(`${label}: offsetY`, offsetY, -MAX_POSITION, MAX_POSITION);

  const [uprightWidth, uprightHeight] = turn % 180 === 0 ? [width, height] : [height, width];
  const fullWidth = region.fullWidth ?? Math.max(offsetX + uprightWidth, 0);
  const fullHeight = region.fullHeight ?? Math.max(offsetY + uprightHeight, 0);
  const originX = origin.originX ?? region.originX ?? 0.5;
  const originY = origin.originY ?? region.originY ?? 0.5;
  checkInteger(`${label}: fullWidth`, fullWidth, 0, MAX_SIDE);
  checkInteger(`${label}: fullHeight`, fullHeight, 0, MAX_SIDE);
  checkWithin(`${label}: originX`, originX, MAX_FACTOR);
  checkWithin(`${label}: originY`, originY, MAX_FACTOR);
  const full: FullRegion = {
    name,
    page,
    x,
    y,
    width,
    height,
    turn,
    offsetX,
    offsetY,
    fullWidth,
    fullHeight,
    originX,
    originY,
  };
  if (region.triangles !== undefined) full.triangles = copyTriangles(`${label}: triangles`, region.triangles);
  if (width === 0 || height === 0) return full;

  [full.offsetX, full.fullWidth, full.originX] = grow(offsetX, uprightWidth, fullWidth, originX);
  [full.offsetY, full.fullHeight, full.originY] = grow(offsetY, uprightHeight, fullHeight, originY);
  checkInteger(`${label}: the width with what overhangs`, full.fullWidth, 0, MAX_SIDE);
  checkInteger(`${label}: the height with what overhangs`, full.fullHeight, 0, MAX_SIDE);
  return full;
}

/** Renderers draw the pixels that overhang a frame's stated size. So the frame grows, and its origin stays put. */
function grow(
  offset: number,
  stored: number,
  full: number,
  origin: number,
): [offset: number, full: number, origin: number] {
  const before = Math.max(-offset, 0);
  const grown = before + Math.max(full, offset + stored);
  return grown === full ? [offset, full, origin] : [offset + before, grown, (before + origin * full) / grown];
}

function copyTriangles(name: string, triangles: readonly (readonly Point[])[]): Point[][] {
  const isCorner = (point: Point): boolean => isWithin(point?.x, MAX_POSITION) && isWithin(point.y, MAX_POSITION);
  const isTriangle = (corners: unknown): boolean =>
    Array.isArray(corners) && corners.length === 3 && corners.every(isCorner);
  if (!Array.isArray(triangles) || !triangles.every(isTriangle)) {
    throw new TypeError(complaint(name, triangles, "an array of triangles, each an array of three { x, y }"));
  }
  return triangles.map((corners: readonly Point[]) => corners.map(({ x, y }) => ({ x, y })));
}

function cutFrame(page: PixelReader, region: FullRegion): Mask {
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
  if (region.triangles) keepTriangles(mask, region, region.triangles);
  return mask;
}

function keepTriangles(mask: Mask, region: FullRegion, triangles: readonly (readonly Point[])[]): void {
  const { width, height, turn, offsetX, offsetY } = region;
  const toFrame = (corner: Point): Point => {
    const [u, v] = [corner.x - region.x, corner.y - region.y];
    const [x, y] = { 0: [u, v], 90: [v, width - u], 180: [width - u, height - v], 270: [height - v, u] }[turn];
    return { x: x + offsetX, y: y + offsetY };
  };
  const covered = createMask(mask.width, mask.height);
  for (const corners of triangles) fillPolygon(covered, corners.map(toFrame), true);
  for (let word = 0; word < mask.bits.length; word++) mask.bits[word] &= covered.bits[word];
}
