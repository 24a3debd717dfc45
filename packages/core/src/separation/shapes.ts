// Each collider's mask and matrix, without its position. What is read of a pair depends on nothing but two of these and
// the offset between them, so a reading can be kept for as long as they last, and made again with the same bits.

import type { Colliders } from "../colliders/table";
import type { Point } from "../geometry";
import { ROW_E, ROW_F, ROW_SHIFT, ROW_X, ROW_Y } from "../layout";
import { withRoom } from "../lists";
import type { Mask } from "../mask/mask";
import { directionOf, reachOf } from "../mask/reach";
import { loadMatrix, type Placement } from "../transform/placed";
import { type Silhouette, silhouetteOf } from "./silhouette";

/** A row is a matrix that has the origin at (0, 0), and then these. */
const STAMP = 6;
const VERSION = 7;
const MEASURES = 7;
const UNIT = 0;
const SIZE = 1;
const FINEST = 2;
const COARSEST = 3;
const KIND = 4;
/** Another collider in the slot, or a body that has become a wall, is a change of shape too. */
const EPOCH = 5;
const LAYER = 6;

/** A body is from this few to this many units long. */
const UNITS = { least: 8, most: 128 };

export class Shapes {
  /** Rises whenever a shape changes. */
  clock = 0;
  private rows = new Float64Array(0);
  private measures = new Float64Array(0);
  private readonly masks: Array<Mask | null> = [];

  private readonly silhouettes: Array<Silhouette | null> = [];

  constructor(private readonly colliders: Colliders) {}

  /** Comes before any other call for this slot. */
  update(slot: number): void {
    const { placements, shapes, epochs, layers } = this.colliders.rows;
    const mask = this.colliders.masks[shapes[slot]];
    if (slot >= this.masks.length) this.grow(slot + 1);
    const { rows, measures } = this;
    const row = slot << ROW_SHIFT;
    const a = placements[row];
    const b = placements[row + 1];
    const c = placements[row + 2];
    const d = placements[row + 3];
    // The last bits of these differences change with the position.
    const e = Math.fround(placements[row + ROW_E] - placements[row + ROW_X]);
    const f = Math.fround(placements[row + ROW_F] - placements[row + ROW_Y]);
    const at = slot * MEASURES;
    const isKnown = measures[at + EPOCH] === epochs[slot] && measures[at + LAYER] === layers[slot];
    const isSame = rows[row] === a && rows[row + 1] === b && rows[row + 2] === c && rows[row + 3] === d;
    const isInPlace = rows[row + ROW_E] === e && rows[row + ROW_F] === f;
    if (this.masks[slot] !== mask || rows[row + VERSION] !== mask.version) this.silhouettes[slot] = null;
    else if (isKnown && isSame && isInPlace) return;
    this.masks[slot] = mask;
    rows[row] = a;
    rows[row + 1] = b;
    rows[row + 2] = c;
    rows[row + 3] = d;
    rows[row + ROW_E] = e;
    rows[row + ROW_F] = f;
    rows[row + STAMP] = ++this.clock;
    rows[row + VERSION] = mask.version;

    const { left, top, right, bottom } = mask.tree.root;
    const width = Math.sqrt(a * a + b * b);
    const height = Math.sqrt(c * c + d * d);
    const size = Math.max(width * (right - left), height * (bottom - top));
    measures[at + EPOCH] = epochs[slot];
    measures[at + LAYER] = layers[slot];
    measures[at + SIZE] = size;
    measures[at + KIND] = b === 0 && c === 0 ? -1 : 0;
    measures[at + FINEST] = Math.abs(a * d - b * c) / Math.max(width, height);
    measures[at + COARSEST] = Math.max(width, height);
    measures[at + UNIT] = Math.min(Math.max(measures[at + FINEST], size / UNITS.most), size / UNITS.least);
  }

  /** The length that tolerances are given in: a pixel, unless the mask has very few or very many. */
  unitOf(slot: number): number {
    return this.measures[slot * MEASURES + UNIT];
  }

  sizeOf(slot: number): number {
    return this.measures[slot * MEASURES + SIZE];
  }

  /** The least width of a pixel, and its longer side. */
  finestOf(slot: number): number {
    return this.measures[slot * MEASURES + FINEST];
  }

  coarsestOf(slot: number): number {
    return this.measures[slot * MEASURES + COARSEST];
  }

  /** For a body. It writes where the core is from the origin, and returns its radius. */
  coreOf(slot: number, out: Point): number {
    const { rows } = this;
    const row = slot << ROW_SHIFT;
    const { coreX, coreY, coreRadius } = this.silhouetteOf(slot);
    out.x = rows[row] * coreX + rows[row + 2] * coreY + rows[row + ROW_E];
    out.y = rows[row + 1] * coreX + rows[row + 3] * coreY + rows[row + ROW_F];
    return coreRadius * this.finestOf(slot);
  }

  /** A number that only bodies of this very shape have, or 0 for one that is turned or rare. */
  kindOf(slot: number): number {
    const { rows, measures } = this;
    const row = slot << ROW_SHIFT;
    if (measures[slot * MEASURES + KIND] < 0) {
      measures[slot * MEASURES + KIND] = this.silhouetteOf(slot).kindOf(
        rows[row],
        rows[row + 3],
        rows[row + ROW_E],
        rows[row + ROW_F],
      );
    }
    return measures[slot * MEASURES + KIND];
  }

  silhouetteOf(slot: number): Silhouette {
    this.silhouettes[slot] ??= silhouetteOf(this.masks[slot] as Mask);
    return this.silhouettes[slot];
  }

  /** The clock at its last change. */
  stampOf(slot: number): number {
    return this.rows[(slot << ROW_SHIFT) + STAMP];
  }

  /** Puts its origin at (x, y). */
  place(slot: number, x: number, y: number, out: Placement): Placement {
    loadMatrix(this.rows, slot, out.matrix);
    out.mask = this.masks[slot] as Mask;
    out.matrix.e += x;
    out.matrix.f += y;
    out.x = x;
    out.y = y;
    return out;
  }

  /** At least the dot product of (x, y) with any of its points, taken from its origin. */
  reachAlong(slot: number, x: number, y: number): number {
    const { rows } = this;
    const { reach } = (this.masks[slot] as Mask).tree;
    if (reach === null) return Infinity;
    const row = slot << ROW_SHIFT;
    const u = rows[row] * x + rows[row + 1] * y;
    const v = rows[row + 2] * x + rows[row + 3] * y;
    const length = Math.abs(u) + Math.abs(v);
    return rows[row + ROW_E] * x + rows[row + ROW_F] * y + reachOf(reach, directionOf(u / length, v)) * length;
  }

  private grow(count: number): void {
    while (this.masks.length < count) this.silhouettes[this.masks.push(null) - 1] = null;
    this.rows = withRoom(this.rows, count << ROW_SHIFT);
    this.measures = withRoom(this.measures, count * MEASURES);
  }
}
