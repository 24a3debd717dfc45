// Who takes part in one `separate`, and where each comes from. A body is a collider on the layers, with those of its parts
// that are on them too. Every other solid is a wall.

import { BoxSet } from "../broadphase/box-set";
import { refuse } from "../check";
import { layersCollide } from "../colliders/filter-data";
import { radiusOf } from "../colliders/present";
import { NO_SLOT, type RowsView } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import type { Motion } from "../geometry";
import { BOX_SHIFT, ROW_SHIFT, ROW_X, ROW_Y, SENSOR, VOID } from "../layout";
import { IntList, withRoom } from "../lists";
import { fitBox } from "../transform/bounds";
import { Places } from "./memory";
import { Shapes } from "./shapes";
import { FAST, MARGIN } from "./tuning";
import type { SeparateOptions } from "./types";

/** Bodies are numbered from 1. This number stands for every wall. */
export const WALL = 0;
/** A start is the x and y of a collider's origin, its unit, and its shape's stamp. */
export const START_UNIT = 2;
export const START_STAMP = 3;
export const START_SIZE = 4;
/** A wall whose matrix changes by more than this share has snapped to a new pose, and has not swung there. */
const MAX_SWING = 0.5;

export class Crowd {
  readonly rows: RowsView;
  readonly shapes: Shapes;
  /** The slots of the bodies' colliders, and of the walls that any of them may meet. */
  readonly members = new IntList();
  readonly walls = new IntList();
  readonly memberSet = new BoxSet();
  readonly wallSet = new BoxSet();
  /** By slot: its body, the next slot of that, and a box that holds its motion. */
  bodyOf = new Int32Array(0);
  nextOf = new Int32Array(0);
  boxes = new Float64Array(0);
  /** How many bodies there are, with WALL. */
  count = 1;
  /** By body: its first slot, the slot whose motion is the body's, and 1 over its weight. */
  firsts = new Int32Array(0);
  leads = new Int32Array(0);
  lightness = new Float64Array(0);
  /** By body: x and y of the motion that the game has given it since it was last left. */
  wishes = new Float64Array(0);
  /** By slot. Those of walls are written for each pair. */
  starts = new Float64Array(0);
  /** The walls' boxes are wider by this much, so that a body knows of those that it may be pushed to. */
  wallMargin = 0.5;
  wallPlaces = new Places();
  /** By a root's id, while gathering. */
  private readonly families = new Map<number, number>();
  private readonly travel = { dx: 0, dy: 0 };

  constructor(
    readonly colliders: Colliders,
    readonly bodyPlaces: Places,
  ) {
    this.rows = colliders.rows;
    this.shapes = new Shapes(colliders);
  }

  gather({ layers, weight }: SeparateOptions): void {
    const { rows, members, walls } = this;
    const room = rows.slotCount + 1;
    this.bodyOf = withRoom(this.bodyOf, room).fill(WALL, 0, room);
    this.nextOf = withRoom(this.nextOf, room);
    this.boxes = withRoom(this.boxes, room << BOX_SHIFT);
    this.firsts = withRoom(this.firsts, room);
    this.leads = withRoom(this.leads, room);
    this.lightness = withRoom(this.lightness, room);
    this.wishes = withRoom(this.wishes, 2 * room);
    this.starts = withRoom(this.starts, START_SIZE * room);
    this.count = 1;
    members.count = walls.count = 0;
    if (this.families.size > 0) this.families.clear();

    let wanted = 0;
    for (let slot = 0; slot < rows.slotCount; slot++) {
      if ((rows.layers[slot] & layers) === 0 || !this.isSolid(slot)) continue;
      if (this.join(slot, layers)) wanted |= rows.collidesWith[slot];
    }
    for (let slot = 0; slot < rows.slotCount; slot++) {
      if ((rows.layers[slot] & wanted) !== 0 && this.bodyOf[slot] === WALL && this.isSolid(slot)) walls.push(slot);
    }
    for (let body = 1; body < this.count; body++) this.readBody(body, weight);
    this.wallMargin = 0;
    for (let i = 0; i < members.count; i++) this.fitMember(members.items[i]);
    for (let i = 0; i < walls.count; i++) this.fitWall(walls.items[i]);
    this.memberSet.file(members, this.boxes, rows);
    this.wallSet.file(walls, this.boxes, rows);
  }

  /** Files the bodies anew, each where its motion ends. */
  refile(motions: Float64Array): void {
    const { members, boxes, wishes, rows } = this;
    for (let i = 0; i < members.count; i++) {
      const slot = members.items[i];
      const at = 2 * this.bodyOf[slot];
      fitBox(this.colliders.maskOf(slot), rows.placements as Float64Array, boxes, slot);
      for (let k = 0; k < 4; k++) boxes[(slot << BOX_SHIFT) + k] += motions[at + (k & 1)] - wishes[at + (k & 1)];
    }
    this.memberSet.file(members, boxes, rows);
  }

  /** 1 if two slots may not overlap, and otherwise 0. */
  blocks(first: number, second: number): number {
    const { layers, collidesWith, roots } = this.rows;
    const isForeign = +(roots[first] !== roots[second]);
    return isForeign & layersCollide(layers[first], collidesWith[first], layers[second], collidesWith[second]);
  }

  /** How far the point of a wall that was at (x, y) has gone since the wall was last left. */
  wallTravel(slot: number, x: number, y: number, out: Motion): Motion {
    const { placements } = this.rows;
    const last = this.wallPlaces.sourceOf(this.rows, slot);
    const row = slot << ROW_SHIFT;
    out.dx = placements[row + ROW_X] - last[row + ROW_X];
    out.dy = placements[row + ROW_Y] - last[row + ROW_Y];
    if (swingOf(placements, last, row) === 0) return out;
    const [a, b, c, d] = last.subarray(row, row + 4);
    const u = (d * (x - last[row + ROW_X]) - c * (y - last[row + ROW_Y])) / (a * d - b * c);
    const v = (a * (y - last[row + ROW_Y]) - b * (x - last[row + ROW_X])) / (a * d - b * c);
    out.dx += (placements[row] - a) * u + (placements[row + 2] - c) * v;
    out.dy += (placements[row + 1] - b) * u + (placements[row + 3] - d) * v;
    return out;
  }

  private isSolid(slot: number): boolean {
    return (this.rows.flags[slot] & (SENSOR | VOID)) === 0;
  }

  /** Returns false for a part of a wall, which stays a wall. A family's motion is that of its root, or else of its lowest id. */
  private join(slot: number, layers: number): boolean {
    const { ids, roots, links } = this.rows;
    const root = links === 0 ? slot : this.colliders.slotOf(roots[slot]);
    if (root !== NO_SLOT && (this.rows.layers[root] & layers) === 0 && this.isSolid(root)) return false;
    let body = links === 0 ? undefined : this.families.get(roots[slot]);
    if (body === undefined) {
      body = this.count++;
      this.firsts[body] = NO_SLOT;
      this.leads[body] = root === NO_SLOT ? slot : root;
      if (links > 0) this.families.set(roots[slot], body);
    } else if (root === NO_SLOT && ids[slot] < ids[this.leads[body]]) this.leads[body] = slot;
    this.bodyOf[slot] = body;
    this.nextOf[slot] = this.firsts[body];
    this.firsts[body] = slot;
    this.members.push(slot);
    return true;
  }

  private readBody(body: number, weights: ArrayLike<number> | undefined): void {
    const { roots, placements } = this.rows;
    const slot = this.leads[body];
    const weight = weights === undefined ? 1 : weights[roots[slot]];
    if (!(typeof weight === "number" && weight > 0))
      refuse(`weight[${roots[slot]}]`, weight, "a number above 0, or Infinity");
    this.lightness[body] = Math.min(1 / weight, 1e300);
    const last = this.bodyPlaces.sourceOf(this.rows, slot);
    const row = slot << ROW_SHIFT;
    this.wishes[2 * body] = placements[row + ROW_X] - last[row + ROW_X];
    this.wishes[2 * body + 1] = placements[row + ROW_Y] - last[row + ROW_Y];
  }

  private fitMember(slot: number): void {
    const { shapes, starts, travel } = this;
    const { placements } = this.rows;
    shapes.update(slot);
    const unit = shapes.unitOf(slot);
    travel.dx = this.wishes[2 * this.bodyOf[slot]];
    travel.dy = this.wishes[2 * this.bodyOf[slot] + 1];
    starts[START_SIZE * slot] = placements[(slot << ROW_SHIFT) + ROW_X] - travel.dx;
    starts[START_SIZE * slot + 1] = placements[(slot << ROW_SHIFT) + ROW_Y] - travel.dy;
    starts[START_SIZE * slot + START_UNIT] = unit;
    starts[START_SIZE * slot + START_STAMP] = shapes.stampOf(slot);
    if (FAST * unit > this.wallMargin) this.wallMargin = FAST * unit;
    this.storeSwept(slot, (MARGIN * unit) / 2);
  }

  private fitWall(slot: number): void {
    const { placements } = this.rows;
    const last = this.wallPlaces.sourceOf(this.rows, slot);
    const row = slot << ROW_SHIFT;
    const x = placements[row + ROW_X];
    const y = placements[row + ROW_Y];
    const swing = swingOf(placements, last, row);
    this.travel.dx = x - last[row + ROW_X];
    this.travel.dy = y - last[row + ROW_Y];
    this.storeSwept(slot, this.wallMargin + (swing && swing * radiusOf(this.colliders.maskOf(slot), placements, row)));
  }

  /** The table's own box may have been enlarged by a step. */
  private storeSwept(slot: number, margin: number): void {
    const { boxes, travel } = this;
    const at = slot << BOX_SHIFT;
    fitBox(this.colliders.maskOf(slot), this.rows.placements as Float64Array, boxes, slot);
    boxes[at] -= Math.max(travel.dx, 0) + margin;
    boxes[at + 1] -= Math.max(travel.dy, 0) + margin;
    boxes[at + 2] -= Math.min(travel.dx, 0) - margin;
    boxes[at + 3] -= Math.min(travel.dy, 0) - margin;
  }
}

type Placements = Readonly<Float64Array>;

/** How far a wall's points have swung, as a share of their distance from its origin. It is 0 after a snap. */
function swingOf(now: Placements, last: Placements, row: number): number {
  if (now === last) return 0;
  let most = 0;
  for (let at = row; at < row + 4; at += 2) {
    const dx = now[at] - last[at];
    const dy = now[at + 1] - last[at + 1];
    most = Math.max(most, (dx * dx + dy * dy) / (now[at] * now[at] + now[at + 1] * now[at + 1]));
  }
  return most <= MAX_SWING * MAX_SWING ? Math.sqrt(most) : 0;
}
