// What the hero does: walk, shoot at the nearest foe, and throw the crowd back.

import { addEntity, removeEntity } from "bitecs";
import type { Motion, Point } from "hitmask/core";
import { framesOf } from "../../sheet";
import { isInSight } from "./foes";
import { type Game, KINDS, Layer, positionOf, Shot } from "./game";

export interface Controls {
  /** The way to walk, at any length. */
  walk?: Motion;
  fire?: boolean;
  shock?: boolean;
}

/** `knock` is the speed that it gives to a foe of weight 1. */
export interface Blast {
  radius: number;
  damage: number;
  knock: number;
}

export const SHOT = { speed: 14, range: 400, reload: 8, radius: 36, damage: 1, knock: 7 };
export const SHOCK = { recharge: 180, radius: 130, damage: 1, knock: 16 };
const STEPS_PER_FRAME = 6;

/** Hurts and knocks back each foe that has a pixel in the circle, unless a wall shields it. */
export function explode(game: Game, centre: Point, { radius, damage, knock }: Blast): void {
  const { world, collisions, Velocity, Body } = game;
  const circle = { x: centre.x, y: centre.y, radius };
  game.effects.blasts.push({ ...circle, age: 0 });
  const where = (eid: number): boolean => isInSight(game, centre, positionOf(game, eid));
  for (const eid of collisions.queryCircle(circle, { layers: Layer.foe, where })) {
    const { x, y } = positionOf(game, eid);
    const away = Math.atan2(y - centre.y, x - centre.x);
    Velocity.dx[eid] += (Math.cos(away) * knock) / Body.weight[eid];
    Velocity.dy[eid] += (Math.sin(away) * knock) / Body.weight[eid];
    Body.health[eid] -= damage;
    if (Body.health[eid] > 0) continue;
    removeEntity(world, eid);
    game.slain++;
    if (eid === game.boss) game.boss = null;
  }
}

/** A shot is a sensor, so it pushes nothing, and continuous, so it skips nothing. Its path starts at the hero. */
function fire(game: Game, from: Point, rotation: number): void {
  const { world, collisions, Velocity } = game;
  const eid = addEntity(world, Velocity, Shot);
  Velocity.dx[eid] = Math.cos(rotation) * SHOT.speed;
  Velocity.dy[eid] = Math.sin(rotation) * SHOT.speed;
  collisions.attach(eid, {
    ...from,
    rotation,
    frame: framesOf(game.sheet, "shot")[0],
    layer: Layer.shot,
    collidesWith: Layer.wall | Layer.foe,
    sensor: true,
    continuous: true,
  });
  game.loadedAt = game.time + SHOT.reload;
}

export function steerHero(game: Game, controls: Controls): void {
  const { collisions, Velocity, Foe, hero, time } = game;
  const { x, y, rotation } = collisions.Transform;
  const own = positionOf(game, hero);

  const { dx, dy } = controls.walk ?? { dx: 0, dy: 0 };
  const length = Math.hypot(dx, dy);
  Velocity.dx[hero] = length && (dx / length) * KINDS.hero.speed;
  Velocity.dy[hero] = length && (dy / length) * KINDS.hero.speed;
  const frames = framesOf(game.sheet, "hero");
  if (length > 0) collisions.Sprite.frame[hero] = frames[Math.floor(time / STEPS_PER_FRAME) % frames.length];

  const where = (eid: number): boolean => Foe.sees[eid] === 1;
  const target = controls.fire ? collisions.nearest(own.x, own.y, SHOT.range, { layers: Layer.foe, where }) : null;
  if (target) rotation[hero] = Math.atan2(y[target.id] - own.y, x[target.id] - own.x);
  else if (length > 0) rotation[hero] = Math.atan2(dy, dx);

  if (controls.fire && time >= game.loadedAt) fire(game, own, rotation[hero]);
  if (controls.shock && time >= game.chargedAt) {
    explode(game, own, SHOCK);
    game.chargedAt = time + SHOCK.recharge;
  }
}
