import {
  addComponent,
  addComponents,
  addEntity,
  addPrefab,
  createWorld,
  getComponent,
  hasComponent,
  IsA,
  Not,
  observe,
  onAdd,
  Prefab,
  query,
  removeComponent,
  removeEntity,
  resetWorld,
  set,
} from "bitecs";
import { createComponents } from "hitmask/ecs";
import { describe, expect, test } from "vitest";
import { Begin, cellsOf, createGame, createTouchingPair, DEFAULTS, End, pairsOf, Stay, UNUSUAL } from "./support/game";

const allThree = ({ Transform, Sprite, Collider }) => [Transform, Sprite, Collider];

describe("attach", () => {
  test("writes what is given, and defaults over what a reused id held", () => {
    const { world, system, spawn } = createGame();
    expect(cellsOf(system, spawn(UNUSUAL))).toEqual(UNUSUAL);
    removeEntity(world, 1);
    spawn({ scale: 2, scaleY: 3, flipX: true, collidesWith: ~1 });
    expect(cellsOf(system, 1)).toEqual({ ...DEFAULTS, scaleX: 2, scaleY: 3, flipX: 1, collidesWith: 0xfffffffe });
  });

  test("on an entity that has the components writes them anew, and its pairs stay", () => {
    const { system, step } = createTouchingPair();
    system.Transform.scaleX[2] = 9;
    system.attach(2, { x: 0.5 });
    expect([cellsOf(system, 2), step()]).toEqual([{ ...DEFAULTS, x: 0.5 }, [[1, 2, Stay, 0]]]);
  });

  test("can put a new entity where the last holder of its id was", () => {
    const { world, system, spawn } = createGame();
    const bullet = spawn({ x: 3, y: 4 });
    removeEntity(world, bullet);
    system.attach(addEntity(world), { x: system.Transform.x[bullet], y: system.Transform.y[bullet] });
    expect(cellsOf(system, bullet)).toMatchObject({ x: 3, y: 4 });
  });

  test("shows its values to the game's observers, older or newer than the system, and keeps what they write", () => {
    const [world, components] = [createWorld(), createComponents(10)];
    const seen = [];
    observe(world, onAdd(...allThree(components)), (eid) => void seen.push(cellsOf(components, eid)));
    const { spawn } = createGame({ components }, world);
    createGame({ components }, world);
    observe(world, onAdd(components.Collider), (eid) => {
      seen.push(cellsOf(components, eid));
      components.Collider.layer[eid] = 4;
    });
    expect(cellsOf(components, spawn(UNUSUAL))).toEqual({ ...UNUSUAL, layer: 4 });
    expect(seen).toEqual([UNUSUAL, UNUSUAL]);
  });

  test("may be called by an observer of another attach", () => {
    const { world, system, spawn } = createGame();
    observe(world, onAdd(system.Transform), (eid) => void (eid === 1 && spawn({ layer: 2 })));
    spawn(UNUSUAL);
    expect([cellsOf(system, 1), cellsOf(system, 2)]).toEqual([UNUSUAL, { ...DEFAULTS, layer: 2 }]);
  });

  test.each([
    [{ x: "1" }, 'Transform.x is "1", but must be a number.'],
    [{ x: 1, frame: 1.5 }, "Sprite.frame is 1.5, but must be a 32-bit integer."],
    [{ x: 1, layer: Number.NaN }, "Collider.layer is NaN"],
    [{ sensor: "no" }, 'Collider.sensor is "no"'],
    [{ angle: 1 }, 'attach takes no value named "angle". It takes scale, x, y, rotation'],
    [null, "values is null"],
  ])("refuses %o, and changes nothing", (values, message) => {
    const { world, system } = createGame();
    const eid = addEntity(world);
    expect(() => system.attach(eid, values)).toThrow(message);
    expect([hasComponent(world, eid, system.Transform), cellsOf(system, eid)]).toEqual([false, DEFAULTS]);
  });

  test("refuses an entity that does not exist, or lies beyond the capacity", () => {
    const { system, spawn } = createGame({ capacity: 1 });
    expect(() => system.attach(1)).toThrow("eid is 1, but must be an entity of this world");
    spawn();
    expect(spawn).toThrow("Entity 2 is beyond the capacity of 1. Raise capacity.");
  });
});

describe("bitECS's own calls", () => {
  test("addComponent gives defaults, also on a reused id, and adding again keeps what was written", () => {
    const { world, system, spawn, step } = createGame();
    removeEntity(world, spawn(UNUSUAL));
    for (const eid of [addEntity(world), addEntity(world)]) addComponents(world, eid, allThree(system));
    expect([cellsOf(system, 1), step()]).toEqual([DEFAULTS, [[1, 2, Begin, 0]]]);
    system.Transform.x[1] = 7;
    addComponent(world, 1, system.Transform);
    expect(system.Transform.x[1]).toBe(7);
  });

  test("a component that is removed and added again keeps its values", () => {
    const { world, system, spawn } = createGame();
    removeComponent(world, spawn({ x: 5, layer: 8 }), system.Collider);
    addComponent(world, 1, system.Collider);
    expect(cellsOf(system, 1)).toEqual({ ...DEFAULTS, x: 5, layer: 8 });
  });

  test("set writes the fields that it names, or none of them, and getComponent reads them", () => {
    const { world, system } = createGame();
    const eid = addEntity(world);
    addComponent(world, eid, set(system.Sprite, { sheet: 3 }));
    addComponent(world, eid, set(system.Sprite, { flipX: true }));
    expect(() => addComponent(world, eid, set(system.Sprite, { sheet: 4, frame: 0.5 }))).toThrow("Sprite.frame is 0.5");
    expect(getComponent(world, eid, system.Sprite)).toEqual({ sheet: 3, frame: 0, flipX: 1, flipY: 0 });
  });

  test("set takes scale for both axes, and an axis that it names wins", () => {
    const { world, system, spawn } = createGame();
    addComponent(world, spawn(), set(system.Transform, { scale: 2 }));
    addComponent(world, spawn(), set(system.Transform, { scale: 2, scaleY: 3 }));
    expect(cellsOf(system, 1)).toEqual({ ...DEFAULTS, scaleX: 2, scaleY: 2 });
    expect(cellsOf(system, 2)).toEqual({ ...DEFAULTS, scaleX: 2, scaleY: 3 });
  });

  test.each([
    [{ x: 1, angle: 1 }, 'set takes no value named "angle". It takes scale, x, y, rotation'],
    [{ x: 1, scale: "2" }, 'Transform.scaleX is "2"'],
    [7, "The value given to set is 7"],
  ])("set refuses %o, and writes nothing", (values, message) => {
    const { world, system, spawn } = createGame();
    expect(() => addComponent(world, spawn(), set(system.Transform, values))).toThrow(message);
    expect(cellsOf(system, 1)).toEqual(DEFAULTS);
  });

  test.each(["make watch", "watch make", "query make watch", "make watch make", "make reset watch step"])(
    "the defaults come before what the game's observers write, after: %s",
    (order) => {
      const [world, components] = [createWorld(), createComponents(10)];
      const { Transform, Sprite, Collider } = components;
      const games = [];
      const actions = {
        make: () => games.push(createGame({ components }, world)),
        query: () => [query(world, [Collider]), query(world, [Transform, Collider])],
        reset: () => resetWorld(world),
        step: () => games[0].step(),
        watch() {
          observe(world, onAdd(Not({})), (eid) => void Sprite.frame.fill(2, eid, eid + 1));
          observe(world, onAdd(Collider), (eid) => void Collider.layer.fill(4, eid, eid + 1));
          observe(world, onAdd(Transform, Collider), (eid) => void Transform.scaleX.fill(3, eid, eid + 1));
        },
      };
      for (const action of order.split(" ")) actions[action]();
      addComponents(world, addEntity(world), Collider, Transform);
      expect(cellsOf(components, 1)).toEqual({ ...DEFAULTS, frame: 2, layer: 4, scaleX: 3 });
    },
  );

  test("entities that are older than the system take part, with what was written", () => {
    const [world, components] = [createWorld(), createComponents(10)];
    for (const x of [0, 50, 50]) {
      const eid = addEntity(world);
      addComponents(world, eid, allThree(components));
      components.Transform.x[eid] = x;
    }
    const { system, step } = createGame({ components }, world);
    expect(system.Transform).toBe(components.Transform);
    expect(step()).toEqual([[2, 3, Begin, 0]]);
  });
});

describe("prefabs", () => {
  // A prefab names its place, since that alone is left over from the last holder of its id.
  const wanted = { x: 1, y: 2, scaleX: 2, layer: 4 };
  const ways = {
    attach: ({ system }, prefab) => system.attach(prefab, wanted),
    set: ({ world, system }, prefab) =>
      addComponents(
        world,
        prefab,
        allThree(system).map((component) => set(component, wanted)),
      ),
    addComponent({ world, system }, prefab) {
      addComponents(world, prefab, allThree(system));
      for (const field of ["x", "y", "scaleX"]) system.Transform[field][prefab] = wanted[field];
      system.Collider.layer[prefab] = wanted.layer;
    },
  };

  function instanceOf(world, prefab) {
    const eid = addEntity(world);
    addComponent(world, eid, IsA(prefab));
    return eid;
  }

  describe.each(["new", "reused"])("on %s ids", (ids) => {
    test.each(Object.keys(ways))("made by %s pass their values to IsA instances, and do not collide", (way) => {
      const game = createGame();
      const { world, system, spawn, step } = game;
      if (ids === "reused") {
        for (const eid of [spawn(UNUSUAL), spawn(UNUSUAL), spawn(UNUSUAL)]) removeEntity(world, eid);
      }
      const prefab = addPrefab(world);
      ways[way](game, prefab);
      const instances = [instanceOf(world, prefab), instanceOf(world, prefab)].sort();
      for (const eid of instances) expect(cellsOf(system, eid)).toEqual({ ...DEFAULTS, ...wanted });
      expect(step()).toEqual([[...instances, Begin, 0]]);
      expect(pairsOf(system.begun(IsA(prefab)))).toEqual([instances]);
    });
  });

  test("do not collide after losing a component, when bitECS lets them into a query", () => {
    const [Body, Inactive] = [{}, {}];
    const { world, system, step } = createGame({ query: [Body, Not(Inactive)] });
    const prefab = addPrefab(world);
    addComponents(world, prefab, Body, Inactive);
    removeComponent(world, prefab, Inactive);
    step();
    expect(system.stats.colliders).toBe(0);
  });

  test("that were entities end their pairs, and begin new ones when they are entities again", () => {
    const { world, system, step } = createTouchingPair();
    addComponent(world, 2, Prefab);
    expect([step(), system.queryPoint(0, 0)]).toEqual([[[1, 2, End, 2]], [1]]);
    removeComponent(world, 2, Prefab);
    expect(step()).toEqual([[1, 2, Begin, 0]]);
  });

  test("inherit from each other, and the nearest wins", () => {
    const { world, system } = createGame();
    const ship = system.attach(addPrefab(world), { scale: 2, layer: 4 });
    const boss = addPrefab(world);
    addComponents(world, boss, IsA(ship), set(system.Collider, { layer: 8 }));
    expect(cellsOf(system, instanceOf(world, boss))).toEqual({ ...DEFAULTS, scaleX: 2, scaleY: 2, layer: 8 });
  });
});

test.each([-1, 1.5, 2 ** 24 + 1, "9"])("the capacity %o is refused", (capacity) => {
  expect(() => createComponents(capacity)).toThrow(/^capacity is .*an integer from 0 to 16777216/);
});
