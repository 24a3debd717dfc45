import { And, addComponent, addComponents, addEntity, Not, Or, removeComponent } from "bitecs";
import { createComponents } from "hitmask/ecs";
import { expect, test } from "vitest";
import { shape } from "../../core/test/support/scenes";
import { Begin, createGame, End, Stay } from "./support/game";

function addEntities(world, count, ...components) {
  for (let i = 0; i < count; i++) addComponents(world, addEntity(world), components);
}

test.each([Array, Float64Array, Float32Array, Int16Array])(
  "a game's own %o is read in place, and not written",
  (Type) => {
    const Position = { x: Type.from([0, 3, 5]), y: Type.from([0, 1, 1]) };
    const { world, step } = createGame({ query: [Position], columns: Position });
    addEntities(world, 2, Position);
    expect(step()).toEqual([]);
    Position.x[2] = 3;
    expect([step(), [...Position.x]]).toEqual([[[1, 2, Begin, 0]], [0, 3, 3]]);
  },
);

test("plain arrays may grow, past the capacity of the built-in components", () => {
  const Position = { x: [] };
  const { world, step, reports } = createGame({ query: [Position], columns: Position, capacity: 0 });
  addEntities(world, 2, Position);
  Position.x[1] = Position.x[2] = 8;
  expect([step(), reports]).toEqual([[[1, 2, Begin, 0]], []]);
});

test("own columns mix with the built-in components that the query asks for", () => {
  const components = createComponents(10);
  const { Transform, Sprite, Collider } = components;
  const Position = { x: [0, 0, 2] };
  const query = [Position, And(Sprite, Collider)];
  const { world, system, spawn, step } = createGame({ components, query, columns: Position });
  spawn({ shape: "###" }, Position);
  spawn({}, Position);
  addEntities(world, 1, Transform, Sprite, Collider);
  Transform.y[2] = 50;
  expect([step(), system.stats.colliders]).toEqual([[[1, 2, Begin, 0]], 2]);
  Collider.layer[2] = 0;
  expect(step()).toEqual([[1, 2, End, 0]]);
  expect(() => spawn({ x: 1 })).toThrow("attach was given x, which is read from columns.x. Write it there.");
  expect(() => spawn({ y: 1 })).toThrow("attach was given y, but query does not ask for Transform.y.");
});

test("degrees, boolean flips and origins are read as a game keeps them", () => {
  const Body = { rotation: [0, 90, 0], flipX: [false, false, true], originX: [0, 0, 0.5] };
  const { world, masks, system } = createGame({ query: [Body], columns: Body, angleUnit: "degrees" });
  masks.replace(0, shape("...#"));
  addEntities(world, 2, Body);
  expect([system.queryPoint(-0.5, 3.5), system.queryPoint(-1.5, 0.5)]).toEqual([[1], [2]]);
});

test("a query may use Or", () => {
  const [Ship, Rock, Star] = [{}, {}, {}];
  const { world, step } = createGame({ query: [Or(Ship, Rock)] });
  for (const kind of [Ship, Star, Rock]) addEntities(world, 1, kind);
  expect(step()).toEqual([[1, 3, Begin, 0]]);
  addComponent(world, 1, Rock);
  removeComponent(world, 1, Ship);
  expect(step()).toEqual([[1, 3, Stay, 0]]);
});

test("pooling by Not(Inactive) gives End and Begin, also within one step", () => {
  const [Body, Inactive] = [{}, {}];
  const { world, step } = createGame({ query: [Body, Not(Inactive)] });
  addEntities(world, 2, Body);
  step();
  addComponent(world, 2, Inactive);
  expect([step(), step()]).toEqual([[[1, 2, End, 2]], []]);
  removeComponent(world, 2, Inactive);
  expect(step()).toEqual([[1, 2, Begin, 0]]);

  // Here bitECS tells no observer that the entity is back.
  addComponent(world, 2, Inactive);
  removeComponent(world, 2, Inactive);
  expect(step()).toEqual([
    [1, 2, End, 2],
    [1, 2, Begin, 0],
  ]);
});
