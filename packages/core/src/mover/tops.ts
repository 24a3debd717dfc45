// The tops of one-way colliders: the pixel edges that face up and lie open, joined along each row.
// Each is a blocker that reaches down without end, so "the mover overlaps it" means "is under it".
//
//            ___                   ___
//      _____|###|            _____|   |
//     |#########|     ->    |     |   |
//                           :     :   :

import { countBits, lowestBit, spanBits } from "../mask/bits";
import { UNIT_SQUARE } from "../mask/mask";
import { treeOf } from "../mask/tree";
import { containsPoint } from "../pairwise/contains";
import { Box } from "../transform/bounds";
import { determinantOf } from "../transform/matrix";
import type { Blockers } from "./blockers";
import { Cells } from "./cells";
import { HAIR } from "./rules";
import { Blocker, boxesMeet, clamp } from "./shape";

/** The cosine of about 89 degrees. A steeper edge is a side. */
const STEEPEST_EDGE = 0.02;
/** The four ways out of a pixel, as x and y. */
const WAYS_OUT = [0, -1, 0, 1, -1, 0, 1, 0];

export class Top extends Blocker {
  leftX = 0;
  leftY = 0;
  rightX = 0;
  rightY = 0;
  /** The collider's pixels whose edges these are, all in one row, and the way out of them. */
  column = 0;
  row = 0;
  length = 0;
  outX = 0;
  outY = 0;
  /** It is level with the one-way ground that the mover stood on. Only such a top may be covered, and is then in no chain. */
  isFloor = false;
  isCovered = false;
  /** The mover is dropping through it, or was on or above it at its last move. */
  isDropped = false;
  isHeld = false;

  yAt(x: number): number {
    const share = clamp((x - this.leftX) / (this.rightX - this.leftX), 0, 1);
    return this.leftY + share * (this.rightY - this.leftY);
  }
}

export class Tops {
  /** The first `count` are those in the blockers' region. */
  readonly list: Top[] = [];
  count = 0;
  private collider!: Blocker;
  private outX = 0;
  private outY = 0;
  private floorY = Number.NaN;
  /** Other one-way colliders that may lie on the one being read. */
  private readonly covers: Blocker[] = [];
  private coverCount = 0;
  private readonly cells = new Cells();
  private readonly box = new Box();

  constructor(private readonly blockers: Blockers) {}

  /** Level edges at `floorY` count though they are covered, so that a floor goes on under a ramp. */
  addAllOf(collider: Blocker, floorY: number): void {
    const { a, b, c, d } = collider.placed.matrix;
    const sign = Math.sign(determinantOf(collider.placed.matrix));
    this.collider = collider;
    this.findCells();
    this.findCovers();
    for (let way = 0; way < WAYS_OUT.length; way += 2) {
      this.outX = WAYS_OUT[way];
      this.outY = WAYS_OUT[way + 1];
      const normalX = (d * this.outX - b * this.outY) * sign;
      const normalY = (a * this.outY - c * this.outX) * sign;
      this.floorY = Math.abs(normalX) < -1e-6 * normalY ? floorY : Number.NaN;
      if (normalY >= -STEEPEST_EDGE * Math.abs(normalX)) continue;
      for (let row = this.cells.top; row < this.cells.bottom; row++) {
        this.addRow(row, false);
        if (this.outX === 0 ? this.floorEdges(row, 0) !== 0 : !Number.isNaN(this.floorY)) this.addRow(row, true);
      }
    }
  }

  /** The collider's pixels around the region. */
  private findCells(): void {
    const { cells } = this;
    const { minX, minY, maxX, maxY } = this.blockers.region;
    const { a, b, c, d, e, f } = this.collider.placed.matrix;
    const { left, top, right, bottom } = this.collider.placed.mask.tree.root;
    const inverse = 0.5 / determinantOf(this.collider.placed.matrix);
    const column = (d * (minX + maxX - 2 * e) - c * (minY + maxY - 2 * f)) * inverse;
    const row = (a * (minY + maxY - 2 * f) - b * (minX + maxX - 2 * e)) * inverse;
    const columns = Math.abs(d * (maxX - minX) * inverse) + Math.abs(c * (maxY - minY) * inverse);
    const rows = Math.abs(b * (maxX - minX) * inverse) + Math.abs(a * (maxY - minY) * inverse);
    cells.left = clamp(column - columns, left, right) | 0;
    cells.top = clamp(row - rows, top, bottom) | 0;
    cells.right = clamp(column + columns + 1, left, right) | 0;
    cells.bottom = clamp(row + rows + 1, top, bottom) | 0;
  }

  private findCovers(): void {
    const { collider, blockers, box } = this;
    const { minX, minY, maxX, maxY } = collider.box;
    const hair = HAIR * collider.pixel;
    box.set(minX + hair, minY - hair, maxX - hair, maxY - hair);
    this.coverCount = 0;
    for (let i = 0; i < blockers.count; i++) {
      const other = blockers.list[i];
      if (other.isOneWay && other !== collider && boxesMeet(other.box, box)) this.covers[this.coverCount++] = other;
    }
  }

  private addRow(row: number, isCovered: boolean): void {
    const { left, right } = this.cells;
    let first = 0;
    let end = 0;
    for (let word = left >> 5; word << 5 < right; word++) {
      const pixels = this.wordAt(row, word) & spanBits(word, left, right);
      if (pixels === 0) continue;
      const open = this.openEdges(row, word, pixels);
      for (let edges = isCovered ? pixels & ~open & this.floorEdges(row, word) : open; edges !== 0; ) {
        const lowest = edges & -edges;
        const run = this.outX === 0 ? edges & ~(edges + lowest) : lowest;
        const column = (word << 5) + lowestBit(run);
        if (column !== end || this.outX !== 0) {
          if (end > first) this.add(first, row, end - first, isCovered);
          first = column;
        }
        end = column + countBits(run);
        edges ^= run;
      }
    }
    if (end > first) this.add(first, row, end - first, isCovered);
  }

  /** Those of a word's solid pixels that have nothing one-way beyond their edge. */
  private openEdges(row: number, word: number, pixels: number): number {
    const { outX, outY } = this;
    const own = this.wordAt(row, word);
    const next = this.wordAt(row + outY, word + outX);
    const beyond = outX === 0 ? next : outX < 0 ? (own << 1) | (next >>> 31) : (own >>> 1) | (next << 31);
    let open = pixels & ~beyond;
    for (let rest = this.coverCount > 0 ? open : 0; rest !== 0; rest &= rest - 1) {
      if (this.isCovered((word << 5) + lowestBit(rest), row)) open ^= rest & -rest;
    }
    return open;
  }

  /** The pixels of a word whose edge lies at the height of the floor. */
  private floorEdges(row: number, word: number): number {
    const { outX, outY } = this;
    const { b, d, f } = this.collider.placed.matrix;
    if (outX === 0) return this.isOnFloor(d * (row + +(outY > 0)) + f) ? -1 : 0;
    const line = Math.round((this.floorY - d * row - f) / b);
    const column = line - +(outX > 0);
    return Math.floor(column / 32) === word && this.isOnFloor(b * line + d * row + f) ? 1 << column : 0;
  }

  private isOnFloor(y: number): boolean {
    return Math.abs(y - this.floorY) < 8 * HAIR * this.collider.pixel;
  }

  private wordAt(row: number, word: number): number {
    const { bits, stride, height } = this.collider.placed.mask;
    return row >= 0 && row < height && word >= 0 && word < stride ? bits[row * stride + word] : 0;
  }

  /** Whether another collider begins just where this pixel ends, as a tile does. One that crosses it covers nothing. */
  private isCovered(column: number, row: number): boolean {
    const { outX, outY } = this;
    const { a, b, c, d, e, f } = this.collider.placed.matrix;
    const x = a * (column + (1 + outX) / 2) + c * (row + (1 + outY) / 2) + e;
    const y = b * (column + (1 + outX) / 2) + d * (row + (1 + outY) / 2) + f;
    const dx = (a * outX + c * outY) * HAIR;
    const dy = (b * outX + d * outY) * HAIR;
    for (let i = 0; i < this.coverCount; i++) {
      const { placed } = this.covers[i];
      if (containsPoint(placed, x + dx, y + dy) && !containsPoint(placed, x - dx, y - dy)) return true;
    }
    return false;
  }

  private add(column: number, row: number, length: number, isCovered: boolean): void {
    const { collider, outX, outY, list } = this;
    const { a, b, c, d, e, f } = collider.placed.matrix;
    const x = a * (column + +(outX > 0)) + c * (row + +(outY > 0)) + e;
    const y = b * (column + +(outX > 0)) + d * (row + +(outY > 0)) + f;
    const dx = outX === 0 ? a * length : c;
    const dy = outX === 0 ? b * length : d;
    if (this.count === list.length) list.push(new Top());
    const top = list[this.count++];
    top.collider = collider;
    top.column = column;
    top.row = row;
    top.length = length;
    top.outX = outX;
    top.outY = outY;
    top.leftX = dx > 0 ? x : x + dx;
    top.leftY = dx > 0 ? y : y + dy;
    top.rightX = dx > 0 ? x + dx : x;
    top.rightY = dx > 0 ? y + dy : y;
    top.isCovered = isCovered;
    top.isFloor = this.isOnFloor(y);
    top.isDropped = top.isHeld = false;
    this.shape(top);
  }

  private shape(top: Top): void {
    const { matrix } = top.placed;
    const { region, margin } = this.blockers;
    treeOf(UNIT_SQUARE);
    top.placed.mask = UNIT_SQUARE;
    matrix.a = top.rightX - top.leftX;
    matrix.b = top.rightY - top.leftY;
    matrix.c = 0;
    matrix.d = Math.max(region.maxY - Math.min(top.leftY, top.rightY), 0) + margin;
    matrix.e = top.leftX;
    matrix.f = top.leftY;
    top.measure();
    top.pixel = top.collider.pixel;
    top.slack = top.collider.slack;
  }
}
