// The first collider that a ray or a moving mask hits.

import type { Broadphase } from "../broadphase/broadphase";
import { PathCandidates, type Traveller } from "../broadphase/path-candidates";
import { type Colliders, NO_SLOT } from "../colliders/table";
import type { Motion, Ray } from "../geometry";
import { MAX_ROUNDING } from "../limits";
import { IntList } from "../lists";
import { containsPoint } from "../query/contains";
import { Impact } from "../query/hit";
import { describeRayHit, RaySearch, type Seams } from "../query/raycast";
import { SMOOTHING, Surface } from "../query/surface";
import { locateSweepHit, SweepSearch } from "../query/sweep";
import { Box, isVoid } from "../transform/bounds";
import { createPlacement, type Placed, type Placement, pixelSize } from "../transform/placed";
import type { SpaceHit } from "./hit";

/** Says which colliders stand in the way. */
export interface Obstacles {
  includes(slot: number): boolean;
  /** The last word, on one that was hit. */
  stops(slot: number, target: Placed, impact: Impact): boolean;
}

/** A neighbour whose pixels are larger or smaller than the target's by more than this is another surface. */
const MAX_GRAIN_RATIO = 4;

/** The search goes this fraction beyond the best hit, which is more than rounding, so that no equal hit is lost. */
const TIE_MARGIN = 1e-8;

export class Caster implements Traveller, Seams {
  readonly box = new Box();
  readonly motion: Ray = { x: 0, y: 0, dx: 0, dy: 0 };
  horizon = Infinity;
  /** What the last cast found, and in which slot. */
  readonly impact = new Impact();
  slot = NO_SLOT;
  /** What moves; null for a ray. */
  private moving: Placed | null = null;
  private obstacles!: Obstacles;
  private readonly candidates: PathCandidates;
  private readonly raySearch = new RaySearch(this);
  private readonly sweepSearch = new SweepSearch();
  private readonly surface = new Surface();
  private readonly target = createPlacement();
  private readonly other = createPlacement();
  private readonly around = new Box();
  private readonly near = new IntList();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
  ) {
    this.candidates = new PathCandidates(colliders, broadphase);
  }

  castRay(ray: Ray, obstacles: Obstacles): boolean {
    const { motion, box } = this;
    box.minX = box.maxX = motion.x = ray.x;
    box.minY = box.maxY = motion.y = ray.y;
    return this.cast(null, ray, obstacles);
  }

  castMask(moving: Placed, motion: Motion, obstacles: Obstacles): boolean {
    this.box.around(moving);
    return !isVoid(moving) && this.cast(moving, motion, obstacles);
  }

  visit(slot: number): void {
    const { colliders, obstacles, moving, motion, raySearch, sweepSearch } = this;
    if (!obstacles.includes(slot)) return;
    const target = colliders.read(slot, this.target);
    const search = moving === null ? raySearch : sweepSearch;
    search.limit = this.horizon;
    if (!(moving === null ? raySearch.find(motion, target) : sweepSearch.find(moving, motion, target))) return;
    const { impact } = search;
    if (!this.isBetter(impact, slot) || !obstacles.stops(slot, target, impact)) return;
    this.impact.copy(impact);
    this.slot = slot;
    this.horizon = Math.max(impact.rank, 0) + TIE_MARGIN;
  }

  isSolidAt(x: number, y: number): boolean {
    const { colliders } = this;
    const { items, count } = this.broadphase.collect(
      this.around.set(x, y, x, y).grow(MAX_ROUNDING),
      colliders,
      this.near,
    );
    for (let i = 0; i < count; i++) {
      if (this.obstacles.includes(items[i]) && containsPoint(colliders.read(items[i], this.other), x, y)) return true;
    }
    return false;
  }

  /** The hit of the last cast, whose mask must not have moved since. */
  describe(hit: SpaceHit): SpaceHit {
    const { colliders, impact, moving, motion, surface } = this;
    const target = colliders.read(this.slot, this.target);
    hit.id = colliders.ids[this.slot];
    surface.neighbourCount = 0;
    if (!impact.startedInside) this.gatherNeighbours(target);
    if (moving === null) {
      describeRayHit(motion, target, impact, surface, hit);
    } else {
      locateSweepHit(moving, target, impact, hit);
      surface.describe(target, impact, motion, hit);
    }
    return hit;
  }

  /** `describe`, as if the hit were head on: the slope as it is, also where the motion ran along it. */
  describeHeadOn(hit: SpaceHit): SpaceHit {
    this.motion.dx = -this.impact.normalX;
    this.motion.dy = -this.impact.normalY;
    return this.describe(hit);
  }

  /** Hits that differ only by rounding are equal, and go to the lower id. */
  private isBetter({ rank }: Impact, slot: number): boolean {
    if (this.slot === NO_SLOT) return true;
    const { ids } = this.colliders;
    const length = Math.abs(this.motion.dx) + Math.abs(this.motion.dy);
    const lead = this.impact.rank - rank;
    const isTie = lead === 0 || (rank >= 0 && this.impact.rank >= 0 && Math.abs(lead) <= 1e-13 * rank + 1e-12 / length);
    return isTie ? ids[slot] < ids[this.slot] : lead > 0;
  }

  private cast(moving: Placed | null, { dx, dy }: Motion, obstacles: Obstacles): boolean {
    this.moving = moving;
    this.motion.dx = dx;
    this.motion.dy = dy;
    this.obstacles = obstacles;
    this.slot = NO_SLOT;
    this.horizon = Infinity;
    this.candidates.walk(this);
    return this.slot !== NO_SLOT;
  }

  /** The surface goes on over the colliders next to the one that was hit, so a floor of tiles is flat. */
  private gatherNeighbours(target: Placed): void {
    const { colliders, impact, surface, around } = this;
    const { a, b, c, d, e, f } = target.matrix;
    const grain = pixelSize(target);
    around.minX = around.maxX = a * impact.localX + c * impact.localY + e;
    around.minY = around.maxY = b * impact.localX + d * impact.localY + f;
    const { items, count } = this.broadphase.collect(around.grow(2 * SMOOTHING * grain), colliders, this.near);
    for (let i = 0; i < count; i++) {
      if (items[i] === this.slot || !this.obstacles.includes(items[i])) continue;
      surface.neighbours[surface.neighbourCount] ??= createPlacement();
      const ratio =
        pixelSize(colliders.read(items[i], surface.neighbours[surface.neighbourCount] as Placement)) / grain;
      if (ratio <= MAX_GRAIN_RATIO && ratio >= 1 / MAX_GRAIN_RATIO) surface.neighbourCount++;
    }
  }
}
