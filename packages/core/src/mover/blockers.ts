// The colliders around a mover, in its local frame: its origin at (0, 0), and up along -y. A whole move is worked out
// there, so no rule needs to know of `up`, and a turned level is as fast as an upright one.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates } from "../broadphase/candidates";
import type { FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import type { Motion, Point } from "../geometry";
import { ROW_SHIFT } from "../layout";
import { IntList, withRoom } from "../lists";
import { type QueryFilter, Selection } from "../queries/filter";
import { Box } from "../transform/bounds";
import { Affine, lengthOf } from "../transform/matrix";
import { type Placement, storePlacement, translate } from "../transform/placed";
import { Shape } from "./cast-shape";
import { NO_TURN } from "./tuning";

export class LocalFrame {
  originX = 0;
  originY = 0;
  /** The world direction of its y. */
  downX = 0;
  downY = 1;

  set(origin: Point, up: Point): void {
    const size = Math.max(Math.abs(up.x), Math.abs(up.y));
    const length = lengthOf(up.x / size, up.y / size);
    this.originX = origin.x;
    this.originY = origin.y;
    this.downX = 0 - up.x / size / length;
    this.downY = 0 - up.y / size / length;
  }

  /** The local x and y of a world vector. */
  across(dx: number, dy: number): number {
    return unlessRounding(this.downY * dx - this.downX * dy, dx, dy);
  }

  down(dx: number, dy: number): number {
    return unlessRounding(this.downX * dx + this.downY * dy, dx, dy);
  }

  /** The world's x and y of a local vector. */
  worldX(dx: number, dy: number): number {
    return 0 + this.downY * dx + this.downX * dy;
  }

  worldY(dx: number, dy: number): number {
    return 0 + this.downY * dy - this.downX * dx;
  }

  inWorld(dx: number, dy: number): Motion {
    return { dx: this.worldX(dx, dy), dy: this.worldY(dx, dy) };
  }

  /** Takes a placement from the world into the frame. */
  enter(placed: Placement): Placement {
    const { downX, downY } = this;
    const { matrix, x, y } = translate(placed, -this.originX, -this.originY);
    if (downX === 0 && downY > 0) return placed;
    const { a, b, c, d, e, f } = matrix;
    matrix.a = this.across(a, b);
    matrix.b = this.down(a, b);
    matrix.c = this.across(c, d);
    matrix.d = this.down(c, d);
    matrix.e = downY * e - downX * f;
    matrix.f = downX * e + downY * f;
    placed.x = downY * x - downX * y;
    placed.y = downX * x + downY * y;
    return placed;
  }
}

function unlessRounding(part: number, dx: number, dy: number): number {
  return Math.abs(part) < NO_TURN * (Math.abs(dx) + Math.abs(dy)) ? 0 : part;
}

/** Something that a mover can run into: a collider, or an edge of a one-way collider. */
export class Blocker extends Shape {
  /** The collider itself, or that of which this is an edge. */
  collider: Blocker = this;
  slot = 0;
  id = 0;
  root = 0;
  /** Its placement's row in the world, before any shove. */
  readonly row = new Float64Array(1 << ROW_SHIFT);
  isOneWay = false;
  /** Whether the move's filter lets it block. Null until `where` is asked. */
  isIncluded: boolean | null = null;
  /** The last gathering that had it in its region, or 0. */
  gatheredIn = 0;
  /** Whether the mover knows where it was at its last move, and whether it has moved or turned since. */
  isKnown = false;
  hasMoved = false;
  /** For one that has moved: what takes a point that it had then to where that is now. */
  readonly drift = new Affine();
  /** How far its box has changed with a new frame since, or -1 if its frame is the same. */
  growth = -1;

  driftX(x: number, y: number): number {
    return this.hasMoved ? this.drift.a * x + this.drift.c * y + this.drift.e : x;
  }

  driftY(x: number, y: number): number {
    return this.hasMoved ? this.drift.b * x + this.drift.d * y + this.drift.f : y;
  }
}

/** They are gathered once, and again only when the mover leaves their region. */
export class Blockers {
  /** The first `count` are those in the region, by ascending id. That order settles every tie. */
  readonly list: Blocker[] = [];
  count = 0;
  oneWayCount = 0;
  readonly region = new Box();
  /** A new region reaches half as far again as this beyond the box that it is gathered for. */
  margin = 0;
  /** The first `loaded` are all that this move has looked at. */
  readonly pool: Blocker[] = [];
  loaded = 0;
  /** The roots of those that ride on the mover. They do not block. */
  riders: readonly number[] | null = null;
  readonly selection: Selection;

  private readonly candidates: Candidates;
  private oneWay = 0;
  private root = 0;
  /** By slot: its place in the pool, if the blocker there has that slot. */
  private places = new Int32Array(0);
  private gathers = 0;
  private readonly near = new IntList();
  private readonly inWorld = new Box();

  /** `shoves` has how far this move has pushed other colliders, by root. They are seen there. */
  constructor(
    readonly present: Present,
    broadphase: Broadphase,
    readonly local: LocalFrame,
    private readonly shoves: ReadonlyMap<number, Motion>,
  ) {
    this.candidates = new Candidates(broadphase, present);
    this.selection = new Selection(present);
  }

  /** `slot` is the mover's own, if it has one yet, and `root` the id at the top of its family. */
  begin(filter: QueryFilter, oneWay: number, slot: number, root: number, filterData: FilterData): void {
    this.candidates.prepare(this.selection.set(filter, slot, filterData));
    this.places = withRoom(this.places, this.present.colliders.rows.slotCount);
    this.oneWay = oneWay;
    this.root = root;
    this.loaded = 0;
    this.setRiders(null);
  }

  /** The next look gathers afresh. */
  setRiders(riders: readonly number[] | null): void {
    this.riders = riders;
    this.region.set(0, 0, 0, 0);
  }

  /** Whether the region holds a box, and this share of the margin around it. After a long flight it may be too large to keep. */
  covers({ minX, minY, maxX, maxY }: Box, share: number): boolean {
    const { region } = this;
    const margin = share * this.margin;
    return (
      minX - margin >= region.minX &&
      minY - margin >= region.minY &&
      maxX + margin <= region.maxX &&
      maxY + margin <= region.maxY &&
      region.maxX - region.minX + region.maxY - region.minY < 8 * (maxX - minX + maxY - minY + 4 * this.margin)
    );
  }

  gather({ minX, minY, maxX, maxY }: Box, margin = 1.5 * this.margin): void {
    const { region, list, near, pool, riders } = this;
    region.set(minX, minY, maxX, maxY).grow(margin);
    this.candidates.nearBox(this.regionInWorld(), this.selection.layers, near);
    for (let i = 0; i < near.count; i++) {
      if (this.find(near.items[i]) === null && this.admits(near.items[i])) this.load(near.items[i], false, null);
    }
    this.count = this.oneWayCount = 0;
    this.gathers++;
    for (let i = 0; i < this.loaded; i++) {
      const blocker = pool[i];
      if (!blocker.box.meets(region) || !this.includes(blocker) || riders?.includes(blocker.root)) continue;
      blocker.gatheredIn = this.gathers;
      list[this.count++] = blocker;
      this.oneWayCount += +blocker.isOneWay;
    }
    this.sort();
  }

  /** A collider that the mover knows, however far it has gone and whether or not it blocks. Null if it has no area now. */
  at(slot: number): Blocker | null {
    return this.find(slot) ?? this.load(slot, true, this.admits(slot) ? null : false);
  }

  /** The filter may run a game's code, so it is asked once a move. */
  includes(blocker: Blocker): boolean {
    blocker.isIncluded ??= this.selection.keeps(blocker.slot);
    return blocker.isIncluded;
  }

  /** Follows a change of `shoves`. */
  shift(root: number, dx: number, dy: number): void {
    for (let i = 0; i < this.loaded; i++) {
      if (this.pool[i].root !== root) continue;
      translate(this.pool[i].placed, dx, dy);
      this.pool[i].measure();
    }
    this.setRiders(this.riders);
  }

  private find(slot: number): Blocker | null {
    const place = this.places[slot];
    return place < this.loaded && this.pool[place].slot === slot ? this.pool[place] : null;
  }

  private admits(slot: number): boolean {
    const { present } = this;
    return present.colliders.rows.roots[slot] !== this.root && this.selection.admits(slot) && !present.isSensor(slot);
  }

  private load(slot: number, anywhere: boolean, isIncluded: false | null): Blocker | null {
    const { pool, shoves } = this;
    const { ids, roots, layers } = this.present.colliders.rows;
    if (this.loaded === pool.length) pool.push(new Blocker());
    const blocker = pool[this.loaded];
    const shove = shoves.size > 0 ? shoves.get(roots[slot]) : undefined;
    if (this.present.seeSolid(slot, blocker.placed, anywhere || shove !== undefined) === null) return null;
    this.places[slot] = this.loaded++;
    storePlacement(blocker.placed, blocker.row, 0);
    this.local.enter(blocker.placed);
    if (shove !== undefined) translate(blocker.placed, shove.dx, shove.dy);
    blocker.measure();
    blocker.slot = slot;
    blocker.id = ids[slot];
    blocker.root = roots[slot];
    blocker.isOneWay = (layers[slot] & this.oneWay) !== 0;
    blocker.isIncluded = isIncluded;
    blocker.isKnown = blocker.hasMoved = false;
    blocker.gatheredIn = 0;
    return blocker;
  }

  /** The hash has those that were shoved where they were, so it is asked so much farther. */
  private regionInWorld(): Box {
    const { local } = this;
    const { minX, minY, maxX, maxY } = this.region;
    const reachX = Math.abs(local.worldX(maxX - minX, 0)) / 2 + Math.abs(local.worldX(0, maxY - minY)) / 2;
    const reachY = Math.abs(local.worldY(maxX - minX, 0)) / 2 + Math.abs(local.worldY(0, maxY - minY)) / 2;
    const x = local.originX + local.worldX(minX + maxX, minY + maxY) / 2;
    const y = local.originY + local.worldY(minX + maxX, minY + maxY) / 2;
    this.inWorld.set(x - reachX, y - reachY, x + reachX, y + reachY);
    let farthest = 0;
    if (this.shoves.size > 0)
      for (const { dx, dy } of this.shoves.values()) farthest = Math.max(farthest, lengthOf(dx, dy));
    return this.inWorld.grow(farthest);
  }

  /** Shell's sort, which is an insertion sort on the usual handful and allocates nothing. */
  private sort(): void {
    const { list, count } = this;
    for (let gap = count; gap > 1; ) {
      gap = gap < 16 ? 1 : (gap / 3) | 0;
      for (let i = gap; i < count; i++) {
        const blocker = list[i];
        let at = i;
        for (; at >= gap && list[at - gap].id > blocker.id; at -= gap) list[at] = list[at - gap];
        list[at] = blocker;
      }
    }
  }
}
