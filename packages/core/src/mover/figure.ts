// A shape that is tried at many offsets, against one blocker at a time.
//
// Nearly all of a walk is sweeps along x or y, of an upright mask at upright ones. There the figure is
// a list of rectangles, and each reads the blocker's rows ahead of it, at whatever scale:
//
//      +---+ . . . . .
//      |   | ------> #        the first solid column in the rows that the rectangle covers
//      +---+ . . . # #
//
// Everything else goes to the searches of the trees, which give the same answers.

import type { Motion } from "../geometry";
import { withRoom } from "../lists";
import { solidsOverlap } from "../pairwise/overlaps";
import { SweepSearch } from "../pairwise/sweep";
import { Box, isVoid } from "../transform/bounds";
import { copyPlacement, createPlacement, type Placed, translate } from "../transform/placed";
import { Cells, NONE } from "./cells";
import { Rectangles } from "./rectangles";
import { boxesMeet, Shape } from "./shape";

export class Figure extends Shape {
  /** How far it is from `placed`. */
  x = 0;
  y = 0;
  /** It covers no area, so nothing blocks it. */
  isVoid = false;
  /** The least and the most x and y of each rectangle at `placed`. There are none unless it is upright. */
  rects = new Float64Array(4);
  rectCount = 0;
  /** Its box over the whole of the motion that `aim` was given. */
  readonly swept = new Box();
  private readonly search = new SweepSearch();
  /** What the last sweep that hit found. Of an upright sweep, it has the rank, the fraction and the normal. */
  readonly impact = this.search.impact;

  private readonly motion: Motion = { dx: 0, dy: 0 };
  private readonly rectangles = new Rectangles();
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
    const list = this.rectangles.of(this.placed.mask);
    if (this.rects.length < list.length) this.rects = withRoom(this.rects, list.length);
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

  here(): Placed {
    return translate(copyPlacement(this.placed, this.shifted), this.x, this.y);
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
    const slack = Math.min(this.slack, blocker.slack);
    window.minX = box.minX + x;
    window.minY = box.minY + y;
    window.maxX = box.maxX + x;
    window.maxY = box.maxY + y;
    if (!boxesMeet(window, blocker.box) || this.isVoid) return false;
    if (this.rectCount === 0 || !blocker.isUpright) return solidsOverlap(this.here(), blocker.placed);
    if (!this.narrowWindow(blocker, slack)) return false;
    for (let at = 0; at < 4 * this.rectCount; at += 4) {
      ahead.minX = rects[at] + x + slack;
      ahead.minY = rects[at + 1] + y + slack;
      ahead.maxX = rects[at + 2] + x - slack;
      ahead.maxY = rects[at + 3] + y - slack;
      if (!boxesMeet(ahead, window) || !cells.under(ahead, blocker.placed)) continue;
      if (cells.firstRow(blocker.placed.mask, true) !== NONE) return true;
    }
    return false;
  }

  /** Whether the motion takes it into a blocker that it does not overlap now. */
  hits(blocker: Shape): boolean {
    const { swept, motion, search } = this;
    if (!boxesMeet(swept, blocker.box) || this.isVoid) return false;
    if (this.rectCount > 0 && blocker.isUpright) {
      const slack = Math.min(this.slack, blocker.slack);
      const isStraight = motion.dx === 0 || motion.dy === 0;
      this.window.set(swept.minX, swept.minY, swept.maxX, swept.maxY);
      if ((this.rectCount > 1 || !isStraight) && !this.narrowWindow(blocker, slack)) return false;
      if (isStraight) return this.hitsStraight(blocker);
    }
    search.limit = Infinity;
    return search.findFromFree(this.here(), motion, blocker.placed);
  }

  /** Cuts the window down to the blocker's rows that have a solid pixel in it. Returns whether there are any. */
  private narrowWindow({ placed }: Shape, slack: number): boolean {
    const { window, cells } = this;
    const { d, f } = placed.matrix;
    if (!cells.under(window.grow(-slack), placed)) return false;
    const first = cells.firstRow(placed.mask, true);
    if (first === NONE) return false;
    const end = cells.firstRow(placed.mask, false) + 1;
    window.minY = d * (d > 0 ? first : end) + f;
    window.maxY = d * (d > 0 ? end : first) + f;
    return true;
  }

  private hitsStraight(blocker: Shape): boolean {
    const { window, ahead, cells, rects, impact, x, y } = this;
    const { dx, dy } = this.motion;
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
      if (!boxesMeet(ahead, window) || !cells.under(ahead, placed)) continue;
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
