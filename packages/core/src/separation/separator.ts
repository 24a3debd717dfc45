// `separate`, for colliders that were set and for those that live in columns.
//
//   crowd: who takes part -> pairs: their half-planes -> solver: how far each goes -> walls: the last word
//   -> untangler: those left deep -> written back

import { checkObject, refuse } from "../check";
import { checkBits } from "../colliders/filter-data";
import { NO_SLOT } from "../colliders/rows";
import type { Colliders } from "../colliders/table";
import { checkSource } from "../columns/source";
import type { Syncer } from "../columns/sync";
import type { ColumnSource } from "../columns/types";
import { checkWritable, storable, writePosition } from "../columns/write";
import type { Point } from "../geometry";
import { GIVEN } from "../layout";
import { IntList, withRoom } from "../lists";
import type { BlockedPairs } from "../step/blocked-pairs";
import { Crowd } from "./crowd";
import type { SeparationMemory } from "./memory";
import { Pairs } from "./pairs";
import { Solver } from "./solver";
import { ROUNDS } from "./tuning";
import type { SeparateOptions, Separation } from "./types";
import { Untangler } from "./untangler";
import { Walls } from "./walls";

class Result implements Separation {
  count = 0;
  a = new Uint32Array(0);
  b = new Uint32Array(0);
  normalX = new Float64Array(0);
  normalY = new Float64Array(0);
  dx = new Float64Array(0);
  dy = new Float64Array(0);
}

export class Separator {
  private readonly crowd: Crowd;
  private readonly solver: Solver;
  private readonly pairs: Pairs;
  private readonly walls: Walls;
  private readonly untangler: Untangler;
  private readonly result = new Result();
  private readonly ids = new IntList();
  /** By pair: x and y of the normal on which it pressed, or 0 and 0. */
  private normals = new Float64Array(0);

  constructor(
    private readonly colliders: Colliders,
    private readonly syncer: Syncer,
    private readonly memory: SeparationMemory,
    private readonly blocked: BlockedPairs,
  ) {
    this.crowd = new Crowd(colliders, memory.bodies);
    this.solver = new Solver(this.crowd, memory.damping);
    this.pairs = new Pairs(this.crowd, this.solver);
    this.walls = new Walls(this.crowd, this.solver, memory.cores);
    this.untangler = new Untangler(this.crowd, this.solver, this.pairs, this.walls);
  }

  separate(options: SeparateOptions, onShift?: (root: number, dx: number, dy: number) => void): Separation {
    checkOptions(options);
    this.walls.round = null;
    this.solve(options);
    this.forEachShift((root, dx, dy) => this.colliders.translateFamily(root, dx, dy));
    this.colliders.commit();
    if (onShift) this.forEachShift(onShift);
    return this.finish();
  }

  /** `holds` says whether an id's cells are its collider's. Colliders that were set are moved where they are. */
  separateInColumns(source: ColumnSource, options: SeparateOptions, holds: (id: number) => boolean): Separation {
    const { colliders, syncer, ids } = this;
    const { rows } = colliders;
    checkOptions(options);
    checkSource(source);
    checkWritable(source.columns);
    const isInColumns = (slot: number): boolean => (rows.flags[slot] & GIVEN) === 0 && holds(rows.ids[slot]);
    // If walls came from other columns, these cannot say where they are.
    const readsWalls = syncer.isSourceOfAll(source);
    ids.count = 0;
    for (let slot = 0; slot < rows.slotCount; slot++) {
      if (rows.ids[slot] < 0 || !(readsWalls || (rows.layers[slot] & options.layers) !== 0)) continue;
      if (isInColumns(slot)) ids.push(rows.ids[slot]);
    }
    syncer.rereadMany(ids, source);
    const { x, y } = source.columns as Record<"x" | "y", ArrayLike<number>>;
    const round = (body: number, motion: Point): void => {
      const { leads, wishes } = this.crowd;
      if (!isInColumns(leads[body])) return;
      const endX = x[rows.roots[leads[body]]] + (motion.x - wishes[2 * body]);
      const endY = y[rows.roots[leads[body]]] + (motion.y - wishes[2 * body + 1]);
      motion.x += storable(x, endX) - endX;
      motion.y += storable(y, endY) - endY;
    };
    this.walls.round = storable(x, 0.1) === 0.1 && storable(y, 0.1) === 0.1 ? null : round;
    this.solve(options);

    ids.count = 0;
    this.forEachShift((root, dx, dy, lead) => {
      if (!isInColumns(lead)) return colliders.translateFamily(root, dx, dy);
      writePosition(source.columns, root, x[root] + dx, y[root] + dy);
      this.addFamily(root, ids);
    });
    syncer.rereadMany(ids, source);
    return this.finish();
  }

  private solve(options: SeparateOptions): void {
    const { crowd, solver, pairs, walls, memory } = this;
    const crowdMemory = memory.crowdOf(options.layers | 0);
    this.colliders.noticeEdits();
    crowd.wallPlaces = crowdMemory.walls;
    crowd.gather(options);
    pairs.find();

    solver.begin();
    pairs.read(crowdMemory);
    solver.release();
    pairs.readAgain();
    walls.presses.length = 0;
    solver.trySliding((body) => walls.confine(body, true));
    solver.stop();
    for (let round = 1; round < ROUNDS && pairs.readAgain(); round++) solver.stop();
    solver.part();
    for (let body = 1; body < crowd.count && crowd.walls.count > 0; body++) {
      walls.confine(body, pairs.isNearWall(body));
    }
    this.untangler.untangle();
    solver.remember();
    this.listPressed();
    const { count, a, b, normalX, normalY } = this.result;
    for (let i = 0; i < count; i++) this.blocked.add(this.colliders, a[i], b[i], normalX[i], normalY[i]);
  }

  /** Visits the bodies that end elsewhere than the game has put them. */
  private forEachShift(visit: (root: number, dx: number, dy: number, lead: number) => void): void {
    const { count, leads, wishes, rows } = this.crowd;
    const { motions } = this.solver;
    for (let body = 1; body < count; body++) {
      const dx = motions[2 * body] - wishes[2 * body];
      const dy = motions[2 * body + 1] - wishes[2 * body + 1];
      if (dx !== 0 || dy !== 0) visit(rows.roots[leads[body]], dx, dy, leads[body]);
    }
  }

  private addFamily(root: number, out: IntList): void {
    const { colliders } = this;
    if (colliders.slotOf(root) !== NO_SLOT) out.push(root);
    if (colliders.rows.links === 0) return;
    const { items, count } = colliders.partsOf(root);
    for (let i = 0; i < count; i++) if (colliders.slotOf(items[i]) !== NO_SLOT) out.push(items[i]);
  }

  /** Merges the solver's pairs with those that the walls pushed. */
  private listPressed(): void {
    const { result } = this;
    const { list } = this.pairs;
    const { ids } = this.crowd.rows;
    const normals = withRoom(this.normals, 2 * list.count).fill(0, 0, 2 * list.count);
    this.normals = normals;
    this.solver.findPressed(normals);
    const pushed = this.walls.presses
      .map(({ slot, wall, normalX: x, normalY: y }) =>
        ids[slot] < ids[wall] ? { a: ids[slot], b: ids[wall], x, y } : { a: ids[wall], b: ids[slot], x: -x, y: -y },
      )
      .sort((p, q) => p.a - q.a || p.b - q.b);

    const most = list.count + pushed.length;
    result.count = 0;
    for (const name of ["a", "b"] as const) result[name] = withRoom(result[name], most);
    for (const name of ["normalX", "normalY"] as const) result[name] = withRoom(result[name], most);
    for (let pair = 0, next = 0; pair < list.count || next < pushed.length; ) {
      const press = next < pushed.length ? pushed[next] : null;
      if (press !== null && (pair === list.count || (press.a - list.a[pair] || press.b - list.b[pair]) < 0)) {
        addPair(result, press.a, press.b, press.x, press.y);
        next++;
      } else {
        const x = normals[2 * pair];
        const y = normals[2 * pair + 1];
        if (x !== 0 || y !== 0) addPair(result, list.a[pair], list.b[pair], x, y);
        pair++;
      }
    }
  }

  /** Notes where everything is left, and gives each body's velocity to its root and its colliders. */
  private finish(): Separation {
    const { result, memory } = this;
    const { rows, count, leads, members, bodyOf, walls, wallPlaces } = this.crowd;
    const { velocities } = this.solver;
    const dx = withRoom(result.dx, rows.highestId + 1).fill(0, 0, rows.highestId + 1);
    const dy = withRoom(result.dy, rows.highestId + 1).fill(0, 0, rows.highestId + 1);
    for (let body = 1; body < count; body++) if (bodyOf[leads[body]] !== body) memory.bodies.leave(rows, leads[body]);
    for (let i = 0; i < members.count; i++) {
      const slot = members.items[i];
      if (rows.ids[slot] < 0) continue;
      dx[rows.roots[slot]] = dx[rows.ids[slot]] = velocities[2 * bodyOf[slot]];
      dy[rows.roots[slot]] = dy[rows.ids[slot]] = velocities[2 * bodyOf[slot] + 1];
      memory.bodies.leave(rows, slot);
    }
    for (let i = 0; i < walls.count; i++)
      if (rows.marks[rows.ids[walls.items[i]]] !== 0) wallPlaces.leave(rows, walls.items[i]);
    if (walls.count > 0) this.walls.rememberCores();
    return Object.assign(result, { dx, dy });
  }
}

function addPair(result: Result, a: number, b: number, normalX: number, normalY: number): void {
  const at = result.count;
  if (at > 0 && result.a[at - 1] === a && result.b[at - 1] === b) return;
  result.a[at] = a;
  result.b[at] = b;
  result.normalX[at] = 0 + normalX;
  result.normalY[at] = 0 + normalY;
  result.count++;
}

function checkOptions(options: SeparateOptions): void {
  checkObject("options", options, "an object such as { layers, weight }");
  for (const name in options) {
    if (name !== "layers" && name !== "weight")
      throw new TypeError(`separate takes no option named "${name}", only "layers" and "weight".`);
  }
  const { layers, weight } = options;
  checkBits("layers", layers);
  if (weight !== undefined && (typeof weight !== "object" || typeof weight?.length !== "number")) {
    refuse("weight", weight, "an array or a typed array, indexed by id");
  }
}
