// Two cheap proofs that settle nine in ten pairs. Each says only what the exact search would say.
//
//      ###  |   .###          A miss: along the line between their middles, neither reaches as far
//    ###### |  #######        as the other begins.
//      ###  |    ###          A hit: the centre of a solid pixel of one lies in a solid pixel of the
//                             other. The pixels that reach farthest are the likeliest to.
//
// They read matrices from a flat array, so that a space need not unpack its colliders for them. The
// arithmetic is the same with the two masks swapped.

import { isSolid, type Mask } from "../mask/mask";
import { directionOf, farthestPixel, reachOf } from "../mask/reach";

export const APART = 0;
export const OVERLAP = 1;
export const UNPROVEN = 2;

/** `p` and `q` are where the masks' matrices start. Neither may be void, and both trees must be up to date. */
export function prove(matrices: Float64Array, p: number, maskP: Mask, q: number, maskQ: Mask): number {
  const { root: solidP, reach: reachP } = maskP.tree;
  const { root: solidQ, reach: reachQ } = maskQ.tree;
  // Doubled, which keeps them whole.
  const middlePX = solidP.left + solidP.right;
  const middlePY = solidP.top + solidP.bottom;
  const middleQX = solidQ.left + solidQ.right;
  const middleQY = solidQ.top + solidQ.bottom;
  let pixelP = ((middlePY >> 1) << 16) | (middlePX >> 1);
  let pixelQ = ((middleQY >> 1) << 16) | (middleQX >> 1);

  if (reachP !== null && reachQ !== null) {
    const pa = matrices[p];
    const pb = matrices[p + 1];
    const pc = matrices[p + 2];
    const pd = matrices[p + 3];
    const qa = matrices[q];
    const qb = matrices[q + 1];
    const qc = matrices[q + 2];
    const qd = matrices[q + 3];
    const cornerX = matrices[q + 4] - matrices[p + 4];
    const cornerY = matrices[q + 5] - matrices[p + 5];
    const x = 2 * cornerX + (qa * middleQX + qc * middleQY - (pa * middlePX + pc * middlePY));
    const y = 2 * cornerY + (qb * middleQX + qd * middleQY - (pb * middlePX + pd * middlePY));

    // The line between the middles, as each mask sees it.
    const uP = pa * x + pb * y;
    const vP = pc * x + pd * y;
    const uQ = -(qa * x + qb * y);
    const vQ = -(qc * x + qd * y);
    const lengthP = Math.abs(uP) + Math.abs(vP);
    const lengthQ = Math.abs(uQ) + Math.abs(vQ);
    if (lengthP * lengthQ > 0) {
      const directionP = directionOf(uP / lengthP, vP);
      const directionQ = directionOf(uQ / lengthQ, vQ);
      const reach = reachOf(reachP, directionP) * lengthP + reachOf(reachQ, directionQ) * lengthQ;
      if (reach <= cornerX * x + cornerY * y) return APART;
      pixelP = farthestPixel(reachP, directionP);
      pixelQ = farthestPixel(reachQ, directionQ);
    }
  }
  return landsOnSolid(matrices, p, maskP, pixelP, q, maskQ) || landsOnSolid(matrices, q, maskQ, pixelQ, p, maskP)
    ? OVERLAP
    : UNPROVEN;
}

/** Whether a pixel, given as row << 16 | column, is solid and has its centre in a solid pixel of the other mask. */
function landsOnSolid(
  matrices: Float64Array,
  own: number,
  mask: Mask,
  pixel: number,
  other: number,
  otherMask: Mask,
): boolean {
  const column = pixel & 0xffff;
  const row = pixel >> 16;
  const x =
    matrices[own] * (column + 0.5) + matrices[own + 2] * (row + 0.5) + (matrices[own + 4] - matrices[other + 4]);
  const y =
    matrices[own + 1] * (column + 0.5) + matrices[own + 3] * (row + 0.5) + (matrices[own + 5] - matrices[other + 5]);
  const a = matrices[other];
  const b = matrices[other + 1];
  const c = matrices[other + 2];
  const d = matrices[other + 3];
  const inverse = 1 / (a * d - b * c);
  return isSolid(otherMask, (d * x - c * y) * inverse, (a * y - b * x) * inverse) && isSolid(mask, column, row);
}
