// The colliders near the path of a moving box, roughly in the order in which it comes to them.
//
// Each grid is searched piece by piece along the stretch of the path that lies within it, and no
// further than the nearest hit so far. So a path costs what it passes, and not its length.

import type { RowsView } from "../colliders/rows";
import type { Motion } from "../geometry";
import { MAX_ROUNDING } from "../limits";
import { IntList, type Numbers, withRoom } from "../lists";
import { Box } from "../transform/bounds";
import type { Broadphase } from "./broadphase";
import type { Grid } from "./grid";
import type { Tier } from "./tier";

export interface Traveller {
  /** The box at the start, and its motion. */
  readonly box: Box;
  readonly motion: Motion;
  /** The fraction of the motion beyond which nothing matters. */
  readonly horizon: number;
  visit(slot: number): void;
}

/** A piece is this many of a grid's boxes long. */
const BOXES_PER_PIECE = 3;
/** Searching a piece costs as much as looking at about this many entries. */
const PIECE_COST = 8;

export class PathCandidates {
  private readonly piece = new Box();
  private readonly near = new IntList();
  /** By slot: the last walk that met it. */
  private metIn = new Float64Array(0);
  private walks = 0;
  /** A stretch of the motion, as fractions. */
  private from = 0;
  private to = 0;

  constructor(
    private readonly rows: RowsView,
    private readonly broadphase: Broadphase,
  ) {}

  walk(traveller: Traveller): void {
    const { broadphase, near } = this;
    this.walks++;
    this.metIn = withRoom(this.metIn, this.rows.slotCount);
    this.from = 0;
    this.to = 1;
    near.count = 0;
    broadphase.collectPending(this.sweptBox(traveller), near);
    this.visitNear(traveller);
    for (const tier of broadphase.tiers) {
      for (let i = 0; i < tier.gridCount; i++) this.walkGrid(tier, tier.grids[i], traveller);
    }
  }

  private walkGrid(tier: Tier, grid: Grid, traveller: Traveller): void {
    const { box, motion } = traveller;
    const across = Math.abs(motion.dx) / (grid.width + box.maxX - box.minX);
    const down = Math.abs(motion.dy) / (grid.height + box.maxY - box.minY);
    const stride = BOXES_PER_PIECE / Math.max(across, down);
    this.from = 0;
    this.to = 1;
    if (stride < 1 && !this.clipTo(grid.extent(), 0, traveller)) return;

    const end = this.to;
    // Past this many pieces it is cheaper to take the rest as one, and so look at every entry.
    let pieces = grid.slots.count / PIECE_COST;
    for (let from = this.from; from <= traveller.horizon; pieces--) {
      const to = pieces > 0 ? Math.min(from + stride, end) : end;
      this.from = from;
      this.to = to;
      this.near.count = 0;
      this.broadphase.collectFrom(tier, grid, this.sweptBox(traveller), this.near);
      this.visitNear(traveller);
      if (to === end) return;
      from = to;
    }
  }

  private visitNear(traveller: Traveller): void {
    const { near, metIn, walks } = this;
    for (let i = 0; i < near.count; i++) {
      const slot = near.items[i];
      if (metIn[slot] === walks) continue;
      metIn[slot] = walks;
      if (this.clipTo(this.rows.boxes, slot, traveller) && this.from <= traveller.horizon) traveller.visit(slot);
    }
  }

  /** The box around the traveller's over the stretch. */
  private sweptBox({ box, motion: { dx, dy } }: Traveller): Box {
    const { from, to, piece } = this;
    piece.minX = box.minX + dx * (dx < 0 ? to : from) - MAX_ROUNDING;
    piece.minY = box.minY + dy * (dy < 0 ? to : from) - MAX_ROUNDING;
    piece.maxX = box.maxX + dx * (dx < 0 ? from : to) + MAX_ROUNDING;
    piece.maxY = box.maxY + dy * (dy < 0 ? from : to) + MAX_ROUNDING;
    return piece;
  }

  /** Sets the stretch to that in which the traveller's box meets the `index`th of `boxes`. Returns whether there is one. */
  private clipTo(boxes: Numbers, index: number, { box, motion }: Traveller): boolean {
    this.from = 0;
    this.to = 1;
    for (let axis = 0; axis < 2; axis++) {
      const speed = axis === 0 ? motion.dx : motion.dy;
      const least = boxes[4 * index + axis] - (axis === 0 ? box.maxX : box.maxY) - MAX_ROUNDING;
      const most = boxes[4 * index + axis + 2] - (axis === 0 ? box.minX : box.minY) + MAX_ROUNDING;
      if (speed !== 0) {
        this.from = Math.max(this.from, (speed > 0 ? least : most) / speed);
        this.to = Math.min(this.to, (speed > 0 ? most : least) / speed);
      } else if (least > 0 || most < 0) return false;
    }
    return this.from <= this.to;
  }
}
