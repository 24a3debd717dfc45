// A move's options, checked and with nothing left out, and the lengths that all parts of the mover share.

import { checkFinite, checkObject, checkRange, refuse } from "../check";
import { checkBits } from "../colliders/filter-data";
import { MAX_POSITION } from "../limits";
import { checkFilter } from "../queries/filter";
import { flagOf } from "../transform/place";
import type { MoveOptions } from "./types";

/** Pixels. Too little to see, and well above the tolerance. */
export const HAIR = 0.01;
/** Pixels. The tallest stair of a turned mask is √2; this clears it, and not two pixels. */
export const STAIR = 1.75;
/** Pixels. A slope of up to 63 degrees has risers of two. */
export const TALLEST_RISER = 2.25;
/** Pixels. Two lengths that differ by less are one length, rounded in two ways. */
export const ROUNDING = 1e-9;

const DEFAULT_MAX_SLOPE = (50 * Math.PI) / 180;
const DEFAULT_UP = { x: 0, y: -1 };

export class Rules {
  oneWay = 0;
  stepHeight = 0;
  snapDistance = 0;
  maxSlope = DEFAULT_MAX_SLOPE;
  carry = false;
  /** Null for the default, which depends on the mover's size. */
  maxPushOut: number | null = null;
  readonly up = { ...DEFAULT_UP };

  read(options: MoveOptions): void {
    checkFilter(options);
    const { oneWay = 0, stepHeight = 0, snapDistance = 0, maxSlope = DEFAULT_MAX_SLOPE } = options;
    const { carry = false, maxPushOut, up = DEFAULT_UP } = options;
    checkBits("oneWay", oneWay);
    checkRange("stepHeight", stepHeight, 0, MAX_POSITION);
    checkRange("snapDistance", snapDistance, 0, MAX_POSITION);
    checkRange("maxSlope, in radians,", maxSlope, 0, Math.PI / 2);
    if (maxPushOut !== undefined) checkRange("maxPushOut", maxPushOut, 0, Infinity);
    checkObject("up", up, "a direction such as { x: 0, y: -1 }");
    checkFinite("up.x", up.x);
    checkFinite("up.y", up.y);
    if (up.x === 0 && up.y === 0) refuse("The length of up", 0, "above 0");
    this.carry = flagOf("carry", carry) === 1;
    this.oneWay = oneWay | 0;
    this.stepHeight = stepHeight;
    this.snapDistance = snapDistance;
    this.maxSlope = maxSlope;
    this.maxPushOut = maxPushOut ?? null;
    this.up.x = up.x;
    this.up.y = up.y;
  }
}
