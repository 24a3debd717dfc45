// The boxes under which colliders are filed while a space holds continuous ones.
//
// Each box is first widened by the collider's sway: how far a turn or a corner takes it off its straight line. A
// continuous collider's box then covers its path, and so does that of any other which went no farther than its own
// size. One that went farther keeps its own box, or a world that scrolls would pair everything with everything. Its
// path is compared with the continuous colliders alone.

import type { Broadphase, PairSink } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import {
  BOX_SHIFT,
  CHANGED,
  CONTINUOUS,
  JUMPED,
  MAX_RATE,
  MIRRORS,
  NEW,
  ROW_SHIFT,
  ROW_X,
  ROW_Y,
  START_FLAGS,
  VOID,
} from "../layout";
import type { Numbers } from "../lists";
import { IntList, type ListView, withRoom } from "../lists";
import { Trajectory } from "../pairwise/time-of-impact/trajectory";
import { Box } from "../transform/bounds";
import { Affine, lengthOf, normOf } from "../transform/matrix";
import type { Paths } from "./paths";

const DRIFT_SAMPLES = 64;

export interface PathCoverer {
  /** Covers the paths of the marked ids that it can, and lists those in `swept`. Returns the other ids. */
  coverPaths(drift: Motion, swept: IntList): ListView;
}

export class SweptBoxes {
  /** The ids whose pairs may touch by crossing alone. The next step looks at them again. */
  readonly swept = new IntList();
  /** The slots that went far, and are not covered; and by slot, the boxes around their paths. */
  private readonly far = new IntList();
  private farBoxes = new Float64Array(0);
  private readonly continuous = new IntList();
  /** A motion that most colliders share. Only differences of motion matter, so paths are drawn without it. */
  private readonly drift = { dx: 0, dy: 0 };
  private readonly motion = { dx: 0, dy: 0 };
  private readonly box = new Box();
  private readonly trajectory = new Trajectory();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly paths: Paths,
  ) {}

  /** Before a step's colliders are filed. Returns whether any pair can cross. */
  cover(kernel: PathCoverer | null): boolean {
    const { colliders, swept, far, drift } = this;
    const { rows } = colliders;
    this.refitSwept();
    swept.count = far.count = drift.dx = drift.dy = 0;
    if (rows.continuous === 0) return false;
    if (this.findDrift())
      for (let slot = 0; slot < rows.slotCount; slot++) if (rows.ids[slot] >= 0) colliders.refit(slot);
    this.farBoxes = withRoom(this.farBoxes, rows.slotCount << BOX_SHIFT);
    const { items, count } = kernel?.coverPaths(drift, swept) ?? rows.marked;
    for (let i = 0; i < count; i++) if (rows.slots[items[i]] !== 0) this.coverPath(rows.slots[items[i]] - 1);
    return swept.count > 0;
  }

  /** Gives the sink the pairs of a continuous collider and one that went far, but for those whose filed boxes meet. */
  pairFar(sink: PairSink): void {
    if (this.far.count === 0) return;
    this.listContinuous();
    this.broadphase.pairLists(this.far, this.farBoxes, this.continuous, {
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

  /** Takes the mean motion as the drift, if most colliders went far and are near it. Whole numbers add up alike in any order. */
  private findDrift(): boolean {
    const { drift, motion } = this;
    const { marked, size } = this.colliders.rows;
    if (2 * marked.count <= size || !this.mayDrift()) return false;
    let [sumX, sumY, length, count, rest] = [0, 0, 0, 0, 0];
    for (let i = 0; i < marked.count; i++) {
      if (!this.wentFar(marked.items[i])) continue;
      sumX += Math.floor(motion.dx + 0.5);
      sumY += Math.floor(motion.dy + 0.5);
      length += Math.floor(Math.abs(motion.dx) + Math.abs(motion.dy));
      count++;
    }
    for (let i = 0; i < marked.count; i++) {
      if (this.wentFar(marked.items[i]))
        rest += Math.floor(Math.abs(motion.dx - sumX / count) + Math.abs(motion.dy - sumY / count));
    }
    if (2 * count <= size || 2 * rest > length) return false;
    drift.dx = sumX / count;
    drift.dy = sumY / count;
    return true;
  }

  /** Whether those of a sample that went far did so mostly one way. */
  private mayDrift(): boolean {
    const { motion } = this;
    const { items, count } = this.colliders.rows.marked;
    let [sumX, sumY, length] = [0, 0, 0];
    for (let i = 0; i < count; i += Math.ceil(count / DRIFT_SAMPLES)) {
      if (!this.wentFar(items[i])) continue;
      sumX += motion.dx;
      sumY += motion.dy;
      length += Math.abs(motion.dx) + Math.abs(motion.dy);
    }
    return 3 * (Math.abs(sumX) + Math.abs(sumY)) > length;
  }

  /** Whether an id's origin went farther than its own size. If so, `motion` is set. */
  private wentFar(id: number): boolean {
    const { motion } = this;
    const { marks, slots, starts, placements, boxes } = this.colliders.rows;
    if (slots[id] === 0 || (marks[id] & JUMPED) !== 0) return false;
    const row = (slots[id] - 1) << ROW_SHIFT;
    const box = (slots[id] - 1) << BOX_SHIFT;
    motion.dx = placements[row + ROW_X] - starts[row + ROW_X];
    motion.dy = placements[row + ROW_Y] - starts[row + ROW_Y];
    return Math.abs(motion.dx) + Math.abs(motion.dy) > boxes[box + 2] - boxes[box] + (boxes[box + 3] - boxes[box + 1]);
  }

  private coverPath(slot: number): void {
    const { box, motion, drift } = this;
    const { ids, flags, marks, boxes } = this.colliders.rows;
    if ((flags[slot] & VOID) !== 0) return;
    const sways = this.fitSway(slot);
    const dx = motion.dx - drift.dx;
    const dy = motion.dy - drift.dy;
    // A new collider also meets the older ones as they stand, without the drift.
    const isNew = (marks[ids[slot]] & NEW) !== 0 && (motion.dx !== 0 || motion.dy !== 0);
    if (dx === 0 && dy === 0 && !sways && !isNew) return;
    this.swept.push(ids[slot]);
    const { minX, minY, maxX, maxY } = box;
    const isFar = Math.abs(dx) + Math.abs(dy) > maxX - minX + (maxY - minY) && (flags[slot] & CONTINUOUS) === 0;
    if (isFar) {
      box.store(boxes, slot);
      this.far.push(slot);
    }
    box.include(minX - dx, minY - dy).include(maxX - dx, maxY - dy);
    if (isNew) box.include(minX - motion.dx, minY - motion.dy).include(maxX - motion.dx, maxY - motion.dy);
    box.store(isFar ? this.farBoxes : boxes, slot);
  }

  /** Sets `motion`, and a `box` which covers the whole path when it is drawn back along that. Returns whether it sways. */
  private fitSway(slot: number): boolean {
    const { box, motion, paths, trajectory } = this;
    const { ids, parents, flags, boxes, starts, placements } = this.colliders.rows;
    const row = slot << ROW_SHIFT;
    const at = slot << BOX_SHIFT;
    box.set(boxes[at], boxes[at + 1], boxes[at + 2], boxes[at + 3]);
    motion.dx = motion.dy = 0;
    if (!paths.hasPath(slot)) return false;
    const rate = paths.sweepsTurns ? rateOf(starts, placements, row) : 0;
    const isPlain = rate <= MAX_RATE && ((starts[row + START_FLAGS] ^ flags[slot]) & MIRRORS) === 0;
    if (!isPlain || parents[ids[slot]] !== 0 || paths.moves.corners.has(ids[slot])) {
      paths.trajectoryOf(slot, trajectory).fit(box);
      Object.assign(motion, trajectory.motion);
      return !trajectory.isShift || trajectory.corners !== null;
    }
    const x = placements[row + ROW_X];
    const y = placements[row + ROW_Y];
    motion.dx = x - starts[row + ROW_X];
    motion.dy = y - starts[row + ROW_Y];
    // A point at r from the origin starts within rate × r of where it ends, and strays less than 0.7 × rate² × r from that chord.
    box.grow(
      rate * (1 + 0.7 * rate) * lengthOf(Math.max(x - box.minX, box.maxX - x), Math.max(y - box.minY, box.maxY - y)),
    );
    return rate > 0;
  }

  private listContinuous(): void {
    const { flags, slotCount } = this.colliders.rows;
    this.continuous.count = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      if ((flags[slot] & (CONTINUOUS | VOID)) === CONTINUOUS) this.continuous.push(slot);
    }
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

/** The most by which the start's matrix and the end's put a point apart, as a share of its distance from the origin. */
function rateOf(starts: Numbers, placements: Numbers, row: number): number {
  const a = placements[row];
  const b = placements[row + 1];
  const c = placements[row + 2];
  const d = placements[row + 3];
  const da = starts[row] - a;
  const db = starts[row + 1] - b;
  const dc = starts[row + 2] - c;
  const dd = starts[row + 3] - d;
  change.a = da * d - dc * b;
  change.b = db * d - dd * b;
  change.c = dc * a - da * c;
  change.d = dd * a - db * c;
  return normOf(change) / Math.abs(a * d - b * c);
}

const change = new Affine();
