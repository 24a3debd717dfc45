// One space's data in the kernel's memory. The table's columns move in too, and go on being used as plain arrays.
// A space that outgrows its workspace opens a larger one.

import type { Rows, RowsView } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Column, Resize } from "../lists";
import { EVENTS, GRID, JOINT, SYNC, TABLE } from "./binary";
import { aligned, type Block, type Heap, Heaps } from "./heap";

/** The one list of heaps, which all spaces share. */
const heaps = new Heaps();

/** How much a workspace holds. */
export interface Room {
  slots: number;
  ids: number;
  shapes: number;
  pairs: number;
  /** Bytes of masks and of their outlines, words of the table of frames, and ids that may have a parent. */
  copies: number;
  outlines: number;
  frames: number;
  joints: number;
}

/** The addresses of all that is not the table's. */
function layOut(room: Room, take: (bytes: number) => number) {
  return {
    table: take(TABLE.BYTES),
    sync: take(SYNC.BYTES),
    grid: take(GRID.BYTES),
    events: take(EVENTS.BYTES),
    records: take(4 * room.shapes),
    copies: take(room.copies),
    outlines: take(room.outlines),
    frames: take(4 * room.frames),
    joints: take(JOINT.BYTES * room.joints),
    wanted: take(room.ids),
    met: take(room.slots),
    moved: take(4 * room.slots),
    marked: take(4 * room.slots),
    missing: take(8 * room.slots),
    members: take(12 * room.slots),
    // The kernel reads eight at once.
    sketches: take(8 * (room.slots + 8)),
    boxes: take(32 * room.slots),
    entries: take(8 * room.slots),
    // A member has three buckets at most.
    starts: take(12 * room.slots + 1024),
    paths: take(16 * room.slots),
    found: take(8 * room.pairs),
    spare: take(8 * room.pairs),
    last: take(8 * room.pairs),
    // Each old pair may end, and each new one begin.
    a: take(8 * room.pairs),
    b: take(8 * room.pairs),
    phase: take(2 * room.pairs),
    removed: take(2 * room.pairs),
  };
}

export class Workspace {
  /** False once it has been outgrown, and its block given back. */
  isOpen = true;
  readonly heap: Heap;
  readonly at: ReturnType<typeof layOut>;

  private constructor(
    private readonly block: Block,
    readonly room: Room,
    colliders: Colliders,
  ) {
    const { heap } = block;
    let end = block.start;
    const take = (bytes: number): number => {
      const address = end;
      end += aligned(bytes);
      return address;
    };
    this.heap = heap;
    this.at = layOut(room, take);
    relocate(colliders.own, room, <T extends Column>(array: T, length: number): T => {
      const View = array.constructor as new (buffer: ArrayBuffer, address: number, length: number) => T;
      const view = new View(heap.buffer, take(length * array.BYTES_PER_ELEMENT), length);
      view.set(array.subarray(0, length));
      return view;
    });
    const { rows } = colliders;
    for (const name of TABLE_COLUMNS) heap.write(this.at.table + TABLE[name], rows[name].byteOffset);
    heap.write(this.at.table + TABLE.records, this.at.records);
    heap.write(this.at.table + TABLE.paths, this.at.paths);
    for (const name of GRID_LISTS) heap.write(this.at.grid + GRID[name], this.at[name]);
    for (const name of EVENT_LISTS) heap.write(this.at.events + EVENTS[name], this.at[name]);
    for (const name of SYNC_LISTS) heap.write(this.at.sync + SYNC[name], this.at[name]);
  }

  /** Moves a table into a workspace with half as much room again as it needs. Returns null where there is none to be had. */
  static open(colliders: Colliders, needs: Room, former: Workspace | undefined): Workspace | null {
    const room = { ...needs };
    for (const name of ROOM_NAMES) room[name] = Math.ceil(1.5 * needs[name]) + 8;
    let bytes = 0;
    layOut(room, (more) => (bytes += aligned(more)));
    relocate(colliders.own, room, (array, length) => {
      bytes += aligned(length * array.BYTES_PER_ELEMENT);
      return array;
    });
    const block = heaps.allocate(bytes, colliders);
    if (block === null) return null;
    const workspace = new Workspace(block, room, colliders);
    if (former === undefined) return workspace;
    heaps.free(former.block);
    former.isOpen = false;
    return workspace;
  }

  /** A column that outgrew its room has left, even if the table is small again since. */
  holds({ placements, slots }: RowsView, needs: Room): boolean {
    const { room, heap, at } = this;
    return (
      placements.buffer === heap.buffer &&
      placements.byteOffset === heap.read(at.table + TABLE.placements) &&
      slots.length === room.ids &&
      needs.slots <= room.slots &&
      needs.ids <= room.ids &&
      needs.shapes <= room.shapes &&
      needs.pairs <= room.pairs &&
      needs.frames <= room.frames &&
      needs.joints <= room.joints
    );
  }
}

/** Puts the table's columns in whatever arrays `resize` returns. They leave those when they outgrow them. */
function relocate(rows: Rows, room: Room, resize: Resize): void {
  rows.resizeSlots(room.slots, resize);
  rows.resizeIds(room.ids, resize);
}

const ROOM_NAMES = ["slots", "ids", "shapes", "pairs", "copies", "outlines", "frames", "joints"] as const;
const SYNC_LISTS = ["wanted", "met", "moved", "marked", "missing", "frames"] as const;
const GRID_LISTS = ["boxes", "entries", "starts", "sketches"] as const;
const EVENT_LISTS = ["found", "spare", "last", "a", "b", "phase", "removed"] as const;
const TABLE_COLUMNS = [
  "ids",
  "roots",
  "shapes",
  "layers",
  "collidesWith",
  "flags",
  "boxes",
  "placements",
  "starts",
  "slots",
  "marks",
  "parents",
] as const;
