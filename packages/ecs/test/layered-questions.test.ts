// Questions in a busy world of many layers that has moved since its step, against asking every entity in turn.
import { removeEntity } from "bitecs";
import { boxMask, circleMask, distance, overlaps, place, raycast, sweep } from "hitmask/core";
import { expect, test } from "vitest";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { createGame } from "./support/game";

const LAYERS = [1, 1, 1, 1, 2, 4, 8, 16, 3, 0, 0x80000000];

function anyWorld(random) {
  const { world, masks, system, spawn, step } = createGame({ capacity: 500, cellSize: random.pick([undefined, 90]) });
  const { Transform, Sprite, Collider } = system;
  const frames = Array.from({ length: 5 }, () => anyMask(random, 12));
  const sheet = masks.add(frames);
  const [centre, spread] = [random.pick([0, -7e8]), random.pick([100, 700, 1e5])];
  const anyPoint = () => ({ x: centre + random.between(-spread, spread), y: random.between(-spread, spread) / 3 });
  const anyEntity = () =>
    spawn({
      ...{ ...anyPoint(), sheet, frame: random.whole(0, 4), rotation: random.pick([0, random.between(0, 7)]) },
      ...{ scale: random.pick([1, 1, 1, 4]), layer: random.pick(LAYERS), continuous: random.odds(0.1) },
    });
  const eids = Array.from({ length: random.pick([30, 400]) }, anyEntity);
  step();
  for (let frame = random.whole(1, 3); frame > 0; frame--) {
    step();
    for (const eid of eids.filter(() => random.odds(0.5))) {
      Transform.x[eid] += random.between(-15, 15);
      Transform.y[eid] += random.between(-15, 15);
      Transform.rotation[eid] += random.between(-3, 3);
    }
  }
  for (let i = 0; i < 5; i++) {
    removeEntity(world, eids[i]);
    eids[i] = anyEntity();
  }
  const poseOf = (eid) => Object.fromEntries(Object.entries(Transform).map(([name, cells]) => [name, cells[eid]]));
  const everyone = () =>
    eids.map((id) => ({ id, layer: Collider.layer[id], placed: place(frames[Sprite.frame[id]], poseOf(id)) }));
  return { system, everyone, anyPoint };
}

const inOrder = (hits) =>
  hits.filter(([, fraction]) => fraction !== undefined).sort((p, q) => p[1] - q[1] || p[0] - q[0]);
const essenceOf = (hit) => (hit ? [hit.id, hit.fraction] : undefined);

test("rays, sweeps, areas and the nearest point are those of every entity as it is", () => {
  const disc = circleMask(5);
  let hits = 0;
  forAllScenes(8, (random) => {
    const { system, everyone, anyPoint } = anyWorld(random);
    for (let round = 0; round < 25; round++) {
      // These wait to be filed, unless a question is about their layer.
      const layer = random.pick(LAYERS);
      for (const { id } of round % 5 === 0 ? everyone().filter((each) => each.layer === layer) : []) {
        system.move(id, { dx: 1, dy: 0 }, { layers: 64 });
      }
      const layers = random.pick([undefined, random.pick(LAYERS), random.whole(1, 31), random.whole(1, 31)]);
      const where = random.pick([undefined, undefined, (id) => system.queryPoint(0, 0) && id % 3 !== 0]);
      const filter = { layers, where };
      const all = everyone();
      const seen = all.filter(({ id, layer }) => (layers === undefined || layer & layers) && (!where || id % 3 !== 0));
      const { x, y } = random.pick(all).placed;
      const from = random.pick([anyPoint(), { x: x - 40, y }, { x, y: y + 3000 }, { x: x + 9, y: y - 9 }]);
      const length = random.pick([1, 3, 1e12]);
      const ray = { ...from, dx: (x - from.x) * length, dy: (y - from.y) * length };
      const probe = place(disc, { ...from, scaleY: random.pick([1, 12]) });

      const crossed = inOrder(seen.map(({ id, placed }) => [id, raycast(ray, placed)?.fraction]));
      expect(system.raycastAll(ray, filter).map(essenceOf)).toEqual(crossed);
      expect(essenceOf(system.raycast(ray, filter))).toEqual(crossed[0]);
      const swept = inOrder(seen.map(({ id, placed }) => [id, sweep(probe, ray, placed)?.fraction]));
      expect(system.sweepMask(probe, ray, filter)?.fraction).toBe(swept[0]?.[1]);
      const under = seen.filter(({ placed }) => overlaps(probe, placed)).map(({ id }) => id);
      expect(system.queryMask(probe, filter)).toEqual(under.sort((p, q) => p - q));
      const speck = place(disc, { ...from, scale: 1e-4 });
      const least = seen.reduce((best, { placed }) => Math.min(best, distance(speck, placed, best)), Infinity);
      expect(system.nearest(from.x, from.y, Infinity, filter)?.distance ?? Infinity).toBeCloseTo(least, 2);
      hits += crossed.length;
    }
  });
  expect(hits).toBeGreaterThan(100);
});

test("the first questions after a busy step find those who have swung and gone far from their boxes", () => {
  forAllScenes(3, (random) => {
    const { world, masks, system, spawn, step } = createGame({ capacity: 600 });
    const { Transform } = system;
    const blade = boxMask(30, 3, { originX: random.pick([0, 0.5]) });
    const sheet = masks.add(blade);
    const eids = Array.from({ length: 560 }, () => spawn({ sheet, x: random.whole(0, 900), y: random.whole(0, 900) }));
    const stir = () => {
      for (const eid of eids) {
        Transform.x[eid] += random.pick([-15.9, 15.9]);
        Transform.y[eid] += random.pick([-15.9, 15.9]);
        Transform.rotation[eid] += random.between(-3, 3);
      }
    };
    const placedOf = (eid) =>
      place(blade, { x: Transform.x[eid], y: Transform.y[eid], rotation: Transform.rotation[eid] });
    for (let frame = 0; frame < 24; frame++) {
      stir();
      step();
      stir();
      removeEntity(world, eids.pop());
      const { a, b, c, d, e, f } = placedOf(random.pick(eids)).matrix;
      const tip = { x: 29.5 * a + c + e, y: 29.5 * b + d + f };
      const ray = { ...tip, dx: random.between(-600, 600), dy: random.between(-600, 600) };
      const crossed = inOrder(eids.map((eid) => [eid, raycast(ray, placedOf(eid))?.fraction]));
      const under = crossed.filter(([, fraction]) => fraction === 0).map(([eid]) => eid);
      if (frame % 3 === 0) expect(system.raycastAll(ray).map(essenceOf)).toEqual(crossed);
      else if (frame % 3 === 1) expect(system.queryPoint(tip.x, tip.y)).toEqual(under);
      else expect(system.nearest(tip.x, tip.y).distance).toBe(0);
    }
  });
});
