// What a body needs of its mask: the points of its outline, and its core, the pixel that lies deepest in the solid.

import { forEachOutline } from "../edit/outlines";
import { FIELD_STEPS } from "../mask/field";
import type { Mask } from "../mask/mask";
import { fieldOf, treeOf } from "../mask/tree";

/** Points of an outline are at most this many edges apart. */
export const SPACING = 2;
/** The search for the core looks at no more than this many pixels along each side. */
const CORE_SAMPLES = 64;
/** For one mask, and in all: a float must hold the number. */
const MAX_KINDS = { each: 8, all: 0x1000000 };
const lastKind = { value: 0 };

export class Silhouette {
  readonly version: number;
  /** Points of the outlines in order: x and y, and then the way that the outline runs there. Every convex corner is one. */
  readonly points: Float32Array;
  /** Where each loop ends among those numbers. */
  readonly ends: number[] = [];
  /** The core's centre, and how far the solid reaches all round it. */
  coreX = 0.5;
  coreY = 0.5;
  coreRadius = 0.5;
  private readonly kinds: number[] = [];

  /** The mask is not empty. */
  constructor(mask: Mask) {
    const points: number[] = [];
    forEachOutline(mask, true, ({ items, count }) => {
      let since = 0;
      for (let i = 0; i < count; i += 2) {
        const [lastX, lastY, x, y, nextX, nextY] = [-2, -1, 0, 1, 2, 3].map((k) => items[(i + k + count) % count]);
        const [dx, dy, lastDx, lastDy] = [nextX - x, nextY - y, x - lastX, y - lastY].map(Math.sign);
        for (let step = 0; step < Math.abs(nextX - x + nextY - y); step++, since++) {
          if (step === 0 && (i === 0 || lastDx * dy > lastDy * dx))
            points.push(x, y, 0.6 * (dx + lastDx), 0.6 * (dy + lastDy));
          else if (since === SPACING) points.push(x + step * dx, y + step * dy, dx, dy);
          else continue;
          since = 0;
        }
      }
      this.ends.push(points.length);
    });
    this.version = mask.version;
    this.points = Float32Array.from(points);
    this.coreX += points[0];
    this.coreY += points[1];
    this.findCore(mask);
  }

  /** A number for this mask under an upright matrix, which no other mask or matrix has. It is 0 once there are too many. */
  kindOf(a: number, d: number, e: number, f: number): number {
    const { kinds } = this;
    for (let at = 0; at < kinds.length; at += 5) {
      if (kinds[at] === a && kinds[at + 1] === d && kinds[at + 2] === e && kinds[at + 3] === f) return kinds[at + 4];
    }
    if (kinds.length === 5 * MAX_KINDS.each || lastKind.value === MAX_KINDS.all) return 0;
    kinds.push(a, d, e, f, ++lastKind.value);
    return lastKind.value;
  }

  /** Of equally deep pixels, it takes the one nearest to the middle. */
  private findCore(mask: Mask): void {
    const { left, top, right, bottom } = treeOf(mask).root;
    const field = fieldOf(mask);
    const size = Math.max(right - left, bottom - top);
    const stride = Math.ceil(size / CORE_SAMPLES);
    let best = 0;
    for (let row = top; row < bottom; row += stride) {
      for (let column = left; column < right; column += stride) {
        const depth = -field.at(column, row);
        const score =
          depth - (Math.abs(2 * column + 1 - left - right) + Math.abs(2 * row + 1 - top - bottom)) / (2 * size);
        if (score <= best) continue;
        best = score;
        this.coreX = column + 0.5;
        this.coreY = row + 0.5;
        this.coreRadius = depth / FIELD_STEPS;
      }
    }
  }
}

const silhouettes = new WeakMap<Mask, Silhouette>();

export function silhouetteOf(mask: Mask): Silhouette {
  if (silhouettes.get(mask)?.version !== mask.version) silhouettes.set(mask, new Silhouette(mask));
  return silhouettes.get(mask) as Silhouette;
}
