// Everything that can be in the arena, and how it gets there.

import { addComponents, addEntity } from "bitecs";
import type { Point, Rect } from "hitmask/core";
import { FULL_TURN } from "../../rules";
import { ahead, Enemy, type Game, Hazard, Layer, Raider, Ship, Shot } from "./game";

export const Kind = { pebble: 0, rock: 1, boulder: 2, raider: 3 };

interface EnemyKind {
  frames: readonly string[];
  scale: number;
  speed: number;
  health: number;
  points: number;
  /** The kinds that it breaks into. */
  pieces: readonly number[];
}

const asteroids = (size: string): string[] => [`asteroid-${size}-a`, `asteroid-${size}-b`];

/** In the order of `Kind`. */
export const ENEMIES: readonly EnemyKind[] = [
  { frames: asteroids("small"), scale: 1.2, speed: 1.9, health: 1, points: 100, pieces: [] },
  { frames: asteroids("medium"), scale: 1.2, speed: 1.3, health: 2, points: 50, pieces: [Kind.pebble, Kind.pebble] },
  { frames: asteroids("large"), scale: 1.4, speed: 0.8, health: 4, points: 20, pieces: [Kind.rock, Kind.rock] },
  { frames: ["crab-0"], scale: 1, speed: 1.1, health: 3, points: 250, pieces: [] },
];

const SHOTS = {
  bolt: { frame: "bolt", speed: 26, layer: Layer.bolt, collidesWith: Layer.enemy, tags: [Shot] },
  plasma: { frame: "plasma-0", speed: 4, layer: Layer.plasma, collidesWith: Layer.ship, tags: [Shot, Hazard] },
};
/** How far ahead of an entity's centre its shots start. */
export const MUZZLE = 30;
const SHIELD_STEPS = 150;
const TOP_SPIN = 0.025;
/** How far a newcomer's course may stray from the middle of the arena, in radians. */
const SCATTER = 0.8;
const LARGEST_WAVE = 12;

function addMover({ world, Velocity }: Game, tags: object[], { dx = 0, dy = 0, spin = 0 }): number {
  const eid = addEntity(world);
  addComponents(world, eid, Velocity, ...tags);
  Velocity.dx[eid] = dx;
  Velocity.dy[eid] = dy;
  Velocity.spin[eid] = spin;
  return eid;
}

/** Puts a ship at the middle of the arena, behind a shield that lasts a moment. */
export function spawnShip(game: Game): number {
  game.shieldedUntil = game.time + SHIELD_STEPS;
  game.ship = game.collisions.attach(addMover(game, [Ship], {}), {
    frame: game.sheet.indexOf("ship-0"),
    layer: Layer.ship,
    collidesWith: Layer.enemy | Layer.plasma,
  });
  return game.ship;
}

export function spawnEnemy(game: Game, kind: number, { x, y }: Point, heading = game.random(0, FULL_TURN)): number {
  const { random, Hull } = game;
  const { frames, scale, speed, health } = ENEMIES[kind];
  const velocity = { dx: Math.cos(heading) * speed, dy: Math.sin(heading) * speed, spin: random(-TOP_SPIN, TOP_SPIN) };
  const eid = addMover(game, [Enemy, Hazard, Hull, ...(kind === Kind.raider ? [Raider] : [])], velocity);
  Hull.kind[eid] = kind;
  Hull.health[eid] = health;
  return game.collisions.attach(eid, {
    x,
    y,
    scale,
    rotation: heading,
    frame: game.sheet.indexOf(frames[Math.floor(random(0, frames.length))]),
    // A raider's picture has its claws at the bottom.
    flipY: kind === Kind.raider,
    layer: Layer.enemy,
    collidesWith: Layer.ship | Layer.bolt,
  });
}

/** A bolt flies further in a step than it is long. Being continuous, it still hits the thinnest claw on its way. */
export function spawnShot(game: Game, name: keyof typeof SHOTS, shooter: number): number {
  const { frame, speed, layer, collidesWith, tags } = SHOTS[name];
  const muzzle = ahead(game, shooter, MUZZLE);
  return game.collisions.attach(addMover(game, tags, ahead(game, shooter, speed)), {
    x: muzzle.x + muzzle.dx,
    y: muzzle.y + muzzle.dy,
    rotation: game.collisions.Transform.rotation[shooter],
    frame: game.sheet.indexOf(frame),
    layer,
    collidesWith,
    continuous: true,
  });
}

/** Each wave is larger than the last. It comes in over the arena's edges, where the ship may be, so the shield goes up. */
export function spawnWave(game: Game, arena: Rect): void {
  const { random } = game;
  function enter(kind: number): void {
    const from =
      random(0, 1) < 0.5
        ? { x: arena.x, y: arena.y + random(0, arena.height) }
        : { x: arena.x + random(0, arena.width), y: arena.y };
    spawnEnemy(game, kind, from, Math.atan2(-from.y, -from.x) + random(-SCATTER, SCATTER));
  }

  game.wave++;
  game.shieldedUntil = Math.max(game.shieldedUntil, game.time + SHIELD_STEPS);
  const size = Math.min(game.wave, LARGEST_WAVE);
  for (let made = 0; made < size + 3; made++) enter(Kind.boulder);
  for (let made = 0; made < size; made++) enter(Kind.raider);
}
