// The gait of a top-down game: every surface is a wall, and what is left of the motion runs along it.

import type { Motion } from "../geometry";
import type { Hit } from "../query/hit";
import type { Body } from "./body";
import { STAIR } from "./rules";
import type { Gait } from "./travel";

/** Pixels. A face that goes on for this long is a wall of its own, and no stair. */
const LONGEST_TREAD = 8;

export class Slide implements Gait {
  readonly isClinging = false;

  constructor(private readonly body: Body) {}

  lengthOf({ dx, dy }: Motion): number {
    return Math.sqrt(dx * dx + dy * dy);
  }

  stride(): number {
    return 0;
  }

  follow(dx: number, dy: number): void {
    const { body } = this;
    const hit = { ...body.lastHit() };
    const pixel = Math.max(body.grain, body.pixel);
    const isSlope = this.isOnStairs(hit, pixel);
    const normalX = isSlope ? hit.normalX : hit.faceNormalX;
    const normalY = isSlope ? hit.normalY : hit.faceNormalY;
    const into = dx * normalX + dy * normalY;
    const alongX = dx - into * normalX;
    const alongY = dy - into * normalY;
    const left = 1 - body.advance(alongX, alongY);
    if (left === 0) return;

    // In a corner, the second wall would send it back. Otherwise this is a stair, to be hopped.
    const next = body.noteHit();
    const intoNext = dx * next.normalX + dy * next.normalY;
    if ((dx - intoNext * next.normalX) * alongX + (dy - intoNext * next.normalY) * alongY <= 0) return;
    const { x, y } = body;
    const lift = STAIR * pixel * body.advance(normalX * STAIR * pixel, normalY * STAIR * pixel);
    if (body.advance(alongX * left, alongY * left) === 1) body.advance(-normalX * lift, -normalY * lift);
    else body.goTo(x, y);
  }

  /** The smoothed normal also leans near the end of a flat wall. Stairs rise on one side and fall on the other. */
  private isOnStairs(hit: Pick<Hit, keyof Hit>, pixel: number): boolean {
    const { body } = this;
    const lean = Math.sign(hit.normalY * hit.faceNormalX - hit.normalX * hit.faceNormalY);
    const downX = -hit.faceNormalY * lean * LONGEST_TREAD * pixel;
    const downY = hit.faceNormalX * lean * LONGEST_TREAD * pixel;
    if (lean === 0 || body.probe(-downX, -downY) === 1) return false;
    const { x, y } = body;
    body.advance(downX, downY);
    const fallsAway = body.probe((-hit.faceNormalX * pixel) / 4, (-hit.faceNormalY * pixel) / 4) === 1;
    body.goTo(x, y);
    return fallsAway;
  }
}
