// What a ray or a sweep finds: an impact while searching, and a hit for the caller.

import { complaint } from "../check";
import type { Motion } from "../geometry";
import { TOLERANCE } from "../limits";
import type { Node } from "../mask/node";
import { determinantOf } from "../transform/matrix";
import type { Placed } from "../transform/placed";

/** Where a ray or a moving mask is stopped. Both normals are the target's, have length 1 and point against the motion. */
export class Hit {
  declare private readonly brand: never;
  /** How much of the motion or ray is free, 0 to 1. */
  fraction = 0;
  /** Where the two meet, in the world. */
  x = 0;
  y = 0;
  /** The slope of the surface, smoothed over a few pixels. A bounce that it leaves blocked takes the face normal. */
  normalX = 0;
  normalY = -1;
  /** The normal of the very pixel edge that stopped it. */
  faceNormalX = 0;
  faceNormalY = -1;
  /** It began in the target. The fraction is then 0, and the normals are the motion's opposite. */
  startedInside = false;
}

/** A record to pass as `out`. */
export function createHit(): Hit {
  return new Hit();
}

export function checkOutHit(out: Hit | undefined): void {
  if (out !== undefined && !(out instanceof Hit)) throw new TypeError(complaint("out", out, "made by createHit"));
}

export class Impact {
  /**
   * Of two impacts, the one with the lower rank comes first. It is the fraction, but a little more
   * for a corner on a corner, so that a face beats it in a tie and seams do not catch.
   */
  rank = 0;
  fraction = 0;
  startedInside = false;
  /** The point, in the target's pixels, and the face normal, in the world. */
  localX = 0;
  localY = 0;
  normalX = 0;
  normalY = 0;
  /** The target's pixel at the point, and the way out of it through the edge that was hit. */
  column = 0;
  row = 0;
  outX = 0;
  outY = 0;

  copy(from: Impact): void {
    this.rank = from.rank;
    this.fraction = from.fraction;
    this.startedInside = from.startedInside;
    this.localX = from.localX;
    this.localY = from.localY;
    this.normalX = from.normalX;
    this.normalY = from.normalY;
    this.column = from.column;
    this.row = from.row;
    this.outX = from.outX;
    this.outY = from.outY;
  }

  /** Starts inside the target. */
  setInside({ dx, dy }: Motion): void {
    const size = Math.max(Math.abs(dx), Math.abs(dy));
    this.rank = -1;
    this.fraction = 0;
    this.startedInside = true;
    this.normalX = size > 0 ? -dx / size : 0;
    this.normalY = size > 0 ? -dy / size : -1;
    this.normalize();
  }

  /** Sets the face normal from (outX, outY), taken as a direction out of one of this mask's pixels. */
  setNormal({ matrix }: Placed): void {
    const { a, b, c, d } = matrix;
    const sign = Math.sign(determinantOf(matrix));
    this.normalX = (d * this.outX - b * this.outY) * sign;
    this.normalY = (a * this.outY - c * this.outX) * sign;
    this.normalize();
  }

  /** Sets the pixel from the point, which lies on this rectangle's edge. */
  setPixel(node: Node): void {
    this.column = Math.min(Math.max(Math.floor(this.localX + TOLERANCE), node.left), node.right - 1) | 0;
    this.row = Math.min(Math.max(Math.floor(this.localY + TOLERANCE), node.top), node.bottom - 1) | 0;
  }

  private normalize(): void {
    const length = Math.sqrt(this.normalX * this.normalX + this.normalY * this.normalY);
    this.normalX = 0 + this.normalX / length;
    this.normalY = 0 + this.normalY / length;
  }
}
