import { maskFromText, place } from "hitmask/core";
import { expect, test } from "vitest";
import { Layer } from "../src/scenes/playground/bouncing";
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
  bounce(a, b, { x: 5, y: 1, normalX: -0.8, normalY: -0.6 });
  expect(conserved([a, b])).toEqual(before.map((value) => expect.closeTo(value, 9)));
  expect(Math.abs(a.spin)).toBeGreaterThan(0.1);
});

test("a mask weighs as much as it covers", () => {
  expect(weigh(place(maskFromText("#.#"), { x: 9, scale: 2 }))).toEqual({ inverseMass: 1 / 8, inverseInertia: 1 / 32 });
});

/** The depth of each overlap, and the sprites that have a pixel outside the arena. */
function faultsOf({ collisions, entities }) {
  const depths = Array.from(collisions.colliding(), ({ self, other }) => collisions.contact(self, other).depth);
  const walls = { layers: Layer.wall };
  const outside = entities.filter((eid) => collisions.queryMask(collisions.placed(eid), walls).length > 0);
  return { depths, outside };
}

test("in a minute of bouncing, every sprite gains spin and keeps moving, out of the walls and hardly into another", () => {
  const playground = createPlayground(sheet, PRESETS.bounce);
  const { x, y, rotation } = playground.collisions.Transform;
  const exhibits = playground.entities.slice(0, -1);
  const firstRotation = rotation.slice();
  const bounces = new Set();
  const travelled = new Float64Array(x.length);
  for (let count = 0; count < 3600; count++) {
    const before = [x.slice(), y.slice()];
    playground.step();
    const { depths, outside } = faultsOf(playground);
    expect([outside, depths.filter((depth) => depth > 6)], `step ${count}`).toEqual([[], []]);
    for (const mark of playground.contacts()) if (!("depth" in mark)) bounces.add(mark);
    if (count < 3000) continue;
    for (const eid of exhibits) travelled[eid] += Math.hypot(x[eid] - before[0][eid], y[eid] - before[1][eid]);
  }
  expect(exhibits.filter((eid) => rotation[eid] === firstRotation[eid] || travelled[eid] < 100)).toEqual([]);
  expect(bounces.size).toBeGreaterThan(100);
});

test.each([3, 20])("the largest ship, ramming the corners at %i units a step, puts nothing through a wall", (speed) => {
  const playground = createPlayground(sheet, PRESETS.bounce);
  const { x, y } = playground.collisions.Transform;
  const sides = new Set();
  for (let count = 0; count < 800; count++) {
    playground.steer({
      dx: count % 400 < 200 ? -speed : speed,
      dy: count < 400 ? -speed : speed,
      turn: 0.02,
      grow: 1.03,
    });
    playground.step();
    const { depths, outside } = faultsOf(playground);
    expect([outside, depths.filter((depth) => depth > 10)], `step ${count}`).toEqual([[], []]);
    if (count % 200 === 199)
      sides.add(`${x[playground.ship] > ARENA.width / 2} ${y[playground.ship] > ARENA.height / 2}`);
  }
  expect(sides.size).toBeGreaterThan(2);
});
