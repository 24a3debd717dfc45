// A walk along one mask's outline, laid over the other mask, that finds the arcs which are inside it.
// A vertex that is clear of the other's outline by k pixels proves that the next k edges cross nothing,
// so only the edges close to that outline are looked at one by one.
//
//    o---------o-----o--o-oxo-o--o-----o        o  a look at the distance field
//                          #############        x  a crossing

import { IntList } from "../../lists";
import { bitAt, CHUNK_SHIFT } from "../../mask/bits";
import { DistanceField } from "../../mask/clearance";
import type { Mask } from "../../mask/mask";
import { columnOf, headingOf, Outline, rowOf } from "../../mask/outline";
import { Affine } from "../../transform/matrix";
import { Arcs, Chunk, Edge } from "./arcs";
import { EdgeFilter } from "./edge-filter";
import type { Pair, Side } from "./pair";

/** Corners are only hints, so their list may end early. */
export const MAX_CORNERS = 1024;
/** Edges that are looked at between two looks at the field. */
const STRETCH = 8;
/** Pixels from a mask's corner, well outside the largest mask. */
const FAR = 1 << 20;

/** The pixel that holds a coordinate, or one as surely outside the mask. */
export function pixelOf(coordinate: number): number {
  return Math.abs(coordinate) < FAR ? Math.floor(coordinate) | 0 : coordinate < 0 ? -FAR : FAR;
}

/** The mask's tree must be up to date. */
export function fieldOf(mask: Mask): DistanceField {
  mask.tree.clearance ??= new DistanceField(mask);
  return mask.tree.clearance;
}

export class OutlineWalk {
  readonly arcs = new Arcs();
  /** If asked for, the convex corners in or near the other mask: column, row << 15, and the heading on from there << 30. */
  corners: IntList | null = null;
  /** Own pixels to the other's, for telling inside from outside. */
  readonly map = new Affine();
  private readonly pair: Pair;
  private readonly own: Side;
  private readonly other: Side;
  private readonly chunk = new Chunk();
  private readonly filter = new EdgeFilter();
  private readonly ownEdge = new Edge();
  private readonly otherEdge = new Edge();
  /** The first vertex after the last mark. */
  private arcStart = 0;

  constructor(pair: Pair, own: Side) {
    this.pair = pair;
    this.own = own;
    this.other = own === pair.a ? pair.b : pair.a;
  }

  listCorners(): IntList {
    this.corners ??= new IntList();
    this.corners.reserve(MAX_CORNERS + 1);
    return this.corners;
  }

  /** Walks the chunks that the other's solid rectangle can reach. */
  run(): void {
    const { chunk, own, other, map } = this;
    const { tree } = own.mask;
    const solid = other.mask.tree.root;
    const halfWidth = (solid.right - solid.left) * 0.5;
    const halfHeight = (solid.bottom - solid.top) * 0.5;
    const x = other.a * (solid.left + halfWidth) + other.c * (solid.top + halfHeight) + other.e;
    const y = other.b * (solid.left + halfWidth) + other.d * (solid.top + halfHeight) + other.f;
    const reachX = Math.abs(other.a) * halfWidth + Math.abs(other.c) * halfHeight + 1;
    const reachY = Math.abs(other.b) * halfWidth + Math.abs(other.d) * halfHeight + 1;
    const left = Math.max(tree.root.left, pixelOf(x - reachX)) >> CHUNK_SHIFT;
    const top = Math.max(tree.root.top, pixelOf(y - reachY)) >> CHUNK_SHIFT;
    const right = Math.min(tree.root.right - 1, pixelOf(x + reachX)) >> CHUNK_SHIFT;
    const bottom = Math.min(tree.root.bottom - 1, pixelOf(y + reachY)) >> CHUNK_SHIFT;

    const field = fieldOf(other.mask);
    tree.outline ??= new Outline(own.mask);
    for (let chunkY = top; chunkY <= bottom; chunkY++) {
      for (let chunkX = left; chunkX <= right; chunkX++) {
        const chains = tree.outline.chainsOf(chunkX, chunkY);
        if (chains.length === 0) continue;
        chunk.chains = chains;
        chunk.left = chunkX << CHUNK_SHIFT;
        chunk.top = chunkY << CHUNK_SHIFT;
        this.filter.set(map, chunk);
        for (let at = 0; at < chains.length; at += chains[at] + 2) this.follow(field, at + 1, at + 1 + chains[at]);
      }
    }
  }

  /** Walks one chain, from its first vertex to its last. */
  private follow(field: DistanceField, first: number, last: number): void {
    const { arcs, chunk } = this;
    let inside = this.insideAt(first);
    if (inside === 1) arcs.markVertex(chunk, first);
    this.arcStart = first + 1;
    let nearStart = first;
    for (let i = first; i < last; ) {
      const near = this.filter.skipFar(chunk.chains, i, last, field);
      if (near > i && inside === 0) {
        if (nearStart < i) this.addCorners(nearStart, i);
        nearStart = near;
      }
      i = Math.min(near + STRETCH, last);
      inside = this.crawl(near, i, inside);
    }
    if (nearStart < last) this.addCorners(nearStart, last);
    if (inside === 0) return;
    arcs.markVertex(chunk, last);
    arcs.add(chunk, this.arcStart, last);
  }

  /** 1 for a vertex that is inside the other mask, and otherwise 0. */
  private insideAt(index: number): number {
    const { chains, left, top } = this.chunk;
    const { a, b, c, d, e, f } = this.map;
    const u = left + columnOf(chains[index]);
    const v = top + rowOf(chains[index]);
    return bitAt(this.other.mask, pixelOf(a * u + c * v + e), pixelOf(b * u + d * v + f));
  }

  /** Looks at each edge between two vertices. Returns 1 if they end inside, and otherwise 0. */
  private crawl(first: number, last: number, startsInside: number): number {
    let inside = startsInside;
    for (let i = first; i < last; i++) {
      i = this.filter.skipNear(this.chunk.chains, i, last, this.other.mask, inside);
      if (i < last) inside = this.cross(i, inside);
    }
    return inside;
  }

  /** Follows the edge from vertex `index` through the other's pixels. Returns 1 if it ends inside, and otherwise 0. */
  private cross(index: number, startsInside: number): number {
    const { chains, left, top } = this.chunk;
    const { a, b, c, d, e, f } = this.map;
    const { ownEdge, otherEdge } = this;
    const { mask } = this.other;
    const u = left + columnOf(chains[index]);
    const v = top + rowOf(chains[index]);
    const nextU = left + columnOf(chains[index + 1]);
    const nextV = top + rowOf(chains[index + 1]);
    const x = a * u + c * v + e;
    const y = b * u + d * v + f;
    const nextX = a * nextU + c * nextV + e;
    const nextY = b * nextU + d * nextV + f;
    const lastColumn = pixelOrBorder(pixelOf(nextX), mask.width);
    const lastRow = pixelOrBorder(pixelOf(nextY), mask.height);
    const goesRight = +(nextX > x);
    const goesDown = +(nextY > y);
    let column = pixelOrBorder(pixelOf(x), mask.width);
    let row = pixelOrBorder(pixelOf(y), mask.height);
    let inside = startsInside;
    while (column !== lastColumn || row !== lastRow) {
      const isColumnSooner =
        Math.abs((column + goesRight - x) * (nextY - y)) < Math.abs((row + goesDown - y) * (nextX - x));
      const across = +(row === lastRow) | (+(column !== lastColumn) & +isColumnSooner);
      column += (2 * goesRight - 1) & -across;
      row += (2 * goesDown - 1) & (across - 1);
      if (bitAt(mask, column, row) === inside) continue;
      ownEdge.column = Math.min(u, nextU);
      ownEdge.row = Math.min(v, nextV);
      ownEdge.isUpright = u === nextU;
      otherEdge.column = column + (across & ~goesRight);
      otherEdge.row = row + (1 & ~across & ~goesDown);
      otherEdge.isUpright = across === 1;
      this.passCrossing(index, inside);
      inside ^= 1;
    }
    return inside;
  }

  private passCrossing(index: number, wasInside: number): void {
    const { arcs, pair, ownEdge, otherEdge } = this;
    const isFirst = this.own === pair.a;
    arcs.markCrossing(isFirst ? ownEdge : otherEdge, isFirst ? otherEdge : ownEdge, pair.a);
    if (wasInside === 1) arcs.add(this.chunk, this.arcStart, index + 1);
    this.arcStart = index + 1;
  }

  /** Lists the vertices from `first` up to `end` at which the chain turns right. The first may be one. */
  private addCorners(first: number, end: number): void {
    const { corners } = this;
    if (corners === null) return;
    const { chains, left, top } = this.chunk;
    let { items, count } = corners;
    for (let i = first, before = headingOf(chains[first]) - 1; i < end && count < MAX_CORNERS; i++) {
      const heading = headingOf(chains[i]);
      items[count] = (left + columnOf(chains[i])) | ((top + rowOf(chains[i])) << 15) | (heading << 30);
      count += +(((heading - before) & 3) === 1);
      before = heading;
    }
    corners.count = count;
  }
}

/** All that lies beyond a side of the mask counts as one wide pixel. */
function pixelOrBorder(pixel: number, size: number): number {
  return Math.min(Math.max(pixel, -1), size);
}
