// Colliders as questions and moves see them: as the game has them now, if the space follows the game.
//
// Nothing is stored, so a question changes no later answer. The hash knows only where a collider was last read. But
// however that one turns or flips, and if it goes no farther than MAX_UNREAD_MOTION, it stays within its reach of that
// place, and a search finds it by looking so much farther. One that has left its reach is seen as it was read.

import { SENSOR } from "../layout";
import { MAX_UNREAD_MOTION } from "../limits";
import { isVoid } from "../transform/bounds";
import { lengthOf } from "../transform/matrix";
import type { Placed, Placement } from "../transform/placed";
import { createPlacement, pixelSize } from "../transform/placed";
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
  private readonly last = createPlacement();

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

  /** How far from its origin, as that was last read, any of it can be seen. */
  reachOf(slot: number): number {
    const last = this.colliders.read(slot, this.last);
    return radiusOf(last) + DIAGONAL * MAX_UNREAD_MOTION * pixelSize(last);
  }

  private isInReach(slot: number, now: Placed): boolean {
    const reach = this.reachOf(slot);
    const dx = now.x - this.last.x;
    const dy = now.y - this.last.y;
    return (
      Math.max(Math.abs(dx), Math.abs(dy)) <= MAX_UNREAD_MOTION * pixelSize(this.last) &&
      lengthOf(dx, dy) + radiusOf(now) <= reach
    );
  }
}

/** From the origin to the farthest corner of the frame. */
function radiusOf({ mask: { width, height }, matrix: { a, b, c, d, e, f }, x, y }: Placed): number {
  let square = 0;
  for (let corner = 0; corner < 4; corner++) {
    const dx = e - x + (corner & 1 ? a * width : 0) + (corner & 2 ? c * height : 0);
    const dy = f - y + (corner & 1 ? b * width : 0) + (corner & 2 ? d * height : 0);
    square = Math.max(square, dx * dx + dy * dy);
  }
  return Math.sqrt(square);
}
