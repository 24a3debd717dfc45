import { query } from "bitecs";
import { boundsOverlap, containsPoint, distance } from "hitmask/core";
import { expect, test } from "vitest";
import { createGame, Enemy, Shot } from "../src/scenes/shooter/game";
import { mayTapToRestart, stepGame } from "../src/scenes/shooter/rules";
import { ENEMIES, Kind, spawnEnemy, spawnShip, spawnShot } from "../src/scenes/shooter/spawn";
import { sheet } from "./support/sheet";

const ARENA = { x: -500, y: -400, width: 1000, height: 800 };

function play(game, steps, controls = {}) {
  for (let step = 0; step < steps; step++) stepGame(game, ARENA, controls);
}

function park(game, kind, x, y) {
  const eid = spawnEnemy(game, kind, { x, y });
  for (const column of Object.values(game.Velocity)) column[eid] = 0;
  return eid;
}

/** A ship at (0, 0) that faces up, with no shield. A pebble in a corner keeps the next wave away. */
function range() {
  const game = createGame(sheet, 1);
  spawnShip(game);
  game.shieldedUntil = 0;
  park(game, Kind.pebble, 450, 350);
  return game;
}

const kinds = (game) => Array.from(query(game.world, [Enemy]), (eid) => game.Hull.kind[eid]).sort();

test("a rock that is shot to bits scores, and splits in two", () => {
  const game = range();
  park(game, Kind.rock, 0, -200);
  for (let step = 0; step < 60 && game.score === 0; step++) play(game, 1, { fire: true });
  expect(game.score).toBe(ENEMIES[Kind.rock].points);
  expect(kinds(game)).toEqual([Kind.pebble, Kind.pebble, Kind.pebble]);
});

test("a bolt that passes two pebbles in one step hits the nearer, and sparks on its edge", () => {
  const game = range();
  const far = park(game, Kind.pebble, 0, -250);
  park(game, Kind.pebble, 0, -150);
  const bolt = spawnShot(game, "bolt", game.ship);
  game.collisions.step(game.world);
  game.Velocity.dy[bolt] = -350;
  play(game, 1);
  expect(game.score).toBe(ENEMIES[Kind.pebble].points);
  expect(game.collisions.queryPoint(0, -250)).toEqual([far]);
  expect(game.effects.sparks.length).toBeGreaterThan(0);
  for (const { y } of game.effects.sparks) expect(Math.abs(y + 135)).toBeLessThan(8);
});

test("bolts pass through their own ship, and end at the arena's edge", () => {
  const game = range();
  play(game, 20, { fire: true });
  expect(query(game.world, [Shot]).length).toBeGreaterThan(0);
  play(game, 30);
  expect([game.lives, query(game.world, [Shot]).length]).toEqual([3, 0]);
});

test("the laser stops at the first solid pixel, in the step that it is fired", () => {
  const game = range();
  const rock = park(game, Kind.rock, 0, -300);
  play(game, 1, { laser: true });
  const end = game.beam.y + game.beam.dy;
  expect(containsPoint(game.collisions.placed(rock), 0, end - 0.01)).toBe(true);
  expect(containsPoint(game.collisions.placed(rock), 0, end + 0.01)).toBe(false);
  expect(game.Hull.health[rock]).toBeLessThan(ENEMIES[Kind.rock].health);
});

test("a laser that is held runs empty, recharges, and fires again in a long burst", () => {
  const game = range();
  const bursts = Array.from({ length: 400 }, () => {
    play(game, 1, { laser: true });
    return game.beam ? "#" : " ";
  });
  expect(bursts.join("")).toMatch(/^#{120,121} {90,91}#{36,37} {90,91}#/);
});

test("a tap restarts only once Game over has stood for two seconds", () => {
  const game = range();
  game.lives = 1;
  expect(mayTapToRestart(game)).toBe(false);
  park(game, Kind.rock, 0, 0);
  play(game, 120);
  expect([game.ship, mayTapToRestart(game)]).toEqual([null, false]);
  play(game, 1);
  expect(mayTapToRestart(game)).toBe(true);
});

test("a pebble inside the ship's box, beside its nose, costs nothing", () => {
  const game = range();
  const pebble = park(game, Kind.pebble, 28, -42);
  play(game, 1);
  const [ship, near] = [game.ship, pebble].map((eid) => game.collisions.placed(eid));
  expect(boundsOverlap(ship, near)).toBe(true);
  expect(distance(ship, near)).toBeGreaterThan(0);
  expect(game.lives).toBe(3);
});

test("a crash costs one life, the shield gives a rest, and the third ends the game", () => {
  const game = range();
  park(game, Kind.rock, 0, 0);
  park(game, Kind.rock, 5, 5);
  play(game, 100);
  expect(game.lives).toBe(2);
  play(game, 300);
  expect([game.lives, game.ship]).toEqual([0, null]);
});

test("a rock that wraps round the arena is not hit on the way", () => {
  const game = range();
  const rock = park(game, Kind.pebble, 549, -120);
  game.Velocity.dx[rock] = 0.3;
  play(game, 5, { fire: true });
  expect(game.collisions.Transform.x[rock]).toBeLessThan(-500);
  expect(game.score).toBe(0);
});

test("a pilot that cannot be hurt clears a wave, and the next one comes", () => {
  const game = createGame(sheet, 2);
  spawnShip(game);
  game.shieldedUntil = Infinity;
  play(game, 4000, { turn: 0.3, fire: true, laser: true });
  expect(game.wave).toBeGreaterThan(1);
});
