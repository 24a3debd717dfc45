// Finds how far each body goes, from half-planes: normal · (motion of a − motion of b) ≥ some least value.
//
// 1. Pushing: Gauss-Seidel passes share each conflict by weight. In a deep crowd those few passes leave much undone.
// 2. Yielding: what is left is taken back from whoever moves towards the other. No motion grows, so this ends at rest.
// 3. Parting: overlaps that were there already are pushed apart. That is kept out of the bodies' velocities.
//
// A body that a crowd holds back tries less of its motion the next time. Without that, a jam boils.

import { withRoom } from "../lists";
import { lengthOf } from "../transform/matrix";
import { type Crowd, WALL } from "./crowd";
import type { Records } from "./memory";
import {
  DEEP,
  DONE,
  FREE,
  GROW,
  LEAST_GAIN,
  MAX_PUSH,
  PART_PASSES,
  PUSH_PASSES,
  SHRINK,
  SKIN,
  YIELD_PASSES,
} from "./tuning";

/** A half-plane: its normal, its least values for stopping and for parting, its push so far, and each body's share. */
export const NORMAL_X = 0;
export const NORMAL_Y = 1;
export const STOP = 2;
export const PART = 3;
const PUSH = 4;
const SHARE_A = 5;
const SHARE_B = 6;
export const UNIT = 7;
const ROW_SIZE = 8;
/** Its link is twice the number of each body, and then its pair. */
const LINK_SIZE = 3;
/** A body's damping: its epoch, the share of its motion that it tries, its last wish, and its last motion. */
const EPOCH = 0;
const GAIN = 1;
const WISH_X = 2;
const WISH_Y = 3;
const LAST_X = 4;
const LAST_Y = 5;
const DAMPING_SIZE = 6;
const SEVERAL = -1;
const CONFINED = -2;

export class Solver {
  count = 0;
  private isDriven = false;
  /** By body, x and y: how far it goes from where it was last left, and that without the parting. */
  motions = new Float64Array(0);
  velocities = new Float64Array(0);
  /** By body, x and y: the motion that it tries. */
  private tries = new Float64Array(0);
  /** By body: above 0 if a wall is driving it, and the less the more bodies lie between. */
  private ranks = new Uint8Array(0);
  /** By body: the last pass that must look at its half-planes, since it has been shifted. */
  private dueUntil = new Uint8Array(0);
  /** By body: 1 more than its only pair with a wall, or one of the two values for more. */
  private lastWalls = new Int32Array(0);
  private gains = new Float64Array(0);
  private isHeld = new Uint8Array(0);
  rows = new Float64Array(0);
  private links = new Int32Array(0);

  constructor(
    private readonly crowd: Crowd,
    private readonly damping: Records,
  ) {}

  /** A body that wishes to go another way tries all of its motion again. */
  begin(): void {
    const { count, leads, wishes, rows } = this.crowd;
    const damping = this.damping.reserve(rows.slotCount * DAMPING_SIZE);
    this.count = 0;
    this.motions = withRoom(this.motions, 2 * count);
    this.velocities = withRoom(this.velocities, 2 * count);
    this.tries = withRoom(this.tries, 2 * count);
    this.ranks = withRoom(this.ranks, count);
    this.dueUntil = withRoom(this.dueUntil, count);
    this.lastWalls = withRoom(this.lastWalls, count);
    this.gains = withRoom(this.gains, count);
    this.isHeld = withRoom(this.isHeld, count).fill(0, 0, count);
    for (let body = 1; body < count; body++) {
      const at = leads[body] * DAMPING_SIZE;
      const x = wishes[2 * body];
      const y = wishes[2 * body + 1];
      const lastX = damping[at + WISH_X];
      const lastY = damping[at + WISH_Y];
      const along = x * lastX + y * lastY;
      const isSame = along > 0 && along * along > 0.8 * (x * x + y * y) * (lastX * lastX + lastY * lastY);
      this.gains[body] = isSame && damping[at + EPOCH] === rows.epochs[leads[body]] ? damping[at + GAIN] : 1;
      this.motions[2 * body] = this.gains[body] * x;
      this.motions[2 * body + 1] = this.gains[body] * y;
    }
  }

  /** Returns where its row starts, for the caller to fill in. */
  add(pair: number, a: number, b: number): number {
    const { lightness } = this.crowd;
    const at = this.count * ROW_SIZE;
    const link = this.count++ * LINK_SIZE;
    if (at === this.rows.length) {
      this.rows = withRoom(this.rows, at + ROW_SIZE);
      this.links = withRoom(this.links, link + LINK_SIZE);
    }
    const { rows, links } = this;
    const total = lightness[a] + lightness[b] || 1;
    links[link] = 2 * a;
    links[link + 1] = 2 * b;
    links[link + 2] = pair;
    rows[at + SHARE_A] = b === WALL ? 1 : lightness[a] / total;
    rows[at + SHARE_B] = a === WALL ? 1 : lightness[b] / total;
    return at;
  }

  /** Gives all of its motion to each body that no other is in the way of. */
  release(): void {
    const { rows, links, motions, isHeld, gains } = this;
    const { wishes, count } = this.crowd;
    for (let i = 0; i < this.count; i++) {
      const at = i * ROW_SIZE;
      const a = links[i * LINK_SIZE];
      const b = links[i * LINK_SIZE + 1];
      if (a === WALL || b === WALL) continue;
      const x = rows[at + NORMAL_X];
      const y = rows[at + NORMAL_Y];
      const wishA = x * wishes[a] + y * wishes[a + 1];
      const wishB = x * wishes[b] + y * wishes[b + 1];
      if (wishA - x * motions[b] - y * motions[b + 1] < rows[at + STOP]) isHeld[a >> 1] = 1;
      if (x * motions[a] + y * motions[a + 1] - wishB < rows[at + STOP]) isHeld[b >> 1] = 1;
    }
    for (let body = 1; body < count; body++) if (isHeld[body] === 0) gains[body] = 1;
    for (let at = 2; at < 2 * count; at++) motions[at] = this.tries[at] = gains[at >> 1] * wishes[at];
  }

  /**
   * Half-planes would catch a body on the seams between tiles. So one that moves freely into several walls is first confined
   * exactly, and may then do what that left of its motion.
   */
  trySliding(confine: (body: number) => void): void {
    const { rows, links, velocities, tries, lastWalls } = this;
    const walled: number[] = [];
    lastWalls.fill(0, 0, this.crowd.count);
    for (let i = 0; i < this.count; i++) {
      const own = links[i * LINK_SIZE] + links[i * LINK_SIZE + 1];
      const pair = links[i * LINK_SIZE + 2] + 1;
      if (links[i * LINK_SIZE] !== WALL && links[i * LINK_SIZE + 1] !== WALL) continue;
      if (lengthOf(tries[own], tries[own + 1]) <= FREE * rows[i * ROW_SIZE + UNIT]) continue;
      const last = lastWalls[own >> 1];
      lastWalls[own >> 1] = last === 0 || last === pair ? pair : SEVERAL;
      walled.push(i, own);
    }
    for (let k = 0; k < walled.length; k += 2) {
      const at = walled[k] * ROW_SIZE;
      const own = walled[k + 1];
      if (lastWalls[own >> 1] === SEVERAL) {
        lastWalls[own >> 1] = CONFINED;
        velocities.set(tries.subarray(own, own + 2), own);
        confine(own >> 1);
        tries.set(velocities.subarray(own, own + 2), own);
      }
      if (lastWalls[own >> 1] !== CONFINED) continue;
      rows[at + STOP] = Math.min(rows[at + STOP], this.along(walled[k], tries));
      rows[at + PART] = Math.min(rows[at + PART], rows[at + STOP]);
    }
  }

  stop(): void {
    this.motions.set(this.tries.subarray(0, 2 * this.crowd.count));
    this.ranks.fill(0, 0, this.crowd.count);
    this.isDriven = false;
    for (let i = 0; i < this.count; i++) {
      const at = i * ROW_SIZE;
      this.rows[at + PUSH] = 0;
      if (this.rows[at + STOP] <= 0) continue;
      this.ranks[(this.links[i * LINK_SIZE] + this.links[i * LINK_SIZE + 1]) >> 1] = 255;
      this.isDriven = true;
    }
    for (let pass = 0; pass < PUSH_PASSES; pass++) this.push();
    this.dueUntil.fill(0, 0, this.crowd.count);
    for (let pass = 0; pass < YIELD_PASSES && this.yield(pass); ) pass++;
  }

  part(): void {
    this.velocities.set(this.motions.subarray(0, 2 * this.crowd.count));
    this.dueUntil.fill(0, 0, this.crowd.count);
    for (let pass = 0; pass < PART_PASSES && this.pushApart(pass); ) pass++;
  }

  /** Writes, by pair, the normal of the first half-plane that was pushed on, or that is reached and a wish would cross. */
  findPressed(normals: Float64Array): void {
    const { rows } = this;
    for (let i = this.count - 1; i >= 0; i--) {
      const at = i * ROW_SIZE;
      const isPressed =
        rows[at + PUSH] > 0 ||
        (this.along(i, this.crowd.wishes) < rows[at + STOP] - 1e-6 * rows[at + UNIT] &&
          this.along(i, this.velocities) < rows[at + STOP] + SKIN * rows[at + UNIT]);
      if (!isPressed) continue;
      normals[2 * this.links[i * LINK_SIZE + 2]] = rows[at + NORMAL_X];
      normals[2 * this.links[i * LINK_SIZE + 2] + 1] = rows[at + NORMAL_Y];
    }
  }

  /** One that got nowhere, or was turned round, tries less next time, and any other tries more. */
  remember(): void {
    const { motions, gains } = this;
    const { count, leads, wishes, rows } = this.crowd;
    const { rows: damping } = this.damping;
    for (let body = 1; body < count; body++) {
      const at = leads[body] * DAMPING_SIZE;
      const x = motions[2 * body];
      const y = motions[2 * body + 1];
      const wishX = wishes[2 * body];
      const wishY = wishes[2 * body + 1];
      const share = (x * wishX + y * wishY) / (gains[body] * (wishX * wishX + wishY * wishY));
      const isKnown = damping[at + EPOCH] === rows.epochs[leads[body]];
      const isBack = share < 0.1 || (isKnown && x * damping[at + LAST_X] + y * damping[at + LAST_Y] < 0);
      const factor = isBack ? SHRINK : share > 0.7 ? 2 * GROW - 1 : GROW;
      damping[at + EPOCH] = rows.epochs[leads[body]];
      damping[at + GAIN] = Math.min(Math.max(gains[body] * factor, LEAST_GAIN), 1);
      damping[at + WISH_X] = wishX;
      damping[at + WISH_Y] = wishY;
      damping[at + LAST_X] = x;
      damping[at + LAST_Y] = y;
    }
  }

  /** The motion of a half-plane's first body against its second, along its normal. */
  private along(plane: number, motions: Float64Array): number {
    const a = this.links[plane * LINK_SIZE];
    const b = this.links[plane * LINK_SIZE + 1];
    const at = plane * ROW_SIZE;
    return (
      this.rows[at + NORMAL_X] * (motions[a] - motions[b]) +
      this.rows[at + NORMAL_Y] * (motions[a + 1] - motions[b + 1])
    );
  }

  private push(): void {
    const { rows, links, motions, count } = this;
    for (let at = 0, link = 0; at < count * ROW_SIZE; at += ROW_SIZE, link += LINK_SIZE) {
      const a = links[link];
      const b = links[link + 1];
      const x = rows[at + NORMAL_X];
      const y = rows[at + NORMAL_Y];
      const excess = rows[at + STOP] - x * (motions[a] - motions[b]) - y * (motions[a + 1] - motions[b + 1]);
      const total = positive(rows[at + PUSH] + excess);
      const push = total - positive(total - MAX_PUSH * rows[at + UNIT]) - rows[at + PUSH];
      rows[at + PUSH] += push;
      shift(motions, a, x, y, push * rows[at + SHARE_A]);
      shift(motions, b, x, y, -push * rows[at + SHARE_B]);
    }
  }

  /** Returns whether another pass is due. The heavier of two yields only in part, until it has sunk deep into the other. */
  private yield(pass: number): boolean {
    const { rows, links, motions, count, ranks, isDriven, dueUntil } = this;
    let isDue = false;
    for (let k = 0; k < count; k++) {
      const i = pass & 1 ? count - 1 - k : k;
      const at = i * ROW_SIZE;
      const a = links[i * LINK_SIZE];
      const b = links[i * LINK_SIZE + 1];
      if (dueUntil[a >> 1] < pass && dueUntil[b >> 1] < pass) continue;
      const x = rows[at + NORMAL_X];
      const y = rows[at + NORMAL_Y];
      const towardsB = -x * motions[a] - y * motions[a + 1];
      const towardsA = x * motions[b] + y * motions[b + 1];
      const excess = rows[at + STOP] + towardsA + towardsB;
      if (excess <= 1e-4 * rows[at + UNIT]) continue;
      const shareA = rows[at + SHARE_A];
      const shareB = rows[at + SHARE_B];
      const approach = positive(towardsA) + positive(towardsB);
      let share = approach > 0 ? positive(towardsB) / approach : shareA;
      if (isDriven && ranks[a >> 1] !== ranks[b >> 1] && shareA * shareB > 0) {
        share = +(ranks[a >> 1] < ranks[b >> 1]);
        ranks[(share === 1 ? a : b) >> 1] = Math.max(ranks[a >> 1], ranks[b >> 1]) - 1;
      } else if (shareA !== shareB && (shareA * shareB === 0 || rows[at + PART] < DEEP * rows[at + UNIT])) {
        share = shareA < shareB ? (share * shareA) / shareB : 1 - ((1 - share) * shareB) / shareA;
      }
      shift(motions, a, x, y, excess * share);
      shift(motions, b, x, y, excess * (share - 1));
      if (excess < DONE * rows[at + UNIT]) continue;
      dueUntil[a >> 1] = dueUntil[b >> 1] = pass + 1;
      dueUntil[WALL] = 0;
      isDue = true;
    }
    return isDue;
  }

  private pushApart(pass: number): boolean {
    const { rows, links, motions, count, dueUntil } = this;
    let isDue = false;
    for (let at = 0, link = 0; at < count * ROW_SIZE; at += ROW_SIZE, link += LINK_SIZE) {
      const a = links[link];
      const b = links[link + 1];
      if (dueUntil[a >> 1] < pass && dueUntil[b >> 1] < pass) continue;
      const x = rows[at + NORMAL_X];
      const y = rows[at + NORMAL_Y];
      const excess = rows[at + PART] - x * (motions[a] - motions[b]) - y * (motions[a + 1] - motions[b + 1]);
      if (excess <= 0) continue;
      rows[at + PUSH] += excess;
      shift(motions, a, x, y, excess * rows[at + SHARE_A]);
      shift(motions, b, x, y, -excess * rows[at + SHARE_B]);
      if (excess < DONE * rows[at + UNIT]) continue;
      dueUntil[a >> 1] = dueUntil[b >> 1] = pass + 1;
      dueUntil[WALL] = 0;
      isDue = true;
    }
    return isDue;
  }
}

/** Math.max(value, 0) without its branch, which would be a coin toss here. */
function positive(value: number): number {
  return (value + Math.abs(value)) * 0.5;
}

function shift(motions: Float64Array, at: number, x: number, y: number, length: number): void {
  motions[at] += x * length;
  motions[at + 1] += y * length;
}
