// The rules of `separate`, in a plain space.
import {
  boxMask,
  circleMask,
  cloneMask,
  createMaskStore,
  createSpace,
  fillCircle,
  fillRect,
  place,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { BODY, DISC, meanOf, WALKER, WALL, Yard } from "./support/bodies";
import { anyMask, chance, drawMask, forAllScenes } from "./support/scenes";

const CRATE = boxMask(10, 10);
const FINE = circleMask(64);
const pairsOf = ({ count, a, b, normalX, normalY }) =>
  Array.from({ length: count }, (_, i) => [a[i], b[i], normalX[i], normalY[i]]);

function fill(yard, count, columns, gap, valuesOf = (_index) => ({}), mask = DISC) {
  return Array.from({ length: count }, (_, i) =>
    yard.body(mask, {
      x: gap * ((i % columns) - (columns - 1) / 2) + ((i * 7) % 5) / 4,
      y: gap * (Math.floor(i / columns) - (count / columns - 1) / 2),
      ...valuesOf(i),
    }),
  );
}

/** The mean change of a body's motion from one frame to the next. */
function jitterOf(yard, before = undefined) {
  const trail = Array.from({ length: 22 }, () => {
    yard.play(1, before);
    return yard.bodies.map(({ x, y }) => [x, y]);
  });
  const bend = (frame, i, axis) => trail[frame + 2][i][axis] - 2 * trail[frame + 1][i][axis] + trail[frame][i][axis];
  return meanOf(
    trail.slice(2).flatMap((now, frame) => now.map((_, i) => Math.hypot(bend(frame, i, 0), bend(frame, i, 1)))),
  );
}

describe("where a body starts", () => {
  test.each([0.7, 3, 30, 5000])("one at %d pixels a frame stops at a thin wall, on its own side", (dx) => {
    const yard = new Yard();
    const body = yard.body(CRATE, { x: -5.5 - dx / 2, dx });
    const wall = yard.wall(boxMask(1, 50));
    const separation = yard.frame();
    expect(body.x).toBeCloseTo(-5.5, 1);
    expect(separation.dx[body.id]).toBeCloseTo(dx / 2, 1);
    expect(pairsOf(separation)).toEqual([[body.id, wall.id, -1, 0]]);
    expect(yard.inWalls()).toEqual([]);
  });

  test.each([1, 4, 30, 500])("two that meet at %d pixels a frame stop face to face", (dx) => {
    const yard = new Yard();
    const [left, right] = [-1, 1].map((side) => yard.body(CRATE, { x: side * (5 + dx / 2), dx: -side * dx }));
    expect(pairsOf(yard.frame())).toEqual([[0, 1, -1, 0]]);
    expect([left.x, right.x]).toEqual([expect.closeTo(-5.1, 0), expect.closeTo(5.1, 0)]);
  });

  test("it is where separate, move or step last left it, and teleport forgets that", () => {
    const space = createSpace();
    const goTo = (x, y) => {
      space.set(1, place(CRATE, { x, y }));
      space.separate({ layers: BODY });
      return space.placed(1).x;
    };
    space.set(0, place(boxMask(1, 50)), { layer: WALL });
    expect([goTo(-20, 0), goTo(-20, 50), goTo(20, 50), goTo(20, 0)]).toEqual([-20, -20, 20, 20]);
    for (const motion of [
      { dx: 0, dy: 50 },
      { dx: -40, dy: 0 },
      { dx: 0, dy: -50 },
    ])
      space.move(1, motion);
    expect(goTo(20, 0)).toBeCloseTo(-5.5, 1);
    space.set(1, place(CRATE, { x: 20 }));
    space.step();
    expect(goTo(-20, 0)).toBeCloseTo(5.5, 1);
    space.teleport(1);
    expect([goTo(-20, 0), goTo(20, 0)]).toEqual([-20, expect.closeTo(-5.5, 1)]);
  });

  test("two crowds in one frame each feel a wall that moves", () => {
    const space = createSpace();
    for (const id of [1, 2]) space.set(id, place(CRATE, { y: 20 * id }), { layer: 1 << id, collidesWith: 1 });
    for (const x of [-10, 20]) {
      space.set(0, place(boxMask(1, 200), { x }));
      for (const layers of [2, 4]) space.separate({ layers });
    }
    expect([space.placed(1).x, space.placed(2).x]).toEqual([expect.closeTo(25.5, 1), expect.closeTo(25.5, 1)]);
  });
});

describe("walls have the last word", () => {
  test("nobody leaves a pen one pixel thick, whatever their masks, poses and speeds", () => {
    forAllScenes(3, (random) => {
      const yard = new Yard();
      const half = 70;
      const ring = drawMask(2 * half + 2, 2 * half + 2, (x, y) => Math.min(x, y) === 0 || Math.max(x, y) > 2 * half);
      if (random.odds(0.5)) yard.pen(half);
      else yard.wall(ring);
      const speed = random.pick([1, 6, 30]);
      const masks = [DISC, CRATE, boxMask(1, 1), boxMask(12, 1), ...WALKER];
      const bodies = fill(yard, 25, 5, 24, () => ({
        mask: random.pick(masks),
        scaleX: random.pick([0.5, 1, 1, 1.5]),
        scaleY: random.pick([0.5, 1, 1, 1.5]),
        originX: random.pick([0.3, 0.5]),
      }));
      for (const { id } of bodies) yard.weight[id] = random.pick([1, 1, 1, 1000, Infinity]);
      let heading = 0;
      for (let frame = 0; frame < 60; frame++) {
        if (frame % 15 === 0) heading = random.between(0, 7);
        for (const body of bodies) {
          Object.assign(body, { dx: speed * Math.cos(heading), dy: speed * Math.sin(heading) });
          if (WALKER.includes(body.mask)) body.mask = WALKER[((frame + body.id) >> 2) & 1];
          if (body.id % 3 === 0) body.rotation = frame / 8;
          if (body.id % 4 === 0) body.flipX = frame % 10 < 5;
        }
        yard.frame();
        expect(bodies.filter(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > half)).toEqual([]);
        expect(yard.inWalls()).toEqual([]);
      }
    });
  });

  test("a body of any pixels that keeps its pose never overlaps a wall of any pixels", () => {
    forAllScenes(8, (random) => {
      const yard = new Yard();
      const anyPose = () => ({
        mask: anyMask(random),
        rotation: random.between(0, 7),
        scale: random.pick([0.3, 1, 1, 2]),
        originX: 0.5,
        originY: 0.5,
      });
      for (const x of [-30, 0, 30]) yard.wall(DISC, { ...anyPose(), x });
      const bodies = fill(yard, 6, 6, 60, () => ({ ...anyPose(), y: 70 }));
      for (let frame = 0; frame < 40; frame++) {
        for (const body of bodies)
          Object.assign(body, { dx: random.between(-5, 5) - body.x / 8, dy: random.between(-5, 5) - body.y / 8 });
        yard.frame();
        expect(yard.inWalls()).toEqual([]);
      }
    });
  });

  test.each([0.5, 2, 30])("a thin wall that moves %d pixels a frame sweeps a crowd before it", (dx) => {
    const yard = new Yard();
    const bodies = fill(yard, 24, 6, 18);
    const wall = yard.wall(boxMask(1, 2000), { x: -70, dx });
    for (let frame = 0; frame < 100; frame++) {
      yard.frame();
      expect(Math.min(...bodies.map(({ x }) => x))).toBeGreaterThanOrEqual(wall.x + 8.49);
      if (dx < 30) expect(Math.max(0, ...yard.depths())).toBeLessThan(6);
    }
  });

  test("a paddle that turns fast sweeps a body round, and one that snaps does not", () => {
    const yard = new Yard();
    const body = yard.body(DISC, { x: 100, y: 15 });
    const paddle = yard.wall(boxMask(400, 1));
    yard.play(4, (frame) => Object.assign(paddle, { rotation: 0.3 * frame }));
    expect(Math.atan2(body.y, body.x)).toBeGreaterThan(0.9);
    const { x, y } = body;
    yard.play(1, () => Object.assign(paddle, { rotation: 2.5 }));
    expect(body).toMatchObject({ x, y });
  });

  test("a press does not squeeze a body through the wall behind it", () => {
    const yard = new Yard();
    const bodies = fill(yard, 4, 2, 18, (i) => ({ mask: i < 2 ? DISC : WALKER[0] }));
    yard.wall(boxMask(1, 400), { x: 30 });
    yard.wall(boxMask(200, 400), { x: -130, dx: 1.5 });
    yard.play(38);
    expect(Math.max(...bodies.map(({ x }) => x))).toBeLessThan(30);
  });

  test("a heap falls through a hole that is dug under it, and a body that is painted over comes out", () => {
    const yard = new Yard();
    const ground = boxMask(300, 20);
    yard.wall(ground, { y: 50 });
    const bodies = fill(yard, 9, 3, 17, () => ({ dy: 2 }));
    yard.play(40);
    expect(Math.max(...bodies.map(({ y }) => y))).toBeCloseTo(32, 0);
    fillRect(ground, { x: 20, y: 0, width: 260, height: 20 }, false);
    yard.play(50);
    expect(Math.min(...bodies.map(({ y }) => y))).toBeGreaterThan(70);
    const buried = yard.body(DISC, { y: 48 });
    yard.frame();
    fillRect(ground, { x: 0, y: 0, width: 300, height: 20 }, true);
    yard.play(3);
    expect([buried.y, yard.frame().dy[buried.id]]).toEqual([expect.closeTo(32, 0), 0]);
  });

  test.each([
    ["one mask", () => [[boxMask(400, 16), { y: 13 }]]],
    ["one pixel, scaled", () => [[boxMask(1, 1), { y: 13, scaleX: 400, scaleY: 16 }]]],
    ["tiles", () => Array.from({ length: 25 }, (_, i) => [boxMask(16, 16), { x: 16 * i - 200, y: 13 }])],
  ])("bodies slide along a floor of %s with all of their speed", (_, floor) => {
    for (const count of [1, 3]) {
      const yard = new Yard();
      for (const [mask, pose] of floor()) yard.wall(mask, pose);
      const bodies = Array.from({ length: count }, (_, i) => yard.body(CRATE, { x: -11 * i, dx: 1.3, dy: 0.5 }));
      yard.play(100);
      expect(bodies.map(({ x, y }) => [x, y])).toEqual(
        bodies.map((_, i) => [expect.closeTo(130 - 11 * i, 0), expect.closeTo(0, 0)]),
      );
    }
  });
});

describe("crowds", () => {
  test.each([
    ["discs", 1, 1, (_) => ({})],
    [
      "flipped and scaled walkers",
      1,
      1.5,
      (i) => ({ mask: WALKER[i & 1], scale: 1.5, flipX: i % 3 === 0, flipY: i % 5 === 0 }),
    ],
    ["turned crates", 1, 1, (i) => ({ mask: CRATE, rotation: i })],
    ["boxes of one pixel", 1, 1, (_) => ({ mask: boxMask(1, 1), scale: 14 })],
    ["fine art", 1, 1, (_) => ({ mask: FINE, scale: 1 / 8 })],
    ["fast discs", 30, 1, (_) => ({})],
    ["discs in metres", 1, 1 / 32, (_) => ({ scale: 1 / 32 })],
  ])("a crowd of %s that presses on a post sinks in little, and comes to rest", (_, speed, scale, valuesOf) => {
    const yard = new Yard();
    const bodies = fill(yard, 100, 10, 28 * scale, valuesOf);
    yard.wall(boxMask(4, 4), { scale });
    const steer = () => {
      for (const body of bodies) {
        const share = (-speed * scale) / Math.hypot(body.x, body.y);
        Object.assign(body, { dx: body.x * share, dy: body.y * share });
      }
    };
    yard.play(300, steer);
    expect(meanOf(bodies.map(({ x, y }) => Math.hypot(x, y))) / scale).toBeLessThan(75);
    expect(meanOf(yard.depths()) / scale).toBeLessThan(0.25);
    expect(Math.max(0, ...yard.depths()) / scale).toBeLessThan(6);
    expect(jitterOf(yard, steer) / scale).toBeLessThan(0.03);
  });

  test("a heap under gravity never sinks in far, and comes to rest", () => {
    const yard = new Yard();
    yard.pen(200);
    const bodies = fill(yard, 144, 12, 24, (i) => ({ mask: [DISC, CRATE, WALKER[0]][i % 3] }));
    const last = yard.frame();
    let worst = 0;
    const fall = () => {
      const { dx, dy } = last;
      for (const body of bodies) Object.assign(body, { dx: dx[body.id] ?? 0, dy: (dy[body.id] ?? 0) + 0.25 });
      worst = Math.max(worst, ...yard.depths());
    };
    yard.play(300, fall);
    expect(Math.min(...bodies.map(({ y }) => y))).toBeGreaterThan(0);
    expect(meanOf(yard.depths())).toBeLessThan(0.25);
    expect(worst).toBeLessThan(6);
    expect(jitterOf(yard, fall)).toBeLessThan(0.03);
  });

  test("bodies that nothing holds back get exactly their motion, also straight out of a jam", () => {
    const yard = new Yard();
    const wall = yard.wall(boxMask(1, 100), { x: 40 });
    const bodies = fill(yard, 4, 4, 11, () => ({ dx: 1.1 }), CRATE);
    yard.play(100);
    yard.space.set(wall.id, place(wall.mask, wall), { sensor: true });
    const lead = bodies[3];
    const { x } = lead;
    yard.frame();
    expect([lead.x, lead.y]).toEqual([x + 1.1, 0]);
    yard.play(5);
    const { dx } = yard.frame();
    expect(bodies.map(({ id }) => dx[id])).toEqual(bodies.map(() => expect.closeTo(1.1, 9)));
  });

  test.each([0.5, 1.9, 5])("two that pass within a pixel at %d pixels a frame do not notice", (dx) => {
    const yard = new Yard();
    const passer = yard.body(CRATE, { x: -20, y: 10.7, dx });
    const other = yard.body(CRATE);
    for (let frame = 0; frame < 40 / dx; frame++) expect(yard.frame().count).toBe(0);
    expect([passer.y, other.x, other.y]).toEqual([10.7, 0, 0]);
  });

  test.each([1000, Infinity])("a body of weight %d walks through a crowd that comes against it", (weight) => {
    const yard = new Yard();
    fill(yard, 150, 15, 17, () => ({ dx: -0.3 }));
    const giant = yard.body(circleMask(16), { x: -150, dx: 1.5 }, weight);
    let worst = 0;
    yard.play(150, () => (worst = Math.max(worst, ...yard.depths())));
    expect(giant.x + 150).toBeGreaterThan((weight === Infinity ? 0.999 : 0.95) * 150 * 1.5);
    expect(worst).toBeLessThan(6);
  });

  test.each([
    [1, 8],
    [1, 40],
    [3, 8],
    [3, 40],
  ])("a heavy body does not sink into a row of %d that a wall holds, at %d pixels a frame", (count, speed) => {
    const yard = new Yard();
    yard.wall(boxMask(100, 400), { x: -50 });
    for (let i = 0; i < count; i++) yard.body(boxMask(60, 60), { x: 31 + 61 * i });
    const heavy = yard.body(boxMask(80, 80), { x: 61 * count + 69, dx: -speed }, 1000);
    for (let frame = 0; frame < 40; frame++) {
      yard.frame();
      expect([yard.inWalls(), yard.depths().filter((depth) => depth > 6)]).toEqual([[], []]);
    }
    expect(heavy.x).toBeLessThan(60 * count + 42);
    if (count === 1) expect(jitterOf(yard)).toBeLessThan(0.03);
  });

  test("hollow bodies that spin do not tangle, while a heavy one rams them into the corners", () => {
    const hook = drawMask(60, 60, (x, y) => Math.min(x, y, 59 - y) < 8);
    const cross = drawMask(70, 70, (x, y) => Math.abs(x - 35) < 5 || Math.abs(y - 35) < 5);
    forAllScenes(3, (random) => {
      const yard = new Yard();
      yard.pen(200);
      const bodies = fill(yard, 6, 3, 110, (i) => ({ mask: i % 2 === 0 ? hook : cross, rotation: 0 }));
      const spins = bodies.map(() => random.between(-0.12, 0.12));
      const speed = random.pick([1, 3, 20]);
      yard.weight[bodies[1].id] = 1e6;
      for (let frame = 0; frame < 150; frame++) {
        for (const [i, body] of bodies.entries()) {
          body.rotation += spins[i];
          Object.assign(body, { dx: frame < 75 ? -speed : speed, dy: speed });
        }
        yard.frame();
        expect([yard.inWalls(), yard.depths().filter((depth) => depth > 6)]).toEqual([[], []]);
      }
    });
  });

  test("an overlap is shared by weight, and is no part of the velocity", () => {
    const yard = new Yard();
    const [light, heavy] = [yard.body(CRATE, { dy: 1 }), yard.body(CRATE, { x: 6, dy: 1 }, 3)];
    const { dx, dy } = yard.frame();
    expect([light.x, heavy.x, dx[0], dx[1], dy[0], dy[1]]).toEqual(
      [-3, 7, 0, 0, 1, 1].map((value) => expect.closeTo(value, 6)),
    );
  });

  test("two of infinite weight stop each other, and neither is pushed", () => {
    const yard = new Yard();
    const [walker, stander] = [yard.body(CRATE, { dx: 1 }, Infinity), yard.body(CRATE, { x: 20 }, Infinity)];
    yard.play(30);
    expect([walker.x, stander.x]).toEqual([expect.closeTo(9.8, 0), 20]);
  });

  test.each([
    ["discs", DISC],
    ["crates", CRATE],
    ["walkers", WALKER[0]],
  ])("100 %s on one spot spread out within two seconds", (_, mask) => {
    const yard = new Yard();
    const bodies = Array.from({ length: 100 }, () => yard.body(mask));
    yard.play(120);
    expect(yard.depths().reduce((sum, depth) => sum + depth, 0) / bodies.length).toBeLessThan(0.25);
    expect(Math.max(0, ...yard.depths())).toBeLessThan(2);
    expect(Math.max(...bodies.map(({ x, y }) => Math.hypot(x, y)))).toBeLessThan(10 * mask.width);
  });

  test("sensors, and layers that ignore each other, take no part", () => {
    const space = createSpace();
    space.set(0, place(CRATE));
    space.set(1, place(CRATE, { x: 3 }), { sensor: true });
    space.set(2, place(CRATE, { x: -3 }), { layer: WALL, sensor: true });
    space.set(3, place(CRATE, { y: 3 }), { collidesWith: 4 });
    space.set(4, place(CRATE, { y: -3 }), { layer: WALL, collidesWith: 4 });
    expect(space.separate({ layers: BODY }).count).toBe(0);
    expect(space.ids().map((id) => space.placed(id).x + space.placed(id).y)).toEqual([0, 3, -3, 3, -3]);
  });
});

describe("the same bits", () => {
  /** A crowd that walks, turns and animates over ground that is dug. It returns all that it was told. */
  function play(yard, ground, from, to) {
    const told = [];
    for (let frame = from; frame < to; frame++) {
      for (const body of yard.bodies) {
        Object.assign(body, {
          dx: body.id % 7 === 0 ? 6 : -body.x / 60,
          dy: 1,
          mask: WALKER[((frame + body.id) >> 3) & 1],
        });
        if (body.id % 5 === 0) body.rotation = frame / 20;
      }
      if (frame % 10 === 0 && ground) fillCircle(ground, { x: 60 + frame, y: 0, radius: 6 }, false);
      const separation = yard.frame();
      told.push(
        pairsOf(separation),
        yard.bodies.map(({ id, x, y }) => [x, y, separation.dx[id], separation.dy[id]]),
      );
    }
    return told;
  }

  function createYard(space = undefined) {
    const yard = new Yard(space);
    const ground = boxMask(300, 30);
    yard.wall(ground, { y: 70 });
    yard.pen(90);
    fill(yard, 60, 10, 15, () => ({}), WALKER[0]);
    return { yard, ground };
  }

  test("a rollback replays a crowd, in its own space and in another", () => {
    const { yard, ground } = createYard();
    play(yard, ground, 0, 55);
    const snapshot = yard.space.snapshot();
    const things = yard.things.map((thing) => ({ ...thing }));
    const first = play(yard, ground, 55, 90);
    expect(first.at(-2).length).toBeGreaterThan(40);
    for (const space of [yard.space, createSpace({ cellSize: 100 })]) {
      yard.space.restore(snapshot);
      space.restore(snapshot);
      for (const thing of yard.things) Object.assign(thing, things[thing.id]);
      expect(play(Object.assign(new Yard(), yard, { space }), ground, 55, 90)).toEqual(first);
    }
  });

  test("neither the order of insertion nor a question changes them", () => {
    const random = chance(Number(process.env.SEED ?? 1));
    const space = createSpace();
    const ids = Array.from({ length: 65 }, (_, id) => [random.between(0, 1), id]).sort((p, q) => p[0] - q[0]);
    for (const [, id] of ids) space.set(id, place(DISC));
    const [plain, shuffled] = [createYard(), createYard(space)];
    for (const { yard } of [plain, shuffled]) yard.space.step();
    for (let frame = 0; frame < 60; frame++) {
      space.queryRect({ x: -50, y: -50, width: 100, height: 100 });
      expect(play(shuffled.yard, shuffled.ground, frame, frame + 1)).toEqual(
        play(plain.yard, plain.ground, frame, frame + 1),
      );
    }
  });
});

describe("bad calls", () => {
  test.each([
    [undefined, /options is undefined/],
    [{}, /layers is undefined, but must be a set of 32 bits/],
    [{ layers: 1.5 }, /layers is 1.5/],
    [{ layers: 1, weights: [1, 1] }, /no option named "weights"/],
    [{ layers: 1, weight: 2 }, /weight is 2, but must be an array/],
    [{ layers: 1, weight: [1] }, /weight\[1\] is undefined/],
    [{ layers: 1, weight: [1, 0] }, /weight\[1\] is 0, but must be a number above 0/],
    [{ layers: 1, weight: [Number.NaN, 1] }, /weight\[0\] is NaN/],
  ])("%j is refused, and nothing moves", (options, message) => {
    const space = createSpace();
    for (const id of [0, 1]) space.set(id, place(CRATE, { x: 8 * id }));
    expect(() => space.separate(options)).toThrow(message);
    expect([space.placed(0).x, space.placed(1).x]).toEqual([0, 8]);
    space.separate({ layers: 1 });
    expect([space.placed(0).x, space.placed(1).x]).toEqual([-1, 9]);
  });

  test("integer columns, a call from a where callback and thousands on one spot are refused", () => {
    const masks = createMaskStore();
    masks.add(cloneMask(CRATE));
    const space = createSpace();
    const source = { masks, columns: { x: new Int32Array(3000), y: new Int32Array(3000) } };
    space.sync([...source.columns.x.keys()], source);
    expect(() => space.separateInColumns(source, { layers: 1 })).toThrow(/columns.x is an object \(Int32Array\)/);
    expect(() => space.queryPoint(0, 0, { where: () => !!space.separate({ layers: 1 }) })).toThrow(/inside a where/);
    expect(() => space.separate({ layers: 1 })).toThrow(/pairs are near each other, so separate moved nothing/);
  });
});
