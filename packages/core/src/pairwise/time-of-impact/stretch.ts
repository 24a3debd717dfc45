// One stretch of time, in which mask a is seen from mask b, in b's pixels.
//
// Each rectangle of a goes nearly straight there, at a speed of its own. So it is swept as in sweep.ts, but padded by
// how far it turns and strays. One whose padding is too thick is halved, even if it is full. Two rectangles meet when
// their padded overlap is deeper than twice the thickest padding, so whatever is found truly overlaps. Without a turn
// there is no padding, and the sweep is exact.

import { FULL } from "../../layout";
import { TOLERANCE, TURN_TOLERANCE } from "../../limits";
import type { Mask } from "../../mask/mask";
import { halve, Node } from "../../mask/node";
import type { Matrix } from "../../transform/matrix";
import { Affine, determinantOf, leastWidthOf, lengthOf, normOf } from "../../transform/matrix";
import type { Placed } from "../../transform/placed";
import { NO_MASK } from "../../transform/placed";
import { split } from "../pair/descend";
import { Side } from "../pair/pair";

/** In place of a time, for rectangles that do not meet. */
export const NEVER = 2;
/** Keeps a speed from being 0. */
const CREEP = 1e-200;
/** The overlap that counts, in pixels. It is above the tolerance on every axis of the overlap test. */
const SLACK = 1.5 * TOLERANCE;
/** A rough search stops at rectangles whose sides add up to this many times the stray. */
const ROUGH_SIZE = 8;

export class Stretch {
  /** The padding is too thick to find a hit. A search can only tell that there is none. */
  isRough = false;
  /** After a search, as shares of the stretch: when the best two rectangles touch, surely overlap, and part. */
  touch = 0;
  overlap = 0;
  exit = 0;
  private maskA: Mask = NO_MASK;
  private maskB: Mask = NO_MASK;
  /** From a's pixels to b's at the start, and how that changes. `back` undoes it half way. */
  private readonly first = new Side();
  private readonly change = new Side();
  private readonly back = new Affine();
  /** From half of a rectangle's size to how far it reaches, padded, along b's axes and along its own. */
  private readonly shadow = new Affine();
  private readonly own = new Affine();
  /** The slack along each of those four axes. */
  private readonly slacks = new Float64Array(4);
  /** World units: the padding for each pixel of a's half width and half height, and the most that a leaf may have. */
  private turnX = 0;
  private turnY = 0;
  private mostTurn = 0;
  /** About the world size of each one's pixel, and the size at which a rough search stops. */
  private pixelA = 0;
  private pixelB = 0;
  private leastSize = 0;
  /** Rectangles that have parted by this time do not count. */
  cursor = 0;
  private isInside = false;
  /** What `lowerBound` found: when the two touch, and when their overlap begins and ends. */
  private bound = 0;
  private enter = 0;
  private leave = 0;
  /** Two for each level. A side is halved 15 times at most, and there are two sides in each of two masks. */
  private readonly halves = Array.from({ length: 2 * 80 }, () => new Node());

  /**
   * `places` are a and b at the start, and then at the end; none is flat. `stray` bounds how far their own paths leave
   * their chords, and `spin` and `bend` are b's, for this much time. Returns false if no chord can stand for it.
   */
  set(places: readonly Placed[], stray: number, spin: number, bend: number): boolean {
    const { first, change, back, shadow, own, slacks } = this;
    const { matrix: p } = places[1];
    const { matrix: q } = places[3];
    this.maskA = places[2].mask;
    this.maskB = places[3].mask;
    first.relate(places[0].matrix, p, 1 / determinantOf(p));
    change.relate(places[2].matrix, q, 1 / determinantOf(q));
    change.a -= first.a;
    change.b -= first.b;
    change.c -= first.c;
    change.d -= first.d;
    change.e -= first.e;
    change.f -= first.f;

    const a = first.a + change.a / 2;
    const b = first.b + change.b / 2;
    const c = first.c + change.c / 2;
    const d = first.d + change.d / 2;
    const inverse = 1 / (a * d - b * c);
    back.a = d * inverse;
    back.b = -b * inverse;
    back.c = -c * inverse;
    back.d = a * inverse;
    shadow.a = Math.abs(a) + Math.abs(change.a) / 2;
    shadow.b = Math.abs(b) + Math.abs(change.b) / 2;
    shadow.c = Math.abs(c) + Math.abs(change.c) / 2;
    shadow.d = Math.abs(d) + Math.abs(change.d) / 2;
    own.a = 1 + Math.abs(back.a * change.a + back.c * change.b) / 2;
    own.b = Math.abs(back.b * change.a + back.d * change.b) / 2;
    own.c = Math.abs(back.a * change.c + back.c * change.d) / 2;
    own.d = 1 + Math.abs(back.b * change.c + back.d * change.d) / 2;
    this.turnX = Math.max(stretched(p, change.a, change.b), stretched(q, change.a, change.b)) / 2;
    this.turnY = Math.max(stretched(p, change.c, change.d), stretched(q, change.c, change.d)) / 2;

    // As b turns, a line in its pixels bends in the world. So does the error itself, which the division allows for.
    const widthB = Math.min(leastWidthOf(p), leastWidthOf(q));
    const feedback = bend / (4 * widthB);
    if (!(Math.abs(inverse) < 1 / CREEP && feedback < 0.25)) return false;
    const allStray = (stray + (this.travel() * (2 * spin + bend)) / 8) / (1 - feedback);

    const pixel = Math.min(leastWidthOf(places[0].matrix), leastWidthOf(places[2].matrix), widthB);
    const { left, top, right, bottom } = this.maskA.tree.root;
    const wholeTurn = ((right - left) * this.turnX + (bottom - top) * this.turnY) / 2;
    const padding = Math.min((TURN_TOLERANCE * pixel) / 2, allStray + wholeTurn);
    this.isRough = allStray + (this.turnX + this.turnY) / 2 > padding;
    this.mostTurn = this.isRough ? allStray : padding - allStray;
    this.leastSize = this.isRough ? ROUGH_SIZE * allStray : 0;
    this.pixelA = normOf(places[2].matrix);
    this.pixelB = normOf(q);

    // How many pixels along each axis a world unit is, where b is the narrower.
    const narrow = Math.abs(determinantOf(p)) < Math.abs(determinantOf(q)) ? p : q;
    const perUnit = 1 / Math.abs(determinantOf(narrow));
    for (let axis = 0; axis < 4; axis++) {
      const x = axis < 2 ? 1 - axis : axis === 2 ? back.a : back.b;
      const y = axis < 2 ? axis : axis === 2 ? back.c : back.d;
      slacks[axis] = stretched(narrow, y, -x) * perUnit;
    }
    const grown = allStray - 2 * padding;
    shadow.e = grown * slacks[0];
    shadow.f = grown * slacks[1];
    own.e = grown * slacks[2];
    own.f = grown * slacks[3];
    for (let axis = 0; axis < 4; axis++) slacks[axis] *= SLACK * pixel;
    return true;
  }

  /**
   * Whether two rectangles meet that have not parted by `cursor`. Both trees must be up to date. While the two masks
   * are inside each other, rectangles that touch at the cursor only move it on to where they part.
   */
  search(cursor: number, isInside: boolean): boolean {
    const a = this.maskA.tree.root;
    const b = this.maskB.tree.root;
    this.cursor = cursor;
    this.isInside = isInside;
    this.touch = NEVER;
    this.lowerBound(a, b);
    if (this.bound < NEVER) this.visit(a, b, 0);
    return this.touch < NEVER;
  }

  /** The farthest that a point of a goes, in b's pixels. */
  private travel(): number {
    const { left, top, right, bottom } = this.maskA.tree.root;
    const { a, b, c, d, e, f } = this.change;
    const x =
      Math.abs(a * (left + right) + c * (top + bottom) + 2 * e) +
      Math.abs(a) * (right - left) +
      Math.abs(c) * (bottom - top);
    const y =
      Math.abs(b * (left + right) + d * (top + bottom) + 2 * f) +
      Math.abs(b) * (right - left) +
      Math.abs(d) * (bottom - top);
    return lengthOf(x, y) / 2;
  }

  private visit(a: Node, b: Node, depth: number): void {
    const widthA = a.right - a.left;
    const heightA = a.bottom - a.top;
    const sizeA = (widthA + heightA) * this.pixelA;
    const sizeB = (b.right - b.left + (b.bottom - b.top)) * this.pixelB;
    const turn = (widthA * this.turnX + heightA * this.turnY) / 2;
    const isLeafA = a.link === FULL && (turn <= this.mostTurn || widthA + heightA === 2);
    if ((isLeafA && b.link === FULL) || sizeA + sizeB <= this.leastSize) {
      this.visitLeaves(a, b);
      return;
    }
    // A full rectangle is halved only once its padding is large beside the other.
    const splitsA = b.link === FULL || (!isLeafA && (a.link === FULL ? 8 * turn : sizeA) >= sizeB);
    const first = this.halves[depth];
    const second = this.halves[depth + 1];
    if (splitsA && a.link === FULL) {
      halve(a, 0, first, second);
      first.link = second.link = FULL;
    } else split(splitsA ? this.maskA : this.maskB, splitsA ? a : b, first, second);

    this.lowerBound(splitsA ? first : a, splitsA ? b : first);
    const { bound: firstBound, leave: firstLeave } = this;
    this.lowerBound(splitsA ? second : a, splitsA ? b : second);
    const secondBound = this.bound;
    // In a tie the one that parts later goes first, so that two who leave an overlap get on quickly.
    const near = (firstBound - secondBound || this.leave - firstLeave) <= 0 ? first : second;
    const far = near === first ? second : first;
    if (Math.min(firstBound, secondBound) < this.touch) this.visit(splitsA ? near : a, splitsA ? b : near, depth + 2);
    if (Math.max(firstBound, secondBound) < this.touch) this.visit(splitsA ? far : a, splitsA ? b : far, depth + 2);
  }

  /** One pair ends a rough search. */
  private visitLeaves(a: Node, b: Node): void {
    this.lowerBound(a, b);
    const { bound, enter } = this;
    if (bound >= this.touch) return;
    if (this.isInside && bound === this.cursor) {
      this.cursor = Math.min(this.leave, 1);
      return;
    }
    this.exit = Math.min(this.leave, 1);
    this.touch = this.isRough ? -1 : bound;
    this.overlap = Math.min(enter + (enter - bound), (enter + this.exit) / 2);
  }

  /** On each of the four axes: when the middles pass, and for how long before and after that the two overlap. */
  private lowerBound(a: Node, b: Node): void {
    const { first, change, back, shadow, own, slacks, cursor } = this;
    const widthA = (a.right - a.left) * 0.5;
    const heightA = (a.bottom - a.top) * 0.5;
    const widthB = (b.right - b.left) * 0.5;
    const heightB = (b.bottom - b.top) * 0.5;
    const xA = a.left + widthA;
    const yA = a.top + heightA;
    const x = b.left + widthB - (first.a * xA + first.c * yA + first.e);
    const y = b.top + heightB - (first.b * xA + first.d * yA + first.f);
    const dx = change.a * xA + change.c * yA + change.e;
    const dy = change.b * xA + change.d * yA + change.f;
    const pace0 = 1 / (dx + CREEP);
    const pace1 = 1 / (dy + CREEP);
    const pace2 = 1 / (back.a * dx + back.c * dy + CREEP);
    const pace3 = 1 / (back.b * dx + back.d * dy + CREEP);
    const middle0 = x * pace0;
    const middle1 = y * pace1;
    const middle2 = (back.a * x + back.c * y) * pace2;
    const middle3 = (back.b * x + back.d * y) * pace3;
    const half0 = (widthB + (shadow.a * widthA + shadow.c * heightA + shadow.e)) * Math.abs(pace0);
    const half1 = (heightB + (shadow.b * widthA + shadow.d * heightA + shadow.f)) * Math.abs(pace1);
    const half2 =
      (Math.abs(back.a) * widthB + Math.abs(back.c) * heightB + (own.a * widthA + own.c * heightA + own.e)) *
      Math.abs(pace2);
    const half3 =
      (Math.abs(back.b) * widthB + Math.abs(back.d) * heightB + (own.b * widthA + own.d * heightA + own.f)) *
      Math.abs(pace3);
    const deep0 = half0 - slacks[0] * Math.abs(pace0);
    const deep1 = half1 - slacks[1] * Math.abs(pace1);
    const deep2 = half2 - slacks[2] * Math.abs(pace2);
    const deep3 = half3 - slacks[3] * Math.abs(pace3);
    const enter = Math.max(middle0 - deep0, middle1 - deep1, middle2 - deep2, middle3 - deep3, cursor);
    const leave = Math.min(middle0 + deep0, middle1 + deep1, middle2 + deep2, middle3 + deep3);
    this.enter = enter;
    this.leave = leave;
    this.bound =
      enter < leave && enter < 1
        ? Math.max(middle0 - half0, middle1 - half1, middle2 - half2, middle3 - half3, cursor)
        : NEVER;
  }
}

/** The world length of a vector of pixels. */
function stretched({ a, b, c, d }: Readonly<Matrix>, x: number, y: number): number {
  return lengthOf(a * x + c * y, b * x + d * y);
}
