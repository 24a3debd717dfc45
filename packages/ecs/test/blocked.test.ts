// Who bumped into whom.
import { addEntity, removeEntity } from "bitecs";
import { expect, test } from "vitest";
import { block } from "../../core/test/support/scenes";
import { createGame, pairsOf } from "./support/game";

const [Hero, Foe] = [{}, {}];

/** A hero between two foes, and a move that bumps into the one on that side. */
function alley() {
  const game = createGame();
  const [left, hero, right] = [Foe, Hero, Foe].map((kind, i) => game.spawn({ shape: block(4, 4), x: 10 * i }, kind));
  const bump = (side) => game.system.move(hero, { dx: 20 * side, dy: 0 }, { maxSlope: 0 });
  return { ...game, left, hero, right, bump };
}

test("a hero who walks into a foe has no event, and is listed once, for one step", () => {
  const { system, step, hero, right, bump } = alley();
  bump(1);
  bump(1);
  expect([...system.blocked()]).toEqual([]);
  expect(step()).toEqual([]);
  expect([...system.blocked(Hero, Foe)]).toEqual([{ self: hero, other: right, normalX: -1, normalY: 0 }]);
  expect([...system.blocked(Foe, Hero)]).toEqual([{ self: right, other: hero, normalX: 1, normalY: 0 }]);
  expect([...system.blocked(Foe, Foe)]).toEqual([]);
  step();
  expect([...system.blocked()]).toEqual([]);
});

test("a pair is skipped once either has left, though another has its id, but not for a teleport", () => {
  const { world, system, step, left, hero, right, bump } = alley();
  bump(-1);
  bump(1);
  removeEntity(world, left);
  expect(system.attach(addEntity(world, Foe), { x: 99 })).toBe(left);
  system.teleport(hero);
  step();
  expect(pairsOf(system.blocked(Hero))).toEqual([[hero, right]]);
  removeEntity(world, right);
  expect(pairsOf(system.blocked(Hero))).toEqual([]);
});

test("a snapshot holds the pairs of the last step, and those since", () => {
  const { system, step, left, hero, right, bump } = alley();
  bump(-1);
  step();
  bump(1);
  const snapshot = system.snapshot();
  step();
  step();
  system.restore(snapshot);
  expect(pairsOf(system.blocked(Hero))).toEqual([[hero, left]]);
  step();
  expect(pairsOf(system.blocked(Hero))).toEqual([[hero, right]]);
});

test("no pair is lost in a long time without a step", () => {
  const { system, step, left, hero, right, bump } = alley();
  step();
  bump(-1);
  for (let i = 0; i < 9000; i++) bump(1);
  step();
  expect(pairsOf(system.blocked(Hero))).toEqual([
    [hero, left],
    [hero, right],
  ]);
});

test("a step inside the loop throws", () => {
  const { system, step, bump } = alley();
  bump(-1);
  bump(1);
  step();
  expect(() => Array.from(system.blocked(), step)).toThrow(/stepped inside a loop/);
});
