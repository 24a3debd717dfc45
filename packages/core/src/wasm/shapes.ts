// The kernel's copies of a table's masks. A small mask gets a new reach table whenever it is edited, so that
// table stands for the mask as it is now. A large one's copy is patched where it was edited.

import type { Colliders } from "../colliders/table";
import { NODE_SIZE } from "../layout";
import { CHUNK_SHIFT } from "../mask/bits";
import type { Mask } from "../mask/mask";
import { EMPTY } from "../mask/node";
import { SHAPE, TABLE } from "./binary";
import { aligned } from "./heap";
import type { Room, Workspace } from "./workspace";

/** Bytes. Masks that find no room within this much are left to the script. */
const MAX_COPIES = 1 << 28;
const MAX_OUTLINES = 1 << 24;
/** Bytes of a large mask that each collider of the space makes worth copying. Of a larger, the kernel gets only the measures. */
const WORTH_PER_COLLIDER = 4096;

/** Where a mask's record is, how many words of nodes it has room for, and how many of the tree's edits it has had. */
interface Copy {
  readonly record: number;
  readonly nodes: number;
  edits: number;
}

export class ShapeCopies {
  /** By shape: the mask that its record is of, and that mask's version then. */
  private readonly masks: Array<Mask | undefined> = [];
  private readonly versions: number[] = [];
  /** Under a small mask's reach table, or a large one's tree. */
  private copies = new WeakMap<object, Copy>();
  private kindChangesSeen = -1;
  private end = 0;
  private mostBytes = 0;

  constructor(private readonly colliders: Colliders) {}

  /** Works out the room that the table's masks need. `clear` must follow. */
  measure(needs: Room): void {
    this.mostBytes = WORTH_PER_COLLIDER * needs.slots;
    needs.copies = needs.outlines = 0;
    for (const mask of this.colliders.masks.filter(isReady)) {
      needs.copies = Math.min(needs.copies + this.bytesOf(mask), MAX_COPIES);
      if (mask.tree.reach !== null) needs.outlines = Math.min(needs.outlines + 2 * this.bytesOf(mask), MAX_OUTLINES);
    }
  }

  /** Drops every copy and outline, with them those that are no longer in use. */
  clear({ heap, at, room }: Workspace): void {
    this.copies = new WeakMap();
    this.masks.length = 0;
    this.kindChangesSeen = -1;
    this.end = at.copies;
    heap.write(at.table + TABLE.outlinesEnd, at.outlines);
    heap.write(at.table + TABLE.outlinesLimit, at.outlines + room.outlines);
  }

  /** Gives each shape its record. Returns false when the room has run out. */
  update(workspace: Workspace, hasNewShapes: boolean): boolean {
    const { colliders, masks, versions } = this;
    const { heap, at, room } = workspace;
    if (this.kindChangesSeen === colliders.kindChanges && !hasNewShapes) return true;
    for (let shape = 0; shape < colliders.masks.length; shape++) {
      const mask = colliders.masks[shape];
      if (shape < masks.length && masks[shape] === mask && versions[shape] === mask.version) continue;
      const record = isReady(mask) ? this.recordOf(workspace, mask) : 0;
      if (record === 0 && isReady(mask) && room.copies < MAX_COPIES) return false;
      heap.write(at.records + 4 * shape, record);
      masks[shape] = mask.tree.stale ? undefined : mask;
      versions[shape] = mask.version;
    }
    this.kindChangesSeen = colliders.kindChanges;
    return true;
  }

  /** A record, then the reach table, a word of 0, the bits and the nodes. */
  private bytesOf(mask: Mask): number {
    const { reach } = mask.tree;
    const pixels = (reach?.byteLength ?? 0) + 4 + mask.bits.byteLength + 4 * roomForNodes(mask);
    return aligned(SHAPE.BYTES + (reach !== null || pixels <= this.mostBytes ? pixels : 0));
  }

  private recordOf(workspace: Workspace, mask: Mask): number {
    const { heap, at, room } = workspace;
    const { tree, bits, stride, width, height } = mask;
    const { root, reach, nodes } = tree;
    let copy = this.copies.get(reach ?? tree);
    if (copy === undefined || copy.nodes < nodes.length) {
      const bytes = this.bytesOf(mask);
      if (this.end + bytes > at.copies + room.copies) return 0;
      copy = { record: this.end, nodes: bytes > aligned(SHAPE.BYTES) ? roomForNodes(mask) : Infinity, edits: -1 };
      this.copies.set(reach ?? tree, copy);
      heap.bytes.fill(0, this.end, this.end + bytes);
      this.end += bytes;
    }
    const { record } = copy;
    heap.writeDouble(record + SHAPE.middleX, (root.left + root.right) / 2);
    heap.writeDouble(record + SHAPE.middleY, (root.top + root.bottom) / 2);
    heap.writeDouble(record + SHAPE.halfWidth, (root.right - root.left) / 2);
    heap.writeDouble(record + SHAPE.halfHeight, (root.bottom - root.top) / 2);
    for (const name of MEASURES) heap.writeDouble(record + SHAPE[name], mask[name]);
    if (copy.nodes === Infinity) return record;

    const bitsAt = record + SHAPE.BYTES + (reach?.byteLength ?? 0) + 4;
    const nodesAt = bitsAt + bits.byteLength;
    heap.write(record + SHAPE.bits, bitsAt);
    heap.write(record + SHAPE.stride, stride);
    heap.write(record + SHAPE.nodes, nodesAt);
    if (copy.edits < tree.forgottenEdits) {
      heap.copy(bits, bits.length, bitsAt);
      heap.copy(nodes, nodes.length, nodesAt);
    } else patch(heap.ints, bitsAt >> 2, nodesAt >> 2, mask, copy.edits - tree.forgottenEdits);
    copy.edits = tree.forgottenEdits + tree.edits.length;
    if (reach === null) return record;

    heap.floats[(record + SHAPE.roughMiddleX) >> 2] = (root.left + root.right) / 2;
    heap.floats[(record + SHAPE.roughMiddleY) >> 2] = (root.top + root.bottom) / 2;
    heap.write(record + SHAPE.size, width | (height << 16));
    heap.write(record + SHAPE.isSmall, 1);
    heap.copy(reach, reach.length, record + SHAPE.BYTES);
    return record;
  }
}

const MEASURES = ["width", "height", "originX", "originY"] as const;

/** A frame that no collider has shown yet has no tree, and is not worth one. */
function isReady({ tree }: Mask): boolean {
  return !tree.stale && tree.root.link !== EMPTY;
}

/** A large mask's tree grows as it is edited. */
function roomForNodes({ tree: { reach, nodes } }: Mask): number {
  return nodes.length + (reach === null ? 1024 + (nodes.length >> 2) : 0);
}

/** Copies the nodes and the chunks that the tree's edits name, from the `first` on. */
function patch(
  to: Int32Array,
  bitsAt: number,
  nodesAt: number,
  { tree, bits, stride, height }: Mask,
  first: number,
): void {
  const { nodes, edits } = tree;
  for (let i = first; i < edits.length; i++) {
    const edit = edits[i];
    for (let word = edit; edit >= 0 && word < edit + NODE_SIZE; word++) to[nodesAt + word] = nodes[word];
    if (edit >= 0) continue;
    const left = (~edit & 0xffff) << (CHUNK_SHIFT - 5);
    const right = Math.min(left + (1 << (CHUNK_SHIFT - 5)), stride);
    const top = (~edit >> 16) << CHUNK_SHIFT;
    for (let row = top; row < Math.min(top + (1 << CHUNK_SHIFT), height); row++)
      for (let word = row * stride + left; word < row * stride + right; word++) to[bitsAt + word] = bits[word];
  }
}
