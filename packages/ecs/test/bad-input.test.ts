import { $internal, addComponents, addEntity, asBuffer, createWorld, Not, observe, onAdd, removeEntity } from "bitecs";
import { createCollisionSystem } from "hitmask/ecs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { rowsOf } from "../../core/test/support/model";
import { shape } from "../../core/test/support/scenes";
import { Begin, createGame, createTouchingPair, End, pairsOf, Stay } from "./support/game";

describe("a bad entity", () => {
  test.each([
    ["Transform", "x", 1e20],
    ["Transform", "x", Number.NaN],
    ["Transform", "x", Number.POSITIVE_INFINITY],
    ["Transform", "y", -1.1e9],
    ["Transform", "rotation", 2e6],
    ["Transform", "scaleX", -2e6],
    ["Transform", "scaleY", Number.NaN],
    ["Sprite", "sheet", 7],
    ["Sprite", "frame", 9],
  ])("with %s.%s %d sits out beside a healthy pair, and is reported once", (component, field, value) => {
    const { spawn, step, reports } = createGame();
    for (const values of [{}, { [field]: value }, {}]) spawn(values);
    expect([step(), step()]).toEqual([[[1, 3, Begin, 0]], [[1, 3, Stay, 0]]]);
    expect(reports).toEqual([[2, expect.stringContaining(`Entity 2 has ${component}.${field} ${value}, but`)]]);
  });

  test("ends its pairs as if removed, and is reported again only after it has recovered", () => {
    const { system, step, reports } = createTouchingPair();
    const stepWithFrame = (frame) => {
      system.Sprite.frame[2] = frame;
      return step();
    };
    expect(stepWithFrame(9)).toEqual([[1, 2, End, 2]]);
    expect([...system.ended(system.Sprite, system.Sprite)]).toMatchObject([{ other: 2, otherRemoved: true }]);
    expect([8, 0, 7].map(stepWithFrame)).toEqual([[], [[1, 2, Begin, 0]], [[1, 2, End, 2]]]);
    expect(reports.map(([, message]) => message)).toEqual([
      "Entity 2 has Sprite.frame 9, but sheet 0 has 1 frame (0). It will not collide until that is fixed.",
      expect.stringContaining("Sprite.frame 7"),
    ]);
  });

  test("is one whose sheet was removed from the store", () => {
    const { masks, step, reports } = createTouchingPair();
    masks.remove(0);
    expect(step()).toEqual([[1, 2, End, 3]]);
    expect(reports).toEqual([1, 2].map((eid) => [eid, expect.stringContaining("that sheet was removed")]));
  });

  test("is one beyond the capacity", () => {
    const { world, system, step, reports } = createTouchingPair({ capacity: 2 });
    addComponents(world, addEntity(world), system.Transform, system.Sprite, system.Collider);
    expect(step()).toEqual([[1, 2, Stay, 0]]);
    expect(reports).toEqual([[3, expect.stringMatching(/^Entity 3 .* too short for the id 3\. Raise capacity\./)]]);
  });

  test.each([
    ["x", undefined, "columns.x undefined, but it must be a number"],
    ["x", "3", 'columns.x "3"'],
    ["frame", 0.5, "columns.frame 0.5, but it must be an integer"],
    ["layer", 2 ** 32, "columns.layer 4294967296"],
    ["flipX", null, "columns.flipX null"],
  ])("is one whose own %s is %o", (name, cell, message) => {
    const Body = { [name]: [0, 0, cell] };
    const { world, system, step, reports } = createGame({ query: [Body], columns: Body });
    for (const eid of [addEntity(world), addEntity(world)]) addComponents(world, eid, Body);
    step();
    expect([system.stats.colliders, reports]).toEqual([1, [[2, expect.stringContaining(`Entity 2 has ${message}`)]]]);
  });

  test("is not one that is merely flat or empty", () => {
    const { spawn, step, reports } = createGame();
    for (const values of [{}, { scale: 0 }, { shape: shape(".") }]) spawn(values);
    expect([step(), reports]).toEqual([[], []]);
  });

  test("that takes the id of another is reported too", () => {
    const { world, spawn, step, reports } = createGame();
    for (const frame of [8, 9]) {
      spawn({ frame });
      step();
      removeEntity(world, 1);
    }
    expect(reports).toEqual([8, 9].map((frame) => [1, expect.stringContaining(`frame ${frame}`)]));
  });

  test("goes to console.error by default", () => {
    const spy = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => spy.mockRestore());
    const { spawn, step } = createGame({ onInvalid: undefined });
    spawn({ frame: 9 });
    step();
    expect(spy.mock.calls).toEqual([[expect.any(RangeError)]]);
  });
});

describe("callbacks", () => {
  test("run after the step has finished", () => {
    const seen = [];
    const { system, spawn, step } = createGame({ onInvalid: () => seen.push(pairsOf(system.begun())) });
    for (const frame of [9, 0, 0]) spawn({ frame });
    step();
    expect(seen).toEqual([[[2, 3]]]);
  });

  test("hear nothing of an entity that an earlier one removed", () => {
    const told = [];
    const onInvalid = (_, eid) => [told.push(eid), removeEntity(world, 2)];
    const { world, spawn, step } = createGame({ onInvalid });
    for (let i = 0; i < 3; i++) spawn({ frame: 9 });
    step();
    expect(told).toEqual([1, 3]);
  });

  test("may throw, and no report or event is lost", () => {
    const { system, spawn, step } = createGame({
      onInvalid(error) {
        throw error;
      },
    });
    for (const frame of [9, 9, 0, 0]) spawn({ frame });
    expect(step).toThrow("Entity 1");
    expect(rowsOf(system.events)).toEqual([[3, 4, Begin, 0]]);
    expect(step).toThrow("Entity 2");
    expect(step()).toEqual([[3, 4, Stay, 0]]);
  });

  test("may not step", () => {
    const tag = {};
    const { world, spawn, step } = createGame({ tag, onInvalid: () => step() });
    spawn({ frame: 9 });
    expect(step).toThrow("step was called from inside a step");
    observe(world, onAdd(tag), step);
    spawn();
    spawn();
    expect(step).toThrow("step was called from inside a step");
  });
});

test("an entity that is bad only in a step over maxPairs is still reported", () => {
  const { system, spawn, step, reports } = createGame({ maxPairs: 0 });
  const [bad] = [spawn({ x: Number.NaN }), spawn(), spawn()];
  expect(step).toThrow(/maxPairs/);
  system.Transform.x.set([0, 10, 20, 30]);
  expect(step()).toEqual([]);
  expect(reports).toEqual([[bad, expect.stringContaining("Transform.x NaN")]]);
});

test("a step over maxPairs throws and loses nothing", () => {
  const Coin = {};
  const { world, system, spawn, step } = createGame({ maxPairs: 2 });
  for (const x of [0, 0, 5]) spawn({ x });
  const coin = spawn({ x: 5 }, Coin);
  const before = step();
  removeEntity(world, coin);
  const crowder = spawn();
  expect(step).toThrow(/maxPairs \(2\)/);
  expect([rowsOf(system.events), pairsOf(system.begun())]).toEqual([before, [[1, 2]]]);
  system.Transform.x[crowder] = 5;
  expect(step()).toEqual([
    [1, 2, Stay, 0],
    [3, 4, End, 2],
    [3, 4, Begin, 0],
  ]);
  expect(pairsOf(system.ended(Coin))).toEqual([[4, 3]]);
});

test.each([
  ["queryPoint", [Number.NaN, 0]],
  ["queryRect", [{ x: 0, y: 0, width: Number.POSITIVE_INFINITY, height: 1 }]],
  ["placed", [-1]],
  ["placed", [2 ** 24 + 1]],
  ["touching", [1, 0.5]],
])("%s refuses %o", (name, args) => {
  expect(() => createTouchingPair().system[name](...args)).toThrow(RangeError);
});

test.each([
  [{ masks: undefined }, "masks is undefined"],
  [{ capacity: -1 }, "capacity is -1"],
  [{ components: {} }, "components is an object, but must be the Transform, Sprite and Collider"],
  [{ query: [] }, "query must be an array"],
  [{ query: [{}, undefined] }, "query must be an array"],
  [{ query: [{}, asBuffer] }, "query must be an array"],
  [{ columns: "x" }, 'columns is "x"'],
  [{ columns: { angle: [] } }, 'There is no column named "angle"'],
  [{ columns: { x: 5 } }, "columns.x is 5"],
  [{ angleUnit: "turns" }, 'angleUnit is "turns"'],
  [{ tag: Not({}) }, "tag is a query operator"],
  [{ onInvalid: "log" }, 'onInvalid is "log"'],
  [{ cellSize: 0 }, "cellSize is 0"],
  [{ maxPairs: -1 }, "maxPairs is -1"],
])("the options %o are refused before the world is touched", (options, message) => {
  const world = createWorld();
  expect(() => createGame(options, world)).toThrow(message);
  expect(world[$internal].componentCount).toBe(0);
});

test("a system needs a world and options", () => {
  expect(() => createGame({}, {})).toThrow("must be a bitECS world");
  expect(() => createCollisionSystem(createWorld())).toThrow("options is undefined");
});
