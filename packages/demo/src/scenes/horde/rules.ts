// One step of the horde. Everyone walks as if the dungeon were empty, `separate` keeps them out of each other and out
// of the walls, and then the game answers what was hit.

import { query, removeEntity } from "bitecs";
import { addSparks, ageEffects } from "../../effects";
import { hatch, steerFoes } from "./foes";
import { BODIES, type Game, Hero, KINDS, kindOf, positionOf, Shot } from "./game";
import { type Controls, explode, SHOT, steerHero } from "./hero";

/** The health that the hero regains in a step. */
const HEALING = 0.03;

function walk(game: Game, controls: Controls): void {
  const { world, collisions, Velocity } = game;
  game.time++;
  ageEffects(game.effects);
  hatch(game);
  steerFoes(game);
  steerHero(game, game.outcome === "lost" ? {} : controls);

  const { x, y } = collisions.Transform;
  for (const eid of query(world, [Velocity])) {
    x[eid] += Velocity.dx[eid];
    y[eid] += Velocity.dy[eid];
  }
}

/** The heavier of two gives way less, so the boss wades through the crowd. */
function separate({ world, collisions, Velocity, Body }: Game): void {
  const { dx, dy } = collisions.separate({ layers: BODIES, weight: Body.weight });
  // What a body achieved is its new velocity, so one that is held back builds up no speed.
  for (const eid of query(world, [Body])) {
    Velocity.dx[eid] = dx[eid];
    Velocity.dy[eid] = dy[eid];
  }
}

/** Bodies that are kept apart need not overlap, so they may have no event. `blocked` lists them. */
function bite(game: Game): void {
  const { health } = game.Body;
  health[game.hero] = Math.min(health[game.hero] + HEALING, KINDS.hero.health);
  for (const { self: hero, other: foe } of game.collisions.blocked(Hero, game.Foe)) {
    health[hero] -= KINDS[kindOf(game, foe)].bite;
    game.bittenAt = game.time;
  }
  if (health[game.hero] <= 0) game.outcome = "lost";
}

/** The nearest hit comes first, and the loop skips a shot once it is removed. So it stops at the first thing of any kind. */
function landShots(game: Game): void {
  const { world, collisions, Velocity } = game;
  for (const { self: shot, other, fraction } of collisions.begun(Shot)) {
    const contact = collisions.contact(shot, other);
    if (contact) {
      game.impact = { contact, time: game.time };
      addSparks(game.effects, contact, 8, game.random);
    }
    // By now it may be deep in a wall, so it explodes where it was at the first touch.
    const { x, y } = positionOf(game, shot);
    const centre = { x: x - Velocity.dx[shot] * (1 - fraction), y: y - Velocity.dy[shot] * (1 - fraction) };
    removeEntity(world, shot);
    explode(game, centre, SHOT);
  }
}

function fight(game: Game): void {
  game.collisions.step(game.world);
  landShots(game);
  if (game.outcome !== "playing") return;
  if (game.boss === null) game.outcome = "won";
  else bite(game);
}

/** A step is these, in this order. They stand apart so that the scene can time each. */
export const STAGES: ReadonlyArray<(game: Game, controls: Controls) => void> = [walk, separate, fight];
