// Finds a busy step's pairs with the WebAssembly kernel. What the kernel leaves open goes to the script.

import type { Broadphase, PairSink } from "../../broadphase/broadphase";
import type { Grid } from "../../broadphase/grid";
import type { Colliders } from "../../colliders/table";
import { IntList } from "../../lists";
import type { ContinuousPairs } from "../continuous-pairs";
import type { PairFinder, ScriptPairs } from "../pair-finder";
import type { PairList } from "../pair-list";
import { BATCH } from "./binary";
import { PAIRS_AT_ONCE, Workspace } from "./workspace";

/** The kernel pays when at least this many colliders changed, and this share of all. */
const LEAST_CHANGED = 200;
const LEAST_SHARE = 1 / 8;

export class KernelPairs implements PairFinder, PairSink {
  /** Undefined until a step is busy enough to want it, and null where there is none to be had. */
  private workspace: Workspace | null | undefined;
  private settled = 0;
  private readonly open = new IntList();

  constructor(
    private readonly colliders: Colliders,
    private readonly broadphase: Broadphase,
    private readonly script: ScriptPairs,
    readonly continuous: ContinuousPairs,
    private readonly found: PairList,
  ) {}

  read(): number {
    return 0;
  }

  /** Returns whether it takes this step. */
  prepare(): boolean {
    const { marked, slotCount } = this.colliders.rows;
    if (this.workspace === null || marked.count < Math.max(LEAST_CHANGED, LEAST_SHARE * slotCount)) return false;
    if (slotCount > (this.workspace?.capacity ?? 0)) this.workspace = Workspace.open(this.colliders);
    this.workspace?.shapes.update(this.colliders);
    return this.workspace !== null;
  }

  find(): number {
    const { broadphase, script } = this;
    const top = broadphase.filePending();
    this.settled = script.candidates = 0;
    for (let i = 0; i < top.gridCount; i++) this.pairWithin(top.grids[i]);
    broadphase.pairAcross(top, this);
    return this.settled + script.candidates;
  }

  take(pairs: IntList): void {
    const { heap, pairs: list } = this.workspace as Workspace;
    heap.copy(pairs.items, pairs.count, list);
    this.settle(pairs.count >> 1);
  }

  private pairWithin(grid: Grid): void {
    const { heap, pairs, grid: staged } = this.workspace as Workspace;
    if (!staged.sort(grid)) return void this.broadphase.pairWithin(grid, this);
    for (let hasMore = grid.mayPairWith(grid); hasMore; ) {
      const count = heap.kernel.listPairs(staged.record, pairs, PAIRS_AT_ONCE);
      this.settle(count);
      hasMore = count === PAIRS_AT_ONCE;
    }
  }

  private settle(count: number): void {
    const { heap, columns, batch, pairs, touching } = this.workspace as Workspace;
    const { found, open } = this;
    const { ints } = heap;
    const { ids } = this.colliders.rows;
    heap.kernel.settle(columns, batch, count);
    this.settled += heap.read(batch + BATCH.settledCount);
    const touchingCount = heap.read(batch + BATCH.touchingCount);
    found.reserve(touchingCount);
    for (let at = touching >> 2, end = at + 2 * touchingCount; at < end; at += 2) {
      found.offer(ids[ints[at]], ids[ints[at + 1]], 1);
    }
    open.count = 0;
    for (let at = pairs >> 2, end = at + 2 * heap.read(batch + BATCH.openCount); at < end; at++) open.push(ints[at]);
    this.script.take(open);
  }
}
