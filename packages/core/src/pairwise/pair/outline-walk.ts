// One mask's outline, laid over the other's signed field. One look at the field shows most groups of edges to be clear
// of the other mask, or wholly inside it, and a look at each vertex settles most of the rest. Chunk by chunk, a visitor
// is handed what is left: the corners that are surely inside, and the edges that may meet the other's outline.
//
// The walk only sorts, so it can work in fixed point. The visitor decides about those edges in doubles.

import { FIELD_LIMIT, FIELD_STEPS, type SignedField } from "../../mask/field";
import { Node } from "../../mask/node";
import {
  CORNER,
  columnOf,
  endOf,
  lastIndexOf,
  MAX_CHUNK_EDGES,
  MAX_RADIUS,
  middleOf,
  radiusOf,
  rowOf,
  startOf,
} from "../../mask/outline";
import { fieldOf, outlineOf } from "../../mask/tree";
import { Affine } from "../../transform/matrix";
import type { Side } from "./pair";

/** Pixels from a mask's corner, well outside the largest mask, that fixed point can still hold. */
const FAR = 30_000;
const FRACTION_BITS = 15;
const ONE = 1 << FRACTION_BITS;
/** In pixels, more than a point is ever off by in fixed point. */
const ERROR = 0.009;
/** More than any point is from the centre of the pixel that it is taken to be in. */
export const HALF_DIAGONAL = 0.72;
/** From this stretch on, the field settles nothing. */
const MAX_STRETCH = 16;
/** A loop stopped to fill some of the field, and must be run again. With that call inside it, it would be slower. */
const RETRY = -1;

/** The pixel that holds a coordinate, or one as surely outside the mask. */
export function pixelOf(coordinate: number): number {
  return Math.abs(coordinate) < FAR ? Math.floor(coordinate) | 0 : coordinate < 0 ? -FAR : FAR;
}

/** The lists that a visitor is handed. A corner stands as the edge that starts there. */
export const insideCorners = new Int32Array(MAX_CHUNK_EDGES + 1);
export const nearEdges = new Int32Array(MAX_CHUNK_EDGES + 1);
/** Where each group starts that is not clear, plus 1 if it is wholly inside. */
const kept = new Int32Array(MAX_CHUNK_EDGES / 2);

export interface Visitor {
  visit(walk: OutlineWalk): void;
}

/** As a matrix, it maps its own pixels to the other's. It may be shifted from where its side lies. */
export class OutlineWalk extends Affine {
  /** The corner of the chunk in hand, and the lengths of the lists. */
  left = 0;
  top = 0;
  insideCount = 0;
  nearCount = 0;
  /** How far a pixel's centre can be from that of one which it overlaps, along the other's axes. */
  reachX = 0;
  reachY = 0;
  /** The other's. */
  declare field: SignedField;
  declare readonly own: Side;
  declare readonly other: Side;
  /** An edge can meet the other's outline only if the field under both its ends is at most this, either way. */
  private edgeReach = 0;
  /** Sixteenths of a step of the field that half a pixel can span. */
  private pace = 0;
  /** The matrix in fixed point, from the chunk's corner. */
  private readonly fixed = { xPerColumn: 0, yPerColumn: 0, xPerRow: 0, yPerRow: 0, cornerX: 0, cornerY: 0 };
  /** A group whose middle is outside this rectangle is clear of the other mask. */
  private readonly window = new Node();

  constructor(own: Side, other: Side) {
    super();
    this.own = own;
    this.other = other;
  }

  /** After the pair has been set. */
  reset(): void {
    const { fixed } = this;
    const { a, b, c, d } = this.own;
    // The most that a pixel's length can span of the other's pixels: in any direction, and in whole rows or columns.
    const stretch = Math.sqrt(Math.max(a * a + b * b, c * c + d * d) + Math.abs(a * c + b * d));
    const span = Math.ceil(Math.max(Math.abs(a), Math.abs(b), Math.abs(c), Math.abs(d)) + ERROR);
    const reach = Math.min(stretch + HALF_DIAGONAL, HALF_DIAGONAL * (2 * span - 1));
    const one = stretch < MAX_STRETCH ? ONE : 0;
    this.copy(this.own);
    this.field = fieldOf(this.other.mask);
    this.reachX = (1 + Math.abs(a) + Math.abs(c)) * 0.5;
    this.reachY = (1 + Math.abs(b) + Math.abs(d)) * 0.5;
    this.edgeReach = Math.min(reach * FIELD_STEPS, FIELD_LIMIT) | 0;
    this.pace = (8 * FIELD_STEPS * Math.min(stretch, MAX_STRETCH) + 1) | 0;
    fixed.xPerColumn = (a * one) | 0;
    fixed.yPerColumn = (b * one) | 0;
    fixed.xPerRow = (c * one) | 0;
    fixed.yPerRow = (d * one) | 0;
  }

  /**
   * Walks the chunks that the other's solid rectangle can reach: all of their groups, or only each chain's first with a corner.
   * `back` maps the other's pixels to its own.
   */
  run(visitor: Visitor, back: Affine, wantsAll: boolean): void {
    const { window, fixed } = this;
    const { root } = this.own.mask.tree;
    const solid = this.other.mask.tree.root;
    const outline = outlineOf(this.own.mask);
    const { shift } = outline;
    const halfWidth = (solid.right - solid.left) * 0.5;
    const halfHeight = (solid.bottom - solid.top) * 0.5;
    const x = back.a * (solid.left + halfWidth) + back.c * (solid.top + halfHeight) + back.e;
    const y = back.b * (solid.left + halfWidth) + back.d * (solid.top + halfHeight) + back.f;
    const reachX = Math.abs(back.a) * halfWidth + Math.abs(back.c) * halfHeight + MAX_RADIUS + 1;
    const reachY = Math.abs(back.b) * halfWidth + Math.abs(back.d) * halfHeight + MAX_RADIUS + 1;
    window.set(pixelOf(x - reachX), pixelOf(y - reachY), pixelOf(x + reachX), pixelOf(y + reachY));
    const left = Math.max(root.left, window.left) >> shift;
    const right = Math.min(root.right, window.right) >> shift;
    const bottom = Math.min(root.bottom, window.bottom) >> shift;
    for (let chunkY = Math.max(root.top, window.top) >> shift; chunkY <= bottom; chunkY++) {
      for (let chunkX = left; chunkX <= right; chunkX++) {
        const groups = outline.groupsAt(chunkX, chunkY);
        this.left = chunkX << shift;
        this.top = chunkY << shift;
        fixed.cornerX = toFixed(this.a * this.left + this.c * this.top + this.e);
        fixed.cornerY = toFixed(this.b * this.left + this.d * this.top + this.f);
        this.insideCount = this.nearCount = 0;
        let count = RETRY;
        while (count === RETRY) count = this.cull(groups, wantsAll ? -1 : 0);
        if (count === 0) continue;
        for (let i = 0; i < count; i++) {
          const at = kept[i];
          if (at & 1) this.listCorners(groups[at - 1], groups[at]);
          else while (this.sortEdges(groups[at], groups[at + 1]) === RETRY);
        }
        visitor.visit(this);
      }
    }
  }

  /** Fills `kept`, and returns its length. This loop and those below count by arithmetic, to leave no branch to guess. */
  private cull(groups: Int32Array, wantsAll: number): number {
    const { field, window, pace } = this;
    const { xPerColumn: a, yPerColumn: b, xPerRow: c, yPerRow: d, cornerX, cornerY } = this.fixed;
    const e = (cornerX - ((a + c) >> 1)) | 0;
    const f = (cornerY - ((b + d) >> 1)) | 0;
    const left = window.left - this.left;
    const top = window.top - this.top;
    const right = window.right - this.left;
    const bottom = window.bottom - this.top;
    let count = 0;
    for (let at = 0, end = groups.length | 0; at < end; at = (at + 2) | 0) {
      const head = groups[at];
      if ((head | wantsAll) >= 0) break;
      const u = columnOf(middleOf(head));
      const v = rowOf(middleOf(head));
      if (((u - left) | (v - top) | (right - u) | (bottom - v)) < 0) continue;
      const column = (Math.imul(a, u) + Math.imul(c, v) + e) >> FRACTION_BITS;
      const row = (Math.imul(b, u) + Math.imul(d, v) + f) >> FRACTION_BITS;
      const distance = field.peek(column, row);
      if (distance === 0) return fill(field, column, row);
      const reach = (Math.imul(radiusOf(head), pace) + Math.ceil(16 * FIELD_STEPS * HALF_DIAGONAL)) >> 4;
      kept[count] = at | ((distance + reach) >>> 31);
      count = (count + 1 + ((reach - distance) >> 31)) | 0;
    }
    return count;
  }

  private listCorners(head: number, edges: number): void {
    let { insideCount } = this;
    for (let left = lastIndexOf(head), vertex = startOf(head), rest = edges; left >= 0; left--, rest >>= 4) {
      const edge = vertex | (rest & 15);
      insideCorners[insideCount] = edge;
      insideCount = (insideCount + ((edge & CORNER) >> 2)) | 0;
      vertex = endOf(edge);
    }
    this.insideCount = insideCount;
  }

  /** Each edge is listed a turn late, since either of its ends can settle it. */
  private sortEdges(head: number, edges: number): number {
    const { field, edgeReach } = this;
    const { xPerColumn: a, yPerColumn: b, xPerRow: c, yPerRow: d, cornerX: e, cornerY: f } = this.fixed;
    let { insideCount, nearCount } = this;
    let last = 0;
    let wasInside = 0;
    let wasNear = 0;
    for (let left = lastIndexOf(head), vertex = startOf(head), rest = edges; left >= 0; left--, rest >>= 4) {
      const edge = vertex | (rest & 15);
      const u = columnOf(edge);
      const v = rowOf(edge);
      const column = (Math.imul(a, u) + Math.imul(c, v) + e) >> FRACTION_BITS;
      const row = (Math.imul(b, u) + Math.imul(d, v) + f) >> FRACTION_BITS;
      const distance = field.peek(column, row);
      if (distance === 0) return fill(field, column, row);
      const isInside = (distance + edgeReach) >>> 31;
      const isNear = 1 + ((edgeReach - distance) >> 31) - isInside;
      insideCorners[insideCount] = nearEdges[nearCount] = last;
      insideCount = (insideCount + ((wasInside | (wasNear & isInside)) & (last >> 2))) | 0;
      nearCount = (nearCount + (wasNear & isNear)) | 0;
      last = edge;
      wasInside = isInside;
      wasNear = isNear;
      vertex = endOf(edge);
    }
    insideCorners[insideCount] = nearEdges[nearCount] = last;
    this.insideCount = insideCount + (wasInside & (last >> 2));
    this.nearCount = nearCount + wasNear;
    return 0;
  }
}

function fill(field: SignedField, column: number, row: number): number {
  field.at(column, row);
  return RETRY;
}

function toFixed(coordinate: number): number {
  return ((Math.abs(coordinate) < FAR ? coordinate : FAR) * ONE) | 0;
}
