// Colliders that were filed together, split into grids by layer and by size.
//
// By layer, so that ten thousand bullets that ignore each other are never compared with each other.
// By size, so that one terrain does not make the cells too coarse for everything else.

import type { Colliders } from "../colliders/table";
import { INDEX_BITS } from "../limits";
import { type IntList, withRoom } from "../lists";
import { Grid, type Sorter } from "./grid";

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

const size = new Float32Array(1);
const sizeBits = new Int32Array(size.buffer);
/** By kind, which is a group and an octave: how many there are, and then which grid takes them. */
const tally = new Int32Array(GROUPS * OCTAVES);
const groupsInUse = new Uint8Array(GROUPS);

export class Tier {
  /** The first `gridCount` are in use. */
  readonly grids: Grid[] = [];
  gridCount = 0;
  /** How many were filed. Those that changed or left since are still in the grids, but no longer count. */
  filed = 0;
  private kinds = new Int32Array(0);

  constructor(readonly number: number) {}

  build(slots: IntList, colliders: Colliders, cellSize: number, sorter?: Sorter): void {
    this.classify(slots, colliders);
    this.gridCount = 0;
    for (let group = 0; group < GROUPS; group++) if (groupsInUse[group] === 1) this.formClasses(group);
    if (this.gridCount === 1) this.grids[0].slots.copy(slots);
    else this.distribute(slots);
    for (let i = 0; i < this.gridCount; i++) this.grids[i].build(colliders, cellSize, sorter);
    this.filed = slots.count;
  }

  private classify({ items, count }: IntList, { boxes, layers, collidesWith }: Colliders): void {
    this.kinds = withRoom(this.kinds, count);
    const { kinds } = this;
    tally.fill(0);
    groupsInUse.fill(0);
    for (let i = 0; i < count; i++) {
      const slot = items[i];
      const group = groupOf(layers[slot], collidesWith[slot]);
      const kind = group * OCTAVES + octaveOf(boxes, (slot & INDEX_BITS) << 2);
      kinds[i] = kind;
      tally[kind]++;
      groupsInUse[group] = 1;
    }
  }

  private distribute({ items, count }: IntList): void {
    const { kinds, grids } = this;
    for (let i = 0; i < count; i++) grids[tally[kinds[i]]].slots.push(items[i]);
  }

  /** Goes down from the largest octave, and opens a grid wherever the one before would be too coarse. */
  private formClasses(group: number): void {
    let largest = 0;
    let members = 0;
    for (let kind = (group + 1) * OCTAVES - 1; kind >= group * OCTAVES; kind--) {
      if (tally[kind] === 0) continue;
      const isTooFine = largest - kind >= CLASS_OCTAVES && tally[kind] > STRAGGLERS;
      if (members === 0 || isTooFine || tally[kind] > OUTNUMBERED * members) {
        this.grids[this.gridCount] ??= new Grid();
        this.grids[this.gridCount++].slots.count = 0;
        largest = kind;
        members = 0;
      }
      members += tally[kind];
      tally[kind] = this.gridCount - 1;
    }
  }
}

function groupOf(layer: number, collidesWith: number): number {
  return (layer & collidesWith) !== 0 ? 0 : 32 - (Math.clz32(layer & -layer) & 31);
}

/** The exponent of a box's width plus its height, read from the bits of a float. */
function octaveOf(boxes: Float64Array, at: number): number {
  size[0] = boxes[at + 2] - boxes[at] + (boxes[at + 3] - boxes[at + 1]);
  return Math.min(Math.max((sizeBits[0] >> 23) - FIRST_EXPONENT, 0), OCTAVES - 1);
}
