// The kernel's copies of a table's masks. A small mask gets a new reach table whenever it is edited, so that
// table stands for the mask as it is now. Of a large one the kernel gets only the measures.

import type { Colliders } from "../colliders/table";
import type { Mask } from "../mask/mask";
import { EMPTY } from "../mask/node";
import { SHAPE, TABLE } from "./binary";
import { aligned } from "./heap";
import { outlineRoomFor, type Workspace } from "./workspace";

/** Bytes. Masks that find no room within this much are left to the script. */
const MAX_COPIES = 1 << 28;

export class ShapeCopies {
  /** By shape: the mask that its record is of, and that mask's version then. */
  private readonly masks: Array<Mask | undefined> = [];
  private readonly versions: number[] = [];
  private readonly addresses = new Map<Int32Array, number>();
  private kindChangesSeen = -1;
  private end = 0;
  private readonly floats: Float32Array;

  constructor(
    private readonly workspace: Workspace,
    private readonly colliders: Colliders,
  ) {
    this.floats = new Float32Array(workspace.heap.buffer);
    this.clear();
  }

  /** How many bytes the copies of a table's masks take. */
  static measure({ masks }: Colliders): number {
    return Math.min(
      masks.reduce((sum, mask) => sum + (isReady(mask) ? bytesOf(mask) : 0), 0),
      MAX_COPIES,
    );
  }

  /** Gives each shape its record. Returns false when the room has run out. */
  update(hasNewShapes: boolean): boolean {
    const { colliders, masks, versions } = this;
    const { heap, at, room } = this.workspace;
    if (this.kindChangesSeen === colliders.kindChanges && !hasNewShapes) return true;
    for (let shape = 0; shape < colliders.masks.length; shape++) {
      const mask = colliders.masks[shape];
      if (shape < masks.length && masks[shape] === mask && versions[shape] === mask.version) continue;
      const record = isReady(mask) ? this.recordOf(mask) : 0;
      if (record === 0 && isReady(mask) && room.copies < MAX_COPIES) return false;
      heap.write(at.records + 4 * shape, record);
      masks[shape] = mask.tree.stale ? undefined : mask;
      versions[shape] = mask.version;
    }
    this.kindChangesSeen = colliders.kindChanges;
    return true;
  }

  /** Drops every copy and outline, with them those that are no longer in use. */
  clear(): void {
    const { heap, at, room } = this.workspace;
    this.addresses.clear();
    this.masks.length = 0;
    this.kindChangesSeen = -1;
    this.end = at.copies;
    heap.write(at.table + TABLE.outlinesEnd, at.outlines);
    heap.write(at.table + TABLE.outlinesLimit, at.outlines + outlineRoomFor(room));
  }

  private recordOf(mask: Mask): number {
    const { heap, at, room } = this.workspace;
    const { root, reach } = mask.tree;
    const known = reach === null ? undefined : this.addresses.get(reach);
    if (known !== undefined) return known;
    const record = this.end;
    if (record + bytesOf(mask) > at.copies + room.copies) return 0;
    this.end += bytesOf(mask);
    heap.bytes.fill(0, record, this.end);
    heap.writeDouble(record + SHAPE.middleX, (root.left + root.right) / 2);
    heap.writeDouble(record + SHAPE.middleY, (root.top + root.bottom) / 2);
    heap.writeDouble(record + SHAPE.halfWidth, (root.right - root.left) / 2);
    heap.writeDouble(record + SHAPE.halfHeight, (root.bottom - root.top) / 2);
    for (const name of MEASURES) heap.writeDouble(record + SHAPE[name], mask[name]);
    if (reach !== null) this.copyPixels(mask, reach, record);
    return record;
  }

  private copyPixels(
    { tree: { nodes, root }, bits, stride, width, height }: Mask,
    reach: Int32Array,
    record: number,
  ): void {
    const { heap } = this.workspace;
    const reachAt = record + SHAPE.BYTES;
    const nodesAt = reachAt + reach.byteLength;
    // The word before the bits stays 0.
    const bitsAt = nodesAt + nodes.byteLength + 4;
    this.floats[(record + SHAPE.roughMiddleX) >> 2] = (root.left + root.right) / 2;
    this.floats[(record + SHAPE.roughMiddleY) >> 2] = (root.top + root.bottom) / 2;
    heap.write(record + SHAPE.size, width | (height << 16));
    heap.write(record + SHAPE.bits, bitsAt);
    heap.write(record + SHAPE.stride, stride);
    heap.write(record + SHAPE.nodes, nodesAt);
    heap.copy(reach, reach.length, reachAt);
    heap.copy(nodes, nodes.length, nodesAt);
    heap.copy(bits, bits.length, bitsAt);
    this.addresses.set(reach, record);
  }
}

const MEASURES = ["width", "height", "originX", "originY"] as const;

/** A frame that no collider has shown yet has no tree, and is not worth one. */
function isReady({ tree }: Mask): boolean {
  return !tree.stale && tree.root.link !== EMPTY;
}

function bytesOf({ tree: { reach, nodes }, bits }: Mask): number {
  return aligned(SHAPE.BYTES + (reach === null ? 0 : reach.byteLength + nodes.byteLength + 4 + bits.byteLength));
}
