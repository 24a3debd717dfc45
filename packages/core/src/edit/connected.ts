// Connected pieces, from runs of solid pixels. A run joins the runs that it touches in the row above,
// and runs that are joined share a leader: the first of them in reading order.
//
//   .##..##.      0   1
//   .######.        2        run 2 joins runs 0 and 1, and 0 leads all three

import { checkInteger, checkObject } from "../check";
import { paintSpan } from "../mask/edits";
import { checkMask, createMask, type Mask } from "../mask/mask";
import { forEachRun } from "../mask/runs";
import { checkBoolean } from "./check";
import { CORNER, type MaskPiece } from "./piece";

/**
 * The pieces of a mask, largest first and then in reading order, each with its corner in the source's pixels.
 * With `diagonal`, the default, pixels that share a corner are one piece. Pieces of fewer than `minPixels` are left out.
 */
export function connectedParts(mask: Mask, options: { diagonal?: boolean; minPixels?: number } = {}): MaskPiece[] {
  checkMask("mask", mask);
  checkObject("options", options, "an object such as { diagonal }");
  const { diagonal = true, minPixels = 1 } = options;
  checkBoolean("diagonal", diagonal);
  checkInteger("minPixels", minPixels, 0, Number.MAX_SAFE_INTEGER);

  const runs = new Runs(mask);
  runs.joinRows(diagonal);
  const sizes = runs.chainPieces();
  const leaders: number[] = [];
  for (let run = 0; run < sizes.length; run++) if (sizes[run] >= Math.max(minPixels, 1)) leaders.push(run);
  return leaders.sort((p, q) => sizes[q] - sizes[p]).map((leader) => runs.pieceOf(leader));
}

const END = -1;

/** A mask's runs as columns, in reading order. */
class Runs {
  private readonly rows: Uint16Array;
  private readonly lefts: Uint16Array;
  private readonly rights: Uint16Array;
  /** An earlier run of the same piece. A leader has itself. */
  private readonly parents: Int32Array;
  /** Another run of the same piece, or END. From a leader, these lead through the whole piece. */
  private readonly nexts: Int32Array;

  constructor(mask: Mask) {
    let count = 0;
    forEachRun(mask, () => count++);
    this.rows = new Uint16Array(count);
    this.lefts = new Uint16Array(count);
    this.rights = new Uint16Array(count);
    this.parents = new Int32Array(count);
    this.nexts = new Int32Array(count).fill(END);
    let run = 0;
    forEachRun(mask, (row, left, right) => {
      this.rows[run] = row;
      this.lefts[run] = left;
      this.rights[run] = right;
      this.parents[run] = run;
      run++;
    });
  }

  joinRows(diagonal: boolean): void {
    const { rows, lefts, rights } = this;
    const reach = diagonal ? 1 : 0;
    let first = 0;
    for (let run = 0; run < rows.length; run++) {
      const rowAbove = rows[run] - 1;
      const left = lefts[run] - reach;
      const right = rights[run] + reach;
      while (rows[first] < rowAbove || (rows[first] === rowAbove && rights[first] <= left)) first++;
      for (let above = first; rows[above] === rowAbove && lefts[above] < right; above++) this.join(above, run);
    }
  }

  /** Chains each run to its leader. Returns the pixels in each leader's piece, and 0 for the other runs. */
  chainPieces(): Int32Array {
    const { lefts, rights, nexts } = this;
    const sizes = new Int32Array(nexts.length);
    for (let run = 0; run < nexts.length; run++) {
      const leader = this.leaderOf(run);
      sizes[leader] += rights[run] - lefts[run];
      if (leader === run) continue;
      nexts[run] = nexts[leader];
      nexts[leader] = run;
    }
    return sizes;
  }

  pieceOf(leader: number): MaskPiece {
    const { rows, lefts, rights, nexts } = this;
    const top = rows[leader];
    let left = lefts[leader];
    let right = 0;
    let bottom = 0;
    for (let run = leader; run !== END; run = nexts[run]) {
      left = Math.min(left, lefts[run]);
      right = Math.max(right, rights[run]);
      bottom = Math.max(bottom, rows[run] + 1);
    }
    const mask = createMask(right - left, bottom - top, CORNER);
    for (let run = leader; run !== END; run = nexts[run]) {
      paintSpan(mask, rows[run] - top, lefts[run] - left, rights[run] - left, true);
    }
    return { mask, x: left, y: top };
  }

  private join(a: number, b: number): void {
    const leaderA = this.leaderOf(a);
    const leaderB = this.leaderOf(b);
    this.parents[Math.max(leaderA, leaderB)] = Math.min(leaderA, leaderB);
  }

  /** Halves the path that it follows, so that the next search is shorter. */
  private leaderOf(start: number): number {
    const { parents } = this;
    let run = start;
    while (parents[run] !== run) {
      parents[run] = parents[parents[run]];
      run = parents[run];
    }
    return run;
  }
}
