// The pixels of a grid whose centres lie in a placed mask, the brush. The grid is halved into tiles, and
// the brush's tree says of most tiles that they lie wholly outside it or wholly inside. Only tiles on the
// brush's edge are asked about pixel by pixel, by containsPoint, so every shortcut agrees with that.
//
//   +-------+---+---+
//   |       | ? | ? |     ?  each centre is tested
//   |       +---+---+     #  filled by words
//   |       | ? | # |
//   +-------+---+---+
//
// A brush that is turned and scaled like the grid needs none of this: its words are shifted into place.

import { spanBits } from "../mask/bits";
import { Mask, wordAt } from "../mask/mask";
import { areaOf, clip, FULL, halve, MIXED, Node } from "../mask/node";
import { Survey } from "../mask/survey";
import { treeOf } from "../mask/tree";
import { containsPoint } from "../pairwise/contains";
import { areAligned } from "../pairwise/pair/aligned";
import { Box, isVoid } from "../transform/bounds";
import type { Placed } from "../transform/placed";
import { cropToSolid, type MaskPiece } from "./piece";
import { Projection } from "./projection";

/** Gets covered pixels of a row's `word`th word. A word may come more than once, each time with other pixels. */
export type WordVisitor = (row: number, word: number, pixels: number) => void;

/** Tiles are halved down to 16×16, so the least of them lies in one column of words. */
const TILE_SHIFT = 4;

export class Cover {
  /** Holds every covered pixel. */
  private readonly region = new Node();
  private readonly gridToBrush: Projection;
  private readonly survey = new Survey();
  private readonly box = new Box();
  private readonly underTile = new Node();

  /** The grid is the pixels in `within`, placed as those of `grid` are. Its mask is not read. */
  constructor(
    private readonly grid: Placed,
    within: Node,
    private readonly brush: Placed,
  ) {
    this.gridToBrush = new Projection(grid.matrix, brush.matrix);
    if (grid.flat || isVoid(brush)) return;
    const { box } = this;
    const error = this.gridToBrush.errorIn(centresOf(within, box));
    const { left, top, right, bottom } = treeOf(brush.mask).root;
    new Projection(brush.matrix, grid.matrix).project(box.set(left, top, right, bottom).grow(error));
    clip(pixelsUnder(box, within, this.region), within);
  }

  /** The visitor must leave the brush's mask alone. */
  forEachWord(visit: WordVisitor): void {
    if (areaOf(this.region) === 0) return;
    if (!this.visitShifted(visit)) this.visitTile(this.region, visit);
  }

  /** The covered pixels, or those of them that are also solid in `only`, a mask on the same grid. */
  toPiece(only?: Mask): MaskPiece {
    const { left, top, right, bottom } = this.region;
    const firstWord = left >> 5;
    const canvas = new Mask(right - (firstWord << 5), bottom - top, 0, 0);
    this.forEachWord((row, word, pixels) => {
      const kept = only === undefined ? pixels : pixels & only.bits[row * only.stride + word];
      canvas.bits[(row - top) * canvas.stride + word - firstWord] |= kept;
    });
    return cropToSolid(canvas, firstWord << 5, top);
  }

  /** Does nothing, and returns false, unless every centre is sure to land the same whole shift away. */
  private visitShifted(visit: WordVisitor): boolean {
    const { grid, brush, region, gridToBrush, box, underTile } = this;
    if (!areAligned(grid, brush)) return false;
    const error = gridToBrush.errorIn(centresOf(region, box));
    const firstCentre = gridToBrush.project(box.set(0.5, 0.5, 0.5, 0.5)).grow(error);
    const shiftX = Math.floor(firstCentre.minX) | 0;
    const shiftY = Math.floor(firstCentre.minY) | 0;
    if (shiftX !== Math.floor(firstCentre.maxX) || shiftY !== Math.floor(firstCentre.maxY)) return false;

    const { mask } = brush;
    const frame = underTile.set(-shiftX, -shiftY, mask.width - shiftX, mask.height - shiftY);
    const { left, top, right, bottom } = clip(frame, region);
    for (let row = top; row < bottom; row++) {
      for (let column = left; column < right; column = (column | 31) + 1) {
        const pixels = wordAt(mask, column + shiftX, row + shiftY) << column;
        visit(row, column >> 5, pixels & spanBits(column >> 5, left, right));
      }
    }
    return true;
  }

  private visitTile(tile: Node, visit: WordVisitor): void {
    const { mask } = this.brush;
    const centres = this.gridToBrush.project(centresOf(tile, this.box));
    const kind = this.survey.classify(mask, pixelsUnder(centres, mask.tree.root, this.underTile));
    if (kind === FULL) visitAll(tile, visit);
    if (kind !== MIXED) return;
    const first = new Node();
    const second = new Node();
    if (halve(tile, TILE_SHIFT, first, second)) {
      this.visitTile(first, visit);
      this.visitTile(second, visit);
    } else {
      this.visitCentres(tile, visit);
    }
  }

  /** The sums are those of toWorld, term for term. */
  private visitCentres({ left, top, right, bottom }: Node, visit: WordVisitor): void {
    const { a, b, c, d, e, f } = this.grid.matrix;
    for (let row = top; row < bottom; row++) {
      const y = row + 0.5;
      let pixels = 0;
      for (let column = left; column < right; column++) {
        const x = column + 0.5;
        if (containsPoint(this.brush, a * x + c * y + e, b * x + d * y + f)) pixels |= 1 << column;
      }
      visit(row, left >> 5, pixels);
    }
  }
}

function visitAll({ left, top, right, bottom }: Node, visit: WordVisitor): void {
  for (let row = top; row < bottom; row++) {
    for (let word = left >> 5; word << 5 < right; word++) visit(row, word, spanBits(word, left, right));
  }
}

/** The box around the centres of a rectangle's pixels. */
function centresOf({ left, top, right, bottom }: Node, out: Box): Box {
  return out.set(left + 0.5, top + 0.5, right - 0.5, bottom - 0.5);
}

/** The pixels that a box touches, but none more than one outside `near`, so that the numbers stay small. */
function pixelsUnder({ minX, minY, maxX, maxY }: Box, near: Node, out: Node): Node {
  return out.set(
    pixelNear(minX, near.left, near.right),
    pixelNear(minY, near.top, near.bottom),
    pixelNear(maxX, near.left, near.right) + 1,
    pixelNear(maxY, near.top, near.bottom) + 1,
  );
}

function pixelNear(coordinate: number, from: number, to: number): number {
  return Math.min(Math.max(Math.floor(coordinate), from - 1), to) | 0;
}
