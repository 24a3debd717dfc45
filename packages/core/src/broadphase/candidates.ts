// Gathers the colliders that a question must look at: those in a box, along a path, or around a point.
//
// Along a path, each grid is searched piece by piece, and no further than the nearest hit so far. So a path costs
// what it passes, and not its length. Around a point, the search goes in rings, each twice as wide as the last.
//
// While the space follows a game, each grid is searched wider by its margin. That never shows: a candidate is handed on
// as it is now, and only if its box is then where the question is.

import type { Present } from "../colliders/present";
import type { RowsView } from "../colliders/rows";
import type { Motion, Point } from "../geometry";
import { BOX_SHIFT, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { MAX_MOTION, MAX_ROUNDING } from "../limits";
import { IntList, withRoom } from "../lists";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { createPlacement } from "../transform/placed";
import type { Broadphase } from "./broadphase";
import type { Asker, Grid } from "./grid";
import { SlotHeap } from "./slot-heap";
import type { Tier } from "./tier";
import type { TierStack } from "./tiers";

export const ALL_LAYERS = -1;

/** What can be told of a collider from its row. */
export interface SlotFilter {
  /** Grids that hold none of these are passed over. */
  readonly layers: number;
  admits(slot: number): boolean;
}

/** What a search along a path or around a point gives its candidates to. */
interface Visitor {
  readonly filter: SlotFilter;
  /** The fraction of the motion, or the distance, beyond which nothing matters. It may fall with each visit. */
  readonly horizon: number;
  /** The placement has area. It is reused by the next visit. */
  visit(slot: number, placed: Placed): void;
}

export interface CastInput extends Visitor {
  /** The box at the start, and its motion. */
  readonly box: Box;
  readonly motion: Motion;
}

export interface PointQuery extends Visitor, Readonly<Point> {}

/** A question looks through this many pending colliders rather than file them. */
const MAX_PENDING = 32;
/** A piece of a path is this many of a grid's boxes long. */
const BOXES_PER_PIECE = 3;
/** Searching a piece, or a run of cells, costs as much as looking at about this many entries. */
const SEARCH_COST = 8;
/** The inner radius of the first ring, which is below every gap. */
const CENTRE = -1;

export class Candidates {
  private readonly rows: RowsView;
  private readonly stack: TierStack;
  private readonly probe: Asker = { boxes: new Float64Array(4), entries: new Int32Array(2) };
  private readonly found = new IntList();
  private readonly box = new Box();
  private readonly near = new IntList();
  /** By slot: the last path that met it. */
  private metIn = new Float64Array(0);
  private paths = 0;
  /** A stretch of a path, as fractions. */
  private from = 0;
  private to = 0;
  /** Those around a point that have yet to be visited, by their boxes' distance. */
  private readonly waiting = new SlotHeap();

  private readonly visited = createPlacement();
  private readonly listed = createPlacement();
  private readonly own = new Box();

  constructor(
    private readonly broadphase: Broadphase,
    private readonly present: Present,
  ) {
    this.rows = broadphase.colliders.rows;
    this.stack = broadphase.stack;
  }

  /** Comes first in each question. */
  prepare(): void {
    this.broadphase.colliders.noticeEdits();
    if (this.stack.pending.count > MAX_PENDING) this.broadphase.filePending();
  }

  /** Replaces the list's items by the slots that have area and whose boxes meet this one, each once. A visitor may call it. */
  inBox(box: Box, filter: SlotFilter, out: IntList): IntList {
    const { items, count } = this.nearBox(box, filter.layers, out);
    out.count = 0;
    for (let i = 0; i < count; i++) {
      const placed = filter.admits(items[i]) ? this.present.seeSolid(items[i], this.listed) : null;
      if (placed !== null && this.own.around(placed).meets(box)) items[out.count++] = items[i];
    }
    return out;
  }

  /** The same for a caller who looks at each by itself: those that may be seen in the box. */
  nearBox(box: Box, layers: number, out: IntList): IntList {
    this.listPending(box, out);
    for (const tier of this.stack.tiers) {
      for (let i = 0; i < tier.gridCount; i++)
        if (hasLayers(tier.grids[i], layers)) this.addFrom(tier, tier.grids[i], box, out);
    }
    return out;
  }

  /** Visits those near a moving box, roughly in the order in which it comes to them. */
  alongPath(cast: CastInput): void {
    this.paths++;
    this.metIn = withRoom(this.metIn, this.rows.slotCount);
    this.from = 0;
    this.to = 1;
    this.listPending(this.sweptBox(cast), this.near);
    this.visitNear(cast);
    for (const tier of this.stack.tiers) {
      for (let i = 0; i < tier.gridCount; i++)
        if (hasLayers(tier.grids[i], cast.filter.layers)) this.walkGrid(tier, tier.grids[i], cast);
    }
  }

  /** Visits them in the order of their boxes' distance from the point. */
  aroundPoint(query: PointQuery): void {
    const { waiting } = this;
    waiting.count = 0;
    this.listPending(this.boxAround(query, Infinity), this.near);
    this.enqueue(query, CENTRE, Infinity);
    for (let inner = CENTRE, outer = this.firstRadius(); inner < query.horizon; inner = outer, outer *= 2) {
      if (!this.searchRing(query, inner, outer)) outer = Infinity;
      while (waiting.count > 0 && waiting.leastKey <= Math.min(outer, query.horizon)) {
        const slot = waiting.pop();
        const placed = this.present.seeSolid(slot, this.visited);
        if (placed !== null) query.visit(slot, placed);
      }
    }
  }

  /** A box that holds all of a collider that can be seen. The record is reused. */
  private boundOf(slot: number): Box {
    const { boxes, placements } = this.rows;
    const at = slot << BOX_SHIFT;
    if (this.present.source === null) return this.own.set(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    const x = placements[(slot << ROW_SHIFT) + ROW_X];
    const y = placements[(slot << ROW_SHIFT) + ROW_Y];
    return this.own.set(x, y, x, y).grow(this.present.reachOf(slot) + MAX_ROUNDING);
  }

  private marginOf(tier: Tier, grid: Grid): number {
    if (this.present.source === null) return 0;
    if (grid.margin >= 0) return grid.margin;
    const { boxes } = this.rows;
    const { items, count } = grid.slots;
    grid.margin = 0;
    for (let i = 0; i < count; i++) {
      if (this.stack.homes[items[i]] !== tier.number) continue;
      const { minX, minY, maxX, maxY } = this.boundOf(items[i]);
      const at = items[i] << BOX_SHIFT;
      grid.margin = Math.max(
        grid.margin,
        boxes[at] - minX,
        boxes[at + 1] - minY,
        maxX - boxes[at + 2],
        maxY - boxes[at + 3],
      );
    }
    return grid.margin;
  }

  private listPending(box: Box, out: IntList): void {
    const { items, count } = this.stack.pending;
    out.count = 0;
    for (let i = 0; i < count; i++)
      if (this.rows.ids[items[i]] >= 0 && this.boundOf(items[i]).meets(box)) out.push(items[i]);
  }

  private addFrom(tier: Tier, grid: Grid, { minX, minY, maxX, maxY }: Box, out: IntList): void {
    const margin = this.marginOf(tier, grid);
    const found = grid.clearForSearch(this.found);
    this.own.set(minX, minY, maxX, maxY).grow(margin).store(this.probe.boxes, 0);
    grid.search(this.probe, 0, 1, found);
    for (let i = 0; i < found.count; i += 2) {
      if (this.stack.homes[found.items[i]] === tier.number) out.push(found.items[i]);
    }
  }

  private walkGrid(tier: Tier, grid: Grid, cast: CastInput): void {
    const { box, motion } = cast;
    const across = Math.abs(motion.dx) / (grid.width + box.maxX - box.minX);
    const down = Math.abs(motion.dy) / (grid.height + box.maxY - box.minY);
    const stride = BOXES_PER_PIECE / Math.max(across, down);
    this.from = 0;
    this.to = 1;
    if (stride < 1) {
      const margin = this.marginOf(tier, grid);
      const extent = grid.extent();
      if (!this.clipTo(this.own.set(extent[0], extent[1], extent[2], extent[3]).grow(margin), cast)) return;
    }

    const end = this.to;
    // Past this many pieces it is cheaper to take the rest as one, and so look at every entry.
    let pieces = grid.slots.count / SEARCH_COST;
    for (let from = this.from; from <= cast.horizon; pieces--) {
      const to = pieces > 0 ? Math.min(from + stride, end) : end;
      this.from = from;
      this.to = to;
      this.near.count = 0;
      this.addFrom(tier, grid, this.sweptBox(cast), this.near);
      this.visitNear(cast);
      if (to === end) return;
      from = to;
    }
  }

  private visitNear(cast: CastInput): void {
    const { near, metIn, paths } = this;
    for (let i = 0; i < near.count; i++) {
      const slot = near.items[i];
      if (metIn[slot] === paths) continue;
      metIn[slot] = paths;
      if (!cast.filter.admits(slot) || !this.clipTo(this.boundOf(slot), cast) || this.from > cast.horizon) continue;
      const placed = this.present.seeSolid(slot, this.visited);
      if (placed !== null && this.clipTo(this.own.around(placed), cast) && this.from <= cast.horizon)
        cast.visit(slot, placed);
    }
  }

  /** The box around the cast's over the stretch. */
  private sweptBox({ box, motion: { dx, dy } }: CastInput): Box {
    const { from, to, box: piece } = this;
    piece.minX = box.minX + dx * (dx < 0 ? to : from) - MAX_ROUNDING;
    piece.minY = box.minY + dy * (dy < 0 ? to : from) - MAX_ROUNDING;
    piece.maxX = box.maxX + dx * (dx < 0 ? from : to) + MAX_ROUNDING;
    piece.maxY = box.maxY + dy * (dy < 0 ? from : to) + MAX_ROUNDING;
    return piece;
  }

  /** Sets the stretch to that in which the cast's box meets another. Returns whether there is one. */
  private clipTo(other: Box, { box, motion }: CastInput): boolean {
    this.from = 0;
    this.to = 1;
    for (let axis = 0; axis < 2; axis++) {
      const speed = axis === 0 ? motion.dx : motion.dy;
      const least = (axis === 0 ? other.minX - box.maxX : other.minY - box.maxY) - MAX_ROUNDING;
      const most = (axis === 0 ? other.maxX - box.minX : other.maxY - box.minY) + MAX_ROUNDING;
      if (speed !== 0) {
        this.from = Math.max(this.from, (speed > 0 ? least : most) / speed);
        this.to = Math.min(this.to, (speed > 0 ? most : least) / speed);
      } else if (least > 0 || most < 0) return false;
    }
    return this.from <= this.to;
  }

  /** The size of the boxes in the fullest grid. */
  private firstRadius(): number {
    let radius = 1;
    let most = 0;
    for (const { grids, gridCount } of this.stack.tiers) {
      for (let i = 0; i < gridCount; i++) {
        const { slots, width, height } = grids[i];
        if (slots.count > most) radius = Math.max(width, height);
        most = Math.max(most, slots.count);
      }
    }
    return radius;
  }

  /** Returns whether any grid may have more beyond the ring. */
  private searchRing(query: PointQuery, inner: number, outer: number): boolean {
    let hasMore = false;
    for (const tier of this.stack.tiers) {
      for (let i = 0; i < tier.gridCount; i++) {
        const grid = tier.grids[i];
        if (!hasLayers(grid, query.filter.layers) || (inner !== CENTRE && isReadWhole(grid, inner))) continue;
        const radius = isReadWhole(grid, outer) ? Infinity : outer;
        hasMore ||= radius === outer;
        this.addFrom(tier, grid, this.boxAround(query, radius), this.near);
        this.enqueue(query, inner, radius);
      }
    }
    return hasMore;
  }

  private boxAround({ x, y, horizon }: PointQuery, radius: number): Box {
    return this.box.set(x, y, x, y).grow(Math.min(radius, horizon, MAX_MOTION) + MAX_ROUNDING);
  }

  /** Empties `near`, and keeps those whose boxes begin in the ring. */
  private enqueue({ x, y, horizon, filter }: PointQuery, inner: number, outer: number): void {
    const { near, waiting } = this;
    const reach = Math.min(outer, horizon);
    for (let i = 0; i < near.count; i++) {
      if (!filter.admits(near.items[i])) continue;
      const { minX, minY, maxX, maxY } = this.boundOf(near.items[i]);
      const gap = lengthOf(Math.max(minX - x, x - maxX, 0), Math.max(minY - y, y - maxY, 0));
      if (gap > inner && gap <= reach) waiting.push(near.items[i], gap);
    }
    near.count = 0;
  }
}

/** A question that names no layers also sees colliders that are on none. */
function hasLayers({ summary }: Grid, layers: number): boolean {
  return layers === ALL_LAYERS || (summary.layers & layers) !== 0;
}

/** Once a ring would cost a grid about as much as reading all of its boxes, that grid is read instead. */
function isReadWhole(grid: Grid, radius: number): boolean {
  return SEARCH_COST * grid.costOf(2 * radius, 2 * radius) >= grid.slots.count;
}
