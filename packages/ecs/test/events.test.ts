import { addComponent, hasComponent, Not, observe, onAdd, query, removeComponent, removeEntity } from "bitecs";
import { setPixel } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { drawMask, shape } from "../../core/test/support/scenes";
import { Begin, createGame, createTouchingPair, End, Stay } from "./support/game";

test("a pair begins, stays and ends", () => {
  const { system, spawn, step } = createGame();
  const [a, b] = [spawn(), spawn({ x: 0.5 })];
  expect([step(), step(), system.touching(b, a)]).toEqual([[[a, b, Begin, 0]], [[a, b, Stay, 0]], true]);
  expect(system.stats).toMatchObject({ colliders: 2, touching: 1 });
  system.Transform.x[b] = 1;
  expect([step(), step(), system.touching(a, b)]).toEqual([[[a, b, End, 0]], [], false]);
});

test.each([
  ["removing the entity", ({ world }) => removeEntity(world, 2), 2],
  ["removing its Collider", ({ world, system }) => removeComponent(world, 2, system.Collider), 2],
  ["a change of layer", ({ system }) => system.Collider.layer.fill(0), 0],
  ["a change of its sheet's masks", ({ masks }) => masks.replace(0, shape(".")), 0],
])("%s gives one End", (_, change, removed) => {
  const game = createTouchingPair();
  change(game);
  expect([game.step(), game.step()]).toEqual([[[1, 2, End, removed]], []]);
});

test("a reused id gives End and then Begin, never Stay", () => {
  const { world, spawn, step } = createTouchingPair();
  removeEntity(world, 1);
  expect(spawn()).toBe(1);
  expect(step()).toEqual([
    [1, 2, End, 1],
    [1, 2, Begin, 0],
  ]);
});

test("a removal of which bitECS tells three times gives one End", () => {
  const { world, system, step } = createTouchingPair();
  removeComponent(world, 2, system.Transform, system.Sprite, system.Collider);
  expect([step(), step()]).toEqual([[[1, 2, End, 2]], []]);
});

test("a pair that shares several cells appears once", () => {
  const { system, spawn, step } = createGame({ cellSize: 16 });
  spawn({ shape: "##/##", x: 15, y: 15 });
  spawn({ shape: "##/##", x: 15, y: 15 });
  expect(step()).toEqual([[1, 2, Begin, 0]]);
  expect(system.queryRect({ x: 0, y: 0, width: 32, height: 32 })).toEqual([1, 2]);
});

test("turning alone refreshes the hash", () => {
  const { system, spawn, step } = createGame();
  const bar = spawn({ shape: "########" });
  spawn({ x: -1, y: 7 });
  expect(step()).toEqual([]);
  system.Transform.rotation[bar] = Math.PI / 2;
  expect(step()).toEqual([[1, 2, Begin, 0]]);
});

test("an edit begins and ends a pair of which neither moves, and queries see it at once", () => {
  const { system, spawn, step } = createGame();
  const bar = shape("....");
  spawn({ shape: bar });
  spawn({ x: 3 });
  expect(step()).toEqual([]);
  setPixel(bar, 3, 0, true);
  expect([system.queryPoint(3, 0), step()]).toEqual([[1, 2], [[1, 2, Begin, 0]]]);
  setPixel(bar, 3, 0, false);
  expect(step()).toEqual([[1, 2, End, 0]]);
});

test("two checkerboards that interleave do not touch", () => {
  const { system, spawn, step } = createGame();
  const board = drawMask(512, 512, (x, y) => (x + y) % 2 === 0);
  spawn({ shape: board });
  spawn({ shape: board, x: 1 });
  expect(step()).toEqual([]);
  system.Transform.x[2] = 1.5;
  expect(step()).toEqual([[1, 2, Begin, 0]]);
});

test("a huge body does not flood the hash", () => {
  const { spawn, step } = createGame({ cellSize: 32 });
  spawn({ scale: 1e6 });
  spawn({ x: 500, y: 500 });
  expect(step()).toEqual([[1, 2, Begin, 0]]);
});

describe("queries", () => {
  test("read the world before the first step, and raise no event by it", () => {
    const { system, spawn, step } = createGame();
    spawn();
    expect(system.queryPoint(0, 0)).toEqual([1]);
    spawn();
    expect([system.queryMask(system.placed(1)), system.events.count]).toEqual([[1, 2], 0]);
    expect(step()).toEqual([[1, 2, Begin, 0]]);
  });

  test("see one that has jumped where it was, a newcomer at once, and none that has left", () => {
    const { world, system, spawn } = createTouchingPair();
    system.Transform.x[1] = 50;
    removeEntity(world, 2);
    expect([system.queryPoint(0, 0), system.placed(1).x, system.placed(2)]).toEqual([[1], 0, null]);
    spawn({ x: 900 });
    expect(system.queryPoint(900, 0)).toEqual([2]);
  });
});

describe("the tag", () => {
  const Touching = {};
  const tagged = (world) => [...query(world, [Touching])].sort();

  test("is on exactly the entities that touch something", () => {
    const { world, system, spawn, step } = createGame({ tag: Touching });
    const [left, , right] = [0, 0.75, 1.5].map((x) => spawn({ x }));
    spawn({ x: 50 }, Touching);
    step();
    expect(tagged(world)).toEqual([1, 2, 3]);
    system.Transform.x[left] = -5;
    removeComponent(world, right, Touching);
    step();
    expect(tagged(world)).toEqual([2, 3]);
    removeComponent(world, right, system.Collider);
    step();
    expect(tagged(world)).toEqual([]);
  });

  test("stays on while a pair stays, and comes back on a reused id", () => {
    const { world, spawn, step } = createTouchingPair({ tag: Touching });
    const added = [];
    observe(world, onAdd(Touching), (eid) => void added.push(eid));
    step();
    removeEntity(world, 2);
    spawn();
    step();
    expect(added).toEqual([2]);
  });

  test("is not given to one who took the id of an entity that an observer removed", () => {
    const { world, spawn, step } = createGame({ tag: Touching });
    spawn();
    spawn();
    observe(world, onAdd(Touching), () => {
      removeEntity(world, 2);
      spawn({ x: 50 });
    });
    step();
    expect([hasComponent(world, 1, Touching), hasComponent(world, 2, Touching)]).toEqual([true, false]);
  });

  test("may be left out of the game's own queries", () => {
    const { world, system, spawn, step } = createTouchingPair({ tag: Touching });
    const free = spawn({ x: 50 });
    addComponent(world, free, Touching);
    step();
    expect(query(world, [system.Collider, Not(Touching)])).toEqual([free]);
  });
});
