// The record of each pair that passed through each other in a step. Its point and normal are worked out only when asked for.

import { maskAt } from "../mask/edits";
import type { Revision } from "../mask/revision";
import { revisionOf } from "../mask/revision";
import { treeOf } from "../mask/tree";
import type { Contact } from "../pairwise/contact";
import { Hit } from "../pairwise/hit";
import { Times } from "../pairwise/time-of-impact/search";
import { describeImpact } from "../pairwise/time-of-impact/touch";
import { Trajectory } from "../pairwise/time-of-impact/trajectory";
import { NO_MASK } from "../transform/placed";

export class ImpactRecord {
  moverId = 0;
  targetId = 0;
  readonly times = new Times();
  readonly mover = new Trajectory();
  readonly target = new Trajectory();
  moverPixels: Revision | null = null;
  targetPixels: Revision | null = null;

  set(
    times: Times,
    mover: Trajectory,
    target: Trajectory,
    moverPixels = revisionOf(mover.end.mask),
    targetPixels = revisionOf(target.end.mask),
  ): void {
    this.times.copy(times);
    this.mover.copy(mover);
    this.target.copy(target);
    this.moverPixels = moverPixels;
    this.targetPixels = targetPixels;
  }
}

export class ImpactRecords {
  /** The first `count` are in use. */
  readonly items: ImpactRecord[] = [];
  count = 0;

  add(moverId: number, targetId: number): ImpactRecord {
    this.items[this.count] ??= new ImpactRecord();
    const record = this.items[this.count++];
    record.moverId = moverId;
    record.targetId = targetId;
    return record;
  }

  /** Spare records must not keep masks alive. */
  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const record = this.items[i];
      record.mover.end.mask = record.target.end.mask = NO_MASK;
      record.moverPixels = record.targetPixels = record.mover.corners = record.target.corners = null;
    }
    this.count = 0;
  }

  copy(from: ImpactRecords): void {
    this.clear();
    for (let i = 0; i < from.count; i++) {
      const { moverId, targetId, times, mover, target, moverPixels, targetPixels } = from.items[i];
      this.add(moverId, targetId).set(times, mover, target, moverPixels as Revision, targetPixels as Revision);
    }
  }
}

const scratch = Object.freeze({ mover: new Trajectory(), target: new Trajectory(), hit: new Hit() });

/** A pass as the contact of the collider `id` with the other. */
export function describePass(record: ImpactRecord, id: number, out: Contact): Contact {
  const mover = asItWas(record.mover, record.moverPixels as Revision, scratch.mover);
  const target = asItWas(record.target, record.targetPixels as Revision, scratch.target);
  const hit = describeImpact(mover, target, record.times, scratch.hit);
  const sign = record.moverId === id ? 1 : -1;
  out.x = hit.x;
  out.y = hit.y;
  out.normalX = 0 + sign * hit.normalX;
  out.normalY = 0 + sign * hit.normalY;
  out.depth = 0;
  return out;
}

function asItWas(trajectory: Trajectory, pixels: Revision, out: Trajectory): Trajectory {
  out.copy(trajectory).end.mask = maskAt(trajectory.end.mask, pixels);
  treeOf(out.end.mask);
  return out;
}
