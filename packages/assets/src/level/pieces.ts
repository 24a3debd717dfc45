// Paints a layer into masks. The plane is cut into squares, starting from the top left of all the figures,
// and each square that a figure reaches gives one piece, cropped to the figures in it.

import { createMask, type Mask, type Rect } from "hitmask/core";
import { checkLimit } from "../errors";
import { MAX_MASK_PIXELS, MAX_PIECES } from "../limits";
import type { Figure } from "./figures";

const PIECE_SIDE = 4096;

const EVERYTHING: Rect = { x: -(2 ** 52), y: -(2 ** 52), width: 2 ** 53, height: 2 ** 53 };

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

  /** The square is cut short where the layer ends. */
  constructor(
    readonly x: number,
    readonly y: number,
    private readonly width: number,
    private readonly height: number,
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
    this.right = Math.min(Math.max(this.right, x + figure.bounds.width), this.width);
    this.bottom = Math.min(Math.max(this.bottom, y + figure.bounds.height), this.height);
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

/** Along one axis: where the square starts that holds a place, or else the first square. */
function cornerBefore(place: number, first: number): number {
  return first + PIECE_SIDE * Math.max(Math.floor((place - first) / PIECE_SIDE), 0);
}

/** The pieces come square by square, in rows from the top. */
export function paintPieces(eachFigure: EachFigure, clip = EVERYTHING): Array<{ mask: Mask; x: number; y: number }> {
  const [endX, endY] = [clip.x + clip.width, clip.y + clip.height];
  const eachCorner: EachFigure = (visit) =>
    eachFigure((figure, layerX, layerY) => {
      const { bounds } = figure;
      const x = layerX + bounds.x;
      const y = layerY + bounds.y;
      const showsAcross = Math.max(x, clip.x) < Math.min(x + bounds.width, endX);
      if (showsAcross && Math.max(y, clip.y) < Math.min(y + bounds.height, endY)) visit(figure, x, y);
    });

  let left = Number.POSITIVE_INFINITY;
  let top = Number.POSITIVE_INFINITY;
  let figurePixels = 0;
  eachCorner(({ bounds }, x, y) => {
    left = Math.min(left, Math.max(x, clip.x));
    top = Math.min(top, Math.max(y, clip.y));
    figurePixels += bounds.width * bounds.height;
  });
  checkLimit(figurePixels, MAX_MASK_PIXELS, "pixels in the layer's tiles and objects");

  const squares = new Map<string, Piece>();
  eachCorner((figure, x, y) => {
    const right = Math.min(x + figure.bounds.width, endX);
    const bottom = Math.min(y + figure.bounds.height, endY);
    for (let cornerY = cornerBefore(y, top); cornerY < bottom; cornerY += PIECE_SIDE) {
      for (let cornerX = cornerBefore(x, left); cornerX < right; cornerX += PIECE_SIDE) {
        const key = `${cornerX} ${cornerY}`;
        const piece =
          squares.get(key) ??
          new Piece(cornerX, cornerY, Math.min(endX - cornerX, PIECE_SIDE), Math.min(endY - cornerY, PIECE_SIDE));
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
