import { checkPlaced, createPlacement, type Placed } from "../transform/placed";
import { checkOutHit, Hit } from "./hit";
import { sweep } from "./sweep";
import { StraightPath } from "./sweep-to-path";
import { PathSearch } from "./sweep-to-search";

/** A sweep between two placements at one target, from the search to the finished hit. */
class PathCast {
  private readonly path = new StraightPath();
  private readonly standstill = new StraightPath();
  private readonly search = new PathSearch();
  private readonly start = createPlacement();

  run(from: Placed, to: Placed, target: Placed, out?: Hit): Hit | null {
    const { path, search } = this;
    if (path.set(from, to).isShift) return sweep(path.at(0, this.start), path.motion, target, out);
    return search.find(path, this.standstill.set(target, target)) ? search.describe(out ?? new Hit()) : null;
  }
}

const cast = /* @__PURE__ */ new PathCast();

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
  return cast.run(from, to, target, out);
}
