// Paints a layer into masks. The plane is cut into squares, starting from the top left of all the figures,
// and each square that a figure reaches gives one piece, cropped to the figures in it.

import { createMask, type Mask } from "hitmask/core";
import { checkLimit } from "../errors";
import { MAX_MASK_PIXELS, MAX_PIECES } from "../limits";
import type { Figure } from "./figures";

const PIECE_SIDE = 4096;

/** Calls `visit` for each figure of a layer, with the whole pixel at which the figure's own (0, 0) lies. */
export type EachFigure = (visit: (figure: Figure, x: number, y: number) => void) => void;

/** The figures that reach into one square. Places count from the square's corner. */
class Piece {
  private left = PIECE_SIDE;
  private top = PIECE_SIDE;
  private right = 0;
  private bottom = 0;
  private readonly figures: Figure[] = [];
  /** An x and a y for the corner of each figure's bounds. */
  private readonly places: number[] = [];

  constructor(
    readonly x: number,
    readonly y: number,
  ) {}

  get area(): number {
    return (this.right - this.left) * (this.bottom - this.top);
  }

  add(figure: Figure, layerX: number, layerY: number): void {
    const x = layerX - this.x;
    const y = layerY - this.y;
    this.figures.push(figure);
    this.places.push(x, y);
    this.left = Math.max(Math.min(this.left, x), 0);
    this.top = Math.max(Math.min(this.top, y), 0);
    this.right = Math.min(Math.max(this.right, x + figure.bounds.width), PIECE_SIDE);
    this.bottom = Math.min(Math.max(this.bottom, y + figure.bounds.height), PIECE_SIDE);
  }

  paint(): { mask: Mask; x: number; y: number } {
    const { left, top, places } = this;
    const mask = createMask(this.right - left, this.bottom - top, { originX: 0, originY: 0 });
    this.figures.forEach((figure, index) => {
      const { x, y } = figure.bounds;
      figure.paint(mask, places[2 * index] - left - x, places[2 * index + 1] - top - y);
    });
    return { mask, x: this.x + left, y: this.y + top };
  }
}

/** The pieces come square by square, in rows from the top. */
export function paintPieces(eachFigure: EachFigure): Array<{ mask: Mask; x: number; y: number }> {
  const eachCorner: EachFigure = (visit) =>
    eachFigure((figure, x, y) => {
      const { bounds } = figure;
      if (bounds.width > 0 && bounds.height > 0) visit(figure, x + bounds.x, y + bounds.y);
    });

  let left = Number.POSITIVE_INFINITY;
  let top = Number.POSITIVE_INFINITY;
  let figurePixels = 0;
  eachCorner(({ bounds }, x, y) => {
    left = Math.min(left, x);
    top = Math.min(top, y);
    figurePixels += bounds.width * bounds.height;
  });
  checkLimit(figurePixels, MAX_MASK_PIXELS, "pixels in the layer's tiles and objects");

  const squares = new Map<string, Piece>();
  eachCorner((figure, x, y) => {
    const { width, height } = figure.bounds;
    for (let cornerY = y - ((y - top) % PIECE_SIDE); cornerY < y + height; cornerY += PIECE_SIDE) {
      for (let cornerX = x - ((x - left) % PIECE_SIDE); cornerX < x + width; cornerX += PIECE_SIDE) {
        const key = `${cornerX} ${cornerY}`;
        const piece = squares.get(key) ?? new Piece(cornerX, cornerY);
        squares.set(key, piece);
        checkLimit(squares.size, MAX_PIECES, "pieces in the layer");
        piece.add(figure, x, y);
      }
    }
  });

  const pieces = [...squares.values()].sort((p, q) => p.y - q.y || p.x - q.x);
  const piecePixels = pieces.reduce((sum, { area }) => sum + area, 0);
  checkLimit(piecePixels, MAX_MASK_PIXELS, "pixels in the layer's pieces");
  return pieces.map((piece) => piece.paint());
}
