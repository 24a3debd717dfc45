import {
  cloneMask,
  contact,
  createContact,
  createMask,
  distance,
  fillCircle,
  getPixel,
  maskFromText,
  overlapArea,
  overlaps,
  place,
  placeWithMatrix,
  toLocal,
  toWorld,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { testWithData } from "../../../test/support/shared";
import { anyGround } from "./support/pixels";
import { gapBetween, mustOverlap, sharedArea, unitOf } from "./support/reference";
import {
  anyLinear,
  anyMask,
  anyPair,
  at,
  block,
  CORNER,
  chance,
  degreesBetween,
  disc,
  drawMask,
  forAllScenes,
  moved,
  pixel,
  readVectors,
  slope,
} from "./support/scenes";

const pushedOut = (a, { normalX, normalY, depth }) => moved(a, normalX * depth, normalY * depth);

/** The area and centroid are the reference's, and the contact frees the pair and leaves it in touch. */
function expectReference(a, b, nearB = b) {
  expect(overlapArea(a, b)).toBe(overlapArea(b, a));
  expect([overlapArea(a, b) > 0, contact(a, b) !== null]).toEqual([overlaps(a, b), overlaps(a, b)]);
  if (!overlaps(a, b)) return;
  const unit = unitOf(a, b);
  const found = contact(a, b);
  const { area, x, y } = unitOf(a) < unitOf(b) ? sharedArea(a, nearB) : sharedArea(nearB, a);
  expect(Math.abs(overlapArea(a, b) - area)).toBeLessThan(1e-6 * area + 1e-4 * unit * unit);
  expect(Math.hypot(found.x - x, found.y - y)).toBeLessThan(0.01 * unit);
  expect(overlaps(pushedOut(a, found), b)).toBe(false);
  expect(distance(pushedOut(a, found), b)).toBeLessThan(unit / 256);
}

/** A thin line, a ring or a patch of noise, with a point of it that is near a border between chunks. */
function anyWideMask(random) {
  const [width, height] = [random.pick([150, 270]), 150];
  const solid = { x: 128 + random.whole(-3, 3), y: 128 + random.whole(-3, 3) };
  const angle = random.pick([0, Math.PI / 4, random.between(0, 7)]);
  const radius = random.between(3, 40);
  const isSolid = random.pick([
    (x, y) => Math.abs(x * Math.sin(angle) - y * Math.cos(angle)) < 0.6,
    (x, y) => Math.abs(Math.hypot(x + radius, y) - radius) < 0.8,
    (x, y) => Math.hypot(x, y) < 16 && random.odds(0.5),
    (x, y) => Math.abs(x) < 14 && Math.abs(y) < 12,
  ]);
  return { mask: drawMask(width, height, (x, y) => isSolid(x - solid.x, y - solid.y)), solid };
}

describe("overlapArea", () => {
  const bar = maskFromText("########");

  test.each([
    ["a turned bar and a pixel", at("####", 10, 10, { rotation: Math.PI / 2 }), pixel(9, 13), 1],
    ["pixels a quarter apart", pixel(0, 0), pixel(0.75, 0), 0.25],
    ["the same, off the grid", pixel(0.625, 0), pixel(1.375, 0), 0.25],
    ["a pixel in an enlarged one", at("#.", 0, 0, { scale: 8 }), pixel(1, 1), 1],
    ["two thin bars that cross", place(bar, { rotation: Math.PI / 4 }), place(bar, { rotation: -Math.PI / 4 }), 1],
    ["pixels that share an edge", pixel(0, 0), pixel(1, 0), 0],
  ])("of %s", (_, a, b, area) => {
    expect([overlapArea(a, b), overlapArea(b, a)]).toEqual([expect.closeTo(area, 12), expect.closeTo(area, 12)]);
  });

  test("matches the reference, with its centroid", () => {
    forAllScenes(250, (random) => expectReference(...anyPair(random, { maxSide: 10 })));
  });

  test("matches it where edges lie along each other, or all but do", () => {
    forAllScenes(250, (random) => {
      const [turn, far] = [random.pick([0, random.between(0, 7)]), random.pick([0, 1e4, 1e8])];
      const tiny = () => random.between(-1, 1) * 10 ** -random.whole(3, 16);
      const [a, b] = [0, 1].map(() =>
        place(anyMask(random, 8), {
          ...CORNER,
          x: far + random.whole(-1, 1) + random.pick([0, 0, 0.5, tiny()]),
          y: random.whole(-1, 1) + random.pick([0, 0, tiny()]),
          rotation: turn + random.pick([0, 0, Math.PI / 2, tiny()]),
          scale: random.pick([1, 1, 2, 0.3]),
        }),
      );
      expectReference(a, b);
    });
  });

  test("matches it on long thin lines, rings and noise that lie across chunks, also just after an edit", () => {
    forAllScenes(40, (random) => {
      const far = random.pick([0, 1e7]);
      const [a, b] = [1, random.pick([1, 1, 0.4, 3, 30])].map((scale) => {
        const { mask, solid } = anyWideMask(random);
        const linear = anyLinear(random, scale);
        const { x, y } = toWorld(placeWithMatrix(mask, { ...linear, e: 0, f: 0 }), solid);
        return placeWithMatrix(mask, { ...linear, e: far - x, f: random.pick([0, random.next()]) - y });
      });
      expectReference(a, b);
      const { mask } = random.pick([a, b]);
      fillCircle(
        mask,
        { ...toLocal(mask === a.mask ? a : b, { x: far, y: 0 }), radius: random.between(1, 9) },
        random.odds(0.7),
      );
      expectReference(a, b);
    });
  });

  test("matches it among the chunks of a terrain between craters, to the same bits as in a copy", () => {
    forAllScenes(12, (random) => {
      const mask = anyGround(random, 330, 140);
      const ground = placeWithMatrix(mask, {
        ...anyLinear(random, random.pick([1, 3])),
        e: random.pick([0, 1e7]),
        f: 0,
      });
      const [column, row] = [64 * random.whole(1, 4), 64 * random.whole(1, 2)];
      const isNear = (x, y) => Math.abs(x - column) < 14 && Math.abs(y - row) < 14;
      for (let craters = 0; craters < 4; craters++) {
        const anyPoint = (reach) => ({
          x: column + random.between(-reach, reach),
          y: row + random.between(-reach, reach),
        });
        const { x, y } = toWorld(ground, anyPoint(3));
        const sprite = drawMask(4, 4, () => random.odds(0.7));
        const ship = place(sprite, {
          x,
          y,
          rotation: random.pick([0, random.between(0, 7)]),
          scale: 2 * unitOf(ground),
        });
        const near = drawMask(column + 14, row + 14, (u, v) => isNear(u, v) && getPixel(mask, u, v));
        expectReference(ship, ground, placeWithMatrix(near, ground.matrix));
        expect(contact(ship, ground)).toEqual(contact(ship, placeWithMatrix(cloneMask(mask), ground.matrix)));
        fillCircle(mask, { ...anyPoint(12), radius: random.between(1, 12) }, random.odds(0.5));
      }
    });
  });

  test("of two large shapes is the sum over the tiles that one is cut into", () => {
    forAllScenes(8, (random) => {
      const [a, b] = [anyGround(random, 150, 100), anyGround(random, 300, 90)].map((mask) =>
        placeWithMatrix(mask, { ...anyLinear(random, 1), e: random.between(-30, 30), f: 0 }),
      );
      const tileAt = (left) => drawMask(150, 100, (x, y) => x >= left && x < left + 30 && getPixel(a.mask, x, y));
      const areas = [0, 30, 60, 90, 120].map((left) => overlapArea(placeWithMatrix(tileAt(left), a.matrix), b));
      expect(overlapArea(a, b)).toBeCloseTo(
        areas.reduce((sum, area) => sum + area),
        4,
      );
    });
  });
});

describe("contact", () => {
  test("lies in the middle of the overlap, not at its first pixel", () => {
    const out = createContact();
    expect(contact(at("####/####"), at("####/####", 0, 1), out)).toBe(out);
    expect(out).toEqual({ x: 2, y: 1.5, normalX: 0, normalY: -1, depth: 1 });
    expect(contact(at("####/####", 0, 1), at("####/####"))).toEqual({ x: 2, y: 1.5, normalX: 0, normalY: 1, depth: 1 });
  });

  test("from deep inside, takes the nearest side", () => {
    expect(contact(pixel(90, 40), place(block(100, 100)))).toMatchObject({ normalX: 1, normalY: 0, depth: 10 });
  });

  test("always frees the first mask, and swapping the two negates the normal", () => {
    forAllScenes(1500, (random) => {
      const [a, b] = anyPair(random);
      const found = contact(a, b);
      if (found === null) return;
      expect(Math.hypot(found.normalX, found.normalY)).toBeCloseTo(1, 12);
      expect(overlaps(pushedOut(a, found), b)).toBe(false);
      expect(mustOverlap(pushedOut(a, found), b)).not.toBe(true);
      if (JSON.stringify(a.matrix) === JSON.stringify(b.matrix)) return;
      expect(contact(b, a)).toMatchObject({ normalX: 0 - found.normalX, normalY: 0 - found.normalY });
    });
  });

  test("goes no farther than to where the two touch", () => {
    forAllScenes(600, (random) => {
      const [a, b] = anyPair(random, { maxRatio: 20 });
      const found = contact(a, b);
      if (found === null) return;
      const back = unitOf(a, b) / 8;
      expect(distance(pushedOut(a, found), b)).toBeLessThan(unitOf(a, b) / 256);
      expect(distance(pushedOut(a, { ...found, depth: Math.max(found.depth - back, 0) }), b)).toBe(0);
    });
  });

  test.each([20, 124, 250])("does not leave a mask over a loose piece of the other, at column %i", (column) => {
    // The crate's way up out of the floor ends over a speck, which then touches none of its edges.
    const isSpeck = (x, y) => x >= column && x < column + 12 && y >= 37 && y < 39;
    const level = place(
      drawMask(300, 100, (x, y) => y >= 80 || isSpeck(x, y), CORNER),
      { scale: 1.01 },
    );
    const crate = place(block(40, 50), { x: column - 12, y: 40.5 });
    expect(overlaps(pushedOut(crate, contact(crate, level)), level)).toBe(false);
  });

  test("of a box that stands on a floor and is pushed into a wall points away from the wall", () => {
    const room = at("......##/......##/......##/......##/......##/......##/########");
    const { normalX, normalY, depth } = contact(place(block(4, 4), { x: 2.5, y: 2 }), room);
    expect(normalX * depth).toBeCloseTo(-0.5, 9);
    expect(normalY).toBeLessThanOrEqual(0);
  });

  test.each([0, 0.4, 2, 4.5])("finds the gap between two posts, under a roof, in a scene turned by %f", (rotation) => {
    // The post's head digs 2 pixels into a figure that fills the room from floor to roof, and has 1 to spare behind it.
    const isPost = (x, y) => (x >= 40 && x < 43 && y < 26 + x - 40) || (x >= 54 && x < 57);
    const room = drawMask(100, 80, (x, y) => y < 20 || y >= 40 || isPost(x, y));
    const turned = (mask, x, y) => {
      const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
      return place(mask, { x: x * cos - y * sin, y: x * sin + y * cos, rotation, originX: 0, originY: 0 });
    };
    const [figure, level] = [turned(block(10, 20), 41, 20), turned(room, 0, 0)];
    const found = contact(figure, level);
    expect(found.depth).toBeCloseTo(2, 5);
    expect(overlaps(pushedOut(figure, found), level)).toBe(false);
  });

  test("parts two long thin lines that cross, with no corner near the crossing", () => {
    const [a, b] = [place(block(400, 1, {}), { x: 150, rotation: 0.01 }), place(block(1, 400, {}))];
    const found = contact(a, b);
    expect(found.depth).toBeCloseTo(50.5, 1);
    expect(overlaps(pushedOut(a, found), b)).toBe(false);
  });

  test("frees two checkerboards", () => {
    const board = drawMask(128, 128, (x, y) => (x + y) % 2 === 0);
    const [a, b] = [place(board, { rotation: 0.3 }), place(board)];
    expect(overlaps(pushedOut(a, contact(a, b)), b)).toBe(false);
  });

  test("of a disc 1 to 4 pixels into a slope follows the slope, for 95% to 10 degrees", () => {
    const random = chance(1);
    const errors = Array.from({ length: 400 }, () => {
      const radius = random.whole(16, 40);
      const { placed, normal, pointAt } = slope(random.between(0, 7), random.pick([0, random.between(0, 7)]));
      const ball = place(disc(radius), {
        ...pointAt(random.between(-9, 9), radius - random.between(1, 4)),
        rotation: random.pick([0, 1]),
      });
      const { normalX, normalY } = contact(ball, placed);
      return degreesBetween([normalX, normalY], normal);
    });
    expect(errors.filter((error) => error <= 10).length / errors.length).toBeGreaterThanOrEqual(0.95);
  });

  testWithData("is, for 99% of real pairs, at most 1.5 times the shortest way out plus a pixel", () => {
    const { pairs, placedOf } = readVectors();
    const random = chance(2);
    const turnedAt = ({ mask }, range) =>
      place(mask, {
        x: random.between(-range, range),
        y: random.between(-range, range),
        rotation: random.between(0, 7),
      });
    const real = pairs
      .map(({ a, b }) => [turnedAt(placedOf(a), 0), turnedAt(placedOf(b), 45)])
      .filter(([a, b]) => overlaps(a, b));
    // It is too long when some move within this radius frees the pair.
    const isTooLong = ([a, b]) => {
      for (let radius = (contact(a, b).depth - 1) / 1.5; radius > 0; radius -= 0.5) {
        for (let angle = 0; angle < 2 * Math.PI; angle += Math.PI / 48) {
          if (!overlaps(moved(a, radius * Math.cos(angle), radius * Math.sin(angle)), b)) return true;
        }
      }
      return false;
    };
    expect(real.length).toBeGreaterThan(300);
    expect(real.filter(isTooLong).length / real.length).toBeLessThanOrEqual(0.01);
  });
});

describe("distance", () => {
  test("is 0 in touch, and Infinity above the limit or for an empty mask", () => {
    expect([
      distance(pixel(0, 0), pixel(1, 1)),
      distance(pixel(0, 0), pixel(0.5, 0)),
      distance(pixel(0, 0), pixel(4, 5)),
    ]).toEqual([0, 0, 5]);
    expect([5, 4.99].map((limit) => distance(pixel(0, 0), pixel(4, 5), limit))).toEqual([5, Infinity]);
    expect(distance(pixel(0, 0), place(createMask(3, 3)))).toBe(Infinity);
    expect(() => distance(pixel(0, 0), pixel(0, 0), Number.NaN)).toThrow(/limit is NaN/);
  });

  test("matches the reference", () => {
    forAllScenes(250, (random) => {
      const [near, b] = anyPair(random, { maxSide: 9 });
      const reach = random.pick([0, 10, 1000]) * unitOf(near, b);
      const a = moved(near, random.between(-reach, reach), random.between(-reach, reach));
      expect(distance(a, b)).toBe(distance(b, a));
      expect(Math.abs(distance(a, b) - gapBetween(a, b))).toBeLessThan(unitOf(a, b) / 256);
    });
  });
});

testWithData("areas, centroids and distances of real sprites agree with GEOS and pygame", () => {
  const { pairs, aligned, maskOf, placedOf } = readVectors();
  for (const pair of pairs) {
    const [a, b] = [placedOf(pair.a), placedOf(pair.b)];
    expect(Math.abs(overlapArea(a, b) - pair.area)).toBeLessThan(1e-6 * pair.area + 1e-4);
    expect(Math.abs(distance(a, b) - pair.distance)).toBeLessThan(unitOf(a, b) / 256);
    if (pair.area > 0)
      expect(contact(a, b)).toMatchObject({
        x: expect.closeTo(pair.centroid[0], 4),
        y: expect.closeTo(pair.centroid[1], 4),
      });
  }
  for (const { a, b, offset, area } of aligned) {
    expect(overlapArea(place(maskOf(a)), place(maskOf(b), { x: offset[0], y: offset[1] }))).toBeCloseTo(area, 9);
  }
});
