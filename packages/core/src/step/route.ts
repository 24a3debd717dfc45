// The way that one collider took since the last step: a straight line, with any turn and any detour on top.

import type { Colliders } from "../colliders/table";
import type { Turns } from "../colliders/turns";
import type { Motion } from "../geometry";
import { CHANGED, JUMPED, ROW_SHIFT, VOID } from "../layout";
import { lengthOf, type Path, StraightPath } from "../query/sweep-to-path";
import { Box } from "../transform/bounds";
import { copyPlacement, createPlacement, loadMatrix, type Placement, translate } from "../transform/placed";
import type { Detour, Detours } from "./detours";
import { PosePath } from "./pose-path";

export class Route implements Path {
  /** Where it is now, and the straight line there. */
  readonly end = createPlacement();
  readonly motion: Motion = { dx: 0, dy: 0 };
  /** The whole way but for the detour, if that is more than the straight line. */
  turn: Path | null = null;
  detour: Detour | undefined;
  private readonly start = createPlacement();
  private readonly byMatrices = new StraightPath();
  private readonly byPoses = new PosePath();
  private readonly offset: Motion = { dx: 0, dy: 0 };
  private readonly startBox = new Box();

  constructor(
    private readonly colliders: Colliders,
    private readonly detours: Detours,
  ) {}

  set(slot: number): this {
    const { colliders } = this;
    const { turns, rows } = colliders;
    const { byId } = this.detours;
    colliders.read(slot, this.end);
    colliders.readMotion(slot, this.motion);
    const hasTravelled = (rows.marks[rows.ids[slot]] & (CHANGED | JUMPED)) === CHANGED;
    this.detour = byId.size > 0 && hasTravelled ? byId.get(rows.ids[slot]) : undefined;
    this.turn = turns !== null && hasTravelled && (rows.flags[slot] & VOID) === 0 ? this.findTurn(slot, turns) : null;
    return this;
  }

  /** The fraction of the first corner after this one, or 1. */
  cornerAfter(fraction: number): number {
    return this.detour === undefined ? 1 : this.detour.cornerAfter(fraction);
  }

  /** From the present place to that at a fraction, for a route that has no turn. */
  offsetAt(fraction: number, out: Motion): Motion {
    out.dx = -this.motion.dx * (1 - fraction);
    out.dy = -this.motion.dy * (1 - fraction);
    this.detour?.addOffset(fraction, out);
    return out;
  }

  at(fraction: number, out: Placement): Placement {
    const { turn, offset } = this;
    if (turn === null) {
      this.offsetAt(fraction, offset);
      return translate(copyPlacement(this.end, out), offset.dx, offset.dy);
    }
    offset.dx = offset.dy = 0;
    this.detour?.addOffset(fraction, offset);
    return translate(turn.at(fraction, out), offset.dx, offset.dy);
  }

  travel(from: number, to: number): number {
    const plain = this.turn?.travel(from, to) ?? lengthOf(this.motion.dx, this.motion.dy) * (to - from);
    return plain + 2 * (this.detour?.length ?? 0) * (to - from);
  }

  stray(from: number, to: number): number {
    const { turn, detour } = this;
    const atCorners = detour !== undefined && detour.cornerAfter(from) < to ? detour.length * (to - from) : 0;
    return (turn?.stray(from, to) ?? 0) + atCorners;
  }

  /** A box round the present place which, drawn back along the straight line, covers the whole route. */
  fit(out: Box): Box {
    const { turn, detour, motion } = this;
    out.around(this.end);
    if (turn !== null) {
      const first = this.startBox.around(translate(turn.at(0, this.start), motion.dx, motion.dy));
      out.minX = Math.min(out.minX, first.minX);
      out.minY = Math.min(out.minY, first.minY);
      out.maxX = Math.max(out.maxX, first.maxX);
      out.maxY = Math.max(out.maxY, first.maxY);
      out.grow(turn.stray(0, 1));
    }
    const { minX, minY, maxX, maxY } = out;
    for (let i = 0; detour !== undefined && i < detour.xs.length; i++) {
      out.minX = Math.min(out.minX, minX + detour.xs[i]);
      out.minY = Math.min(out.minY, minY + detour.ys[i]);
      out.maxX = Math.max(out.maxX, maxX + detour.xs[i]);
      out.maxY = Math.max(out.maxY, maxY + detour.ys[i]);
    }
    return out;
  }

  /** Poses say more than matrices: which axis was mirrored, and how each parent turned. */
  private findTurn(slot: number, turns: Turns): Path | null {
    const { start, end, motion, byPoses, byMatrices } = this;
    const { ids, placements } = this.colliders.rows;
    let isSame = motion.dx === 0 && motion.dy === 0;
    for (let at = slot << ROW_SHIFT; at < (slot << ROW_SHIFT) + 4; at++) {
      isSame &&= placements[at] === turns.lastPlacements[at];
    }
    if (isSame) return null;
    translate(copyPlacement(end, start), -motion.dx, -motion.dy);
    if (byPoses.readChain(ids[slot], turns)) return byPoses.isShift ? null : byPoses.set(ids[slot], turns, start, end);
    loadMatrix(turns.lastPlacements, slot, start.matrix);
    return byMatrices.set(start, end).isShift ? null : byMatrices;
  }
}
