import { addComponent, addEntity, Not, query, removeComponent, removeEntity } from "bitecs";
import { createContact, createSpaceHit, overlaps, setPixel } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { block, forAllScenes, shape } from "../../core/test/support/scenes";
import { Begin, createGame, End, pairsOf, Stay } from "./support/game";

const near = (value) => expect.closeTo(value, 2);

describe("contact, raycast and sweep", () => {
  test("contact frees the first entity from the second, and is null once one has left", () => {
    const { world, system, spawn } = createGame();
    const [upper, lower] = [0, 1].map((y) => spawn({ shape: "####/####", y }));
    const out = createContact();
    expect(system.contact(upper, lower, out)).toBe(out);
    expect(out).toMatchObject({ x: near(2), y: near(1.5), normalY: near(-1), depth: near(1) });
    expect(system.contact(lower, upper).normalY).toBeCloseTo(1);
    removeEntity(world, lower);
    expect(system.contact(upper, lower)).toBeNull();
  });

  test("a ray finds the nearest entity that passes its filter and has not left", () => {
    const { world, system, spawn, step } = createGame();
    const [far, middle, first] = [spawn({ x: 15, layer: 2 }), spawn({ x: 10 }), spawn({ x: 5 })];
    step();
    const ray = { x: 0, y: 0.5, dx: 20, dy: 0 };
    const out = createSpaceHit();
    expect(system.raycast(ray, {}, out)).toBe(out);
    expect(out).toMatchObject({ id: first, fraction: near(0.25), x: near(5), faceNormalX: -1 });
    expect([{ ignore: first }, { layers: 2 }].map((filter) => system.raycast(ray, filter).id)).toEqual([middle, far]);
    removeEntity(world, first);
    expect(system.raycast(ray).id).toBe(middle);
  });

  test("a sweep meets a thin wall, sees its edit at once, and moves nothing", () => {
    const { system, spawn, step } = createGame();
    const wall = shape("#");
    const [mover, target] = [spawn(), spawn({ shape: wall, x: 10 })];
    step();
    expect(system.sweep(mover, { dx: 20, dy: 0 })).toMatchObject({ id: target, fraction: near(0.45), faceNormalX: -1 });
    setPixel(wall, 0, 0, false);
    expect([system.sweep(mover, { dx: 20, dy: 0 }), system.Transform.x[mover]]).toEqual([null, 0]);
  });

  test("a sweep of an entity that has left, a bad ray and a bad motion throw", () => {
    const { world, system, spawn } = createGame();
    spawn();
    removeEntity(world, spawn());
    expect(() => system.sweep(2, { dx: 1, dy: 0 })).toThrow(RangeError);
    expect(() => system.sweep(1, { dx: Number.NaN, dy: 0 })).toThrow(RangeError);
    expect(() => system.raycast({ x: 0, y: 0, dx: Number.POSITIVE_INFINITY, dy: 0 })).toThrow(RangeError);
  });
});

describe("move", () => {
  test("lands, slides, and writes the position, which queries see at once", () => {
    const { system, spawn, step } = createGame();
    const [floor, player] = [spawn({ shape: block(20, 1), y: 5 }), spawn()];
    expect(system.move(player, { dx: 3, dy: 10 })).toMatchObject({ dx: near(3), dy: near(4), groundId: floor });
    expect([system.Transform.x[player], system.Transform.y[player]]).toEqual([near(3), near(4)]);
    expect([system.queryPoint(3.5, 4.5), step()]).toEqual([[player], []]);
  });

  test("reads the mover afresh, even one that is newer than the last step, and the others as of that step", () => {
    const { system, spawn, step } = createGame();
    const wall = spawn({ shape: block(1, 20), x: 10, y: -10 });
    step();
    system.Transform.x[wall] = 50;
    const player = spawn({ x: 2, scaleX: 3 });
    expect(system.move(player, { dx: 20, dy: 0 })).toMatchObject({ dx: near(5), hits: [{ id: wall }] });
  });

  test("is not blocked by a sensor, which raises its event, nor by an entity that has left", () => {
    const { world, system, spawn, step } = createGame();
    const [player, coin, wall] = [spawn(), spawn({ x: 10, sensor: true }), spawn({ shape: block(1, 9), x: 5, y: -4 })];
    step();
    removeEntity(world, wall);
    expect(system.move(player, { dx: 10, dy: 0 })).toMatchObject({ dx: 10, hits: [] });
    expect(step()).toEqual([[player, coin, Begin, 0]]);
  });

  test("inside a loop over a query that removes entities skips none", () => {
    const { world, system, spawn } = createGame();
    for (let i = 0; i < 6; i++) spawn({ y: 5 * i });
    for (const eid of query(world, [system.Transform])) {
      system.move(eid, { dx: 1, dy: 0 });
      removeEntity(world, eid);
    }
    expect([...system.Transform.x.subarray(1, 7)]).toEqual([1, 1, 1, 1, 1, 1]);
  });

  /** Entity 1 is a wall, and entity 2 a pixel. */
  function createOwnGame(Type) {
    const Body = { x: Type.from([0, 0, 0]), y: Type.from([0, 0, 0]), rotation: [0, 0, 0], sheet: [0, 1, 0] };
    const Inactive = {};
    const game = createGame({ query: [Body, Not(Inactive)], columns: Body });
    game.masks.add(block(40, 40, {}));
    for (let i = 0; i < 2; i++) addComponent(game.world, addEntity(game.world), Body);
    return { ...game, Body, Inactive };
  }

  test.each([Array, Float32Array])("into a game's own %o never leaves the mover inside a wall", (Type) => {
    forAllScenes(60, (random) => {
      const { system, step, Body } = createOwnGame(Type);
      const base = random.pick([100, 1e4, 1e6]);
      Body.x[1] = Body.y[1] = Body.y[2] = base;
      Body.x[2] = base - 40;
      Body.rotation[1] = random.between(0, 7);
      step();
      const { hits } = system.move(2, { dx: 40, dy: random.between(-5, 5) });
      expect(hits[0].id).toBe(1);
      expect(system.placed(2)).toMatchObject({ x: Body.x[2], y: Body.y[2] });
      expect([step(), overlaps(system.placed(1), system.placed(2))]).toEqual([[], false]);
    });
  });

  test("refuses integer columns, and columns that are missing", () => {
    const { system, Body } = createOwnGame(Int32Array);
    expect(() => system.move(2, { dx: 1, dy: 0 })).toThrow(/columns\.x.*Int32Array/);
    expect([...Body.x]).toEqual([0, 0, 0]);

    const Thing = { x: [0, 0] };
    const game = createGame({ query: [Thing], columns: Thing });
    addComponent(game.world, addEntity(game.world), Thing);
    expect(() => game.system.move(1, { dx: 1, dy: 0 })).toThrow(/columns\.y/);
  });

  test("refuses an entity that is not in the query, and adds nothing to the space", () => {
    const { world, system, Inactive } = createOwnGame(Array);
    addComponent(world, 2, Inactive);
    removeEntity(world, 1);
    for (const eid of [1, 2, 99, undefined]) {
      expect(() => system.move(eid, { dx: 1, dy: 0 })).toThrow(/must be an entity in this system's query/);
    }
    expect(system.queryPoint(0, 0)).toEqual([]);
    removeComponent(world, 2, Inactive);
    expect(system.move(2, { dx: 1, dy: 0 }).dx).toBe(1);
  });

  test("refuses a bad cell or a bad motion, and changes nothing", () => {
    const { system, spawn } = createGame();
    const [good, bad] = [spawn(), spawn({ frame: 9 })];
    expect(() => system.move(bad, { dx: 1, dy: 0 })).toThrow(/frame is 9/);
    expect(() => system.move(good, { dx: 1, dy: Number.NaN })).toThrow(RangeError);
    expect([system.Transform.x[good], system.Transform.x[bad]]).toEqual([0, 0]);
  });
});

describe("a continuous collider", () => {
  const [Bullet, Enemy] = [{}, {}];

  /** Enemies 1, 2 and 3 stand at x = 90, 30 and 60. Bullet 4 was at 0 at the last step, and is now at 100. */
  function createShot(options = {}) {
    const game = createGame(options);
    for (const x of [90, 30, 60]) game.spawn({ x }, Enemy);
    game.spawn({ continuous: true }, Bullet);
    game.step();
    game.system.Transform.x[4] = 100;
    return game;
  }
  const hitsOf = (system) => Array.from(system.begun(Bullet, Enemy), ({ other, fraction }) => [other, fraction]);
  const ALL_THREE = [
    [2, near(0.29)],
    [3, near(0.59)],
    [1, near(0.89)],
  ];

  test("that crosses three enemies reports the nearest first, and ends all three at the next step", () => {
    const { system, step } = createShot();
    expect(step()).toEqual([1, 2, 3].map((enemy) => [enemy, 4, Begin, 0]));
    expect(hitsOf(system)).toEqual(ALL_THREE);
    expect(system.contact(4, 2)).toMatchObject({ x: near(30), normalX: near(-1), depth: 0 });
    expect([step(), step()]).toEqual([[1, 2, 3].map((enemy) => [enemy, 4, End, 0]), []]);
  });

  test("that is removed in the loop lands once, and one that takes its id has no motion", () => {
    const { world, system, spawn, step } = createShot();
    step();
    const hit = [];
    for (const { self, other } of system.begun(Bullet, Enemy)) {
      hit.push(other);
      removeEntity(world, self);
      expect(spawn({ continuous: true }, Bullet)).toBe(self);
    }
    expect([hit, system.contact(4, 3)]).toEqual([[2], null]);
    expect(step()).toEqual([1, 2, 3].map((enemy) => [enemy, 4, End, 2]));
  });

  test.each([
    ["is teleported", ({ system }) => system.teleport(4)],
    [
      "comes back from a pool",
      ({ world, system }) => {
        removeComponent(world, 4, system.Sprite);
        addComponent(world, 4, system.Sprite);
      },
    ],
  ])("that %s crosses nothing in that step alone", (_, jump) => {
    const game = createShot();
    jump(game);
    expect(game.step()).toEqual([]);
    game.system.Transform.x[4] = 80;
    expect(game.step()).toEqual([[1, 4, Begin, 0]]);
  });

  test("is swept relative to the other's motion", () => {
    const { system, step } = createShot();
    system.Transform.x[2] += 100;
    system.Transform.x[3] -= 100;
    step();
    expect(hitsOf(system)).toEqual([
      [3, near(0.295)],
      [1, near(0.89)],
    ]);
  });

  test("stays while it overlaps, and leaving is no crossing", () => {
    const { system, spawn, step } = createGame();
    spawn();
    spawn({ continuous: true });
    step();
    system.Transform.x[2] = 0.5;
    expect(step()).toEqual([[1, 2, Stay, 0]]);
    system.Transform.x[2] = 50;
    expect(step()).toEqual([[1, 2, End, 0]]);
  });

  test("that goes by move is swept from the last step, and so collects a sensor on the way", () => {
    const { system, spawn, step } = createGame();
    const [coin, player] = [spawn({ x: 10, sensor: true }), spawn({ continuous: true })];
    step();
    for (const dx of [15, 5]) system.move(player, { dx, dy: 0 });
    step();
    expect([...system.begun()]).toEqual([{ self: coin, other: player, fraction: near(0.45) }]);
  });

  test("keeps its start through a step that throws for maxPairs", () => {
    const { world, system, spawn, step } = createShot({ maxPairs: 3 });
    const crowder = spawn({ x: 30 });
    expect(step).toThrow(/maxPairs/);
    expect(pairsOf(system.begun())).toEqual([]);
    removeEntity(world, crowder);
    step();
    expect(hitsOf(system)).toEqual(ALL_THREE);
  });
});
