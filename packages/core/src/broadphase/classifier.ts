// Splits the colliders of a tier into grids, by layer and by size.
//
// By layer, so that ten thousand bullets that ignore each other are never compared with each other.
// By size, so that one terrain does not make the cells too coarse for everything else.

import type { BoxRows } from "../colliders/rows";
import { BOX_SHIFT } from "../layout";
import { INDEX_BITS, MIN_SCALE } from "../limits";
import { type IntList, withRoom } from "../lists";
import { Summary } from "./grid";

/** Group 0 holds all that collide with their own kind. The rest go by their lowest layer bit. */
const GROUPS = 33;
/** Sizes go by powers of two, from 2^-24 up. */
const OCTAVES = 64;
const FIRST_EXPONENT = 127 - 24;
/** A size class spans at most this many octaves, and ends above an octave with this many times its members. */
const CLASS_OCTAVES = 4;
const OUTNUMBERED = 32;
/** This few small ones are not worth a grid. */
const STRAGGLERS = 16;

export interface Grids {
  /** An empty grid's list of members. */
  openGrid(): IntList;
}

export class Classifier {
  /** Of the slots that were last classified. */
  readonly summary = new Summary();
  /** By member: its kind, which is a group and an octave. */
  private kinds = new Int32Array(0);
  /** By kind: how many there are, and then which list takes them. */
  private readonly tally = new Int32Array(GROUPS * OCTAVES);
  private readonly groupsInUse = new Uint8Array(GROUPS);
  private readonly lists: IntList[] = [];
  private listCount = 0;
  private readonly size = new Float32Array(1);
  private readonly sizeBits = new Int32Array(this.size.buffer);

  split(slots: IntList, rows: BoxRows, grids: Grids): void {
    this.classify(slots, rows);
    this.listCount = 0;
    for (let group = 0; group < GROUPS; group++) if (this.groupsInUse[group] === 1) this.formClasses(group, grids);
    if (this.listCount === 1) this.lists[0].copy(slots);
    else this.distribute(slots);
  }

  /** Counts the members of each kind, and sums them up. */
  classify({ items, count }: IntList, { boxes, layers, collidesWith }: BoxRows): void {
    this.kinds = withRoom(this.kinds, count);
    const { kinds, tally, groupsInUse, size, sizeBits } = this;
    tally.fill(0);
    groupsInUse.fill(0);
    let width = MIN_SCALE;
    let height = MIN_SCALE;
    let allLayers = 0;
    let allCollidesWith = 0;
    for (let i = 0; i < count; i++) {
      const slot = items[i] & INDEX_BITS;
      const at = slot << BOX_SHIFT;
      const boxWidth = boxes[at + 2] - boxes[at];
      const boxHeight = boxes[at + 3] - boxes[at + 1];
      if (boxWidth > width) width = boxWidth;
      if (boxHeight > height) height = boxHeight;
      allLayers |= layers[slot];
      allCollidesWith |= collidesWith[slot];
      const group = groupOf(layers[slot], collidesWith[slot]);
      // The octave is the exponent of the box's width plus its height, read from the bits of a float.
      size[0] = boxWidth + boxHeight;
      const kind = group * OCTAVES + Math.min(Math.max((sizeBits[0] >> 23) - FIRST_EXPONENT, 0), OCTAVES - 1);
      kinds[i] = kind;
      tally[kind]++;
      groupsInUse[group] = 1;
    }
    const { summary } = this;
    summary.width = width;
    summary.height = height;
    summary.layers = allLayers;
    summary.collidesWith = allCollidesWith;
  }

  private distribute({ items, count }: IntList): void {
    const { kinds, tally, lists } = this;
    for (let i = 0; i < count; i++) lists[tally[kinds[i]]].push(items[i]);
  }

  /** Goes down from the largest octave, and opens a grid wherever the one before would be too coarse. */
  private formClasses(group: number, grids: Grids): void {
    const { tally } = this;
    let largest = 0;
    let members = 0;
    for (let kind = (group + 1) * OCTAVES - 1; kind >= group * OCTAVES; kind--) {
      if (tally[kind] === 0) continue;
      const isTooFine = largest - kind >= CLASS_OCTAVES && tally[kind] > STRAGGLERS;
      if (members === 0 || isTooFine || tally[kind] > OUTNUMBERED * members) {
        this.lists[this.listCount++] = grids.openGrid();
        largest = kind;
        members = 0;
      }
      members += tally[kind];
      tally[kind] = this.listCount - 1;
    }
  }
}

function groupOf(layer: number, collidesWith: number): number {
  return (layer & collidesWith) !== 0 ? 0 : 32 - (Math.clz32(layer & -layer) & 31);
}
