import { createMaskStore, createSpace, overlaps, place, toLocal } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { at, block, CORNER, chance, disc, drawMask, forAllScenes, pixel, slope } from "./support/scenes";

const HERO = 1000;
const FEET = { originX: 0.5, originY: 1 };
const radians = (degrees) => (degrees * Math.PI) / 180;
const box = (x, y, width, height) => place(block(width, height), { x, y });

/** A hero among blockers, whose ids are their indices. */
function scene(hero, ...blockers) {
  const space = createSpace();
  space.set(HERO, hero);
  for (const [id, placed] of blockers.entries()) space.set(id, placed);
  const move = (dx, dy, options = undefined) => space.move(HERO, { dx, dy }, options);
  const repeat = (times, dx, dy, options = undefined) => Array.from({ length: times }, () => move(dx, dy, options));
  const where = () => [space.placed(HERO).x, space.placed(HERO).y];
  return { space, move, repeat, where };
}

const near = (...values) => values.map((value) => expect.closeTo(value, 6));

/** A hero of any shape, set down on a slope in a mask that may be turned. */
function onSlope(random, degrees, x) {
  const angle = radians(degrees);
  const ground = slope(angle, random.pick([0, random.between(0, 7)]), Infinity, 192).placed;
  const mask = random.pick([block(1, 1, FEET), block(8, 14, FEET), disc(7)]);
  const result = scene(place(mask, { x, y: -x * Math.tan(angle) - 40 }), ground);
  result.space.set(
    HERO,
    place(mask, { x, y: result.where()[1] + 80 * result.space.sweep(HERO, { dx: 0, dy: 80 }).fraction }),
  );
  return result;
}

describe("on level ground", () => {
  test("it lands, and says on what", () => {
    const { move } = scene(box(0, -10, 4, 4), box(-20, 0, 40, 4));
    expect(move(1, 2)).toMatchObject({ dx: 1, dy: 2, grounded: false, groundId: null, stuck: false, hits: [] });
    expect(move(3, 8)).toMatchObject({
      dx: 3,
      dy: 4,
      grounded: true,
      groundId: 0,
      hits: [{ id: 0, fraction: 0.5, normalY: -1 }],
    });
    expect(move(0, 0)).toMatchObject({ dx: 0, dy: 0, grounded: true });
    expect(move(0, -0.001).grounded).toBe(false);
  });

  test("it crosses separate tiles without a catch", () => {
    forAllScenes(30, (random) => {
      const scale = random.pick([1, 0.1, 3]);
      const tiles = Array.from({ length: 60 }, (_, i) =>
        place(block(8, 8, {}), { x: 8 * i * scale, y: 4 * scale, scale, rotation: (random.whole(0, 3) * Math.PI) / 2 }),
      );
      const dx = random.pick([1, 4, random.between(0.01, 4)]) * scale;
      const hero = place(random.pick([block(6, 9, FEET), block(1, 1, FEET)]), { scale });
      const results = scene(hero, ...tiles).repeat(100, dx, random.pick([0, 0.3, 4]) * scale, {
        maxSlope: random.pick([0, undefined]),
      });
      for (const result of results) expect([result.dx, result.dy, result.grounded]).toEqual([dx, 0, true]);
    });
  });

  test.each([
    [1, 0, true],
    [2, 0, false],
    [2, 1, false],
    [6, 6, true],
    [7, 6, false],
  ])("a ledge of %i at stepHeight %i is climbed: %s", (height, stepHeight, climbs) => {
    const { repeat, where } = scene(box(0, -12, 6, 12), box(-10, 0, 60, 4), box(10, -height, 40, height));
    repeat(10, 2, 1, { stepHeight });
    expect(where()).toEqual(climbs ? near(20, -12 - height) : near(4, -12));
  });

  test("a wall of one large pixel is a wall", () => {
    const floor = box(-50, 0, 200, 4);
    const wall = (height) => at("#", 40, -height, { scaleX: 32, scaleY: height });
    expect(scene(at("#", 0, -32, { scale: 32 }), floor, wall(40)).move(20, 1)).toMatchObject({
      dx: expect.closeTo(8, 9),
      dy: 0,
    });
    expect(scene(box(0, -32, 32, 32), floor, wall(9)).move(20, 1)).toMatchObject({ dx: expect.closeTo(8, 9), dy: 0 });
  });

  test("the step height adds nothing to a jump", () => {
    expect(scene(box(4, -32, 6, 12), box(-10, 0, 60, 4), box(10, -24, 40, 24)).move(2, 0, { stepHeight: 6 }).dx).toBe(
      0,
    );
  });

  test("it stands on the very edge of a ledge", () => {
    const { repeat, where } = scene(box(-5.9, -12, 6, 12), box(0, 0, 30, 30));
    expect(repeat(5, 0, 3).every(({ grounded }) => grounded)).toBe(true);
    expect(where()).toEqual([-5.9, -12]);
  });

  test.each([
    [3, true],
    [5, false],
  ])("with a snapDistance of 4 it follows a drop of %i: %s", (drop, follows) => {
    const { move } = scene(box(0, -4, 4, 4), box(0, 0, 6, 9), box(6, drop, 40, 4));
    expect(move(10, 0, { snapDistance: 4 })).toMatchObject({ dx: 10, dy: follows ? drop : 0, grounded: follows });
  });

  test("one mask is floor and wall in the same move", () => {
    const result = scene(pixel(0, 0), at(".....#/.....#/.....#/.....#/######")).move(9, 9);
    expect(result).toMatchObject({ dx: expect.closeTo(4, 9), dy: expect.closeTo(3, 9), grounded: true });
    expect(result.hits.map(({ faceNormalX, faceNormalY }) => [faceNormalX, faceNormalY])).toEqual([
      [0, -1],
      [-1, 0],
    ]);
  });
});

describe("on slopes", () => {
  test.each([
    [6, 0.5],
    [3, 1],
    [1, 3],
  ])("%i moves of %f climb the same stairs", (times, dx) => {
    const { repeat, where } = scene(pixel(0, 2), at("...#/..##/.###/####"));
    repeat(times, dx, 0, { stepHeight: 1 });
    expect(where()).toEqual(near(3, -1));
  });

  test("from 10 to 45 degrees it keeps its dx, and does not creep", () => {
    forAllScenes(120, (random) => {
      const side = random.pick([-1, 1]);
      const { repeat } = onSlope(random, side * random.pick([10, 45, random.between(10, 45)]), -side * 30);
      const [dx, gravity] = [side * random.between(0.2, 3), random.pick([0.1, 1, 6])];
      for (let leg = 0; leg < 5; leg++) {
        for (const result of repeat(4, dx, gravity)) expect(result.dx).toBe(dx);
        repeat(20, 0, gravity);
        for (const result of repeat(3, 0, gravity)) expect(result).toMatchObject({ dx: 0, dy: 0, grounded: true });
      }
    });
  });

  test.each([
    [26.6, 50],
    [49, 50],
    [29, 30],
  ])("whole moves up %f degrees, at a maxSlope of %i, end on the ground", (degrees, most) => {
    const ground = place(
      drawMask(130, 160, (x, y) => y >= 150 - Math.floor(Math.max(0, x - 30) * Math.tan(radians(degrees))), {
        originX: 0,
        originY: 0,
      }),
    );
    for (let dx = 1; dx < 100; dx++) {
      expect(scene(box(10, 138, 8, 12), ground).move(dx, 1, { maxSlope: radians(most) })).toMatchObject({
        dx,
        grounded: true,
      });
    }
  });

  test("one long move ends within a pixel of many short ones, uphill and down", () => {
    forAllScenes(80, (random) => {
      const [seed, degrees] = [random.whole(0, 1e9), random.between(-45, 45)];
      const [dy, options] = random.pick([
        [70, {}],
        [0, { snapDistance: 4 }],
        [9, { snapDistance: 4, stepHeight: 3 }],
      ]);
      const [long, short] = [1, random.whole(5, 90)].map((times) => {
        const { repeat, where } = onSlope(chance(seed), degrees, -25);
        repeat(times, 50 / times, dy / times, options);
        return where();
      });
      expect(Math.hypot(long[0] - short[0], long[1] - short[1])).toBeLessThanOrEqual(1 + 1e-9);
    });
  });

  test("it slides down steeper ones, and does not climb them", () => {
    forAllScenes(80, (random) => {
      const degrees = random.between(57, 80);
      const options = { stepHeight: random.pick([0, 4]) };
      const falling = onSlope(random, degrees, 0);
      const [, startY] = falling.where();
      expect(falling.repeat(20, random.pick([0, 1]), 1, options).some(({ grounded }) => grounded)).toBe(false);
      expect(falling.where()[1] - startY).toBeGreaterThan(15);

      const { repeat, where } = scene(
        place(block(6, 10, FEET), { x: -20 }),
        box(-60, 0, 120, 4),
        slope(radians(degrees)).placed,
      );
      repeat(60, 1.5, random.pick([0, 1]), options);
      expect(where()[1]).toBeGreaterThanOrEqual(-3);
    });
  });

  test("seen from above, it slides along a wall at any angle", () => {
    forAllScenes(120, (random) => {
      const { placed, normal, pointAt } = slope(random.between(0, 7), random.pick([0, random.between(0, 7)]));
      const along = random.pick([-1, 1]) * random.between(0.5, 1.5);
      const { repeat, where } = scene(place(random.pick([disc(6), block(7, 7, {})]), pointAt(0, 8)), placed);
      const { x: dx, y: dy } = pointAt(along, -1);
      repeat(25, dx, dy, { maxSlope: 0 });
      const share = (where()[1] * normal[0] - where()[0] * normal[1]) / (25 * along);
      expect(share).toBeGreaterThan(0.7);
      expect(share).toBeLessThan(1.3);
    });
  });

  test("seen from above, it stops square at a wall, and in a corner", () => {
    expect(scene(box(0, 1, 4, 4), box(10, 0, 4, 4)).move(20, 0, { maxSlope: 0 })).toMatchObject({
      dx: expect.closeTo(6, 9),
      dy: 0,
    });
    const { repeat, where } = scene(box(0, 0, 4, 4), box(10, -20, 4, 40), box(-20, 12, 30, 4));
    repeat(20, 2, 1, { maxSlope: 0 });
    expect(where()).toEqual(near(6, 8));
  });
});

describe("seen from above", () => {
  const ABOVE = { maxSlope: 0 };

  test("a slide is never longer than the motion that was asked", () => {
    forAllScenes(60, (random) => {
      const anyDisc = (i) =>
        place(disc(random.whole(3, 9)), { x: 22 * Math.cos(i), y: 22 * Math.sin(i), rotation: random.pick([0, i]) });
      const { move } = scene(place(random.pick([disc(7), block(9, 9, {})])), ...[1, 2, 3, 4, 5, 6].map(anyDisc));
      const [aim, speed, cornerSlip] = [random.between(0, 7), random.pick([0.3, 1.2, 5]), random.pick([0, 3])];
      for (let frame = 0; frame < 12 / speed + 10; frame++) {
        const { dx, dy } = move(speed * Math.cos(aim), speed * Math.sin(aim), { ...ABOVE, cornerSlip });
        expect(Math.hypot(dx, dy)).toBeLessThanOrEqual(speed + 1e-9);
      }
    });
  });

  test.each([0.3, 1.2, 4])("at a speed of %f, a disc gets round another that it meets off the middle", (speed) => {
    for (let y = 3; y < 14; y += 0.7) {
      const { repeat, where } = scene(place(disc(7), { x: -16, y }), place(disc(7)));
      repeat(Math.ceil(70 / speed), speed, 0, ABOVE);
      expect(where()[0], `from y = ${y}`).toBeGreaterThan(10);
    }
  });

  test.each([
    [2.3, 3, true],
    [-3, 3, true],
    [3.1, 3, false],
    [0.5, 0, false],
  ])("a doorway of its own width, missed by %f, is entered with a cornerSlip of %i: %s", (miss, cornerSlip, enters) => {
    const { move, repeat, where } = scene(box(0, miss, 8, 8), box(8, -30, 4, 30), box(8, 8, 4, 30));
    const shift = enters ? -Math.sign(miss) : 0;
    expect(move(1, 0, { ...ABOVE, cornerSlip })).toMatchObject({
      dx: 0,
      dy: expect.closeTo(shift, 9),
      onWall: !enters,
    });
    repeat(9, 1, 0, { ...ABOVE, cornerSlip });
    expect(where()).toEqual(enters ? near(10 - Math.abs(miss), 0) : [0, miss]);
  });
});

describe("what it says that it met", () => {
  const floor = box(-50, 0, 100, 4);

  test.each([
    [2.5, 3, [-2.5, -7.5, false]],
    [2.5, 2, [0, -4, true]],
  ])("a jump that clips a ceiling by %f, with a cornerSlip of %i", (clip, cornerSlip, [dx, dy, onCeiling]) => {
    const { move } = scene(box(0, -12, 6, 12), floor, box(6 - clip, -20, 30, 4));
    expect(move(0, -10, { cornerSlip })).toMatchObject({
      dx: expect.closeTo(dx),
      dy: expect.closeTo(dy),
      onCeiling,
      onWall: false,
    });
  });

  test("a kerb is a wall, with a wall's normal, unless it is stepped up", () => {
    const moveWith = (stepHeight) => scene(box(0, -12, 6, 12), floor, box(7, -2, 30, 2)).move(3, 1, { stepHeight });
    expect(moveWith(0)).toMatchObject({ onWall: true, onCeiling: false, hits: [{ normalY: -1 }, { normalX: -1 }] });
    expect(moveWith(2).onWall).toBe(false);
  });

  test("a steep slope is a wall to whoever presses on it, and a gentle one is none", () => {
    forAllScenes(20, (random) => {
      const pressed = (degrees, dx) =>
        onSlope(random, degrees, 0)
          .repeat(8, dx, 1)
          .map(({ onWall }) => onWall);
      expect([...pressed(random.between(5, 45), 1.5), ...pressed(70, 0)]).not.toContain(true);
      expect(pressed(random.between(60, 80), 1.5).slice(2)).not.toContain(false);
    });
  });

  test("a jump along a wall meets no ceiling, and up turns both", () => {
    const { move } = scene(box(0, -12, 6, 12), floor, box(6, -40, 4, 40));
    expect(move(1, -3)).toMatchObject({ onWall: true, onCeiling: false });
    expect(move(1, -3, { up: { x: 1, y: 0 } })).toMatchObject({ onWall: false, onCeiling: true });
  });

  test.each([1, 2, 30])("the edge of a level ledge that is %i tall has a level normal", (height) => {
    for (let x = -5.75; x < 3; x += 0.5) {
      const { move } = scene(box(x, -12 - height, 6, 12), floor, box(0, -height, 30, height));
      expect(move(0, 1)).toMatchObject({ groundNormalX: 0, groundNormalY: -1, hits: [{ normalX: 0 }] });
    }
  });

  test("a slope of pixels has the slope's normal", () => {
    forAllScenes(40, (random) => {
      const degrees = random.between(15, 45);
      const { groundNormalX } = onSlope(random, degrees, random.between(-20, 20)).move(0, 1);
      expect(Math.abs(Math.asin(-groundNormalX) - radians(degrees))).toBeLessThan(radians(14));
    });
  });

  test("a walk that is too long throws, and moves nothing", () => {
    const { move, where } = scene(box(0, -4, 4, 4), at("#", 0, 0, { scaleX: 1e6 }));
    expect(() => move(40_000, 1)).toThrow(/more than 32768 pixels/);
    expect(where()).toEqual([0, -4]);
    expect(move(30_000, 1)).toMatchObject({ dx: 30_000, grounded: true });
  });
});

describe("what blocks", () => {
  test("sensors and layers that ignore it do not", () => {
    const { space, move } = scene(pixel(0, 0));
    space.set(1, box(3, -5, 1, 10), { sensor: true });
    space.set(2, box(6, -5, 1, 10), { collidesWith: 2 });
    expect([move(9, 0).dx, move(-9, 0, { layers: 1 }).dx]).toEqual([9, expect.closeTo(-2, 9)]);
  });

  test("a one-way platform does only from above", () => {
    const { move } = scene(box(0, 5, 4, 4), box(-10, 0, 20, 2));
    const options = { oneWay: 1 };
    expect([move(0, -6, options).dy, move(0, 0.5, options).dy, move(0, -9.5, options).dy]).toEqual([-6, 0.5, -9.5]);
    expect(move(0, 20, options)).toMatchObject({ dy: expect.closeTo(6, 9), grounded: true, groundId: 0 });
    expect([move(20, 0, options).dx, move(0, 1, options).dy, move(-40, 0, options).dx]).toEqual([20, 1, -40]);
  });

  test("a one-way slope can be walked up", () => {
    const { move, repeat, where } = scene(
      place(block(4, 8, FEET), { x: -20, y: -10 }),
      slope(radians(30), 0, 3).placed,
    );
    move(0, 40, { oneWay: 1 });
    expect(repeat(40, 1, 1, { oneWay: 1 }).every(({ grounded }) => grounded)).toBe(true);
    expect(where()[1]).toBeLessThan(-10);
  });

  test("whoever falls, jumps or walks onto a one-way slope from above stays above it", () => {
    forAllScenes(150, (random) => {
      const [angle, rotation] = [radians(random.between(5, 48)), random.pick([0, 0, random.between(0, 6)])];
      const { placed, normal, pointAt } = slope(
        angle,
        random.odds(0.2) ? -angle : rotation,
        random.pick([3, Infinity]),
      );
      const start = pointAt(-30, random.between(5, 12));
      const { move, where } = scene(place(random.pick([block(4, 8, FEET), disc(3)]), start), placed);
      const dx = random.between(0.5, 3);
      let dy = random.between(-2, 8);
      for (let frame = 0; frame < 40 / dx; frame++) {
        dy = move(dx, dy, { oneWay: 1 }).grounded ? random.pick([0.4, 0.4, -1]) : dy + 0.4;
      }
      const [x, y] = where();
      expect(x * normal[0] + y * normal[1]).toBeGreaterThan(-1);
    });
  });

  test("a one-way ramp is climbed from a solid floor, and passed from behind", () => {
    const walked = (x, dx) => {
      const { space, repeat, where } = scene(place(block(4, 8, FEET), { x }), box(-50, 0, 200, 4));
      space.set(
        9,
        place(
          drawMask(40, 40, (x, y) => x + y >= 39, CORNER),
          { y: -40 },
        ),
        { layer: 2 },
      );
      repeat(20, dx, 0.4, { oneWay: 2 });
      return where();
    };
    expect(walked(-10, 2)).toEqual([expect.closeTo(30, 6), expect.closeTo(-32, 6)]);
    expect(walked(50, -2)).toEqual([expect.closeTo(10, 6), expect.closeTo(0, 6)]);
  });

  test.each([
    ["low", { y: -2 }],
    ["tilted", { y: -7, rotation: -0.15 }],
  ])("the end of a %s one-way platform does not stop a walker", (_, pose) => {
    const { space, repeat, where } = scene(place(block(4, 8, FEET), { x: -10 }), box(-50, 0, 200, 4));
    space.set(9, place(block(20, 6), pose), { layer: 2 });
    repeat(20, 2, 0, { oneWay: 2 });
    expect(where()).toEqual([30, 0]);
  });

  test("from inside it first steps out, also from among tiles", () => {
    expect(scene(box(0, -2, 4, 4), box(-20, 0, 40, 20)).move(3, 1)).toMatchObject({
      dx: 3,
      dy: expect.closeTo(-2, 9),
      stuck: false,
    });
    const tiles = Array.from({ length: 20 }, (_, i) => box(8 * (i % 10) - 40, 8 * Math.floor(i / 10), 8, 8));
    expect(scene(box(-1, 3, 2, 2), ...tiles).move(0, 1)).toMatchObject({ dy: expect.closeTo(-5, 6), grounded: true });
  });

  test("deep in rock it is stuck, and stays", () => {
    const { move, where } = scene(pixel(0, 0), box(-100, -100, 200, 200));
    expect(move(3, 3)).toMatchObject({ dx: 0, dy: 0, stuck: true });
    expect(where()).toEqual([0, 0]);
  });

  test("a huge motion ends at a wall, or is refused when it would leave the world", () => {
    const { move, where } = scene(box(0, -4, 4, 4), box(-50, 0, 100, 4), box(40, -50, 4, 50));
    expect(move(1e30, 1e29).dx).toBeCloseTo(36, 6);
    expect(() => move(-1e30, 0)).toThrow(/would end is/);
    expect(() => move(1, 0, { maxSlope: 45 })).toThrow(/maxSlope, in radians, is 45/);
    expect(where()).toEqual(near(36, -4));
  });
});

describe("in columns", () => {
  const masks = createMaskStore();
  masks.add(disc(5));

  test("a Float32Array gets a free place, even far out", () => {
    forAllScenes(100, (random) => {
      const wall = place(block(60, 60, {}), { x: 5e5, y: 5e5 + 60, rotation: random.between(0, 7) });
      const columns = { x: Float32Array.of(0, 5e5), y: Float32Array.of(0, 5e5) };
      const space = createSpace();
      space.set(0, wall);
      const { dx, dy } = space.moveInColumns(1, { dx: random.between(-3, 3), dy: 35 }, { masks, columns });
      expect([columns.x[1], columns.y[1], space.placed(1).y]).toEqual([5e5 + dx, 5e5 + dy, 5e5 + dy]);
      expect([dy > 10, overlaps(space.placed(1), wall)]).toEqual([true, false]);
    });
  });

  test("integer columns and bad cells are refused", () => {
    const moveIn = (columns) => () => createSpace().moveInColumns(0, { dx: 1, dy: 0 }, { masks, columns });
    expect(moveIn({ x: new Int32Array(1), y: [0] })).toThrow(/columns.x is an object \(Int32Array\)/);
    expect(moveIn({ x: [0], y: [Number.NaN] })).toThrow(/cannot move: y is NaN/);
  });
});

test("in 50,000 random moves in a turned, concave cave it is never in rock or outside", () => {
  const random = chance(4);
  const wallAt = (angle) => 60 + 18 * Math.sin(5 * angle) + 6 * Math.sin(13 * angle);
  const beyond = (x, y) => Math.hypot(x - 100, y - 100) - wallAt(Math.atan2(y - 100, x - 100));
  // A shell only three pixels thick, round a pillar.
  const rock = drawMask(
    200,
    200,
    (x, y) =>
      (beyond(x, y) > 0 &&
        beyond(x, y) < 9 &&
        Math.min(beyond(x - 3, y), beyond(x + 3, y), beyond(x, y - 3), beyond(x, y + 3)) <= 0) ||
      Math.hypot(x - 115, y - 110) < 8,
  );
  const cave = place(rock, { rotation: 0.7, scale: 1.3 });
  const { space, move } = scene(
    place(
      drawMask(9, 13, (x, y) => x < 4 || y > 8),
      { x: -20, rotation: 0.2 },
    ),
    cave,
  );
  let travelled = 0;
  for (let moves = 0; moves < 50_000; moves++) {
    const reach = random.odds(0.01) ? 300 : random.pick([0.001, 1, 6]);
    const options = random.pick([{}, { maxSlope: 0 }, { stepHeight: 5, snapDistance: 5 }]);
    const { dx, dy, stuck } = move(random.between(-reach, reach), random.between(-reach, reach), options);
    const hero = space.placed(HERO);
    const { x, y } = toLocal(cave, hero);
    if (stuck || overlaps(hero, cave) || beyond(x, y) > 3) expect.fail(`Move ${moves} ended at ${hero.x}, ${hero.y}.`);
    travelled += Math.hypot(dx, dy);
  }
  expect(travelled).toBeGreaterThan(50_000);
});
