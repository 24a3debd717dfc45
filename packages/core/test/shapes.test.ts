import {
  boxMask,
  circleMask,
  cloneMask,
  copyMask,
  countPixels,
  createMask,
  createMaskStore,
  createSpace,
  fillCircle,
  fillPolygon,
  maskToText,
  outlines,
  place,
} from "hitmask/core";
import { expect, test } from "vitest";
import { anyGround, gridOf, inCircle, painted, textOf } from "./support/pixels";
import { anyMask, CORNER, forAllScenes, shape } from "./support/scenes";

const inPolygon = (points) => (x, y) =>
  points.filter((p, i) => {
    const q = points.at(i - 1);
    return p.y > y !== q.y > y && ((q.x - p.x) * (y - p.y) - (x - p.x) * (q.y - p.y)) * (q.y - p.y) > 0;
  }).length %
    2 ===
  1;

test("a box is solid to its edges, and new", () => {
  const box = boxMask(33, 2, { originY: 1 });
  expect([countPixels(box), box.width, box.originX, box.originY, box.version]).toEqual([66, 33, 0.5, 1, 0]);
  expect(() => boxMask(1.5, 2)).toThrow("width is 1.5");
});

test("a disc of any radius holds the centres within it, and is never empty", () => {
  expect(maskToText(circleMask(2))).toBe(maskToText(shape(".##./####/####/.##.")));
  for (let radius = 0.05; radius < 20; radius += 0.137) {
    const disc = circleMask(radius);
    const circle = { x: disc.width / 2, y: disc.height / 2, radius };
    expect(maskToText(disc)).toBe(textOf(painted(gridOf(createMask(disc.width, disc.height)), inCircle(circle), true)));
    expect(gridOf(disc)[0]).toContain(true);
  }
  expect([circleMask(0).width, circleMask(3, CORNER).originX, circleMask(3).version]).toEqual([0, 0, 0]);
  expect(() => circleMask(-1)).toThrow("radius is -1");
});

test("a polygon sets the centres that it holds, also where it crosses itself or the mask's edge", () => {
  forAllScenes(150, (random) => {
    const mask = anyGround(random, random.pick([5, 31, 32, 64, 70]), random.whole(1, 20));
    const along = (side) => random.pick([random.whole(-4, 2 * side + 4) / 2, random.between(-side, 2 * side)]);
    const points = Array.from({ length: random.whole(0, 8) }, () => ({ x: along(mask.width), y: along(mask.height) }));
    const solid = random.odds(0.5);
    const expected = painted(gridOf(mask), inPolygon(points), solid);
    fillPolygon(mask, points, solid);
    expect(maskToText(mask)).toBe(textOf(expected));
    expect(countPixels(mask)).toBe(expected.flat().filter(Boolean).length);
  });
});

test("filling a piece's outline gives the piece", () => {
  const disc = circleMask(40);
  const copy = createMask(80, 80);
  fillPolygon(copy, outlines(disc)[0], true);
  expect(maskToText(copy)).toBe(maskToText(disc));
  expect(() => fillPolygon(copy, [...outlines(disc)[0], { x: 0 }], false)).toThrow(/points\[\d+\].y is undefined/);
  expect(countPixels(copy)).toBe(countPixels(disc));
});

test("copyMask gives the pixels, and is no edit when they are equal", () => {
  forAllScenes(50, (random) => {
    const source = anyMask(random);
    const target = anyGround(random, source.width, source.height);
    copyMask(source, target);
    expect(maskToText(target)).toBe(maskToText(source));
    const { version } = target;
    copyMask(source, target);
    expect(target.version).toBe(version);
  });
  expect(() => copyMask(boxMask(2, 3), boxMask(3, 2))).toThrow("source is 2×3");
});

test("a space sees a crater that copyMask has taken back", () => {
  const terrain = boxMask(600, 300, CORNER);
  const saved = cloneMask(terrain);
  const space = createSpace();
  space.set(1, place(terrain));
  fillCircle(terrain, { x: 400, y: 0, radius: 100 }, false);
  const drop = { x: 400, y: -10, dx: 0, dy: 200 };
  expect(space.raycast(drop).y).toBeCloseTo(100);
  copyMask(saved, terrain);
  expect(space.raycast(drop).y).toBeCloseTo(0);
});

test("a list of masks is a sheet, which the store copies", () => {
  const store = createMaskStore();
  const frames = [boxMask(1, 1), boxMask(2, 2)];
  const sheet = store.add(frames);
  const second = frames.pop();
  expect(store.get(sheet, 1)).toBe(second);
  store.replace(sheet, [second]);
  expect(() => store.replace(sheet, [frames[0], null])).toThrow("A frame of next is null");
  expect(store.get(sheet, 0)).toBe(second);
});
