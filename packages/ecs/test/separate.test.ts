// `separate` through the system: it reads the world afresh, and writes x and y.
import { addComponent, addEntity, createRelation, removeEntity } from "bitecs";
import { boxMask, circleMask } from "hitmask/core";
import { expect, test } from "vitest";
import { createGame } from "./support/game";

const [BODY, WALL] = [1, 2];
const CRATE = boxMask(10, 10);
const near = (value) => expect.closeTo(value, 1);

test("a body is stopped in the frame in which it was made, by a wall that is as new", () => {
  const { system, spawn, step } = createGame();
  const { x } = system.Transform;
  for (const y of [0, 100]) {
    spawn({ shape: boxMask(1, 50), x: 20, y, layer: WALL });
    const body = spawn({ shape: CRATE, x: 0, y });
    x[body] += 30;
    const { dx } = system.separate({ layers: BODY });
    expect([x[body], dx[body], system.placed(body).x]).toEqual([near(14.5), near(14.5), x[body]]);
    step();
  }
});

test("a hero who is kept out of a foe learns of it from blocked, for as long as he presses", () => {
  const { system, spawn, step } = createGame();
  const Hero = {};
  const foe = spawn({ shape: CRATE, x: 12 });
  const hero = spawn({ shape: CRATE, x: 0 }, Hero);
  const bumps = [1, 1, 1, 0].map((dx) => {
    system.Transform.x[hero] += dx;
    system.separate({ layers: BODY });
    expect(step()).toEqual([]);
    return [...system.blocked(Hero)];
  });
  const bump = { self: hero, other: foe, normalX: near(-1), normalY: near(0) };
  expect(bumps).toEqual([[], [bump], [bump], []]);
});

test("a teleport takes a body past a wall, whether it comes before or after the write", () => {
  const { system, spawn, step } = createGame();
  const { x } = system.Transform;
  spawn({ shape: boxMask(1, 200), x: 20, layer: WALL });
  const bodies = [-30, 0, 30].map((y) => spawn({ shape: CRATE, x: 0, y }));
  step();
  system.teleport(bodies[0]);
  for (const body of bodies) x[body] = 100;
  system.teleport(bodies[1]);
  system.separate({ layers: BODY });
  expect(bodies.map((body) => x[body])).toEqual([100, 100, near(14.5)]);
});

test.each(["a body", "no collider"])("parts go with a root that is %s, and do not push each other", (kind) => {
  const parent = createRelation();
  const { system, world, spawn, step } = createGame({ parent });
  const { x, y } = system.Transform;
  const root = kind === "a body" ? spawn({ shape: CRATE, x: 0 }) : addEntity(world);
  addComponent(world, root, system.Transform);
  const [nose, flag] = [BODY, 4].map((layer) =>
    spawn({ shape: CRATE, x: layer === BODY ? 8 : 0, layer }, parent(root)),
  );
  const wall = spawn({ shape: boxMask(1, 200), x: 40, layer: WALL });
  const turret = spawn({ shape: CRATE, y: 50 }, parent(wall));
  const pusher = spawn({ shape: CRATE, x: 20, y: 50 });
  step();
  x[root] += 60;
  x[pusher] += 60;
  const { count, a, b, dx } = system.separate({ layers: BODY });
  expect([x[root], dx[root], x[nose], system.placed(flag).x]).toEqual([near(26.5), near(26.5), 8, near(26.5)]);
  expect([x[pusher], x[wall], x[turret], y[turret]]).toEqual([near(30), 40, 0, 50]);
  expect([...a.subarray(0, count), ...b.subarray(0, count)]).toEqual([nose, turret, wall, pusher]);
});

test("an entity with a bad cell, or one that was removed, takes no part", () => {
  const { system, world, spawn, step, reports } = createGame();
  const { x, rotation } = system.Transform;
  const [first, second, broken, gone] = [0, 20, 40, 60].map((x) => spawn({ shape: CRATE, x }));
  step();
  x[second] = x[broken] = x[gone] = 30;
  rotation[broken] = Number.NaN;
  removeEntity(world, gone);
  expect(system.separate({ layers: BODY }).count).toBe(0);
  step();
  expect([x[first], x[second], x[broken], reports.length]).toEqual([0, 30, 30, 1]);
});

test("a crowd in Float32Arrays, busy enough for the kernel, stays out of its walls and is replayed bit for bit", () => {
  const columns = { x: new Float32Array(400), y: new Float32Array(400) };
  const { system, masks, world } = createGame({ capacity: 400, columns });
  const { x, y } = columns;
  const add = (values, atX, atY) => {
    const eid = system.attach(addEntity(world), values);
    [x[eid], y[eid]] = [3000 + atX, 3000 + atY];
    return eid;
  };
  const sheet = masks.add(circleMask(5));
  const wall = add({ sheet: masks.add(boxMask(2000, 1)), rotation: 0.1, layer: WALL }, 0, 40);
  const bodies = Array.from({ length: 300 }, (_, i) => add({ sheet }, 12 * (i % 30) - 180, -12 * Math.floor(i / 30)));
  function play(frames) {
    for (let frame = 0; frame < frames; frame++) {
      for (const eid of bodies) [x[eid], y[eid]] = [x[eid] + (3000 - x[eid]) / 200, y[eid] + 2];
      system.separate({ layers: BODY });
      system.step(world);
      expect(bodies.filter((eid) => system.touching(eid, wall))).toEqual([]);
    }
    return [x.slice(), y.slice()];
  }
  const [savedX, savedY] = play(25);
  const snapshot = system.snapshot();
  const first = play(10);
  expect(Math.max(...y)).toBeLessThan(3080);
  x.set(savedX);
  y.set(savedY);
  system.restore(snapshot);
  expect(play(10)).toEqual(first);
});
