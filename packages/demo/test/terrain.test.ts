import { query } from "bitecs";
import { connectedParts, countPixels, createMask, encodeMask, fillRect, getPixel, overlaps, place } from "hitmask/core";
import { expect, test } from "vitest";
import { createRandom } from "../src/random";
import { createGame, Gem, positionOf } from "../src/scenes/terrain/game";
import { carve } from "../src/scenes/terrain/ground";
import { createLevel, WORLD } from "../src/scenes/terrain/level";
import { stepGame } from "../src/scenes/terrain/rules";
import { readSave, writeSave } from "../src/scenes/terrain/save";
import { sheet } from "./support/sheet";

const FLOOR = 800;
const STANDING = FLOOR - 22;

function play(game, steps, controls = {}) {
  for (let step = 0; step < steps; step++) stepGame(game, controls);
}

/** A flat floor with these rectangles on it, and the walker standing at x = 100. */
function yard(rects = [], gems = []) {
  const ground = createMask(WORLD.width, WORLD.height, { originX: 0, originY: 0 });
  for (const [x, y, width, height] of [[0, FLOOR, WORLD.width, 100], ...rects]) {
    fillRect(ground, { x, y, width, height }, true);
  }
  const game = createGame(sheet, { ground, walker: { x: 100, y: STANDING }, gems });
  play(game, 2);
  return game;
}

/** A slab on a stem, cut through by a blast. */
function felledTable() {
  const game = yard([
    [495, 600, 10, 200],
    [450, 580, 100, 20],
  ]);
  carve(game, { x: 500, y: 700 });
  return game;
}

const walkerOf = (game) => positionOf(game, game.walker.eid);

test("the walker climbs a low ledge, stops at a wall, and jumps on top of it", () => {
  const game = yard([
    [150, FLOOR - 6, 400, 6],
    [250, FLOOR - 60, 300, 60],
  ]);
  play(game, 100, { walk: 1 });
  expect(walkerOf(game).x).toBeCloseTo(240, 0);
  expect(walkerOf(game).y).toBeCloseTo(STANDING - 6, 0);
  play(game, 1, { jump: true });
  play(game, 60, { walk: 1 });
  expect(walkerOf(game).y).toBeCloseTo(STANDING - 60, 0);
});

test("a gem is picked up, and does not block the way", () => {
  const game = yard([], [{ x: 150, y: STANDING }]);
  play(game, 50, { walk: 1 });
  expect(query(game.world, [Gem]).length).toBe(0);
  expect(walkerOf(game).x).toBeCloseTo(220, 0);
});

test("a buried gem stays put, and falls once it is dug out", () => {
  const game = yard([], [{ x: 500, y: 830 }]);
  const [gem] = query(game.world, [Gem]);
  expect(positionOf(game, gem).y).toBe(830);
  carve(game, { x: 500, y: 830 });
  play(game, 30);
  expect(positionOf(game, gem).y).toBeGreaterThan(850);
  expect(overlaps(game.collisions.placed(gem), place(game.ground))).toBe(false);
});

test("a rocket bursts on a wall one pixel thick", () => {
  const game = yard([[300, 600, 1, 200]]);
  play(game, 1, { target: { x: 300, y: 700 }, fire: true });
  play(game, 22);
  expect(getPixel(game.ground, 300, 715)).toBe(false);
  expect(game.rockets.size).toBe(0);
});

test("digging down ends on the bedrock", () => {
  const game = yard();
  play(game, 300, { target: { x: 100, y: 2000 }, fire: true });
  expect(walkerOf(game).y).toBeCloseTo(WORLD.height - 16 - 22, 0);
});

test("a piece that is cut loose falls, and becomes ground again with no pixel lost", () => {
  const game = felledTable();
  const [piece] = game.pieces;
  const pixels = countPixels(game.ground) + countPixels(piece.mask);
  play(game, 60);
  expect([game.pieces.size, piece.y]).toEqual([0, 580 + 76]);
  expect(countPixels(game.ground)).toBe(pixels);
  expect(connectedParts(game.ground)).toHaveLength(1);
});

test("a save keeps the ground, what is falling, the walker and the gems", () => {
  const game = felledTable();
  const [piece] = game.pieces;
  expect(countPixels(readSave(writeSave(game)).ground)).toBe(countPixels(game.ground) + countPixels(piece.mask));

  const level = createLevel();
  const restored = readSave(writeSave(createGame(sheet, level)));
  expect(encodeMask(restored.ground)).toEqual(encodeMask(level.ground));
  expect([restored.walker, restored.gems]).toEqual([level.walker, level.gems]);
});

test.each([
  ["cut short", (save) => JSON.stringify(save).slice(0, 40), /JSON/],
  ["with its ground cut", (save) => JSON.stringify({ ...save, ground: save.ground.slice(0, 24) }), /bytes/],
  ["with no walker", (save) => JSON.stringify({ ...save, walker: null }), /walker/],
  ["with a gem astray", (save) => JSON.stringify({ ...save, gems: [{ x: 1e99, y: 0 }] }), /gem/],
])("a save %s is refused", (_, damage, message) => {
  expect(() => readSave(damage(JSON.parse(writeSave(yard()))))).toThrow(message);
});

test("the level starts in one piece, and wild play never leaves the walker inside it", () => {
  const game = createGame(sheet, createLevel());
  expect(connectedParts(game.ground)).toHaveLength(1);
  const random = createRandom(5);
  for (let turn = 0; turn < 25; turn++) {
    const target = { x: random(0, WORLD.width), y: random(0, 700) };
    for (let step = 0; step < 30; step++) {
      stepGame(game, { walk: turn % 5 === 4 ? -1 : 1, jump: turn % 3 === 0, target, fire: true });
      expect(overlaps(game.collisions.placed(game.walker.eid), place(game.ground))).toBe(false);
    }
  }
});
