import { maskFromText, place } from "hitmask/core";
import { expect, test } from "vitest";
import { bounce, weigh } from "../src/scenes/playground/impulse";
import { ARENA } from "../src/scenes/playground/layout";
import { PRESETS } from "../src/scenes/playground/presets";
import { createPlayground } from "../src/scenes/playground/rules";
import { sheet } from "./support/sheet";

const sum = (bodies, measure) => bodies.reduce((total, body) => total + measure(body), 0);
const conserved = (bodies) => [
  sum(bodies, (b) => b.dx / b.inverseMass),
  sum(bodies, (b) => b.dy / b.inverseMass),
  sum(bodies, (b) => (b.x * b.dy - b.y * b.dx) / b.inverseMass + b.spin / b.inverseInertia),
  sum(bodies, (b) => (b.dx ** 2 + b.dy ** 2) / b.inverseMass + b.spin ** 2 / b.inverseInertia),
];

test("a bounce off centre gives spin, and keeps momentum, angular momentum and energy", () => {
  const a = { x: 0, y: 0, dx: 3, dy: 1, spin: 0, inverseMass: 1 / 2, inverseInertia: 1 / 30 };
  const b = { x: 10, y: 4, dx: -1, dy: 0, spin: 0, inverseMass: 1 / 5, inverseInertia: 1 / 80 };
  const before = conserved([a, b]);
  bounce(a, b, { x: 5, y: 1, normalX: -0.8, normalY: -0.6, depth: 0 });
  expect(conserved([a, b])).toEqual(before.map((value) => expect.closeTo(value, 9)));
  expect(Math.abs(a.spin)).toBeGreaterThan(0.1);
});

test("a mask weighs as much as it covers", () => {
  expect(weigh(place(maskFromText("#.#"), { x: 9, scale: 2 }))).toEqual({ inverseMass: 1 / 8, inverseInertia: 1 / 32 });
});

test("in a minute of bouncing, every sprite gains spin, keeps off the walls and parts from what it hits", () => {
  const { collisions, entities, step } = createPlayground(sheet, PRESETS.bounce);
  const { x, y, rotation } = collisions.Transform;
  const exhibits = entities.slice(0, -1);
  const firstRotation = rotation.slice();
  const depths = [];
  let stepsInTouch = new Map();
  let longestTouch = 0;
  let clearance = Infinity;
  for (let count = 0; count < 3600; count++) {
    step();
    const before = stepsInTouch;
    stepsInTouch = new Map();
    for (const { self, other } of collisions.colliding()) {
      const pair = `${self} ${other}`;
      stepsInTouch.set(pair, (before.get(pair) ?? 0) + 1);
      depths.push(collisions.contact(self, other).depth);
    }
    longestTouch = Math.max(longestTouch, ...stepsInTouch.values());
    for (const eid of exhibits) {
      clearance = Math.min(clearance, x[eid], y[eid], ARENA.width - x[eid], ARENA.height - y[eid]);
    }
  }
  expect(exhibits.filter((eid) => rotation[eid] === firstRotation[eid])).toEqual([]);
  expect(clearance).toBeGreaterThan(0);
  expect(depths.length).toBeGreaterThan(100);
  // A sprite moves before it bounces, so it sinks by one step's approach: about a pixel, and 10 head-on at top speed.
  expect(sum(depths, (depth) => depth) / depths.length).toBeLessThan(1.25);
  expect(Math.max(...depths)).toBeLessThan(10);
  expect(longestTouch).toBeLessThan(10);
});

test.each([3, 20])(
  "the largest ship, ramming the corners at %i units a step, sinks nothing deep into another",
  (speed) => {
    const { collisions, steer, step } = createPlayground(sheet, PRESETS.bounce);
    steer({ grow: 4 });
    let deepest = 0;
    for (let count = 0; count < 800; count++) {
      steer({ dx: count % 400 < 200 ? -speed : speed, dy: count < 400 ? -speed : speed, turn: 0.02 });
      step();
      for (const { self, other } of collisions.colliding())
        deepest = Math.max(deepest, collisions.contact(self, other).depth);
    }
    expect(deepest).toBeGreaterThan(1);
    expect(deepest).toBeLessThan(10);
  },
);
