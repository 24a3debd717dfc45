// Whole levels, played for thousands of frames. `play` throws at the first frame that breaks a rule.
import { createSpace, overlaps, place, sweep } from "hitmask/core";
import { expect, test } from "vitest";
import { anyFloor, anyFrames, anyLevel, cutUp, FEET, firstDifference, HERO, play, playCrowd } from "./support/levels";
import { anyMask, block, CORNER, disc, drawMask, forAllScenes, moved } from "./support/scenes";

test("a random level holds the hero, and plays the same as one mask and as tiles", () => {
  forAllScenes(2, (random) => {
    const [level, frames, seed] = [anyLevel(random), anyFrames(random), random.whole(0, 1e9)];
    const whole = play(level, frames, seed);
    expect(firstDifference(whole, play(level, frames, seed, { tile: 16 }))).toBeNull();
    expect(whole.filter(({ grounded }) => grounded).length).toBeGreaterThan(500);
    expect(whole.reduce((sum, { dx }) => sum + Math.abs(dx), 0)).toBeGreaterThan(300);
  });
});

test("a random level holds walkers, crates and stacks among fast presses, as one mask and as tiles", () => {
  forAllScenes(2, (random) => {
    const [level, seed] = [anyLevel(random), random.whole(0, 1e9)];
    const { log, pushed, lifted, stuck } = playCrowd(level, seed);
    expect(firstDifference(log, playCrowd(level, seed, { tile: 16 }).log)).toBeNull();
    expect(pushed + lifted).toBeGreaterThan(10);
    expect(stuck).toBeLessThan(log.length / 3);
  });
});

test("a turned mover goes the same way among rocks as one mask and as tiles", () => {
  forAllScenes(8, (random) => {
    const anyRock = () => [random.whole(0, 90), random.whole(0, 90), random.whole(1, 30), random.whole(1, 12)];
    const rocks = Array.from({ length: 14 }, anyRock);
    const level = drawMask(
      96,
      96,
      (x, y) => rocks.some(([u, v, w, h]) => x >= u && x < u + w && y >= v + (x - u) / 3 && y < v + h),
      CORNER,
    );
    const spaces = [0, 16].map((side) => {
      const space = createSpace();
      for (const [id, piece] of cutUp(level, side).entries()) space.set(id, place(piece.mask, piece));
      return space;
    });
    for (let i = 0; i < 100; i++) {
      const hero = place(disc(random.whole(3, 6)), {
        x: random.between(0, 96),
        y: random.between(0, 96),
        rotation: random.between(0, 7),
      });
      const motion = { dx: random.between(-15, 15), dy: random.between(-8, 12) };
      const options = random.pick([{ maxSlope: 0 }, { stepHeight: 4, snapDistance: 4 }]);
      const [whole, tiled] = spaces.map((space) => {
        space.set(HERO, hero);
        space.teleport(HERO);
        const { dx, dy, grounded, stuck } = space.move(HERO, motion, options);
        return [{ x: dx, y: dy, grounded, stuck }];
      });
      expect(firstDifference(whole, tiled)).toBeNull();
    }
  });
});

test("with the scene and up turned and scaled, a walk over hills ends at the same place", () => {
  forAllScenes(10, (random) => {
    const floor = anyFloor(random, 400, { steepest: 0.9, ledge: 4 });
    const hills = drawMask(400, 176, (x, y) => y >= floor[x] && y < floor[x] + 12, CORNER);
    const [mask, side, run] = [
      random.pick([block(8, 14, FEET), disc(7)]),
      random.pick([0, 16]),
      random.between(1.5, 2.5),
    ];
    const [pieces, oneWay] = [cutUp(hills, side), random.pick([0, 1])];
    const walk = (rotation, scale) => {
      const [cos, sin] = [scale * Math.cos(rotation), scale * Math.sin(rotation)];
      const turned = (x, y) => ({ x: cos * x - sin * y, y: sin * x + cos * y });
      const space = createSpace();
      for (const [id, { mask, x, y }] of pieces.entries())
        space.set(id, place(mask, { ...turned(x, y), rotation, scale }));
      space.set(HERO, place(mask, { ...turned(20, 120), rotation, scale }));
      const options = { up: turned(0, -3), stepHeight: 5 * scale, snapDistance: 6 * scale, oneWay };
      for (let frame = 0, fall = 0; frame < 140; frame++) {
        const { x: dx, y: dy } = turned(run, fall + 0.5);
        fall = space.move(HERO, { dx, dy }, options).grounded ? 0 : fall + 0.5;
      }
      const { x, y } = space.placed(HERO);
      return [(cos * x + sin * y) / scale ** 2, (cos * y - sin * x) / scale ** 2];
    };
    const [x, y] = walk(0, 1);
    const [turnedX, turnedY] = walk(
      random.pick([Math.PI, random.between(0, 7), random.between(0, 7)]),
      random.pick([1, 0.03, 7]),
    );
    expect(Math.hypot(turnedX - x, turnedY - y)).toBeLessThan(2);
    expect(x).toBeGreaterThan(200);
  });
});

test("along an axis, upright masks at any scale stop where a sweep of their trees does", () => {
  forAllScenes(500, (random) => {
    const scaleOf = () => random.pick([1, 1, 0.3, random.between(0.2, 4)]) * random.pick([1, -1]);
    const anyPlaced = (x, y) => place(anyMask(random), { x, y, scaleX: scaleOf(), scaleY: scaleOf() });
    const [x, y] = random.pick([
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ]);
    const [away, aside] = [random.between(5, 60), random.pick([0, 0.5, random.between(-9, 9)])];
    const [hero, wall] = [anyPlaced(-x * away + y * aside, -y * away + x * aside), anyPlaced(0, 0)];
    const space = createSpace();
    space.set(0, wall);
    space.set(HERO, hero);
    const motion = { dx: 70 * x, dy: 70 * y };
    const { hits, stuck, pushed } = space.move(HERO, motion, { maxSlope: 0, maxPushOut: 0 });
    expect([stuck, pushed]).toEqual([overlaps(hero, wall), { dx: 0, dy: 0 }]);
    if (!stuck) expect(hits[0]?.fraction ?? 1).toBeCloseTo(sweep(hero, motion, wall)?.fraction ?? 1, 6);
  });
});

test("a step out is short, and ends where the part that was free can get to", () => {
  const offsets = Array.from({ length: 25 * 25 }, (_, i) => ({ dx: (i % 25) - 12, dy: Math.floor(i / 25) - 12 }));
  let steps = 0;
  forAllScenes(150, (random) => {
    const bars = Array.from({ length: 5 }, () =>
      [0, 0, 0, 0].map((_, i) => (i < 2 ? random.whole(10, 45) : random.pick([1, 3, 25]))),
    );
    const rock = drawMask(
      64,
      64,
      (x, y) => bars.some(([u, v, w, h]) => x >= u && x < u + w && y >= v && y < v + h),
      CORNER,
    );
    const [small, large] = [block(6, 8, {}), block(2 * random.whole(3, 7), 2 * random.whole(4, 8), {})].map((mask) =>
      place(mask, { x: 32, y: 32 }),
    );
    const level = place(rock);
    if (overlaps(small, level) || !overlaps(large, level)) return;
    const space = createSpace();
    for (const [id, piece] of cutUp(rock, random.pick([0, 8])).entries()) space.set(id, place(piece.mask, piece));
    space.set(HERO, small);
    space.move(HERO, { dx: 0, dy: 0 });
    space.set(HERO, large);
    const { dx, dy, stuck } = space.move(HERO, { dx: 0, dy: 0 }, { maxPushOut: 12 });

    const isOut = (way) => !overlaps(moved(large, way.dx, way.dy), level) && sweep(small, way, level) === null;
    const shortest = Math.min(...offsets.filter(isOut).map((way) => Math.hypot(way.dx, way.dy)));
    if (stuck) return expect(shortest).toBeGreaterThan(12);
    steps++;
    expect(Math.hypot(dx, dy)).toBeLessThanOrEqual(Math.min(1.5 * shortest + 1, 12) + 1e-3);
    const reached = new Set([312]);
    for (const i of reached) {
      const { dx: x, dy: y } = offsets[i];
      for (const next of [x > -12 && i - 1, x < 12 && i + 1, y > -12 && i - 25, y < 12 && i + 25]) {
        if (next !== false && !overlaps(moved(small, offsets[next].dx, offsets[next].dy), level)) reached.add(next);
      }
    }
    expect(reached.has(312 + Math.round(dx) + 25 * Math.round(dy))).toBe(true);
  });
  expect(steps).toBeGreaterThan(10);
});
