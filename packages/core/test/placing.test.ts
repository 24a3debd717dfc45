import { bounds, createMask, place, placeWithMatrix, toLocal, toWorld } from "hitmask/core";
import { expect, test } from "vitest";
import { anyLinear, at, forAllScenes, pixel, shape } from "./support/scenes";

test("a pose flips, shifts by the origin, scales, turns and moves, in that order", () => {
  forAllScenes(300, (random) => {
    const [x, y, rotation, scaleX, scaleY, originX, originY] = Array.from({ length: 7 }, () => random.between(-4, 4));
    const [flipX, flipY] = [random.odds(0.5), random.odds(0.5)];
    const placed = place(createMask(5, 3), { x, y, rotation, scaleX, scaleY, originX, originY, flipX, flipY });
    const u = ((flipX ? 5 - 1 : 1) - originX * 5) * scaleX;
    const v = ((flipY ? 3 - 2 : 2) - originY * 3) * scaleY;
    const world = toWorld(placed, { x: 1, y: 2 });
    expect(world.x).toBeCloseTo(x + u * Math.cos(rotation) - v * Math.sin(rotation), 10);
    expect(world.y).toBeCloseTo(y + u * Math.sin(rotation) + v * Math.cos(rotation), 10);
  });
});

test("sine and cosine are good to 1e-15", () => {
  const mask = shape("#");
  forAllScenes(20_000, (random) => {
    const rotation = random.between(-1, 1) * random.pick([1e-3, 7, 1e3, 1e6]);
    const { a, b } = place(mask, { rotation }).matrix;
    expect(Math.max(Math.abs(a - Math.cos(rotation)), Math.abs(b - Math.sin(rotation)))).toBeLessThan(1e-15);
  });
});

test("quarter turns are exact, also as 32-bit floats", () => {
  for (let k = -16; k <= 16; k++) {
    for (const rotation of [(k * Math.PI) / 2, Math.fround((k * Math.PI) / 2)]) {
      const { a, b } = place(shape("#"), { rotation }).matrix;
      expect([a, b]).toEqual(
        [
          [1, 0],
          [0, 1],
          [-1, 0],
          [0, -1],
        ][k & 3],
      );
    }
  }
});

test("toLocal undoes toWorld", () => {
  forAllScenes(200, (random) => {
    const placed = placeWithMatrix(shape("#"), { ...anyLinear(random, 3), e: 100, f: -7 });
    expect(toLocal(placed, toWorld(placed, { x: 2, y: -5 }))).toEqual({
      x: expect.closeTo(2, 9),
      y: expect.closeTo(-5, 9),
    });
  });
});

test("a matrix is not shifted by the origin, whose place it reports", () => {
  const matrix = { a: 2, b: 0, c: 0, d: 2, e: 10, f: 20 };
  expect(placeWithMatrix(createMask(4, 2), matrix)).toMatchObject({ matrix, x: 14, y: 22 });
});

test("bounds go round the solid pixels alone", () => {
  expect(bounds(at("..../.##./....", 10, 10, { rotation: Math.PI / 2 }))).toEqual({ x: 8, y: 11, width: 1, height: 2 });
  expect(bounds(at("..", 3, 4))).toEqual({ x: 3, y: 4, width: 0, height: 0 });
});

test.each([
  { x: Number.NaN },
  { y: 1.1e9 },
  { rotation: Infinity },
  { scale: 2e6 },
  { scaleY: -2e6 },
  { flipX: Number.NaN },
])("the pose %o is refused, and out is left as it was", (pose) => {
  const out = pixel(1, 2);
  const call = () => place(shape("##"), pose, out);
  expect(call).toThrow(RangeError);
  expect(call).toThrow(`pose.${Object.keys(pose)[0]} is`);
  expect(out).toMatchObject({ x: 1, y: 2, mask: { width: 1 } });
});

test("a matrix with a bad or missing entry is refused", () => {
  expect(() => placeWithMatrix(shape("#"), { a: 1, b: 0, c: 0, d: Number.NaN, e: 0, f: 0 })).toThrow(/matrix.d is NaN/);
  expect(() => placeWithMatrix(shape("#"), { a: 1, b: 0, c: 0, d: 1, tx: 0, ty: 0 })).toThrow(/matrix.e is undefined/);
});
