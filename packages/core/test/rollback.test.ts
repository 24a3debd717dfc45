import { boxMask, createMaskStore, createSpace, fillCircle, Phase, place } from "hitmask/core";
import { expect, test } from "vitest";
import { createGame } from "./support/game";
import { rowsOf } from "./support/model";
import { at, chance, forAllScenes } from "./support/scenes";

test.each([
  ["a small scene", 30, 40, 8, false],
  ["a small scene that sweeps turns", 30, 30, 4, true],
  ["a scene large enough for the kernel", 400, 16, 2, false],
])("after any rollback, %s plays as if it had never gone back", (_, count, halves, runs, sweepTurns) => {
  forAllScenes(runs, (random) => {
    const seed = random.whole(0, 1e9);
    const play = (game, space, half, other = 0) => game.halves[half % 2](space, chance(seed + 1000 * other + half));
    const [straight, straightSpace] = [createGame(chance(seed), count), createSpace({ sweepTurns })];
    const game = createGame(chance(seed), count);
    const spaces = [createSpace({ sweepTurns }), createSpace({ sweepTurns, cellSize: 100 })];
    let [space] = spaces;
    let snapshot = createSpace().snapshot();

    for (let half = 0; half < halves; half++) {
      if (random.odds(0.4)) {
        const saved = game.save();
        snapshot = space.snapshot(random.odds(0.8) ? snapshot : undefined);
        for (let tries = random.whole(1, 2); tries > 0; tries--) {
          for (let ahead = 0, end = random.whole(0, 4); ahead < end; ahead++) play(game, space, half + ahead, tries);
          if (random.odds(0.3)) for (let id = count; id < 3 * count; id++) space.set(id, at("#", id));
          if (random.odds(0.3)) space = random.pick(spaces);
          game.load(saved);
          space.restore(snapshot);
        }
      }
      expect(play(game, space, half)).toBe(play(straight, straightSpace, half));
    }
  });
});

test("a second space answers rays about the past, and the first plays on", () => {
  const [space, past] = [createSpace(), createSpace({ cellSize: 8, sweepTurns: true })];
  const ring = [];
  space.set(1, at("#", 5, 0));
  for (let frame = 0; frame < 6; frame++) {
    space.set(0, place(boxMask(4, 4), { x: 20 * frame, y: 50 }));
    space.step();
    ring[frame % 4] = space.snapshot(ring[frame % 4]);
  }
  const shotAt = (frame) => ({ x: 20 * frame, y: 20, dx: 0, dy: 100 });
  for (const frame of [3, 5, 2, 4]) {
    past.restore(ring[frame % 4]);
    expect(past.raycast(shotAt(frame))).toMatchObject({ id: 0, y: 48 });
    expect(past.raycast(shotAt(frame - 1))).toBeNull();
    past.remove(1);
    past.step();
  }
  expect([space.placed(0).x, space.ids()]).toEqual([100, [0, 1]]);
});

test("a mask that was edited while it was out of the space gets its pixels back", () => {
  const wall = boxMask(20, 20, { originX: 0, originY: 0 });
  const space = createSpace();
  space.set(0, place(wall));
  space.set(1, at("#", 10, 10));
  space.step();
  const snapshot = space.snapshot();
  space.remove(0);
  space.step();
  fillCircle(wall, { x: 10, y: 10, radius: 4 }, false);

  space.restore(snapshot);
  expect(space.queryPoint(9, 9)).toEqual([0]);
  expect(rowsOf(space.step())).toEqual([[0, 1, Phase.Stay, 0]]);
  fillCircle(wall, { x: 10, y: 10, radius: 4 }, false);
  expect(rowsOf(space.step())).toEqual([[0, 1, Phase.End, 0]]);
});

test.each([false, true])("a bullet on its way is restored into a space whose sweepTurns is not %s", (sweepTurns) => {
  const masks = createMaskStore();
  masks.add(boxMask(2, 2));
  const columns = { x: [0, 50], continuous: [1, 0] };
  const [space, other] = [createSpace({ sweepTurns }), createSpace({ sweepTurns: !sweepTurns })];
  space.sync([0, 1], { masks, columns });
  space.step();
  columns.x[0] = 100;
  space.sync([0, 1], { masks, columns });
  other.restore(space.snapshot());
  expect(other.step().fraction[0]).toBeCloseTo(0.48, 9);
});

test("anything but a snapshot is refused, and so is a restore from inside a query", () => {
  const space = createSpace();
  const empty = space.snapshot();
  space.set(0, at("#"));
  expect(() => space.restore({})).toThrow(/^snapshot is an object/);
  expect(() => space.snapshot(null)).toThrow(/^out is null/);
  expect(() => space.queryPoint(0.5, 0.5, { where: () => space.restore(empty) })).toThrow(/restore .* where/);
  expect(space.ids()).toEqual([0]);
  space.restore(empty);
  expect([space.ids(), space.placed(0)]).toEqual([[], null]);
});
