// Two rectangles on the four axes of their pair, while the first moves in a straight line.
//
// On each axis they overlap for one interval of time. They share area while all four intervals hold.
//
//   a's x    ----[=========]--------
//   a's y    -[===========]---------
//   b's x    ------[==========]-----
//   b's y    ---[======]------------
//                  ^^^^ from `enter` to `exit`

import type { Motion } from "../../geometry";
import type { Node } from "../../mask/node";
import type { Placed } from "../../transform/placed";
import { Pair } from "./pair";

/** The pace on an axis along which nothing moves. Unlike Infinity, it gives no NaN when multiplied by 0. */
const STILL = 1e200;

/** One axis. Lengths are in the pixels of the mask that it belongs to. */
export class Axis {
  /** How far a's middle is from b's, and how far that may be for the two to touch. */
  offset = 0;
  reach = 0;
  slack = 0;
  /** How fast the offset grows, and 1 over that. */
  speed = 0;
  pace = STILL;
  /** How long it takes to get through the tolerance. */
  lag = 0;
  /** When the two first touch on this axis, when they overlap by more than the tolerance, and when they no longer do. */
  touch = 0;
  enter = 0;
  exit = 0;

  /** Works out what follows from `speed`. */
  takeSpeed(): void {
    const { speed } = this;
    this.pace = Math.abs(speed) > 1 / STILL ? 1 / speed : STILL;
    this.lag = this.slack * Math.abs(this.pace);
  }

  /** Sets the three times. They are fields and not results, since engines put returned fractions on the heap. */
  time(): void {
    const middle = -this.offset * this.pace;
    const half = this.reach * Math.abs(this.pace);
    this.touch = middle - half;
    this.enter = middle - half + this.lag;
    this.exit = middle + half - this.lag;
  }

  /** How deeply they overlap at the start. Below 0, it is a gap. */
  get depth(): number {
    return this.reach - Math.abs(this.offset);
  }
}

export class Axes {
  readonly pair = new Pair();
  readonly aX = new Axis();
  readonly aY = new Axis();
  readonly bX = new Axis();
  readonly bY = new Axis();
  private readonly all = [this.aX, this.aY, this.bX, this.bY];

  set(a: Placed, b: Placed): void {
    const { pair } = this;
    pair.set(a, b);
    this.aX.slack = pair.a.slackX;
    this.aY.slack = pair.a.slackY;
    this.bX.slack = pair.b.slackX;
    this.bY.slack = pair.b.slackY;
  }

  /** Sets a's motion, in the world, for a unit of time. */
  setMotion({ matrix: p }: Placed, { matrix: q }: Placed, { dx, dy }: Motion): void {
    const { a, b } = this.pair;
    this.aX.speed = (p.d * dx - p.c * dy) * a.inverse;
    this.aY.speed = (p.a * dy - p.b * dx) * a.inverse;
    this.bX.speed = (q.d * dx - q.c * dy) * b.inverse;
    this.bY.speed = (q.a * dy - q.b * dx) * b.inverse;
    for (let i = 0; i < 4; i++) this.all[i].takeSpeed();
  }

  /** Sets each axis's offset and reach. */
  project(nodeA: Node, nodeB: Node): void {
    const { a, b } = this.pair;
    const halfWidthA = (nodeA.right - nodeA.left) * 0.5;
    const halfHeightA = (nodeA.bottom - nodeA.top) * 0.5;
    const halfWidthB = (nodeB.right - nodeB.left) * 0.5;
    const halfHeightB = (nodeB.bottom - nodeB.top) * 0.5;
    const xA = nodeA.left + halfWidthA;
    const yA = nodeA.top + halfHeightA;
    const xB = nodeB.left + halfWidthB;
    const yB = nodeB.top + halfHeightB;
    this.aX.offset = xA - (b.a * xB + b.c * yB + b.e);
    this.aY.offset = yA - (b.b * xB + b.d * yB + b.f);
    this.bX.offset = a.a * xA + a.c * yA + a.e - xB;
    this.bY.offset = a.b * xA + a.d * yA + a.f - yB;
    this.aX.reach = halfWidthA + Math.abs(b.a) * halfWidthB + Math.abs(b.c) * halfHeightB;
    this.aY.reach = halfHeightA + Math.abs(b.b) * halfWidthB + Math.abs(b.d) * halfHeightB;
    this.bX.reach = halfWidthB + Math.abs(a.a) * halfWidthA + Math.abs(a.c) * halfHeightA;
    this.bY.reach = halfHeightB + Math.abs(a.b) * halfWidthA + Math.abs(a.d) * halfHeightA;
  }

  /** Projects, and sets each axis's times. */
  time(nodeA: Node, nodeB: Node): void {
    this.project(nodeA, nodeB);
    this.aX.time();
    this.aY.time();
    this.bX.time();
    this.bY.time();
  }
}
