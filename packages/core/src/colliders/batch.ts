// Rows on their way into the table.

import { type Placed, type Placement, storePlacement } from "../transform/placed";
import { PoseBatch } from "../transform/pose-batch";
import { Lineage } from "./lineage";
import type { Traits } from "./options";

/** In place of an id, for a row that is to be left out. */
export const REJECTED = -1;

export class RowBatch extends PoseBatch {
  readonly ids: Int32Array;
  readonly layers: Int32Array;
  readonly collidesWith: Int32Array;
  readonly flags: Uint8Array;
  /** Whether it was read from columns with parents. If so, each row has its parent's entry in the lineage. */
  hasParents = false;
  readonly parents: Int32Array;
  readonly lineage = new Lineage();
  /** The table writes here where it has put each row. */
  readonly slots: Int32Array;

  constructor(readonly room: number) {
    super(room);
    this.ids = new Int32Array(room);
    this.layers = new Int32Array(room);
    this.collidesWith = new Int32Array(room);
    this.flags = new Uint8Array(room);
    this.parents = new Int32Array(room);
    this.slots = new Int32Array(room);
  }

  /** Makes it a batch of this one row. */
  setOnly(id: number, placed: Placed, traits: Traits): this {
    this.count = 1;
    this.ids[0] = id;
    this.masks[0] = placed.mask;
    this.flats[0] = +placed.flat;
    this.layers[0] = traits.layer;
    this.collidesWith[0] = traits.collidesWith;
    this.flags[0] = traits.flags;
    storePlacement(placed, this.placements, 0);
    return this;
  }

  readFirst(placed: Placement, traits: Traits): void {
    this.read(0, placed);
    traits.layer = this.layers[0];
    traits.collidesWith = this.collidesWith[0];
    traits.flags = this.flags[0];
  }
}
