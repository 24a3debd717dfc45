// The wizard, the beetles and the spells, seen from above. All face right.

import { BLUE, CYAN, FIRE, GOLD, GREEN, IRON, type Ramp, RED, ROCK, STEEL, VIOLET } from "../art/palette";
import { cycle, type Drawings, lamp, type Picture, paint } from "../art/picture";
import { box, circle, ellipse, ring, type Shape, stroke, union } from "../art/shapes";

/** The lower half of a shape, and its reflection above. */
const bothSides =
  (shape: Shape): Shape =>
  (x, y) =>
    shape(x, Math.abs(y));

/** Three on each side. Each swings against its neighbours. */
function legs(phase: number, size: number, thickness: number): Shape {
  const leg = (index: number, side: number): Shape => {
    const swing = 0.2 * side * Math.sin(phase + Math.PI * index);
    const along = 0.55 * (index - 1);
    return stroke(thickness, 0.6 * thickness, [0.6 * along * size, 0], [(along + swing) * size, side * size]);
  };
  return union(...[0, 1, 2].flatMap((index) => [leg(index, -1), leg(index, 1)]));
}

function beetle(shell: Ramp, eyes: Ramp): Picture[] {
  return cycle(4, (phase) =>
    paint(20, 18, [
      { shape: legs(phase, 6.6, 1), ramp: IRON, relief: 0, tone: 3 },
      { shape: circle(4.6, 0, 3.8), ramp: IRON, relief: 3, tone: 2.4 },
      { shape: ellipse(-1.5, 0, 6.8, 5.8), ramp: shell, relief: 5, tone: 2.2 },
      lamp(box(-2.5, 0.5, 10, 1), shell, 0),
      lamp(bothSides(circle(6.4, 1.8, 1.1)), eyes),
    ]),
  );
}

function boss(collar: Ramp, eyes: Ramp): Picture[] {
  return cycle(6, (phase) => {
    const gape = 1.5 * Math.sin(phase);
    const studs = union(circle(-19, 7, 2.6), circle(-10, 13, 3.2), circle(-7, 5, 2.2));
    return paint(66, 58, [
      { shape: legs(phase, 24, 3.6), ramp: IRON, relief: 2, tone: 3.2 },
      { shape: bothSides(stroke(3, 1, [18, 7], [26, 9 + gape], [30, 3 + gape])), ramp: STEEL, relief: 2, tone: 3 },
      { shape: ellipse(16, 0, 9, 11), ramp: IRON, relief: 6, tone: 2.6 },
      { shape: bothSides(ellipse(-7, 4, 22, 18)), ramp: GREEN, relief: 13, tone: 2 },
      lamp(box(-10, 0, 38, 2), GREEN, 0),
      { shape: ellipse(7, 0, 8, 17), ramp: collar, relief: 5, tone: 2.2 },
      { shape: bothSides(studs), ramp: GOLD, relief: 2, tone: 2.9 },
      lamp(bothSides(circle(20, 5, 2.3)), eyes, 3),
    ]);
  });
}

function wizard(phase: number): Picture {
  const stride = 2 * Math.sin(phase);
  return paint(32, 32, [
    { shape: union(ellipse(7 + stride, -4, 4, 2.5), ellipse(7 - stride, 4, 4, 2.5)), ramp: ROCK, tone: 2.6 },
    { shape: ellipse(-4, stride / 2, 9.5, 10), ramp: GREEN, relief: 4, tone: 2.2 },
    { shape: stroke(1.2, 1.2, [-4, 10], [10, 7]), ramp: GOLD, relief: 1, tone: 1.6 },
    { shape: circle(11, 6.5, 3), ramp: CYAN, tone: 3.6 },
    { shape: circle(0, 0, 9.5), ramp: STEEL, relief: 3, tone: 2.8 },
    { shape: circle(-0.5, 0, 6.4), ramp: GOLD, relief: 0, tone: 3 },
    { shape: stroke(5, 1, [-0.5, 0], [-4, 0], [-9, -stride / 2]), ramp: BLUE, relief: 4, tone: 2.6 },
  ]);
}

const shot = paint(20, 10, [
  { shape: stroke(0.6, 3.6, [-8, 0], [5, 0]), ramp: CYAN, relief: 0, tone: 3 },
  lamp(stroke(0.4, 2, [-2, 0], [5, 0]), CYAN),
]);

/** A ring that grows, thins and breaks up. */
const blast = Array.from({ length: 8 }, (_, frame) => {
  const age = frame / 7;
  const wave = ring(46 - 26 * (1 - age) ** 3, 4.5 - 3.6 * age);
  const broken: Shape = (x, y) => Math.max(wave(x, y), Math.sin(14 * Math.atan2(y, x)) - 1.8 + 2.4 * age);
  return paint(96, 96, [{ shape: broken, ramp: CYAN, relief: 0, tone: 4 - 2 * age }]);
});

export const creatures: Drawings = {
  hero: cycle(4, wizard),
  beetle: beetle(VIOLET, CYAN),
  "beetle-angry": beetle(RED, GOLD),
  boss: boss(VIOLET, CYAN),
  "boss-angry": boss(RED, FIRE),
  shot,
  blast,
};
