// Two cheap proofs that settle most pairs. Each says only what the exact search would say.
//
//      ###  |   .###          A miss: along the line between their middles, neither reaches as far
//    ###### |  #######        as the other begins.
//      ###  |    ###          A hit: the centre of a solid pixel of one lies in a solid pixel of the
//                             other. The pixels that reach farthest are the likeliest to.

import { isSolid } from "../mask/mask";
import { STEPS } from "../mask/reach";
import type { Placed } from "../transform/placed";
import type { Side } from "./pair";

/** How far a placed mask reaches in a world direction, and a pixel that is about the farthest. */
export class Extreme {
  directionX = 0;
  directionY = 0;
  /** At least the dot product of the direction with any solid point, measured from the mask's corner. */
  reach = 0;
  column = 0;
  row = 0;

  /** The direction is not (0, 0). */
  find({ matrix }: Placed, table: Int32Array): void {
    const u = matrix.a * this.directionX + matrix.b * this.directionY;
    const v = matrix.c * this.directionX + matrix.d * this.directionY;
    const length = Math.abs(u) + Math.abs(v);
    const place = STEPS * (2 + (1 - 2 * +(v < 0)) * (1 - u / length));
    const index = place | 0;
    const before = table[index] >> 16;
    const after = table[index + 1] >> 16;
    const nearest = table[(place + 0.5) | 0];
    this.reach = (before + (after - before) * (place - index)) * length * (1 / STEPS);
    this.column = nearest & 0xff;
    this.row = (nearest >> 8) & 0xff;
  }
}

/** Finds each mask's extreme toward the other, and returns whether a gap between those proves a miss. */
export function areOutOfReach(a: Placed, b: Placed, extremeA: Extreme, extremeB: Extreme): boolean {
  const { root: solidA, reach: reachA } = a.mask.tree;
  const { root: solidB, reach: reachB } = b.mask.tree;
  const p = a.matrix;
  const q = b.matrix;
  const middleAX = solidA.left + solidA.right;
  const middleAY = solidA.top + solidA.bottom;
  const middleBX = solidB.left + solidB.right;
  const middleBY = solidB.top + solidB.bottom;
  extremeA.column = middleAX >> 1;
  extremeA.row = middleAY >> 1;
  extremeB.column = middleBX >> 1;
  extremeB.row = middleBY >> 1;
  if (reachA === null || reachB === null) return false;

  const cornerX = q.e - p.e;
  const cornerY = q.f - p.f;
  const x = 2 * cornerX + (q.a * middleBX + q.c * middleBY - (p.a * middleAX + p.c * middleAY));
  const y = 2 * cornerY + (q.b * middleBX + q.d * middleBY - (p.b * middleAX + p.d * middleAY));
  if (Math.abs(x) + Math.abs(y) < 1e-100) return false;
  extremeA.directionX = x;
  extremeA.directionY = y;
  extremeB.directionX = -x;
  extremeB.directionY = -y;
  extremeA.find(a, reachA);
  extremeB.find(b, reachB);
  return extremeA.reach + extremeB.reach <= cornerX * x + cornerY * y;
}

/** Whether a pixel is solid, and has its centre in a solid pixel of the other side. */
export function landsOnSolid(side: Side, column: number, row: number, other: Side): boolean {
  const x = column + 0.5;
  const y = row + 0.5;
  return (
    isSolid(other.mask, side.a * x + side.c * y + side.e, side.b * x + side.d * y + side.f) &&
    isSolid(side.mask, column, row)
  );
}
