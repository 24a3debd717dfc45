// Reads a sync's rows with the WebAssembly kernel. What the kernel leaves unmet goes to the script.

import type { Colliders } from "../colliders/table";
import type { BulkReader } from "../columns/sync";
import type { CheckedSource } from "../columns/types";
import type { PoseHistory } from "../continuous/poses";
import { IntList, type ListView, type Numbers, withRoom } from "../lists";
import type { Mask } from "../mask/mask";
import { FRAME_POSE_SIZE, ROTATION, SCALE_X, SCALE_Y, X, Y } from "../transform/pose-batch";
import { toRadians } from "../transform/turn";
import { IDS_AT_ONCE, SYNC } from "./binary";
import { ColumnFeed } from "./column-feed";
import { type Driver, LEAST_COLLIDERS } from "./driver";
import { FrameTable } from "./frame-table";
import type { Workspace } from "./workspace";

/** The kernel pays if the ids are this share of all below the highest, for it reads those too. */
const LEAST_SHARE = 1 / 4;

export class KernelSync implements BulkReader {
  private readonly frames: FrameTable;
  private readonly feed = new ColumnFeed();
  /** The workspace that has the table of frames as it is now, and views of its lists. */
  private workspace: Workspace | null = null;
  /** By id: whether this sync has noted its pose. */
  private isNoted = new Uint8Array(0);
  private readonly changes = { moved: new IntList(), marked: new IntList() };

  constructor(
    private readonly colliders: Colliders,
    private readonly driver: Driver,
    private readonly history: PoseHistory,
  ) {
    this.frames = new FrameTable(colliders);
  }

  read(ids: IntList, source: CheckedSource, met: Uint8Array): number {
    const { colliders, driver, frames } = this;
    const { size, highestId, slotCount } = colliders.rows;
    if (driver.isRefused || Math.min(ids.count, size) < Math.max(LEAST_COLLIDERS, LEAST_SHARE * highestId)) {
      if (frames.update(NO_SHEETS)) this.workspace = null;
      return 0;
    }
    if (frames.update(source.masks.sheets)) this.workspace = null;
    colliders.noticeEdits();
    driver.needs.frames = frames.words.length;
    driver.needs.joints = source.columns.parent === undefined ? 0 : highestId + 1;
    const workspace = driver.prepare(this.workspace === null);
    if (workspace === null) return 0;
    if (workspace !== this.workspace) this.moveInto(workspace);

    const { heap, at } = workspace;
    heap.bytes.fill(0, at.met, at.met + slotCount);
    this.run(workspace, ids, source);
    const { moved, marked } = this.changes;
    moved.count = heap.read(at.sync + SYNC.movedCount);
    marked.count = heap.read(at.sync + SYNC.markedCount);
    colliders.own.marked.append(marked);
    colliders.shapes.noteRewritten();
    colliders.noteMoved(moved);
    for (let i = heap.read(at.sync + SYNC.missingCount) - 1; i >= 0; i--) {
      frames.enter(heap.read(at.missing + 8 * i), heap.read(at.missing + 8 * i + 4));
      this.workspace = null;
    }
    const metCount = heap.read(at.sync + SYNC.metCount);
    const { links } = colliders.rows;
    // Nobody looks at `met` when all were.
    if (metCount < Math.max(size, ids.count) || links > 0) heap.copyOut(met, slotCount, at.met);
    if (links > 0) this.notePoses(ids, source, met);
    dropMet(ids, colliders.rows.slots, met, metCount);
    return metCount;
  }

  /** For the parts that were met, and their ancestors. The kernel has checked the cells of all those. */
  private notePoses({ items, count }: ListView, { columns, angleUnit }: CheckedSource, met: Uint8Array): void {
    const { parents, slots, highestId } = this.colliders.rows;
    const { x, y, rotation, scaleX, scaleY } = columns as Record<string, Float64Array | undefined>;
    this.history.makeRoom(highestId);
    this.isNoted = withRoom(this.isNoted, highestId + 1).fill(0);
    const isInDegrees = angleUnit === "degrees";
    const { isNoted } = this;
    const { poses } = this.history;
    for (let i = 0; i < count; i++) {
      if (items[i] > highestId || parents[items[i]] === 0 || slots[items[i]] === 0 || met[slots[items[i]] - 1] === 0)
        continue;
      for (let id = items[i]; id >= 0 && isNoted[id] === 0; id = parents[id] - 1) {
        const at = FRAME_POSE_SIZE * id;
        const angle = rotation === undefined ? 0 : rotation[id];
        isNoted[id] = 1;
        poses[at + X] = x === undefined ? 0 : x[id];
        poses[at + Y] = y === undefined ? 0 : y[id];
        poses[at + ROTATION] = isInDegrees ? toRadians(angle) : angle;
        poses[at + SCALE_X] = scaleX === undefined ? 1 : scaleX[id];
        poses[at + SCALE_Y] = scaleY === undefined ? 1 : scaleY[id];
      }
    }
  }

  private moveInto(workspace: Workspace): void {
    const { heap, at, room } = workspace;
    const { words, sheets } = this.frames;
    this.workspace = workspace;
    this.changes.moved.items = new Int32Array(heap.buffer, at.moved, room.slots);
    this.changes.marked.items = new Int32Array(heap.buffer, at.marked, room.slots);
    heap.copy(words, words.length, at.frames);
    heap.write(at.sync + SYNC.sheetCount, sheets.length);
  }

  private run({ heap, at }: Workspace, ids: ListView, { columns, angleUnit }: CheckedSource): void {
    const { bytes, kernel } = heap;
    const { wanted, sync, table } = at;
    const idCount = this.feed.open(columns, this.colliders.rows.highestId + 1, heap) | 0;
    markWanted(ids, idCount, bytes, wanted);
    heap.write(sync + SYNC.metCount, 0);
    heap.write(sync + SYNC.movedCount, 0);
    heap.write(sync + SYNC.markedCount, 0);
    heap.write(sync + SYNC.missingCount, 0);
    heap.write(sync + SYNC.waiting, 0);
    heap.write(sync + SYNC.idCount, idCount);
    heap.write(sync + SYNC.isInDegrees, +(angleUnit === "degrees"));
    heap.write(sync + SYNC.hasOriginX, +(columns.originX !== undefined));
    heap.write(sync + SYNC.hasOriginY, +(columns.originY !== undefined));
    heap.write(sync + SYNC.joints, columns.parent === undefined ? 0 : at.joints);
    for (let chunk = 0, first = 0; first < idCount; chunk++, first += IDS_AT_ONCE) {
      const some = Math.min(IDS_AT_ONCE, idCount - first);
      this.feed.copy(chunk, some, heap);
      kernel.sync(table, sync, first, some);
    }
    if (columns.parent !== undefined) kernel.syncParts(table, sync);
  }
}

function markWanted({ items, count }: ListView, idCount: number, bytes: Uint8Array, wanted: number): void {
  for (let i = 0; i < count; i++) if (items[i] < idCount) bytes[wanted + items[i]] = 1;
}

function dropMet(list: IntList, slots: Numbers, met: Uint8Array, metCount: number): void {
  const { items, count } = list;
  let kept = 0;
  for (let i = 0; i < count && kept < count - metCount; i++) {
    const id = items[i];
    if (id >= slots.length || slots[id] === 0 || met[slots[id] - 1] === 0) items[kept++] = id;
  }
  list.count = kept;
}

const NO_SHEETS: readonly Mask[][] = [];
