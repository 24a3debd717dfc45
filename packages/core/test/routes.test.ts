// Continuous colliders that do not go straight: they turn, or `move` takes them round things.
import { boxMask, createMaskStore, createSpace, distance, overlaps, Phase, place, placeWithMatrix } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { rowsOf } from "./support/model";
import { thickness } from "./support/reference";
import { anyMask, forAllScenes } from "./support/scenes";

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

  test("it is off by default", () => {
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
