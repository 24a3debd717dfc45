// From a sheet's and a frame's number to the table's number for that mask, as one array for the kernel:
//
//   start, count | start, count | ... | shape shape shape | shape shape | ...
//   sheet 0        sheet 1              sheet 0's frames    sheet 1's

import type { Colliders } from "../colliders/table";
import { withRoom } from "../lists";
import type { Mask } from "../mask/mask";

export class FrameTable {
  words = new Int32Array(0);
  length = 0;
  /** The sheets that it was made from. Their masks are pinned, so they keep their numbers while no one shows them. */
  readonly sheets: Array<readonly Mask[] | undefined> = [];
  private readonly shapes: number[][] = [];

  constructor(private readonly colliders: Colliders) {}

  /** Returns whether it changed. */
  update(sheets: ReadonlyArray<readonly Mask[] | undefined>): boolean {
    const { colliders, sheets: known } = this;
    let same = 0;
    while (same < sheets.length && same < known.length && sheets[same] === known[same]) same++;
    if (same === sheets.length && same === known.length) return false;

    for (let sheet = same; sheet < Math.max(sheets.length, known.length); sheet++) {
      if (sheet < known.length && sheets[sheet] === known[sheet]) continue;
      this.shapes[sheet] = sheets[sheet]?.map((mask) => colliders.shapes.pin(mask)) ?? [];
      for (const mask of known[sheet] ?? []) colliders.shapes.unpin(mask);
      known[sheet] = sheets[sheet];
    }
    known.length = this.shapes.length = sheets.length;
    this.length = this.shapes.reduce((sum, { length }) => sum + 2 + length, 0);
    this.words = withRoom(this.words, this.length);
    for (let sheet = 0, start = 2 * known.length; sheet < known.length; start += this.shapes[sheet++].length) {
      this.words[2 * sheet] = start;
      this.words[2 * sheet + 1] = this.shapes[sheet].length;
      this.words.set(this.shapes[sheet], start);
    }
    return true;
  }
}
