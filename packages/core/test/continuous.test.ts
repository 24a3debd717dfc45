import { createSpace, overlaps, Phase, place, sweep } from "hitmask/core";
import { expect, test } from "vitest";
import { rowsOf } from "./support/model";
import { anyMask, at, forAllScenes, moved, pixel } from "./support/scenes";

const { Begin, End } = Phase;
const wall = (x) => at("#/#/#", x, -1);
const fractionsOf = ({ count, fraction }) => [...fraction.subarray(0, count)].map((value) => +value.toFixed(9));

/** A continuous pixel, with the id 0, before walls. */
function range(walls, options = undefined) {
  const space = createSpace(options);
  space.set(0, pixel(0, 0), { continuous: true });
  for (const [index, x] of walls.entries()) space.set(index + 1, wall(x));
  space.step();
  return space;
}

test("every collider that is crossed gets a Begin with its fraction, and then an End", () => {
  const space = range([31, 11, 21]);
  space.set(0, pixel(100, 0));
  expect(rowsOf(space.step())).toEqual([1, 2, 3].map((id) => [0, id, Begin, 0]));
  expect(fractionsOf(space.events)).toEqual([0.3, 0.1, 0.2]);
  expect(space.contact(0, 2)).toEqual({ x: 11, y: 0.5, normalX: -1, normalY: 0, depth: 0 });
  expect(space.contact(2, 0)).toMatchObject({ normalX: 1, normalY: 0 });
  expect(rowsOf(space.step())).toEqual([1, 2, 3].map((id) => [0, id, End, 0]));
  expect([fractionsOf(space.events), space.contact(0, 2)]).toEqual([[1, 1, 1], null]);
});

test("motion is relative", () => {
  const together = range([11]);
  together.set(0, pixel(100, 0));
  together.set(1, wall(111));
  expect(together.step().count).toBe(0);

  const headOn = range([101]);
  headOn.set(0, pixel(100, 0));
  headOn.set(1, wall(1));
  expect(fractionsOf(headOn.step())).toEqual([0.5]);
  expect(headOn.contact(0, 1).x).toBeCloseTo(51, 9);
});

test("a teleported collider, continuous or not, has no motion", () => {
  const space = range([11]);
  space.set(0, pixel(100, 0));
  space.teleport(0);
  expect(space.step().count).toBe(0);
  space.teleport(1);
  space.set(1, wall(200));
  expect(space.step().count).toBe(0);
});

test("leaving last step's overlap is no crossing", () => {
  const space = range([0.5]);
  space.set(0, pixel(100, 0));
  expect(rowsOf(space.step())).toEqual([[0, 1, End, 0]]);
});

test("a step over maxPairs keeps the sweep's start", () => {
  const space = range([11, 21], { maxPairs: 1 });
  space.set(0, pixel(100, 0));
  expect(() => space.step()).toThrow(/maxPairs/);
  space.remove(1);
  expect(fractionsOf(space.step())).toEqual([0.2]);
});

test("without turns, pairs and fractions match a sweep of every pair", () => {
  forAllScenes(60, (random) => {
    const space = createSpace({ sweepTurns: false });
    const anywhere = () => ({ x: random.between(0, 200), y: random.between(0, 200), rotation: random.between(0, 7) });
    const all = Array.from({ length: 25 }, (_, id) => ({
      id,
      placed: place(anyMask(random, 8), anywhere()),
      continuous: random.odds(0.3),
      dx: 0,
      dy: 0,
    }));
    let overlapped = new Set();
    for (let step = 0; step < 12; step++) {
      for (const each of all) {
        const placed = random.odds(0.3) ? place(each.placed.mask, anywhere()) : each.placed;
        const jumps = step === 0 || random.odds(0.1);
        Object.assign(each, {
          placed,
          dx: jumps ? 0 : placed.x - each.placed.x,
          dy: jumps ? 0 : placed.y - each.placed.y,
        });
        space.set(each.id, placed, each);
        if (jumps) space.teleport(each.id);
      }
      const pairs = all.flatMap((p) => all.slice(p.id + 1).map((q) => ({ p, q, key: `${p.id} ${q.id}` })));
      // What two meet after leaving an overlap has a test of its own.
      const leaving = new Set(
        pairs.filter(({ p, q, key }) => overlapped.has(key) && !overlaps(p.placed, q.placed)).map(({ key }) => key),
      );
      const expected = pairs.flatMap(({ p, q, key }) => {
        if (leaving.has(key)) return [];
        const motion = { dx: p.dx - q.dx, dy: p.dy - q.dy };
        const isSwept = (p.continuous || q.continuous) && (motion.dx !== 0 || motion.dy !== 0);
        const hit = isSwept ? sweep(moved(p.placed, -motion.dx, -motion.dy), motion, q.placed) : null;
        if (hit !== null && !overlapped.has(key)) return [[key, expect.closeTo(hit.fraction, 3)]];
        return overlaps(p.placed, q.placed) ? [[key, 1]] : [];
      });
      overlapped = new Set(pairs.filter(({ p, q }) => overlaps(p.placed, q.placed)).map(({ key }) => key));
      const { fraction } = space.step();
      expect(
        rowsOf(space.events).flatMap(([a, b, phase], i) =>
          phase === End || leaving.has(`${a} ${b}`) ? [] : [[`${a} ${b}`, fraction[i]]],
        ),
      ).toEqual(expected);
    }
  });
});
