// Three ways to ask whether two sprites touch.

import { boundsOverlap, getPixel, overlaps, type Placed, toLocal, toWorld } from "hitmask/core";

export type Method = "boxes" | "tutorial" | "hitmask";
export type Verdicts = Record<Method, boolean>;

/** The loop that tutorials teach: visit each solid pixel of `a`, map it into `b`, round, and look there. */
export function tutorialOverlaps(a: Placed, b: Placed): boolean {
  const point = { x: 0, y: 0 };
  for (let row = 0; row < a.mask.height; row++) {
    for (let column = 0; column < a.mask.width; column++) {
      if (!getPixel(a.mask, column, row)) continue;
      point.x = column;
      point.y = row;
      toLocal(b, toWorld(a, point, point), point);
      if (getPixel(b.mask, Math.round(point.x), Math.round(point.y))) return true;
    }
  }
  return false;
}

/** Whether each method finds that `a` hits any of the others. As in tutorials, the loop runs only where boxes meet. */
export function verdictsOn(a: Placed, others: readonly Placed[]): Verdicts {
  const near = others.filter((other) => boundsOverlap(a, other));
  return {
    boxes: near.length > 0,
    tutorial: near.some((other) => tutorialOverlaps(a, other)),
    hitmask: others.some((other) => overlaps(a, other)),
  };
}
