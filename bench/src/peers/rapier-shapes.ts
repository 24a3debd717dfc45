// Masks as Rapier's shapes, made beforehand, and its questions about two of them, with reused result records.

import RAPIER from "@dimforge/rapier2d-compat";
import { type Mask, type Motion, outlines, type Placed } from "hitmask/core";
import { pictureOf } from "./loops";

/** Makes a mask's shape about its origin. */
export type Shaper = (mask: Mask) => RAPIER.Shape;

/** The cheapest shape that follows a sprite at all. */
export function convexHullOf(mask: Mask): RAPIER.Shape {
  const points = outlines(mask)
    .flat()
    .flatMap(({ x, y }) => [x - mask.originX * mask.width, y - mask.originY * mask.height]);
  return new RAPIER.ConvexPolygon(Float32Array.from(points), false);
}

/** The same pixels: a box for each run of a row, grown down over the equal runs below it. */
export function compoundOf(mask: Mask): RAPIER.Shape {
  const { width, height, alphas } = pictureOf(mask);
  const boxes: Array<{ left: number; right: number; top: number; bottom: number }> = [];
  for (let row = 0; row < height; row++) {
    for (let left = 0, right = 0; left < width; left = ++right) {
      while (right < width && alphas[row * width + right] > 0) right++;
      const above = boxes.find((box) => box.bottom === row && box.left === left && box.right === right);
      if (above) above.bottom++;
      else if (right > left) boxes.push({ left, right, top: row, bottom: row + 1 });
    }
  }
  return new RAPIER.Compound(
    boxes.map(({ left, right, top, bottom }) => new RAPIER.Cuboid((right - left) / 2, (bottom - top) / 2)),
    boxes.map(({ left, right, top, bottom }) => ({
      x: (left + right) / 2 - mask.originX * width,
      y: (top + bottom) / 2 - mask.originY * height,
    })),
    boxes.map(() => 0),
  );
}

/** Two placed masks at scale 1, and how the first moves in a sweep. */
export interface Encounter {
  a: Placed;
  b: Placed;
  motion: Motion;
}

const zero = (): RAPIER.Vector => ({ x: 0, y: 0 });

/** A collider for each side of each encounter. `RAPIER.init` must have finished. */
export class RapierPairs {
  private readonly world = new RAPIER.World(zero());
  private readonly pairs: Array<{ a: RAPIER.Collider; b: RAPIER.Collider; velocity: RAPIER.Vector }>;

  constructor(encounters: readonly Encounter[], shaper: Shaper) {
    const shapes = new Map<Mask, RAPIER.Shape>();
    const colliderOf = ({ mask, matrix, x, y }: Placed): RAPIER.Collider => {
      const shape = shapes.get(mask) ?? shaper(mask);
      shapes.set(mask, shape);
      const rotation = Math.atan2(matrix.b, matrix.a);
      return this.world.createCollider(new RAPIER.ColliderDesc(shape).setTranslation(x, y).setRotation(rotation));
    };
    this.pairs = encounters.map(({ a, b, motion }) => ({
      a: colliderOf(a),
      b: colliderOf(b),
      velocity: { x: motion.dx, y: motion.dy },
    }));
  }

  /** How many pairs have a contact, or are within `reach` of one. */
  countContacts(reach: number): number {
    const record = new RAPIER.ShapeContact(0, zero(), zero(), zero(), zero());
    let count = 0;
    for (const { a, b } of this.pairs) count += +(a.contactCollider(b, reach, record) !== null);
    return count;
  }

  /** How many of the sweeps hit. */
  countHits(): number {
    const still = zero();
    const record = new RAPIER.ColliderShapeCastHit(this.pairs[0].b, 0, zero(), zero(), zero(), zero());
    let count = 0;
    for (const { a, b, velocity } of this.pairs) {
      count += +(a.castCollider(velocity, b, still, 0, 1, true, record) !== null);
    }
    return count;
  }

  free(): void {
    this.world.free();
  }
}
