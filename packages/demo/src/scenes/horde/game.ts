// The horde's data: its layers, its components, and the entities that a game starts with.

import { addEntity, createWorld, type World } from "bitecs";
import { type Contact, createMaskStore, type Point, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import type { Effects } from "../../effects";
import { createRandom, type Random } from "../../random";
import { FULL_TURN } from "../../rules";
import { framesOf } from "../../sheet";
import { createWalls, type FlowField, flowTo, TILE, tilesOf } from "./dungeon";

export const Layer = { wall: 1, hero: 2, foe: 4, shot: 8 };
/** What `separate` may push. To it, all else that is solid is a wall. */
export const BODIES = Layer.hero | Layer.foe;

export const Hero = {};
export const Shot = {};

/**
 * A speed is in world units a step, and a turn in radians at each of a foe's thoughts.
 * A grip is the share of the way to its wanted velocity that it gains in a step, and so how soon a knock wears off.
 * A bite is the health that a foe takes in each step in which it presses on the hero.
 */
export const KINDS = {
  hero: { weight: 40, health: 100, speed: 2.4, turn: 0, grip: 1, bite: 0 },
  beetle: { weight: 1, health: 2, speed: 1.3, turn: 0.7, grip: 0.15, bite: 0.015 },
  boss: { weight: 1000, health: 60, speed: 1.2, turn: 0.2, grip: 1, bite: 0.3 },
};
export type Kind = keyof typeof KINDS;

/** Ids for the hero, the boss, the walls, the crystals and the shots. */
const SPARE_IDS = 100;
/** No beetle starts nearer to the hero. */
const CLEARING = 380;
/** A beetle this far from the centre of a tile still lies within it. */
const SCATTER = TILE / 2 - 12;

export interface Game {
  readonly sheet: Sheet;
  readonly random: Random;
  readonly world: World;
  readonly collisions: CollisionSystem;
  /** In world units a step. */
  readonly Velocity: { dx: Float64Array; dy: Float64Array };
  readonly Body: { weight: Float64Array; health: Float64Array };
  /** `sees` is 1 while nothing stands between it and the hero but other foes. */
  readonly Foe: { sees: Uint8Array };
  readonly effects: Effects;
  /** How many beetles the burrows keep in the dungeon. */
  readonly count: number;
  hero: number;
  /** Null once it is slain, for its id then goes to another entity. */
  boss: number | null;
  /** Leads to the hero. */
  flow: FlowField;
  outcome: "playing" | "won" | "lost";
  slain: number;
  /** The steps played so far. The fields that end in `At` are such times too. */
  time: number;
  loadedAt: number;
  chargedAt: number;
  bittenAt: number;
  /** Where the latest shot landed. */
  impact: { contact: Contact; time: number } | null;
}

export function kindOf({ hero, boss }: Game, eid: number): Kind {
  if (eid === hero) return "hero";
  return eid === boss ? "boss" : "beetle";
}

export function positionOf({ collisions: { Transform } }: Game, eid: number): Point {
  return { x: Transform.x[eid], y: Transform.y[eid] };
}

/** Every sprite faces right at a rotation of 0. */
function spawnBody(game: Game, kind: Kind, { x, y }: Point): number {
  const { world, collisions, Velocity, Body, Foe } = game;
  const eid = addEntity(world, Velocity, Body, kind === "hero" ? Hero : Foe);
  Velocity.dx[eid] = 0;
  Velocity.dy[eid] = 0;
  Body.weight[eid] = KINDS[kind].weight;
  Body.health[eid] = KINDS[kind].health;
  Foe.sees[eid] = 0;
  return collisions.attach(eid, {
    x,
    y,
    rotation: game.random(0, FULL_TURN),
    frame: framesOf(game.sheet, kind)[0],
    layer: kind === "hero" ? Layer.hero : Layer.foe,
  });
}

/** Puts it on one of these tiles. Others may be there already: `separate` makes room. */
export function spawnBeetle(game: Game, tiles: readonly Point[]): number {
  const { random } = game;
  const { x, y } = tiles[Math.floor(random(0, tiles.length))];
  return spawnBody(game, "beetle", { x: x + random(-SCATTER, SCATTER), y: y + random(-SCATTER, SCATTER) });
}

export function createGame(sheet: Sheet, count: number, seed: number): Game {
  const world = createWorld();
  const masks = createMaskStore();
  // The sprites are sheet 0, which is what `attach` assumes.
  masks.add(sheet);
  const capacity = count + SPARE_IDS;
  const collisions = createCollisionSystem(world, { masks, capacity });

  const wall = { layer: Layer.wall, collidesWith: BODIES | Layer.shot };
  collisions.attach(addEntity(world), { ...wall, x: 0, y: 0, sheet: masks.add(createWalls()) });
  for (const { x, y } of tilesOf("o")) {
    collisions.attach(addEntity(world), { ...wall, x, y, frame: framesOf(sheet, "crystal")[0] });
  }

  const [start] = tilesOf("H");
  const column = (): Float64Array => new Float64Array(capacity + 1);
  const game: Game = {
    sheet,
    random: createRandom(seed),
    world,
    collisions,
    Velocity: { dx: column(), dy: column() },
    Body: { weight: column(), health: column() },
    Foe: { sees: new Uint8Array(capacity + 1) },
    effects: { sparks: [], blasts: [] },
    count,
    hero: 0,
    boss: null,
    flow: flowTo(start),
    outcome: "playing",
    slain: 0,
    time: 0,
    loadedAt: 0,
    chargedAt: 0,
    bittenAt: -Infinity,
    impact: null,
  };
  game.hero = spawnBody(game, "hero", start);
  game.boss = spawnBody(game, "boss", tilesOf("B")[0]);
  const outskirts = tilesOf(".").filter(({ x, y }) => Math.hypot(x - start.x, y - start.y) > CLEARING);
  for (let made = 0; made < count; made++) spawnBeetle(game, outskirts);
  return game;
}
