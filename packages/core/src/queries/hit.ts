import { complaint } from "../check";
import { Hit } from "../pairwise/hit";

/** A hit in a space. */
export class SpaceHit extends Hit {
  /** The collider that was hit. */
  id = 0;
}

/** A record to pass as `out`. */
export function createSpaceHit(): SpaceHit {
  return new SpaceHit();
}

export function checkOutSpaceHit(out: SpaceHit | undefined): void {
  if (out !== undefined && !(out instanceof SpaceHit))
    throw new TypeError(complaint("out", out, "made by createSpaceHit"));
}
