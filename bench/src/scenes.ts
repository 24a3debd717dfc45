import type { Sheet } from "hitmask/core";
import { createSwarm, type Swarm } from "../../packages/demo/src/scenes/swarm/rules";

/** A sheet, and the frames of it that the scenes use. */
export interface Art {
  sheet: Sheet;
  frames: readonly number[];
}

/** The demo's swarm, in a square of side 120 √count. */
export function swarmOf(art: Art, count: number): Swarm {
  return createSwarm({ ...art, count, seed: 1, side: 120 * Math.sqrt(count) });
}
