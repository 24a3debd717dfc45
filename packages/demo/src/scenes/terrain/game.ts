// The terrain game's data, made from a level.

import { addComponent, addEntity, createWorld, type World } from "bitecs";
import {
  type Contact,
  createMask,
  createMaskStore,
  fillCircle,
  type Hit,
  type Mask,
  type MaskStore,
  type Motion,
  maskFromText,
  type Point,
  type Sheet,
} from "hitmask/core";
import { type CollisionSystem, createCollisionSystem } from "hitmask/ecs";
import type { Effects } from "../../effects";
import { createRandom, type Random } from "../../random";
import { clamp } from "../../rules";
import { BEDROCK, type Fall, type Falling, type Level, WORLD } from "./level";

export const Layer = { ground: 1, debris: 2, walker: 4, rocket: 8, gem: 16, wall: 32 };
export const Walker = {};
export const Rocket = {};
export const Gem = {};

/** In world units for each step, squared. */
export const GRAVITY = 0.3;
const BODY = { width: 20, height: 44 };
/** The world is closed at both sides and underneath by one solid pixel each, scaled to a square of this side. */
const WALL = 4000;
const WALLS: readonly Point[] = [
  { x: -WALL / 2, y: 0 },
  { x: WORLD.width + WALL / 2, y: 0 },
  { x: WORLD.width / 2, y: WORLD.height + WALL / 2 },
];

export interface Piece extends Falling {
  readonly eid: number;
}

export interface Game {
  readonly sheet: Sheet;
  readonly random: Random;
  readonly world: World;
  readonly masks: MaskStore;
  readonly collisions: CollisionSystem;
  /** It lies at (0, 0), unturned, so its pixels are the world's units. */
  readonly ground: Mask;
  /** `facing` is 1 or -1, and `aim` is in radians above the level. */
  readonly walker: Motion & { eid: number; grounded: boolean; facing: number; aim: number };
  /** The velocity of each rocket, by its entity. */
  readonly rockets: Map<number, Motion>;
  readonly pieces: Set<Piece>;
  readonly falls: Fall[];
  readonly effects: Effects;
  /** The steps played so far, and the one at which the next rocket is ready. */
  time: number;
  loadedAt: number;
  /** What stopped the walker and what rockets hit, each with the last step at which it is shown. */
  contacts: Array<{ contact: Contact | Hit; until: number }>;
}

/** The walker collides as a capsule. With the picture's own masks, a swinging boot would kick it off the ground. */
function createBody(): Mask {
  const body = createMask(BODY.width, BODY.height);
  const radius = BODY.width / 2;
  for (let y = radius; y <= BODY.height - radius; y++) fillCircle(body, { x: radius, y, radius }, true);
  return body;
}

export function addPiece({ world, masks, collisions, pieces }: Game, piece: Falling): void {
  const { mask, x, y } = piece;
  const eid = collisions.attach(addEntity(world), { x, y, sheet: masks.add(mask), layer: Layer.debris });
  pieces.add({ ...piece, eid });
}

/** The game takes over the level's ground, and edits it. */
export function createGame(sheet: Sheet, { ground, walker, gems, falls = [], pieces = [] }: Level): Game {
  const world = createWorld();
  const masks = createMaskStore();
  const collisions = createCollisionSystem(world, { masks, capacity: 5000 });
  // The sprites are sheet 0, which is what `attach` assumes.
  masks.add(sheet);

  collisions.attach(addEntity(world), {
    sheet: masks.add(ground),
    layer: Layer.ground,
    collidesWith: Layer.walker | Layer.rocket | Layer.debris,
  });
  const wall = { sheet: masks.add(maskFromText("#")), scale: WALL, layer: Layer.wall, collidesWith: Layer.walker };
  for (const centre of WALLS) collisions.attach(addEntity(world), { ...wall, ...centre });
  const eid = collisions.attach(addEntity(world), {
    // No blast would free it from a wall or from the bedrock.
    x: clamp(walker.x, BODY.width / 2, WORLD.width - BODY.width / 2),
    y: Math.min(walker.y, BEDROCK.y - BODY.height / 2),
    sheet: masks.add(createBody()),
    layer: Layer.walker,
    collidesWith: Layer.ground | Layer.debris | Layer.gem | Layer.wall,
  });
  addComponent(world, eid, Walker);
  for (const gem of gems) {
    const values = { ...gem, frame: sheet.indexOf("gem-0"), layer: Layer.gem, sensor: true };
    addComponent(world, collisions.attach(addEntity(world), values), Gem);
  }

  const game: Game = {
    sheet,
    random: createRandom(1),
    world,
    masks,
    collisions,
    ground,
    walker: { eid, dx: 0, dy: 0, grounded: false, facing: 1, aim: 0.4 },
    rockets: new Map(),
    pieces: new Set(),
    falls,
    effects: { sparks: [], blasts: [] },
    time: 0,
    loadedAt: 0,
    contacts: [],
  };
  for (const piece of pieces) addPiece(game, piece);
  return game;
}

export function positionOf({ collisions }: Game, eid: number): Point {
  return { x: collisions.Transform.x[eid], y: collisions.Transform.y[eid] };
}
