// Things adrift: the shapes with holes, hollows and thin parts that show exact collision off, and a pickup.

import { createRandom } from "../../src/random";
import { BLUE, CYAN, FIRE, GOLD, GREEN, IRON, RED, STEEL } from "./palette";
import { cycle, type Drawings, lamp, type Picture, paint } from "./picture";
import {
  around,
  box,
  circle,
  ellipse,
  grow,
  intersect,
  mirror,
  polygon,
  ring,
  rotate,
  type Shape,
  shift,
  stroke,
  subtract,
  TURN,
  union,
} from "./shapes";

/** A ring with one opening, on the right, so that a ship can fly in without touching it. */
function dock(phase: number): Picture {
  const opening = polygon([0, 0], [70, -52], [70, 52]);
  const cut = (shape: Shape): Shape => subtract(shape, opening);
  const jaws = (shape: Shape): Shape => union(rotate(shape, 0.68), rotate(shape, -0.68));
  const pods = (shape: Shape): Shape => union(...[0.3, 0.5, 0.7].map((turns) => rotate(shape, turns * TURN)));
  return paint(120, 120, [
    { shape: cut(around(30, box(51, 0, 6, 3))), ramp: IRON, relief: 1.5, tone: 3 },
    { shape: cut(ring(46, 11)), ramp: STEEL, relief: 4, tone: 2.3 },
    lamp(cut(ring(46, 3.4)), IRON, 1),
    lamp(cut(rotate(around(20, box(46, 0, 2.2, 6)), phase / 20)), CYAN, 3),
    { shape: pods(box(47, 0, 19, 17, 3)), ramp: BLUE, tone: 2.2 },
    { shape: pods(circle(47, 0, 4)), ramp: CYAN, relief: -3, tone: 3, decal: true },
    { shape: jaws(box(46, 0, 17, 8, 2)), ramp: GOLD, relief: 2.5, tone: 2.4 },
    lamp(jaws(circle(46, 0, 2.2)), RED, phase < Math.PI ? 3 : 1),
  ]);
}

function wheel(): Picture {
  return paint(66, 66, [
    { shape: around(3, stroke(1.6, 1.6, [0, -6], [0, -22])), ramp: STEEL, relief: 2, tone: 2.4 },
    { shape: union(ring(23.5, 8), around(12, box(0, 28, 7, 7, 1))), ramp: GOLD, relief: 2.5, tone: 2.2 },
    { shape: around(12, circle(0, 24, 1.4)), ramp: GOLD, relief: 0, tone: 0, decal: true },
    { shape: ring(5.5, 5), ramp: STEEL, relief: 2.5, tone: 2.4 },
  ]);
}

function moon(): Picture {
  const crescent = subtract(circle(0, 0, 30), circle(13, -6, 25));
  const craters = union(circle(-21, -2, 4), circle(-11, 18, 4.5), circle(3, 24, 2.4), circle(-17, -15, 2));
  return paint(64, 64, [
    { shape: crescent, ramp: GOLD, relief: 7, tone: 3 },
    { shape: craters, ramp: GOLD, relief: -3, tone: 2.4, decal: true },
  ]);
}

function satellite(phase: number): Picture {
  const panels = mirror(box(28, 6, 24, 20));
  const seams = union(...[22, 28, 34].map((x) => box(x + 0.5, 6, 1, 20)), box(28, 6.5, 24, 1));
  return paint(84, 54, [
    {
      shape: union(box(0, 6, 40, 2), box(0, -12, 2, 20), mirror(stroke(0.7, 0.7, [4, 16], [9, 25]))),
      ramp: STEEL,
      relief: 0,
    },
    { shape: panels, ramp: STEEL, relief: 1.5 },
    { shape: grow(panels, -1), ramp: BLUE, relief: 7, tone: 2, decal: true },
    lamp(intersect(mirror(seams), grow(panels, -1)), BLUE, 0),
    { shape: box(0, 6, 16, 24, 3), ramp: GOLD, relief: 5, tone: 2.4 },
    { shape: circle(0, 6, 4), ramp: IRON, relief: -3, decal: true },
    lamp(circle(0, 6, 1.8), CYAN, 3),
    { shape: subtract(ellipse(0, -17, 14, 10), ellipse(0, -21, 16, 8)), ramp: STEEL, tone: 3 },
    { shape: circle(0, -22, 2.4), ramp: RED, tone: phase < Math.PI ? 3.4 : 1.6 },
  ]);
}

function gem(phase: number): Picture {
  const cut = polygon([-5.5, -9], [5.5, -9], [10.5, -3], [0, 11], [-10.5, -3]);
  const facet = polygon([-4.5, -3], [4.5, -3], [0, 11]);
  const glint = shift(rotate(box(0, 0, 3, 40), 0.6), 7 * (phase - Math.PI), 0);
  return paint(24, 24, [
    { shape: cut, ramp: GREEN, relief: 2 },
    lamp(union(facet, intersect(cut, box(0, -6, 24, 6))), GREEN, 3),
    lamp(polygon([-2, -9], [2, -9], [4.5, -3], [-4.5, -3]), GREEN),
    lamp(glint, STEEL),
  ]);
}

function blast(phase: number): Picture {
  const age = phase / TURN;
  const random = createRandom(4);
  const puffs = Array.from({ length: 14 }, (_, index) =>
    rotate(circle(0, random(0.6, 1.1) * (6 + 22 * age), random(0.6, 1.1) * (9 - 7 * age)), (index * TURN) / 14),
  );
  const cloud = subtract(union(...puffs, circle(0, 0, 12)), circle(1, 1, 36 * age - 10));
  return paint(60, 60, [{ shape: cloud, ramp: FIRE, relief: 6, tone: 3.4 - 2.2 * age }, lamp(circle(0, 0, 7), FIRE)]);
}

export const props: Drawings = {
  dock: cycle(4, dock),
  wheel: wheel(),
  moon: moon(),
  satellite: cycle(2, satellite),
  gem: cycle(8, gem),
  blast: cycle(6, blast),
};
