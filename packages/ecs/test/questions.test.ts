import { createRelation, entityExists, removeComponent, removeEntity } from "bitecs";
import { createSpace } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { chance, forAllScenes } from "../../core/test/support/scenes";
import { Begin, createGame, createTouchingPair, End, Stay } from "./support/game";

test("the system offers all that a space does, but for the calls that fill a space", () => {
  const { system } = createGame();
  const missing = Object.keys(createSpace()).filter((name) => !(name in system));
  expect(missing.sort()).toEqual(["moveInColumns", "remove", "separateInColumns", "set", "sync"]);
});

describe("refresh", () => {
  test("shows queries one entity, or all, and the next step's events are still to come", () => {
    const { system, spawn, step } = createTouchingPair();
    const fresh = spawn({ x: 50 });
    system.Transform.x[1] = 90;
    system.Transform.x[2] = 50;
    system.refresh(1);
    expect([system.queryPoint(50, 0), system.queryPoint(90, 0)]).toEqual([[fresh], [1]]);
    system.refresh();
    expect([system.queryPoint(50, 0), system.touching(1, 2)]).toEqual([[2, fresh], true]);
    expect(step()).toEqual([
      [1, 2, End, 0],
      [2, fresh, Begin, 0],
    ]);
  });

  test("of a parent that is no collider reads its parts, old and new, and does not make it one", () => {
    const parent = createRelation();
    const { world, system, spawn, step } = createGame({ parent });
    const body = spawn();
    removeComponent(world, body, system.Collider);
    const hand = spawn({ x: 1 }, parent(body));
    step();
    const ring = spawn({ x: 1 }, parent(hand));
    system.Transform.x[body] = 10;
    system.refresh(body);
    expect([10, 11, 12].map((x) => system.queryPoint(x, 0))).toEqual([[], [hand], [ring]]);
  });

  test("does the same where the parents are in an array", () => {
    const { world, system, spawn, step } = createGame({ columns: { parent: [-1, -1, 1] } });
    removeComponent(world, spawn(), system.Collider);
    spawn({ x: 1 });
    step();
    system.Transform.x[1] = 10;
    system.refresh(1);
    expect([system.queryPoint(10, 0), system.queryPoint(11, 0)]).toEqual([[], [2]]);
  });

  test.each([null, 1.5, -1, "1"])("refuses %o", (eid) => {
    expect(() => createGame().system.refresh(eid)).toThrow(/^eid is .*an entity id/);
  });

  test("changes no event and no report, wherever it is called", () => {
    forAllScenes(20, (random) => {
      const seed = random.whole(0, 1e9);
      const play = (refreshes) => {
        const parent = createRelation({ exclusive: true, autoRemoveSubject: true });
        const { world, system, spawn, step, reports } = createGame({ parent });
        const { between, odds, pick, whole } = chance(seed);
        const changes = [
          (eid) => spawn({ x: between(-1, 1) }, parent(eid)),
          (eid) => removeEntity(world, eid),
          (eid) => system.teleport(eid),
          (eid) => system.Transform.x.fill(odds(0.3) ? Number.NaN : between(0, 6), eid, eid + 1),
        ];
        return Array.from({ length: 30 }, () => {
          for (let n = 0; n < 6; n++) {
            const eid = whole(1, 8);
            if (entityExists(world, eid)) pick(changes)(eid);
            else spawn({ x: between(0, 6), continuous: odds(0.5) });
            if (refreshes && random.odds(0.5)) system.refresh(random.pick([eid, undefined]));
          }
          return [step(), [...system.colliding()], reports.splice(0)];
        });
      };
      expect(play(true)).toEqual(play(false));
    });
  });
});

describe("a where callback", () => {
  const ray = { x: -5, y: 0.5, dx: 10, dy: 0 };
  const questions = {
    queryPoint: (system, filter) => system.queryPoint(0, 0, filter),
    queryCircle: (system, filter) => system.queryCircle({ x: 0, y: 0, radius: 2 }, filter),
    raycastAll: (system, filter) => system.raycastAll(ray, filter),
    nearest: (system, filter) => system.nearest(3, 3, undefined, filter),
    move: (system, filter) => system.move(1, { dx: 0.5, dy: 0 }, filter),
  };

  test.each(Object.keys(questions))("of %s that removes an entity is an error, and the entity is gone", (name) => {
    const { world, system, step } = createTouchingPair();
    const where = () => removeEntity(world, 2) ?? true;
    expect(() => questions[name](system, { where })).toThrow("Entity 2 left the system inside a where callback");
    expect([entityExists(world, 2), system.ids(), system.Transform.x[1]]).toEqual([false, [1], 0]);
    expect(step()).toEqual([[1, 2, End, 2]]);
  });

  test.each([
    ["step", ({ step }) => step()],
    ["refresh", ({ system }) => system.refresh()],
    ["teleport", ({ system }) => system.teleport(1)],
    ["move", ({ system }) => system.move(1, { dx: 9, dy: 0 })],
    ["restore", ({ system }, snapshot) => system.restore(snapshot)],
  ])("that calls %s is an error, and changes nothing", (_, call) => {
    const game = createTouchingPair();
    const snapshot = game.system.snapshot();
    expect(() => game.system.queryPoint(0, 0, { where: () => call(game, snapshot) })).toThrow(/where/);
    expect(game.step()).toEqual([[1, 2, Stay, 0]]);
  });

  test("may ask the system, also before the first step", () => {
    const { system, spawn } = createGame();
    for (const shape of ["#", "##"]) spawn({ shape });
    expect(system.queryPoint(0, 0, { where: (eid) => system.queryPoint(1, 0).includes(eid) })).toEqual([2]);
  });
});
