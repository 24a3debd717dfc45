import { overlaps, sheetFromGrid } from "hitmask/core";
import { expect, test } from "vitest";
import { createSwarm } from "../src/scenes/swarm/rules";
import { sheet } from "./support/sheet";

const swarmOf = (count, seed = 1) => createSwarm({ sheet, frames: sheet.animations.get("swarm"), count, seed });
const column = (swarm, name) => Array.from(swarm.entities, (eid) => swarm.collisions.Transform[name][eid]);

test("the square's side is 120 times the root of the count, and scales with the art", () => {
  const sideWith = (width, height) => {
    const blank = { width, height, data: new Uint8Array(width * height) };
    const art = sheetFromGrid(blank, { frameWidth: width, frameHeight: height });
    return createSwarm({ sheet: art, frames: [0], count: 100, seed: 1 }).side;
  };
  expect(sideWith(80, 50)).toBeCloseTo(1200);
  expect(sideWith(40, 25)).toBeCloseTo(600);
});

test("the seed decides the swarm", () => {
  expect(column(swarmOf(100, 5), "x")).toEqual(column(swarmOf(100, 5), "x"));
  expect(column(swarmOf(100, 5), "x")).not.toEqual(column(swarmOf(100, 6), "x"));
});

test.each([
  ["x", 3],
  ["y", 3],
  ["rotation", 0.05],
])("a move changes %s by up to %d", (name, limit) => {
  const swarm = swarmOf(100);
  const before = column(swarm, name);
  swarm.move();
  const changes = column(swarm, name).map((value, index) => Math.abs(value - before[index]));
  const wrapped = (change) => name === "rotation" && change > 6;
  const largest = Math.max(...changes.filter((change) => !wrapped(change)));
  expect(largest).toBeLessThanOrEqual(limit);
  expect(largest).toBeGreaterThan(0.9 * limit);
});

test("no sprite leaves the square", () => {
  const swarm = swarmOf(100);
  for (let step = 0; step < 2000; step++) swarm.move();
  const outside = [...column(swarm, "x"), ...column(swarm, "y")].filter((value) => value < 0 || value > swarm.side);
  expect(outside).toEqual([]);
});

test("the count of touching pairs is what trying every pair gives", () => {
  const { world, collisions, entities, move } = swarmOf(300);
  for (let step = 0; step < 10; step++) {
    move();
    collisions.step(world);
  }
  const placed = Array.from(entities, (eid) => collisions.placed(eid));
  const pairs = placed.flatMap((a, index) => placed.slice(index + 1).filter((b) => overlaps(a, b)));
  expect(pairs.length).toBeGreaterThan(30);
  expect(collisions.stats).toMatchObject({ colliders: 300, touching: pairs.length });
});
