// Rounding a move's end to what a game's own x and y can hold. Those of a part are in its parent's frame.

import { checkWithin } from "../check";
import type { Columns } from "../columns/types";
import { otherStorable, storable, writePosition } from "../columns/write";
import { MAX_POSITION } from "../limits";
import { determinantOf, type Matrix } from "../transform/matrix";
import type { Plan } from "./plan";
import { NO_ID } from "./track";
import type { MoveOutcome } from "./types";

/** Writes the nearest place to the body's that the columns can hold and that is free. With none, it stays, and this returns false. */
export function writeBack(plan: Plan, outcome: MoveOutcome, id: number, columns: Columns, parent: Matrix): boolean {
  const { body, view } = plan;
  const { a, b, c, d } = parent;
  if (outcome.dx === 0 && outcome.dy === 0) return true;
  const startX = (columns.x as ArrayLike<number>)[id];
  const startY = (columns.y as ArrayLike<number>)[id];
  const endX = startX + (d * outcome.dx - c * outcome.dy) / determinantOf(parent);
  const endY = startY + (a * outcome.dy - b * outcome.dx) / determinantOf(parent);
  checkWithin("The x at which this move would end", endX, MAX_POSITION);
  checkWithin("The y at which this move would end", endY, MAX_POSITION);
  for (let corner = 0; corner < 4; corner++) {
    const x = corner < 2 ? storable(columns.x, endX) : otherStorable(columns.x, endX);
    const y = corner % 2 === 0 ? storable(columns.y, endY) : otherStorable(columns.y, endY);
    if (x !== endX || y !== endY) {
      const dx = 0 + a * (x - startX) + c * (y - startY);
      const dy = 0 + b * (x - startX) + d * (y - startY);
      if (!body.isAsGoodAt(view.across(dx, dy), view.down(dx, dy))) continue;
      body.track.noteLeg(body.x, body.y, body.goTo(view.across(dx, dy), view.down(dx, dy)), NO_ID);
      outcome.dx = dx;
      outcome.dy = dy;
    }
    writePosition(columns, id, x, y);
    return true;
  }
  const stuckIn: number[] = [];
  const stuck = body.goTo(0, 0).blockerHere(stuckIn) !== null;
  Object.assign(outcome, { dx: 0, dy: 0, carried: { dx: 0, dy: 0 }, pushed: { dx: 0, dy: 0 }, stuck, stuckIn });
  if (stuck) Object.assign(outcome, { grounded: false, groundId: null, groundNormalX: 0, groundNormalY: 0 });
  return false;
}
