import { readFileSync } from "node:fs";
import { query } from "bitecs";
import { connectedParts, countPixels, createMask, encodeMask, fillRect, getPixel, overlaps, place } from "hitmask/core";
import { expect, test } from "vitest";
import { createRandom } from "../src/random";
import { createGame, Gem, positionOf } from "../src/scenes/terrain/game";
import { carve, loosen } from "../src/scenes/terrain/ground";
import { BEDROCK, createLevel, START, WORLD } from "../src/scenes/terrain/level";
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

/** As the Load button does. */
function load(text) {
  const game = createGame(sheet, readSave(text));
  loosen(game);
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

test("each part of a piece that is split in flight falls until it lands", () => {
  // The left end has a pillar under it, and the right end only the floor.
  const game = yard([
    [300, 300, 400, 20],
    [300, 500, 50, 300],
  ]);
  loosen(game);
  play(game, 10);
  carve(game, { x: 500, y: [...game.pieces][0].y + 10 });
  play(game, 90);
  expect(game.falls.map(({ y, fromY }) => [fromY, y])).toEqual([
    [300, 480],
    [300, FLOOR - 20],
  ]);
  expect(connectedParts(game.ground)).toHaveLength(1);
});

test("a piece that is saved as it slides past a wall lands where it would have", () => {
  const game = yard([
    [300, 300, 100, 20],
    [400, 400, 50, 400],
  ]);
  loosen(game);
  play(game, 30);
  expect([...game.pieces][0].y).toBeGreaterThan(400);
  const loaded = load(writeSave(game));
  play(loaded, 60);
  expect(loaded.falls.map(({ x, y }) => [x, y])).toEqual([[300, FLOOR - 20]]);
});

test("a save keeps the ground, what is falling, the walker and the gems", () => {
  const game = felledTable();
  play(game, 10);
  const loaded = load(writeSave(game));
  for (const each of [game, loaded]) play(each, 5);
  expect([loaded.pieces.size, writeSave(loaded)]).toEqual([1, writeSave(game)]);

  const level = createLevel();
  const restored = readSave(writeSave(createGame(sheet, level)));
  expect(encodeMask(restored.ground)).toEqual(encodeMask(level.ground));
  expect([restored.walker, restored.gems]).toEqual([level.walker, level.gems]);
});

test.each([
  ["cut short", (save) => JSON.stringify(save).slice(0, 40), /JSON/],
  ["with its ground cut", (save) => JSON.stringify({ ...save, ground: save.ground.slice(0, 24) }), /bytes/],
  [
    "with a piece astray",
    (save) => JSON.stringify({ ...save, pieces: [{ mask: save.ground, x: 0, y: 0, fromY: 0 }] }),
    /piece/,
  ],
  ["with no walker", (save) => JSON.stringify({ ...save, walker: null }), /walker/],
  ["with a gem astray", (save) => JSON.stringify({ ...save, gems: [{ x: 1e99, y: 0 }] }), /gem/],
])("a save %s is refused", (_, damage, message) => {
  expect(() => readSave(damage(JSON.parse(writeSave(yard()))))).toThrow(message);
});

test("a game that would not load again is not written", () => {
  const game = yard([], [{ x: 500, y: 700 }]);
  game.collisions.Transform.x[query(game.world, [Gem])[0]] = -50;
  expect(() => writeSave(game)).toThrow(/gem/);
});

/** Written by the Save button of release 0.1.0 (219ed1d), whose panel showed 552,540 ground pixels and one falling piece. */
const RELEASED_SAVE = readFileSync(new URL("fixtures/terrain-0.1.0.save", import.meta.url), "utf8");

test("a save of release 0.1.0 opens whole, and plays on", () => {
  const level = readSave(RELEASED_SAVE);
  expect([level.walker, level.gems]).toEqual([{ x: 370, y: 512 }, JSON.parse(RELEASED_SAVE).gems]);
  const pixels = countPixels(level.ground);
  const game = createGame(sheet, level);
  loosen(game);
  expect([countPixels(game.ground), game.pieces.size]).toEqual([552_540, 1]);
  play(game, 60);
  expect([game.pieces.size, game.walker.grounded, countPixels(game.ground)]).toEqual([0, true, pixels]);
});

test("a save of the next release opens whole, and plays on", () => {
  // Written by `writeSave` of 2627171, in a game with 551,370 ground pixels, one fallen piece and one falling.
  const text = readFileSync(new URL("fixtures/terrain-2627171.save", import.meta.url), "utf8");
  const { ground, walker, gems, falls } = readSave(text);
  const saved = JSON.parse(text);
  expect([walker, gems, falls.length]).toEqual([saved.walker, saved.gems, 2]);
  const game = load(text);
  expect([countPixels(game.ground), game.pieces.size]).toEqual([551_370, 1]);
  play(game, 60);
  expect([game.pieces.size, countPixels(game.ground)]).toEqual([0, countPixels(ground)]);
});

test("a walker that had left the world when release 0.1.0 saved it comes back at the start", () => {
  const lost = JSON.stringify({ ...JSON.parse(RELEASED_SAVE), walker: { x: -10, y: 52_000 } });
  expect(readSave(lost).walker).toEqual(START);
});

/** Plays, and checks at each step that the walker is in the world and not in the ground. */
function playSafely(game, steps, controls) {
  for (let step = 0; step < steps; step++) {
    stepGame(game, controls);
    const { x, y } = walkerOf(game);
    const isInWorld = x > 9.99 && x < WORLD.width - 9.99 && y < BEDROCK.y - 21.99;
    const isBuried = overlaps(game.collisions.placed(game.walker.eid), place(game.ground));
    if (!isInWorld || isBuried) expect.fail(`At step ${game.time} the walker is at ${x}, ${y}. Buried: ${isBuried}.`);
  }
}

test.each([
  ["beside the left wall", 10],
  ["in the open", 800],
  ["beside the right wall", WORLD.width - 10],
])("a slab that falls on a walker on the bedrock, %s, leaves it free where it stood", (_, x) => {
  const ground = createMask(WORLD.width, WORLD.height, { originX: 0, originY: 0 });
  for (const rect of [BEDROCK, { x: x - 200, y: 500, width: 400, height: 60 }]) fillRect(ground, rect, true);
  const game = createGame(sheet, { ground, walker: { x, y: BEDROCK.y - 22 }, gems: [] });
  loosen(game);
  playSafely(game, 90, {});
  expect([game.pieces.size, game.walker.grounded]).toEqual([0, true]);
  expect(Math.abs(walkerOf(game).x - x)).toBeLessThan(20);
});

test.each([-0.1, -0.3])("walking left and firing at %f radians keeps the walker in the world", (aim) => {
  const game = createGame(sheet, createLevel());
  game.walker.aim = aim;
  playSafely(game, 500, { walk: -1, fire: true });
  expect(walkerOf(game).x).toBeLessThan(100);
});

test("in minutes of wild play the walker stays in the world, and every save loads as it was", () => {
  const random = createRandom(Number(process.env.SEED ?? 1));
  let game = createGame(sheet, createLevel());
  expect(connectedParts(game.ground)).toHaveLength(1);
  for (let bout = 0; bout < 8; bout++) {
    const heading = Math.sign(random(-1, 1));
    for (let turn = 0; turn < 20; turn++) {
      const { x, y } = walkerOf(game);
      const target = { x: x + heading * random(-30, 100), y: y + random(-70, 70) };
      playSafely(game, 45, { walk: random(0, 1) < 0.8 ? heading : 0, jump: random(0, 1) < 0.3, target, fire: true });
    }
    expect(connectedParts(game.ground), "nothing hangs in the air").toHaveLength(1);
    const text = writeSave(game);
    game = createGame(sheet, readSave(text));
    const { walker, ...rest } = JSON.parse(text);
    expect(JSON.parse(writeSave(game))).toEqual({
      ...rest,
      walker: { x: expect.closeTo(walker.x, 6), y: expect.closeTo(walker.y, 6) },
    });
    loosen(game);
  }
  expect(game.falls.length).toBeGreaterThan(5);
});
