// Describes where a shape touches what stopped it. The answer depends only on the solid pixels, and not on how they are
// shared out among colliders: the rules of walking are built on it.

import { clamp } from "../geometry";
import { isSolid } from "../mask/mask";
import { FULL } from "../mask/node";
import { Impact } from "../pairwise/hit";
import { SMOOTHING, Surface } from "../pairwise/surface";
import { SpaceHit } from "../queries/hit";
import { Box } from "../transform/bounds";
import { Cells } from "../transform/cells";
import { Affine, invert, xOf, yOf } from "../transform/matrix";
import type { Blocker, Blockers } from "./blockers";
import type { CastShape } from "./cast-shape";
import { Edge, type OneWay } from "./one-way";
import { LEAST_MOTION, LONGEST_TREAD, MAX_PIXEL_RATIO, SKIN, TALLEST_RISER } from "./tuning";

export class LocalHit extends SpaceHit {
  /** The face is a surface of its own. If the normal leans, that is only because a corner is near. */
  isFlat = false;

  copy(from: LocalHit): this {
    this.id = from.id;
    this.x = from.x;
    this.y = from.y;
    this.normalX = from.normalX;
    this.normalY = from.normalY;
    this.faceNormalX = from.faceNormalX;
    this.faceNormalY = from.faceNormalY;
    this.isFlat = from.isFlat;
    return this;
  }
}

export class HitFinder {
  private readonly surface = new Surface();
  private readonly impact = new Impact();
  private readonly cells = new Cells();
  private readonly box = new Box();
  private readonly inverse = new Affine();
  /** Stretches along which flat faces touch: the start and end of each, its place on the other axis, and its blocker. */
  private readonly stretches: number[] = [];
  private readonly owners: Blocker[] = [];
  private count = 0;
  /** A point beside the hit's that is surely on the pixel that is touched. */
  private readonly inner = { x: 0, y: 0 };

  constructor(
    private readonly blockers: Blockers,
    private readonly oneWay: OneWay,
  ) {}

  /** The shape is where the impact left it. The normal is the slope's, also where the motion ran along that. */
  describe(shape: CastShape, stopper: Blocker, found: Impact, hit: LocalHit): void {
    const { impact } = this;
    impact.copy(found);
    impact.startedInside = hit.isFlat = false;
    const isUpright = shape.rectCount > 0 && stopper.isUpright;
    const middle = isUpright ? this.findMiddle(shape, stopper, hit) : null;
    const blocker = middle ?? this.takePoint(shape, stopper, isUpright, hit);
    const { collider } = blocker;
    hit.id = collider.id;
    hit.normalX = hit.faceNormalX = impact.normalX;
    hit.normalY = hit.faceNormalY = impact.normalY;
    // A face that touches all along is wider than the smoothing.
    if (hit.isFlat) return;
    if (isUpright || collider !== blocker) this.locate(blocker, hit);
    this.findNeighbours(collider, hit);
    this.surface.describe(collider.placed, impact, { dx: -impact.normalX, dy: -impact.normalY }, hit);
    hit.isFlat = (hit.normalX === hit.faceNormalX && hit.normalY === hit.faceNormalY) || this.isFlat(collider);
  }

  /** Takes the point that a search of the trees found. Two upright shapes with no stretch in common meet at a corner. */
  private takePoint({ box, x, y }: CastShape, blocker: Blocker, isUpright: boolean, hit: LocalHit): Blocker {
    const { localX, localY } = this.impact;
    hit.x = xOf(blocker.placed.matrix, localX, localY);
    hit.y = yOf(blocker.placed.matrix, localX, localY);
    if (isUpright) hit.x = clamp(hit.x, box.minX + x, box.maxX + x);
    if (isUpright) hit.y = clamp(hit.y, box.minY + y, box.maxY + y);
    this.inner.x = hit.x + Math.sign(hit.x - x - (box.minX + box.maxX) / 2) * SKIN * blocker.pixel;
    this.inner.y = hit.y + Math.sign(hit.y - y - (box.minY + box.maxY) / 2) * SKIN * blocker.pixel;
    return blocker;
  }

  /** Takes the touching point that is nearest to the middle of all that touches, and returns its blocker. */
  private findMiddle(shape: CastShape, stopper: Blocker, hit: LocalHit): Blocker | null {
    const { stretches, owners } = this;
    const isLevel = this.impact.normalX === 0;
    this.listStretches(shape, stopper);
    if (this.count === 0) return null;
    let least = Infinity;
    let most = -Infinity;
    let length = 0;
    for (let i = 0; i < this.count; i++) {
      least = Math.min(least, stretches[3 * i]);
      most = Math.max(most, stretches[3 * i + 1]);
      length += stretches[3 * i + 1] - stretches[3 * i];
    }
    hit.isFlat = Math.abs(most - least - length) < shape.slack && length > 2 * SMOOTHING * stopper.collider.pixel;
    // A little off the middle, so that neither a seam nor two feet make a tie for rounding to settle.
    const middle = (least + most) / 2;
    const aim = middle + Math.min(shape.slack, stopper.slack) / 2;
    let best = 0;
    for (let i = 0, nearest = Infinity; i < this.count; i++) {
      const distance = Math.abs(clamp(aim, stretches[3 * i], stretches[3 * i + 1]) - aim);
      if (distance < nearest) best = i;
      nearest = Math.min(nearest, distance);
    }
    const inset = Math.min(shape.slack, owners[best].slack) / 2;
    const along = clamp(middle, stretches[3 * best], stretches[3 * best + 1]);
    const inner = clamp(aim, stretches[3 * best] + inset, stretches[3 * best + 1] - inset);
    const face = stretches[3 * best + 2];
    hit.x = isLevel ? along : face;
    hit.y = isLevel ? face : along;
    this.inner.x = isLevel ? inner : face;
    this.inner.y = isLevel ? face : inner;
    return owners[best];
  }

  private listStretches(shape: CastShape, stopper: Blocker): void {
    const { blockers, oneWay } = this;
    const { normalX, normalY } = this.impact;
    this.count = 0;
    shape.aim(-normalX * 2 * shape.slack, -normalY * 2 * shape.slack);
    for (let i = 0, { list } = blockers; i < blockers.count; i++) {
      if (!list[i].isOneWay && list[i].box.meets(shape.swept)) this.addStretches(shape, list[i]);
    }
    for (let i = 0; i < oneWay.count; i++) {
      const edge = oneWay.edges[i];
      if (edge !== stopper && !(normalY < 0 && edge.box.meets(shape.swept))) continue;
      if (edge === stopper || (!shape.overlaps(edge) && oneWay.carries(edge, shape))) this.addStretches(shape, edge);
    }
  }

  private addStretches({ rects, rectCount, x, y, slack: ownSlack }: CastShape, blocker: Blocker): void {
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

  /** Puts the impact on the collider's pixels, for a hit on an upright face or on a one-way edge. */
  private locate(blocker: Blocker, { x, y }: LocalHit): void {
    const { impact, inner } = this;
    const { matrix } = blocker.collider.placed;
    const inverse = invert(matrix, this.inverse);
    if (blocker instanceof Edge) {
      const inset = (blocker.rightX - blocker.leftX) * LEAST_MOTION;
      x = clamp(x, blocker.leftX, blocker.rightX);
      inner.x = clamp(x, blocker.leftX + inset, blocker.rightX - inset);
      [y, inner.y] = [blocker.yAt(x), blocker.yAt(inner.x)];
    }
    impact.outX = blocker instanceof Edge ? blocker.outX : Math.sign(impact.normalX * matrix.a) | 0;
    impact.outY = blocker instanceof Edge ? blocker.outY : Math.sign(impact.normalY * matrix.d) | 0;
    impact.localX = xOf(inverse, x, y);
    impact.localY = yOf(inverse, x, y);
    impact.column = Math.floor(xOf(inverse, inner.x, inner.y) - impact.outX / 2) | 0;
    impact.row = Math.floor(yOf(inverse, inner.x, inner.y) - impact.outY / 2) | 0;
  }

  /** The surface goes on over the colliders next to the one that was hit, so a floor of tiles is flat. */
  private findNeighbours({ id, pixel }: Blocker, { x, y }: LocalHit): void {
    const { blockers, surface } = this;
    const box = this.box.set(x, y, x, y).grow(2 * SMOOTHING * pixel);
    surface.neighbourCount = 0;
    for (let i = 0; i < blockers.count; i++) {
      const other = blockers.list[i];
      const isAlike =
        other.id !== id && other.pixel <= MAX_PIXEL_RATIO * pixel && pixel <= MAX_PIXEL_RATIO * other.pixel;
      if (isAlike && other.box.meets(box)) surface.neighbours[surface.neighbourCount++] = other.placed;
    }
  }

  /** A stair soon rises at one end and falls at the other, and the next is near. A turned mask's short faces count as stairs. */
  private isFlat({ placed, isUpright }: Blocker): boolean {
    const { surface } = this;
    const { column, row, outX, outY } = this.impact;
    let length = -1;
    let turns = 0;
    let steps = 0;
    for (let hand = -1; hand <= 1; hand += 2) {
      for (let run = 1; run <= LONGEST_TREAD; run++) {
        const x = (column - outY * hand * run) | 0;
        const y = (row + outX * hand * run) | 0;
        length++;
        const turn = surface.isSolid(placed, x + outX, y + outY) ? 1 : surface.isSolid(placed, x, y) ? 0 : -1;
        if (turn === 0) continue;
        const height = Math.ceil(TALLEST_RISER) * turn;
        turns += turn + 2;
        steps += +(surface.isSolid(placed, x + outX * height, y + outY * height) === turn < 0);
        break;
      }
    }
    return !(turns === 4 && (steps > 0 || length === 1)) && (isUpright || length > TALLEST_RISER);
  }
}
