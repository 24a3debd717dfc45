import { bounds, overlaps, place } from "hitmask/core";
import { beforeAll, expect, test } from "vitest";
import { createRandom } from "../src/random";
import { BODY, isGone, Layer, SWORD } from "../src/scenes/platformer/game";
import { WORLD } from "../src/scenes/platformer/map";
import { newGame, playThrough } from "./support/platformer";

/** All that a step leaves behind, in the game and in the space. */
function bitsOf({ table, state, space }) {
  const { count, a, b, phase, fraction } = space.events;
  const events = [a, b, phase, fraction].map((column) => [...column.slice(0, count)]);
  const matrices = [...table.x.keys()].map((id) => space.placed(id)?.matrix);
  const cells = Object.values(table).map((column) => Buffer.from(column.buffer).toString("base64"));
  return JSON.stringify([state, cells, events, matrices]);
}

const script = newGame();
beforeAll(() => playThrough(script), 120_000);

test("the level can be won", () => {
  expect(script.state.outcome).toBe("won");
  expect(isGone(script.game, script.idsOf("bramble")[0])).toBe(true);
  expect(script.idsOf("coin").some((id) => isGone(script.game, id))).toBe(true);
});

test("the hero keeps its feet on the slopes, up and down", () => {
  for (const [from, run] of [
    [[200, 384], 1],
    [[600, 384], -1],
    [[322, 320], -1],
    [[478, 320], 1],
  ]) {
    const { state, hero, hold } = newGame(from);
    for (let step = 0; step < 46; step++) {
      hold(1, { run });
      expect(state.groundId).not.toBeNull();
    }
    expect(hero().x).toBeCloseTo(from[0] + run * 46 * 2.6, 1);
    expect(Math.abs(hero().y - from[1])).toBeGreaterThan(50);
  }
});

test.each([1, 3, 200])("a press of %i steps drops the hero by one shelf, and a jump goes up through it", (steps) => {
  const { hero, hold } = newGame([1550, 160]);
  hold(2);
  hold(steps, { drop: true });
  hold(30);
  expect(hero().y).toBeCloseTo(256, 1);
  hold(steps, { drop: true });
  hold(40);
  expect(hero().y).toBeCloseTo(384, 1);

  const climber = newGame([1040, 320]);
  climber.hold(2);
  climber.hold(20, { jump: true });
  climber.hold(20);
  expect(climber.hero().y).toBeCloseTo(256, 1);
});

test("a hero who walks onto a shelf with the key held drops through that one", () => {
  const { hero, hold } = newGame([1480, 160]);
  hold(2);
  hold(120, { run: 1, drop: true });
  expect(hero().y).toBeCloseTo(256, 1);
});

test("a jump straight up, at any point of the lift's way, comes down where it began", () => {
  const { table, state, hero, idsOf, hold, until } = newGame([1215, 192]);
  const [lift] = idsOf("lift");
  table.goneAt[idsOf("bat")[0]] = 0;
  hold(2);
  while (state.time < 720) {
    hold(1, { jump: true });
    until(({ on }) => on === "lift", { jump: state.time % 3 > 0 });
    expect(hero().x - table.x[lift]).toBeCloseTo(25, 1);
    hold(2);
  }
});

test("the lift carries the hero there and back", () => {
  const { hero, hold } = newGame([1190, 192]);
  hold(180, { strike: true });
  expect(hero()).toEqual({ x: expect.closeTo(1370, 1), y: expect.closeTo(160, 1), on: "lift" });
  hold(180);
  expect(hero()).toEqual({ x: expect.closeTo(1190, 1), y: expect.closeTo(192, 1), on: "lift" });
});

test("the crate is pushed onto the lift, rides it across, and lifts the hero to the highest coin", () => {
  const { game, table, state, hero, idsOf, hold, until } = newGame([1080, 192]);
  const [[crate], [lift], coin] = [idsOf("crate"), idsOf("lift"), idsOf("coin").at(-1)];
  table.goneAt[idsOf("bat")[0]] = 0;
  until(() => state.time === 345);
  until(() => table.x[crate] > 1190, { run: 1 });
  hold(2);
  const seat = table.x[crate] - table.x[lift];
  until(() => table.x[lift] === 1370);
  expect([table.x[crate] - 1370, table.y[crate]]).toEqual([expect.closeTo(seat, -0.6), expect.closeTo(160, 1)]);

  until(() => table.x[crate] > table.x[coin], { run: 1 });
  hold(8, { jump: true });
  until(({ x }) => x > table.x[crate] - 2, { run: 1 });
  until(({ on }) => on === "crate");
  expect(hero().y).toBeCloseTo(134, 1);
  hold(30, { jump: true });
  expect(isGone(game, coin)).toBe(true);

  const without = newGame([table.x[coin], 160]);
  without.hold(100, { jump: true });
  expect(isGone(without.game, coin)).toBe(false);
});

test("a hero on the crate rides the lift with it", () => {
  const { game, table, hero, idsOf, hold } = newGame([1190, 166]);
  const [crate] = idsOf("crate");
  table.goneAt[idsOf("bat")[0]] = 0;
  table.x[crate] = 1190;
  game.space.teleport(crate);
  hold(180);
  expect(hero()).toEqual({ x: expect.closeTo(1370, 0), y: expect.closeTo(134, 1), on: "crate" });
  hold(180);
  expect(hero()).toEqual({ x: expect.closeTo(1190, 0), y: expect.closeTo(166, 1), on: "crate" });
});

test("a crate that misses the lift falls into the pit, and a rewind brings it back", () => {
  const { table, state, history, idsOf, hold, until } = newGame([1080, 192]);
  const [crate] = idsOf("crate");
  hold(120);
  until(() => table.y[crate] > 192, { run: 1 });
  hold(60);
  expect([table.y[crate], state.outcome]).toEqual([expect.closeTo(352, 1), "playing"]);
  while (history.length > 0) history.rewind();
  expect([table.x[crate], table.y[crate], table.fall[crate]]).toEqual([1124, 192, 0]);
});

test.each([-1, 1])("the seesaw sinks on side %i under the hero, who stays on it", (side) => {
  const { table, hero, idsOf, hold } = newGame([752 + side * 60, 378]);
  hold(120);
  expect(table.rotation[idsOf("seesaw")[0]]).toBe(side * 0.36);
  expect(hero().on).toBe("seesaw");
  expect(hero().y).toBeGreaterThan(390);
});

test("a press crushes a hero under it, and spares one beside it", () => {
  const [under, beside] = [newGame([1664, 384]), newGame([1620, 384])];
  for (const { hold } of [under, beside]) hold(130);
  expect([under.state.outcome, beside.state.outcome]).toEqual(["crushed", "playing"]);
  expect(under.hero().y).toBeCloseTo(384, 1);
});

test("a slime hurts, and a bramble blocks, a hero who does not strike", () => {
  const [atSlime, atBramble] = [newGame(), newGame([1835, 384])];
  for (const { hold } of [atSlime, atBramble]) hold(200, { run: 1 });
  expect([atSlime.state.outcome, atBramble.state.outcome]).toEqual(["hurt", "playing"]);
  expect(atBramble.hero().x).toBeLessThan(1872);
});

test.each([-1, 1])("facing %i, the sword cuts what lies between two of its positions", (facing) => {
  const { game, table, idsOf, hold } = newGame();
  hold(1, { run: facing });
  // A coin made cuttable is a small target that stays where it is put.
  const [target] = idsOf("coin");
  table.x[target] = table.x[BODY] + facing * 36;
  table.y[target] = table.y[BODY] - 38;
  table.layer[target] = Layer.cuttable;
  table.collidesWith[target] = Layer.sword;
  hold(3, { strike: true });
  const where = place(game.space.placed(target).mask, { x: table.x[target], y: table.y[target] });
  expect(overlaps(game.space.placed(SWORD), where)).toBe(false);
  hold(1);
  expect(overlaps(game.space.placed(SWORD), where)).toBe(false);
  expect(isGone(game, target)).toBe(true);
});

test("rewinding passes through the same bits, and so does playing on", () => {
  const { game, state, history } = newGame(undefined, 30);
  const seen = [bitsOf(game)];
  for (const controls of script.played) {
    history.advance(controls);
    seen.push(bitsOf(game));
    if (state.time % 45 !== 0) continue;

    const now = state.time;
    while (history.length > 0) {
      history.rewind();
      expect(bitsOf(game)).toBe(seen[state.time]);
    }
    expect(state.time).toBe(now - 30);
    while (state.time < now) {
      history.advance(script.played[state.time]);
      expect(bitsOf(game)).toBe(seen[state.time]);
    }
  }
  expect(state.outcome).toBe("won");
});

test("a crush is taken back however long the player waits, and play goes another way", () => {
  const { state, history, hero, hold } = newGame([1664, 384]);
  hold(1000);
  expect(state.outcome).toBe("crushed");
  for (let step = 0; step < 1000; step++) history.rewind();
  expect(state).toMatchObject({ time: 0, outcome: "playing" });
  hold(20, { run: -1 });
  hold(200);
  expect(state.outcome).toBe("playing");
  expect(hero().x).toBeCloseTo(1612, 1);
});

test.each([
  ["start", [112, 384]],
  ["seesaw", [752, 378]],
  ["crate", [1090, 192]],
  ["lift", [1190, 192]],
  ["presses", [1728, 384]],
  ["flag", [2190, 320]],
])("random play from the %s keeps the hero in the world, and out of its solids", (_, start) => {
  const random = createRandom(start[0] + Number(process.env.SEED ?? 0));
  const { game, state, history, hero } = newGame(start);
  const chance = (share) => random(0, 1) < share;
  const faults = [];
  let controls = {};
  for (let step = 0; step < 1000; step++) {
    if (chance(0.08)) {
      controls = { run: Math.floor(random(-1, 2)), jump: chance(0.4), drop: chance(0.2), strike: chance(0.4) };
    }
    history.advance(controls);
    const body = game.space.placed(BODY);
    const { x, y, width, height } = bounds(body);
    const inWorld = x >= 0 && y >= 0 && x + width <= WORLD.width && y + height <= WORLD.height;
    const solids = game.space.queryMask(body, { layers: Layer.solid | Layer.crate });
    if (!inWorld || (solids.length > 0 && state.outcome !== "crushed"))
      faults.push({ step, ...hero(), ...state, solids });
    if (state.outcome !== "playing" || chance(0.003)) for (let back = random(1, 90); back > 0; back--) history.rewind();
  }
  expect(faults.slice(0, 3)).toEqual([]);
});
