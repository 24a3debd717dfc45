// What a mover does from one move to the next: among new frames, one-way surfaces, lifts and presses.
import { createMaskStore, createSpace, place } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { cutUp, FEET, HERO, ONE_WAY, SOLID } from "./support/levels";
import { block, CORNER, disc, drawMask, forAllScenes, slope } from "./support/scenes";

const box = (x, y, width, height) => place(block(width, height), { x, y });
const plank = (x, y, width, height, rotation = 0) =>
  place(block(width, height, { originX: 0.5, originY: 0 }), { x, y, rotation });
const near = (...values) => values.map((value) => expect.closeTo(value, 5));
const radians = (degrees) => (degrees * Math.PI) / 180;

/** A hero of 12 by 24 with its feet at (x, y), who falls as a game would have it. */
function game(x, y, options = {}, mask = block(12, 24, FEET)) {
  const space = createSpace();
  let fall = 0;
  space.set(HERO, place(mask, { x, y }), { layer: 4 });
  const feet = () => [space.placed(HERO).x, space.placed(HERO).y];
  function frame(dx = 0, more = {}) {
    const result = space.move(HERO, { dx, dy: fall + 0.5 }, { oneWay: ONE_WAY, ...options, ...more });
    fall = result.grounded || result.stuck ? 0 : fall + 0.5;
    return result;
  }
  return {
    space,
    feet,
    frame,
    frames: (count, dx = 0) => Array.from({ length: count }, () => frame(dx)),
    wear: (mask, dx = 0, dy = 0) => space.set(HERO, place(mask, { x: feet()[0] + dx, y: feet()[1] + dy })),
    /** A level of 200 by 160 pixels, whole or in tiles. */
    draw(side, layer, isSolid) {
      for (const [i, piece] of cutUp(drawMask(200, 160, isSolid, CORNER), side).entries()) {
        space.set(1000 * layer + i, place(piece.mask, piece), { layer });
      }
    },
  };
}

describe.each([0, 16])("with the level cut at %i", (side) => {
  test.each([SOLID, ONE_WAY])("standing up in a crawlway with a floor on layer %i is being stuck", (layer) => {
    const { draw, wear, frame, feet } = game(100, 100, {}, block(12, 14, FEET));
    draw(side, SOLID, (_, y) => y === 83 || (layer === SOLID && y === 100));
    draw(side, ONE_WAY, (_, y) => layer === ONE_WAY && y === 100);
    frame();
    wear(block(12, 24, FEET));
    expect([frame(1).stuck, ...feet()]).toEqual([true, 100, 100]);
  });

  test("a head inside one shelf leaves the feet on another", () => {
    const { draw, frames, feet } = game(30, 100);
    draw(side, ONE_WAY, (x, y) => y >> 2 === 25 || (y >> 2 === 20 && x > 60) || (x >> 2 === 25 && y > 80 && y < 100));
    expect(frames(60, 2).every(({ grounded }) => grounded)).toBe(true);
    expect(feet()).toEqual([150, 100]);
  });

  test.each([1, 3, 99])("a one-way floor goes on under a one-way ramp that is %i thick", (thickness) => {
    const { draw, frames, feet } = game(150, 100);
    draw(
      side,
      ONE_WAY,
      (x, y) => y >> 2 === 25 || (x < 120 && y < 100 && y >= 130 - x / 2 && y < 130 - x / 2 + thickness),
    );
    frames(60, -2);
    expect(feet()).toEqual(near(30, 100));
    frames(35, 2);
    expect(feet()).toEqual(near(100, 78));
  });

  test.each([
    [3, 55],
    [2, 100],
  ])("one-way stairs of 3 pixels, at a stepHeight of %i, take the feet to %i", (stepHeight, y) => {
    const { draw, frames, feet } = game(20, 100, { stepHeight, snapDistance: 4 });
    draw(side, SOLID, (_, y) => y === 100);
    draw(side, ONE_WAY, (x, y) => x >= 40 && Math.floor((99 - y) / 3) === (x - 40) >> 2);
    frames(37, 2);
    expect(feet()).toEqual(near(94, y));
    expect(frames(37, -2).every(({ grounded }) => grounded)).toBe(true);
  });

  test("a hand does not catch on the shelf that the body is in", () => {
    const { draw, frames, feet } = game(
      100,
      70,
      {},
      drawMask(12, 24, (x, y) => x < 4 || y < 3, FEET),
    );
    draw(side, ONE_WAY, (_, y) => y >> 3 === 8 || y === 120);
    frames(30);
    expect(feet()).toEqual(near(100, 120));
  });

  test("it drops through a ramp that ends just above a one-way floor, and lands on that", () => {
    const { draw, frame, frames, feet } = game(60, 60);
    draw(side, ONE_WAY, (x, y) => y === 100 || (x >= 48 && y === 98 - ((x - 48) >> 1)));
    frames(20);
    frame(0, { layers: SOLID });
    frames(8, -6);
    expect(feet()[1]).toBeCloseTo(100);
  });

  test("it drops through one shelf, and lands on the next", () => {
    const { draw, frame, frames, feet } = game(100, 60);
    draw(side, ONE_WAY, (_, y) => (y >= 60 && y < 66) || y === 70 || y === 120);
    frame();
    frame(0, { layers: SOLID });
    frames(30);
    expect(feet()).toEqual(near(100, 70));
  });

  test.each([1, 2, 2.5, 5])("a hero that the game sets %f pixels into a thick shelf falls through it", (depth) => {
    const { draw, wear, frame, frames, feet } = game(100, 60);
    draw(side, ONE_WAY, (_, y) => (y >= 60 && y < 68) || y === 120);
    frame();
    wear(block(12, 24, FEET), 0, depth);
    frames(30);
    expect(feet()).toEqual(near(100, 120));
  });

  test("an animation on a slope neither creeps nor leaves the ground", () => {
    forAllScenes(6, (random) => {
      const [grade, layer] = [Math.tan(radians(random.between(10, 48))), random.pick([SOLID, ONE_WAY])];
      const masks = [block(12, 22, {}), block(12, 26, {}), block(16, 24, {}), disc(11)];
      const { draw, wear, frame, frames, feet } = game(100.3, 40, { snapDistance: 12 }, masks[0]);
      draw(side, layer, (x, y) => y > 80 + (x - 100) * grade);
      frames(20);
      for (let i = 0; i < 30; i++) {
        wear(random.pick(masks));
        expect([frame().grounded, feet()[0]]).toEqual([true, 100.3]);
      }
    });
  });
});

describe("stepping out", () => {
  test("a frame that digs into a thin post goes back, however far it digs", () => {
    const { space, wear, frame } = game(97, 100, {}, block(4, 24, FEET));
    space.set(0, box(0, 100, 200, 4));
    space.set(1, box(100, 0, 1, 100));
    frame();
    wear(block(20, 24, { originX: 0.1, originY: 1 }));
    expect(frame()).toMatchObject({ dx: -15, dy: 0, pushed: { dx: -15, dy: 0 }, grounded: true, stuckIn: [] });
  });

  test("a hero that the game sets most of the way through a wall comes back, unless it was teleported", () => {
    const pushOf = (isTeleported) => {
      const { space, wear, frame } = game(94, 100);
      space.set(1, box(100, 0, 1, 200));
      frame();
      wear(block(12, 24, FEET), 10);
      if (isTeleported) space.teleport(HERO);
      return frame().pushed.dx;
    };
    expect([pushOf(false), pushOf(true)]).toEqual(near(-10, 3));
  });

  test("a hero that the game sets down clear beyond a wall, and a little into the floor, stays there", () => {
    const { space, wear, frame } = game(90, 100);
    space.set(0, box(0, 100, 200, 4));
    space.set(1, box(100, 0, 1, 100));
    frame();
    wear(block(12, 24, FEET), 30, 2);
    expect(frame()).toMatchObject({ dx: 0, dy: -2, grounded: true });
  });

  test.each([
    ["a press", box(103, 66, 50, 10), box(103, 69, 50, 10), { dx: -3, dy: 0 }],
    ["a ram", box(40, 96, 54, 4), box(45, 96, 54, 4), { dx: 0, dy: -4 }],
  ])("it steps out round the corner of %s that has come over its tip", (_, before, after, pushed) => {
    const { space, frame } = game(
      100,
      100,
      { maxPushOut: 4.5 },
      drawMask(12, 24, (x, y) => x % 11 === 0 || y % 23 === 0, FEET),
    );
    space.set(0, box(0, 100, 200, 4));
    space.set(1, before);
    frame();
    space.set(1, after);
    expect(frame().pushed).toEqual({ dx: expect.closeTo(pushed.dx), dy: expect.closeTo(pushed.dy) });
  });

  test("it steps out along a slanting shaft", () => {
    const { space, draw } = game(80, 80, {}, disc(4));
    draw(0, SOLID, (x, y) => Math.abs(x - y) > 7);
    space.move(HERO, { dx: 0, dy: 0 }, { maxSlope: 0 });
    space.set(1, place(block(20, 20, {}), { x: 74, y: 74, rotation: Math.PI / 4 }));
    const { dx, dy, stuck } = space.move(HERO, { dx: 0, dy: 0 }, { maxSlope: 0 });
    expect([stuck, dx > 2, dy > 2]).toEqual([false, true, true]);
  });

  test("maxPushOut is the longest step", () => {
    const moveWith = (maxPushOut) => {
      const { space, frame } = game(100, 105);
      space.set(7, box(100, 100, 100, 50));
      space.set(3, box(0, 100, 100, 50));
      return frame(1, { maxPushOut });
    };
    expect(moveWith(5)).toMatchObject({ dx: 1, dy: -5, stuck: false });
    expect(moveWith(4.9)).toMatchObject({ dx: 0, dy: 0, stuck: true, stuckIn: [3, 7], grounded: false });
    expect(moveWith(Infinity)).toMatchObject({ dy: -5 });
  });

  test("a press against a floor ends in stuck, however thin and fast", () => {
    forAllScenes(12, (random) => {
      const [thickness, speed, isRising] = [random.pick([1, 2, 30]), random.pick([0.7, 2, 7, 15]), random.odds(0.5)];
      const { space, frame, feet } = game(
        100,
        100,
        { carry: random.odds(0.5) },
        random.pick([block(12, 24, FEET), drawMask(12, 24, (x, y) => x > 3 || y < 9, FEET)]),
      );
      const results = [];
      for (let gap = 24 + 2 * speed; gap >= 0; gap -= speed) {
        const floor = isRising ? 76 - 2 * speed + gap : 100;
        space.set(0, box(-100, floor, 400, 1));
        space.set(1, box(-100, floor - gap - thickness, 400, thickness));
        results.push({ isCrushed: gap < 23.99, stuck: frame().stuck });
      }
      expect(results.filter(({ isCrushed, stuck }) => isCrushed !== stuck).slice(0, -1)).toEqual([]);
      expect(results.filter(({ stuck }) => stuck).length).toBeGreaterThan(0);
      expect(feet()[0]).toBe(100);
    });
  });

  test("a press does not squeeze it through a hole that is narrower than it", () => {
    const { space, frame, feet } = game(100, 100);
    space.set(0, box(0.5, 100, 94, 1));
    space.set(1, box(105.5, 100, 95, 1));
    const stuck = [70, 75, 80, 90].map((y) => space.set(2, box(0, y, 200, 1)) ?? frame().stuck);
    expect([stuck, feet()]).toEqual([
      [false, false, true, true],
      [100, 100],
    ]);
  });
});

describe("a one-way surface that moves", () => {
  test.each([0.2, 3, 15])("lifts a rider at %f pixels a frame, at its very edge too", (speed) => {
    const { space, frame, feet } = game(125.5, 100);
    for (let i = 0; i < 20; i++) {
      space.set(0, plank(100, 100 - speed * i, 40, 1), { layer: ONE_WAY });
      expect([frame().grounded, ...feet()]).toEqual([true, ...near(125.5, 100 - speed * i)]);
    }
  });

  test.each([
    ["rounded", 24, 0.4, true],
    ["given a shorter frame about its middle", 16, 4, true],
    ["nudged down", 24, 1, false],
  ])("lifts a rider who was %s: %i, %f, %s", (_, height, shift, isLifted) => {
    const { space, frame, wear } = game(100, 88, {}, block(12, 24, {}));
    space.set(0, plank(100, 100, 40, 4), { layer: ONE_WAY });
    frame();
    space.set(0, plank(100, 99, 40, 4));
    wear(block(12, height, {}), 0, shift);
    expect(frame().grounded).toBe(isLifted);
  });

  test("keeps a rider as it tilts", () => {
    const { space, frame, feet } = game(130, 100, { snapDistance: 4 });
    for (let i = 0; i < 150; i++) {
      space.set(0, plank(100, 100, 120, 3, 0.5 * Math.sin(i / 15)), { layer: ONE_WAY });
      expect([frame().grounded, feet()[0]]).toEqual([true, 130]);
    }
  });

  test("keeps a rider whom a step out has left sunk by the very tolerance", () => {
    for (let rise = 1.5; rise < 1.503; rise += 1e-5) {
      const { space, frame } = game(0, -4, {}, block(8, 16, FEET));
      const ride = (y, rotation) => space.set(0, plank(0, y, 100, 4, rotation), { layer: ONE_WAY }) ?? frame().grounded;
      for (let i = 0; i < 5; i++) ride(0, -0.117);
      expect([ride(-rise, -0.117), ride(-3.5, -0.105), ride(-5.5, -0.105)]).toEqual([true, true, true]);
    }
  });

  test("passes a hero from above and from the side", () => {
    const { space, frame, feet } = game(100, 100);
    space.set(0, box(0, 100, 200, 4));
    for (let i = 0; i < 45; i++) {
      space.set(1, plank(100, 50 + i, 40, 2), { layer: ONE_WAY });
      space.set(2, plank(40 + 2 * i, 94, 40, 2), { layer: ONE_WAY });
      frame();
    }
    expect(feet()).toEqual([100, 100]);
  });

  test.each([-2, 3])("is dropped through while it goes %i pixels a frame", (speed) => {
    const { space, frame, feet } = game(100, 100, { carry: true });
    for (let i = 0; i < 40; i++) {
      space.set(0, plank(100, 100 + speed * i, 40, 4), { layer: ONE_WAY });
      frame(0, i === 3 ? { layers: SOLID } : {});
    }
    expect(feet()[1]).toBeGreaterThan(100 + speed * 40 + 30);
  });
});

describe("carry", () => {
  function riding(layer = SOLID) {
    const ride = game(110, 100, { carry: true });
    ride.space.set(0, plank(100, 100, 60, 4), { layer });
    ride.frame();
    return ride;
  }

  test.each([SOLID, ONE_WAY])("follows ground on layer %i over any number of steps", (layer) => {
    const { space, frame } = riding(layer);
    for (let i = 1; i <= 5; i++) {
      space.set(0, plank(100 + 7 * i, 100 - 20 * i, 60, 4));
      space.step();
    }
    expect(frame(1)).toMatchObject({
      dx: 36,
      dy: -100,
      carried: { dx: 35, dy: -100 },
      pushed: { dx: 0, dy: 0 },
      groundId: 0,
    });
    expect(frame().carried).toEqual({ dx: 0, dy: 0 });
  });

  test("follows the point stood on through a turn", () => {
    const { space, frame } = riding();
    space.set(0, plank(100, 100, 60, 4, 0.3));
    const { carried, grounded, groundNormalX, groundNormalY } = frame();
    expect([carried.dx, carried.dy]).toEqual(near(10 * Math.cos(0.3) - 10, 10 * Math.sin(0.3)));
    expect([grounded, groundNormalX, groundNormalY]).toEqual([true, ...near(Math.sin(0.3), -Math.cos(0.3))]);
  });

  test("a wall stops the part of it that goes into the wall", () => {
    const { space, frame } = riding();
    space.set(1, box(120, 0, 1, 200));
    space.set(0, plank(112, 106, 60, 4));
    expect(frame()).toMatchObject({ carried: { dx: expect.closeTo(4, 6), dy: expect.closeTo(6, 6) }, grounded: true });
  });

  test("a lift of many colliders carries as one", () => {
    const { space, frame } = game(100, 100, { carry: true });
    const results = [100, 60].map((y) => {
      for (let i = 0; i < 4; i++) space.set(i, box(84 + 8 * i, y, 8, 8));
      return frame();
    });
    expect(results[1]).toMatchObject({ dx: 0, dy: -40, grounded: true });
  });

  test.each([
    ["teleported", (space) => space.teleport(0)],
    ["removed and added again", (space) => space.remove(0)],
    ["under a hero who was teleported", (space) => space.teleport(HERO)],
  ])("ground that was %s carries nothing", (_, change) => {
    const { space, frame } = riding();
    change(space);
    space.set(0, plank(105, 100, 60, 4));
    expect(frame()).toMatchObject({ dx: 0, grounded: true });
  });

  test("ground that is mirrored does not throw its rider to the other end", () => {
    const { space, frame } = riding();
    space.set(0, place(space.placed(0).mask, { x: 101, y: 100, flipX: true }));
    expect(frame().dx).toBe(1);
  });
});

describe("it comes to rest", () => {
  test("in a nook, seen from above", () => {
    forAllScenes(6, (random) => {
      const [grade, aim, speed] = [
        Math.tan(radians(random.between(15, 70))),
        random.between(-0.2, 0.2),
        random.between(1, 4),
      ];
      const { space, draw } = game(140, 80, {}, random.pick([block(10, 10, {}), disc(7)]));
      draw(0, SOLID, (x, y) => Math.abs(y - 80) > (180 - x) * grade);
      const push = () => space.move(HERO, { dx: speed * Math.cos(aim), dy: speed * Math.sin(aim) }, { maxSlope: 0 });
      for (const result of Array.from({ length: 120 }, push).slice(-5)) expect(result).toMatchObject({ dx: 0, dy: 0 });
    });
  });

  test.each([0.7, 2])("at the foot of a turned slope that is just too steep, at a speed of %f", (speed) => {
    const { space, frames } = game(-12, 0, {}, block(8, 14, FEET));
    space.set(0, slope(radians(55), 0.4, Infinity, 64).placed);
    space.set(1, plank(0, 0, 120, 4));
    for (const result of frames(40, speed).slice(30)) expect(result).toMatchObject({ dx: 0, dy: 0, grounded: true });
  });

  test("where a bowl gets too steep", () => {
    forAllScenes(8, (random) => {
      const options = { stepHeight: random.pick([0, 5]), snapDistance: random.pick([0, 6]) };
      const { draw, frames } = game(100, 100, options, random.pick([block(8, 14, FEET), block(2, 6, FEET), disc(7)]));
      const radius = random.between(30, 55);
      draw(0, SOLID, (x, y) => y > 60 && Math.hypot(x - 100, y - 110 + radius) > radius);
      const last = frames(110, random.between(0.7, 3)).slice(-10);
      for (const result of last) expect(result).toMatchObject({ dx: 0, dy: 0, grounded: true });
    });
  });
});

test("upside down, the ceiling is the ground", () => {
  const { space } = game(100, 100);
  space.set(0, box(0, 60, 200, 10), { layer: ONE_WAY });
  expect(space.move(HERO, { dx: 3, dy: -9 }, { up: { x: 0, y: 2 }, oneWay: ONE_WAY })).toMatchObject({
    dx: 3,
    dy: expect.closeTo(-6, 9),
    groundNormalX: 0,
    groundNormalY: 1,
    hits: [{ id: 0, y: expect.closeTo(70, 9), normalY: 1, faceNormalY: 1 }],
  });
});

test("a continuous mover raises events on its real path, and none with what it walks on", () => {
  const { space, draw, frame } = game(20, 120, { snapDistance: 4 }, block(4, 8, FEET));
  draw(0, SOLID, (x, y) => y >= Math.min(120, 80 + Math.abs(x - 100)));
  space.set(HERO, space.placed(HERO), { continuous: true });
  space.set(1, box(100, 74, 1, 2), { sensor: true });
  space.set(2, box(100, 114, 1, 2), { sensor: true });
  space.step();
  expect(frame(160)).toMatchObject({ dx: 160, dy: 0 });
  const { a, b, count } = space.step();
  expect([...a.slice(0, count)].filter((_, i) => b[i] === HERO)).toEqual([1]);
});

test("where is asked once for each collider, and may query the space", () => {
  const { space, frame } = game(0, -10);
  space.set(0, slope(0.3).placed);
  space.set(1, box(20, -60, 2, 60));
  const asked = [];
  const where = (id) => asked.push(id) && space.raycast({ x: 0, y: -99, dx: 0, dy: 200 }) !== null && id === 0;
  expect([frame(45, { where }).dx, asked.sort()]).toEqual([45, [0, 1]]);
});

test("a part moves in the world, is written in its parent's frame, and takes its own parts along", () => {
  const masks = createMaskStore();
  masks.add(block(2, 2, {}));
  const columns = {
    x: [10, 0, 1],
    y: [0, 0, 0],
    rotation: [Math.PI / 2, 0, 0],
    scaleX: [2, 1, 1],
    scaleY: [2, 1, 1],
    parent: [-1, 0, 1],
  };
  const space = createSpace();
  space.sync([0, 1, 2], { masks, columns });
  expect(space.moveInColumns(1, { dx: 6, dy: 0 }, { masks, columns })).toMatchObject({ dx: 6, dy: 0, stuck: false });
  expect([columns.x[1], columns.y[1], space.placed(1).x, space.placed(2).x]).toEqual(near(0, -3, 16, 16));
});

test.each([
  [{ up: { x: 0, y: 0 } }, /length of up is 0/],
  [{ up: { x: Number.NaN, y: 1 } }, /up.x is NaN/],
  [{ up: null }, /up is null/],
  [{ maxPushOut: -1 }, /maxPushOut is -1/],
  [{ push: 0.5 }, /push is 0.5/],
  [{ cornerSlip: -1 }, /cornerSlip is -1/],
  [{ carry: "yes" }, /carry is "yes"/],
])("the option %j is refused, and nothing moves", (options, message) => {
  const { frame, feet } = game(1, 2);
  expect(() => frame(5, options)).toThrow(message);
  expect(feet()).toEqual([1, 2]);
});
