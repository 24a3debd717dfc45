// The questions of a game's frame, through the system and through Rapier. Times are microseconds a call.

import RAPIER from "@dimforge/rapier2d-compat";
import { addEntity, createWorld } from "bitecs";
import { boxMask, circleMask, createMaskStore, createSpaceHit, type Mask, type Point, type Ray } from "hitmask/core";
import { createCollisionSystem } from "hitmask/ecs";
import { createRandom, type Random } from "../../../packages/demo/src/random";
import { drawDungeon, TILE } from "../dungeon";
import { convexHullOf } from "../peers/rapier-shapes";
import type { Art } from "../scenes";
import { expectCount, type Figures, race } from "../timing";

const CALLS = 2000;
const [WALLS, FOES] = [1, 2];
/** Rapier's groups: a member of these layers that meets all, and a question that meets only these. */
const memberOf = (layers: number): number => (layers << 16) | 0xffff;
const meeting = (layers: number): number => (0xffff0000 | layers) >>> 0;

/** One scene, in both libraries. `RAPIER.init` must have finished. */
class Twins {
  readonly world = createWorld();
  readonly masks = createMaskStore();
  readonly collisions = createCollisionSystem(this.world, { masks: this.masks });
  readonly rapier = new RAPIER.World({ x: 0, y: 0 });

  add(sheet: number, shape: RAPIER.Shape, { x, y }: Point, layer: number, frame = 0, rotation = 0): void {
    this.collisions.attach(addEntity(this.world), { sheet, frame, x, y, rotation, layer });
    this.addToRapier(shape, { x, y }, layer, rotation);
  }

  addToHitmask(mask: Mask, layer: number): void {
    this.collisions.attach(addEntity(this.world), { sheet: this.masks.add(mask), layer });
  }

  addToRapier(shape: RAPIER.Shape, { x, y }: Point, layer: number, rotation = 0): RAPIER.Collider {
    const description = new RAPIER.ColliderDesc(shape).setTranslation(x, y).setRotation(rotation);
    return this.rapier.createCollider(description.setCollisionGroups(memberOf(layer)));
  }

  /** Rapier has the walls as merged cuboids. Returns what picks a place on the floor. */
  addDungeon(): (random: Random) => Point {
    const { mask, walls, anyFloor } = drawDungeon();
    this.addToHitmask(mask, WALLS);
    for (const { x, y, width, height } of walls) {
      this.addToRapier(new RAPIER.Cuboid(width / 2, height / 2), { x: x + width / 2, y: y + height / 2 }, WALLS);
    }
    return anyFloor;
  }

  /** Each contestant says how much it found for one question. Their sums must agree to within `leeway`. */
  race<Question>(
    questions: Question[],
    leeway: number,
    ask: Record<"hitmask" | "rapier", (q: Question) => number>,
  ): Figures {
    this.collisions.step(this.world);
    this.rapier.step();
    const hitmask = (): number => questions.reduce((sum, question) => sum + ask.hitmask(question), 0);
    const rapier = (): number => questions.reduce((sum, question) => sum + ask.rapier(question), 0);
    expectCount("What hitmask found", hitmask(), rapier(), leeway);
    const times = race({ rounds: 40, contestants: { hitmask, rapier } });
    return { hitmask: (1000 * times.hitmask) / questions.length, rapier: (1000 * times.rapier) / questions.length };
  }
}

function rayFrom({ x, y }: Point, length: number, random: Random): Ray {
  const angle = random(0, 2 * Math.PI);
  return { x, y, dx: length * Math.cos(angle), dy: length * Math.sin(angle) };
}

function aim(out: RAPIER.Ray, { x, y, dx, dy }: Ray): RAPIER.Ray {
  out.origin.x = x;
  out.origin.y = y;
  out.dir.x = dx;
  out.dir.y = dy;
  return out;
}

/** Each of 2,000 foes in a dungeon looks up to 400 pixels, past the others. */
export async function measureSight(): Promise<Figures> {
  await RAPIER.init();
  const twins = new Twins();
  const random = createRandom(21);
  const anyFloor = twins.addDungeon();
  const [disc, ball] = [twins.masks.add(circleMask(7)), new RAPIER.Ball(7)];
  const rays = Array.from({ length: CALLS }, () => rayFrom(anyFloor(random), random(0, 400), random));
  for (const ray of rays) twins.add(disc, ball, ray, FOES);
  const [filter, hit, line] = [{ layers: WALLS }, createSpaceHit(), new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 })];
  return twins.race(rays, 0.001, {
    hitmask: (ray) => twins.collisions.raycast(ray, filter, hit)?.fraction ?? 1,
    rapier: (ray) => twins.rapier.castRay(aim(line, ray), 1, true, undefined, meeting(WALLS))?.timeOfImpact ?? 1,
  });
}

/** 2,000 discs move 1.2 pixels a frame through the dungeon, seen from above. Each takes a new heading once a second. */
export async function measureRoam(rounds = 240): Promise<Figures> {
  await RAPIER.init();
  const twins = new Twins();
  const { world, collisions, rapier } = twins;
  const random = createRandom(25);
  const anyFloor = twins.addDungeon();
  const [sheet, ball] = [twins.masks.add(circleMask(7)), new RAPIER.Ball(7)];
  const foes = Array.from({ length: CALLS }, () => {
    const ray = rayFrom(anyFloor(random), 1.2, random);
    const eid = collisions.attach(addEntity(world), { sheet, x: ray.x, y: ray.y, layer: FOES, collidesWith: WALLS });
    return { ...ray, eid, collider: twins.addToRapier(ball, ray, FOES) };
  });
  rapier.lengthUnit = TILE;
  const controller = rapier.createCharacterController(0.16);
  controller.setNormalNudgeFactor(0.01);
  controller.disableSnapToGround();
  const [options, motion, walked] = [{ maxSlope: 0 }, { x: 0, y: 0 }, { hitmask: 0, rapier: 0 }];
  let frame = 0;
  const times = race({
    rounds,
    before() {
      for (let i = frame++ % 60; i < CALLS; i += 60) Object.assign(foes[i], rayFrom(foes[i], 1.2, random));
      collisions.step(world);
      rapier.step();
    },
    contestants: {
      hitmask() {
        for (const foe of foes) {
          const { dx, dy } = collisions.move(foe.eid, foe, options);
          walked.hitmask += Math.abs(dx) + Math.abs(dy);
        }
      },
      rapier() {
        for (const foe of foes) {
          motion.x = foe.dx;
          motion.y = foe.dy;
          controller.computeColliderMovement(foe.collider, motion, undefined, meeting(WALLS));
          const { x, y } = controller.computedMovement(motion);
          foe.x += x;
          foe.y += y;
          foe.collider.setTranslation(foe);
          walked.rapier += Math.abs(x) + Math.abs(y);
        }
      },
    },
  });
  expectCount("Pixels walked on hitmask", walked.hitmask, walked.rapier, 0.05);
  return { hitmask: (1000 * times.hitmask) / CALLS, rapier: (1000 * times.rapier) / CALLS };
}

/** Rays of 600 pixels among 10,000 turned ships, one to each 200×200. Rapier has their convex hulls. */
export async function measureHitscan({ sheet, frames }: Art): Promise<Figures> {
  await RAPIER.init();
  const twins = new Twins();
  const random = createRandom(22);
  const anywhere = (): Point => ({ x: random(0, 20_000), y: random(0, 20_000) });
  const ships = twins.masks.add(sheet);
  const hulls = frames.map((frame) => convexHullOf(sheet.frames[frame]));
  for (let i = 0; i < 10_000; i++) {
    twins.add(ships, hulls[i % frames.length], anywhere(), FOES, frames[i % frames.length], random(0, 2 * Math.PI));
  }
  const rays = Array.from({ length: CALLS }, () => rayFrom(anywhere(), 600, random));
  const [hit, line] = [createSpaceHit(), new RAPIER.Ray({ x: 0, y: 0 }, { x: 0, y: 0 })];
  return twins.race(rays, 0.1, {
    hitmask: (ray) => twins.collisions.raycast(ray, undefined, hit)?.fraction ?? 1,
    rapier: (ray) => twins.rapier.castRayAndGetNormal(aim(line, ray), 1, true)?.timeOfImpact ?? 1,
  });
}

/** The nearest of 3 foes, among 200×200 tiles that are each a collider on another layer. */
export async function measureHoming(): Promise<Figures> {
  await RAPIER.init();
  const twins = new Twins();
  const random = createRandom(23);
  const anywhere = (): Point => ({ x: random(0, 200 * TILE), y: random(0, 200 * TILE) });
  const [tile, cuboid] = [twins.masks.add(boxMask(TILE, TILE)), new RAPIER.Cuboid(TILE / 2, TILE / 2)];
  for (let i = 0; i < 40_000; i++)
    twins.add(tile, cuboid, { x: TILE * (i % 200), y: TILE * Math.floor(i / 200) }, WALLS);
  const disc = twins.masks.add(circleMask(7));
  for (let i = 0; i < 3; i++) twins.add(disc, new RAPIER.Ball(7), anywhere(), FOES);
  const filter = { layers: FOES };
  return twins.race(Array.from({ length: 100 }, anywhere), 0.01, {
    hitmask: ({ x, y }) => twins.collisions.nearest(x, y, Infinity, filter)?.distance ?? 0,
    rapier(from) {
      const { x, y } = twins.rapier.projectPoint(from, true, undefined, meeting(FOES))?.point ?? from;
      return Math.hypot(x - from.x, y - from.y);
    },
  });
}

/** Milliseconds to spawn a `few` or `many` entities into a world that has stepped, each after a look at its place. */
export function measureSpawns(): Figures {
  const spawning = (count: number) => (): void => {
    const world = createWorld();
    const masks = createMaskStore();
    masks.add(circleMask(7));
    const collisions = createCollisionSystem(world, { masks, capacity: count });
    collisions.step(world);
    const random = createRandom(24);
    const side = 60 * Math.sqrt(count);
    for (let i = 0; i < count; i++) {
      const [x, y] = [random(0, side), random(0, side)];
      collisions.queryCircle({ x, y, radius: 7 });
      collisions.attach(addEntity(world), { x, y });
    }
  };
  return race({ rounds: 4, contestants: { few: spawning(5000), many: spawning(20_000) } });
}
