// One step of the shooter: move everything, let the system find what touches, then settle what that means.

import { hasComponent, query, removeEntity } from "bitecs";
import type { Rect } from "hitmask/core";
import { addSparks, ageEffects } from "../../effects";
import { fly, type Helm, steerRaiders, steerShip } from "./flight";
import { ahead, Enemy, type Game, Hazard, Layer, Ship, Shot } from "./game";
import { ENEMIES, MUZZLE, spawnEnemy, spawnShip, spawnShot, spawnWave } from "./spawn";

export interface Controls extends Helm {
  fire?: boolean;
  laser?: boolean;
}

const RELOAD_STEPS = 9;
/** Damage, drain and recharge are for each step. Once empty, it fires again at the charge `ready`. */
const LASER = { range: 900, damage: 0.2, drain: 1 / 120, recharge: 1 / 300, ready: 0.3 };
/** A player who was tapping to fire needs this many steps to see that the game is over. */
const GAME_OVER_STEPS = 120;
const CONTACT_STEPS = 30;
const BLAST_RADIUS = 42;

/** Removes an entity in a fireball. */
function destroy({ world, collisions, effects }: Game, eid: number, radius: number): void {
  effects.blasts.push({ x: collisions.Transform.x[eid], y: collisions.Transform.y[eid], radius, age: 0 });
  removeEntity(world, eid);
}

function damage(game: Game, enemy: number, amount: number): void {
  const { Hull, collisions } = game;
  Hull.health[enemy] -= amount;
  if (Hull.health[enemy] > 0) return;

  // Read first: the next entity to be spawned takes over this one's id.
  const { points, pieces, scale } = ENEMIES[Hull.kind[enemy]];
  const centre = { x: collisions.Transform.x[enemy], y: collisions.Transform.y[enemy] };
  destroy(game, enemy, BLAST_RADIUS * scale);
  game.score += points;
  for (const kind of pieces) spawnEnemy(game, kind, centre);
}

function sparkAtContact(game: Game, self: number, other: number): void {
  const contact = game.collisions.contact(self, other);
  if (!contact) return;
  addSparks(game.effects, contact, 14, game.random);
  game.contacts.push({ contact, time: game.time });
}

/** The loop skips a pair once either one is removed, so a bolt that crosses two rocks hits only the nearer. */
function landBolts(game: Game): void {
  for (const { self: bolt, other: enemy } of game.collisions.begun(Shot, Enemy)) {
    sparkAtContact(game, bolt, enemy);
    removeEntity(game.world, bolt);
    damage(game, enemy, 1);
  }
}

/** It takes `colliding` and not `begun`, for a rock may already lie on the ship when the shield goes down. */
function crashShip(game: Game): void {
  if (game.time < game.shieldedUntil) return;
  for (const { self: ship, other: hazard } of game.collisions.colliding(Ship, Hazard)) {
    sparkAtContact(game, ship, hazard);
    if (hasComponent(game.world, hazard, Shot)) removeEntity(game.world, hazard);
    destroy(game, ship, 2 * BLAST_RADIUS);
    game.ship = null;
    game.lives--;
    if (game.lives > 0) spawnShip(game);
    else game.endedAt = game.time;
  }
}

/** The laser is no entity. It is one ray, which stops at the first solid pixel and passes through holes. */
function fireLaser(game: Game, ship: number): void {
  game.charge = Math.max(game.charge - LASER.drain, 0);
  game.isDrained = game.charge === 0;
  const muzzle = ahead(game, ship, MUZZLE);
  const ray = { ...ahead(game, ship, LASER.range), x: muzzle.x + muzzle.dx, y: muzzle.y + muzzle.dy };
  const hit = game.collisions.raycast(ray, { layers: Layer.enemy });
  game.beam = hit ? { ...ray, dx: hit.x - ray.x, dy: hit.y - ray.y } : ray;
  if (!hit) return;
  addSparks(game.effects, hit, 3, game.random);
  damage(game, hit.id, LASER.damage);
}

function rechargeLaser(game: Game): void {
  game.charge = Math.min(game.charge + LASER.recharge, 1);
  if (game.charge >= LASER.ready) game.isDrained = false;
}

export function mayTapToRestart({ time, endedAt }: Game): boolean {
  return time >= endedAt + GAME_OVER_STEPS;
}

/** The arena has (0, 0) at its middle, and may change its size from one step to the next. */
export function stepGame(game: Game, arena: Rect, controls: Controls): void {
  game.time++;
  game.beam = null;
  game.contacts = game.contacts.filter(({ time }) => game.time - time < CONTACT_STEPS);
  ageEffects(game.effects);
  if (query(game.world, [Enemy]).length === 0) spawnWave(game, arena);

  if (game.ship !== null) {
    steerShip(game, game.ship, controls);
    steerRaiders(game, game.ship);
  }
  fly(game, arena);
  if (game.ship !== null && controls.fire && game.time >= game.loadedAt) {
    spawnShot(game, "bolt", game.ship);
    game.loadedAt = game.time + RELOAD_STEPS;
  }

  game.collisions.step(game.world);

  landBolts(game);
  crashShip(game);
  if (game.ship !== null && controls.laser && !game.isDrained) fireLaser(game, game.ship);
  else rechargeLaser(game);
}
