import {
  bounds,
  cloneMask,
  containsPoint,
  countPixels,
  createMask,
  fillCircle,
  fillRect,
  maskToText,
  overlapMask,
  place,
  placeWithMatrix,
  rasterizeMask,
  setPixel,
  stamp,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import {
  anyGround,
  describePiece,
  describeSolids,
  gridOf,
  inBrush,
  inCircle,
  inRect,
  mapGrid,
  painted,
  solidsOf,
  textOf,
} from "./support/pixels";
import { anyLinear, anyMask, anyPair, at, block, disc, forAllScenes, pixel, shape } from "./support/scenes";

const rows = (mask) => maskToText(mask).replaceAll("\n", "/");

describe("pixels, rectangles and circles", () => {
  test.each([1, 31, 32, 33, 64, 65])("edits clip at the edge of a row %i wide", (width) => {
    const mask = createMask(width, 2);
    fillRect(mask, { x: -1e300, y: -5, width: 2e300, height: 6 }, true);
    for (const x of [-0.5, width, 2 ** 32, -(2 ** 32)]) setPixel(mask, x, 1, true);
    for (const y of [-0.5, 2, 2 ** 32 + 1]) setPixel(mask, 0, y, true);
    setPixel(mask, width - 0.5, 0.9, false);
    expect([rows(mask), countPixels(mask)]).toEqual([`${"#".repeat(width - 1)}./${".".repeat(width)}`, width - 1]);
  });

  test("a rectangle holds its left and top edges, and a circle its whole rim", () => {
    const [square, round] = [createMask(3, 3), createMask(3, 3)];
    fillRect(square, { x: 0.5, y: 0.5, width: 2, height: 2 }, true);
    fillCircle(round, { x: 1.5, y: 1.5, radius: 1 }, true);
    expect([rows(square), rows(round)]).toEqual(["##./##./...", ".#./###/.#."]);
  });

  test("the version rises by one for an edit, and not at all for one that changes nothing", () => {
    const mask = createMask(300, 300);
    const edits = [
      () => setPixel(mask, 0, 0, true),
      () => fillCircle(mask, { x: 99, y: 99, radius: 90 }, true),
      () => stamp(place(mask), place(disc(70), { rotation: 1 }), false),
      () => fillRect(mask, { x: 0, y: 0, width: 300, height: 300 }, true),
    ];
    for (const [i, edit] of edits.entries()) {
      edit();
      edit();
      expect(mask.version).toBe(i + 1);
    }
  });

  test("a clone is edited apart from its original", () => {
    const original = shape("##");
    const clone = cloneMask(original);
    setPixel(clone, 0, 0, false);
    expect([rows(original), rows(clone)]).toEqual(["##", ".#"]);
  });

  test.each([
    [(mask) => setPixel(mask, 0, 0), /^solid is undefined, but must be true or false/],
    [(mask) => setPixel(mask, Number.NaN, 0, false), /^x is NaN/],
    [(mask) => setPixel(place(mask), 0, 0, false), /^mask is an object \(Placed\)/],
    [(mask) => fillRect(mask, { x: 0, y: 0, width: 2, height: -1 }, false), /^rect.height is -1/],
    [(mask) => fillRect(mask, { x: 0, y: 0, width: Infinity, height: 1 }, false), /^rect.width is Infinity/],
    [(mask) => fillCircle(mask, { x: 0, y: 0, r: 2 }, false), /^circle.radius is undefined/],
    [(mask) => fillCircle(mask, null, false), /^circle is null/],
    [(mask) => stamp(place(mask), mask, false), /^brush is .*pass place\(mask, pose\)/],
    [(mask) => stamp(place(mask), place(mask)), /^solid is undefined/],
  ])("bad input is named, and changes nothing: %#", (edit, message) => {
    const mask = shape("##");
    expect(() => edit(mask)).toThrow(message);
    expect([rows(mask), mask.version]).toEqual(["##", 0]);
  });

  test("fills set the pixels whose centre lies in the shape", () => {
    forAllScenes(600, (random) => {
      const mask = anyMask(random, 40);
      const grain = random.pick([0.5, 0.25, 2 ** -20]);
      const any = (low, high) => Math.round(random.between(low, high) / grain) * grain;
      const corner = { x: any(-9, mask.width + 3), y: any(-9, mask.height + 3) };
      const [rect, circle] = [
        { ...corner, width: any(0, 70), height: any(0, 20) },
        { ...corner, radius: any(0, 25) },
      ];
      const solid = random.odds(0.5);
      const expected = painted(painted(gridOf(mask), inRect(rect), solid), inCircle(circle), !solid);
      fillRect(mask, rect, solid);
      fillCircle(mask, circle, !solid);
      expect([maskToText(mask), countPixels(mask)]).toEqual([textOf(expected), solidsOf(expected).length]);
    });
  });
});

/** Two that often put pixel centres of one on the very edges of the other, and sometimes share a mask. */
function anyTargetAndBrush(random) {
  if (random.odds(0.3)) return anyPair(random);
  const anyArt = () =>
    random.odds(0.6) ? anyMask(random, 40) : anyGround(random, random.whole(40, 130), random.whole(20, 70));
  const unit = random.pick([1, 1, 1, 0.1, 3, 1e-5]);
  const far = random.pick([0, 0, 0.1, 9e8]);
  const grain = random.pick([1, 0.5, 0.5, 2 ** -30]);
  const upright = { a: unit, b: 0, c: 0, d: unit };
  const linear = random.pick([upright, upright, anyLinear(random, unit)]);
  const sliver = { a: 30 * unit, b: 30 * unit, c: 30 * unit, d: 31 * unit };
  const other = random.pick([linear, linear, sliver, anyLinear(random, unit * random.pick([1, 1, 0.2, 2, 9]))]);
  const anyShift = () => far + Math.round(random.between(-25, 25) / grain) * grain * unit;
  const target = placeWithMatrix(anyArt(), { ...linear, e: far, f: far });
  const brushMask = random.odds(0.25) ? target.mask : anyArt();
  return [target, placeWithMatrix(brushMask, { ...other, e: anyShift(), f: anyShift() })];
}

describe("stamp and overlapMask", () => {
  test("a brush cuts a turned target where it lies in the world", () => {
    const bar = at("####", 10, 10, { rotation: Math.PI / 2 });
    expect([stamp(bar, pixel(9, 12), false), stamp(bar, pixel(9, 12), false), rows(bar.mask)]).toEqual([1, 0, "##.#"]);
  });

  test("a mask stamped onto itself is not smeared", () => {
    const mask = shape(`#${".".repeat(99)}/${".".repeat(100)}/${".".repeat(100)}`);
    expect(stamp(place(mask), place(mask, { x: 32, y: 1 }), true)).toBe(1);
    expect(solidsOf(gridOf(mask))).toEqual([
      [0, 0],
      [32, 1],
    ]);
  });

  test("an empty or flat brush, and a flat target, change nothing", () => {
    const target = at("##");
    expect(stamp(target, at(".."), false)).toBe(0);
    expect(stamp(target, at("##", 0, 0, { scaleY: 0 }), false)).toBe(0);
    expect(stamp(place(target.mask, { scale: 0 }), at("##"), false)).toBe(0);
    expect(stamp(place(createMask(0, 0)), at("##"), true)).toBe(0);
  });

  test("a vast brush fills a large target", () => {
    const target = place(createMask(4096, 2048));
    expect(stamp(target, place(disc(4), { scale: 1e6, rotation: 1 }), true)).toBe(4096 * 2048);
  });

  test("the shared pixels come cropped, with their corner in the first mask's pixels", () => {
    const shared = overlapMask(at("####/#.##/####", 50, 50), at("##/##", 51, 51));
    expect(describePiece(shared)).toEqual({ x: 1, y: 1, text: ".#\n##" });
    expect(shared.mask).toMatchObject({ originX: 0, originY: 0, version: 0 });
    expect(overlapMask(pixel(5, 5), pixel(5.75, 5))).toMatchObject({ mask: { width: 0, height: 0 }, x: 0, y: 0 });
  });

  test("both agree with containsPoint at every pixel's centre", () => {
    forAllScenes(900, (random) => {
      const [target, brush] = anyTargetAndBrush(random);
      const solid = random.odds(0.5);
      const before = gridOf(target.mask);
      const holds = inBrush(target, brush);
      const shared = solidsOf(mapGrid(before, (was, x, y) => was && holds(x + 0.5, y + 0.5)));
      const after = painted(before, holds, solid);
      expect(describePiece(overlapMask(target, brush))).toEqual(describeSolids(shared));
      expect(stamp(target, brush, solid)).toBe(Math.abs(solidsOf(after).length - solidsOf(before).length));
      expect([maskToText(target.mask), countPixels(target.mask)]).toEqual([textOf(after), solidsOf(after).length]);
    });
  });
});

describe("rasterizeMask", () => {
  test("a quarter turn gives the same pixels, upright, with their place in the world", () => {
    const piece = rasterizeMask(at("###./#...", 10, -20, { rotation: Math.PI / 2 }));
    expect(describePiece(piece)).toEqual({ x: 8, y: -20, text: "##\n.#\n.#" });
  });

  test("what holds no pixel's centre gives an empty piece", () => {
    for (const placed of [at(".", 5, 5), at("#", 5, 5, { scale: 0 }), at("#", 5, 5, { scale: 0.1 })]) {
      expect(rasterizeMask(placed)).toMatchObject({ mask: { width: 0, height: 0 }, x: 0, y: 0 });
    }
  });

  test("a result may be 16,384 wide, and no wider", () => {
    expect(rasterizeMask(place(block(16_384, 1), { x: 0.5 })).mask.width).toBe(16_384);
    expect(() => rasterizeMask(at("#", 0, 0, { scaleX: 16_385 }))).toThrow(/^placed spans 16385×1 .* at most 16384/);
    expect(() => rasterizeMask(at("#", 0, 0, { scale: 1e6 }))).toThrow(RangeError);
  });

  test("it agrees with containsPoint at every pixel's centre", () => {
    forAllScenes(300, (random) => {
      const anyPlace = () => random.pick([0, -40, 9e8]) + random.pick([0, 0.5, random.next()]);
      const linear = anyLinear(random, random.pick([1, 1, 0.3, 2]));
      const placed = placeWithMatrix(anyMask(random), { ...linear, e: anyPlace(), f: anyPlace() });
      const box = bounds(placed);
      const solids = [];
      for (let y = Math.floor(box.y) - 2; y < box.y + box.height + 2; y++) {
        for (let x = Math.floor(box.x) - 2; x < box.x + box.width + 2; x++) {
          if (containsPoint(placed, x + 0.5, y + 0.5)) solids.push([x, y]);
        }
      }
      expect(describePiece(rasterizeMask(placed))).toEqual(describeSolids(solids));
    });
  });
});
