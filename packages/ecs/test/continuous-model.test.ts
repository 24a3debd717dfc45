// Continuous colliders in a changing world, against a sweep of every pair.
import { removeEntity } from "bitecs";
import { overlaps, place, sweep } from "hitmask/core";
import { expect, test } from "vitest";
import { anyMask, forAllScenes } from "../../core/test/support/scenes";
import { createGame } from "./support/game";

const placedAt = (body, { x, y }) => place(body.mask, { x, y, rotation: body.rotation });

/**
 * The fraction at which two bodies met in this step, or null. A body that jumped starts where it ends, and so does an
 * older one against a new one. What two meet after leaving an overlap has a test of its own, and is undefined here.
 */
function meeting(p, q) {
  const overlappedBefore = p.overlapping.delete(q);
  if (overlaps(placedAt(p, p.end), placedAt(q, q.end))) p.overlapping.add(q);
  if (overlappedBefore) return p.overlapping.has(q) ? 1 : undefined;
  const atEnd = p.overlapping.has(q) ? 1 : null;
  const [fromP, fromQ] = [q.isNew && !p.isNew ? p.end : p.start, p.isNew && !q.isNew ? q.end : q.start];
  const [dx, dy] = ["x", "y"].map((axis) => p.end[axis] - fromP[axis] - (q.end[axis] - fromQ[axis]));
  if (!(p.continuous || q.continuous) || (dx === 0 && dy === 0)) return atEnd;
  return sweep(placedAt(p, fromP), { dx, dy }, placedAt(q, fromQ))?.fraction ?? atEnd;
}

test("the pairs that collide, their fractions and their order match a sweep of every pair", () => {
  let crossings = 0;
  forAllScenes(40, (random) => {
    const { world, system, spawn, step } = createGame({ sweepTurns: false });
    const anywhere = () => ({ x: random.between(0, 150), y: random.between(0, 150) });
    function createBody() {
      const [mask, start] = [anyMask(random, 8), anywhere()];
      const values = { rotation: random.between(0, 7), continuous: random.odds(0.4) };
      const eid = spawn({ shape: mask, ...start, ...values });
      return { eid, mask, start, end: start, ...values, isNew: true, overlapping: new Set() };
    }
    function change(body) {
      if (random.odds(0.1)) {
        removeEntity(world, body.eid);
        return move(createBody());
      }
      return move(Object.assign(body, { start: body.end, isNew: false }));
    }
    function move(body) {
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
      const all = bodies.flatMap((p, i) =>
        bodies.slice(i + 1).map((q) => ({ self: p.eid, other: q.eid, fraction: meeting(p, q) })),
      );
      const isJudged = ({ self, other }) =>
        all.find((pair) => pair.self === self && pair.other === other).fraction !== undefined;
      const expected = all
        .filter(({ fraction }) => typeof fraction === "number")
        .sort((p, q) => p.fraction - q.fraction);
      crossings += expected.filter(({ fraction }) => fraction < 1).length;
      const roughly = expected.map((pair) => ({ ...pair, fraction: expect.closeTo(pair.fraction, 4) }));
      expect([...system.colliding()].filter(isJudged)).toEqual(roughly);
      bodies = bodies.map(change);
    }
  });
  expect(crossings).toBeGreaterThan(200);
});
