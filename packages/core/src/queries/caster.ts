// Takes a ray or a moving mask through the space, and offers what it hits to a collector.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates, type CastInput } from "../broadphase/candidates";
import type { Present } from "../colliders/present";
import { NO_SLOT } from "../colliders/rows";
import type { Motion, Ray } from "../geometry";
import { MAX_ROUNDING } from "../limits";
import { IntList } from "../lists";
import { containsPoint } from "../pairwise/contains";
import type { Impact } from "../pairwise/hit";
import { describeRayHit, RaySearch, type Seams } from "../pairwise/raycast";
import { SMOOTHING, Surface } from "../pairwise/surface";
import { describeHit, SweepSearch } from "../pairwise/sweep";
import { Box, isVoid } from "../transform/bounds";
import { copyPlacement, createPlacement, type Placed, type Placement, pixelSize } from "../transform/placed";
import type { Collector } from "./collectors";
import type { Selection } from "./filter";
import type { SpaceHit } from "./hit";

/** A neighbour whose pixels are larger or smaller than the target's by more than this is another surface. */
const MAX_GRAIN_RATIO = 4;

export class Caster implements CastInput, Seams {
  readonly box = new Box();
  readonly motion: Ray = { x: 0, y: 0, dx: 0, dy: 0 };
  /** What moves; null for a ray. */
  private moving: Placed | null = null;
  filter!: Selection;
  private collector!: Collector;
  readonly candidates: Candidates;
  private readonly raySearch = new RaySearch(this);
  private readonly loneRaySearch = new RaySearch(null);
  private readonly sweepSearch = new SweepSearch();
  private readonly surface = new Surface();
  /** The last that was hit or described, and its slot. */
  private readonly target = createPlacement();
  private seenSlot = NO_SLOT;
  private readonly other = createPlacement();
  private readonly around = new Box();
  private readonly near = new IntList();

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
  ) {
    this.candidates = new Candidates(broadphase, present);
  }

  get horizon(): number {
    return this.collector.horizon;
  }

  castRay(ray: Ray, selection: Selection, collector: Collector): void {
    const { motion, box } = this;
    box.minX = box.maxX = motion.x = ray.x;
    box.minY = box.maxY = motion.y = ray.y;
    this.cast(null, ray, selection, collector);
  }

  castMask(moving: Placed, motion: Motion, selection: Selection, collector: Collector): void {
    this.box.around(moving);
    if (!isVoid(moving)) this.cast(moving, motion, selection, collector);
  }

  visit(slot: number, target: Placed): void {
    const { collector, moving, motion, raySearch, sweepSearch } = this;
    // A filter's `where` may have edited a mask that the space does not hold yet.
    if (!this.filter.keeps(slot) || isVoid(target) || (moving !== null && isVoid(moving))) return;
    const search = moving === null ? raySearch : sweepSearch;
    search.limit = this.horizon;
    if (!(moving === null ? raySearch.find(motion, target) : sweepSearch.find(moving, motion, target))) return;
    collector.offer(slot, search.impact);
    copyPlacement(target, this.target);
    this.seenSlot = slot;
  }

  isOpenSeam(x: number, y: number, fraction: number): boolean {
    const { candidates, filter, around, loneRaySearch, other } = this;
    const { items, count } = candidates.nearBox(around.set(x, y, x, y).grow(MAX_ROUNDING), filter.layers, this.near);
    let isSeam = false;
    for (let i = 0; i < count; i++) {
      if (!candidates.seeIn(around, filter, items[i], other) || !filter.keeps(items[i])) continue;
      if (isVoid(other) || !containsPoint(other, x, y)) continue;
      loneRaySearch.limit = fraction;
      if (loneRaySearch.find(this.motion, other)) return false;
      isSeam = true;
    }
    return isSeam;
  }

  /** A hit of the last cast, whose mask must not have moved since. */
  describe(slot: number, impact: Impact, hit: SpaceHit): SpaceHit {
    const { present, moving, motion, surface, target } = this;
    if (slot !== this.seenSlot) present.see(slot, target);
    this.seenSlot = slot;
    surface.neighbourCount = 0;
    if (!impact.startedInside) this.gatherNeighbours(slot, target, impact);
    hit.id = present.colliders.rows.ids[slot];
    if (moving === null) describeRayHit(motion, target, impact, surface, hit);
    else describeHit(moving, target, impact, motion, hit, surface);
    return hit;
  }

  private cast(moving: Placed | null, { dx, dy }: Motion, selection: Selection, collector: Collector): void {
    this.moving = moving;
    this.motion.dx = dx;
    this.motion.dy = dy;
    this.filter = selection;
    this.collector = collector;
    this.seenSlot = NO_SLOT;
    this.candidates.prepare(selection);
    this.candidates.alongPath(this);
  }

  /** The surface goes on over the colliders next to the one that was hit, so a floor of tiles is flat. */
  private gatherNeighbours(slot: number, target: Placed, impact: Impact): void {
    const { candidates, filter, surface, around } = this;
    const { a, b, c, d, e, f } = target.matrix;
    const grain = pixelSize(target);
    around.minX = around.maxX = a * impact.localX + c * impact.localY + e;
    around.minY = around.maxY = b * impact.localX + d * impact.localY + f;
    const { items, count } = candidates.nearBox(around.grow(2 * SMOOTHING * grain), filter.layers, this.near);
    for (let i = 0; i < count; i++) {
      if (items[i] === slot) continue;
      surface.neighbours[surface.neighbourCount] ??= createPlacement();
      const neighbour = surface.neighbours[surface.neighbourCount] as Placement;
      if (!candidates.seeIn(around, filter, items[i], neighbour) || !filter.keeps(items[i])) continue;
      const ratio = pixelSize(neighbour) / grain;
      if (ratio <= MAX_GRAIN_RATIO && ratio >= 1 / MAX_GRAIN_RATIO) surface.neighbourCount++;
    }
  }
}
