import { isVoid } from "../transform/bounds";
import { checkPlaced, type Placed } from "../transform/placed";
import { alignedOverlap, areAligned } from "./overlap-aligned";
import { areOutOfReach, Extreme, landsOnSolid } from "./overlap-proofs";
import { treesOverlap } from "./overlap-search";
import { comesFirst, Pair } from "./pair";

const pair = new Pair();
const extremeA = new Extreme();
const extremeB = new Extreme();

/** Whether the two share area. Sharing an edge or a corner is not overlap. */
export function overlaps(a: Placed, b: Placed): boolean {
  checkPlaced("a", a);
  checkPlaced("b", b);
  return !isVoid(a) && !isVoid(b) && solidsOverlap(a, b);
}

/** `overlaps` for two that are known not to be void, and whose trees are up to date. */
export function solidsOverlap(a: Placed, b: Placed): boolean {
  if (areAligned(a, b)) return alignedOverlap(a, b);
  return comesFirst(a, b) ? turnedOverlap(a, b) : turnedOverlap(b, a);
}

function turnedOverlap(placedA: Placed, placedB: Placed): boolean {
  if (areOutOfReach(placedA, placedB, extremeA, extremeB)) return false;
  const { a, b } = pair.set(placedA, placedB);
  return (
    landsOnSolid(a, extremeA.column, extremeA.row, b) ||
    landsOnSolid(b, extremeB.column, extremeB.row, a) ||
    treesOverlap(pair)
  );
}
