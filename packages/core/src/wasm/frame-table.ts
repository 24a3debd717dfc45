// From a sheet's and a frame's number to the table's number for that mask, as one array for the kernel:
//
//   start, count | start, count | ... | shape shape shape | shape shape | ...
//   sheet 0        sheet 1              sheet 0's frames    sheet 1's
//
// A frame's shape is 0 until a collider of this space has shown it. From then on its mask is pinned, so that it keeps
// its number while no one shows it.

import { NO_SHAPE } from "../colliders/shapes";
import type { Colliders } from "../colliders/table";
import type { Mask } from "../mask/mask";

export class FrameTable {
  words = new Int32Array(0);
  /** The sheets that it was made from. */
  sheets: ReadonlyArray<readonly Mask[] | undefined> = [];

  constructor(private readonly colliders: Colliders) {}

  /** Returns whether it changed. */
  update(sheets: ReadonlyArray<readonly Mask[] | undefined>): boolean {
    const { sheets: known, words: old } = this;
    let same = 0;
    while (same < sheets.length && same < known.length && sheets[same] === known[same]) same++;
    if (same === sheets.length && same === known.length) return false;

    const words = new Int32Array(sheets.reduce((sum, frames) => sum + 2 + (frames?.length ?? 0), 0));
    for (let sheet = 0, start = 2 * sheets.length; sheet < sheets.length; start += words[2 * sheet++ + 1]) {
      words[2 * sheet] = start;
      words[2 * sheet + 1] = sheets[sheet]?.length ?? 0;
    }
    for (const [sheet, frames] of known.entries()) {
      const shapes = old.subarray(old[2 * sheet], old[2 * sheet] + old[2 * sheet + 1]);
      if (sheet < sheets.length && frames === sheets[sheet]) words.set(shapes, words[2 * sheet]);
      else for (const shape of shapes) if (shape !== NO_SHAPE) this.colliders.shapes.unpin(shape);
    }
    this.words = words;
    this.sheets = [...sheets];
    return true;
  }

  enter(sheet: number, frame: number): void {
    const { words } = this;
    words[words[2 * sheet] + frame] ||= this.colliders.shapes.pin((this.sheets[sheet] as Mask[])[frame]);
  }
}
