import { checkInteger, checkObject } from "../check";
import { MAX_SIDE } from "../limits";
import { type MaskOptions, PixelReader, type Pixels } from "../mask/image";
import { sheetFromRegions } from "./regions";
import type { Region, Sheet } from "./sheet";

/** Frames of one size, in rows. Cell i of a row or column starts at margin + i × (size + spacing). */
export interface Grid {
  frameWidth: number;
  frameHeight: number;
  /** Pixels before the first cell. Default 0. */
  margin?: number;
  /** Pixels between cells. Default 0. */
  spacing?: number;
}

/** Far above any real sheet. It stops a mistyped frame size from taking gigabytes. */
const MAX_CELLS = 1 << 20;

/** One frame for each whole cell, row by row. */
export function sheetFromGrid(image: Pixels, options: Grid & MaskOptions): Sheet {
  checkObject("options", options, "an object with frameWidth and frameHeight");
  const { frameWidth: width, frameHeight: height, margin = 0, spacing = 0 } = options;
  const page = new PixelReader(image, options);
  checkInteger("frameWidth", width, 1, MAX_SIDE);
  checkInteger("frameHeight", height, 1, MAX_SIDE);
  checkInteger("margin", margin, 0, MAX_SIDE);
  checkInteger("spacing", spacing, 0, MAX_SIDE);
  const columns = Math.floor((page.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((page.height - margin + spacing) / (height + spacing));
  if (columns < 1 || rows < 1 || columns * rows > MAX_CELLS) {
    const cells = Math.max(columns, 0) * Math.max(rows, 0);
    throw new RangeError(
      `A ${page.width}×${page.height} image holds ${cells} frames of ${width}×${height} with margin ${margin}, ` +
        `but a grid must have from 1 to ${MAX_CELLS}. Check frameWidth and frameHeight.`,
    );
  }
  const cellAt = (_: unknown, index: number): Region => ({
    x: margin + (index % columns) * (width + spacing),
    y: margin + Math.floor(index / columns) * (height + spacing),
    width,
    height,
  });
  return sheetFromRegions(image, Array.from({ length: columns * rows }, cellAt), options);
}
