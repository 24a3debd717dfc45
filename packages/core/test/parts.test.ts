import { boxMask, createMaskStore, createSpace, overlaps, Phase, place, placeWithMatrix } from "hitmask/core";
import { expect, test } from "vitest";
import { rowsOf } from "./support/model";
import { anyMask, at, forAllScenes } from "./support/scenes";

function scene(columns, ids = [...columns.parent.keys()]) {
  const masks = createMaskStore();
  masks.add(boxMask(2, 2));
  const [space, source] = [createSpace(), { masks, columns }];
  const rejected = space.sync(ids, source);
  function step() {
    space.sync(ids, source);
    return rowsOf(space.step());
  }
  return { space, source, rejected, step };
}

/** Takes a matrix up through the parents, one at a time. Returns null for a circle or a bad cell on the way. */
function placeByHand(id, mask, { x, y, rotation, scaleX, scaleY, flipX, parent }) {
  if (Number.isNaN(x[id])) return null;
  const pose = { x: x[id], y: y[id], rotation: rotation[id], scaleX: scaleX[id], scaleY: scaleY[id], flipX: flipX[id] };
  let { a, b, c, d, e, f } = place(mask, pose).matrix;
  let root = id;
  for (let depth = 0; parent[root] >= 0; depth++) {
    root = parent[root];
    if (depth > parent.length || Number.isNaN(x[root])) return null;
    const [cos, sin, wide, tall] = [Math.cos(rotation[root]), Math.sin(rotation[root]), scaleX[root], scaleY[root]];
    const turn = (u, v) => [cos * wide * u - sin * tall * v, sin * wide * u + cos * tall * v];
    [a, b, c, d, e, f] = [...turn(a, b), ...turn(c, d), ...turn(e, f)];
    [e, f] = [e + x[root], f + y[root]];
  }
  return { id, root, placed: placeWithMatrix(mask, { a, b, c, d, e, f }) };
}

test.each([
  [20, 25],
  [320, 1],
])("among %d, parts lie and collide as transforms composed by hand do", (count, runs) => {
  forAllScenes(runs, (random) => {
    const masks = createMaskStore();
    const mask = anyMask(random, 12);
    masks.add(mask);
    const scale = () => random.pick([1, 1, -1, random.between(0.5, 1.5)]);
    const cells = {
      x: () => (random.odds(0.02) ? Number.NaN : random.between(-10, count)),
      y: () => random.between(-20, 20),
      rotation: () => random.between(-4, 4),
      scaleX: scale,
      scaleY: scale,
      flipX: () => random.odds(0.3),
      parent: () => (random.odds(0.4) ? -1 : random.whole(0, count - 1)),
    };
    const all = Array.from({ length: count }, (_, id) => id);
    const columns = Object.fromEntries(Object.entries(cells).map(([name, cell]) => [name, all.map(cell)]));
    const space = createSpace();
    for (let round = 0; round < 6; round++) {
      for (const id of all) {
        for (const name in cells)
          if (random.odds(name === "y" ? 0.8 * (round % 2) : 0.03)) columns[name][id] = cells[name]();
      }
      const ids = all.filter(() => random.odds(0.9));
      const rejected = space.sync(ids, { masks, columns });
      const expected = ids.map((id) => placeByHand(id, mask, columns));
      expect(rejected.map(({ id }) => id)).toEqual(ids.filter((_, i) => expected[i] === null));

      const present = expected.filter(Boolean);
      const errors = present.flatMap(({ id, placed }) =>
        Object.entries(space.placed(id).matrix).map(([name, value]) => Math.abs(value - placed.matrix[name])),
      );
      expect(Math.max(0, ...errors)).toBeLessThan(1e-8);
      expect(present.map(({ id }) => space.rootOf(id))).toEqual(present.map(({ root }) => root));
      const pairs = present.flatMap((p) =>
        present
          .filter((q) => p.id < q.id && p.root !== q.root && overlaps(p.placed, q.placed))
          .map((q) => [p.id, q.id]),
      );
      const touching = rowsOf(space.step()).filter(([, , phase]) => phase !== Phase.End);
      expect(touching.map(([a, b]) => [a, b])).toEqual(pairs);
    }
  });
});

test("a sword that is picked up stops touching its owner, though nothing moved", () => {
  const columns = { parent: [-1, -1, 1] };
  const { step } = scene(columns);
  expect(step().map(([a, b]) => [a, b])).toEqual([
    [0, 1],
    [0, 2],
  ]);
  columns.parent[1] = 0;
  expect(step().map(([, , phase]) => phase)).toEqual([Phase.End, Phase.End]);
  delete columns.parent;
  expect(step().map(([, , phase]) => phase)).toEqual([Phase.Begin, Phase.Begin, Phase.Begin]);
});

test.each([
  [{ parent: [Number.NaN] }, /^parent is NaN, but must be an id/],
  [{ parent: [0.5] }, /^parent is 0.5, but must be an id/],
  [{ parent: [2 ** 32 - 1] }, /^parent is 4294967295, but must be an id/],
  [{ parent: [7] }, /^parent is 7, whose parent is undefined, since its array of length 1 is too short/],
  [{ parent: [0] }, /^parent is 0, which leads into a circle/],
  [{ parent: [1, 2, 3, 2] }, /^parent is 1, which leads into a circle/],
  [{ parent: [1, -1], x: [0, Number.NaN] }, /^parent is 1, whose x is NaN/],
  [{ parent: [1, 2, -1], scaleX: [1, 1, "2"] }, /^parent is 1, which is a part of 2, whose scaleX is "2"/],
  [{ parent: [1, -1], x: [9e8, 9e8] }, /^parent is 1, which puts it beyond/],
  [{ parent: [1, -1], scaleX: [1e4, 1e4] }, /^parent is 1, .* scale above/],
])("a part with the cells %j sits out", (columns, reason) => {
  const { space, rejected } = scene(columns, [0]);
  expect(rejected).toEqual([
    { id: 0, column: "parent", value: columns.parent[0], reason: expect.stringMatching(reason) },
  ]);
  expect(space.ids()).toEqual([]);
});

test("a parent with no area takes its parts' too, and one with no mask still holds them", () => {
  const { space, rejected } = scene({ parent: [-1, 0, -1, 2], scaleX: [0, 1, 1, 1], frame: [0, 0, 9, 0] });
  expect([rejected.map(({ id }) => id), space.queryPoint(0, 0), space.rootOf(3)]).toEqual([[2], [3], 2]);
});

test.each([1, -1])("a chain of 50,000 whose ids run by %d is placed, and as a circle is refused", (way) => {
  const count = 50_000;
  const [root, tip] = way === 1 ? [0, count - 1] : [count - 1, 0];
  const parent = Array.from({ length: count }, (_, id) => (id === root ? -1 : id - way));
  const { space, source } = scene({ parent, x: Array(count).fill(3) });
  expect([space.placed(tip).x, space.rootOf(tip)]).toEqual([3 * count, root]);
  parent[root] = tip;
  expect(space.sync([...parent.keys()], source).length).toBe(count);
});

test("teleporting a parent that is no collider covers its parts", () => {
  const columns = { parent: [-1, 0, -1], x: [0, 0, 50], continuous: [0, 1, 0] };
  const { space, step } = scene(columns, [1, 2]);
  step();
  columns.x[0] = 100;
  space.teleport(0);
  expect(step()).toEqual([]);
  columns.x[0] = 0;
  expect(step()).toEqual([[1, 2, Phase.Begin, 0]]);
});

test("a part that has left keeps its root for its End, and passes it to no heir", () => {
  const { space } = scene({ parent: [-1, 0, 0, -1], x: [50, -50, -50, 0] });
  space.step();
  space.remove(1);
  space.remove(2);
  space.set(2, at("#", 50));
  space.step();
  expect([space.rootOf(1), space.rootOf(2), space.touching(0, 2)]).toEqual([0, 2, true]);
  space.step();
  expect(space.rootOf(1)).toBe(1);
});

test.each(["move", "moveInColumns"])("%s takes the parts along, through what blocks only them", (call) => {
  const { space, source } = scene({ parent: [-1, 0, 1, -1, -1], x: [0, 2, 8, 15, 30], y: [0, 0, 5, 5, 0] });
  const { dx } = space[call](0, { dx: 100, dy: 0 }, ...(call === "move" ? [] : [source]));
  expect([dx, space.placed(2).x, space.queryPoint(38, 5)]).toEqual([expect.closeTo(28), expect.closeTo(38), [2]]);
});

test("a where callback can change nothing", () => {
  const { space, source } = scene({ parent: [-1], x: [0], y: [0] });
  const calls = {
    set: [1, at("#")],
    remove: [0],
    sync: [[], source],
    refresh: [[0], source],
    step: [],
    teleport: [0],
    move: [0, { dx: 5, dy: 0 }],
    moveInColumns: [0, { dx: 5, dy: 0 }, source],
  };
  for (const [name, args] of Object.entries(calls)) {
    expect(() => space.queryPoint(0, 0, { where: () => space[name](...args) })).toThrow(
      `${name} was called from inside`,
    );
  }
  expect([space.ids(), space.placed(0).x, space.step().count]).toEqual([[0], 0, 0]);
});
