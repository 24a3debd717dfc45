// Takes a busy step through the WebAssembly kernel. What the kernel leaves open goes to the script.

import type { PairSink } from "../broadphase/broadphase";
import type { Census, Grid } from "../broadphase/grid";
import type { Colliders } from "../colliders/table";
import { IntList } from "../lists";
import { type Events, makeRoom } from "../step/events";
import type { StepKernel, Stepper } from "../step/step";
import { BATCH, BATCH_AT, EVENTS, FEW_SLOTS, NEAR_AT, PAIRS, PAIRS_AT, PAIRS_AT_ONCE } from "./binary";
import { type Driver, LEAST_COLLIDERS } from "./driver";
import { KernelGrid } from "./kernel-grid";
import { KernelPaths } from "./kernel-paths";
import type { Workspace } from "./workspace";

/** Pixels of outlines that a step may build, for each collider that changed. That spreads them over the first steps. */
const OUTLINE_PIXELS = 8;
/** The script sorts and merges more pairs than this, so that a step which is refused takes no vast memory first. */
const MOST_PAIRS = 1 << 21;

export class KernelStep implements StepKernel, PairSink {
  readonly paths: KernelPaths;
  private readonly grids: KernelGrid;
  private workspace!: Workspace;
  /** The revision of the history whose events are still in the workspace. */
  private revision = -1;
  private readonly open = new IntList();
  private readonly colliders: Colliders;

  constructor(
    private readonly stepper: Stepper,
    private readonly driver: Driver,
  ) {
    this.colliders = stepper.colliders;
    this.grids = new KernelGrid(stepper.colliders, driver);
    this.paths = new KernelPaths(stepper.colliders, stepper.continuous.paths);
  }

  begin(): boolean {
    const { links, marked, continuous } = this.colliders.rows;
    const workspace = marked.count < LEAST_COLLIDERS ? null : this.driver.prepare();
    if (workspace === null) return false;
    if (workspace !== this.workspace) this.revision = -1;
    this.workspace = this.paths.workspace = workspace;
    const { heap, at } = workspace;
    heap.write(BATCH_AT + BATCH.crossings, +(continuous > 0));
    heap.write(BATCH_AT + BATCH.hasFamilies, +(links > 0));
    heap.write(BATCH_AT + BATCH.outlinePixels, OUTLINE_PIXELS * marked.count);
    heap.write(BATCH_AT + BATCH.tested, 0);
    heap.write(at.events + EVENTS.foundCount, 0);
    return true;
  }

  findPairs(): void {
    const { heap, at } = this.workspace;
    const { slotCount } = this.colliders.rows;
    if (slotCount > FEW_SLOTS) this.stepper.broadphase.findPairs(this);
    for (let slot = 1; slot < slotCount && slotCount <= FEW_SLOTS; ) {
      slot = heap.kernel.listAllPairs(at.table, PAIRS_AT, slot, slotCount);
      this.settle(heap.read(PAIRS_AT + PAIRS.count));
    }
  }

  countSizes(slots: IntList, census: Census): boolean {
    return this.grids.countSizes(this.workspace, slots, census);
  }

  take({ items, count }: IntList): void {
    const { ints } = this.workspace.heap;
    const start = (PAIRS_AT + PAIRS.BYTES) >> 2;
    for (let first = 0; first < count; first += 2 * PAIRS_AT_ONCE) {
      const length = Math.min(2 * PAIRS_AT_ONCE, count - first);
      for (let i = 0; i < length; i++) ints[start + i] = items[first + i];
      this.settle(length >> 1);
    }
  }

  takeGrid(grid: Grid): boolean {
    const { heap, at } = this.workspace;
    if (grid.slots.count < LEAST_COLLIDERS || !this.grids.sort(this.workspace, grid)) return false;
    for (let hasMore = grid.mayPairWith(grid); hasMore; ) {
      const count = heap.kernel.listPairs(at.grid, PAIRS_AT + PAIRS.BYTES, PAIRS_AT_ONCE);
      this.settle(count);
      hasMore = count === PAIRS_AT_ONCE;
    }
    return true;
  }

  mergeEvents(next: Events): number {
    const { heap, at, room } = this.workspace;
    const { narrowphase, history } = this.stepper;
    const { found } = narrowphase;
    const last = history.events;
    const own = heap.read(at.events + EVENTS.foundCount);
    const most = Math.max(own + found.count, last.count) + PAIRS_AT_ONCE + 1;
    narrowphase.candidates += heap.read(BATCH_AT + BATCH.tested);
    this.driver.needs.pairs = Math.min(most, MOST_PAIRS);
    if (most > room.pairs) {
      this.handOverFound();
      return -1;
    }
    for (let i = 0, to = at.found + 8 * own; i < found.count; i++, to += 8) {
      heap.write(to, found.a[i]);
      heap.write(to + 4, found.b[i]);
    }
    heap.write(at.events + EVENTS.foundCount, own + found.count);
    if (this.revision !== history.revision) {
      heap.write(at.events + EVENTS.count, last.count);
      heap.copy(last.a, last.count, at.a);
      heap.copy(last.b, last.count, at.b);
      heap.copy(last.phase, last.count, at.phase);
    }
    this.revision = -1;
    const touching = heap.kernel.mergeEvents(at.table, at.events, 32 - Math.clz32(this.colliders.rows.highestId | 1));
    const count = heap.read(at.events + EVENTS.count);
    found.checkRoomFor(touching);
    this.revision = history.revision + 1;
    makeRoom(next, count);
    next.count = count;
    heap.copyOut(next.a, count, at.a);
    heap.copyOut(next.b, count, at.b);
    heap.copyOut(next.phase, count, at.phase);
    heap.copyOut(next.removed, count, at.removed);
    return touching;
  }

  private settle(count: number): void {
    const { heap, at, room } = this.workspace;
    const { narrowphase } = this.stepper;
    if (heap.read(at.events + EVENTS.foundCount) + count >= room.pairs) this.handOverFound();
    heap.write(PAIRS_AT + PAIRS.count, count);
    heap.kernel.settle(at.table, at.events);
    if (heap.read(NEAR_AT + PAIRS.count) > 0) narrowphase.findPasses(this.listAt(NEAR_AT), true);
    if (heap.read(PAIRS_AT + PAIRS.count) > 0) narrowphase.settle(this.listAt(PAIRS_AT));
  }

  private handOverFound(): void {
    const { heap, at } = this.workspace;
    const { found } = this.stepper.narrowphase;
    const count = heap.read(at.events + EVENTS.foundCount);
    heap.write(at.events + EVENTS.foundCount, 0);
    found.checkRoomFor(found.count + count);
    found.reserve(count);
    for (let from = at.found; from < at.found + 8 * count; from += 8)
      found.offer(heap.read(from), heap.read(from + 4), 1);
  }

  private listAt(address: number): IntList {
    const { heap } = this.workspace;
    const { open } = this;
    const length = 2 * heap.read(address + PAIRS.count);
    const start = (address + PAIRS.BYTES) >> 2;
    open.count = 0;
    open.reserve(length);
    for (let i = 0; i < length; i++) open.items[i] = heap.ints[start + i];
    open.count = length;
    return open;
  }
}
