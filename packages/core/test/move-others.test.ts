// Movers among other movers, and among solids that come at them.
import { boxMask, circleMask, createMaskStore, createSpace, fillRect, overlaps, place } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { FEET } from "./support/levels";
import { block, CORNER, drawMask, forAllScenes } from "./support/scenes";

const [SOLID, SHELF, CRATE, BODY] = [1, 2, 4, 8];
const [HERO, FLOOR, WALL, LIFT] = [0, 100, 101, 102];
const near = (...values) => values.map((value) => expect.closeTo(value, 5));
const STILL = { dx: 0, dy: 0 };
const FALL = { dx: 0, dy: 0.5 };

/** A floor whose top is at y = 0, and a hero of 8 by 16 with its feet on it at x = 0. */
function room(options = {}) {
  const space = createSpace();
  const box = (id, x, y, width, height, layer = SOLID) =>
    space.set(id, place(boxMask(width, height, CORNER), { x, y }), { layer });
  const stand = (id, x, y, width = 10, height = 10, layer = CRATE) =>
    space.set(id, place(boxMask(width, height, FEET), { x, y }), { layer });
  const at = (id) => [space.placed(id).x, space.placed(id).y];
  const put = (id, x, y) => space.set(id, place(space.placed(id).mask, { x, y }));
  const walk = (frames, dx, more = {}) =>
    Array.from({ length: frames }, () => space.move(HERO, { dx, dy: 0.5 }, { ...options, ...more })).at(-1);
  box(FLOOR, -500, 0, 1000, 4);
  stand(HERO, 0, 0, 8, 16, BODY);
  return { space, box, stand, at, put, walk };
}

describe("push", () => {
  test("a crate goes along, pushes the next, and whatever stops the last stops them all", () => {
    const { box, stand, at, walk } = room({ push: CRATE });
    stand(2, 12, 0);
    stand(1, 25.5, 0);
    box(WALL, 50, -3, 1, 3);
    expect(walk(2, 2)).toMatchObject({ dx: 2, shoved: [2], onWall: false, grounded: true });
    expect(walk(5, 2)).toMatchObject({ dx: 2, shoved: [1, 2] });
    expect(walk(20, 2)).toMatchObject({ dx: 0, shoved: [], onWall: true });
    expect([HERO, 2, 1].flatMap(at)).toEqual(near(26, 0, 35, 0, 45, 0));
  });

  test("one long move pushes a row of 300 as far as many short ones", () => {
    const { stand, at, walk } = room({ push: CRATE });
    for (let i = 0; i < 300; i++) stand(200 + i, 5 + i, 0, 1, 5);
    expect(walk(1, 30).shoved.length).toBe(300);
    expect([HERO, 200, 499].flatMap(at)).toEqual(near(30, 0, 34.5, 0, 333.5, 0));
  });

  test("without the option, or on another layer, a crate is a wall", () => {
    const { stand, at, walk } = room();
    stand(1, 12, 0);
    walk(5, 2);
    expect(walk(5, 2, { push: BODY })).toMatchObject({ dx: 0, onWall: true, shoved: [] });
    expect(at(1)).toEqual([12, 0]);
  });

  test("of two crates that it touches, the one that is held holds the other", () => {
    const { box, stand, at, walk } = room({ push: CRATE });
    stand(1, 9, 0);
    stand(2, 9, -10);
    box(WALL, 17, -14, 2, 2);
    walk(10, 1);
    expect([HERO, 1, 2].flatMap(at)).toEqual(near(3, 0, 12, 0, 12, -10));
  });

  test("a crate goes by its own layers, and through a shelf", () => {
    const { space, box, stand, at, walk } = room({ push: CRATE, oneWay: SHELF, layers: SOLID | SHELF | CRATE });
    stand(1, 9, 0);
    box(2, 20, -5, 9, 2, SHELF);
    box(WALL, 50, -9, 2, 9, 16);
    walk(60, 1);
    expect(at(1)).toEqual(near(45, 0));
    space.move(1, FALL, { layers: SOLID });
    walk(10, 1);
    expect(at(1)).toEqual(near(55, 0));
  });

  test.each([
    [0.5, true],
    [1, true],
    [3, false],
  ])("a crate, and its rider, go up a slope of %f: %s", (grade, climbs) => {
    const { space, stand, at, walk } = room({ push: CRATE });
    const hill = drawMask(99, 99, (x, y) => 98 - y < Math.floor(x * grade), CORNER);
    space.set(WALL, place(hill, { x: 20, y: -99 }));
    stand(1, 9, 0);
    stand(2, 12, -10, 4, 4, BODY);
    for (let frame = 0; frame <= 40; frame++) {
      walk(1, Math.sign(frame));
      for (const id of [1, 2]) space.move(id, FALL, { carry: true });
    }
    expect(at(HERO)[0]).toBeCloseTo(climbs ? 40 : 7, 5);
    expect(at(2)).toEqual(near(at(1)[0] + 3, at(1)[1] - 10));
  });

  test("a crate that cannot move is not lifted out of the way of a hand", () => {
    const { space, box, stand, at, walk } = room({ push: CRATE });
    space.set(HERO, place(drawMask(8, 16, (x, y) => x < 4 || y === 8, FEET)));
    box(WALL, 4, -7, 10, 7);
    box(2, 14, -30, 2, 30);
    stand(1, 9, -7);
    expect(walk(1, 1)).toMatchObject({ dx: 0, shoved: [], onWall: true });
    expect(at(1)).toEqual([9, -7]);
  });

  test("a crate is pushed along a lift that has risen into it, but not through a wall that has come into it", () => {
    const { space, box, stand, at, put, walk } = room({ push: CRATE, carry: true });
    stand(1, 9, 0);
    box(WALL, 30, -50, 1, 40);
    space.move(1, FALL);
    walk(1, 0);
    put(FLOOR, -500, -4);
    expect(walk(1, 2)).toMatchObject({ dx: 2, dy: -4, shoved: [1] });
    space.move(1, FALL, { carry: true });
    for (let frame = 0; frame < 9; frame++) {
      put(WALL, 16 - Math.min(frame, 2), -44);
      walk(1, 2 * Math.min(frame, 1));
      space.move(1, FALL);
    }
    expect(at(1)[0]).toBeLessThan(14);
  });

  test("a long push does not take a crate through a thin wall that has just come into it", () => {
    const { space, box, stand, at, put, walk } = room({ push: CRATE });
    stand(1, 9, 0, 10, 30);
    box(WALL, 14, -40, 1, 20);
    space.move(1, FALL);
    put(WALL, 13.5, -40);
    expect(walk(1, 20)).toMatchObject({ dx: 0, onWall: true });
    expect(at(1)).toEqual([9, 0]);
  });

  test("a walker pushes up but not down", () => {
    const { space, stand, at, put } = room();
    stand(1, 0, -20);
    expect(space.move(HERO, { dx: 0, dy: -10 }, { push: CRATE })).toMatchObject({
      dy: -10,
      onCeiling: false,
      shoved: [1],
    });
    put(HERO, 0, -50);
    expect(space.move(HERO, { dx: 0, dy: 30 }, { push: CRATE })).toMatchObject({ groundId: 1, shoved: [] });
    expect(at(1)).toEqual(near(0, -26));
  });

  test("seen from above, a crate goes the way that its face is pressed, and the mover slides along it", () => {
    const { space, stand, at } = room();
    space.remove(FLOOR);
    stand(1, 9, 20, 10, 60);
    expect(space.move(HERO, { dx: 6, dy: 8 }, { maxSlope: 0, push: CRATE })).toMatchObject({
      dx: 6,
      dy: 8,
      shoved: [1],
    });
    expect(at(1)).toEqual(near(15, 20));
  });

  test("a move that throws has pushed nothing", () => {
    const { box, stand, at, walk } = room({ push: CRATE });
    stand(1, 9, 0);
    box(WALL, 200, -40, 2, 2);
    const where = (id) => id !== WALL || expect.fail("the game's own fault");
    expect(() => walk(1, 300, { where })).toThrow(/own fault/);
    expect([HERO, 1].flatMap(at)).toEqual([0, 0, 9, 0]);
  });

  test.each([0, 5e5])(
    "in Float32Array columns at x = %i, a cart that is pushed by a part goes whole, and stays free",
    (far) => {
      const masks = createMaskStore();
      masks.add(block(10, 10));
      const x = Float32Array.of(far, far + 30.3, -15.1, far + 60.7);
      const columns = { x, y: new Float32Array(4), parent: [-1, -1, 1, -1], layer: [BODY, CRATE, CRATE, SOLID] };
      const space = createSpace();
      space.sync([0, 1, 2, 3], { masks, columns });
      const shoved = new Set();
      for (let frame = 0; frame < 40; frame++) {
        for (const id of space.moveInColumns(0, { dx: 1.13, dy: 0 }, { masks, columns }, { push: CRATE }).shoved)
          shoved.add(id);
        expect([overlaps(space.placed(0), space.placed(2)), overlaps(space.placed(1), space.placed(3))]).toEqual([
          false,
          false,
        ]);
      }
      expect([x[0] - far, x[1] - far, x[2]]).toEqual(
        [25.6, 50.7, -15.1].map((value) => expect.closeTo(value, far ? -0.4 : 3)),
      );
      expect([space.placed(1).x, ...shoved]).toEqual([x[1], 1]);
    },
  );
});

describe("a stack on a lift", () => {
  const ORDERS = [
    [1, 2, HERO],
    [HERO, 2, 1],
    [2, HERO, 1],
    [HERO, 1, 2],
  ];
  /** The hero on two crates on a lift. */
  function stack(layer = SOLID) {
    const game = room();
    game.space.remove(FLOOR);
    game.box(LIFT, -30, 0, 60, 2, layer);
    game.stand(1, 0, 0);
    game.stand(2, 0, -10);
    game.put(HERO, 0, -20);
    const frame = (order, x, y, options) => {
      game.put(LIFT, x - 30, y);
      return order.map((id) => game.space.move(id, FALL, { oneWay: SHELF, ...options }));
    };
    return { ...game, frame };
  }

  test("rides up in any order of moves, carried or lifted", () => {
    forAllScenes(40, (random) => {
      const { frame, at } = stack(random.pick([SOLID, SHELF]));
      const [speed, carry] = [random.pick([0.3, 1, 4, 15]), random.odds(0.5)];
      for (let i = 0; i <= 12; i++) {
        const moves = frame(random.pick(ORDERS), 0, -speed * i, { carry });
        expect(moves.every(({ grounded }) => grounded)).toBe(true);
        expect([1, 2, HERO].flatMap(at)).toEqual(near(...[0, 10, 20].flatMap((height) => [0, -speed * i - height])));
      }
    });
  });

  test.each(ORDERS)("goes sideways too, and loses nothing in the order %i, %i, %i", (...order) => {
    const { frame, at } = stack();
    for (let i = 0; i <= 22; i++) frame(order, 2 * Math.min(i, 20), -Math.min(i, 20), { carry: true });
    expect([1, 2, HERO].flatMap(at)).toEqual(near(40, -20, 40, -30, 40, -40));
  });

  test("tells whom it lifted, also one who has just jumped", () => {
    const { space, frame, at } = stack();
    frame([1, 2, HERO], 0, 0);
    space.move(HERO, { dx: 0, dy: -1 });
    expect(frame([1], 0, -3)[0]).toMatchObject({ dy: -3, shoved: [HERO, 2] });
    expect(at(HERO)).toEqual(near(0, -23));
  });

  test.each([true, false])("is crushed by a ceiling, with carry %s", (carry) => {
    const { box, frame, at } = stack();
    box(WALL, -50, -42, 100, 1);
    const moves = [0, 2, 4, 6, 8].map((height) => frame([1, 2, HERO], 0, -height, { carry })[0]);
    expect(moves.map(({ stuckIn }) => stuckIn)).toEqual([[], [], [], [LIFT], [LIFT]]);
    expect([1, 2, HERO].flatMap(at)).toEqual(near(0, -4, 0, -14, 0, -24));
  });

  test("a plank across two crates is lifted once", () => {
    const { stand, frame, at } = stack();
    stand(1, -10, 0);
    stand(2, 10, 0);
    stand(HERO, 0, -10, 30, 2);
    for (let i = 0; i < 9; i++) {
      expect(frame(ORDERS[i % 4], 0, -3 * i, { carry: true }).every(({ grounded }) => grounded)).toBe(true);
      expect(at(HERO)).toEqual(near(0, -10 - 3 * i));
    }
  });

  test("a platform that is itself a mover lifts its rider, as far as there is room", () => {
    const { space, box, frame, at } = stack();
    box(WALL, -50, -42, 100, 1);
    frame([1, 2, HERO], 0, 0);
    expect(space.move(LIFT, { dx: 0, dy: -9 })).toMatchObject({
      dy: expect.closeTo(-5),
      onCeiling: true,
      shoved: [HERO, 1, 2],
    });
    expect(at(HERO)).toEqual(near(0, -25));
  });
});

describe("a press", () => {
  /** The hero's moves, as a press of this width comes down on it to the floor. */
  function press(left, width, options = {}, wear = () => {}) {
    const game = room(options);
    game.box(WALL, left, -30, width, 10);
    const moves = Array.from({ length: 21 }, (_, i) => {
      game.put(WALL, left, i - 30);
      wear(game, i);
      return game.walk(1, 0);
    });
    return { ...game, moves };
  }

  test("crushes, and does not shoot its victim out later", () => {
    const { moves, at } = press(-6, 12);
    expect(moves.map(({ stuck }) => stuck)).toEqual(moves.map((_, i) => i > 4));
    expect(at(HERO)).toEqual([0, 0]);
  });

  test("pushes aside by twice as far as it came and a pixel, or by maxPushOut", () => {
    expect([press(1, 40), press(0.9, 40), press(-6, 40, { maxPushOut: 10 })].map(({ at }) => at(HERO)[0])).toEqual(
      near(-3, 0, -10),
    );
  });

  test("crushes a hero who is animated", () => {
    const { moves, at } = press(-20, 40, {}, ({ stand }, i) => stand(HERO, 0, 0, 8 + 2 * (i % 2), 16, BODY));
    expect([moves.at(-1).stuck, ...at(HERO)]).toEqual([true, 0, 0]);
  });

  test("lets go along its own way, once there is room", () => {
    const { space, walk } = press(-20, 40);
    space.remove(FLOOR);
    expect(walk(1, 0)).toMatchObject({ stuck: false, pushed: { dx: 0, dy: expect.closeTo(16) } });
  });

  test("a slow foe whose new frame reaches into the hero is no press", () => {
    const { stand, walk } = room();
    stand(1, 9, 0, 10, 30);
    walk(1, 0);
    stand(1, 8.9, 0, 22, 30);
    expect(walk(1, 0)).toMatchObject({ stuck: false, dx: expect.closeTo(-6.1) });
  });
});

describe("a fast wall", () => {
  test("pushes the hero ahead at any speed, with steps in between or none", () => {
    forAllScenes(60, (random) => {
      const { space, box, at, put, walk } = room();
      const [speed, width, steps] = [random.between(5, 200), random.pick([1, 4, 60]), random.odds(0.5)];
      const start = -width - random.between(5, 5 + speed) - speed;
      box(WALL, start, -40, width, 40);
      for (let frame = 0; frame <= 3; frame++) {
        put(WALL, start + frame * speed, -40);
        if (steps) space.step();
        expect(walk(1, 0).stuck).toBe(false);
      }
      expect(at(HERO)).toEqual(near(at(WALL)[0] + width + 4, 0));
    });
  });

  test("crushes it against another, and not once it is teleported", () => {
    const stuckIn = (isTeleported) => {
      const { space, box, put, walk } = room();
      box(WALL, -90, -40, 2, 40);
      box(1, 20, -40, 1, 40);
      walk(1, 0);
      put(WALL, 90, -40);
      if (isTeleported) space.teleport(WALL);
      return [walk(1, 0).stuckIn, walk(1, 0).stuckIn];
    };
    expect([stuckIn(false), stuckIn(true)]).toEqual([
      [[WALL], []],
      [[], []],
    ]);
  });

  test("is in a snapshot", () => {
    const { space, box, put, walk } = room();
    box(WALL, -90, -40, 2, 40);
    walk(1, 0);
    put(WALL, 90, -40);
    const other = createSpace();
    other.restore(space.snapshot());
    expect(other.move(HERO, STILL).dx).toBeCloseTo(96);
  });

  test("is not a mover that went round the hero, nor a wheel that spins beside it", () => {
    const { space, stand, at, walk } = room();
    const wheel = circleMask(15);
    stand(1, -12, 0);
    space.set(2, place(wheel, { x: 35, y: -16 }));
    space.move(1, FALL);
    walk(1, 0);
    space.move(1, { dx: 24, dy: 1 }, { stepHeight: 16, snapDistance: 16 });
    space.set(2, place(wheel, { x: 35, y: -16, rotation: 3 }));
    walk(1, 0);
    expect([at(1), at(HERO)]).toEqual([near(12, 0), [0, 0]]);
  });
});

describe("a stuck mover", () => {
  test.each([
    ["is dug out", ({ rock }) => fillRect(rock, { x: 40, y: 0, width: 20, height: 48 }, false)],
    ["moves", ({ put }) => put(WALL, -50, -20)],
    ["is left out", ({ options }) => Object.assign(options, { where: (id) => id !== WALL })],
    ["may be left by a longer way", ({ options }) => Object.assign(options, { maxPushOut: 80 })],
  ])("searches again when the rock %s", (_, change) => {
    const [game, rock, options] = [room(), boxMask(100, 100, CORNER), {}];
    game.space.remove(FLOOR);
    game.space.set(WALL, place(rock, { x: -50, y: -60 }));
    expect([game.walk(1, 0), game.walk(1, 0)]).toMatchObject([{ stuckIn: [WALL] }, { stuckIn: [WALL] }]);
    change({ ...game, rock, options });
    expect(game.walk(1, 0, options).stuck).toBe(false);
  });

  test("searches again when something that it does not touch has gone", () => {
    const { space, box, walk } = room();
    space.remove(FLOOR);
    box(WALL, -60, -60, 80, 120);
    box(1, 20, -60, 60, 120);
    expect(walk(2, 0).stuck).toBe(true);
    space.remove(1);
    expect(walk(1, 0).stuck).toBe(false);
  });

  test("among tiles, asks about few of those within its reach", () => {
    const [space, tile, asked] = [createSpace(), block(2, 2), []];
    for (let i = 0; i < 200 * 200; i++) space.set(1 + i, place(tile, { x: 2 * (i % 200), y: 2 * Math.floor(i / 200) }));
    space.set(HERO, place(circleMask(16), { x: 200, y: 200 }));
    expect(space.move(HERO, FALL, { maxPushOut: 150, where: (id) => asked.push(id) }).stuck).toBe(true);
    expect(asked.length).toBeLessThan(6000);
  });
});
