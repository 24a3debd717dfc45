// The ways that colliders really took since the last step, where `move` took them round things. A collider's parts
// were off their straight lines by just as much as it was off its own.

import type { RowsView } from "../colliders/rows";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { CONTINUOUS, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { MAX_MOVE_CORNERS } from "../limits";
import { copySet, withRoom } from "../lists";
import { Corners } from "../pairwise/time-of-impact/corners";

/** The moves of one collider, since the last step and since it was last teleported. */
export class Way {
  /** x and y of the origin at each corner, in order. */
  points = new Float64Array(16);
  length = 0;
  /** Whether its first corners were forgotten. */
  isCut = false;
  /** The ids of what blocked it, held it up or was stepped out of. It cannot have crossed those. */
  readonly blockers = new Set<number>();

  constructor(readonly epoch: number) {}

  add(x: number, y: number): void {
    if (this.length === 2 * MAX_MOVE_CORNERS) {
      this.points.copyWithin(0, MAX_MOVE_CORNERS, this.length);
      this.length = MAX_MOVE_CORNERS;
      this.isCut = true;
    }
    const { length } = this;
    const points = withRoom(this.points, length + 2);
    const lastX = length < 4 ? 0 : points[length - 2] - points[length - 4];
    const lastY = length < 4 ? 0 : points[length - 1] - points[length - 3];
    const dx = x - points[Math.max(length - 2, 0)];
    const dy = y - points[Math.max(length - 1, 1)];
    const goesOn = length >= 4 && lastX * dy === lastY * dx && lastX * dx + lastY * dy >= 0;
    if (!goesOn) this.length += 2;
    points[this.length - 2] = x;
    points[this.length - 1] = y;
    this.points = points;
  }
}

export class MoveLog {
  private readonly bySlot = new Map<number, Way>();
  /** During a step, under the ids of the movers and of their parts. */
  readonly corners = new Map<number, Corners>();
  private readonly blockers = new Map<number, ReadonlySet<number>>();

  /** The way to add a move to, or null if neither the mover nor any of its parts is continuous. */
  open(colliders: Colliders, slot: number): Way | null {
    const { ids, flags, epochs, continuous, links } = colliders.rows;
    let isKept = (flags[slot] & CONTINUOUS) !== 0;
    if (!isKept && continuous > 0 && links > 0) {
      const { items, count } = colliders.partsOf(ids[slot]);
      for (let i = 0; i < count; i++) isKept ||= (flags[colliders.slotOf(items[i])] & CONTINUOUS) !== 0;
    }
    if (!isKept) return null;
    if (this.bySlot.get(slot)?.epoch !== epochs[slot]) this.bySlot.set(slot, new Way(epochs[slot]));
    return this.bySlot.get(slot) as Way;
  }

  /** Whether one of the two, or a parent of it, was blocked by the other. */
  excuses(first: number, second: number): boolean {
    const { blockers } = this;
    return blockers.size > 0 && (blockers.get(first)?.has(second) || blockers.get(second)?.has(first)) === true;
  }

  beginStep(colliders: Colliders): void {
    const { bySlot, corners, blockers } = this;
    this.clearStep();
    if (bySlot.size === 0) return;
    const { ids, epochs, parents } = colliders.rows;
    for (const [slot, way] of bySlot) {
      if (ids[slot] < 0 || epochs[slot] !== way.epoch) continue;
      // One that came back to its start has no mark yet, and so no start.
      colliders.refit(slot);
      blockers.set(ids[slot], way.blockers);
      const found = cornersOf(way, colliders.rows, slot);
      if (found !== null) corners.set(ids[slot], found);
    }
    // A part follows the nearest above it that has moved.
    const movers = new Set(blockers.keys());
    for (const mover of movers) {
      const { items, count } = colliders.partsOf(mover);
      for (let i = 0; i < count; i++) {
        const [part, parent] = [items[i], parents[items[i]] - 1];
        if (movers.has(part)) continue;
        blockers.set(part, blockers.get(parent) as ReadonlySet<number>);
        if (!corners.has(parent)) continue;
        corners.set(part, corners.get(parent) as Corners);
        if (colliders.slotOf(part) !== NO_SLOT) colliders.refit(colliders.slotOf(part));
      }
    }
  }

  copy(from: MoveLog): void {
    this.clear();
    if (from.bySlot.size === 0) return;
    for (const [slot, { epoch, points, length, isCut, blockers }] of from.bySlot) {
      const way = Object.assign(new Way(epoch), { points: points.slice(0, length), length, isCut });
      copySet(way.blockers, blockers);
      this.bySlot.set(slot, way);
    }
  }

  clear(): void {
    if (this.bySlot.size > 0) this.bySlot.clear();
    this.clearStep();
  }

  private clearStep(): void {
    if (this.blockers.size === 0) return;
    this.blockers.clear();
    this.corners.clear();
  }
}

/** Null for a straight way. */
function cornersOf({ points, length, isCut }: Way, { starts, placements }: RowsView, slot: number): Corners | null {
  const row = slot << ROW_SHIFT;
  const motion = {
    dx: placements[row + ROW_X] - starts[row + ROW_X],
    dy: placements[row + ROW_Y] - starts[row + ROW_Y],
  };
  const fromStart = isCut ? [] : [0, 0];
  for (let i = 0; i < length; i++) fromStart.push(points[i] - starts[row + ROW_X + (i & 1)]);
  fromStart.push(motion.dx, motion.dy);
  const corners = new Corners(fromStart, motion);
  return corners.count > 0 ? corners : null;
}
