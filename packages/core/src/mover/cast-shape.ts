// A shape that is tried at many offsets, against one blocker at a time.
//
// Nearly all of a walk is sweeps along x or y, of an upright mask at upright ones. There the shape is
// a list of rectangles, and each reads the blocker's rows ahead of it, at whatever scale:
//
//      +---+ . . . . .
//      |   | ------> #        the first solid column in the rows that the rectangle covers
//      +---+ . . . # #
//
// Everything else goes to the searches of the trees, which give the same answers.

import { TOLERANCE } from "../limits";
import { rectanglesOf } from "../mask/runs";
import { solidsOverlap } from "../pairwise/overlaps";
import { SweepSearch } from "../pairwise/sweep";
import { Box, isVoid } from "../transform/bounds";
import { Cells, NONE } from "../transform/cells";
import { copyPlacement, createPlacement, type Placed, pixelSize, translate } from "../transform/placed";
import { GROUND_GAP, ROUNDING, SKIN, TIE_BREAK } from "./tuning";

/** A placed mask, with what is asked of it again and again in a move. */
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
    const { a, b, c, d } = this.placed.matrix;
    this.box.around(this.placed);
    this.isUpright = b === 0 && c === 0;
    this.pixel = this.isUpright ? Math.min(Math.abs(a), Math.abs(d)) : pixelSize(this.placed);
    this.slack = TOLERANCE * this.pixel;
  }
}

export class CastShape extends Shape {
  /** How far it is from `placed`. */
  x = 0;
  y = 0;
  /** It covers no area, so nothing blocks it. */
  isVoid = false;
  /** The least and the most x and y of each rectangle at `placed`. There are none unless it is upright. */
  readonly rects: number[] = [];
  rectCount = 0;
  /** Its box over the whole of the motion that `aim` was given. */
  readonly swept = new Box();
  private readonly search = new SweepSearch(TIE_BREAK);
  /** What the last sweep that hit found. Of an upright sweep, it has the rank, the fraction and the normal. */
  readonly impact = this.search.impact;

  private readonly motion = { dx: 0, dy: 0 };
  private readonly shifted = createPlacement();
  private readonly cells = new Cells();
  private readonly window = new Box();
  private readonly ahead = new Box();

  /** Works out what follows from `placed`, and goes there. */
  override measure(): void {
    super.measure();
    this.x = this.y = this.rectCount = 0;
    this.isVoid = isVoid(this.placed);
    if (!this.isUpright || this.isVoid) return;
    const { a, d, e, f } = this.placed.matrix;
    const list = rectanglesOf(this.placed.mask);
    const { rects } = this;
    for (let at = 0; at < list.length; at += 4) {
      rects[at] = a * list[a > 0 ? at : at + 2] + e;
      rects[at + 1] = d * list[d > 0 ? at + 1 : at + 3] + f;
      rects[at + 2] = a * list[a > 0 ? at + 2 : at] + e;
      rects[at + 3] = d * list[d > 0 ? at + 3 : at + 1] + f;
    }
    this.rectCount = list.length >> 2;
  }

  goTo(x: number, y: number): this {
    this.x = x;
    this.y = y;
    return this;
  }

  /** Sets the motion of the sweeps that follow. */
  aim(dx: number, dy: number): void {
    const { box, swept, x, y } = this;
    this.motion.dx = dx;
    this.motion.dy = dy;
    swept.minX = box.minX + x + Math.min(dx, 0);
    swept.minY = box.minY + y + Math.min(dy, 0);
    swept.maxX = box.maxX + x + Math.max(dx, 0);
    swept.maxY = box.maxY + y + Math.max(dy, 0);
  }

  overlaps(blocker: Shape): boolean {
    const { box, window, ahead, cells, rects, x, y } = this;
    const { placed } = blocker;
    const slack = Math.min(this.slack, blocker.slack);
    window.set(box.minX + x, box.minY + y, box.maxX + x, box.maxY + y);
    if (!window.meets(blocker.box) || this.isVoid) return false;
    if (this.rectCount === 0 || !blocker.isUpright) return solidsOverlap(this.here(), placed);
    if (!this.narrowWindow(blocker)) return false;
    for (let at = 0; at < 4 * this.rectCount; at += 4) {
      ahead.set(rects[at] + x + slack, rects[at + 1] + y + slack, rects[at + 2] + x - slack, rects[at + 3] + y - slack);
      if (ahead.meets(window) && cells.under(ahead, placed) && cells.firstRow(placed.mask, true) !== NONE) return true;
    }
    return false;
  }

  /** Whether the motion takes it into a blocker that it does not overlap now. A hit of a rank past `limit` may be missed. */
  strikes(blocker: Shape, limit = Infinity): boolean {
    const { swept, motion, search, impact } = this;
    if (!swept.meets(blocker.box) || this.isVoid) return false;
    if (this.rectCount > 0 && blocker.isUpright) {
      const { dx, dy } = motion;
      const isStraight = dx === 0 || dy === 0;
      this.window.set(swept.minX, swept.minY, swept.maxX, swept.maxY);
      if ((this.rectCount > 1 || !isStraight) && !this.narrowWindow(blocker)) return false;
      if (isStraight) return this.strikesStraight(blocker, dx, dy);
      // Most slanting casts that hit begin against a face. The ranks put a level face first, whichever blocker has it.
      const skin = SKIN * this.pixel;
      const isOnLevel = this.strikesStraight(blocker, 0, Math.sign(dy) * skin) && impact.fraction < ROUNDING;
      if (isOnLevel || (this.strikesStraight(blocker, Math.sign(dx) * skin, 0) && impact.fraction < ROUNDING)) {
        impact.rank = isOnLevel ? -2 : -1;
        return true;
      }
    }
    search.limit = limit;
    return search.findFromFree(this.here(), motion, blocker.placed);
  }

  /** Whether a blocker surely has no solid pixel in the box of the motion, or near enough to stand on. */
  isClearOf(blocker: Shape): boolean {
    const { swept, window } = this;
    window.set(swept.minX, swept.minY, swept.maxX, swept.maxY).grow(2 * GROUND_GAP * this.pixel);
    return !window.meets(blocker.box) || (blocker.isUpright && !this.narrowWindow(blocker));
  }

  /** How far it is along one axis to where its trailing edge lines up with a blocker's pixels, as it does in a tight fit. */
  toGridOf({ placed, isUpright }: Shape, dx: number, dy: number): number {
    const { box, x, y } = this;
    const { a, d, e, f } = placed.matrix;
    if (!isUpright || (dx === 0) === (dy === 0)) return 0;
    const edge = dy === 0 ? x + (dx > 0 ? box.minX : box.maxX) - e : y + (dy > 0 ? box.minY : box.maxY) - f;
    const step = Math.abs(dy === 0 ? a : d) * Math.sign(dx + dy);
    return Math.ceil(edge / step - 1e-6) * step - edge;
  }

  private here(): Placed {
    return translate(copyPlacement(this.placed, this.shifted), this.x, this.y);
  }

  /** Cuts the window down to the blocker's rows that have a solid pixel in it. Returns whether there are any. */
  private narrowWindow({ placed, slack }: Shape): boolean {
    const { window, cells } = this;
    const { d, f } = placed.matrix;
    if (!cells.under(window.grow(-Math.min(this.slack, slack)), placed)) return false;
    const first = cells.firstRow(placed.mask, true);
    if (first === NONE) return false;
    const end = cells.firstRow(placed.mask, false) + 1;
    window.minY = d * (d > 0 ? first : end) + f;
    window.maxY = d * (d > 0 ? end : first) + f;
    return true;
  }

  private strikesStraight(blocker: Shape, dx: number, dy: number): boolean {
    const { window, ahead, cells, rects, impact, x, y } = this;
    const { placed } = blocker;
    const slack = Math.min(this.slack, blocker.slack);
    const isAcross = dy === 0;
    const sign = dx + dy > 0 ? 1 : -1;
    const scale = isAcross ? placed.matrix.a : placed.matrix.d;
    const corner = isAcross ? placed.matrix.e - x : placed.matrix.f - y;
    const isForward = scale * sign > 0;
    const frontIndex = (isAcross ? 0 : 1) + (sign > 0 ? 2 : 0);
    const length = Math.abs(dx + dy);
    let free = length;
    const above = window.minY - y - Math.max(dy, 0);
    const below = window.maxY - y - Math.min(dy, 0);
    // The lowest come first. They are the likeliest to be stopped, which leaves the others less to read.
    for (let at = 4 * this.rectCount - 4; at >= 0 && free > 0; at -= 4) {
      if (rects[at + 3] <= above || rects[at + 1] >= below) continue;
      ahead.minX = (dx > 0 ? rects[at + 2] : rects[at] - (dx < 0 ? free : 0)) + x + slack;
      ahead.minY = (dy > 0 ? rects[at + 3] : rects[at + 1] - (dy < 0 ? free : 0)) + y + slack;
      ahead.maxX = (dx < 0 ? rects[at] : rects[at + 2] + (dx > 0 ? free : 0)) + x - slack;
      ahead.maxY = (dy < 0 ? rects[at + 1] : rects[at + 3] + (dy > 0 ? free : 0)) + y - slack;
      if (!ahead.meets(window) || !cells.under(ahead, placed)) continue;
      const cell = isAcross ? cells.firstColumn(placed.mask, isForward) : cells.firstRow(placed.mask, isForward);
      if (cell === NONE) continue;
      const face = scale * (isForward ? cell : cell + 1) + corner;
      free = Math.max((face - rects[at + frontIndex]) * sign, 0);
    }
    if (free === length) return false;
    impact.rank = impact.fraction = free / length;
    impact.normalX = isAcross ? -sign : 0;
    impact.normalY = isAcross ? 0 : -sign;
    return true;
  }
}
