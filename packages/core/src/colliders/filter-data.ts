// What a collider is besides its placement.

import { checkInteger, checkObject, refuse } from "../check";
import { CONTINUOUS, SENSOR } from "../layout";
import { MAX_ID } from "../limits";
import { flagOf } from "../transform/place";

/** How a collider takes part. */
export interface ColliderOptions {
  /** Two collide when each one's layer has a bit in the other's collidesWith. Default 1. */
  layer?: number;
  /** Default: all 32 bits. */
  collidesWith?: number;
  /** Also collide with whatever it passed through since the last step. */
  continuous?: boolean | number;
  /** Raises events but never blocks a move: a coin, a trigger. */
  sensor?: boolean | number;
}

/** A collider's options with nothing left out. */
export class FilterData {
  layer = 1;
  collidesWith = -1;
  flags = 0;

  reset(): void {
    this.layer = 1;
    this.collidesWith = -1;
    this.flags = 0;
  }

  /** Takes the options that are given, and keeps the rest. */
  update(options: ColliderOptions): this {
    checkObject("options", options, "an object such as { layer, collidesWith }");
    const { layer = this.layer, collidesWith = this.collidesWith } = options;
    const { continuous = this.flags & CONTINUOUS, sensor = this.flags & SENSOR } = options;
    checkBits("layer", layer);
    checkBits("collidesWith", collidesWith);
    this.flags = flagOf("continuous", continuous) * CONTINUOUS + flagOf("sensor", sensor) * SENSOR;
    this.layer = layer | 0;
    this.collidesWith = collidesWith | 0;
    return this;
  }
}

/** The mutual layer test: 1 or 0, so that a loop over many pairs needs no branch. */
export function layersCollide(layerA: number, collidesWithA: number, layerB: number, collidesWithB: number): number {
  return +((layerA & collidesWithB) !== 0) & +((layerB & collidesWithA) !== 0);
}

export const SOME_BITS = "a set of 32 bits, such as 1 << 3";

export function areBits(value: unknown): value is number {
  return typeof value === "number" && (value >>> 0 === value || (value | 0) === value);
}

export function checkBits(name: string, value: unknown): void {
  if (!areBits(value)) refuse(name, value, SOME_BITS);
}

export function checkId(name: string, id: number): void {
  if (typeof id !== "number" || id >>> 0 !== id || id > MAX_ID) checkInteger(name, id, 0, MAX_ID);
}
