// Two cheap proofs that settle nine in ten pairs. Each says only what the exact search would say.
//
//      ###  |   .###          A miss: along the line between their middles, neither reaches as far
//    ###### |  #######        as the other begins.
//      ###  |    ###          A hit: the pixel of one that reaches farthest toward the other has its
//                             centre in a solid pixel there.
//
// They read matrices from rows of eight numbers in a flat array, and give numbers and not booleans. A
// space can then run each over many pairs with no branch to guess. Neither mask may be void, and both
// trees must be up to date. The arithmetic is the same with the two masks swapped.

import { INDEX_BITS } from "../../limits";
import type { Mask } from "../../mask/mask";
import { directionOf, MIDDLE, reachOf } from "../../mask/reach";

/** Below 0 for a proven miss. Otherwise the direction in which each mask faces the other, a byte each. */
export function provesMiss(matrices: Float64Array, rowP: number, maskP: Mask, rowQ: number, maskQ: Mask): number {
  const reachP = maskP.tree.reach;
  const reachQ = maskQ.tree.reach;
  if (reachP === null || reachQ === null) return 0;
  const p = (rowP & INDEX_BITS) << 3;
  const q = (rowQ & INDEX_BITS) << 3;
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

  // The line between the middles, in the world and as each mask sees it.
  const middleP = reachP[MIDDLE];
  const middleQ = reachQ[MIDDLE];
  const x = cornerX + (qa * (middleQ & 0xff) + qc * (middleQ >> 8) - (pa * (middleP & 0xff) + pc * (middleP >> 8)));
  const y = cornerY + (qb * (middleQ & 0xff) + qd * (middleQ >> 8) - (pb * (middleP & 0xff) + pd * (middleP >> 8)));
  const uP = pa * x + pb * y;
  const vP = pc * x + pd * y;
  const uQ = -(qa * x + qb * y);
  const vQ = -(qc * x + qd * y);
  const lengthP = Math.abs(uP) + Math.abs(vP);
  const lengthQ = Math.abs(uQ) + Math.abs(vQ);
  if (lengthP * lengthQ === 0) return 0;

  const directionP = directionOf(uP / lengthP, vP);
  const directionQ = directionOf(uQ / lengthQ, vQ);
  const reach = reachOf(reachP, directionP) * lengthP + reachOf(reachQ, directionQ) * lengthQ;
  const isApart = +(reach <= cornerX * x + cornerY * y);
  return (directionP + 0.5) | ((directionQ + 0.5) << 8) | (-isApart | 0);
}

/** 1 when the pixel of `mask` that is farthest in `direction` proves a hit on `target`, and otherwise 0. */
export function provesHit(
  matrices: Float64Array,
  row: number,
  mask: Mask,
  direction: number,
  targetRow: number,
  target: Mask,
): number {
  const { reach } = mask.tree;
  if (reach === null) return 0;
  const own = (row & INDEX_BITS) << 3;
  const other = (targetRow & INDEX_BITS) << 3;
  const pixel = reach[direction & 0xff];
  const centreX = (pixel & 0xff) + 0.5;
  const centreY = ((pixel >> 8) & 0xff) + 0.5;
  const x = matrices[own] * centreX + matrices[own + 2] * centreY + (matrices[own + 4] - matrices[other + 4]);
  const y = matrices[own + 1] * centreX + matrices[own + 3] * centreY + (matrices[own + 5] - matrices[other + 5]);
  const a = matrices[other];
  const b = matrices[other + 1];
  const c = matrices[other + 2];
  const d = matrices[other + 3];
  const inverse = 1 / (a * d - b * c);
  const targetX = (d * x - c * y) * inverse;
  const targetY = (a * y - b * x) * inverse;
  // A point outside reads the first word, and makes nothing of it.
  const inside = +(targetX >= 0) & +(targetY >= 0) & +(targetX < target.width) & +(targetY < target.height);
  return (target.bits[(Math.imul(targetY, target.stride) + (targetX >> 5)) & -inside] >> targetX) & inside;
}
