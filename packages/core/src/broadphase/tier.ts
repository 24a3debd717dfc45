// A tier is the colliders that were filed together. They are split into grids, by layer and by size.
//
// By layer, so that ten thousand bullets that ignore each other are never compared with each other.
// By size, so that one terrain does not make the cells too coarse for everything else.

import type { BoxRows } from "../colliders/rows";
import { BOX_SHIFT, FIRST_EXPONENT, OCTAVES, VOID } from "../layout";
import { INDEX_BITS } from "../limits";
import { type IntList, withRoom } from "../lists";
import { type Census, Grid, Summary } from "./grid";

/** `count` has work to do after its loop, which must therefore be short: see CONTRIBUTING.md. */
const STRETCH = 256;

export interface SizeCounter {
  /** Takes the whole census, or returns false and leaves it alone. */
  countSizes?(slots: IntList, census: Census): boolean;
}

export class Tier {
  /** The first `gridCount` are in use. */
  readonly grids: Grid[] = [];
  gridCount = 0;
  /** How many were filed. Those that changed or left since are still in the grids, but no longer count. */
  filed = 0;

  constructor(
    readonly number: number,
    private readonly rows: BoxRows,
  ) {}

  build(slots: IntList, cellSize: number, classifier: Classifier, counter?: SizeCounter): void {
    this.clear(slots.count);
    classifier.begin(slots.count);
    const isCounted = counter?.countSizes?.(slots, classifier);
    for (let from = 0; !isCounted && from < slots.count; from += STRETCH) {
      classifier.count(slots, from, Math.min(from + STRETCH, slots.count), this.rows);
    }
    classifier.formGrids(this);
    classifier.distribute(slots, 0, slots.count, this.rows);
    for (let i = 0; i < this.gridCount; i++) this.grids[i].plan(cellSize);
  }

  clear(members: number): void {
    this.gridCount = 0;
    this.filed = members;
  }

  openGrid(isVoid: boolean): Grid {
    if (this.gridCount === this.grids.length) this.grids.push(new Grid(this.rows));
    const grid = this.grids[this.gridCount++];
    grid.isVoid = isVoid;
    grid.keeper = null;
    grid.slots.count = 0;
    grid.summary.clear();
    return grid;
  }
}

/** Group 0 holds all that collide with their own kind. In each of the others, no two members can collide. */
const GROUPS = 34;
/** Those that have no area. They are filed for questions alone, which may find that they have some by now. */
const VOID_GROUP = 1;
/** A size class spans at most this many octaves, and ends above an octave with this many times its members. */
const CLASS_OCTAVES = 4;
const OUTNUMBERED = 32;
/** This few small ones are not worth a grid. Nor are any who, even all in one cell, cost less than filing the others. */
const STRAGGLERS = 16;

/** Its calls come in this order: `begin`, `count` for each stretch of the list, `formGrids`, and `distribute` likewise. */
export class Classifier implements Census {
  readonly summary = new Summary();
  kinds = new Int32Array(0);
  readonly tally = new Int32Array(GROUPS * OCTAVES);
  /** By group: the bits that its members have. */
  private readonly groupLayers = new Int32Array(GROUPS);
  private readonly groupCollidesWith = new Int32Array(GROUPS);
  private groupCount = VOID_GROUP + 1;
  private readonly grids: Grid[] = [];
  private gridCount = 0;
  private readonly size = new Float32Array(1);
  private readonly sizeBits = new Int32Array(this.size.buffer);

  begin(members: number): void {
    this.kinds = withRoom(this.kinds, members);
    this.tally.fill(0, 0, this.groupCount * OCTAVES);
    this.groupCount = VOID_GROUP + 1;
    this.gridCount = 0;
    this.summary.clear();
  }

  count({ items }: IntList, from: number, to: number, { boxes, layers, collidesWith, flags }: BoxRows): void {
    const { kinds, tally, size, sizeBits, summary } = this;
    let { width, height, layers: allLayers, collidesWith: allCollidesWith } = summary;
    for (let i = from; i < to; i++) {
      const slot = items[i] & INDEX_BITS;
      const at = slot << BOX_SHIFT;
      const boxWidth = boxes[at + 2] - boxes[at];
      const boxHeight = boxes[at + 3] - boxes[at + 1];
      if (boxWidth > width) width = boxWidth;
      if (boxHeight > height) height = boxHeight;
      allLayers |= layers[slot];
      allCollidesWith |= collidesWith[slot];
      let group = (flags[slot] & VOID) === 0 ? 0 : VOID_GROUP;
      if ((group | (layers[slot] & collidesWith[slot])) === 0) group = this.groupOf(layers[slot], collidesWith[slot]);
      // The octave is the exponent of the box's width plus its height, read from the bits of a float.
      size[0] = boxWidth + boxHeight;
      const kind = group * OCTAVES + Math.min(Math.max((sizeBits[0] >> 23) - FIRST_EXPONENT, 0), OCTAVES - 1);
      kinds[i] = kind;
      tally[kind]++;
    }
    summary.width = width;
    summary.height = height;
    summary.layers = allLayers;
    summary.collidesWith = allCollidesWith;
  }

  formGrids(owner: Tier): void {
    for (let group = 0; group < this.groupCount; group++) this.formClasses(group, owner);
  }

  distribute(slots: IntList, from: number, to: number, { boxes, layers, collidesWith }: BoxRows): void {
    const { kinds, tally, grids } = this;
    if (this.gridCount === 1 && to - from === slots.count) {
      grids[0].slots.copy(slots);
      grids[0].summary.copy(this.summary);
      return;
    }
    for (let i = from; i < to; i++) {
      const slot = slots.items[i] & INDEX_BITS;
      const at = slot << BOX_SHIFT;
      const { slots: members, summary } = grids[tally[kinds[i]]];
      members.push(slot);
      if (boxes[at + 2] - boxes[at] > summary.width) summary.width = boxes[at + 2] - boxes[at];
      if (boxes[at + 3] - boxes[at + 1] > summary.height) summary.height = boxes[at + 3] - boxes[at + 1];
      summary.layers |= layers[slot];
      summary.collidesWith |= collidesWith[slot];
    }
  }

  /** Each pair of bit sets gets a group of its own while there are any left, and then shares one that it ignores. */
  private groupOf(layer: number, collidesWith: number): number {
    const { groupLayers, groupCollidesWith } = this;
    const isFull = this.groupCount === GROUPS;
    for (let group = VOID_GROUP + 1; group < this.groupCount; group++) {
      if (groupLayers[group] === layer && groupCollidesWith[group] === collidesWith) return group;
      if (isFull && ((groupLayers[group] | layer) & (groupCollidesWith[group] | collidesWith)) === 0) {
        groupLayers[group] |= layer;
        groupCollidesWith[group] |= collidesWith;
        return group;
      }
    }
    if (isFull) return 0;
    groupLayers[this.groupCount] = layer;
    groupCollidesWith[this.groupCount] = collidesWith;
    return this.groupCount++;
  }

  /** Goes down from the largest octave, and opens a grid wherever the one before would be too coarse. */
  private formClasses(group: number, owner: Tier): void {
    const { tally } = this;
    let largest = 0;
    let members = 0;
    for (let kind = (group + 1) * OCTAVES - 1; kind >= group * OCTAVES; kind--) {
      if (tally[kind] === 0) continue;
      const isTooFine = largest - kind >= CLASS_OCTAVES && tally[kind] > Math.max(STRAGGLERS, 2 * Math.sqrt(members));
      if (members === 0 || isTooFine || tally[kind] > OUTNUMBERED * members) {
        this.grids[this.gridCount++] = owner.openGrid(group === VOID_GROUP);
        largest = kind;
        members = 0;
      }
      members += tally[kind];
      tally[kind] = this.gridCount - 1;
    }
  }
}
