import { addComponent, Hierarchy, IsA, Not, Or, removeComponent, removeEntity, resetWorld } from "bitecs";
import { describe, expect, test } from "vitest";
import { createGame, createTouchingPair, pairsOf } from "./support/game";

const [Player, Enemy, Bullet, Coin, Water] = [{}, {}, {}, {}, {}];

/** Bullet 1 lies on enemies 2 and 3, which do not touch each other. */
function createDoubleHit() {
  const game = createGame();
  game.spawn({ shape: "###" }, Bullet);
  game.spawn({ x: 0 }, Enemy);
  game.spawn({ x: 2 }, Enemy);
  game.step();
  return game;
}

test("begun, colliding and ended follow the phases", () => {
  const { system, step } = createTouchingPair();
  const counts = () => [system.begun(), system.colliding(), system.ended()].map((loop) => [...loop].length);
  expect([...system.begun()]).toEqual([{ self: 1, other: 2, fraction: 1 }]);
  expect(counts()).toEqual([1, 1, 0]);
  step();
  expect(counts()).toEqual([0, 1, 0]);
  system.Transform.x[2] = 5;
  step();
  expect(counts()).toEqual([0, 0, 1]);
  expect([...system.ended()]).toEqual([{ self: 1, other: 2, fraction: 1, selfRemoved: false, otherRemoved: false }]);
});

test("filters turn each pair, and where both ways fit self is the lower id", () => {
  const { system, spawn, step } = createGame();
  const [enemy, player, another] = [spawn({}, Enemy), spawn({}, Player), spawn({}, Enemy)];
  step();
  const playerFirst = [enemy, another].map((other) => [player, other]);
  expect(pairsOf(system.begun(Player, Enemy))).toEqual(playerFirst);
  expect(pairsOf(system.colliding(Player))).toEqual(playerFirst);
  expect(pairsOf(system.begun(undefined, Player))).toEqual([enemy, another].map((self) => [self, player]));
  expect(pairsOf(system.begun(Enemy, Enemy))).toEqual([[enemy, another]]);
  expect(pairsOf(system.begun(Coin))).toEqual([]);
});

test.each([Not(Enemy), Or(Enemy, Coin), Hierarchy(IsA), null, 3])("the filter %o is refused at the call", (filter) => {
  const { system } = createGame();
  expect(() => system.begun(filter)).toThrow(/The first filter is .*must be one component/);
  expect(() => system.ended(Player, filter)).toThrow(/The second filter/);
});

describe("inside a loop", () => {
  test.each([
    ["is removed", ({ world }) => removeEntity(world, 1)],
    ["loses its Collider", ({ world, system }) => removeComponent(world, 1, system.Collider)],
    ["is removed, and another bullet takes its id", ({ world, spawn }) => [removeEntity(world, 1), spawn({}, Bullet)]],
    ["resets the world", ({ world }) => resetWorld(world)],
    ["disposes the system", ({ system }) => system.dispose()],
  ])("a bullet that %s lands once", (_, land) => {
    const game = createDoubleHit();
    const hit = [];
    for (const { other } of game.system.begun()) {
      hit.push(other);
      land(game);
    }
    expect([hit, game.system.events.count]).toEqual([[2], 2]);
  });

  test("a removal holds for the later loops of the same step", () => {
    const { world, system } = createDoubleHit();
    removeEntity(world, 2);
    expect(pairsOf(system.colliding(Bullet, Enemy))).toEqual([[1, 3]]);
  });

  test("another loop may run", () => {
    const { system } = createDoubleHit();
    expect(Array.from(system.begun(), () => [...system.colliding()].length)).toEqual([2, 2]);
  });

  test("a step throws before the loop can read the wrong events", () => {
    const { system, step } = createDoubleHit();
    expect(() => Array.from(system.begun(), step)).toThrow(/stepped inside a loop/);
  });
});

describe("ended", () => {
  test("does not take a collected coin for water, even when water takes its id", () => {
    const { world, system, spawn, step } = createGame();
    const [coin, player] = [spawn({}, Coin), spawn({}, Player)];
    step();
    removeEntity(world, coin);
    expect(spawn({ x: 50 }, Water)).toBe(coin);
    step();
    expect([...system.ended(Player, Water)]).toEqual([]);
    expect([...system.ended(Player, Coin)]).toEqual([
      { self: player, other: coin, fraction: 1, selfRemoved: false, otherRemoved: true },
    ]);
  });

  test("matches the first holder of an id that was reused twice between steps", () => {
    const { world, system, spawn, step } = createDoubleHit();
    for (const kind of [Coin, Water]) {
      removeEntity(world, 1);
      spawn({ x: 50 }, kind);
    }
    step();
    expect([Bullet, Coin, Water].map((kind) => [...system.ended(kind)].length)).toEqual([2, 0, 0]);
  });

  test("still matches an entity that is removed after the step, and says so", () => {
    const { world, system, step } = createDoubleHit();
    system.Transform.y[1] = 50;
    step();
    const removed = [];
    for (const { self, selfRemoved } of system.ended(Bullet, Enemy)) {
      removed.push(selfRemoved);
      removeEntity(world, self);
    }
    expect(removed).toEqual([false, true]);
  });

  test("matches an entity that stays by the components that it has now", () => {
    const { world, system, step } = createTouchingPair();
    system.Transform.x[2] = 50;
    step();
    addComponent(world, 2, Player);
    expect(pairsOf(system.ended(Player))).toEqual([[2, 1]]);
  });
});
