import {
  containsPoint,
  createHit,
  createMask,
  createSpace,
  createSpaceHit,
  fillRect,
  overlaps,
  place,
  raycast,
  sweep,
  toWorld,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { testWithData } from "../../../test/support/shared";
import { firstMeeting, firstRayPoint, pointToSquare, squaresOf, unitOf } from "./support/reference";
import {
  anyMask,
  anyPair,
  at,
  block,
  CORNER,
  chance,
  degreesBetween,
  disc,
  forAllScenes,
  moved,
  pixel,
  readVectors,
  slope,
} from "./support/scenes";

const ray = (x, y, dx, dy) => ({ x, y, dx, dy });
const UP = { normalX: 0, normalY: -1, faceNormalX: 0, faceNormalY: -1 };

function expectNormalsAgainst({ dx, dy }, hit) {
  for (const [x, y] of [
    [hit.normalX, hit.normalY],
    [hit.faceNormalX, hit.faceNormalY],
  ]) {
    expect(Math.hypot(x, y)).toBeCloseTo(1, 12);
    expect(x * dx + y * dy).toBeLessThan(0);
  }
}

/** The answer lies between those for a target a little too large and a little too small. */
function expectBetween(hit, earliest, latest) {
  if (latest !== null) expect(hit?.fraction).toBeLessThanOrEqual(latest);
  if (hit !== null) expect(hit.fraction).toBeGreaterThanOrEqual(earliest ?? Infinity);
}

describe("raycast", () => {
  test("gives the place, the face and the slope", () => {
    const out = createHit();
    expect(raycast(ray(-2, 1.5, 6, 0), at("..#/.##/###"), out)).toBe(out);
    expect(out).toMatchObject({ x: 1, y: 1.5, fraction: 0.5, faceNormalX: -1, faceNormalY: 0, startedInside: false });
    expect(out.normalY).toBeLessThan(-0.2);
  });

  test("from inside stops at once", () => {
    expect(raycast(ray(0.5, 0.5, 3, 4), pixel(0, 0))).toMatchObject({
      fraction: 0,
      x: 0.5,
      startedInside: true,
      normalX: -0.6,
      faceNormalY: -0.8,
    });
    expect(raycast(ray(0.5, 0.5, 0, 0), pixel(0, 0))).toMatchObject({ fraction: 0, startedInside: true, ...UP });
    expect(raycast(ray(1.5, 0.5, 0, 0), pixel(0, 0))).toBeNull();
  });

  test("from inside a huge pixel stops at once too, however near its edge", () => {
    for (const pose of [{ scaleX: 1e4, scaleY: 10 }, { scale: 1e6 }]) {
      expect(raycast(ray(0.01, 5, -100, 0), at("#", 0, 0, pose))?.startedInside).toBe(true);
    }
  });

  test("along an edge hits the pixel that holds it", () => {
    expect([0, 1, 2].map((y) => raycast(ray(-1, y, 4, 0), at("#/#")) !== null)).toEqual([true, true, false]);
  });

  test("does not slip between diagonal neighbours", () => {
    expect(raycast(ray(0, 0, 2, 2), at(".#/#."))?.fraction).toBe(0.5);
    expect(raycast(ray(0, 2, 2, -2), at("#./.#"))?.fraction).toBe(0.5);
  });

  test("does not hit the surface that it leaves", () => {
    expect([raycast(ray(0, 0.5, -1, 0), pixel(0, 0)), raycast(ray(1, 0.5, 1, 0), pixel(0, 0))]).toEqual([null, null]);
    forAllScenes(200, (random) => {
      const box = place(block(9, 9, {}), { rotation: random.between(0, 7) });
      const hit = raycast(ray(-20, random.between(-3, 3), 40, 0), box);
      expect(raycast(ray(hit.x, hit.y, hit.faceNormalX, hit.faceNormalY), box)).toBeNull();
    });
  });

  test("matches the reference", () => {
    forAllScenes(1500, (random) => {
      const [target] = anyPair(random, { maxRatio: 100 });
      const { width, height } = target.mask;
      const [from, to] = [0, 1].map(() =>
        toWorld(target, { x: random.between(-9, width + 9), y: random.between(-9, height + 9) }),
      );
      const cast = ray(from.x, from.y, to.x - from.x, to.y - from.y);
      const hit = raycast(cast, target);
      const margin = unitOf(target) / 256;
      expectBetween(hit, firstRayPoint(cast, target, -margin), firstRayPoint(cast, target, margin));
      if (hit === null) return;
      expect(hit.startedInside).toBe(containsPoint(target, cast.x, cast.y));
      expectNormalsAgainst(cast, hit);
    });
  });

  test("through a large mask gives the very fraction of its first pixel, at any slope and through corners", () => {
    forAllScenes(25, (random) => {
      const [width, height] = [random.pick([40, 97, 700]), random.pick([9, 130, 1200])];
      const mask = createMask(width, height, CORNER);
      const pixels = Array.from({ length: random.pick([5, 300]) }, () => ({
        x: random.whole(0, width - 1),
        y: random.whole(0, height - 1),
      }));
      for (const { x, y } of pixels) fillRect(mask, { x, y, width: 1, height: 1 }, true);
      const anyOffset = () => random.pick([0, 1, 0.5, 1e-9, random.next(), random.between(-2, 3)]);
      for (let i = 0; i < 60; i++) {
        const aim = random.pick(pixels);
        const [dx, dy] = [0, 1].map(() => random.pick([1, -1]) * random.pick([1e-7, 8, 64, random.between(1, 3000)]));
        const before = random.pick([0.5, 1, random.between(0.1, 1.1)]);
        const cast = ray(aim.x + anyOffset() - before * dx, aim.y + anyOffset() - before * dy, dx, dy);
        const crossings = pixels.map(({ x, y }) => {
          const [across, down] = [[x, x + 1].map((u) => (u - cast.x) / dx), [y, y + 1].map((v) => (v - cast.y) / dy)];
          return [Math.max(Math.min(...across), Math.min(...down)), Math.min(Math.max(...across), Math.max(...down))];
        });
        const met = crossings.filter(([enter, exit]) => enter <= exit && enter <= 1 && exit >= 0);
        const first = Math.min(...met.map(([enter]) => enter));
        // A start in a pixel, or on one, has tests of its own.
        if (first * Math.hypot(dx, dy) > 1e-4) expect(raycast(cast, place(mask))?.fraction ?? Infinity).toBe(first);
      }
    });
  });

  testWithData("agrees with GEOS on real sprites", () => {
    const { rays, placedOf } = readVectors();
    for (const each of rays) {
      const fraction = raycast(ray(...each.ray), placedOf(each))?.fraction ?? null;
      expect(fraction).toEqual(each.fraction === null ? null : expect.closeTo(each.fraction, 7));
    }
  });
});

describe("sweep", () => {
  test("does not skip a thin wall, however long the motion", () => {
    expect(sweep(pixel(0, 0), { dx: 20, dy: 0 }, pixel(10, 0))).toMatchObject({
      fraction: expect.closeTo(0.45, 14),
      x: 10,
      y: 0.5,
      normalX: -1,
      normalY: 0,
    });
    expect(sweep(pixel(0, 0), { dx: 1e15, dy: 0 }, pixel(10, 0)).fraction * 1e15).toBeCloseTo(9, 9);
  });

  test("sliding along an edge, leaving it or ending in touch is no hit", () => {
    for (const rotation of [0, 0.3]) {
      const floor = place(block(100, 4), { rotation });
      const onTop = (x, y) => place(block(2, 2), { ...toWorld(floor, { x, y }), rotation });
      const along = (x, y) => ({
        dx: x * Math.cos(rotation) - y * Math.sin(rotation),
        dy: x * Math.sin(rotation) + y * Math.cos(rotation),
      });
      expect(sweep(onTop(-5, -2), along(200, 0), floor)).toBeNull();
      expect(sweep(onTop(5, -2), along(1, -1), floor)).toBeNull();
      expect(sweep(onTop(5, -9), along(0, 7), floor)).toBeNull();
      expect(sweep(onTop(5, -2), along(0, 1), floor)?.fraction).toBeCloseTo(0, 12);
    }
  });

  test("from inside stops at once, in the middle of the overlap", () => {
    expect(sweep(pixel(0.5, 0), { dx: 0, dy: 0 }, pixel(0, 0))).toMatchObject({
      fraction: 0,
      startedInside: true,
      x: 0.75,
      y: 0.5,
      ...UP,
    });
    expect(sweep(pixel(1, 0), { dx: 0, dy: 0 }, pixel(0, 0))).toBeNull();
  });

  test("matches the reference, and stops in touch at its point", () => {
    forAllScenes(700, (random) => {
      const [near, target] = anyPair(random, { maxSide: 12 });
      const unit = unitOf(near, target);
      const reach = unit * random.pick([3, 30, 1e4]);
      const motion = { dx: random.between(-reach, reach), dy: random.pick([0, random.between(-reach, reach)]) };
      const moving = moved(near, -0.7 * motion.dx, -0.7 * motion.dy);
      const hit = sweep(moving, motion, target);
      expectBetween(hit, firstMeeting(moving, motion, target, -1 / 256), firstMeeting(moving, motion, target, 1 / 256));
      expect(hit?.startedInside ?? false).toBe(overlaps(moving, target));
      if (hit === null) return;
      expectNormalsAgainst(motion, hit);
      if (hit.startedInside) return;
      const stopped = moved(moving, motion.dx * hit.fraction, motion.dy * hit.fraction);
      expect(overlaps(stopped, target)).toBe(false);
      for (const placed of [stopped, target]) {
        const gaps = squaresOf(placed, { e: hit.x, f: hit.y }).map((square) => pointToSquare([0, 0], square));
        expect(Math.min(...gaps)).toBeLessThan(unit / 32);
      }
    });
  });
});

test.each([
  ["a ray", (from, motion, target) => raycast({ ...from, ...motion }, target)],
  ["a disc", (from, motion, target) => sweep(place(disc(8), from), motion, target)],
  ["a box", (from, motion, target) => sweep(place(block(6, 10, {}), from), motion, target)],
])("the smoothed normals of %s are, 19 times in 20, within 10 degrees of a slope or a thin line", (_, cast) => {
  const random = chance(3);
  const errors = Array.from({ length: 300 }, () => {
    const { placed, normal, pointAt } = slope(
      random.between(0, 7),
      random.pick([0, random.between(0, 7)]),
      random.pick([1.2, Infinity]),
    );
    const [from, to] = [pointAt(random.between(-35, 35), 20), pointAt(random.between(-5, 5), -10)];
    const hit = cast(from, { dx: to.x - from.x, dy: to.y - from.y }, placed);
    return degreesBetween([hit.normalX, hit.normalY], normal);
  });
  expect(errors.filter((error) => error <= 10).length / errors.length).toBeGreaterThanOrEqual(0.95);
});

test.each([Number.NaN, Infinity, 1e200])("a motion or ray of %f is refused", (dx) => {
  const space = createSpace();
  space.set(0, pixel(0, 0));
  const motion = { dx, dy: 0 };
  expect(() => sweep(pixel(0, 0), motion, pixel(5, 0))).toThrow(/motion.dx is/);
  expect(() => raycast(ray(0, 0, 0, dx), pixel(5, 0))).toThrow(/ray.dy is/);
  for (const call of [
    () => space.raycast(ray(dx, 0, 1, 1)),
    () => space.sweep(0, motion),
    () => space.move(0, motion),
  ]) {
    expect(call).toThrow(RangeError);
  }
});

describe("in a space", () => {
  function tiledFloor() {
    const space = createSpace();
    for (let id = 0; id < 20; id++) space.set(id, place(block(4, 4), { x: 4 * id, y: 0 }));
    return space;
  }

  test("a floor of tiles is flat, even at its seams", () => {
    const space = tiledFloor();
    const diamond = (x) => place(block(2, 2), { x, y: -4, rotation: -0.75 * Math.PI });
    for (let x = 16; x <= 24; x += 0.5) {
      for (const dx of [-8, 0, 8]) {
        space.remove(99);
        expect(space.raycast(ray(x, -4, dx, 8))).toMatchObject(UP);
        for (const placed of [at("##", x, -5), diamond(x)]) {
          space.set(99, placed);
          expect(space.sweep(99, { dx, dy: 8 })).toMatchObject(UP);
        }
      }
    }
  });

  test("a ray does not slip down the seam between flipped or turned tiles", () => {
    forAllScenes(60, (random) => {
      const space = createSpace();
      for (let id = 0; id < 4; id++) {
        const pose = { rotation: (random.whole(0, 3) * Math.PI) / 2, flipX: random.odds(0.5) };
        space.set(id, place(block(4, 4, {}), { x: 2 + 4 * (id & 1), y: 2 + 4 * (id >> 1), ...pose }));
      }
      const rays = [ray(4, -2, 0, 4), ray(4, 10, 0, -4), ray(-2, 4, 4, 0), ray(10, 4, -4, 0)];
      expect(rays.map((each) => space.raycast(each)?.fraction)).toEqual([0.5, 0.5, 0.5, 0.5]);
    });
    expect(tiledFloor().raycast(ray(80, -2, 0, 9))).toBeNull();
  });

  test("rounding does not decide between equal hits", () => {
    forAllScenes(200, (random) => {
      const space = createSpace();
      space.set(0, place(block(4, 4), { flipY: random.odds(0.5) }));
      space.set(1, place(block(4, 9), { x: 4 }));
      space.set(2, place(block(2, 2), { x: 3, y: random.between(-6, -2) }));
      expect(space.sweep(2, { dx: 0, dy: 7 }).id).toBe(0);
    });
  });

  test("equal hits go to the lower id, and filters pass over the rest", () => {
    const space = createSpace();
    for (const [id, layer] of [
      [5, 1],
      [3, 2],
      [4, 1],
    ])
      space.set(id, pixel(10, 0), { layer });
    space.set(9, pixel(0, 0), { collidesWith: 1 });
    const out = createSpaceHit();
    const shot = ray(2, 0.5, 20, 0);
    expect([{}, { layers: 1 }, { ignore: 3 }].map((filter) => space.raycast(shot, filter, out).id)).toEqual([3, 4, 4]);
    expect([{}, { layers: 2 }, { ignore: 4 }].map((filter) => space.sweep(9, shot, filter).id)).toEqual([4, 3, 5]);
    expect(() => space.sweep(8, shot)).toThrow(/No collider has the id 8/);
  });

  test("rays and sweeps of any length find what a search of every collider does", () => {
    forAllScenes(40, (random) => {
      const space = createSpace();
      const masks = Array.from({ length: 5 }, () => anyMask(random));
      const anywhere = () => ({ x: random.between(0, 600) + random.pick([0, 0, 0, 1e8]), y: random.between(0, 300) });
      const all = Array.from({ length: 300 }, (_, id) => {
        const placed = place(random.pick(masks), {
          ...anywhere(),
          rotation: random.between(0, 7),
          scale: random.pick([0.02, 1, 1, 1, 3]),
        });
        space.set(id, placed);
        if (random.odds(0.02)) space.step();
        return placed;
      });
      const firstOf = (cast) =>
        all
          .map((placed, id) => ({ id, fraction: cast(placed, id)?.fraction }))
          .filter(({ fraction }) => fraction >= 0)
          .sort((p, q) => p.fraction - q.fraction)[0];
      for (let casts = 0; casts < 20; casts++) {
        const length = random.pick([30, 1000, 1e9]);
        const motion = {
          dx: random.between(-length, length),
          dy: random.pick([0, 100, length]) * random.between(-1, 1),
        };
        const shot = { ...anywhere(), ...motion };
        const mover = random.whole(0, 299);
        expect(space.raycast(shot)?.id).toBe(firstOf((placed) => raycast(shot, placed))?.id);
        expect(space.sweep(mover, motion)?.id).toBe(
          firstOf((placed, id) => (id === mover ? null : sweep(all[mover], motion, placed)))?.id,
        );
      }
    });
  });
});
