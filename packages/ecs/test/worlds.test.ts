import {
  $internal,
  addComponent,
  addEntity,
  asBuffer,
  createEntityIndex,
  createRelation,
  createWorld,
  deleteWorld,
  getAllEntities,
  getEntityComponents,
  hasComponent,
  pipe,
  query,
  removeEntity,
  removeQuery,
  resetWorld,
  set,
  withAutoRemoveSubject,
  withVersioning,
} from "bitecs";
import { describe, expect, test } from "vitest";
import { Begin, createGame, createTouchingPair, End, pairsOf, Stay } from "./support/game";

const termsOf = ({ Transform, Sprite, Collider }) => [Transform, Sprite, Collider];

describe("beside the game's own code", () => {
  test("step goes into a pipe, with no this", () => {
    const { world, system } = createTouchingPair();
    expect(pipe(system.step, system.step)(world)).toBe(world);
    expect([pairsOf(system.begun()), pairsOf(system.colliding())]).toEqual([[], [[1, 2]]]);
  });

  test("events are ordered by id, and the order of the game's query is left alone", () => {
    const { world, system, spawn, step } = createGame();
    for (const x of [0, 10, 10, 20, 20]) spawn({ x });
    query(world, termsOf(system));
    removeEntity(world, 1);
    expect(step().map(([a]) => a)).toEqual([2, 4]);
    expect(query(world, termsOf(system))).toEqual([5, 2, 3, 4]);
  });

  test("a loop over a query that removes entities skips none, whatever it asks the system", () => {
    const { world, system, spawn } = createGame();
    for (let i = 0; i < 6; i++) spawn();
    const found = [];
    for (const eid of query(world, termsOf(system))) {
      removeEntity(world, eid);
      found.push(system.queryPoint(0, 0).length + [...system.colliding()].length);
    }
    expect(found).toEqual([5, 4, 3, 2, 1, 0]);
  });

  test("asBuffer and removeQuery on the same terms do not reach the system", () => {
    const { world, system, spawn, step } = createTouchingPair();
    query(world, termsOf(system), asBuffer);
    removeQuery(world, termsOf(system));
    removeEntity(world, 2);
    spawn({ x: 50 });
    expect(step()).toEqual([[1, 2, End, 2]]);
  });

  test("events make no entity and no relation", () => {
    const { world, system } = createTouchingPair();
    expect([getAllEntities(world), getEntityComponents(world, 1)]).toEqual([[1, 2], termsOf(system)]);
  });

  test("a child's Transform is in world space, and its pairs end when it goes with its parent", () => {
    const ChildOf = createRelation(withAutoRemoveSubject);
    const { world, system, spawn, step } = createGame();
    const parent = spawn({ x: 50 });
    const [child, other] = [spawn({}, ChildOf(parent)), spawn()];
    expect(step()).toEqual([[child, other, Begin, 0]]);
    removeEntity(world, parent);
    expect([step(), system.stats.colliders]).toEqual([[[child, other, End, 1]], 1]);
  });

  test("the arrays are never swapped, so a game may hold on to them", () => {
    const { world, system, spawn, step } = createGame();
    const { x } = system.Transform;
    resetWorld(world);
    for (let i = 1; i <= 200; i++) spawn({ x: 2 * i });
    x[200] = 2;
    expect(step()).toEqual([[1, 200, Begin, 0]]);
  });
});

describe("several worlds", () => {
  test("share nothing, though their ids are the same", () => {
    const [first, second] = [createTouchingPair(), createTouchingPair()];
    removeEntity(first.world, 1);
    first.spawn({ x: 50 });
    expect([first.step(), second.step()]).toEqual([[[1, 2, End, 1]], [[1, 2, Stay, 0]]]);
  });

  test("may share an entity index, and then their components too", () => {
    const index = createEntityIndex();
    const first = createGame({}, createWorld(index));
    const second = createGame({ components: first.system }, createWorld(index));
    for (const game of [first, second, first, second]) game.spawn();
    expect([first.step(), second.step()]).toEqual([[[1, 3, Begin, 0]], [[2, 4, Begin, 0]]]);
  });

  test("a system steps only its own", () => {
    expect(() => createGame().system.step(createWorld())).toThrow("the world that this system was made for");
  });

  test("one with versioning is refused, with the reason", () => {
    const world = createWorld(createEntityIndex(withVersioning(8)));
    expect(() => createGame({}, world)).toThrow(/versioning.*reports live entities as dead/);
  });
});

describe("resetWorld", () => {
  test("ends every pair, and the new entities begin theirs", () => {
    const Player = {};
    const { world, system, spawn, step } = createTouchingPair();
    addComponent(world, 2, Player);
    resetWorld(world);
    spawn();
    spawn();
    expect(step()).toEqual([
      [1, 2, End, 3],
      [1, 2, Begin, 0],
    ]);
    expect(pairsOf(system.ended(Player))).toEqual([[2, 1]]);
  });

  test("is followed by working queries, defaults, set, removals and tag", () => {
    const tag = {};
    const { world, system, spawn, step } = createTouchingPair({ tag });
    resetWorld(world);
    expect(system.queryPoint(0, 0)).toEqual([]);
    const eid = addEntity(world);
    for (const component of termsOf(system)) addComponent(world, eid, set(component, { x: 9 }));
    spawn({ x: 9 });
    expect(system.queryPoint(9, 0)).toEqual([1, 2]);
    step();
    expect(hasComponent(world, eid, tag)).toBe(true);
    removeEntity(world, eid);
    spawn({ x: 9 });
    expect(step()[0]).toEqual([1, 2, End, 1]);
  });
});

describe("dispose", () => {
  test("leaves no query or observer on the world, and takes the tag off", () => {
    const tag = {};
    const { world, system } = createTouchingPair({ tag });
    system.dispose();
    const { queries, notQueries, componentMap } = world[$internal];
    expect([...queries, ...notQueries, ...[...componentMap.values()].flatMap((data) => [...data.queries])]).toEqual([]);
    addComponent(world, 1, set(system.Transform, { x: 5 }));
    expect([system.Transform.x[1], hasComponent(world, 1, tag)]).toEqual([0, false]);
  });

  test("may be repeated, and any other call then throws", () => {
    const { system, spawn, step } = createTouchingPair();
    system.dispose();
    system.dispose();
    for (const call of [step, spawn, system.begun, system.queryPoint, system.touching]) {
      expect(() => call()).toThrow("This collision system was disposed.");
    }
  });

  test("does not disturb another system on the same world and components", () => {
    const first = createTouchingPair();
    const second = createGame({ components: first.system }, first.world);
    first.system.dispose();
    expect(second.step()).toEqual([[1, 2, Begin, 0]]);
    removeEntity(first.world, 2);
    expect(second.step()).toEqual([[1, 2, End, 2]]);
  });

  test("may follow deleteWorld, after which a step says what is wrong", () => {
    const { world, system, step } = createTouchingPair({ tag: {} });
    deleteWorld(world);
    expect(step).toThrow("This collision system's world was deleted.");
    system.dispose();
    expect(step).toThrow("disposed");
  });
});
