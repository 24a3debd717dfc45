// Turning sweeps of parts, against dense sampling.
import { addComponent, createRelation } from "bitecs";
import { distance, overlaps, place, placeWithMatrix } from "hitmask/core";
import { expect, test } from "vitest";
import { thickness } from "../../core/test/support/reference";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { createGame } from "./support/game";

const SAMPLES = 300;

/** A pose at the last step and at this one, as a function of the time between. */
function anyChange(random, reach) {
  const anyScale = () => random.pick([1, 1, 1, random.between(0.6, 1.8)]);
  const anyPlace = () => ({ x: random.between(-reach, reach), y: random.between(-reach, reach) });
  const first = { ...anyPlace(), rotation: random.between(-7, 7), scaleX: anyScale(), scaleY: anyScale() };
  const last = {
    ...first,
    ...(random.odds(0.5) && anyPlace()),
    ...(random.odds(0.3) && { scaleX: anyScale(), scaleY: anyScale() }),
    rotation: first.rotation + random.pick([0, 0.05, 1, 3.1]) * random.between(-1, 1),
  };
  return (t) => Object.fromEntries(Object.keys(first).map((key) => [key, first[key] + t * (last[key] - first[key])]));
}

function placedThrough(mask, [own, ...parents]) {
  let { a, b, c, d, e, f } = place(mask, own).matrix;
  for (const { x, y, rotation, scaleX, scaleY } of parents) {
    const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
    const turned = (u, v) => [cos * scaleX * u - sin * scaleY * v, sin * scaleX * u + cos * scaleY * v];
    [a, b, c, d, e, f] = [...turned(a, b), ...turned(c, d), ...turned(e, f)];
    [e, f] = [e + x, f + y];
  }
  return placeWithMatrix(mask, { a, b, c, d, e, f });
}

test("a part that swings on turning, stretching parents misses no overlap of a quarter pixel, and makes none up", () => {
  let [passes, misses] = [0, 0];
  forAllScenes(150, (random) => {
    const ChildOf = createRelation();
    const { world, system, spawn, step } = createGame({ parent: ChildOf, capacity: 9 });
    const [blade, target] = [random.whole(2, 4), random.whole(1, 2)].map((depth, side) => {
      const mask = anyMask(random, 9);
      const changes = Array.from({ length: depth }, () => anyChange(random, 10));
      const eids = changes.map((change, level) =>
        spawn({ ...change(0), shape: mask, layer: +(level === 0), continuous: side === 0 }),
      );
      for (let level = 1; level < depth; level++) addComponent(world, eids[level - 1], ChildOf(eids[level]));
      const posesAt = (t) => changes.map((change) => change(t));
      return { eids, posesAt, at: (t) => placedThrough(mask, posesAt(t)) };
    });
    if (step().length > 0) return;
    for (const { eids, posesAt } of [blade, target]) {
      for (const [level, pose] of posesAt(1).entries()) {
        for (const [name, value] of Object.entries(pose)) system.Transform[name][eids[level]] = value;
      }
    }
    const isHit = step().length > 0;
    const until = isHit ? system.events.fraction[0] : 1;
    for (let sample = 0; sample <= SAMPLES; sample++) {
      const [a, b] = [blade, target].map(({ at }) => at((until * sample) / SAMPLES));
      if (overlaps(a, b)) expect(thickness(a, b)).toBeLessThan(0.25);
    }
    if (isHit) expect(distance(blade.at(until), target.at(until))).toBeLessThan(0.01);
    passes += +(isHit && !overlaps(blade.at(1), target.at(1)));
    misses += +!isHit;
  });
  expect(Math.min(passes, misses)).toBeGreaterThan(10);
});
