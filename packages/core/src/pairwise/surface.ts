// The slope of a surface, from a walk along its outline. The walk starts at the pixel edge that was
// hit and goes a few edges each way; their normals add up, the nearer ones weighing more. It never
// crosses the mask, so the far side of a thin line cannot cancel the near one.
//
//        _ _|            edges:    top  side  top  side  top
//    _ _|# #             weights:   4    5     6    5     4
//   # # # # #

import type { Motion } from "../geometry";
import { TOLERANCE } from "../limits";
import { isSolid } from "../mask/mask";
import { determinantOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";
import { containsPoint } from "./contains";
import type { Hit, Impact } from "./hit";

/** The weight of the edge that was hit, and so how many edges the walk reaches. */
export const SMOOTHING = 6;

export class Surface {
  /** Other masks, of which the first `neighbourCount` count as part of the surface. */
  readonly neighbours: Placed[] = [];
  neighbourCount = 0;
  private sumX = 0;
  private sumY = 0;

  /** Fills in all of a hit but its point. A slope that does not face `motion` gives way to the face normal. */
  describe(target: Placed, impact: Impact, { dx, dy }: Motion, hit: Hit): void {
    const { column, row, outX, outY } = impact;
    hit.fraction = impact.fraction;
    hit.startedInside = impact.startedInside;
    hit.normalX = hit.faceNormalX = impact.normalX;
    hit.normalY = hit.faceNormalY = impact.normalY;
    if (impact.startedInside || this.isSolid(target, column + outX, row + outY)) return;

    // A point at either end of the edge is as near to the next edge as to this one.
    const along = (impact.localY - row - 0.5) * outX - (impact.localX - column - 0.5) * outY;
    const lean = Math.abs(along) > 0.5 - TOLERANCE ? Math.sign(along) | 0 : 0;
    this.sumX = (2 * SMOOTHING - Math.abs(lean)) * outX;
    this.sumY = (2 * SMOOTHING - Math.abs(lean)) * outY;
    this.walk(target, impact, 1, 2 * SMOOTHING - 2 + lean);
    this.walk(target, impact, -1, 2 * SMOOTHING - 2 - lean);

    const { a, b, c, d } = target.matrix;
    const x = d * this.sumX - b * this.sumY;
    const y = a * this.sumY - c * this.sumX;
    const length = Math.sqrt(x * x + y * y) * Math.sign(determinantOf(target.matrix));
    if (!((x * dx + y * dy) / length < 0)) return;
    hit.normalX = 0 + x / length;
    hit.normalY = 0 + y / length;
  }

  /** Weights are doubled, which keeps them whole. */
  private walk(target: Placed, start: Impact, hand: number, firstWeight: number): void {
    let { column, row, outX, outY } = start;
    for (let weight = firstWeight; weight > 0; weight -= 2) {
      const aheadX = Math.imul(-outY | 0, hand);
      const aheadY = Math.imul(outX, hand);
      if (this.isSolid(target, column + aheadX + outX, row + aheadY + outY)) {
        // An inner corner.
        column += aheadX + outX;
        row += aheadY + outY;
        outX = -aheadX | 0;
        outY = -aheadY | 0;
      } else if (this.isSolid(target, column + aheadX, row + aheadY)) {
        column += aheadX;
        row += aheadY;
      } else {
        // An outer corner.
        outX = aheadX;
        outY = aheadY;
      }
      if (outX + start.outX === 0 && outY + start.outY === 0) return;
      this.sumX += Math.imul(weight, outX);
      this.sumY += Math.imul(weight, outY);
    }
  }

  /** A pixel of the target, or the place of one in a neighbour. */
  isSolid(target: Placed, column: number, row: number): boolean {
    return isSolid(target.mask, column, row) || (this.neighbourCount > 0 && this.isCovered(target, column, row));
  }

  private isCovered({ matrix }: Placed, column: number, row: number): boolean {
    const x = matrix.a * (column + 0.5) + matrix.c * (row + 0.5) + matrix.e;
    const y = matrix.b * (column + 0.5) + matrix.d * (row + 0.5) + matrix.f;
    for (let i = 0; i < this.neighbourCount; i++) if (containsPoint(this.neighbours[i], x, y)) return true;
    return false;
  }
}
