// The shooter's data: its components, its layers, and what else a game has to remember.

import { createWorld, type World } from "bitecs";
import { type Contact, createMaskStore, type Ray, type Sheet } from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import type { Effects } from "../../effects";
import { createRandom, type Random } from "../../random";

const CAPACITY = 1000;
const LIVES = 3;

/** Layers say which pairs are tested at all. Rocks pass through rocks, and no shot hits its own side. */
export const Layer = { ship: 1, enemy: 2, bolt: 4, plasma: 8 };

/** Tags say what a pair means. An enemy can be shot, a hazard costs a life, and a shot ends at the arena's edge. */
export const Ship = {};
export const Enemy = {};
export const Hazard = {};
export const Raider = {};
export const Shot = {};

const column = (): Float64Array => new Float64Array(CAPACITY + 1);

export interface Game {
  readonly sheet: Sheet;
  readonly random: Random;
  readonly world: World;
  readonly collisions: CollisionSystem;
  /** For each step, in world units and radians. */
  readonly Velocity: { dx: Float64Array; dy: Float64Array; spin: Float64Array };
  /** `kind` is an index into ENEMIES. */
  readonly Hull: { kind: Float64Array; health: Float64Array };
  readonly effects: Effects;
  /** The ship's entity, or null once the game is over. */
  ship: number | null;
  /** The steps played so far, and those at which the gun is loaded and the shield is down. */
  time: number;
  loadedAt: number;
  shieldedUntil: number;
  /** The step at which the last life was lost. */
  endedAt: number;
  score: number;
  lives: number;
  wave: number;
  /** What is left in the laser, 0 to 1. */
  charge: number;
  /** The laser has run empty, and waits for enough charge to fire again. */
  isDrained: boolean;
  /** The laser in this step, up to what stopped it. */
  beam: Ray | null;
  /** The latest hits, kept for a moment so that they can be seen. */
  contacts: Array<{ contact: Contact; time: number }>;
}

/** An arena with nothing in it. The sheet is the store's first, number 0, which is what `attach` assumes. */
export function createGame(sheet: Sheet, seed: number): Game {
  const world = createWorld();
  const masks = createMaskStore();
  masks.add(sheet);
  return {
    sheet,
    random: createRandom(seed),
    world,
    collisions: createCollisionSystem(world, { masks, capacity: CAPACITY }),
    Velocity: { dx: column(), dy: column(), spin: column() },
    Hull: { kind: column(), health: column() },
    effects: { sparks: [], blasts: [] },
    ship: null,
    time: 0,
    loadedAt: 0,
    shieldedUntil: 0,
    endedAt: Infinity,
    score: 0,
    lives: LIVES,
    wave: 0,
    charge: 1,
    isDrained: false,
    beam: null,
    contacts: [],
  };
}

/** The ray from an entity to a point ahead of it. Every sprite faces up at a rotation of 0. */
export function ahead({ collisions }: Game, eid: number, distance: number): Ray {
  const { x, y, rotation } = collisions.Transform;
  return { x: x[eid], y: y[eid], dx: Math.sin(rotation[eid]) * distance, dy: -Math.cos(rotation[eid]) * distance };
}
