// The region that two masks share is bounded by arcs: the stretches of each outline that lie inside the
// other mask. By Green's theorem, the triangles from any one point to the arcs' edges add up to the region,
// in whatever order the arcs come. All is in the pixels of the pair's first mask.

import { columnOf, rowOf } from "../../mask/outline";
import { Affine, type Matrix } from "../../transform/matrix";

/** A pixel's edge: the one that runs down from (column, row) if it is upright, and otherwise to the right. */
export class Edge {
  column = 0;
  row = 0;
  isUpright = false;

  /** One number for each edge. */
  get key(): number {
    return this.column | (this.row << 15) | (+this.isUpright << 30);
  }
}

/** The chains of one chunk, and where its corner lies. */
export class Chunk {
  chains: Uint16Array = new Uint16Array(0);
  left = 0;
  top = 0;
}

export class Arcs {
  /** From the outline's own pixels to the first mask's. */
  readonly map = new Affine();
  /** The triangles' common point. It lies by the first arc, so that a tiny region keeps its digits. */
  apexX = 0;
  apexY = 0;
  hasApex = false;
  /** Twice the area, and six times its moments about the apex. */
  area = 0;
  momentX = 0;
  momentY = 0;
  /** The sum of the straight lines from each arc's start to its end. */
  chordX = 0;
  chordY = 0;
  /** A checksum of the crossings. Both outlines must find the same ones. */
  crossings = 0;
  /** The last two points that were marked. An arc runs from one to the other. */
  private fromX = 0;
  private fromY = 0;
  private toX = 0;
  private toY = 0;

  clear(): void {
    this.area = this.momentX = this.momentY = this.chordX = this.chordY = this.crossings = 0;
    this.hasApex = false;
  }

  shareApex(other: Arcs): void {
    this.apexX = other.apexX;
    this.apexY = other.apexY;
    this.hasApex = other.hasApex;
  }

  markVertex({ chains, left, top }: Chunk, index: number): void {
    const { a, b, c, d, e, f } = this.map;
    const column = left + columnOf(chains[index]);
    const row = top + rowOf(chains[index]);
    this.fromX = this.toX;
    this.fromY = this.toY;
    this.toX = a * column + c * row + e;
    this.toY = b * column + d * row + f;
  }

  /**
   * Marks where an edge of the first mask crosses one of the second, to whose pixels `matrix` leads. Both outlines
   * get the point from here, so their arcs join to the last bit, even where the edges are all but parallel.
   */
  markCrossing(first: Edge, second: Edge, matrix: Matrix): void {
    const perColumn = second.isUpright ? matrix.a : matrix.b;
    const perRow = second.isUpright ? matrix.c : matrix.d;
    const line = second.isUpright ? second.column - matrix.e : second.row - matrix.f;
    const share = (line - perColumn * first.column - perRow * first.row) / (first.isUpright ? perRow : perColumn);
    const along = share > 0 ? Math.min(share, 1) : 0;
    this.fromX = this.toX;
    this.fromY = this.toY;
    this.toX = first.column + (first.isUpright ? 0 : along);
    this.toY = first.row + (first.isUpright ? along : 0);
    const mixed = Math.imul(Math.imul(first.key, 0x2c1b3c6d) ^ second.key, 0x5bd1e995);
    this.crossings = (this.crossings + (mixed ^ (mixed >>> 15))) | 0;
  }

  /** Adds the arc between the last two marks, through the vertices from `first` up to, but not at, `end`. */
  add({ chains, left, top }: Chunk, first: number, end: number): void {
    if (!this.hasApex) {
      this.apexX = Math.floor(this.fromX);
      this.apexY = Math.floor(this.fromY);
      this.hasApex = true;
    }
    const { apexX, apexY } = this;
    const { a, b, c, d } = this.map;
    const cornerX = a * left + c * top + this.map.e - apexX;
    const cornerY = b * left + d * top + this.map.f - apexY;
    let { area, momentX, momentY } = this;
    let x = this.fromX - apexX;
    let y = this.fromY - apexY;
    for (let i = first; i < end; i++) {
      const column = columnOf(chains[i]);
      const row = rowOf(chains[i]);
      const nextX = a * column + c * row + cornerX;
      const nextY = b * column + d * row + cornerY;
      const cross = x * nextY - nextX * y;
      area += cross;
      momentX += (x + nextX) * cross;
      momentY += (y + nextY) * cross;
      x = nextX;
      y = nextY;
    }
    const endX = this.toX - apexX;
    const endY = this.toY - apexY;
    const cross = x * endY - endX * y;
    this.area = area + cross;
    this.momentX = momentX + (x + endX) * cross;
    this.momentY = momentY + (y + endY) * cross;
    this.chordX += this.toX - this.fromX;
    this.chordY += this.toY - this.fromY;
  }
}
