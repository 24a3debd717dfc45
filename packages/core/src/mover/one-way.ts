// One-way surfaces. Their edges are the pixel edges that face up and lie open, joined along each row. Each is a blocker
// that reaches down without end, so "the mover overlaps it" means "is under it".
//
// A surface is a chain of edges, each beginning about where the last one ends, whichever colliders they belong to. It
// blocks a mover that is nowhere under it.
//
//             +---+
//     ========|===|====      The mover is under the upper surface, which therefore lets it pass.
//             +---+          The lower one is another chain, and carries it.
//     =================

import { clamp } from "../geometry";
import { lowestBit, pixelsFrom, spanBits, wordOrBlank } from "../mask/bits";
import { UNIT_SQUARE } from "../mask/mask";
import { containsPoint } from "../pairwise/contains";
import type { Impact } from "../pairwise/hit";
import { Box } from "../transform/bounds";
import { Affine, determinantOf, invert, xOf, yOf } from "../transform/matrix";
import { Blocker, type Blockers } from "./blockers";
import type { CastShape } from "./cast-shape";
import type { PreviousState } from "./memory";
import { SKIN, STAIR, STEEPEST_EDGE, STEEPEST_TOP, TALLEST_RISER } from "./tuning";

const SIDES = [-1, 1];

export class Edge extends Blocker {
  leftX = 0;
  leftY = 0;
  rightX = 0;
  rightY = 0;
  /** The way out of the collider's pixels. */
  outX = 0;
  outY = 0;
  /** It is level with the one-way ground that the mover stood on. Only such an edge may be covered, and is then in no chain. */
  isFloor = false;
  isCovered = false;
  /** The mover is dropping through it, or was on or above it at its last move. */
  isDropped = false;
  isHeld = false;
  /** The next of its chain to the left and to the right, once that is known. */
  readonly links: Array<Edge | null | undefined> = [undefined, undefined];

  yAt(x: number): number {
    return this.leftY + clamp((x - this.leftX) / (this.rightX - this.leftX), 0, 1) * (this.rightY - this.leftY);
  }
}

export class OneWay {
  /** The first `count` are the edges in the blockers' region. */
  readonly edges: Edge[] = [];
  count = 0;
  /** The mover left its ground's layer out of a move, and has yet to land. */
  isDropping = false;
  /** It is on ground, from which it can step onto the foot of a slope. */
  isOnGround = false;
  private stepHeight = 0;
  private knowsHeld = false;
  private readonly inverse = new Affine();
  private readonly box = new Box();

  constructor(
    private readonly blockers: Blockers,
    private readonly previous: PreviousState,
  ) {}

  /** Works out whether it drops. That ends when it lands, jumps, or is wholly below the point that it stood on. */
  begin(shape: CastShape, dy: number, stepHeight: number): void {
    const { ground, stance, pointX, pointY } = this.previous;
    this.stepHeight = stepHeight;
    this.isOnGround = this.isDropping = false;
    if (ground === null || dy < 0) return;
    if (stance === "one-way") this.isDropping = dy > 0 && !this.blockers.includes(ground);
    if (stance === "dropping") this.isDropping = shape.box.minY < ground.driftY(pointX, pointY);
  }

  /** Finds the edges of the blockers that were just gathered. */
  refresh(): void {
    const { blockers, previous } = this;
    const { ground, pointX, pointY } = previous;
    this.count = 0;
    this.knowsHeld = false;
    if (blockers.oneWayCount === 0) return;
    const colliders = blockers.list.filter(({ isOneWay }, i) => i < blockers.count && isOneWay);
    const stands = previous.stance === "one-way" && !this.isDropping;
    for (const collider of colliders) {
      const { minX, minY, maxX, maxY } = collider.box;
      const skin = SKIN * collider.pixel;
      const top = this.box.set(minX + skin, minY - skin, maxX - skin, maxY - skin);
      const covers = colliders.filter((other) => other !== collider && other.box.meets(top));
      // Level edges at the height where the feet were count though they are covered, so that a floor goes on under a ramp.
      const floorY = stands ? previous.lastFrame(previous.shiftY, collider).box.maxY : Number.NaN;
      for (const out of SIDES) this.addEdges(collider, 0, out, covers, floorY);
      for (const out of SIDES) this.addEdges(collider, out, 0, covers, floorY);
    }
    for (let i = 0; i < this.count; i++) this.extrude(this.edges[i]);
    if (this.isDropping && ground) this.markDropped(ground.driftX(pointX, pointY), ground.driftY(pointX, pointY));
  }

  /** Whether an edge that the shape runs into, and is not under, stops it. */
  stops(edge: Edge, shape: CastShape, dx: number, dy: number, { fraction, normalY }: Impact): boolean {
    const { x, y } = shape;
    const isFromAbove = normalY < -STEEPEST_TOP || (normalY < 0 && dy > 0);
    shape.goTo(x + dx * fraction, y + dy * fraction);
    const stops = isFromAbove ? this.carries(edge, shape) : dx !== 0 && this.isStair(edge, shape, Math.sign(dx));
    shape.goTo(x, y);
    return stops;
  }

  /** Whether an edge that the shape touches from above is one to stand on. */
  carries(edge: Edge, shape: CastShape): boolean {
    return !edge.isDropped && (edge.isFloor || !this.isUnderChain(edge, shape));
  }

  /**
   * Whether the mover was on or above an edge at its last move, and so must stay above. `dx` and `dy` are how far it
   * has been carried since, which counts for those that have stayed where they were.
   */
  holds(asked: Edge, dx: number, dy: number): boolean {
    const { previous, edges } = this;
    let last!: CastShape;
    for (let i = 0; i < this.count && previous.isKnown && !this.knowsHeld; i++) {
      const edge = edges[i];
      const { collider } = edge;
      if (i === 0 || collider !== edges[i - 1].collider) {
        // A move may end sunk by the very tolerance, which the rounding of a turn would take for more.
        last = previous.lastFrame(previous.sag + SKIN * collider.pixel, collider);
        if (!collider.hasMoved) last.goTo(dx, dy);
      }
      if (edge.isHeld || !isBelow(edge, last) || last.overlaps(edge) || !this.carries(edge, last)) continue;
      edge.isHeld = true;
      if (edge.isCovered || (edge.isFloor && this.isUnderChain(edge, last))) continue;
      for (const side of SIDES) {
        let next = this.next(edge, side);
        for (; next !== null && !next.isHeld && !last.overlaps(next); next = this.next(next, side)) next.isHeld = true;
      }
    }
    this.knowsHeld = true;
    return asked.isHeld;
  }

  private markDropped(x: number, y: number): void {
    for (const edge of this.edges.slice(0, this.count)) {
      const near = edge.pixel / 2;
      if (x < edge.leftX - near || x > edge.rightX + near || Math.abs(edge.yAt(x) - y) > near) continue;
      for (const side of SIDES) {
        for (let next: Edge | null = edge; next !== null; next = this.next(next, side)) next.isDropped = true;
      }
    }
  }

  /**
   * Whether a side that it runs into is the next stair of a slope, which blocks or the mover would fall through.
   * A stair is low, and the mover is over the one before it, or on other ground at the slope's foot.
   */
  private isStair(edge: Edge, shape: CastShape, side: number): boolean {
    if (edge.isCovered) return false;
    const isOverSlope = this.next(edge, -side) !== null;
    if (!(isOverSlope || this.isOnGround) || edge.isDropped || this.isUnderChain(edge, shape)) return false;
    const rise = Math.max((isOverSlope ? TALLEST_RISER : STAIR) * edge.pixel, this.stepHeight);
    shape.goTo(shape.x + (side * edge.pixel) / 2, shape.y - rise);
    return !shape.overlaps(edge) && !this.isUnderChain(edge, shape);
  }

  /** Whether the shape is under any other edge of the chain. */
  private isUnderChain(edge: Edge, shape: CastShape): boolean {
    for (const side of SIDES) {
      const end = side * (shape.x + (side > 0 ? shape.box.maxX : shape.box.minX));
      for (let next: Edge | null = edge; next !== null && side * (side > 0 ? next.rightX : next.leftX) < end; ) {
        next = this.next(next, side);
        if (next !== null && shape.overlaps(next)) return true;
      }
    }
    return false;
  }

  /** The edge that goes on from one end of this one, within a riser or the step height. At a fork it is the upper. */
  private next(edge: Edge, side: number): Edge | null {
    const known = edge.links[+(side > 0)];
    if (known !== undefined) return known;
    const [x, y] = side > 0 ? [edge.rightX, edge.rightY] : [edge.leftX, edge.leftY];
    const [reach, skin] = [TALLEST_RISER * edge.pixel, SKIN * edge.pixel];
    let best: Edge | null = null;
    for (let i = 0, least = Infinity; i < this.count; i++) {
      const other = this.edges[i];
      const dx = (side > 0 ? other.leftX : other.rightX) - x;
      const dy = (side > 0 ? other.leftY : other.rightY) - y;
      const isStep = Math.abs(dx) < reach && Math.abs(dy) < this.stepHeight + skin;
      if ((dx * dx + dy * dy > reach * reach && !isStep) || other.isCovered) continue;
      const goesOn = side * ((side > 0 ? other.rightX : other.leftX) - x) > skin;
      const cost = 2 * Math.abs(dx) + Math.abs(dy) + dy / 8;
      if (!goesOn || cost >= least || (cost > skin && this.isSeam(other, -side))) continue;
      [best, least] = [other, cost];
    }
    edge.links[+(side > 0)] = best;
    return best;
  }

  /** Whether another edge begins just where this one ends, as between tiles. No third can join it there. */
  private isSeam(edge: Edge, side: number): boolean {
    return this.edges.some((other, i) => {
      const [left, right] = side > 0 ? [edge, other] : [other, edge];
      const gap = Math.abs(right.leftX - left.rightX) + Math.abs(right.leftY - left.rightY);
      return i < this.count && gap < SKIN * edge.pixel && other !== edge && !other.isCovered;
    });
  }

  /** Adds the edges on one of the four sides of its pixels, if that side faces up. */
  private addEdges(collider: Blocker, outX: number, outY: number, covers: Blocker[], floorY: number): void {
    const { mask, matrix } = collider.placed;
    const { a, b, c, d, f } = matrix;
    const [alongX, alongY] = outX === 0 ? [a, b] : [c, d];
    const normalY = (a * outY - c * outX) * Math.sign(determinantOf(matrix));
    if (normalY >= -STEEPEST_EDGE * Math.abs(alongY)) return;
    const { region } = this.blockers;
    const near = this.box.aroundRect(region.minX, region.minY, region.maxX, region.maxY, invert(matrix, this.inverse));
    const [left, right] = [clamp(near.minX, 0, mask.width) | 0, clamp(near.maxX + 1, 0, mask.width) | 0];
    const isLevel = Math.abs(alongY) < -1e-6 * normalY && !Number.isNaN(floorY);
    const isOnFloor = (y: number): boolean => isLevel && Math.abs(y - floorY) < 8 * SKIN * collider.pixel;
    // Another collider that begins just there covers an edge, as a tile does. One that crosses it does not.
    const [dx, dy] = [(a * outX + c * outY) * SKIN, (b * outX + d * outY) * SKIN];
    const beginsOther = (x: number, y: number): boolean =>
      covers.some(({ placed }) => containsPoint(placed, x + dx, y + dy) && !containsPoint(placed, x - dx, y - dy));
    for (let row = clamp(near.minY, 0, mask.height) | 0; row < Math.min(near.maxY, mask.height); row++) {
      const mayBeFloor = outX === 0 ? isOnFloor(d * (row + +(outY > 0)) + f) : isLevel;
      for (let word = left >> 5, end = -1; word << 5 < right; word++) {
        const beyond = pixelsFrom(mask, (word << 5) + outX, row + outY);
        let pixels = wordOrBlank(mask, word, row) & spanBits(word, left, right) & (mayBeFloor ? -1 : ~beyond);
        for (; pixels !== 0; pixels &= pixels - 1) {
          const column = (word << 5) + lowestBit(pixels);
          const x = xOf(matrix, column + +(outX > 0), row + +(outY > 0));
          const y = yOf(matrix, column + +(outX > 0), row + +(outY > 0));
          const isCovered = (beyond & pixels & -pixels) !== 0 || beginsOther(x + alongX / 2, y + alongY / 2);
          if (isCovered && !isOnFloor(y)) continue;
          const goesOn = outX === 0 && column === end && this.edges[this.count - 1].isCovered === isCovered;
          const edge = goesOn ? this.edges[this.count - 1] : this.addEdge(collider, x, y);
          if (!goesOn) Object.assign(edge, { outX, outY, isCovered, isFloor: isOnFloor(y) });
          if (alongX > 0) [edge.rightX, edge.rightY] = [x + alongX, y + alongY];
          else [edge.leftX, edge.leftY] = [x + alongX, y + alongY];
          end = column + 1;
        }
      }
    }
  }

  private addEdge(collider: Blocker, x: number, y: number): Edge {
    if (this.count === this.edges.length) this.edges.push(new Edge());
    const edge = this.edges[this.count++];
    edge.collider = collider;
    edge.leftX = edge.rightX = x;
    edge.leftY = edge.rightY = y;
    edge.isDropped = edge.isHeld = false;
    edge.links.fill(undefined);
    return edge;
  }

  /** Gives an edge its shape, which reaches down out of the region. */
  private extrude(edge: Edge): void {
    const { leftX, leftY, rightX, rightY } = edge;
    const depth = Math.max(this.blockers.region.maxY - Math.min(leftY, rightY), 0) + this.blockers.margin;
    edge.placed.mask = UNIT_SQUARE;
    edge.placed.matrix.assign(rightX - leftX, rightY - leftY, 0, depth, leftX, leftY);
    edge.measure();
    edge.pixel = edge.collider.pixel;
    edge.slack = edge.collider.slack;
  }
}

/** Whether an edge lies in the shape's columns, or else lower than all of it. */
function isBelow(edge: Edge, { box, x, y }: CastShape): boolean {
  const skin = SKIN * edge.pixel;
  if (edge.leftX < box.maxX + x - skin && edge.rightX > box.minX + x + skin) return true;
  return edge.yAt(box.minX + x) > box.maxY + y - skin;
}
