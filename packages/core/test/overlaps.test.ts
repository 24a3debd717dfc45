import { boundsOverlap, containsPoint, createMask, maskFromText, overlaps, place, placeWithMatrix } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { testWithData } from "../../../test/support/shared";
import { firstMeeting, mustOverlap, unitOf } from "./support/reference";
import {
  anyLinear,
  anyMask,
  anyPair,
  at,
  drawMask,
  forAllScenes,
  moved,
  pixel,
  readVectors,
  shape,
} from "./support/scenes";

function hits(a, b) {
  expect(overlaps(b, a)).toBe(overlaps(a, b));
  return overlaps(a, b);
}

function expectReference(a, b) {
  const answer = hits(a, b);
  expect(answer).toBe(mustOverlap(a, b) ?? answer);
  if (answer) expect(boundsOverlap(a, b)).toBe(true);
}

describe("faults of other systems", () => {
  test("a sprite turns about its origin", () => {
    const bar = at("####", 10, 10, { rotation: Math.PI / 2 });
    expect([hits(bar, pixel(9, 13)), hits(bar, pixel(10, 13))]).toEqual([true, false]);
  });

  test("a negative scale mirrors about the origin, and a flip inside the frame", () => {
    const columnsHit = (pose) =>
      [8, 9, 10, 11, 12, 13].filter((x) => hits(at("#...", 10, 0, { originX: 0.25, ...pose }), pixel(x, 0)));
    expect(columnsHit({ scaleX: -1 })).toEqual([10]);
    expect(columnsHit({ flipX: true })).toEqual([12]);
  });

  test.each([0, 0.625])("edges are not snapped to pixel centres (moved by %f)", (shift) => {
    expect(hits(pixel(shift, 0), pixel(shift + 0.75, 0))).toBe(true);
  });

  test("a quarter turn does not shift the shape", () => {
    for (let k = -16; k <= 16; k++) {
      for (const rotation of [(k * Math.PI) / 2, Math.fround((k * Math.PI) / 2)]) {
        const square = place(maskFromText("##\n##"), { rotation });
        for (const other of [pixel(-2, 0), pixel(1, 0), pixel(0, -2), pixel(0, 1)])
          expect(hits(square, other)).toBe(false);
      }
    }
  });

  test("an enlarged sprite is solid throughout, and only there", () => {
    const large = at("#.", 0, 0, { scale: 8 });
    expect([hits(large, pixel(1, 1)), hits(large, pixel(9, 1))]).toEqual([true, false]);
  });

  test("thin parts do not cross between samples", () => {
    const bar = maskFromText("########");
    expect(hits(place(bar, { rotation: Math.PI / 4 }), place(bar, { rotation: -Math.PI / 4 }))).toBe(true);
  });

  test.each([1, 31, 32, 33, 64, 65])("the last pixel of a row of %i counts", (width) => {
    const row = at(`${".".repeat(width - 1)}#`);
    for (const pose of [{}, { flipY: true }]) {
      expect([hits(row, at("#", width - 1, 0, pose)), hits(row, at("#", width, 0, pose))]).toEqual([true, false]);
    }
  });

  test("holes and diagonals are empty", () => {
    expect(hits(at("###/#.#/###"), pixel(1, 1))).toBe(false);
    expect(hits(at("#./.#"), at(".#/#."))).toBe(false);
  });
});

test("what has no area collides with nothing", () => {
  const large = place(maskFromText("#"), { scale: 10 });
  const flat = placeWithMatrix(shape("##"), { a: 1, b: 1, c: 2, d: 2, e: 0, f: 0 });
  for (const none of [place(createMask(4, 4)), place(createMask(0, 0)), at("#", 0, 0, { scaleY: 9e-7 }), flat]) {
    expect([hits(large, none), boundsOverlap(large, none), containsPoint(none, 0, 0)]).toEqual([false, false, false]);
  }
  expect(hits(large, at("#", 0, 0, { scale: 1e-6, rotation: 1 }))).toBe(true);
});

test("a pixel holds its left and top edges", () => {
  const inside = [
    [0, 0],
    [0.99, 0.99],
    [1, 0],
    [0, 1],
    [-0.01, 0],
  ].map(([x, y]) => containsPoint(pixel(0, 0), x, y));
  expect(inside).toEqual([true, true, false, false, false]);
});

test("a mask in place of a placed mask is refused", () => {
  expect(() => overlaps(shape("#"), pixel(0, 0))).toThrow(/a is an object \(Mask\).*place\(mask, pose\)/);
});

describe("against the reference", () => {
  test("over flips, shear, scale ratios to 1e6 and word edges", () => {
    forAllScenes(2500, (random) => expectReference(...anyPair(random)));
  });

  test("just inside and just outside the tolerance", () => {
    forAllScenes(600, (random) => {
      const [a, b] = anyPair(random, { maxSide: 14 });
      const angle = random.between(0, 7);
      const [dx, dy] = [Math.cos(angle), Math.sin(angle)].map((v) => v * 200 * Math.max(unitOf(a), unitOf(b)));
      if (Math.hypot(dx, dy) > 1e8) return;
      const start = moved(a, -dx, -dy);
      for (const depth of [1 / 5000, 1 / 200]) {
        const fraction = firstMeeting(start, { dx, dy }, b, depth);
        if (fraction !== null) expectReference(moved(start, dx * fraction, dy * fraction), b);
      }
    });
  });

  test("in masks of many chunks", () => {
    forAllScenes(60, (random) => {
      const [width, height] = random.pick([
        [300, 70],
        [20, 600],
        [257, 1],
      ]);
      const isSolid = random.pick([() => random.odds(0.02), (x, y) => (x >> 4) % 5 === 0 && y % 64 < 9]);
      const large = placeWithMatrix(drawMask(width, height, isSolid), { a: 1, b: 0, c: 0, d: 1, e: 0, f: 0 });
      const where = { e: random.between(0, width), f: random.between(0, height) };
      expectReference(large, placeWithMatrix(anyMask(random, 10), { ...anyLinear(random, 1), ...where }));
    });
  });

  test("where two masks interleave all over, and one pixel or a small shift decides", () => {
    forAllScenes(60, (random) => {
      const [width, height] = [random.pick([56, 64, 97]), random.whole(48, 70)];
      const odd = random.odds(0.5) ? [random.whole(0, width - 1), random.whole(0, height - 1)] : [];
      const isSolid = random.pick([(x, y) => (x + y) % 2 === 0, (x) => x % 4 < 2, (x, y) => (x + y) % 6 < 3]);
      const first = drawMask(width, height, isSolid);
      // The second is the first's gaps, and is drawn mirrored so that the two do not share their axes.
      const second = drawMask(height, width, (y, x) => !isSolid(x, y) || (x === odd[0] && y === odd[1]));
      const { a, b, c, d } = anyLinear(random, 1);
      const placed = placeWithMatrix(first, { a, b, c, d, e: 0, f: 0 });
      const shift = random.pick([0, 1e-6, 0.1]);
      const other = placeWithMatrix(second, { a: c, b: d, c: a, d: b, e: shift * a, f: shift * b });
      const isMet = shift === 0.1 || (odd.length > 0 && isSolid(...odd));
      expect(hits(placed, other)).toBe(isMet);
    });
  });

  test("beyond the promised range, both orders still agree", () => {
    forAllScenes(500, (random) => {
      const far = () => ({ e: 1e9 - random.between(0, 1e-4), f: 1e9 - random.between(0, 1e-4) });
      const [a, b] = [0, 1].map(() => placeWithMatrix(anyMask(random), { ...anyLinear(random, 1e-5), ...far() }));
      expect(overlaps(a, b)).toBe(overlaps(b, a));
    });
  });
});

testWithData("real sprites agree with GEOS and pygame", () => {
  const { pairs, aligned, maskOf, placedOf } = readVectors();
  for (const { a, b, area } of pairs) expect(hits(placedOf(a), placedOf(b))).toBe(area > 0);
  for (const { a, b, offset, area } of aligned) {
    expect(hits(place(maskOf(a)), place(maskOf(b), { x: offset[0], y: offset[1] }))).toBe(area > 0);
  }
});
