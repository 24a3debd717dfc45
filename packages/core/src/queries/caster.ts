// Takes a ray or a moving mask through the space, and offers what it hits to a collector.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates, type CastInput } from "../broadphase/candidates";
import type { Present } from "../colliders/present";
import type { Motion, Ray } from "../geometry";
import { MAX_ROUNDING } from "../limits";
import { IntList } from "../lists";
import { containsPoint } from "../pairwise/contains";
import type { Impact } from "../pairwise/hit";
import { describeRayHit, RaySearch, type Seams } from "../pairwise/raycast";
import { SMOOTHING, Surface } from "../pairwise/surface";
import { describeHit, SweepSearch } from "../pairwise/sweep";
import { Box, isVoid } from "../transform/bounds";
import { createPlacement, type Placed, type Placement, pixelSize } from "../transform/placed";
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
  private readonly target = createPlacement();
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
    // A filter's `where` may have edited the moving mask.
    if (!this.filter.keeps(slot) || (moving !== null && isVoid(moving))) return;
    const search = moving === null ? raySearch : sweepSearch;
    search.limit = this.horizon;
    if (!(moving === null ? raySearch.find(motion, target) : sweepSearch.find(moving, motion, target))) return;
    collector.offer(slot, search.impact);
  }

  isOpenSeam(x: number, y: number, fraction: number): boolean {
    const { present, loneRaySearch, other } = this;
    const { items, count } = this.candidates.inBox(
      this.around.set(x, y, x, y).grow(MAX_ROUNDING),
      this.filter,
      this.near,
    );
    let isSeam = false;
    for (let i = 0; i < count; i++) {
      if (!this.filter.keeps(items[i]) || !present.see(items[i], other) || !containsPoint(other, x, y)) continue;
      loneRaySearch.limit = fraction;
      if (loneRaySearch.find(this.motion, other)) return false;
      isSeam = true;
    }
    return isSeam;
  }

  /** A hit of the last cast, whose mask must not have moved since. */
  describe(slot: number, impact: Impact, hit: SpaceHit): SpaceHit {
    const { present, moving, motion, surface, target } = this;
    present.see(slot, target);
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
    this.candidates.alongPath(this);
  }

  /** The surface goes on over the colliders next to the one that was hit, so a floor of tiles is flat. */
  private gatherNeighbours(slot: number, target: Placed, impact: Impact): void {
    const { present, surface, around } = this;
    const { a, b, c, d, e, f } = target.matrix;
    const grain = pixelSize(target);
    around.minX = around.maxX = a * impact.localX + c * impact.localY + e;
    around.minY = around.maxY = b * impact.localX + d * impact.localY + f;
    const { items, count } = this.candidates.inBox(around.grow(2 * SMOOTHING * grain), this.filter, this.near);
    for (let i = 0; i < count; i++) {
      if (items[i] === slot || !this.filter.keeps(items[i])) continue;
      surface.neighbours[surface.neighbourCount] ??= createPlacement();
      const neighbour = present.see(items[i], surface.neighbours[surface.neighbourCount] as Placement);
      const ratio = neighbour === null ? 0 : pixelSize(neighbour) / grain;
      if (ratio <= MAX_GRAIN_RATIO && ratio >= 1 / MAX_GRAIN_RATIO) surface.neighbourCount++;
    }
  }
}
