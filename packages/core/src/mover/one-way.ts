// When a one-way surface blocks. A surface is a chain of tops, each beginning about where the last one
// ends, whichever colliders they belong to. It blocks a mover that is nowhere under it.
//
//             +---+
//     ========|===|====      The mover is under the upper surface, which therefore lets it pass.
//             +---+          The lower one is another chain, and carries it.
//     =================

import type { Impact } from "../pairwise/hit";
import type { Blockers } from "./blockers";
import type { Figure } from "./figure";
import { DROPPING, ON_ONE_WAY } from "./memory";
import type { Past } from "./past";
import { HAIR, STAIR, TALLEST_RISER } from "./rules";
import type { Blocker } from "./shape";
import { type Top, Tops } from "./tops";

/** The cosine of 60 degrees. A steeper face is a side to a mover that is not falling. */
const STEEPEST_TOP = 0.5;

export class OneWay {
  readonly tops: Tops;
  /** The mover left its ground's layer out of a move, and has yet to land. */
  isDropping = false;
  /** Some sweep of this move has met ground. */
  isOnGround = false;

  constructor(
    private readonly blockers: Blockers,
    private readonly past: Past,
  ) {
    this.tops = new Tops(blockers);
  }

  /** Finds the tops of the blockers that were just gathered. */
  refresh(): void {
    const { blockers, tops, past } = this;
    tops.count = 0;
    if (blockers.oneWayCount === 0) return;
    for (let i = 0; i < blockers.count; i++) {
      const collider = blockers.list[i];
      if (!collider.isOneWay) continue;
      const stands = past.stance === ON_ONE_WAY && !this.isDropping;
      tops.addAllOf(collider, stands ? past.lastFloor(collider) : Number.NaN);
    }
    if (this.isDropping) this.markDropped();
  }

  /** Works out whether it drops. That ends when it lands, jumps, or is wholly below the point that it stood on. */
  begin(figure: Figure, dy: number): void {
    const { past } = this;
    const { ground, stance, pointX, pointY } = past;
    this.isOnGround = this.isDropping = false;
    if (ground === null) return;
    if (stance === ON_ONE_WAY) this.isDropping = !ground.isIncluded && dy > 0;
    if (stance !== DROPPING || dy < 0) return;
    past.hasMoved(ground);
    this.isDropping = figure.box.minY < ground.driftY(pointX, pointY);
  }

  /** Whether a top that the figure runs into, and is not under, stops it. */
  stops(top: Top, figure: Figure, dx: number, dy: number, { fraction, normalY }: Impact): boolean {
    const { x, y } = figure;
    const isFromAbove = normalY < -STEEPEST_TOP || (normalY < 0 && dy > 0);
    figure.goTo(x + dx * fraction, y + dy * fraction);
    const stops = isFromAbove ? this.carries(top, figure) : dx !== 0 && this.isStair(top, figure, Math.sign(dx));
    figure.goTo(x, y);
    return stops;
  }

  /** Whether a top that the figure touches from above is one to stand on. */
  carries(top: Top, figure: Figure): boolean {
    return !top.isDropped && (top.isFloor || !this.isUnderChain(top, figure));
  }

  /**
   * Marks the tops that the mover was on or above at its last move, and so must stay above. `dx` and
   * `dy` are how far it has been carried since, which counts for those that have stayed where they were.
   */
  markHeld(dx: number, dy: number): void {
    const { past } = this;
    const { list, count } = this.tops;
    let collider: Blocker | null = null;
    let last!: Figure;
    for (let i = 0; i < count && past.isKnown; i++) {
      const top = list[i];
      if (top.collider !== collider) {
        collider = top.collider;
        last = past.lastFrame(collider);
        if (!collider.hasMoved) last.goTo(dx, dy);
      }
      if (top.isHeld || !isBelow(top, last) || last.overlaps(top) || !this.carries(top, last)) continue;
      top.isHeld = true;
      if (top.isCovered || (top.isFloor && this.isUnderChain(top, last))) continue;
      for (let side = -1; side <= 1; side += 2) {
        let next = this.next(top, side);
        for (; next !== null && !next.isHeld && !last.overlaps(next); next = this.next(next, side)) next.isHeld = true;
      }
    }
  }

  private markDropped(): void {
    const { past } = this;
    const { list, count } = this.tops;
    const ground = past.ground as Blocker;
    past.hasMoved(ground);
    const x = ground.driftX(past.pointX, past.pointY);
    const y = ground.driftY(past.pointX, past.pointY);
    for (let i = 0; i < count; i++) {
      const top = list[i];
      const near = top.pixel / 2;
      if (x < top.leftX - near || x > top.rightX + near || Math.abs(top.yAt(x) - y) > near) continue;
      for (let side = -1; side <= 1; side += 2) {
        for (let next: Top | null = top; next !== null; next = this.next(next, side)) next.isDropped = true;
      }
    }
  }

  /**
   * Whether a side that it runs into is the next stair of a slope, which blocks or the mover would fall through.
   * A stair is low, and the mover is over the one before it, or on other ground at the slope's foot.
   */
  private isStair(top: Top, figure: Figure, side: number): boolean {
    if (top.isCovered) return false;
    const isOverSlope = this.next(top, -side) !== null;
    if (!(isOverSlope || this.isOnGround) || top.isDropped || this.isUnderChain(top, figure)) return false;
    figure.goTo(figure.x + (side * top.pixel) / 2, figure.y - (isOverSlope ? TALLEST_RISER : STAIR) * top.pixel);
    return !figure.overlaps(top) && !this.isUnderChain(top, figure);
  }

  /** Whether the figure is under any other top of the chain. */
  private isUnderChain(top: Top, figure: Figure): boolean {
    for (let side = -1; side <= 1; side += 2) {
      const end = side * (figure.x + (side > 0 ? figure.box.maxX : figure.box.minX));
      for (let next: Top | null = top; next !== null && side * (side > 0 ? next.rightX : next.leftX) < end; ) {
        next = this.next(next, side);
        if (next !== null && figure.overlaps(next)) return true;
      }
    }
    return false;
  }

  /** The top that goes on from one end of this one. At a fork it is the upper. */
  private next(top: Top, side: number): Top | null {
    const { list, count } = this.tops;
    const x = side > 0 ? top.rightX : top.leftX;
    const y = side > 0 ? top.rightY : top.leftY;
    const reach = TALLEST_RISER * top.pixel;
    let best: Top | null = null;
    let least = Infinity;
    for (let i = 0; i < count; i++) {
      const other = list[i];
      const dx = (side > 0 ? other.leftX : other.rightX) - x;
      const dy = (side > 0 ? other.leftY : other.rightY) - y;
      if (dx * dx + dy * dy > reach * reach || other.isCovered) continue;
      const goesOn = side * ((side > 0 ? other.rightX : other.leftX) - x) > HAIR * top.pixel;
      const cost = 2 * Math.abs(dx) + Math.abs(dy) + dy / 8;
      if (!goesOn || cost >= least || (cost > HAIR * top.pixel && this.isJoined(other, -side))) continue;
      best = other;
      least = cost;
    }
    return best;
  }

  /** Whether another top begins just where this one ends, as at a seam. No third top can join it there. */
  private isJoined(top: Top, side: number): boolean {
    const { list, count } = this.tops;
    for (let i = 0; i < count; i++) {
      const left = side > 0 ? top : list[i];
      const right = side > 0 ? list[i] : top;
      const gap = Math.abs(right.leftX - left.rightX) + Math.abs(right.leftY - left.rightY);
      if (gap < HAIR * top.pixel && list[i] !== top && !list[i].isCovered) return true;
    }
    return false;
  }
}

/** Whether a top lies in the figure's columns, or else lower than all of it. */
function isBelow(top: Top, { box, x, y }: Figure): boolean {
  const hair = HAIR * top.pixel;
  if (top.leftX < box.maxX + x - hair && top.rightX > box.minX + x + hair) return true;
  return top.yAt(box.minX + x) > box.maxY + y - hair;
}
