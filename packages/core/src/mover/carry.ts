// Following the ground: the point that the mover stood on goes where the ground has taken it.

import { copyPlacement, createPlacement } from "../transform/placed";
import type { Body } from "./body";
import type { Past } from "./past";
import { HAIR } from "./rules";

export class Carry {
  private readonly ownFrame = createPlacement();

  constructor(
    private readonly body: Body,
    private readonly past: Past,
  ) {}

  /** Sweeps the body after its ground. A new frame may be in a wall, so the sweep is that of the last frame. */
  follow(): void {
    const { body, past, ownFrame } = this;
    const { ground, pointX, pointY } = past;
    if (ground === null || !past.wasGrounded || !ground.isIncluded || !past.hasMoved(ground)) return;
    const dx = ground.driftX(pointX, pointY) - pointX;
    const dy = ground.driftY(pointX, pointY) - pointY;
    body.track.meet(ground.id);
    if (!past.hasNewFrame) return void this.sweep(dx, dy);
    copyPlacement(body.placed, ownFrame);
    copyPlacement(past.lastFrame().placed, body.placed);
    body.measure();
    const isSwept = this.sweep(dx, dy);
    const { x, y } = body;
    copyPlacement(ownFrame, body.placed);
    body.measure();
    if (isSwept) body.goTo(x, y);
    else this.sweep(dx, dy);
  }

  /** Returns false, and stays, if the game has put the body in a wall that has not moved. */
  private sweep(dx: number, dy: number): boolean {
    const { body, past } = this;
    const { blockers } = body;
    const { pointX, pointY } = past;
    const hair = HAIR * body.pixel;
    body.look(dx, dy);
    const passed = blockers.list.slice(0, blockers.count).filter((blocker) => {
      if (!past.hasMoved(blocker)) return !blocker.isOneWay && body.overlaps(blocker);
      // A lift may be made of many colliders, and all that go with the ground count as the ground.
      const offX = blocker.driftX(pointX, pointY) - pointX - dx;
      const offY = blocker.driftY(pointX, pointY) - pointY - dy;
      return Math.abs(offX) + Math.abs(offY) < hair || body.overlaps(blocker);
    });
    if (passed.some((blocker) => !blocker.hasMoved)) return false;
    for (const blocker of passed) blocker.isIgnored = true;
    // A wall stops only the part of the carry that goes into it.
    const left = 1 - body.advance(dx, dy);
    body.advance(0, dy * left);
    body.advance(dx * left, 0);
    for (const blocker of passed) {
      blocker.isIgnored = false;
      body.track.meet(blocker.id);
    }
    return true;
  }
}
