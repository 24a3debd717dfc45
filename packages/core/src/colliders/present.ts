// Colliders as questions and moves see them: as the game has them now, if the space follows the game.
//
// Nothing is stored, so a question changes no later answer. The hash knows only where a collider was last read. But
// however that one turns or flips, and if it goes no farther than MAX_UNREAD_MOTION, it stays within its reach of that
// place, and a search finds it there. One that has left its reach is seen as it was read.

import { BOX_SHIFT, ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y, SENSOR } from "../layout";
import { MAX_ROUNDING, MAX_UNREAD_MOTION } from "../limits";
import type { Mask } from "../mask/mask";
import { Box, isVoid } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import type { Placed, Placement } from "../transform/placed";
import { storePlacement } from "../transform/placed";
import { Rows } from "./rows";
import type { Colliders } from "./table";

/** Where the game keeps its colliders. */
export interface PresentSource {
  /** Returns `out`, null for a collider that has a bad value now, or undefined for one that the game does not keep there. */
  read(slot: number, out: Placement): Placement | null | undefined;
  /** Undefined if it does not know. */
  isSensor(slot: number): boolean | undefined;
}

/** A little over the diagonal of a square. */
const DIAGONAL = 1.42;

export class Present {
  source: PresentSource | null = null;
  /** Its boxes are scratch, for whoever files colliders under their bounds. */
  readonly bounds = new Rows();
  private readonly bound = new Box();
  private readonly fresh = new Float64Array(1 << ROW_SHIFT);

  constructor(readonly colliders: Colliders) {}

  /** Null for one that sits out. With `anywhere`, it is seen as it is even after a jump. */
  see(slot: number, out: Placement, anywhere = false): Placement | null {
    const now = this.source?.read(slot, out);
    if (now === null) return null;
    return now === undefined || !(anywhere || this.isInReach(slot, now)) ? this.colliders.read(slot, out) : now;
  }

  /** `see`, but null also for one that has no area. */
  seeSolid(slot: number, out: Placement, anywhere = false): Placement | null {
    const placed = this.see(slot, out, anywhere);
    return placed === null || isVoid(placed) ? null : placed;
  }

  hasJumped(slot: number, scratch: Placement): boolean {
    const now = this.source?.read(slot, scratch);
    return now !== null && now !== undefined && !this.isInReach(slot, now);
  }

  isSensor(slot: number): boolean {
    return this.source?.isSensor(slot) ?? (this.colliders.rows.flags[slot] & SENSOR) !== 0;
  }

  /** A box that holds all of it that can be seen: its own, or the square around its reach. The record is reused. */
  boundOf(slot: number): Box {
    const { boxes, placements } = this.colliders.rows;
    const { bound } = this;
    const at = slot << BOX_SHIFT;
    if (this.source === null) return bound.set(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    const reach = this.reachOf(slot) + MAX_ROUNDING;
    bound.minX = placements[(slot << ROW_SHIFT) + ROW_X] - reach;
    bound.minY = placements[(slot << ROW_SHIFT) + ROW_Y] - reach;
    bound.maxX = placements[(slot << ROW_SHIFT) + ROW_X] + reach;
    bound.maxY = placements[(slot << ROW_SHIFT) + ROW_Y] + reach;
    return bound;
  }

  /** How far from its origin, as that was last read, any of it can be seen. */
  private reachOf(slot: number): number {
    const { placements } = this.colliders.rows;
    const row = slot << ROW_SHIFT;
    return radiusOf(this.colliders.maskOf(slot), placements, row) + DIAGONAL * leewayOf(placements, row);
  }

  private isInReach(slot: number, now: Placed): boolean {
    const { placements } = this.colliders.rows;
    const { fresh } = this;
    const row = slot << ROW_SHIFT;
    storePlacement(now, fresh, 0);
    let differences = +(now.mask !== this.colliders.maskOf(slot));
    for (let i = 0; i < fresh.length; i++) differences |= +(fresh[i] !== placements[row + i]);
    if (differences === 0) return true;
    const dx = fresh[ROW_X] - placements[row + ROW_X];
    const dy = fresh[ROW_Y] - placements[row + ROW_Y];
    return (
      Math.max(Math.abs(dx), Math.abs(dy)) <= leewayOf(placements, row) &&
      lengthOf(dx, dy) + radiusOf(now.mask, fresh, 0) <= this.reachOf(slot)
    );
  }
}

/** How far the placement that starts at `row` may go along each axis. */
function leewayOf(rows: Readonly<Float64Array>, row: number): number {
  const across = rows[row] * rows[row] + rows[row + 1] * rows[row + 1];
  const down = rows[row + 2] * rows[row + 2] + rows[row + 3] * rows[row + 3];
  return MAX_UNREAD_MOTION * Math.sqrt(Math.min(across, down));
}

/** From its origin to the farthest corner of the frame. */
export function radiusOf({ width, height }: Mask, rows: Readonly<Float64Array>, row: number): number {
  // The corners lie at the frame's middle, plus or minus half of either diagonal.
  const acrossX = (rows[row] * width) / 2;
  const acrossY = (rows[row + 1] * width) / 2;
  const downX = (rows[row + 2] * height) / 2;
  const downY = (rows[row + 3] * height) / 2;
  const x = rows[row + ROW_E] - rows[row + ROW_X] + acrossX + downX;
  const y = rows[row + ROW_F] - rows[row + ROW_Y] + acrossY + downY;
  const fallX = acrossX + downX;
  const fallY = acrossY + downY;
  const riseX = acrossX - downX;
  const riseY = acrossY - downY;
  const falling = fallX * fallX + fallY * fallY + 2 * Math.abs(x * fallX + y * fallY);
  const rising = riseX * riseX + riseY * riseY + 2 * Math.abs(x * riseX + y * riseY);
  return Math.sqrt(x * x + y * y + (falling + rising + Math.abs(falling - rising)) / 2);
}
