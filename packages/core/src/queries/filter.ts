// Which colliders a query sees.

import type { SlotFilter } from "../broadphase/candidates";
import { ALL_LAYERS } from "../broadphase/query-grids";
import { checkObject, refuse } from "../check";
import type { ColliderOptions } from "../colliders/filter-data";
import { checkBits, checkId, type FilterData, layersCollide } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { withRoom } from "../lists";

/** Which colliders a query sees. */
export interface QueryFilter {
  /** Those whose layer has one of these bits. Default: the mutual layer test for sweep and move, all for the rest. */
  layers?: number;
  /** An id to leave out, such as the shooter's, or a list of them. An id stands for its parts too. */
  ignore?: number | readonly number[];
  /** False leaves sensors out, as a line of sight wants. Default true. */
  sensors?: boolean;
  /** Keeps those for which it is true. Asked after the layers and before the pixels. It may read the space; changing it throws. */
  where?: (id: number) => boolean;
}

export const NO_FILTER: QueryFilter = {};

export function checkFilter(filter: QueryFilter): void {
  checkObject("filter", filter, "an object such as { layers, ignore }");
  const { layers, ignore, where, sensors, layer, collidesWith } = filter as QueryFilter & ColliderOptions;
  if (layer !== undefined || collidesWith !== undefined) {
    const name = layer === undefined ? "collidesWith" : "layer";
    throw new TypeError(`A filter or a move takes no option named "${name}". To choose what it meets, use "layers".`);
  }
  if (sensors !== undefined && typeof sensors !== "boolean") refuse("sensors", sensors, "true or false");
  if (layers !== undefined) checkBits("layers", layers);
  if (where !== undefined && typeof where !== "function") refuse("where", where, "a function such as (id) => true");
  if (Array.isArray(ignore)) for (const id of ignore) checkId("An id in ignore", id);
  else if (ignore !== undefined) checkId("ignore", ignore as number);
}

/** A checked filter, applied to slots. It copies the filter, since `where` may reuse that object. */
export class Selection implements SlotFilter {
  /** A collider that is included is on one of these, unless they are all. */
  layers = ALL_LAYERS;
  private namedLayers: number | undefined;
  private sensors = true;
  private where: QueryFilter["where"];
  /** The first `ignoredCount` are ids, ascending. */
  private ignored = new Int32Array(4);
  private ignoredCount = 0;
  private mover = NO_SLOT;
  private filterData: FilterData | null = null;

  private readonly colliders: Colliders;

  constructor(private readonly present: Present) {
    this.colliders = present.colliders;
  }

  /** `mover` and `filterData` are those of what sweeps or moves, if anything does. Its family is left out. */
  set(
    { layers, ignore, where, sensors = true }: QueryFilter,
    mover = NO_SLOT,
    filterData: FilterData | null = null,
  ): this {
    this.layers = (layers ?? filterData?.collidesWith ?? ALL_LAYERS) | 0;
    this.namedLayers = layers;
    this.where = where;
    this.sensors = sensors;
    this.mover = mover;
    this.filterData = filterData;
    this.ignoredCount = 0;
    if (typeof ignore === "number") this.ignored[this.ignoredCount++] = ignore;
    else if (ignore !== undefined) this.ignoreAll(ignore);
    return this;
  }

  get callsGame(): boolean {
    return this.where !== undefined;
  }

  /** All of the filter but `where`. */
  admits(slot: number): boolean {
    const { colliders, mover } = this;
    if (slot === mover || !this.passesLayers(slot)) return false;
    const { ids, roots } = colliders.rows;
    const id = ids[slot];
    if (mover !== NO_SLOT && roots[slot] === roots[mover]) return false;
    if (this.ignoredCount > 0 && this.isIgnored(id)) return false;
    return this.sensors || !this.present.isSensor(slot);
  }

  /** The rest of it, which runs the game's code. */
  keeps(slot: number): boolean {
    return this.where === undefined || this.ask(this.where, this.colliders.rows.ids[slot]);
  }

  private ignoreAll(ids: readonly number[]): void {
    this.ignored = withRoom(this.ignored, ids.length);
    this.ignored.set(ids);
    this.ignored.subarray(0, ids.length).sort();
    this.ignoredCount = ids.length;
  }

  private passesLayers(slot: number): boolean {
    const { layers, collidesWith } = this.colliders.rows;
    const { filterData } = this;
    if (this.namedLayers !== undefined) return (layers[slot] & this.namedLayers) !== 0;
    return (
      filterData === null ||
      layersCollide(filterData.layer, filterData.collidesWith, layers[slot], collidesWith[slot]) === 1
    );
  }

  private isIgnored(id: number): boolean {
    const { colliders, ignored, ignoredCount } = this;
    if (this.isListed(id)) return true;
    if (colliders.rootOf(id) === id) return false;
    for (let i = 0; i < ignoredCount; i++) if (colliders.isPartOf(id, ignored[i])) return true;
    return false;
  }

  private isListed(id: number): boolean {
    const { ignored } = this;
    let low = 0;
    for (let high = this.ignoredCount - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (ignored[middle] < id) low = middle + 1;
      else high = middle;
    }
    return ignored[low] === id;
  }

  private ask(where: (id: number) => boolean, id: number): boolean {
    const { colliders } = this;
    const { kindChanges } = colliders;
    let isKept: boolean;
    colliders.freeze();
    try {
      isKept = Boolean(where(id));
    } finally {
      colliders.thaw();
    }
    // A mask cannot refuse an edit, so the query is given up instead.
    colliders.noticeEdits();
    if (colliders.kindChanges !== kindChanges) {
      throw new Error("A filter's where edited a mask of the space. Collect the ids, and edit after the query.");
    }
    return isKept;
  }
}
