// The record of each continuous pair that met in a step. Its point and normal are worked out only when asked for.

import type { Motion } from "../geometry";
import { maskAt } from "../mask/edits";
import type { Revision } from "../mask/revision";
import { treeOf } from "../mask/tree";
import type { Contact } from "../pairwise/contact";
import { Hit, Impact } from "../pairwise/hit";
import { describeHit } from "../pairwise/sweep";
import { copyPlacement, createPlacement, NO_MASK, type Placed, type Placement } from "../transform/placed";

export class ImpactRecord {
  moverId = 0;
  targetId = 0;
  fraction = 0;
  /** Whether the two are apart again. Only then is the rest filled in. */
  isPass = false;
  /** The two as they met, with the pixels that they had; the way that the mover came; and what it hit. */
  readonly moving = createPlacement();
  readonly target = createPlacement();
  movingPixels: Revision | null = null;
  targetPixels: Revision | null = null;
  readonly approach: Motion = { dx: 0, dy: 0 };
  readonly impact = new Impact();
  /** From `target` to where the target really was. */
  readonly offset: Motion = { dx: 0, dy: 0 };

  setPass(moving: Placed, target: Placed, approach: Motion, impact: Impact): void {
    copyPlacement(moving, this.moving);
    copyPlacement(target, this.target);
    this.approach.dx = approach.dx;
    this.approach.dy = approach.dy;
    this.impact.copy(impact);
  }

  copy(from: ImpactRecord): void {
    this.moverId = from.moverId;
    this.targetId = from.targetId;
    this.fraction = from.fraction;
    this.isPass = from.isPass;
    if (!from.isPass) return;
    this.setPass(from.moving, from.target, from.approach, from.impact);
    this.movingPixels = from.movingPixels;
    this.targetPixels = from.targetPixels;
    this.offset.dx = from.offset.dx;
    this.offset.dy = from.offset.dy;
  }
}

export class ImpactRecords {
  /** The first `count` are in use. */
  readonly items: ImpactRecord[] = [];
  count = 0;

  add(): ImpactRecord {
    this.items[this.count] ??= new ImpactRecord();
    return this.items[this.count++];
  }

  /** Spare records must not keep masks alive. */
  clear(): void {
    for (let i = 0; i < this.count; i++) {
      const record = this.items[i];
      record.moving.mask = record.target.mask = NO_MASK;
      record.movingPixels = record.targetPixels = null;
    }
    this.count = 0;
  }

  copy(from: ImpactRecords): void {
    this.clear();
    for (let i = 0; i < from.count; i++) this.add().copy(from.items[i]);
  }
}

const scratch = Object.freeze({ moving: createPlacement(), target: createPlacement(), hit: new Hit() });

/** A pass as the contact of the collider `id` with the other. */
export function describePass(record: ImpactRecord, id: number, out: Contact): Contact {
  const moving = asItWas(record.moving, record.movingPixels as Revision, scratch.moving);
  const target = asItWas(record.target, record.targetPixels as Revision, scratch.target);
  const hit = describeHit(moving, target, record.impact, record.approach, scratch.hit);
  const sign = record.moverId === id ? 1 : -1;
  out.x = hit.x + record.offset.dx;
  out.y = hit.y + record.offset.dy;
  out.normalX = 0 + sign * hit.normalX;
  out.normalY = 0 + sign * hit.normalY;
  out.depth = 0;
  return out;
}

function asItWas(placed: Placed, pixels: Revision, out: Placement): Placed {
  copyPlacement(placed, out).mask = maskAt(placed.mask, pixels);
  treeOf(out.mask);
  return out;
}
