// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// A pair with a continuous member is swept, each along its own trajectory. What was not there is not hit: for a
// collider that is new in this step, an older one has been where it is now all along.

import type { Broadphase } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import { CONTINUOUS, NEW } from "../layout";
import { TimeOfImpact } from "../pairwise/time-of-impact/search";
import { Trajectory } from "../pairwise/time-of-impact/trajectory";
import type { ImpactRecords } from "./impacts";
import { Paths } from "./paths";
import { SweptBoxes } from "./swept-boxes";

export class Continuous {
  /** With `boxes.swept`, it is all that lasts. */
  readonly paths: Paths;
  readonly boxes: SweptBoxes;
  /** Whether any pair can cross in this step. */
  isActive = false;
  private readonly mover = new Trajectory();
  private readonly target = new Trajectory();
  private readonly search = new TimeOfImpact();

  constructor(
    private readonly colliders: Colliders,
    broadphase: Broadphase,
    sweepTurns: boolean,
  ) {
    this.paths = new Paths(colliders, sweepTurns);
    this.boxes = new SweptBoxes(colliders, broadphase, this.paths);
  }

  beginStep(): void {
    this.paths.moves.beginStep(this.colliders);
    this.isActive = this.boxes.cover();
  }

  endStep(): void {
    this.paths.poses.advance();
    this.paths.moves.clear();
  }

  /**
   * Adds a record if the two met on their ways, and returns whether they did. Two that `overlapped` at the last step
   * meet only once they have been apart. Of two that `overlap` now, only the time is kept.
   */
  sweep(slotA: number, slotB: number, overlapped: boolean, overlap: boolean, out: ImpactRecords): boolean {
    const { paths, mover, target, search } = this;
    const { ids, roots, flags, marks } = this.colliders.rows;
    if (roots[slotA] === roots[slotB] || paths.moves.excuses(ids[slotA], ids[slotB])) return false;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    const moverSlot = aMoves ? slotA : slotB;
    const targetSlot = aMoves ? slotB : slotA;
    const newness = (marks[ids[moverSlot]] & NEW) - (marks[ids[targetSlot]] & NEW);
    paths.trajectoryOf(moverSlot, mover, newness < 0);
    paths.trajectoryOf(targetSlot, target, newness > 0);
    if (goTogether(mover, target) || !search.find(mover, target, overlapped)) return false;
    const record = out.add(ids[moverSlot], ids[targetSlot]);
    record.times.copy(search.times);
    if (!overlap) record.setPass(mover, target);
    return true;
  }
}

function goTogether(a: Trajectory, b: Trajectory): boolean {
  return (
    a.isShift && b.isShift && a.corners === b.corners && a.motion.dx === b.motion.dx && a.motion.dy === b.motion.dy
  );
}
