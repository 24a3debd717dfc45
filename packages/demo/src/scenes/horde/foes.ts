// What the foes want. One that sees the hero runs straight at them, and the others follow the flow field.
// None of them steers round another, or round a wall: `separate` sees to that.

import { query } from "bitecs";
import type { Point } from "hitmask/core";
import { clamp } from "../../rules";
import { framesOf } from "../../sheet";
import { flowTo, tileAt, tilesOf } from "./dungeon";
import { type Game, KINDS, kindOf, Layer, positionOf, spawnBeetle } from "./game";

/** Each foe looks, turns and takes its next frame once in so many steps, so a step casts only a share of the rays. */
const THINKS_EVERY = 6;
const SIGHT = 420;
/** The share of its sharpest turn by which a foe strays at random, so that a stream of them fans out. */
const STRAY = 0.8;
/** The share of its speed at which a foe walks while it does not see the hero. */
const PROWL = 0.7;
const BURROWS = tilesOf("b");

/** The ray asks only for walls, so the crowd does not stop it. */
export function isInSight({ collisions }: Game, { x, y }: Point, target: Point): boolean {
  return collisions.raycast({ x, y, dx: target.x - x, dy: target.y - y }, { layers: Layer.wall }) === null;
}

function think(game: Game, eid: number, hero: Point): void {
  const { Transform, Sprite } = game.collisions;
  const own = positionOf(game, eid);
  const sees = Math.hypot(hero.x - own.x, hero.y - own.y) < SIGHT && isInSight(game, own, hero);
  game.Foe.sees[eid] = Number(sees);

  const goal = sees ? hero : (game.flow.get(tileAt(own.x, own.y)) ?? hero);
  const kind = kindOf(game, eid);
  const { turn } = KINDS[kind];
  const heading = Math.atan2(goal.y - own.y, goal.x - own.x) + game.random(-turn, turn) * STRAY;
  const offCourse = heading - Transform.rotation[eid];
  Transform.rotation[eid] += clamp(Math.atan2(Math.sin(offCourse), Math.cos(offCourse)), -turn, turn);

  const frames = framesOf(game.sheet, sees ? `${kind}-angry` : kind);
  Sprite.frame[eid] = frames[(Math.floor(game.time / THINKS_EVERY) + eid) % frames.length];
}

export function steerFoes(game: Game): void {
  const { world, collisions, Velocity, Foe, time } = game;
  const { rotation } = collisions.Transform;
  const hero = positionOf(game, game.hero);
  const heroTile = tileAt(hero.x, hero.y);
  if (game.flow.get(heroTile) !== heroTile) game.flow = flowTo(heroTile);

  for (const eid of query(world, [Foe])) {
    if ((time + eid) % THINKS_EVERY === 0) think(game, eid, hero);
    const { speed: topSpeed, grip } = KINDS[kindOf(game, eid)];
    const speed = topSpeed * (Foe.sees[eid] ? 1 : PROWL);
    Velocity.dx[eid] += (Math.cos(rotation[eid]) * speed - Velocity.dx[eid]) * grip;
    Velocity.dy[eid] += (Math.sin(rotation[eid]) * speed - Velocity.dy[eid]) * grip;
  }
}

/** While the boss lives, the burrows make up for the slain, by a beetle a step. */
export function hatch(game: Game): void {
  if (game.boss !== null && query(game.world, [game.Foe]).length - 1 < game.count) spawnBeetle(game, BURROWS);
}
