// The colliders around a mover. They are gathered once, and again only when it leaves their region.

import type { Broadphase } from "../broadphase/broadphase";
import { Candidates } from "../broadphase/candidates";
import type { FilterData } from "../colliders/filter-data";
import type { Present } from "../colliders/present";
import type { Colliders } from "../colliders/table";
import { IntList, withRoom } from "../lists";
import { Selection } from "../queries/filter";
import { Box } from "../transform/bounds";
import { storePlacement } from "../transform/placed";
import { Blocker, boxesMeet } from "./shape";
import type { MoveOptions } from "./types";
import type { View } from "./view";

/** A region this many times as long as is needed, as after a long flight, is given up for a smaller one. */
const TOO_LARGE = 8;
const LEFT_OUT = -1;

export class Blockers {
  /** The first `count` are those in the region, by ascending id. That order settles every tie. */
  readonly list: Blocker[] = [];
  count = 0;
  oneWayCount = 0;
  readonly region = new Box();
  /** A new region reaches half as far again as this beyond the box that it is gathered for. */
  margin = 0;

  /** The slots of those that the mover remembers. They are followed however far they have gone. */
  readonly remembered = new IntList();

  private readonly colliders: Colliders;
  private readonly selection: Selection;
  private readonly candidates: Candidates;
  private readonly pool: Blocker[] = [];
  private loaded = 0;
  private oneWay = 0;
  private root = 0;
  /** By slot: the last move that asked about it, and its place in the pool then. */
  private askedIn = new Float64Array(0);
  private places = new Int32Array(0);
  private moves = 0;
  private gathers = 0;
  private readonly near = new IntList();
  private readonly inWorld = new Box();

  constructor(
    private readonly present: Present,
    broadphase: Broadphase,
    private readonly view: View,
  ) {
    this.colliders = present.colliders;
    this.candidates = new Candidates(broadphase, present);
    this.selection = new Selection(present);
  }

  /** `slot` is the mover's own, if it has one yet, and `root` the id at the top of its family. */
  begin(options: MoveOptions, oneWay: number, slot: number, root: number, filterData: FilterData): void {
    const { slotCount } = this.colliders.rows;
    this.candidates.prepare();
    this.selection.set(options, slot, filterData);
    if (this.places.length < slotCount) {
      this.askedIn = withRoom(this.askedIn, slotCount);
      this.places = withRoom(this.places, slotCount);
    }
    this.oneWay = oneWay;
    this.root = root;
    this.moves++;
    this.loaded = this.count = this.remembered.count = 0;
    this.region.set(0, 0, 0, 0);
  }

  /** Whether the region holds a box, and this share of the margin around it. */
  covers({ minX, minY, maxX, maxY }: Box, share: number): boolean {
    const { region } = this;
    const margin = share * this.margin;
    return (
      minX - margin >= region.minX &&
      minY - margin >= region.minY &&
      maxX + margin <= region.maxX &&
      maxY + margin <= region.maxY &&
      region.maxX - region.minX + region.maxY - region.minY < TOO_LARGE * (maxX - minX + maxY - minY + 4 * this.margin)
    );
  }

  gather({ minX, minY, maxX, maxY }: Box): void {
    const { region, list } = this;
    region.set(minX, minY, maxX, maxY).grow(1.5 * this.margin);
    const { near, remembered } = this;
    this.candidates.nearBox(this.regionInWorld(), this.selection.layers, near);
    this.count = this.oneWayCount = 0;
    this.gathers++;
    for (let i = 0; i < remembered.count + near.count; i++) {
      const isRemembered = i < remembered.count;
      const blocker = this.ask(isRemembered ? remembered.items[i] : near.items[i - remembered.count], isRemembered);
      if (blocker === null || blocker.gatheredIn === this.gathers || !boxesMeet(blocker.box, region)) continue;
      blocker.gatheredIn = this.gathers;
      if (!this.isKept(blocker)) continue;
      list[this.count++] = blocker;
      this.oneWayCount += +blocker.isOneWay;
    }
    this.sort();
  }

  /** A collider that the mover knows, in the view, whether or not it blocks. Null if it has no area now. */
  at(slot: number): Blocker | null {
    const blocker = this.ask(slot, true) ?? this.load(slot, true);
    if (blocker !== null) this.isKept(blocker);
    return blocker;
  }

  /** Null for one that does not block. */
  private ask(slot: number, anywhere: boolean): Blocker | null {
    const { askedIn, places } = this;
    if (askedIn[slot] === this.moves) return places[slot] === LEFT_OUT ? null : this.pool[places[slot]];
    const isAdmitted =
      this.colliders.rows.roots[slot] !== this.root && this.selection.admits(slot) && !this.present.isSensor(slot);
    const blocker = isAdmitted ? this.load(slot, anywhere) : null;
    askedIn[slot] = this.moves;
    places[slot] = blocker === null ? LEFT_OUT : this.loaded - 1;
    if (blocker !== null) blocker.awaitsFilter = true;
    return blocker;
  }

  /** The filter may run a game's code, so it is asked once a move. */
  private isKept(blocker: Blocker): boolean {
    if (blocker.awaitsFilter) blocker.isIncluded = this.selection.keeps(blocker.slot);
    blocker.awaitsFilter = false;
    return blocker.isIncluded;
  }

  private load(slot: number, anywhere: boolean): Blocker | null {
    const { colliders, pool } = this;
    if (this.loaded === pool.length) pool.push(new Blocker());
    const blocker = pool[this.loaded];
    if (this.present.seeSolid(slot, blocker.placed, anywhere) === null) return null;
    this.loaded++;
    storePlacement(blocker.placed, blocker.inWorld, 0);
    this.view.enter(blocker.placed);
    blocker.measure();
    blocker.slot = slot;
    blocker.id = colliders.rows.ids[slot];
    blocker.isOneWay = (colliders.rows.layers[slot] & this.oneWay) !== 0;
    blocker.isIncluded = blocker.awaitsFilter = blocker.isIgnored = blocker.knowsDrift = false;
    return blocker;
  }

  private regionInWorld(): Box {
    const { view } = this;
    const { minX, minY, maxX, maxY } = this.region;
    const reachX = Math.abs(view.worldX(maxX - minX, 0)) / 2 + Math.abs(view.worldX(0, maxY - minY)) / 2;
    const reachY = Math.abs(view.worldY(maxX - minX, 0)) / 2 + Math.abs(view.worldY(0, maxY - minY)) / 2;
    const x = view.originX + view.worldX(minX + maxX, minY + maxY) / 2;
    const y = view.originY + view.worldY(minX + maxX, minY + maxY) / 2;
    return this.inWorld.set(x - reachX, y - reachY, x + reachX, y + reachY);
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
