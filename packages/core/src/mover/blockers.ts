// The colliders around a mover, in its local frame: its origin at (0, 0), and up along -y. A whole move is worked out
// there, so no rule needs to know of `up`, and a turned level is as fast as an upright one.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates } from "../broadphase/candidates";
import type { FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import type { RowsView } from "../colliders/rows";
import type { Motion, Point } from "../geometry";
import { ROW_SHIFT } from "../layout";
import { IntList, withRoom } from "../lists";
import { type QueryFilter, Selection } from "../queries/filter";
import { Box } from "../transform/bounds";
import { Affine, lengthOf, xOf, yOf } from "../transform/matrix";
import { type Placement, storePlacement, translate } from "../transform/placed";
import { Shape } from "./cast-shape";
import { FEW, NO_TURN } from "./tuning";

/** As a matrix, it takes local points to the world. */
export class LocalFrame extends Affine {
  place(origin: Point, up: Point): void {
    const size = Math.max(Math.abs(up.x), Math.abs(up.y));
    const length = lengthOf(up.x / size, up.y / size);
    const downY = 0 - up.y / size / length;
    this.assign(downY, up.x / size / length, 0 - up.x / size / length, downY, origin.x, origin.y);
  }

  /** The local x and y of a world vector. */
  across(dx: number, dy: number): number {
    return unlessRounding(this.a * dx + this.b * dy, dx, dy);
  }

  down(dx: number, dy: number): number {
    return unlessRounding(this.c * dx + this.d * dy, dx, dy);
  }

  /** A local vector in the world. */
  inWorld(dx: number, dy: number): Motion {
    return { dx: 0 + this.a * dx + this.c * dy, dy: 0 + this.b * dx + this.d * dy };
  }

  /** Takes a placement from the world into the frame. */
  enter(placed: Placement): Placement {
    const { matrix, x, y } = translate(placed, -this.e, -this.f);
    if (this.c === 0 && this.d > 0) return placed;
    const { a, b, c, d, e, f } = matrix;
    const [cornerX, cornerY] = [this.a * e + this.b * f, this.c * e + this.d * f];
    matrix.assign(this.across(a, b), this.down(a, b), this.across(c, d), this.down(c, d), cornerX, cornerY);
    return Object.assign(placed, { x: this.a * x + this.b * y, y: this.c * x + this.d * y });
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
  wasGathered = false;
  /** Whether the mover knows where it was at its last move, and whether it has moved or turned since. */
  isKnown = false;
  hasMoved = false;
  /** For one that has moved: what takes a point that it had then to where that is now. */
  readonly drift = new Affine();
  /** How far its box has changed with a new frame since, or -1 if its frame is the same. */
  growth = -1;

  driftX(x: number, y: number): number {
    return this.hasMoved ? xOf(this.drift, x, y) : x;
  }

  driftY(x: number, y: number): number {
    return this.hasMoved ? yOf(this.drift, x, y) : y;
  }
}

/** They are gathered once, and again only when the mover leaves their region. */
export class Blockers {
  /** The first `count` are those in the region, by ascending id. That order settles every tie. */
  list: Blocker[] = [];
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
  /** The id at the top of the mover's family. */
  root = 0;
  readonly selection: Selection;
  readonly rows: RowsView;

  private readonly candidates: Candidates;
  private oneWay = 0;
  /** By slot: its place in the pool, if the blocker there has that slot. */
  private places = new Int32Array(0);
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
    this.rows = present.colliders.rows;
  }

  /** `slot` is the mover's own, if it has one yet. */
  begin(filter: QueryFilter, oneWay: number, slot: number, root: number, filterData: FilterData): void {
    this.candidates.prepare(this.selection.set(filter, slot, filterData));
    if (this.places.length < this.rows.slotCount) this.places = withRoom(this.places, this.rows.slotCount);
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
    const girth = region.maxX - region.minX + region.maxY - region.minY;
    const room = Math.min(minX - region.minX, minY - region.minY, region.maxX - maxX, region.maxY - maxY);
    return room >= share * this.margin && girth < 8 * (maxX - minX + maxY - minY + 4 * this.margin);
  }

  gather({ minX, minY, maxX, maxY }: Box, margin = 1.5 * this.margin): void {
    const { region, list, near, pool, riders, shoves, inWorld } = this;
    region.set(minX, minY, maxX, maxY).grow(margin);
    inWorld.aroundRect(region.minX, region.minY, region.maxX, region.maxY, this.local);
    // The hash has those that were shoved where they were, so it is asked so much farther.
    if (shoves.size > 0) inWorld.grow(Math.max(...Array.from(shoves.values(), ({ dx, dy }) => lengthOf(dx, dy))));
    this.candidates.nearBox(inWorld, this.selection.layers, near);
    for (let i = 0; i < near.count; i++) {
      if (this.find(near.items[i]) === null && this.admits(near.items[i])) this.load(near.items[i], false, null);
    }
    this.count = this.oneWayCount = 0;
    for (let i = 0; i < this.loaded; i++) {
      const blocker = pool[i];
      if (!blocker.box.meets(region) || !this.includes(blocker) || riders?.includes(blocker.root)) continue;
      blocker.wasGathered = true;
      this.oneWayCount += +blocker.isOneWay;
      let at = this.count++;
      for (; at > 0 && at < FEW && list[at - 1].id > blocker.id; at--) list[at] = list[at - 1];
      list[at] = blocker;
    }
    if (this.count > FEW) this.list = list.slice(0, this.count).sort((p, q) => p.id - q.id);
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
    for (const blocker of this.pool.filter((other, i) => i < this.loaded && other.root === root)) {
      translate(blocker.placed, dx, dy);
      blocker.measure();
    }
    this.setRiders(this.riders);
  }

  private find(slot: number): Blocker | null {
    const place = this.places[slot];
    return place < this.loaded && this.pool[place].slot === slot ? this.pool[place] : null;
  }

  private admits(slot: number): boolean {
    return this.rows.roots[slot] !== this.root && this.selection.admits(slot) && !this.present.isSensor(slot);
  }

  private load(slot: number, anywhere: boolean, isIncluded: false | null): Blocker | null {
    const { pool, shoves } = this;
    const { ids, roots, layers } = this.rows;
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
    blocker.isKnown = blocker.hasMoved = blocker.wasGathered = false;
    return blocker;
  }
}
