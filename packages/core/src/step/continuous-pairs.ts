// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// While a space holds any, everything that moved is filed under the box of its whole path. A pair with
// a continuous member is then swept, that member against the other, by the difference of their motions.

import { CONTINUOUS } from "../colliders/options";
import { CHANGED, type Colliders, NO_SLOT, REMOVED } from "../colliders/table";
import { IntList, withRoom } from "../lists";
import type { Contact } from "../query/contact";
import { Hit } from "../query/hit";
import { solidsOverlap } from "../query/overlaps";
import { Surface } from "../query/surface";
import { locateSweepHit, SweepSearch } from "../query/sweep";
import { createPlacement, translate } from "../transform/placed";
import { type Events, findTouching } from "./events";
import type { PairList } from "./pair-list";

/** A record: the mover's id, the target's, the fraction, whether they are apart again, then x, y and the normal. */
const RECORD = 8;

export class ContinuousPairs {
  /** The last step's records, with the record of each event or -1; and the records of the step under way. */
  private records = new Float64Array(0);
  private recordOf = new Int32Array(0);
  private count = 0;
  private nextRecords = new Float64Array(0);
  private nextCount = 0;
  /** Ids whose boxes were widened. Their pairs may touch by crossing alone, so the next step looks at them again. */
  private readonly widened = new IntList();

  private readonly search = new SweepSearch();
  private readonly surface = new Surface();
  private readonly hit = new Hit();
  private readonly mover = createPlacement();
  private readonly target = createPlacement();
  private readonly motion = { dx: 0, dy: 0 };
  private readonly targetMotion = { dx: 0, dy: 0 };

  constructor(
    private readonly colliders: Colliders,
    private readonly events: Events,
  ) {}

  /** Before a step's colliders are filed. Returns whether any pair can cross. */
  prepare(): boolean {
    const { colliders, widened } = this;
    for (let i = 0; i < widened.count; i++) {
      const id = widened.items[i];
      const slot = colliders.slotOf(id);
      if (slot !== NO_SLOT && (colliders.marks[id] & CHANGED) === 0) colliders.refresh(slot);
    }
    widened.count = 0;
    this.nextCount = 0;
    if (colliders.continuous > 0) this.widenBoxes();
    return widened.count > 0;
  }

  /** Takes the pairs of slots that have a continuous member out of the batch, and adds those that met to `found`. */
  takeMoving(pairs: IntList, found: PairList): void {
    const { colliders } = this;
    const { items, count } = pairs;
    found.reserve(count >> 1);
    pairs.count = 0;
    for (let i = 0; i < count; i += 2) {
      const a = items[i];
      const b = items[i + 1];
      if (((colliders.flags[a] | colliders.flags[b]) & CONTINUOUS) === 0) {
        pairs.push(a);
        pairs.push(b);
      } else {
        const overlap = solidsOverlap(colliders.read(a, this.mover), colliders.read(b, this.target));
        found.offer(colliders.ids[a], colliders.ids[b], +(this.cross(a, b, overlap) || overlap));
      }
    }
  }

  /** Whether the two crossed. `overlap` says whether they do now. */
  private cross(slotA: number, slotB: number, overlap: boolean): boolean {
    const { colliders, motion, targetMotion, search, hit } = this;
    const { ids, flags } = colliders;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    const moverSlot = aMoves ? slotA : slotB;
    const targetSlot = aMoves ? slotB : slotA;
    colliders.readMotion(moverSlot, motion);
    colliders.readMotion(targetSlot, targetMotion);
    motion.dx -= targetMotion.dx;
    motion.dy -= targetMotion.dy;
    if (motion.dx === 0 && motion.dy === 0) return false;

    const mover = translate(colliders.read(moverSlot, this.mover), -motion.dx, -motion.dy);
    const target = colliders.read(targetSlot, this.target);
    search.limit = Infinity;
    if (!search.find(mover, motion, target)) return false;
    const { impact } = search;
    if (impact.startedInside && this.overlappedLastStep(ids[slotA], ids[slotB])) return false;
    if (!overlap) {
      locateSweepHit(mover, target, impact, hit);
      this.surface.describe(target, impact, motion, hit);
    }
    const at = RECORD * this.nextCount++;
    this.nextRecords = withRoom(this.nextRecords, at + RECORD);
    const { nextRecords } = this;
    nextRecords[at] = ids[moverSlot];
    nextRecords[at + 1] = ids[targetSlot];
    nextRecords[at + 2] = impact.fraction;
    nextRecords[at + 3] = +!overlap;
    // The target was not yet where it is now.
    nextRecords[at + 4] = hit.x - targetMotion.dx * (1 - impact.fraction);
    nextRecords[at + 5] = hit.y - targetMotion.dy * (1 - impact.fraction);
    nextRecords[at + 6] = hit.normalX;
    nextRecords[at + 7] = hit.normalY;
    return true;
  }

  /** Once the step's events stand: gives them their fractions. */
  commit(): void {
    const { events, nextRecords: records } = this;
    this.nextRecords = this.records;
    this.records = records;
    this.count = this.nextCount;
    if (this.count === 0) return;
    this.recordOf = withRoom(this.recordOf, events.count).fill(-1, 0, events.count);
    for (let at = 0; at < RECORD * this.count; at += RECORD) {
      const event = findTouching(events, records[at] | 0, records[at + 1] | 0);
      events.fraction[event] = records[at + 2];
      this.recordOf[event] = at;
    }
  }

  /** Where the record is of a pair that passed through each other in the last step, or -1. */
  passOf(a: number, b: number): number {
    const event = this.count === 0 ? -1 : this.eventOf(a, b);
    const at = event < 0 ? -1 : this.recordOf[event];
    return at >= 0 && this.records[at + 3] === 1 ? at : -1;
  }

  /** A pass as the contact of `a` with the other. */
  readPass(at: number, a: number, out: Contact): Contact {
    const { records } = this;
    const sign = records[at] === a ? 1 : -1;
    out.x = records[at + 4];
    out.y = records[at + 5];
    out.normalX = 0 + sign * records[at + 6];
    out.normalY = 0 + sign * records[at + 7];
    out.depth = 0;
    return out;
  }

  private overlappedLastStep(a: number, b: number): boolean {
    return this.eventOf(a, b) >= 0 && this.passOf(a, b) < 0;
  }

  /** The last step's Begin or Stay of these very colliders, and not of earlier holders of their ids. */
  private eventOf(a: number, b: number): number {
    const { marks } = this.colliders;
    return ((marks[a] | marks[b]) & REMOVED) === 0 ? findTouching(this.events, a, b) : -1;
  }

  private widenBoxes(): void {
    const { colliders, motion, widened } = this;
    const { boxes, marked } = colliders;
    for (let i = 0; i < marked.count; i++) {
      const slot = colliders.slotOf(marked.items[i]);
      if (slot === NO_SLOT) continue;
      const { dx, dy } = colliders.readMotion(slot, motion);
      if (dx === 0 && dy === 0) continue;
      boxes[4 * slot + (dx > 0 ? 0 : 2)] -= dx;
      boxes[4 * slot + (dy > 0 ? 1 : 3)] -= dy;
      widened.push(marked.items[i]);
    }
  }
}
