import { checkPlaced, createPlacement, type Placed } from "../../transform/placed";
import { checkOutHit, Hit } from "../hit";
import { describeHit, sweep } from "../sweep";
import { StraightPath } from "./path";
import { TimeOfImpact } from "./search";

const path = new StraightPath();
const standstill = new StraightPath();
const search = new TimeOfImpact();
const start = createPlacement();

/**
 * The first touch on the way between two placements of one mask, turning and growing included, or null.
 * The origin goes straight, the angle the shorter way round, and the scale evenly. A change of frame or of
 * mirroring happens at once. Only a graze that stays under a quarter of a pixel thick may be missed.
 */
export function sweepTo(from: Placed, to: Placed, target: Placed, out?: Hit): Hit | null {
  checkPlaced("from", from);
  checkPlaced("to", to);
  checkPlaced("target", target);
  checkOutHit(out);
  if (path.set(from, to).isShift) return sweep(path.at(0, start), path.motion, target, out);
  if (!search.find(path, standstill.set(target, target))) return null;
  return describeHit(search.moving, search.target, search.impact, search.approach, out ?? new Hit());
}
