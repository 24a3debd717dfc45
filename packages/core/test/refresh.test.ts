import { boxMask, createMaskStore, createSpace, Phase } from "hitmask/core";
import { expect, test } from "vitest";
import { createGame } from "./support/game";
import { rowsOf } from "./support/model";
import { chance, forAllScenes } from "./support/scenes";

function scene(columns, ids) {
  const masks = createMaskStore();
  masks.add(boxMask(2, 2));
  const [space, source] = [createSpace(), { masks, columns }];
  space.sync(ids, source);
  space.step();
  return { space, source };
}

test("queries see a refreshed collider, its parts and a newcomer, and the others where they were", () => {
  const columns = { x: [0, 10, 10, 50, 70], parent: [-1, 0, 1, -1, -1] };
  const { space, source } = scene(columns, [0, 2, 3]);
  columns.x[0] = 100;
  columns.x[3] = 200;
  expect(space.refresh([0, 4], source)).toEqual([]);
  expect(space.ids().map((id) => [id, space.placed(id).x])).toEqual([
    [0, 100],
    [2, 120],
    [3, 50],
    [4, 70],
  ]);
  expect(space.queryPoint(120, 0)).toEqual([2]);
});

test("moveInColumns reads its blockers afresh, and queries still see them as they were given", () => {
  const columns = { x: [0, 20], y: [0, 0] };
  const { space, source } = scene(columns, [0, 1]);
  columns.x[1] = 10;
  expect(space.moveInColumns(0, { dx: 50, dy: 0 }, source).dx).toBeCloseTo(8);
  expect(space.queryPoint(20, 0)).toEqual([1]);
});

test("a bad cell hides a collider from queries, and ends its pairs only if it lasts until the step", () => {
  const columns = { x: [0, 1] };
  const { space, source } = scene(columns, [0, 1]);
  columns.x[1] = Number.NaN;
  expect(space.refresh([1], source)).toMatchObject([{ id: 1, column: "x" }]);
  expect([space.queryPoint(0.5, 0), space.placed(1)]).toEqual([[0], null]);
  columns.x[1] = 1;
  space.sync([0, 1], source);
  expect(rowsOf(space.step())).toEqual([[0, 1, Phase.Stay, 0]]);

  columns.x[1] = Number.NaN;
  space.refresh([1], source);
  expect(rowsOf(space.step())).toEqual([[0, 1, Phase.End, 2]]);
});

test.each([false, true])("no later refresh changes an event, with sweepTurns %s", (sweepTurns) => {
  forAllScenes(6, (random) => {
    const seed = random.whole(0, 1e9);
    const [plain, plainSpace] = [createGame(chance(seed), 30), createSpace({ sweepTurns })];
    const [game, space] = [createGame(chance(seed), 30), createSpace({ sweepTurns })];
    for (let half = 0; half < 40; half++) {
      // The first refresh starts a new collider's path.
      space.refresh(space.ids(), game.source);
      plainSpace.refresh(plainSpace.ids(), plain.source);
      const [saved, held] = [game.save(), space.ids()];
      const { columns } = game.source;
      for (let i = half && random.whole(0, 6); i > 0; i--) {
        const id = random.pick(held);
        const name = random.pick(["x", "rotation", "frame", "parent", "continuous"]);
        columns[name][id] = random.pick([Number.NaN, 0, 1, random.whole(-5, 29)]);
        space.refresh([id, random.pick(held)], game.source);
      }
      game.load(saved);
      game.sync(space);
      plain.sync(plainSpace);
      const play = (which, where) => which.halves[half % 2](where, chance(seed + half));
      expect(play(game, space)).toBe(play(plain, plainSpace));
    }
  });
});
