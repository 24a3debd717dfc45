// Gathers the colliders that a question must look at: those in a box, along a path, or around a point.
//
// Along a path, each grid is read piece by piece, each row where the path crosses it, and no further than the nearest hit.
// So a path costs what it passes, and not its length. Around a point, the search goes in rings, each twice as wide as the last.
//
// While the space follows a game, colliders are searched for under their reaches. That never shows: a candidate is handed
// on as it is now, and only if its box is then where the question is.

import type { Present } from "../colliders/present";
import type { RowsView } from "../colliders/rows";
import type { Motion, Point } from "../geometry";
import { BOX_SHIFT, KEY_PERIOD, STRIP } from "../layout";
import { MAX_MOTION, MAX_ROUNDING } from "../limits";
import { IntList, withRoom } from "../lists";
import { Box } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import type { Placed, Placement } from "../transform/placed";
import { createPlacement } from "../transform/placed";
import type { Broadphase } from "./broadphase";
import { type Asker, bucketOf, type Grid, keyOf } from "./grid";
import { ALL_LAYERS, FEW, hasLayers, QueryGrids } from "./query-grids";
import { SlotHeap } from "./slot-heap";
import type { Tier } from "./tier";
import type { TierStack } from "./tiers";

/** What can be told of a collider from its row. */
export interface SlotFilter {
  /** Grids that hold none of these are passed over. */
  readonly layers: number;
  /** Whether the game's code runs during the search, and may ask questions of its own. */
  readonly callsGame: boolean;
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
const BOXES_PER_PIECE = 6;
/** In place of 1 / speed, for a path that does not move along an axis. */
const STILL = 1e200;
/** Searching a run of cells costs as much as looking at about this many entries. */
const SEARCH_COST = 8;
/** The inner radius of the first ring, which is below every gap. */
const CENTRE = -1;

export class Candidates {
  private readonly rows: RowsView;
  private readonly stack: TierStack;
  private readonly grids: QueryGrids;
  private readonly probe: Asker = { boxes: new Float64Array(4), entries: new Int32Array(2) };
  private readonly found = new IntList();
  private readonly box = new Box();
  private readonly near = new IntList();
  /** By slot: the last path that met it. */
  private metIn = new Float64Array(0);
  private paths = 0;
  private paceX = STILL;
  private paceY = STILL;
  /** A stretch of a path, as fractions. */
  private from = 0;
  private to = 0;
  /** How many more runs of a grid's cells a path may read. */
  private runsLeft = 0;
  /** Those that have yet to be visited, by when a path comes to their boxes, or by their distance from a point. */
  private readonly waiting = new SlotHeap();

  private readonly visited = createPlacement();
  private readonly own = new Box();
  private readonly wider = new Box();

  constructor(
    private readonly broadphase: Broadphase,
    private readonly present: Present,
  ) {
    this.rows = broadphase.colliders.rows;
    this.stack = broadphase.stack;
    this.grids = new QueryGrids(broadphase, present);
  }

  /** Comes first in each question. Nothing is filed after it, so that holds for questions inside a `where` too. */
  prepare(filter: SlotFilter): void {
    const { broadphase } = this;
    broadphase.colliders.noticeEdits();
    if (this.stack.pending.count <= MAX_PENDING) return;
    if (filter.callsGame || hasLayers(broadphase.pendingLayers, filter.layers)) broadphase.filePending();
  }

  /** Replaces the list's items by the slots that may be seen in a box, each once. A visitor may call it. */
  nearBox(box: Box, layers: number, out: IntList): IntList {
    const { tiers } = this.stack;
    this.listPending(box, layers, out);
    for (let level = 0; level < tiers.length; level++) {
      const tier = tiers[level];
      for (let i = 0; i < tier.gridCount; i++) {
        const grid = this.grids.narrow(tier, tier.grids[i], layers);
        if (grid !== null) this.addFrom(tier, grid, box, out);
      }
    }
    return out;
  }

  /** Whether the filter admits a collider that has area, and whose box meets this one. If so, `out` is its placement. */
  seeIn(box: Box, filter: SlotFilter, slot: number, out: Placement): boolean {
    if (!filter.admits(slot)) return false;
    return this.present.seeSolid(slot, out) !== null && this.own.around(out).meets(box);
  }

  /** Visits those near a moving box, roughly in the order in which it comes to them. */
  alongPath(cast: CastInput): void {
    const { tiers, pending } = this.stack;
    const { layers } = cast.filter;
    this.paths++;
    this.paceX = paceOf(cast.motion.dx);
    this.paceY = paceOf(cast.motion.dy);
    this.waiting.count = 0;
    if (this.metIn.length < this.rows.slotCount) this.metIn = withRoom(this.metIn, this.rows.slotCount);
    if (hasLayers(this.broadphase.pendingLayers, layers)) this.walkList(pending, null, cast);
    for (let level = 0; level < tiers.length; level++) {
      const tier = tiers[level];
      for (let i = 0; i < tier.gridCount; i++) {
        const grid = this.grids.narrow(tier, tier.grids[i], layers);
        if (grid === null) continue;
        if (grid.slots.count <= FEW || !this.walkGrid(tier, grid, cast)) this.walkList(grid.slots, tier, cast);
      }
    }
  }

  /** Visits them in the order of their boxes' distance from the point. */
  aroundPoint(query: PointQuery): void {
    const { waiting } = this;
    waiting.count = 0;
    this.listPending(this.boxAround(query, Infinity), query.filter.layers, this.near);
    this.enqueue(query, CENTRE, Infinity);
    for (let inner = CENTRE, outer = this.firstRadius(query); inner < query.horizon; inner = outer, outer *= 2) {
      if (!this.searchRing(query, inner, outer)) outer = Infinity;
      while (waiting.count > 0 && waiting.leastKey <= Math.min(outer, query.horizon)) {
        const slot = waiting.pop();
        const placed = this.present.seeSolid(slot, this.visited);
        if (placed !== null) query.visit(slot, placed);
      }
    }
  }

  /** Whether a slot of a tier, or without one a pending slot, is still there, and on one of these layers. */
  private isListed(slot: number, tier: Tier | null, layers: number): boolean {
    if (!hasLayers(this.rows.layers[slot], layers)) return false;
    return tier === null ? this.rows.ids[slot] >= 0 : this.stack.homes[slot] === tier.number;
  }

  private listPending(box: Box, layers: number, out: IntList): void {
    out.count = 0;
    if (hasLayers(this.broadphase.pendingLayers, layers)) this.addFromList(this.stack.pending, null, box, layers, out);
  }

  private addFromList({ items, count }: IntList, tier: Tier | null, box: Box, layers: number, out: IntList): void {
    for (let i = 0; i < count; i++) {
      if (this.isListed(items[i], tier, layers) && this.present.boundOf(items[i]).meets(box)) out.push(items[i]);
    }
  }

  private addFrom(tier: Tier, grid: Grid, box: Box, out: IntList): void {
    if (grid.slots.count <= FEW) {
      this.addFromList(grid.slots, tier, box, ALL_LAYERS, out);
      return;
    }
    const found = grid.clearForSearch(this.found);
    this.wider.set(box.minX, box.minY, box.maxX, box.maxY).grow(this.marginOf(grid)).store(this.probe.boxes, 0);
    grid.search(this.probe, 0, 1, found);
    for (let i = 0; i < found.count; i += 2) {
      if (this.stack.homes[found.items[i]] === tier.number) out.push(found.items[i]);
    }
  }

  private marginOf({ margin }: Grid): number {
    return this.present.source === null ? 0 : margin;
  }

  private walkList({ items, count }: IntList, tier: Tier | null, cast: CastInput): void {
    for (let i = 0; i < count; i++) {
      const slot = items[i];
      if (!this.isListed(slot, tier, cast.filter.layers) || this.metIn[slot] === this.paths) continue;
      if (this.clipTo(this.present.boundOf(slot), cast)) this.waiting.push(slot, this.from);
    }
    this.to = 1;
    this.visitWaiting(cast);
  }

  /** Returns false if it gave up, since looking at every member is cheaper than the rest of the way. */
  private walkGrid(tier: Tier, grid: Grid, cast: CastInput): boolean {
    const { box, motion } = cast;
    const across = Math.abs(motion.dx) / (grid.width + box.maxX - box.minX);
    const down = Math.abs(motion.dy) / (grid.height + box.maxY - box.minY);
    const stride = BOXES_PER_PIECE / Math.max(across, down);
    grid.sort();
    this.from = 0;
    this.to = 1;
    if (stride < 1) {
      const extent = grid.extent();
      if (!this.clipTo(this.own.set(extent[0], extent[1], extent[2], extent[3]).grow(this.marginOf(grid)), cast))
        return true;
    }
    this.box.set(box.minX, box.minY, box.maxX, box.maxY).grow(MAX_ROUNDING + this.marginOf(grid));
    this.runsLeft = Math.min(grid.slots.count, KEY_PERIOD) / 2;
    for (let from = this.from, end = this.to; from <= cast.horizon; ) {
      const to = Math.min(from + stride, end);
      this.from = from;
      this.to = Math.min(to, cast.horizon);
      if (!this.listRows(grid, motion)) return false;
      this.enqueueCrossed(tier, grid, motion);
      this.to = to === end ? 1 : to;
      this.visitWaiting(cast);
      if (to === end) break;
      from = to;
    }
    return true;
  }

  /** Lists the entries of the cells that `box` comes near in the stretch, in `found`. Returns false if they are too many. */
  private listRows(grid: Grid, { dx, dy }: Motion): boolean {
    const { starts, entries, columnsPerUnit, rowsPerUnit, hashShift } = grid;
    const { from, to, box } = this;
    // A box has its entry in the cell of its top left corner.
    const minX = (box.minX - grid.width) * columnsPerUnit;
    const maxX = box.maxX * columnsPerUnit;
    const minY = (box.minY - grid.height) * rowsPerUnit;
    const maxY = box.maxY * rowsPerUnit;
    const speedX = dx * columnsPerUnit;
    const speedY = dy * rowsPerUnit;
    const paceY = paceOf(speedY);
    const top = Math.floor(minY + speedY * (dy < 0 ? to : from));
    const bottom = Math.floor(maxY + speedY * (dy < 0 ? from : to));
    const { found } = this;
    found.count = 0;
    found.reserve(grid.slots.count + 1);
    const { items } = found;
    let count = 0;
    for (let row = top; row <= bottom; row++) {
      // When the box is level with this row.
      const arrival = (paceY > 0 ? row - maxY : row + 1 - minY) * paceY;
      const departure = (paceY > 0 ? row + 1 - minY : row - maxY) * paceY;
      const first = Math.max(arrival, from);
      const last = Math.min(departure, to);
      const left = Math.floor(minX + speedX * (dx < 0 ? last : first));
      const width = Math.floor(maxX + speedX * (dx < 0 ? first : last)) - left + 1;
      this.runsLeft -= 1 + Math.abs(width) / STRIP;
      if (!(this.runsLeft >= 0)) return false;
      for (let column = left | 0, cells = width | 0; cells > 0; ) {
        const run = Math.min(cells, STRIP - (column & (STRIP - 1)));
        const bucket = bucketOf(column, row | 0, hashShift);
        const key = keyOf(column, row | 0);
        // Every entry is written down, and kept by moving on: a branch here would be a coin toss.
        for (let entry = starts[bucket], end = starts[bucket + run]; entry < end; entry++) {
          items[count] = entry;
          count += +(entries[2 * entry + 1] === key);
        }
        cells -= run;
        column = (column + run) | 0;
      }
    }
    found.count = count;
    return true;
  }

  /** Of the entries in `found`, those that `box` meets on its way, and that have not been met before, go on to wait. */
  private enqueueCrossed(tier: Tier, { boxes, entries, margin }: Grid, { dx, dy }: Motion): void {
    const { box, metIn, paths, found, paceX, paceY } = this;
    const { homes } = this.stack;
    const nearX = paceX > 0 ? 0 : 2;
    const nearY = paceY > 0 ? 1 : 3;
    const frontX = paceX > 0 ? box.maxX : box.minX;
    const backX = paceX > 0 ? box.minX : box.maxX;
    const frontY = paceY > 0 ? box.maxY : box.minY;
    const backY = paceY > 0 ? box.minY : box.maxY;
    // A reach is the disc inside its box. All these are doubled, and scaled by the motion's length.
    const length = this.present.source === null || margin > 0 ? Infinity : lengthOf(dx, dy) + 1 / Math.sqrt(STILL);
    const breadth = Math.abs(dy) * (box.maxX - box.minX) + Math.abs(dx) * (box.maxY - box.minY);
    const middleX = box.minX + box.maxX;
    const middleY = box.minY + box.maxY;
    for (let i = 0; i < found.count; i++) {
      const at = found.items[i] << BOX_SHIFT;
      const enterX = (boxes[at + nearX] - frontX) * paceX;
      const enterY = (boxes[at + nearY] - frontY) * paceY;
      const exitX = (boxes[at + (nearX ^ 2)] - backX) * paceX;
      const exitY = (boxes[at + (nearY ^ 2)] - backY) * paceY;
      const isAlong = +(enterX <= 1) & +(enterY <= 1) & +(exitX >= 0) & +(exitY >= 0);
      const aside = (boxes[at] + boxes[at + 2] - middleX) * dy - (boxes[at + 1] + boxes[at + 3] - middleY) * dx;
      const isBeside = +(Math.abs(aside) > (boxes[at + 2] - boxes[at]) * length + breadth);
      if ((isAlong & +(enterX <= exitY) & +(enterY <= exitX) & ~isBeside) === 0) continue;
      const slot = entries[at >> 1];
      if (homes[slot] !== tier.number || metIn[slot] === paths) continue;
      metIn[slot] = paths;
      this.waiting.push(slot, Math.max(enterX, enterY));
    }
  }

  /** Visits those that the cast comes to by the end of the stretch. */
  private visitWaiting(cast: CastInput): void {
    const { waiting, present, to } = this;
    while (waiting.count > 0 && waiting.leastKey <= to) {
      if (waiting.leastKey > cast.horizon) {
        waiting.count = 0;
        return;
      }
      const slot = waiting.pop();
      if (!cast.filter.admits(slot)) continue;
      const placed = present.seeSolid(slot, this.visited);
      if (placed !== null && this.clipTo(this.own.around(placed), cast) && this.from <= cast.horizon)
        cast.visit(slot, placed);
    }
  }

  /** Sets the stretch to that in which the cast's box meets another. Returns whether there is one. */
  private clipTo(other: Box, { box }: CastInput): boolean {
    const { paceX, paceY } = this;
    const left = (other.minX - box.maxX - MAX_ROUNDING) * paceX;
    const right = (other.maxX - box.minX + MAX_ROUNDING) * paceX;
    const top = (other.minY - box.maxY - MAX_ROUNDING) * paceY;
    const bottom = (other.maxY - box.minY + MAX_ROUNDING) * paceY;
    this.from = Math.max(paceX > 0 ? left : right, paceY > 0 ? top : bottom, 0);
    this.to = Math.min(paceX > 0 ? right : left, paceY > 0 ? bottom : top, 1);
    return this.from <= this.to;
  }

  /** The size of the boxes in the fullest grid. */
  private firstRadius({ filter }: PointQuery): number {
    let radius = 1;
    let most = 0;
    for (const tier of this.stack.tiers) {
      for (let i = 0; i < tier.gridCount; i++) {
        const grid = this.grids.narrow(tier, tier.grids[i], filter.layers);
        if (grid === null) continue;
        const { slots, width, height } = grid;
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
        const grid = this.grids.narrow(tier, tier.grids[i], query.filter.layers);
        if (grid === null || (inner !== CENTRE && isReadWhole(tier.grids[i], inner))) continue;
        const radius = isReadWhole(tier.grids[i], outer) ? Infinity : outer;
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
      const { minX, minY, maxX, maxY } = this.present.boundOf(near.items[i]);
      const gap = lengthOf(Math.max(minX - x, x - maxX, 0), Math.max(minY - y, y - maxY, 0));
      if (gap > inner && gap <= reach) waiting.push(near.items[i], gap);
    }
    near.count = 0;
  }
}

/** The fraction of a motion that one unit of way takes. */
function paceOf(speed: number): number {
  return Math.abs(speed) * STILL > 1 ? 1 / speed : STILL;
}

/** Once a ring would cost a grid about as much as reading all of its boxes, that grid is read instead. Ask the tier's own grid, since a copy may take its place between two rings. */
function isReadWhole(grid: Grid, radius: number): boolean {
  return SEARCH_COST * grid.costOf(2 * radius, 2 * radius) >= grid.slots.count;
}
