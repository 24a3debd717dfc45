// Telling ground from steep slopes, and ledges from walls.
//
// A pixel's own faces cannot tell: a cliff has level treads, and a gentle hill has upright risers.
// So the body feels ahead with sweeps, which also take in its own shape and every collider near it.
//
//        ahead and up: free?           . '#          Ground lets it rise along the steepest
//                                  . '  ###          slope allowed. A steep slope is in the
//                              [ ]'  ######          way of that, and falls faster behind it.
//                            ##############
//
// `up` is -1 for floors and 1 for ceilings, which are floors upside down. `side` is -1 or 1 along x.

import type { Hit } from "../pairwise/hit";
import { Turn } from "../transform/turn";
import type { Body } from "./body";
import { HAIR } from "./rules";

/** Pixels. How far it feels for the slope as a whole, and for a way off the stair that it is on. */
const FAR = 10;
const NEAR = 4;
/** Pixels. How far stairs stray from the slope that they stand for. */
const STRAY = 0.9;
/** Pixels. The treads of a turned mask may tilt into notches, and this much lifts a pointed foot out of one. */
export const LIP = 0.75;
/** Radians. Smoothed normals are good to about this much. */
const NORMAL_ERROR = 0.175;
/** The rise of the steepest slope that probes follow, which is about 86 degrees. */
const MAX_GRADE = 16;

export class Footing {
  /** The rise of the steepest ground for each unit across, and the cosine of its angle. */
  grade = 0;
  cosine = 0;
  /** Pixels. No tread of a steep slope is this long. */
  tread = 0;
  /** Cosines of the angles below which a smoothed normal is surely ground, and above which it surely is not. */
  private surelyGround = 0;
  private surelySteep = 0;
  private maxSlope = Number.NaN;
  private readonly turn = new Turn();

  constructor(private readonly body: Body) {}

  setMaxSlope(maxSlope: number): void {
    if (maxSlope === this.maxSlope) return;
    const { turn } = this;
    const { cos, sin } = turn.set({ rotation: maxSlope });
    this.maxSlope = maxSlope;
    this.cosine = cos - 1e-9;
    this.grade = sin < MAX_GRADE * cos ? sin / cos : MAX_GRADE;
    this.tread = Math.min(2 + 1 / this.grade, FAR);
    this.surelyGround = turn.set({ rotation: maxSlope / 2 }).cos;
    this.surelySteep = turn.set({ rotation: maxSlope + NORMAL_ERROR }).cos;
  }

  looksSteep(hit: Hit, up: number): boolean {
    return hit.normalY * up < this.surelySteep;
  }

  /** The side to which it slides off the surface that it has just hit, or 0 when that is ground. */
  steepSide(hit: Hit, up: number): number {
    if (hit.normalY * up >= this.surelyGround) return 0;
    const { grain: pixel } = this.body;
    const looksSteep = this.looksSteep(hit, up);
    const first = hit.normalX < 0 ? -1 : 1;
    for (const side of [first, -first]) {
      if (this.isLevel(-side, up, pixel) || (!looksSteep && this.isGentle(-side, up, pixel))) continue;
      if (this.fallsAway(side, up, pixel)) return side;
    }
    return 0;
  }

  isLevel(side: number, up: number, pixel: number): boolean {
    return this.hasRoom(side * this.tread * pixel, up * HAIR * pixel);
  }

  /** Whether the steepest slope allowed, begun here, is clear of the ground some way ahead. */
  isGentle(side: number, up: number, pixel: number): boolean {
    return this.hasRoom(side * (FAR - 2 * HAIR) * pixel, up * (FAR * this.grade + STRAY) * pixel);
  }

  /** Whether that slope is clear within a few pixels, as before a wall. */
  isGentleNearby(side: number, up: number, pixel: number): boolean {
    for (let pixels = 1; pixels <= NEAR; pixels++) {
      if (this.hasRoom(side * (pixels - 2 * HAIR) * pixel, up * (pixels * this.grade + HAIR) * pixel)) return true;
    }
    return false;
  }

  private hasRoom(run: number, rise: number): boolean {
    const { body } = this;
    const { x, y } = body;
    if (body.advance(0, rise) < 1) {
      // It may be under a stair that overhangs.
      body.advance(-Math.sign(run) * body.grain, 0);
      body.advance(0, y + rise - body.y);
    }
    const isFree = body.probe(x + run - body.x, 0) === 1;
    body.goTo(x, y);
    return isFree;
  }

  private fallsAway(side: number, up: number, pixel: number): boolean {
    const { body } = this;
    const { x, y } = body;
    let falls = false;
    body.advance(0, up * LIP * pixel);
    for (let pixels = 1; pixels <= FAR && !falls && body.advance(side * pixel, 0) === 1; pixels++) {
      falls = body.probe(0, y - body.y - up * (pixels * this.grade + HAIR) * pixel) === 1;
    }
    body.goTo(x, y);
    return falls;
  }
}
