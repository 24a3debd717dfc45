// One step of the terrain game: the walker moves, rockets fly and burst, and loose ground falls.

import { addComponent, addEntity, query, removeEntity } from "bitecs";
import type { Contact, Motion, Point } from "hitmask/core";
import { addSparks, ageEffects } from "../../effects";
import { clamp } from "../../rules";
import { type Game, Gem, GRAVITY, Layer, positionOf, Rocket, Walker } from "./game";
import { BLAST_RADIUS, carve, dropPieces } from "./ground";
import { WORLD } from "./level";

export interface Controls {
  /** 1 is to the right, and -1 to the left. */
  walk?: number;
  jump?: boolean;
  /** 1 raises the aim, and -1 lowers it. */
  raise?: number;
  /** A point to aim at. */
  target?: Point | null;
  fire?: boolean;
}

/** Speeds are for each step. */
const WALKER = { speed: 2.4, jump: 8, aim: 0.04 };
const FOOTING = { stepHeight: 8, snapDistance: 8, maxSlope: 1.1 };
export const ROCKET = { speed: 11, gravity: 0.08, reloadSteps: 24 };
/** Only hits on walls and roofs are shown. The floor's would cover the walker all the time. */
const WALL_NORMAL_Y = -Math.cos(FOOTING.maxSlope);
const CONTACT_STEPS = 40;
const GEM_FALL = { dx: 0, dy: 3 };
const STRAIGHT_UP = Math.PI / 2;

function walk(game: Game, { walk = 0, jump }: Controls): void {
  const { walker, collisions } = game;
  walker.dx = walk * WALKER.speed;
  walker.dy = jump && walker.grounded ? -WALKER.jump : walker.dy + GRAVITY;

  // One call climbs slopes and ledges, slides along walls, and writes the new position into Transform.
  const moved = collisions.move(walker.eid, walker, FOOTING);
  const bumpedHead = walker.dy < 0 && moved.dy > walker.dy / 2;
  if (moved.grounded || moved.stuck || bumpedHead) walker.dy = 0;
  walker.grounded = moved.grounded;
  for (const contact of moved.hits)
    if (contact.normalY > WALL_NORMAL_Y) game.contacts.push({ contact, until: game.time });
  // Buried by a rockfall, it blasts itself free.
  if (moved.stuck) explode(game, positionOf(game, walker.eid));
}

function aim(game: Game, { walk = 0, raise = 0, target }: Controls): void {
  const { walker } = game;
  walker.facing = Math.sign(walk) || walker.facing;
  walker.aim = clamp(walker.aim + raise * WALKER.aim, -STRAIGHT_UP, STRAIGHT_UP);
  if (!target) return;
  const { x, y } = positionOf(game, walker.eid);
  walker.facing = target.x < x ? -1 : 1;
  walker.aim = Math.atan2(y - target.y, Math.abs(target.x - x));
}

/** The velocity with which a rocket would leave now. */
export function launchVelocity({ walker }: Game): Motion {
  return { dx: walker.facing * Math.cos(walker.aim) * ROCKET.speed, dy: -Math.sin(walker.aim) * ROCKET.speed };
}

const rotationAlong = ({ dx, dy }: Motion): number => Math.atan2(dx, -dy);

function launchRocket(game: Game): void {
  const velocity = launchVelocity(game);
  const eid = game.collisions.attach(addEntity(game.world), {
    ...positionOf(game, game.walker.eid),
    rotation: rotationAlong(velocity),
    scale: 0.7,
    frame: game.sheet.indexOf("rocket-0"),
    layer: Layer.rocket,
    collidesWith: Layer.ground | Layer.debris,
    continuous: true,
  });
  addComponent(game.world, eid, Rocket);
  game.rockets.set(eid, velocity);
  game.loadedAt = game.time + ROCKET.reloadSteps;
}

function removeRocket({ world, rockets }: Game, eid: number): void {
  removeEntity(world, eid);
  rockets.delete(eid);
}

function flyRockets(game: Game): void {
  const { x, y, rotation } = game.collisions.Transform;
  for (const [eid, velocity] of game.rockets) {
    velocity.dy += ROCKET.gravity;
    x[eid] += velocity.dx;
    y[eid] += velocity.dy;
    rotation[eid] = rotationAlong(velocity);
    if (y[eid] > WORLD.height) removeRocket(game, eid);
  }
}

/** A gem that is buried starts its sweep inside the ground, at fraction 0, so it stays until it is dug out. */
function dropGems({ world, collisions }: Game): void {
  for (const gem of query(world, [Gem])) {
    const hit = collisions.sweep(gem, GEM_FALL, { layers: Layer.ground | Layer.debris });
    collisions.Transform.y[gem] += GEM_FALL.dy * (hit?.fraction ?? 1);
  }
}

function explode(game: Game, { x, y }: Point): void {
  game.effects.blasts.push({ x, y, radius: 1.3 * BLAST_RADIUS, age: 0 });
  carve(game, { x, y });
}

export function stepGame(game: Game, controls: Controls): void {
  const { world, collisions, effects, random } = game;
  game.time++;
  game.contacts = game.contacts.filter(({ until }) => until >= game.time);
  ageEffects(effects);
  aim(game, controls);
  flyRockets(game);
  if (controls.fire && game.time >= game.loadedAt) launchRocket(game);

  collisions.step(world);

  const bursts: Contact[] = [];
  for (const { self: rocket, other } of collisions.begun(Rocket)) {
    const contact = collisions.contact(rocket, other);
    if (contact) bursts.push(contact);
    removeRocket(game, rocket);
  }
  for (const { other: gem } of collisions.colliding(Walker, Gem)) {
    addSparks(effects, { ...positionOf(game, gem), normalX: 0, normalY: -1 }, 20, random);
    removeEntity(world, gem);
  }
  // A sweep knows only the entities that the step saw, so pieces fall before a blast can make new ones.
  dropPieces(game);
  dropGems(game);
  walk(game, controls);
  for (const contact of bursts) {
    addSparks(effects, contact, 30, random);
    explode(game, contact);
    game.contacts.push({ contact, until: game.time + CONTACT_STEPS });
  }
}
