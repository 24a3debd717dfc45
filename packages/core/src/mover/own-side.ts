// Whether a free place is on the mover's own side of the blockers that it is in.
//
// A few points of the mover stand witness. Each was free at the last move, and must be able to get
// from there to its new place without crossing a solid. A blocker that has moved since takes the
// old place along, so a point that a press has passed over still counts as being under the press.
//
//        o   o   o                      o: a witness
//     ===============  press            Out by the top, the lower witnesses would cross the press.
//        o   o   o                      Out by the bottom, all of them would cross the floor.
//     ###############  floor

import { isSolid, UNIT_SQUARE } from "../mask/mask";
import { containsPoint } from "../pairwise/contains";
import type { Placed } from "../transform/placed";
import type { Body } from "./body";
import { Figure } from "./figure";
import type { Past } from "./past";
import { HAIR } from "./rules";
import type { Blocker } from "./shape";

/** Witnesses stand on a grid with this many gaps each way. The outer ones are this many pixels inside the outline. */
const GAPS = 4;
const INSET = 0.11;
const MAX_MARCH = 256;

/**
 * A way of two legs. A witness has two motions to make: the step out, and the rest, which is what the game and the
 * blocker have done since the last move. A route says which of their parts are in the first leg.
 */
const ROUTES = [
  { restX: 0, restY: 0, stepX: 0, stepY: 0 },
  { restX: 1, restY: 1, stepX: 0, stepY: 0 },
  { restX: 0, restY: 0, stepX: 1, stepY: 1 },
  { restX: 1, restY: 0, stepX: 1, stepY: 0 },
  { restX: 0, restY: 1, stepX: 0, stepY: 1 },
];
type Route = (typeof ROUTES)[number];

interface Witness {
  /** Where it is when the body has not moved, and where it was last free. */
  x: number;
  y: number;
  fromX: number;
  fromY: number;
  isOuter: boolean;
}

export class OwnSide {
  private witnesses: Witness[] = [];
  /** Where the body is as it begins to step out, and a point in the middle of it. */
  private startX = 0;
  private startY = 0;
  private middle!: Witness;
  private usesPast = false;
  private readonly dot = new Figure();

  constructor(
    private readonly body: Body,
    private readonly past: Past,
  ) {}

  /** Without the past, its own side is the one on which most of it is free. */
  begin(usesPast: boolean): void {
    const { body, dot } = this;
    const { matrix } = dot.placed;
    dot.placed.mask = UNIT_SQUARE;
    matrix.a = matrix.d = 2 * HAIR * body.pixel;
    matrix.e = matrix.f = -HAIR * body.pixel;
    dot.measure();
    this.startX = body.x;
    this.startY = body.y;
    this.usesPast = usesPast;
    const all = sample(body.placed);
    this.middle = middleOf(all);
    const placed = usesPast
      ? this.placeInPast(all)
      : all.map((w) => ({ ...w, fromX: w.x + body.x, fromY: w.y + body.y }));
    const free = placed.filter((w) => this.everySolid((blocker) => !this.dotAt(w, blocker).overlaps(blocker)));
    const heart = middleOf(free);
    this.witnesses = free.filter((w) =>
      this.everySolid((blocker) => {
        const { x, y } = this.dotAt(w, blocker);
        return this.reaches(this.dotAt(heart, blocker), x, y, blocker);
      }),
    );
  }

  /** Whether the body may be where it is now. */
  allows(): boolean {
    const { body, witnesses } = this;
    if (witnesses.length === 0) return this.leavesOnce();
    // On a short way, the outer ones would only catch on the corners of pixels. On a long one they keep it out of holes.
    const { minX, minY, maxX, maxY } = body.box;
    const way = Math.max(Math.abs(body.x - this.startX), Math.abs(body.y - this.startY));
    const isShort = 2.01 * way < Math.min(maxX - minX, maxY - minY) && witnesses.some((w) => !w.isOuter);
    const called = isShort ? witnesses.filter((w) => !w.isOuter) : witnesses;
    const hasMoved = (blocker: Blocker): boolean => this.usesPast && this.past.hasMoved(blocker);
    const isOpen = (route: Route, blocker: Blocker): boolean => called.every((w) => this.getsBy(w, route, blocker));
    body.look(this.startX - body.x, this.startY - body.y);
    // One route must do for all that stands still, or it would matter how the level is cut.
    return (
      ROUTES.some((route) => this.everySolid((blocker) => hasMoved(blocker) || isOpen(route, blocker))) &&
      this.everySolid((blocker) => !hasMoved(blocker) || ROUTES.some((route) => isOpen(route, blocker)))
    );
  }

  /** Keeps the points that its last frame had too. If there are none, the middle of one frame stands for that of the other. */
  private placeInPast(all: Witness[]): Witness[] {
    const { shiftX, shiftY, hasNewFrame } = this.past;
    const last = this.past.lastFrame();
    const shared = hasNewFrame ? all.filter(({ x, y }) => containsPoint(last.placed, x, y)) : all;
    if (shared.length > 0) return shared.map((w) => ({ ...w, fromX: w.x - shiftX, fromY: w.y - shiftY }));
    if (last.isVoid) return [];
    const { x, y } = middleOf(sample(last.placed));
    return [{ ...this.middle, fromX: x - shiftX, fromY: y - shiftY }];
  }

  private getsBy(witness: Witness, route: Route, blocker: Blocker): boolean {
    const { body, dot, startX, startY } = this;
    const { x, y } = this.dotAt(witness, blocker);
    const viaX = x + route.restX * (witness.x + startX - x) + route.stepX * (body.x - startX);
    const viaY = y + route.restY * (witness.y + startY - y) + route.stepY * (body.y - startY);
    return (
      this.reaches(dot, viaX, viaY, blocker) &&
      this.reaches(dot.goTo(viaX, viaY), witness.x + body.x, witness.y + body.y, blocker)
    );
  }

  /** For a body that is wholly buried: its middle may leave the solid, but not enter another. */
  private leavesOnce(): boolean {
    const { body, dot, middle, startX, startY } = this;
    const dx = body.x - startX;
    const dy = body.y - startY;
    const steps = Math.min(Math.ceil((2 * (Math.abs(dx) + Math.abs(dy))) / body.pixel), MAX_MARCH);
    body.look(-dx, -dy);
    for (let step = 0; step < steps; step++) {
      dot.goTo(middle.x + startX + (dx * step) / steps, middle.y + startY + (dy * step) / steps);
      if (!this.everySolid((blocker) => !dot.overlaps(blocker))) continue;
      return this.everySolid((blocker) => this.reaches(dot, middle.x + body.x, middle.y + body.y, blocker));
    }
    return true;
  }

  /** The dot, where a witness was last free as a blocker sees it. */
  private dotAt({ fromX, fromY }: Witness, blocker: Blocker): Figure {
    if (!this.usesPast || !this.past.hasMoved(blocker)) return this.dot.goTo(fromX, fromY);
    return this.dot.goTo(blocker.driftX(fromX, fromY), blocker.driftY(fromX, fromY));
  }

  private reaches(dot: Figure, x: number, y: number, blocker: Blocker): boolean {
    if (Math.abs(x - dot.x) + Math.abs(y - dot.y) < dot.slack) return true;
    dot.aim(x - dot.x, y - dot.y);
    return !dot.hits(blocker);
  }

  private everySolid(holds: (blocker: Blocker) => boolean): boolean {
    const { list, count } = this.body.blockers;
    for (let i = 0; i < count; i++) if (!list[i].isOneWay && !holds(list[i])) return false;
    return true;
  }
}

/** The solid points of a grid. So that a thin or hollow mask has some too, a row's outer points move in to its ends. */
function sample({ mask, matrix: { a, b, c, d, e, f } }: Placed): Witness[] {
  const { left, top, right, bottom } = mask.tree.root;
  const points: Witness[] = [];
  for (let j = 0; j <= GAPS; j++) {
    const v = top + INSET + ((bottom - top - 2.1 * INSET) * j) / GAPS;
    let first = left;
    let last = right - 1;
    while (first < right && !isSolid(mask, first, v)) first++;
    while (last > first && !isSolid(mask, last, v)) last--;
    for (let i = 0; i <= GAPS; i++) {
      const u = first + INSET + ((last + 1 - first - 2.1 * INSET) * i) / GAPS;
      if (!isSolid(mask, u, v)) continue;
      const isOuter = i % GAPS === 0 || j % GAPS === 0;
      points.push({ x: a * u + c * v + e, y: b * u + d * v + f, fromX: 0, fromY: 0, isOuter });
    }
  }
  return points;
}

/** The point nearest to the mean of all. */
function middleOf(points: Witness[]): Witness {
  const x = points.reduce((sum, point) => sum + point.x, 0) / points.length;
  const y = points.reduce((sum, point) => sum + point.y, 0) / points.length;
  const distanceOf = (point: Witness): number => Math.abs(point.x - x) + Math.abs(point.y - y);
  return points.reduce((best, point) => (distanceOf(point) < 0.999 * distanceOf(best) ? point : best), points[0]);
}
