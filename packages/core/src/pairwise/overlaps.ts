import { isVoid } from "../transform/bounds";
import { checkPlaced, type Placed, storeMatrix } from "../transform/placed";
import { alignedOverlap, areAligned } from "./pair/aligned";
import { comesFirst, Pair } from "./pair/pair";
import { provesHit, provesMiss } from "./pair/proofs";
import { treesOverlap } from "./pair/tree-overlap";

const pair = new Pair();
const matrices = new Float64Array(16);

/** Whether the two share area. Sharing an edge or a corner is not overlap. */
export function overlaps(a: Placed, b: Placed): boolean {
  checkPlaced("a", a);
  checkPlaced("b", b);
  return !isVoid(a) && !isVoid(b) && solidsOverlap(a, b);
}

/** `overlaps` for two that are known not to be void, and whose trees are up to date. It tries the cheap proofs first. */
export function solidsOverlap(a: Placed, b: Placed): boolean {
  if (areAligned(a, b)) return alignedOverlap(a, b);
  storeMatrix(a.matrix, matrices, 0);
  storeMatrix(b.matrix, matrices, 8);
  const facing = provesMiss(matrices, 0, a.mask, 1, b.mask);
  if (facing < 0) return false;
  if (provesHit(matrices, 0, a.mask, facing, 1, b.mask) === 1) return true;
  return provesHit(matrices, 1, b.mask, facing >> 8, 0, a.mask) === 1 || searchOverlap(a, b);
}

/** `solidsOverlap` for two that the proofs have left open. */
export function searchOverlap(a: Placed, b: Placed): boolean {
  if (areAligned(a, b)) return alignedOverlap(a, b);
  return treesOverlap(comesFirst(a, b) ? pair.set(a, b) : pair.set(b, a));
}
