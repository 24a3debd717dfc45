// How things move: the pilot steers the ship, raiders hunt it, and the arena wraps round at its edges.

import { hasComponent, query, removeEntity } from "bitecs";
import type { Point, Rect } from "hitmask/core";
import { clamp, FULL_TURN } from "../../rules";
import { framesOf } from "../../sheet";
import { ahead, type Game, Raider, Shot } from "./game";
import { ENEMIES, Kind, spawnShot } from "./spawn";

export interface Helm {
  /** 1 is clockwise, and -1 the other way. */
  turn?: number;
  /** A point to turn towards, in place of `turn`. */
  aim?: Point | null;
  thrust?: boolean;
}

const SHIP = { turn: 0.07, thrust: 0.16, drag: 0.98 };
const RAIDER = { turn: 0.018, reloadSteps: 150 };
/** How far outside the arena a centre goes before it wraps. */
const MARGIN = 50;
const STEPS_PER_FRAME = 6;

function spinTowards({ collisions }: Game, eid: number, target: Point, most: number): number {
  const { x, y, rotation } = collisions.Transform;
  const turn = Math.atan2(target.x - x[eid], y[eid] - target.y) - rotation[eid];
  return clamp(turn - FULL_TURN * Math.round(turn / FULL_TURN), -most, most);
}

/** Each frame has its own mask, so a claw collides where it is drawn. */
function animate({ collisions, sheet, time }: Game, eid: number, name: string): void {
  const frames = framesOf(sheet, name);
  collisions.Sprite.frame[eid] = frames[Math.floor(time / STEPS_PER_FRAME) % frames.length];
}

export function steerShip(game: Game, ship: number, { turn = 0, aim, thrust }: Helm): void {
  const { dx, dy, spin } = game.Velocity;
  const push = ahead(game, ship, thrust ? SHIP.thrust : 0);
  spin[ship] = aim ? spinTowards(game, ship, aim, 2 * SHIP.turn) : turn * SHIP.turn;
  dx[ship] = (dx[ship] + push.dx) * SHIP.drag;
  dy[ship] = (dy[ship] + push.dy) * SHIP.drag;
  if (thrust) animate(game, ship, "ship");
}

export function steerRaiders(game: Game, ship: number): void {
  const { dx, dy, spin } = game.Velocity;
  const { x, y } = game.collisions.Transform;
  for (const raider of query(game.world, [Raider])) {
    const course = ahead(game, raider, ENEMIES[Kind.raider].speed);
    spin[raider] = spinTowards(game, raider, { x: x[ship], y: y[ship] }, RAIDER.turn);
    dx[raider] = course.dx;
    dy[raider] = course.dy;
    animate(game, raider, "crab");
    if (game.random(0, RAIDER.reloadSteps) < 1) spawnShot(game, "plasma", raider);
  }
}

/** The whole laps by which a value lies outside a range and its margins. */
function overshoot(value: number, start: number, length: number): number {
  const lap = length + 2 * MARGIN;
  return Math.floor((value - start + MARGIN) / lap) * lap;
}

export function fly({ world, collisions, Velocity }: Game, arena: Rect): void {
  const { x, y, rotation } = collisions.Transform;
  for (const eid of [...query(world, [Velocity])]) {
    x[eid] += Velocity.dx[eid];
    y[eid] += Velocity.dy[eid];
    rotation[eid] = (rotation[eid] + Velocity.spin[eid]) % FULL_TURN;

    const overX = overshoot(x[eid], arena.x, arena.width);
    const overY = overshoot(y[eid], arena.y, arena.height);
    if (overX === 0 && overY === 0) continue;
    if (hasComponent(world, eid, Shot)) {
      removeEntity(world, eid);
    } else {
      x[eid] -= overX;
      y[eid] -= overY;
      // Without this, a bolt would hit it anywhere on the line from one edge to the other.
      collisions.teleport(eid);
    }
  }
}
