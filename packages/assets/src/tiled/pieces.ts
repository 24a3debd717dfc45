// Paints tiles into masks. The plane is cut into squares, starting from the top left of all the tiles,
// and each square that a tile reaches gives one piece, cropped to the tiles in it.

import { type Mask, maskFromImage } from "hitmask/core";
import { checkLimit } from "../errors";
import { MAX_MASK_PIXELS, MAX_PIECES } from "../limits";
import type { Tile } from "./tile";

const PIECE_SIDE = 4096;

/** Calls `visit` for each tile of a layer, with the place of its top left corner in pixels. */
export type EachTile = (visit: (tile: Tile, x: number, y: number) => void) => void;

/** The tiles that reach into one square. Places count from the square's corner. */
class Piece {
  private left = PIECE_SIDE;
  private top = PIECE_SIDE;
  private right = 0;
  private bottom = 0;
  private readonly tiles: Tile[] = [];
  /** An x and a y for each tile. */
  private readonly places: number[] = [];

  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  get area(): number {
    return (this.right - this.left) * (this.bottom - this.top);
  }

  add(tile: Tile, layerX: number, layerY: number): void {
    const x = layerX - this.x;
    const y = layerY - this.y;
    this.tiles.push(tile);
    this.places.push(x, y);
    this.left = Math.max(Math.min(this.left, x), 0);
    this.top = Math.max(Math.min(this.top, y), 0);
    this.right = Math.min(Math.max(this.right, x + tile.width), PIECE_SIDE);
    this.bottom = Math.min(Math.max(this.bottom, y + tile.height), PIECE_SIDE);
  }

  paint(): { mask: Mask; x: number; y: number } {
    const { left, top, places } = this;
    const width = this.right - left;
    const height = this.bottom - top;
    const data = new Uint8Array(width * height);
    this.tiles.forEach(({ runs }, index) => {
      const x = places[2 * index] - left;
      const y = places[2 * index + 1] - top;
      for (let at = 0; at < runs.length; at += 3) {
        const row = y + runs[at];
        const from = Math.max(x + runs[at + 1], 0);
        const to = Math.min(x + runs[at + 2], width);
        if (row >= 0 && row < height && from < to) data.fill(255, row * width + from, row * width + to);
      }
    });
    const mask = maskFromImage({ width, height, data }, { originX: 0, originY: 0 });
    return { mask, x: this.x + left, y: this.y + top };
  }
}

/** The pieces come square by square, in rows from the top. */
export function paintPieces(eachTile: EachTile): Array<{ mask: Mask; x: number; y: number }> {
  let left = Number.POSITIVE_INFINITY;
  let top = Number.POSITIVE_INFINITY;
  let tilePixels = 0;
  eachTile((tile, x, y) => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    tilePixels += tile.width * tile.height;
  });
  checkLimit(tilePixels, MAX_MASK_PIXELS, "pixels in the layer's tiles");

  const squares = new Map<string, Piece>();
  eachTile((tile, x, y) => {
    for (let cornerY = y - ((y - top) % PIECE_SIDE); cornerY < y + tile.height; cornerY += PIECE_SIDE) {
      for (let cornerX = x - ((x - left) % PIECE_SIDE); cornerX < x + tile.width; cornerX += PIECE_SIDE) {
        const key = `${cornerX} ${cornerY}`;
        const piece = squares.get(key) ?? new Piece(cornerX, cornerY);
        squares.set(key, piece);
        checkLimit(squares.size, MAX_PIECES, "pieces in the layer");
        piece.add(tile, x, y);
      }
    }
  });

  const pieces = [...squares.values()].sort((p, q) => p.y - q.y || p.x - q.x);
  const piecePixels = pieces.reduce((sum, { area }) => sum + area, 0);
  checkLimit(piecePixels, MAX_MASK_PIXELS, "pixels in the layer's pieces");
  return pieces.map((piece) => piece.paint());
}
