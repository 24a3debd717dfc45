// Continuous colliders in a changing world, against a sweep of every pair.
import { removeEntity } from "bitecs";
import { overlaps, place, sweep } from "hitmask/core";
import { expect, test } from "vitest";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { createGame } from "./support/game";

const placedAt = (body, { x, y }) => place(body.mask, { x, y, rotation: body.rotation });

/** The fraction at which two bodies met in this step, or null. A body that jumped starts where it ends. */
function meeting(p, q) {
  const overlappedBefore = p.overlapping.delete(q);
  if (overlaps(placedAt(p, p.end), placedAt(q, q.end))) p.overlapping.add(q);
  const atEnd = p.overlapping.has(q) ? 1 : null;
  const [dx, dy] = ["x", "y"].map((axis) => p.end[axis] - p.start[axis] - (q.end[axis] - q.start[axis]));
  if (!(p.continuous || q.continuous) || (dx === 0 && dy === 0)) return atEnd;
  const hit = sweep(placedAt(p, p.start), { dx, dy }, placedAt(q, q.start));
  return hit === null || (hit.startedInside && overlappedBefore) ? atEnd : hit.fraction;
}

test("the pairs that collide, their fractions and their order match a sweep of every pair", () => {
  let crossings = 0;
  forAllScenes(40, (random) => {
    const { world, system, spawn, step } = createGame();
    const anywhere = () => ({ x: random.between(0, 150), y: random.between(0, 150) });
    function createBody() {
      const [mask, start] = [anyMask(random, 8), anywhere()];
      const values = { rotation: random.between(0, 7), continuous: random.odds(0.4) };
      const eid = spawn({ shape: mask, ...start, ...values });
      return { eid, mask, start, end: start, ...values, overlapping: new Set() };
    }
    function change(body) {
      if (random.odds(0.1)) {
        removeEntity(world, body.eid);
        return createBody();
      }
      body.start = body.end;
      if (random.odds(0.6)) body.end = anywhere();
      if (random.odds(0.2)) body.rotation = random.between(0, 7);
      system.Transform.x[body.eid] = body.end.x;
      system.Transform.y[body.eid] = body.end.y;
      system.Transform.rotation[body.eid] = body.rotation;
      if (random.odds(0.1)) {
        system.teleport(body.eid);
        body.start = body.end;
      }
      return body;
    }

    let bodies = Array.from({ length: 12 }, createBody);
    for (let frame = 0; frame < 15; frame++) {
      step();
      const expected = bodies
        .flatMap((p, i) => bodies.slice(i + 1).map((q) => ({ self: p.eid, other: q.eid, fraction: meeting(p, q) })))
        .filter(({ fraction }) => fraction !== null)
        .sort((p, q) => p.fraction - q.fraction);
      crossings += expected.filter(({ fraction }) => fraction < 1).length;
      const roughly = expected.map((pair) => ({ ...pair, fraction: expect.closeTo(pair.fraction, 4) }));
      expect([...system.colliding()]).toEqual(roughly);
      bodies = bodies.map(change);
    }
  });
  expect(crossings).toBeGreaterThan(200);
});
