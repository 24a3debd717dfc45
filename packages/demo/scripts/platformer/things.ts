// What the hero meets. Each name is also a class of object in the map.

import { CYAN, FIRE, GOLD, GREEN, IRON, RED, ROCK, STEEL, VIOLET } from "../art/palette";
import { cycle, type Drawings, type Layer, lamp, type Picture, paint } from "../art/picture";
import { box, circle, ellipse, intersect, mirror, polygon, stroke, subtract, union, type Vertex } from "../art/shapes";

const row = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

function slime(phase: number): Picture {
  const height = 18 + 2.5 * Math.sin(phase);
  const eyes = 12 - 0.6 * height;
  return paint(36, 26, [
    { shape: intersect(ellipse(0, 9, 260 / height, height - 2), box(0, -2, 40, 28)), ramp: FIRE, relief: 8, tone: 1.9 },
    lamp(union(ellipse(1, eyes, 2.4, 3), ellipse(8, eyes, 2.4, 3)), STEEL),
    lamp(union(circle(2, eyes, 1.4), circle(9, eyes, 1.4)), IRON, 0),
  ]);
}

function bat(phase: number): Picture {
  const tip = 8 * Math.cos(phase);
  const wing = polygon([3, -2], [10, tip / 2 - 5], [19, tip - 1], [13, tip / 2 + 2], [10, tip / 2 + 5], [3, 4]);
  return paint(42, 26, [
    { shape: mirror(wing), ramp: VIOLET, relief: 2, tone: 2 },
    { shape: union(circle(0, 1, 6), mirror(polygon([1, -3], [5, -10], [6, -1]))), ramp: VIOLET, relief: 5, tone: 2.8 },
    lamp(mirror(circle(2.5, 0, 1.5)), GOLD),
  ]);
}

function bramble(): Picture {
  const vine = (start: number, tone: number): Layer => {
    const path = row<Vertex>(13, (index) => [7 * Math.sin(start + index * 0.9), 8 * index - 48]);
    const thorns = path.map(([x, y]) => stroke(2, 0.2, [x, y], [x + Math.sign(x) * 7, y - 4]));
    return { shape: union(stroke(2, 3.2, ...path), ...thorns), ramp: GREEN, relief: 2, tone };
  };
  const berries = row(5, (index) => circle(7 * Math.cos(index * 2.4), 18 * index - 37, 2.6));
  return paint(32, 96, [vine(0, 1), vine(2, 1.6), vine(4, 2.3), { shape: union(...berries), ramp: RED, tone: 2.8 }]);
}

function coin(phase: number): Picture {
  const width = 1.5 + 5 * Math.abs(Math.cos(phase / 2));
  return paint(16, 16, [
    { shape: ellipse(0, 0, width, 6.5), ramp: GOLD, relief: 2, tone: 3 },
    lamp(box(0, 0, width / 3, 6), GOLD, 1),
  ]);
}

function flag(phase: number): Picture {
  const wave = (x: number): number => ((x + 18) / 12) * Math.sin(x / 5 - phase);
  const cloth = polygon([-18, -35], [20, -35], [12, -24], [20, -13], [-18, -13]);
  return paint(48, 88, [
    { shape: (x, y) => cloth(x, y + wave(x)), ramp: RED, tone: 2.4 },
    lamp((x, y) => circle(-4, -24, 5)(x, y + wave(x)), GOLD, 3),
    { shape: box(-18, 2, 4, 82), ramp: STEEL, relief: 2 },
    { shape: union(circle(-18, -39, 3.5), box(-18, 41, 10, 6, 2)), ramp: GOLD, tone: 2.6 },
  ]);
}

const lift = paint(72, 16, [
  { shape: union(...row(3, (index) => ellipse(22 * index - 22, 2, 6, 5))), ramp: CYAN, tone: 3 },
  { shape: box(0, -2.5, 70, 9, 1), ramp: STEEL, relief: 2, tone: 1.8 },
  lamp(union(...row(6, (index) => box(11 * index - 27.5, -2, 5, 2))), GOLD, 3),
]);

const seesaw = paint(168, 12, [
  { shape: box(0, 0, 166, 10, 1), ramp: GOLD, relief: 2, tone: 1.2 },
  lamp(union(...row(8, (index) => box(20 * index - 70, index % 2 === 0 ? -1.5 : 1.5, 11, 1))), GOLD, 0),
  { shape: union(circle(0, 0, 4), mirror(box(76, 0, 5, 10))), ramp: STEEL, relief: 2, decal: true },
]);

const press = paint(60, 112, [
  { shape: box(0, -14, 14, 84), ramp: STEEL, relief: 6, tone: 1.8 },
  { shape: box(0, 41, 58, 28, 2), ramp: IRON, tone: 2.8 },
  lamp(box(0, 50, 58, 8), IRON, 0),
  lamp(
    intersect(box(0, 50, 58, 8), (x, y) => ((x + y + 120) % 12) - 6),
    GOLD,
    3,
  ),
  lamp(mirror(polygon([4, 38], [17, 33], [16, 41], [5, 41])), FIRE, 2),
  { shape: mirror(circle(24, 32, 1.8)), ramp: ROCK, relief: 2, tone: 3.5, decal: true },
]);

/** It fills its frame, so that its sides are flat to push and its top to stand on. */
const crate = paint(26, 26, [
  { shape: box(0, 0, 24, 24), ramp: GOLD, relief: 0, tone: 0 },
  lamp(union(...row(3, (index) => box(6 * index - 6.5, 0, 5, 20))), GOLD, 1),
  { shape: intersect(stroke(2, 2, [-10, 10], [10, -10]), box(0, 0, 22, 22)), ramp: GOLD, relief: 1, tone: 1.9 },
  { shape: subtract(box(0, 0, 26, 26), box(0, 0, 18, 18)), ramp: GOLD, relief: 1.5, tone: 1.9 },
  lamp(mirror(union(box(11, -11, 2, 2), box(11, 11, 2, 2))), STEEL, 3),
]);

export const things: Drawings = {
  slime: cycle(6, slime),
  bat: cycle(6, bat),
  coin: cycle(6, coin),
  flag: cycle(6, flag),
  bramble: bramble(),
  lift,
  seesaw,
  press,
  crate,
};
