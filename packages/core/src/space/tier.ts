// Colliders that were filed together, split into grids by layer and by size.
//
// By layer, so that ten thousand bullets that ignore each other are never compared with each other.
// By size, so that one terrain does not make the cells too coarse for everything else.

import type { Colliders } from "./colliders";
import { Grid } from "./grid";
import { type IntList, withRoom } from "./lists";

/** Group 0 holds all that collide with their own kind. The rest go by their lowest layer bit. */
const GROUPS = 33;
/** Sizes go by powers of two, from 2^-24 up. */
const OCTAVES = 64;
const FIRST_EXPONENT = 127 - 24;
/** A size class spans at most this many octaves, and ends above an octave with this many times its members. */
const CLASS_OCTAVES = 4;
const OUTNUMBERED = 32;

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

  build({ items: slots, count }: IntList, colliders: Colliders, cellSize: number): void {
    this.kinds = withRoom(this.kinds, count);
    const { kinds, grids } = this;
    tally.fill(0);
    groupsInUse.fill(0);
    for (let i = 0; i < count; i++) {
      const group = groupOf(slots[i], colliders);
      kinds[i] = group * OCTAVES + octaveOf(slots[i], colliders.boxes);
      tally[kinds[i]]++;
      groupsInUse[group] = 1;
    }
    this.gridCount = 0;
    for (let group = 0; group < GROUPS; group++) if (groupsInUse[group] === 1) this.formClasses(group);
    for (let i = 0; i < count; i++) grids[tally[kinds[i]]].add(slots[i], colliders);
    for (let i = 0; i < this.gridCount; i++) grids[i].build(colliders.boxes, cellSize);
    this.filed = count;
  }

  /** Goes down from the largest octave, and opens a grid wherever the one before would be too coarse. */
  private formClasses(group: number): void {
    let largest = Number.POSITIVE_INFINITY;
    let members = 0;
    for (let kind = (group + 1) * OCTAVES - 1; kind >= group * OCTAVES; kind--) {
      if (tally[kind] === 0) continue;
      if (largest - kind >= CLASS_OCTAVES || tally[kind] > OUTNUMBERED * members) {
        this.grids[this.gridCount] ??= new Grid();
        this.grids[this.gridCount++].clear();
        largest = kind;
        members = 0;
      }
      members += tally[kind];
      tally[kind] = this.gridCount - 1;
    }
  }
}

function groupOf(slot: number, { layers, collidesWith }: Colliders): number {
  const layer = layers[slot];
  return (layer & collidesWith[slot]) !== 0 ? 0 : 32 - (Math.clz32(layer & -layer) & 31);
}

/** The exponent of the box's longer side, read from the bits of a float. */
function octaveOf(slot: number, boxes: Float64Array): number {
  size[0] = boxes[4 * slot + 2] - boxes[4 * slot];
  const across = sizeBits[0];
  size[0] = boxes[4 * slot + 3] - boxes[4 * slot + 1];
  return Math.min(Math.max((Math.max(across, sizeBits[0]) >> 23) - FIRST_EXPONENT, 0), OCTAVES - 1);
}
