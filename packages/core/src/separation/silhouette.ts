// What a body needs of its mask: the points of its outline, and its core, the pixel that lies deepest in the solid.

import { forEachOutline } from "../edit/outlines";
import { IntList } from "../lists";
import { FIELD_STEPS } from "../mask/field";
import type { Mask } from "../mask/mask";
import { fieldOf, treeOf } from "../mask/tree";

/** The search for the core looks at no more than this many pixels along each side. */
const CORE_SAMPLES = 64;

export class Silhouette {
  readonly version: number;
  /** Every vertex of the outlines in order, with its row in the upper half. A loop ends with its first vertex again. */
  readonly vertices: Int32Array;
  /** The index of each loop's last vertex. */
  readonly ends: number[] = [];
  /** The core's centre, and how far the solid reaches all round it. */
  coreX = 0.5;
  coreY = 0.5;
  coreRadius = 0.5;

  /** The mask is not empty. */
  constructor(mask: Mask) {
    const list = new IntList();
    forEachOutline(mask, true, ({ items, count }) => {
      let vertex = items[0] | (items[1] << 16);
      for (let i = 2; i <= count; i += 2) {
        const corner = items[i % count] | (items[(i + 1) % count] << 16);
        const step = Math.sign(corner - vertex) * (corner >> 16 === vertex >> 16 ? 1 : 1 << 16);
        for (; vertex !== corner; vertex += step) list.push(vertex);
      }
      this.ends.push(list.count);
      list.push(vertex);
    });
    this.version = mask.version;
    this.vertices = list.items.slice(0, list.count);
    this.coreX += this.vertices[0] & 0xffff;
    this.coreY += this.vertices[0] >> 16;
    this.findCore(mask);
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
