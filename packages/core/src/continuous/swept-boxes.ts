// The boxes under which colliders are filed while a space holds continuous ones.
//
// A continuous collider's box covers its path, and so does that of any other which went no farther than its
// own size. One that went farther keeps its own box, or a world that scrolls would pair everything with
// everything. Its path is compared with the continuous colliders alone. The box of one that turned or took a
// detour is first widened by how far it left its straight line.

import type { Broadphase, PairSink } from "../broadphase/broadphase";
import { NO_SLOT, type RowsView } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import { BOX_SHIFT, CHANGED, CONTINUOUS, JUMPED, ROW_SHIFT, ROW_X, ROW_Y, VOID } from "../layout";
import { INDEX_BITS } from "../limits";
import { IntList, type Numbers, withRoom } from "../lists";
import { Box } from "../transform/bounds";
import type { CornerLog } from "./corners";
import { readMotion, type Trajectory } from "./trajectory";

export class SweptBoxes {
  /** The slots that went far, and are not covered. */
  private readonly far = new IntList();
  private readonly continuous = new IntList();
  /** A motion that most colliders share. Only differences of motion matter, so paths are drawn without it. */
  private readonly drift = { dx: 0, dy: 0 };
  private readonly motion = { dx: 0, dy: 0 };
  private readonly path = new Box();
  private farBoxes = new Float64Array(0);
  /** The ids whose pairs may touch by crossing alone. The next step looks at them again. */
  readonly swept = new IntList();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly trajectory: Trajectory,
    private readonly sweepsTurns: boolean,
    private readonly cornerLog: CornerLog,
  ) {}

  /** Before a step's colliders are filed. Returns whether any pair can cross. */
  cover(): boolean {
    const { colliders, swept, far, drift } = this;
    const { rows } = colliders;
    this.refitSwept();
    swept.count = far.count = drift.dx = drift.dy = 0;
    if (rows.continuous === 0) return false;
    this.coverPaths();
    if (2 * far.count > rows.size && this.findDrift()) {
      for (let slot = 0; slot < rows.slotCount; slot++) if (rows.ids[slot] >= 0) colliders.refit(slot);
      swept.count = far.count = 0;
      this.coverPaths();
    }
    this.coverContinuous();
    return swept.count > 0;
  }

  /** Gives the sink the pairs of a continuous collider and one that went far, but for those whose filed boxes meet. */
  pairFar(sink: PairSink): void {
    const { far } = this;
    if (far.count === 0) return;
    const { boxes, slotCount } = this.colliders.rows;
    this.farBoxes = withRoom(this.farBoxes, slotCount << BOX_SHIFT);
    for (let i = 0; i < far.count; i++) this.pathOf(far.items[i], boxes).store(this.farBoxes, far.items[i]);
    this.listContinuous();
    this.broadphase.pairLists(far, this.farBoxes, this.continuous, {
      take: (pairs) => sink.take(this.dropFiled(pairs)),
    });
  }

  private refitSwept(): void {
    const { colliders, swept } = this;
    const { marks, slots } = colliders.rows;
    for (let i = 0; i < swept.count; i++) {
      const id = swept.items[i];
      if ((marks[id] & CHANGED) === 0 && slots[id] !== 0) colliders.refit(slots[id] - 1);
    }
  }

  private coverPaths(): void {
    const { colliders } = this;
    const { byId } = this.cornerLog;
    if (this.sweepsTurns) {
      const { items, count } = colliders.rows.marked;
      for (let i = 0; i < count; i++) if (!byId.has(items[i])) this.widen(colliders.slotOf(items[i]));
    }
    if (byId.size > 0) for (const id of byId.keys()) this.widen(colliders.slotOf(id));
    coverShortPaths(colliders.rows, this.drift, this.swept, this.far);
  }

  private widen(slot: number): void {
    const { colliders, trajectory } = this;
    if (slot === NO_SLOT || (trajectory.set(slot).turn === null && trajectory.corners === undefined)) return;
    trajectory.fit(this.path).store(colliders.rows.boxes, slot);
    // The others are listed for their motion.
    if (trajectory.motion.dx === this.drift.dx && trajectory.motion.dy === this.drift.dy)
      this.swept.push(colliders.rows.ids[slot]);
  }

  /** Takes the mean of the far motions as the drift, if most are near it. Whole numbers add up alike in any order. */
  private findDrift(): boolean {
    const { colliders, far, drift, motion } = this;
    let sumX = 0;
    let sumY = 0;
    let length = 0;
    for (let i = 0; i < far.count; i++) {
      const { dx, dy } = readMotion(colliders.rows, far.items[i], motion);
      sumX += Math.round(dx);
      sumY += Math.round(dy);
      length += Math.abs(Math.round(dx)) + Math.abs(Math.round(dy));
    }
    if (Math.abs(sumX) + Math.abs(sumY) <= 0.75 * length) return false;
    let rest = 0;
    for (let i = 0; i < far.count; i++) {
      const { dx, dy } = readMotion(colliders.rows, far.items[i], motion);
      rest += Math.round(Math.abs(dx - sumX / far.count) + Math.abs(dy - sumY / far.count));
    }
    if (2 * rest > length) return false;
    drift.dx = sumX / far.count;
    drift.dy = sumY / far.count;
    return true;
  }

  private coverContinuous(): void {
    const { colliders, far } = this;
    const { flags, boxes } = colliders.rows;
    const { items, count } = far;
    far.count = 0;
    for (let i = 0; i < count; i++) {
      const slot = items[i];
      if ((flags[slot] & CONTINUOUS) !== 0) this.pathOf(slot, boxes).store(colliders.rows.boxes, slot);
      else if ((flags[slot] & VOID) === 0) items[far.count++] = slot;
    }
  }

  private listContinuous(): void {
    const { flags, slotCount } = this.colliders.rows;
    this.continuous.count = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      if ((flags[slot] & (CONTINUOUS | VOID)) === CONTINUOUS) this.continuous.push(slot);
    }
  }

  private pathOf(slot: number, boxes: Numbers): Box {
    const { drift, path } = this;
    const motion = readMotion(this.colliders.rows, slot, this.motion);
    const dx = motion.dx - drift.dx;
    const dy = motion.dy - drift.dy;
    const at = slot << BOX_SHIFT;
    path.minX = boxes[at] - Math.max(dx, 0);
    path.minY = boxes[at + 1] - Math.max(dy, 0);
    path.maxX = boxes[at + 2] - Math.min(dx, 0);
    path.maxY = boxes[at + 3] - Math.min(dy, 0);
    return path;
  }

  private dropFiled(pairs: IntList): IntList {
    const { boxes } = this.colliders.rows;
    const { items, count } = pairs;
    pairs.count = 0;
    for (let i = 0; i < count; i += 2) {
      const p = items[i] << BOX_SHIFT;
      const q = items[i + 1] << BOX_SHIFT;
      const meetsX = boxes[p] < boxes[q + 2] && boxes[q] < boxes[p + 2];
      if (meetsX && boxes[p + 1] < boxes[q + 3] && boxes[q + 1] < boxes[p + 3]) continue;
      items[pairs.count++] = items[i];
      items[pairs.count++] = items[i + 1];
    }
    return pairs;
  }
}

/**
 * Lists the ids of all that travelled, apart from `drift`. It stretches the boxes of those that went no farther
 * than their own size back over their paths, and lists the slots of the others in `far`.
 */
function coverShortPaths(rows: RowsView, drift: Motion, travelled: IntList, far: IntList): void {
  const { slots, marks, marked, boxes, placements, starts } = rows;
  const { items, count } = marked;
  travelled.reserve(count);
  for (let i = 0; i < count; i++) {
    const id = items[i] & INDEX_BITS;
    if (slots[id] === 0) continue;
    const slot = (slots[id] - 1) & INDEX_BITS;
    const hasTravelled = (marks[id] & (CHANGED | JUMPED)) === CHANGED;
    const dx = (hasTravelled ? placements[(slot << ROW_SHIFT) + ROW_X] - starts[2 * slot] : 0) - drift.dx;
    const dy = (hasTravelled ? placements[(slot << ROW_SHIFT) + ROW_Y] - starts[2 * slot + 1] : 0) - drift.dy;
    if (dx === 0 && dy === 0) continue;
    travelled.items[travelled.count++] = id;
    const box = slot << BOX_SHIFT;
    if (Math.abs(dx) + Math.abs(dy) > boxes[box + 2] - boxes[box] + (boxes[box + 3] - boxes[box + 1])) {
      far.push(slot);
    } else {
      boxes[box + 2 * +(dx < 0)] -= dx;
      boxes[box + 2 * +(dy < 0) + 1] -= dy;
    }
  }
}
