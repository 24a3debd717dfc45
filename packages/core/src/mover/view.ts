// The mover's view of the world: its own origin at (0, 0), and up along -y. A whole move is worked out
// in this view, so no rule needs to know of `up`, and a turned level is as fast as an upright one.

import type { Point } from "../geometry";
import type { Placement } from "../transform/placed";

/** A turn by less than this many radians is what rounding has left of none. */
const NO_TURN = 1e-12;

export class View {
  originX = 0;
  originY = 0;
  /** The world direction of the view's y. */
  private downX = 0;
  private downY = 1;

  set(origin: Point, up: Point): void {
    const size = Math.max(Math.abs(up.x), Math.abs(up.y));
    const x = up.x / size;
    const y = up.y / size;
    const length = Math.sqrt(x * x + y * y);
    this.originX = origin.x;
    this.originY = origin.y;
    this.downX = 0 - x / length;
    this.downY = 0 - y / length;
  }

  /** The view's x and y of a world vector. */
  across(dx: number, dy: number): number {
    return unlessRounding(this.downY * dx - this.downX * dy, dx, dy);
  }

  down(dx: number, dy: number): number {
    return unlessRounding(this.downX * dx + this.downY * dy, dx, dy);
  }

  /** The world's x and y of a vector in the view. */
  worldX(dx: number, dy: number): number {
    return 0 + this.downY * dx + this.downX * dy;
  }

  worldY(dx: number, dy: number): number {
    return 0 + this.downY * dy - this.downX * dx;
  }

  /** Takes a placement from the world into the view. */
  enter(placed: Placement): Placement {
    const { matrix } = placed;
    matrix.e -= this.originX;
    matrix.f -= this.originY;
    placed.x -= this.originX;
    placed.y -= this.originY;
    if (this.downX !== 0 || this.downY < 0) this.turn(placed);
    return placed;
  }

  private turn(placed: Placement): void {
    const { downX, downY } = this;
    const { matrix, x, y } = placed;
    const { a, b, c, d, e, f } = matrix;
    matrix.a = this.across(a, b);
    matrix.b = this.down(a, b);
    matrix.c = this.across(c, d);
    matrix.d = this.down(c, d);
    matrix.e = downY * e - downX * f;
    matrix.f = downX * e + downY * f;
    placed.x = downY * x - downX * y;
    placed.y = downX * x + downY * y;
  }
}

function unlessRounding(part: number, dx: number, dy: number): number {
  return Math.abs(part) < NO_TURN * (Math.abs(dx) + Math.abs(dy)) ? 0 : part;
}
