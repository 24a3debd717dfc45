import { EMPTY } from "../../mask/node";
import { treeOf } from "../../mask/tree";
import { isVoid } from "../../transform/bounds";
import { checkPlaced, createPlacement, type Placed } from "../../transform/placed";
import { checkOutHit, Hit } from "../hit";
import { sweep } from "../sweep";
import { overlapAt, TimeOfImpact } from "./search";
import { describeImpact } from "./touch";
import { Trajectory } from "./trajectory";

const path = new Trajectory();
const standstill = new Trajectory();
const search = new TimeOfImpact();
const start = createPlacement();

/**
 * The first hit on the way between two placements of one mask, turning and growing included, or null.
 * The origin goes straight, the angle the shorter way round, and the scale evenly. A change of frame or of
 * mirroring happens at once. Only a graze that stays under a quarter of a pixel thick may be missed.
 */
export function sweepTo(from: Placed, to: Placed, target: Placed, out?: Hit): Hit | null {
  checkPlaced("from", from);
  checkPlaced("to", to);
  checkPlaced("target", target);
  checkOutHit(out);
  if (path.between(from, to).isShift) return sweep(path.at(0, start), path.motion, target, out);
  if (treeOf(to.mask).root.link === EMPTY || isVoid(target)) return null;
  const { times } = search;
  if (!search.find(path, standstill.stand(target))) {
    // Starting or ending in an overlap is a hit, however thin that is.
    if (!overlapAt(path, standstill, 0) && !overlapAt(path, standstill, 1)) return null;
    times.overlap = 1;
  }
  return describeImpact(path, standstill, times, out ?? new Hit());
}
