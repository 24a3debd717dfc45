import { isVoid } from "../transform/bounds";
import { checkPlaced, type Placed, storeMatrix } from "../transform/placed";
import { alignedOverlap, areAligned } from "./overlap-aligned";
import { OVERLAP, prove, UNPROVEN } from "./overlap-proofs";
import { treesOverlap } from "./overlap-search";
import { comesFirst, Pair } from "./pair";

const pair = new Pair();
const matrices = new Float64Array(12);

/** Whether the two share area. Sharing an edge or a corner is not overlap. */
export function overlaps(a: Placed, b: Placed): boolean {
  checkPlaced("a", a);
  checkPlaced("b", b);
  return !isVoid(a) && !isVoid(b) && solidsOverlap(a, b);
}

/** `overlaps` for two that are known not to be void, and whose trees are up to date. */
export function solidsOverlap(a: Placed, b: Placed): boolean {
  if (areAligned(a, b)) return alignedOverlap(a, b);
  storeMatrix(a.matrix, matrices, 0);
  storeMatrix(b.matrix, matrices, 6);
  const verdict = prove(matrices, 0, a.mask, 6, b.mask);
  return verdict === UNPROVEN ? searchOverlap(a, b) : verdict === OVERLAP;
}

/** `solidsOverlap` for two that the proofs have left open. */
export function searchOverlap(a: Placed, b: Placed): boolean {
  if (areAligned(a, b)) return alignedOverlap(a, b);
  return treesOverlap(comesFirst(a, b) ? pair.set(a, b) : pair.set(b, a));
}
