// Continuous colliders: what they crossed on their way from the last step's place to this one's.
//
// A pair with a continuous member is swept, each along its own trajectory. What was not there is not hit: for a
// collider that is new in this step, an older one has been where it is now all along.

import type { Broadphase } from "../broadphase/broadphase";
import type { Colliders } from "../colliders/table";
import { CONTINUOUS, NEW } from "../layout";
import { TimeOfImpact, type Times } from "../pairwise/time-of-impact/search";
import { Trajectory } from "../pairwise/time-of-impact/trajectory";
import type { ImpactRecords } from "./impacts";
import { Paths } from "./paths";
import { type PathCoverer, SweptBoxes } from "./swept-boxes";

/** A faster way through most paths. It gives the same bits. */
export interface PathKernel extends PathCoverer {
  /** `TimeOfImpact.find` for two slots, or undefined. Where `newness` is below 0 the mover stands, and above 0 the target. */
  findImpact(mover: number, target: number, newness: number, isLeaving: boolean, times: Times): boolean | undefined;
}

export class Continuous {
  /** With `boxes.swept`, it is all that lasts. */
  readonly paths: Paths;
  readonly boxes: SweptBoxes;
  /** Whether any pair can cross in this step. */
  isActive = false;
  private kernel: PathKernel | null = null;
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

  beginStep(kernel: PathKernel | null): void {
    this.kernel = kernel;
    this.paths.moves.beginStep(this.colliders);
    this.isActive = this.boxes.cover(kernel);
  }

  endStep(): void {
    this.paths.poses.advance();
    this.paths.moves.clear();
  }

  /**
   * How far through the step two met on their ways, or -1. Two that are `leaving` an overlap meet only once they have
   * been apart. For two that are apart again, `passes` takes a record.
   */
  sweep(slotA: number, slotB: number, isLeaving: boolean, passes: ImpactRecords | null): number {
    const { paths, mover, target, search } = this;
    const { ids, roots, flags, marks } = this.colliders.rows;
    if (roots[slotA] === roots[slotB] || paths.moves.excuses(ids[slotA], ids[slotB])) return -1;
    const aMoves = ((flags[slotA] & CONTINUOUS) - (flags[slotB] & CONTINUOUS) || ids[slotB] - ids[slotA]) > 0;
    const moverSlot = aMoves ? slotA : slotB;
    const targetSlot = aMoves ? slotB : slotA;
    const newness = (marks[ids[moverSlot]] & NEW) - (marks[ids[targetSlot]] & NEW);
    const meets = this.kernel?.findImpact(moverSlot, targetSlot, newness, isLeaving, search.times);
    if (meets === false) return -1;
    if (meets && passes === null) return search.times.fraction;
    paths.trajectoryOf(moverSlot, mover, newness < 0);
    paths.trajectoryOf(targetSlot, target, newness > 0);
    if (!meets && (goTogether(mover, target) || !search.find(mover, target, isLeaving))) return -1;
    passes?.add(ids[moverSlot], ids[targetSlot]).set(search.times, mover, target);
    return search.times.fraction;
  }
}

function goTogether(a: Trajectory, b: Trajectory): boolean {
  return (
    a.isShift && b.isShift && a.corners === b.corners && a.motion.dx === b.motion.dx && a.motion.dy === b.motion.dy
  );
}
