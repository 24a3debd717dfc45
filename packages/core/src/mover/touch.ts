// Describes where a figure touches what stopped it. The answer depends only on the solid pixels, and
// not on how they are shared out among colliders: the rules of walking are built on it.

import { isSolid } from "../mask/mask";
import { FULL } from "../mask/node";
import { Impact } from "../pairwise/hit";
import { SMOOTHING, Surface } from "../pairwise/surface";
import type { SpaceHit } from "../queries/hit";
import { Box } from "../transform/bounds";
import type { Blockers } from "./blockers";
import { Cells } from "./cells";
import type { Figure } from "./figure";
import type { OneWay } from "./one-way";
import { HAIR } from "./rules";
import { type Blocker, boxesMeet, clamp } from "./shape";
import type { Top } from "./tops";

/** A neighbour whose pixels are larger or smaller than the blocker's by more than this is another surface. */
const MAX_GRAIN_RATIO = 4;

export class Touch {
  private readonly surface = new Surface();
  private readonly impact = new Impact();
  private readonly headOn = { dx: 0, dy: 0 };
  private readonly cells = new Cells();
  private readonly box = new Box();
  /** Stretches along which flat faces touch: the start and end of each, its place on the other axis, and its blocker. */
  private readonly stretches: number[] = [];
  private readonly owners: Blocker[] = [];
  private count = 0;
  /** The point, and one beside it that is surely in the pixel that is touched. */
  private x = 0;
  private y = 0;
  private innerX = 0;
  private innerY = 0;

  constructor(
    private readonly blockers: Blockers,
    private readonly oneWay: OneWay,
  ) {}

  /** The figure is where the impact left it. The normal is the slope's, also where the motion ran along that. */
  describe(figure: Figure, stopper: Blocker, found: Impact, hit: SpaceHit): void {
    const { impact, headOn } = this;
    impact.copy(found);
    impact.startedInside = false;
    const isFlat = figure.rectCount > 0 && stopper.isUpright;
    const blocker = (isFlat ? this.findMiddle(figure, stopper) : null) ?? this.takePoint(figure, stopper, isFlat);
    const { collider } = blocker;
    if (collider !== blocker) this.locateOnTop(blocker as Top);
    else if (isFlat) this.locateOnFace(collider);
    headOn.dx = -impact.normalX;
    headOn.dy = -impact.normalY;
    this.findNeighbours(collider);
    this.surface.describe(collider.placed, impact, headOn, hit);
    hit.id = collider.id;
    hit.x = this.x;
    hit.y = this.y;
  }

  /** Takes the point that a search of the trees found. Two upright shapes with no stretch in common meet at a corner. */
  private takePoint({ box, x, y }: Figure, blocker: Blocker, isFlat: boolean): Blocker {
    const { localX, localY } = this.impact;
    const { a, b, c, d, e, f } = blocker.placed.matrix;
    this.x = a * localX + c * localY + e;
    this.y = b * localX + d * localY + f;
    if (!isFlat) return blocker;
    this.x = this.innerX = clamp(this.x, box.minX + x, box.maxX + x);
    this.y = this.innerY = clamp(this.y, box.minY + y, box.maxY + y);
    this.innerX += Math.sign(this.x - x - (box.minX + box.maxX) / 2) * HAIR * blocker.pixel;
    this.innerY += Math.sign(this.y - y - (box.minY + box.maxY) / 2) * HAIR * blocker.pixel;
    return blocker;
  }

  /** Takes the touching point that is nearest to the middle of all that touches, and returns its blocker. */
  private findMiddle(figure: Figure, stopper: Blocker): Blocker | null {
    const { stretches, owners } = this;
    const { normalX, normalY } = this.impact;
    this.listStretches(figure, stopper);
    let least = Infinity;
    let most = -Infinity;
    for (let i = 0; i < this.count; i++) {
      least = Math.min(least, stretches[3 * i]);
      most = Math.max(most, stretches[3 * i + 1]);
    }
    // A little off the middle, so that neither a seam nor two feet make a tie for rounding to settle.
    const middle = (least + most) / 2;
    const aim = middle + Math.min(figure.slack, stopper.slack) / 2;
    let best = -1;
    let nearest = Infinity;
    for (let i = 0; i < this.count; i++) {
      const distance = Math.abs(clamp(aim, stretches[3 * i], stretches[3 * i + 1]) - aim);
      if (distance >= nearest) continue;
      best = i;
      nearest = distance;
    }
    if (best < 0) return null;
    const inset = Math.min(figure.slack, owners[best].slack) / 2;
    const along = clamp(middle, stretches[3 * best], stretches[3 * best + 1]);
    const inner = clamp(aim, stretches[3 * best] + inset, stretches[3 * best + 1] - inset);
    const face = stretches[3 * best + 2];
    const behind = face - (normalX + normalY) * HAIR * owners[best].pixel;
    this.x = normalX === 0 ? along : face;
    this.y = normalX === 0 ? face : along;
    this.innerX = normalX === 0 ? inner : behind;
    this.innerY = normalX === 0 ? behind : inner;
    return owners[best];
  }

  private listStretches(figure: Figure, stopper: Blocker): void {
    const { blockers, oneWay } = this;
    const { tops } = oneWay;
    const { normalX, normalY } = this.impact;
    this.count = 0;
    figure.aim(-normalX * 2 * figure.slack, -normalY * 2 * figure.slack);
    for (let i = 0; i < blockers.count; i++) {
      const blocker = blockers.list[i];
      if (!blocker.isOneWay && boxesMeet(blocker.box, figure.swept)) this.addStretches(figure, blocker);
    }
    for (let i = 0; i < tops.count; i++) {
      const top = tops.list[i];
      if (top !== stopper && !(normalY < 0 && boxesMeet(top.box, figure.swept))) continue;
      if (top === stopper || (!figure.overlaps(top) && oneWay.carries(top, figure))) this.addStretches(figure, top);
    }
  }

  private addStretches({ rects, rectCount, x, y, slack: ownSlack }: Figure, blocker: Blocker): void {
    const { box, cells } = this;
    const { normalX, normalY } = this.impact;
    const { mask, matrix } = blocker.placed;
    const slack = Math.min(ownSlack, blocker.slack);
    const isLevel = normalX === 0;
    const scale = isLevel ? matrix.a : matrix.d;
    const corner = isLevel ? matrix.e : matrix.f;
    const faceIndex = +isLevel + (normalX + normalY < 0 ? 2 : 0);
    const firstLine = isLevel ? matrix.f : matrix.e;
    const linesPerUnit = 1 / Math.abs(isLevel ? matrix.d : matrix.a);
    for (let at = 0; at < 4 * rectCount && blocker.isUpright; at += 4) {
      const face = rects[at + faceIndex] + (isLevel ? y : x);
      // A face can touch only where it lies on a line of the blocker's grid.
      const lines = (face - firstLine) * linesPerUnit;
      if (Math.abs(lines - Math.floor(lines + 0.5)) > 3 * slack * linesPerUnit) continue;
      const from = isLevel ? rects[at] + x : rects[at + 1] + y;
      const to = isLevel ? rects[at + 2] + x : rects[at + 3] + y;
      const beyond = face - (normalX + normalY) * 2 * slack;
      if (isLevel) box.set(from + slack, beyond - slack / 4, to - slack, beyond + slack / 4);
      else box.set(beyond - slack / 4, from + slack, beyond + slack / 4, to - slack);
      if (!cells.under(box, blocker.placed)) continue;
      const end = isLevel ? cells.right : cells.bottom;
      for (let cell = isLevel ? cells.left : cells.top; cell < end; cell++) {
        const first = cell;
        if (mask.tree.root.link === FULL) cell = end;
        while (cell < end && isSolid(mask, isLevel ? cell : cells.left, isLevel ? cells.top : cell)) cell++;
        if (cell === first) continue;
        this.stretches[3 * this.count] = Math.max(scale * (scale > 0 ? first : cell) + corner, from);
        this.stretches[3 * this.count + 1] = Math.min(scale * (scale > 0 ? cell : first) + corner, to);
        this.stretches[3 * this.count + 2] = face;
        this.owners[this.count++] = blocker;
      }
    }
  }

  private locateOnFace({ placed }: Blocker): void {
    const { impact } = this;
    const { a, d, e, f } = placed.matrix;
    impact.localX = (this.x - e) / a;
    impact.localY = (this.y - f) / d;
    impact.column = Math.floor((this.innerX - e) / a) | 0;
    impact.row = Math.floor((this.innerY - f) / d) | 0;
    impact.outX = Math.sign(impact.normalX * a) | 0;
    impact.outY = Math.sign(impact.normalY * d) | 0;
  }

  private locateOnTop(top: Top): void {
    const { impact } = this;
    const { a, c } = top.collider.placed.matrix;
    const share = clamp((this.x - top.leftX) / (top.rightX - top.leftX), 0, 1);
    const along = top.length * ((top.outX === 0 ? a : c) > 0 ? share : 1 - share);
    impact.outX = top.outX;
    impact.outY = top.outY;
    impact.localX = top.column + (top.outX === 0 ? along : +(top.outX > 0));
    impact.localY = top.row + (top.outX === 0 ? +(top.outY > 0) : along);
    impact.column = top.column + (top.outX === 0 ? Math.min(along, top.length - 1) | 0 : 0);
    impact.row = top.row;
  }

  /** The surface goes on over the colliders next to the one that was hit, so a floor of tiles is flat. */
  private findNeighbours(collider: Blocker): void {
    const { blockers, surface, box, x, y } = this;
    const reach = 2 * SMOOTHING * collider.pixel;
    box.set(x - reach, y - reach, x + reach, y + reach);
    surface.neighbourCount = 0;
    for (let i = 0; i < blockers.count; i++) {
      const other = blockers.list[i];
      if (other === collider || !boxesMeet(other.box, box)) continue;
      const isAlike =
        other.pixel <= MAX_GRAIN_RATIO * collider.pixel && collider.pixel <= MAX_GRAIN_RATIO * other.pixel;
      if (isAlike) surface.neighbours[surface.neighbourCount++] = other.placed;
    }
  }
}
