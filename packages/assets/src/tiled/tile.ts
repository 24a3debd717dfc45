// A tile as a cell shows it: its picture, transposed and then flipped as the cell's top bits say.

import { getPixel, type MaskOptions, maskFromImage } from "hitmask/core";
import type { Picture } from "./tilesets";

const FLIP_X = 0x80000000;
const FLIP_Y = 0x40000000;
const TRANSPOSE = 0x20000000;

/** The fourth bit from the top turns hexagonal tiles, and may be left over in any map. */
export function idOf(cell: number): number {
  return cell & 0x0fffffff;
}

export class Tile {
  readonly width: number;
  readonly height: number;
  /** From the cell's bottom left corner, on which the tile stands, to the tile's top left. */
  readonly left: number;
  readonly top: number;
  private knownRuns: Uint16Array | undefined;

  constructor(
    private readonly cell: number,
    private readonly picture: Picture,
    private readonly options: MaskOptions,
  ) {
    const { rect, offset } = picture;
    this.width = cell & TRANSPOSE ? rect.height : rect.width;
    this.height = cell & TRANSPOSE ? rect.width : rect.height;
    this.left = offset.x;
    this.top = offset.y - this.height;
  }

  /** Three numbers for each run of solid pixels: its row, its first column, and the column after its last. */
  get runs(): Uint16Array {
    this.knownRuns ??= this.findRuns();
    return this.knownRuns;
  }

  private findRuns(): Uint16Array {
    const { cell, width, height, options } = this;
    const { image, rect, transparentColor } = this.picture;
    const colorKeys = new Set([options.colorKey ?? transparentColor, transparentColor ?? options.colorKey]);
    const masks = [...colorKeys].map((colorKey) => maskFromImage(image, { ...options, rect, colorKey }));
    const isSolid = (column: number, row: number): boolean => {
      const x = cell & FLIP_X ? width - 1 - column : column;
      const y = cell & FLIP_Y ? height - 1 - row : row;
      return masks.every((mask) => (cell & TRANSPOSE ? getPixel(mask, y, x) : getPixel(mask, x, y)));
    };

    const runs: number[] = [];
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const first = column;
        while (column < width && isSolid(column, row)) column++;
        if (column > first) runs.push(row, first, column);
      }
    }
    return Uint16Array.from(runs);
  }
}
