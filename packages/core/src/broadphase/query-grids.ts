// The grids that questions search. The step's own serve where they fit, and otherwise the first question makes a copy.
//
// A question about some layers passes over grids that have none of them, and gets a copy without the others.
// While the space follows a game, a collider may be seen anywhere within its reach, so the copy files it under that.
// A few questions are not worth a copy, and search the step's own grid wider by a margin.

import type { Present } from "../colliders/present";
import { BOX_SHIFT } from "../layout";
import { MAX_ROUNDING } from "../limits";
import { withRoom } from "../lists";
import type { Broadphase } from "./broadphase";
import { Grid, type GridCopy } from "./grid";
import type { Tier } from "./tier";

export const ALL_LAYERS = -1;
/** A grid of this few is read as a list, so it needs no copy. */
export const FEW = 8;
/** A grid with this many copies serves all further filters with one that has every member. */
const MAX_COPIES = 8;

/** A question that names no layers also sees colliders that are on none. */
export function hasLayers(layers: number, wanted: number): boolean {
  return wanted === ALL_LAYERS || (layers & wanted) !== 0;
}

/** A copy costs about as much as one wider search for this many members. */
const MEMBERS_PER_QUESTION = 256;

function servesWider(grid: Grid): boolean {
  if (grid.keeper === null || MEMBERS_PER_QUESTION * (grid.questions + 1) > grid.slots.count) return false;
  if (grid.questions++ === 0) grid.margin = grid.keeper.marginOf(grid) + 2 * MAX_ROUNDING;
  return grid.margin <= grid.width + grid.height;
}

export class QueryGrids {
  constructor(
    private readonly broadphase: Broadphase,
    private readonly present: Present,
  ) {}

  /** A grid with all of a tier's grid that are on these layers, or null if there are none. */
  narrow(tier: Tier, whole: Grid, layers: number): Grid | null {
    const { summary, copies, copyCount } = whole;
    if (!hasLayers(summary.layers, layers)) return null;
    const hasReaches = this.present.source !== null;
    const wanted = (summary.layers & ~layers) === 0 ? ALL_LAYERS : summary.layers & layers;
    if (whole.slots.count <= FEW || (wanted === ALL_LAYERS && !hasReaches)) return whole;
    if (wanted === ALL_LAYERS && servesWider(whole)) return whole;
    for (let i = 0; i < copyCount; i++) {
      const { layers: copied, grid } = copies[i];
      if (copied === wanted && copies[i].hasReaches === hasReaches) return grid.slots.count > 0 ? grid : null;
    }
    if (copyCount >= MAX_COPIES && wanted !== ALL_LAYERS) return this.narrow(tier, whole, ALL_LAYERS);
    copies[copyCount] ??= { layers: wanted, hasReaches, grid: new Grid(this.present.bounds) };
    this.fill(Object.assign(copies[whole.copyCount++], { layers: wanted, hasReaches }), tier, whole);
    return this.narrow(tier, whole, layers);
  }

  private fill({ layers, grid }: GridCopy, tier: Tier, whole: Grid): void {
    const { bounds, colliders } = this.present;
    bounds.boxes = withRoom(bounds.boxes, colliders.rows.slotCount << BOX_SHIFT);
    grid.slots.count = 0;
    grid.summary.clear();
    this.addMembers(grid, layers, tier, whole);
    if (grid.slots.count === 0) return;
    grid.plan(this.broadphase.cellSize);
    grid.sort();
  }

  private addMembers({ slots, summary }: Grid, wanted: number, tier: Tier, { slots: { items, count } }: Grid): void {
    const { present } = this;
    const { layers } = present.colliders.rows;
    const { boxes } = present.bounds;
    const { homes } = this.broadphase.stack;
    for (let i = 0; i < count; i++) {
      const slot = items[i];
      if (!hasLayers(layers[slot], wanted) || homes[slot] !== tier.number) continue;
      const box = present.boundOf(slot);
      box.store(boxes, slot);
      slots.push(slot);
      if (box.maxX - box.minX > summary.width) summary.width = box.maxX - box.minX;
      if (box.maxY - box.minY > summary.height) summary.height = box.maxY - box.minY;
    }
  }
}
