// Continuous colliders that do not go straight: they turn, or `move` takes them round things.
import { boxMask, createMaskStore, createSpace, distance, overlaps, Phase, place, placeWithMatrix } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { rowsOf } from "./support/model";
import { thickness } from "./support/reference";
import { anyMask, at, block, forAllScenes } from "./support/scenes";

const BLADE = boxMask(40, 2, { originX: 0, originY: 0.5 });
const DOT = boxMask(1, 1);
const [OWNER, SWORD, FIRST_TARGET] = [0, 1, 2];

const hitsOf = (events, id) => rowsOf(events).flatMap(([a, b, phase]) => (a === id && phase !== Phase.End ? [b] : []));

/** A sword among one-pixel targets. `swing` changes its cells and its owner's, and returns the targets that it hit. */
function arena(targets, first, sweepTurns = true) {
  const masks = createMaskStore();
  masks.add([BLADE, DOT]);
  const blank = { x: 0, y: 0, rotation: 0, scaleX: 1, flipX: 0, flipY: 0, frame: 1, continuous: 0, parent: -1 };
  const rows = [blank, { ...blank, frame: 0, continuous: 1 }, ...targets.map((target) => ({ ...blank, ...target }))];
  const columns = Object.fromEntries(Object.keys(blank).map((name) => [name, rows.map((row) => row[name])]));
  const space = createSpace({ sweepTurns });
  function swing({ owner = {}, sword = {} }) {
    for (const name in owner) columns[name][OWNER] = owner[name];
    for (const name in sword) columns[name][SWORD] = sword[name];
    space.sync([...rows.keys()].slice(1), { masks, columns });
    return hitsOf(space.step(), SWORD).map((id) => targets[id - FIRST_TARGET]);
  }
  swing(first);
  return { space, swing };
}

const polar = (radius, angle) => ({ radius, angle, x: radius * Math.cos(angle), y: radius * Math.sin(angle) });

describe("sweepTurns", () => {
  test.each([
    ["alone", 0, (angle) => ({ sword: { rotation: angle } })],
    ["at arm's length", 30, (angle) => ({ owner: { rotation: angle }, sword: { parent: OWNER, x: 30 } })],
    [
      "half by its owner",
      0,
      (angle) => ({ owner: { rotation: angle / 2 }, sword: { parent: OWNER, rotation: angle / 2 } }),
    ],
  ])("a sword that turns 0.9 a step %s hits every target in its arc, and none outside", (_, arm, poseAt) => {
    forAllScenes(1, (random) => {
      const targets = Array.from({ length: 400 }, () => polar(random.between(8, 80), random.between(0, 2 * Math.PI)));
      const { swing } = arena(targets, poseAt(0));
      for (let step = 0; step < 8; step++) {
        const hit = swing(poseAt(0.9 * (step + 1)));
        const off = ({ angle }) => Math.acos(Math.cos(angle - 0.9 * (step + 0.5))) - 0.45;
        const beyond = ({ radius }) => Math.abs(radius - arm - 20) - 20;
        const wasTouching = (target) => Math.sin(target.angle - 0.9 * step) * target.radius < 1.8;
        const inside = targets.filter((target) => off(target) < 0 && beyond(target) < 0 && !wasTouching(target));
        expect(inside.length).toBeGreaterThan(5);
        expect(inside.filter((target) => !hit.includes(target))).toEqual([]);
        expect(
          hit.filter((target) => Math.sin(Math.min(off(target), 1)) * target.radius > 2 || beyond(target) > 1),
        ).toEqual([]);
      }
    });
  });

  test("it is on unless it is turned off", () => {
    expect(arena([polar(30, 0.45)], {}).swing({ sword: { rotation: 0.9 } })).toHaveLength(1);
    expect(arena([polar(30, 0.45)], {}, false).swing({ sword: { rotation: 0.9 } })).toEqual([]);
  });

  test("the event says when, and the contact where", () => {
    const { space, swing } = arena([{ x: 0, y: 30 }], { sword: { rotation: 1 } });
    swing({ sword: { rotation: 2 } });
    expect(space.events.fraction[0]).toBeCloseTo(Math.PI / 2 - 1.5 / 29.5 - 1, 2);
    const { x, y, normalX, depth } = space.contact(SWORD, FIRST_TARGET);
    expect([x, y, normalX, depth].map((value) => Math.round(2 * value) / 2)).toEqual([0.5, 29.5, 1, 0]);
    swing({});
    expect(rowsOf(space.events)).toEqual([[SWORD, FIRST_TARGET, Phase.End, 0]]);
  });

  test.each([
    ["its scale's sign", { sword: { scaleX: -1 } }],
    ["both flips", { sword: { flipX: 1, flipY: 1 } }],
    ["its owner's facing", { owner: { scaleX: -1 } }],
    ["its frame", { sword: { frame: 1 } }],
  ])("a change of %s is no turn", (_, change) => {
    const around = [
      { x: 10, y: 20 },
      { x: 10, y: -20 },
      { x: 0, y: 25 },
      { x: 0, y: -25 },
    ];
    expect(arena(around, { sword: { parent: OWNER, x: 10 } }).swing(change)).toEqual([]);
  });

  test.each(["place", "placeWithMatrix"])(
    "a blade given by %s turns into a bullet that it would have missed",
    (how) => {
      const bladeAt = (rotation) =>
        how === "place" ? place(BLADE, { rotation }) : placeWithMatrix(BLADE, place(BLADE, { rotation }).matrix);
      const space = createSpace({ sweepTurns: true });
      space.set(0, bladeAt(-1));
      space.set(1, place(DOT, { x: 20, y: 0 }), { continuous: true });
      space.step();
      space.set(0, bladeAt(1));
      space.set(1, place(DOT, { x: 30, y: 0 }));
      expect(rowsOf(space.step())).toEqual([[0, 1, Phase.Begin, 0]]);
      expect(space.events.fraction[0]).toBeCloseTo(0.47, 2);
    },
  );

  test("two chains that move, turn and grow meet when dense sampling says so", () => {
    let hits = 0;
    forAllScenes(60, (random) => {
      const masks = createMaskStore();
      masks.add([anyMask(random, 8), anyMask(random, 8)]);
      const fixed = { parent: [2, 4, 3, -1, -1], frame: [0, 1, 0, 0, 0], continuous: [1, 0, 0, 0, 0] };
      const draw = (low, high) => fixed.parent.map(() => random.between(low, high));
      const signs = fixed.parent.map(() => random.pick([1, 1, -1]));
      const [first, last] = [0, 1].map(() => ({
        x: draw(-9, 9),
        y: draw(-9, 9),
        rotation: draw(-1.5, 1.5),
        scaleX: draw(0.8, 1.3).map((scale, id) => scale * signs[id]),
      }));
      const syncAt = (space, t) => {
        const between = Object.keys(first).map((name) => [
          name,
          first[name].map((from, id) => from + t * (last[name][id] - from)),
        ]);
        space.sync([0, 1], { masks, columns: { ...fixed, ...Object.fromEntries(between) } });
        return [space.placed(0), space.placed(1)];
      };
      const [space, probe] = [createSpace({ sweepTurns: true }), createSpace()];
      syncAt(space, 0);
      if (space.step().count > 0) return;
      syncAt(space, 1);
      const { count, fraction } = space.step();
      const end = count === 0 ? 1 : fraction[0];
      for (let t = 0; t < end; t += 1 / 200) {
        const pair = syncAt(probe, t);
        if (overlaps(...pair)) expect(thickness(...pair)).toBeLessThan(0.25);
      }
      if (count > 0) expect(distance(...syncAt(probe, end))).toBeLessThan(0.25);
      hits += count;
    });
    expect(hits).toBeGreaterThan(5);
  });
});

const legsOf = (way) => way.slice(1).map(({ x, y }, i) => ({ dx: x - way[i].x, dy: y - way[i].y }));

/** The point at this share of a way's length. */
function pointAlong(way, share) {
  const legs = legsOf(way);
  const lengths = legs.map(({ dx, dy }) => Math.hypot(dx, dy));
  let rest = share * lengths.reduce((sum, length) => sum + length);
  let leg = 0;
  while (leg < legs.length - 1 && rest > lengths[leg]) rest -= lengths[leg++];
  return { x: way[leg].x + (legs[leg].dx * rest) / lengths[leg], y: way[leg].y + (legs[leg].dy * rest) / lengths[leg] };
}

describe("a continuous mover", () => {
  const [HERO, FLOOR, ON_PATH, ON_CHORD] = [0, 1, 2, 3];

  /** The hero falls to the floor and slides along it, so its straight line leaves the corner out. */
  function room(options = {}) {
    const space = createSpace(options);
    space.set(HERO, place(block(2, 2), { x: 0, y: 0 }), { continuous: true });
    space.set(FLOOR, place(block(300, 5), { x: -100, y: 22 }));
    space.set(ON_PATH, at("#", 40, 21), { sensor: true });
    space.set(ON_CHORD, at("#", 50, 10), { sensor: true });
    space.step();
    return space;
  }

  test.each([false, true])("hits what is on its real path, with sweepTurns %s", (sweepTurns) => {
    const space = room({ sweepTurns });
    space.move(HERO, { dx: 100, dy: 100 });
    expect(rowsOf(space.step())).toEqual([[HERO, ON_PATH, Phase.Begin, 0]]);
    expect(space.events.fraction[0]).toBeCloseTo((20 * Math.SQRT2 + 18) / (20 * Math.SQRT2 + 80), 2);
    expect(space.contact(HERO, ON_PATH).x).toBeCloseTo(40, 6);
    expect(rowsOf(space.step())).toEqual([[HERO, ON_PATH, Phase.End, 0]]);
  });

  test("that comes back to its start hits what it passed, for one step", () => {
    const space = room();
    space.move(HERO, { dx: 100, dy: 20 });
    space.move(HERO, { dx: -100, dy: -20 });
    expect(rowsOf(space.step())).toEqual([[HERO, ON_CHORD, Phase.Begin, 0]]);
    expect(rowsOf(space.step())).toEqual([[HERO, ON_CHORD, Phase.End, 0]]);
  });

  test("meets another that zigzags when dense sampling says so", () => {
    let hits = 0;
    forAllScenes(100, (random) => {
      const space = createSpace();
      const corner = () => ({ x: random.between(0, 40), y: random.between(0, 40) });
      const ways = [0, 1].map(() => Array.from({ length: random.whole(2, 5) }, corner));
      const masks = ways.map(() => anyMask(random, 6));
      for (const id of [0, 1]) space.set(id, place(masks[id], ways[id][0]), { continuous: true, sensor: true });
      if (space.step().count > 0) return;
      for (const id of [0, 1]) for (const leg of legsOf(ways[id])) space.move(id, leg);
      const pairAt = (t) => ways.map((way, id) => place(masks[id], pointAlong(way, t)));
      const { count, fraction } = space.step();
      const end = count === 0 ? 1 : fraction[0];
      for (let t = 0; t < end; t += 1 / 300) expect(overlaps(...pairAt(t))).toBe(false);
      if (count > 0) expect(distance(...pairAt(end))).toBeLessThan(0.01);
      hits += count;
    });
    expect(hits).toBeGreaterThan(10);
  });

  test("that is teleported has no path", () => {
    const space = room();
    space.teleport(HERO);
    space.move(HERO, { dx: 100, dy: 100 });
    expect(space.step().count).toBe(0);
  });

  test("takes a continuous part the same way", () => {
    const masks = createMaskStore();
    masks.add([block(2, 2), block(300, 5)]);
    const columns = {
      x: [0, -100, 40, 50, 0],
      y: [0, 22, -29, -40, -50],
      frame: [0, 1, 0, 0, 0],
      parent: [-1, -1, -1, -1, HERO],
      continuous: [1, 0, 0, 0, 1],
    };
    const space = createSpace();
    space.sync([0, 1, 2, 3, 4], { masks, columns });
    space.step();
    space.moveInColumns(HERO, { dx: 100, dy: 100 }, { masks, columns });
    space.sync([0, 1, 2, 3, 4], { masks, columns });
    expect(rowsOf(space.step())).toEqual([[ON_PATH, 4, Phase.Begin, 0]]);
  });
});
