// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// A pair with a continuous member is swept, that member against the other, each along its own trajectory.
// Whether the two overlap now is left to the narrowphase, as for any other pair.

import type { Broadphase } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import { CONTINUOUS } from "../layout";
import { revisionOf } from "../mask/revision";
import { solidsOverlap } from "../pairwise/overlaps";
import { SweepSearch } from "../pairwise/sweep";
import { TimeOfImpact } from "../pairwise/time-of-impact/search";
import { copyPlacement, createPlacement, translate } from "../transform/placed";
import { CornerLog } from "./corners";
import type { ImpactRecord } from "./impacts";
import { PoseHistory } from "./poses";
import { SweptBoxes } from "./swept-boxes";
import { Trajectory } from "./trajectory";

export class Continuous {
  /** With `boxes.swept`, these two are all that lasts of it. */
  readonly poses: PoseHistory | null;
  readonly corners = new CornerLog();
  readonly boxes: SweptBoxes;
  /** Whether any pair can cross in this step. */
  isActive = false;
  /** After `findImpact`: when in the step, and whether the two overlapped from the start. */
  fraction = 0;
  startedInside = false;
  private moverId = 0;
  private targetId = 0;
  private readonly mover: Trajectory;
  private readonly target: Trajectory;
  private readonly turning = new TimeOfImpact();
  private readonly straight = new SweepSearch();
  /** The mover at the start of a leg, and its motion, both as seen from the target. */
  private readonly moving = createPlacement();
  private readonly motion: Motion = { dx: 0, dy: 0 };
  private readonly moverOffset: Motion = { dx: 0, dy: 0 };
  private readonly targetOffset: Motion = { dx: 0, dy: 0 };

  constructor(
    private readonly colliders: Colliders,
    broadphase: Broadphase,
    sweepTurns: boolean,
  ) {
    this.poses = sweepTurns ? new PoseHistory() : null;
    this.mover = new Trajectory(colliders, this.poses, this.corners);
    this.target = new Trajectory(colliders, this.poses, this.corners);
    this.boxes = new SweptBoxes(colliders, broadphase, this.mover, sweepTurns, this.corners);
  }

  /** Whether every path of this step is one straight line, with no turn. */
  get arePathsStraight(): boolean {
    return this.poses === null && this.corners.bySlot.size === 0;
  }

  beginStep(): void {
    this.corners.measure(this.colliders);
    this.isActive = this.boxes.cover();
  }

  /** While the marks still stand. */
  endStep(): void {
    this.poses?.advance(this.colliders.rows);
    this.corners.clear();
  }

  /** Whether the two met on their ways. */
  findImpact(slotA: number, slotB: number): boolean {
    const { mover, target, turning } = this;
    const { ids, roots, flags } = this.colliders.rows;
    if (roots[slotA] === roots[slotB] || this.blocked(slotA, slotB) || this.blocked(slotB, slotA)) return false;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    this.moverId = ids[aMoves ? slotA : slotB];
    this.targetId = ids[aMoves ? slotB : slotA];
    mover.set(aMoves ? slotA : slotB);
    target.set(aMoves ? slotB : slotA);
    if (mover.turn === null && target.turn === null) return this.sweepLegs();
    if (!turning.find(mover, target)) return false;
    this.fraction = turning.impact.fraction;
    this.startedInside = turning.impact.startedInside;
    return true;
  }

  /** Fills in what `findImpact` has just found. */
  record(out: ImpactRecord): ImpactRecord {
    const { mover, target, turning } = this;
    out.moverId = this.moverId;
    out.targetId = this.targetId;
    out.fraction = this.fraction;
    out.isPass = !solidsOverlap(mover.end, target.end);
    if (!out.isPass) return out;
    out.movingPixels = revisionOf(mover.end.mask);
    out.targetPixels = revisionOf(target.end.mask);
    if (mover.turn === null && target.turn === null) {
      out.setPass(this.moving, target.end, this.motion, this.straight.impact);
      target.offsetAt(this.fraction, out.offset);
    } else {
      out.setPass(turning.moving, turning.target, turning.approach, turning.impact);
      out.offset.dx = out.offset.dy = -0;
    }
    return out;
  }

  /** Between one corner and the next both go straight, so one is swept by the difference of their motions. */
  private sweepLegs(): boolean {
    const { mover, target, straight, moving, motion, moverOffset, targetOffset } = this;
    let x = target.motion.dx - mover.motion.dx;
    let y = target.motion.dy - mover.motion.dy;
    for (let from = 0, to = 0, isFirst = true; from < 1; from = to) {
      to = Math.min(mover.cornerAfter(from), target.cornerAfter(from));
      mover.offsetAt(to, moverOffset);
      target.offsetAt(to, targetOffset);
      motion.dx = moverOffset.dx - targetOffset.dx - x;
      motion.dy = moverOffset.dy - targetOffset.dy - y;
      if (motion.dx === 0 && motion.dy === 0) continue;
      straight.limit = Infinity;
      if (straight.find(translate(copyPlacement(mover.end, moving), x, y), motion, target.end)) {
        this.startedInside = isFirst && straight.impact.startedInside;
        this.fraction = this.startedInside ? 0 : from + (to - from) * straight.impact.fraction;
        return true;
      }
      x = moverOffset.dx - targetOffset.dx;
      y = moverOffset.dy - targetOffset.dy;
      isFirst = false;
    }
    return false;
  }

  /** Whether a move of one met the other as a blocker, and so cannot have crossed it. */
  private blocked(moverSlot: number, otherSlot: number): boolean {
    const { bySlot } = this.corners;
    return bySlot.size > 0 && bySlot.get(moverSlot)?.blockers.has(this.colliders.rows.ids[otherSlot]) === true;
  }
}
