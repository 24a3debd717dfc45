// A placed mask in the mover's view, with what is asked of it again and again in a move.

import { ROW_SHIFT } from "../layout";
import { TOLERANCE } from "../limits";
import { Box } from "../transform/bounds";
import { Affine } from "../transform/matrix";
import { createPlacement, pixelSize } from "../transform/placed";

export class Shape {
  readonly placed = createPlacement();
  readonly box = new Box();
  /** The size of its pixel, and the overlap that is too thin to count. */
  pixel = 1;
  slack = 0;
  /** Its rows lie along x. It may be scaled and mirrored. */
  isUpright = false;

  /** Works out what follows from `placed`. */
  measure(): void {
    const { placed } = this;
    const { a, b, c, d } = placed.matrix;
    this.box.around(placed);
    this.isUpright = b === 0 && c === 0;
    this.pixel = this.isUpright ? Math.min(Math.abs(a), Math.abs(d)) : pixelSize(placed);
    this.slack = TOLERANCE * this.pixel;
  }
}

/** Something that the mover can run into: a collider, or a piece of a one-way collider's top. */
export class Blocker extends Shape {
  /** The collider itself, or that of which this is a piece. */
  collider: Blocker = this;
  slot = 0;
  id = 0;
  /** The move's filter lets it block. */
  isIncluded = false;
  awaitsFilter = false;
  gatheredIn = 0;
  /** Its placement's row. */
  readonly inWorld = new Float64Array(1 << ROW_SHIFT);
  isOneWay = false;
  /** Sweeps pass through it for now. */
  isIgnored = false;
  /** Takes a point that it had at the mover's last move to where that is now. `Past` works it out when first asked. */
  readonly drift = new Affine();
  knowsDrift = false;
  hasMoved = false;

  driftX(x: number, y: number): number {
    return this.drift.a * x + this.drift.c * y + this.drift.e;
  }

  driftY(x: number, y: number): number {
    return this.drift.b * x + this.drift.d * y + this.drift.f;
  }
}

export function boxesMeet(a: Box, b: Box): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(Math.max(value, least), most);
}
