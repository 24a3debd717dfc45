// The player's ship and what it shoots with. All of them point up.

import { BLUE, CYAN, FIRE, GOLD, IRON, RED, STEEL, VIOLET } from "./palette";
import { cycle, type Drawings, type Layer, lamp, type Picture, paint } from "./picture";
import { box, circle, ellipse, grow, intersect, mirror, polygon, type Shape, stroke, union } from "./shapes";

function flame(shape: Shape): Layer[] {
  return [{ shape, ramp: FIRE, relief: 0 }, lamp(grow(shape, -1), FIRE, 3), lamp(grow(shape, -2), FIRE)];
}

function ship(phase: number): Picture {
  const wings = mirror(polygon([3, -8], [13, 1], [22, 3], [28, -3], [29, 15], [21, 20], [3, 14]));
  const hull = grow(mirror(polygon([-3, -34], [1, -33], [5, -20], [7, -2], [6, 14], [2, 20], [-3, 20])), 0.8);
  return paint(66, 74, [
    ...flame(mirror(stroke(3.6, 0.6, [10, 22], [10, 31.5 + 3 * Math.sin(phase + 0.4)]))),
    { shape: mirror(stroke(1.2, 1.2, [28, -21], [28, 0])), ramp: STEEL, relief: 1.5, tone: 3 },
    lamp(mirror(box(28, -20, 4, 4)), CYAN, 3),
    { shape: mirror(polygon([3, -22], [13, -12], [13, -9], [3, -11])), ramp: BLUE, relief: 2, tone: 2.4 },
    { shape: wings, ramp: BLUE, tone: 2.2 },
    lamp(intersect(grow(wings, -1), mirror(box(20, 10, 2, 30))), STEEL, 3),
    lamp(intersect(grow(wings, -1), mirror(box(23, 10, 2, 30))), GOLD, 3),
    { shape: mirror(stroke(2.2, 3, [28, -7], [28, 15])), ramp: STEEL, tone: 2.4 },
    { shape: mirror(box(10, 21, 7, 6, 1)), ramp: IRON },
    { shape: mirror(box(10, 9, 9, 22, 4)), ramp: STEEL, relief: 4.5 },
    lamp(mirror(union(box(11, 11, 4, 1.2), box(11, 14, 4, 1.2))), IRON, 1),
    { shape: hull, ramp: STEEL, relief: 6, tone: 2.7 },
    { shape: intersect(hull, box(0, -31, 12, 9)), ramp: RED, tone: 2.6, decal: true },
    lamp(ellipse(0, -8, 5, 10), IRON, 0),
    { shape: ellipse(0, -8, 3.9, 8.8), ramp: CYAN, relief: 4, tone: 2.3, decal: true },
    { shape: box(0, 13, 3, 16, 1), ramp: BLUE, relief: 1.5, tone: 2.6 },
  ]);
}

function bolt(): Picture {
  const streak = stroke(2.4, 0.8, [0, -8], [0, 9]);
  return paint(8, 24, [{ shape: streak, ramp: CYAN, relief: 0 }, lamp(grow(streak, -1), CYAN)]);
}

function plasma(phase: number): Picture {
  const orb = circle(0, 0, 5.2 + 0.7 * Math.sin(phase));
  return paint(14, 14, [
    { shape: orb, ramp: VIOLET, relief: 0 },
    lamp(grow(orb, -1.3), VIOLET, 3),
    lamp(grow(orb, -2.8), STEEL),
  ]);
}

function rocket(phase: number): Picture {
  const body = ellipse(0, -4, 4, 11);
  return paint(18, 34, [
    ...flame(stroke(2.8, 0.6, [0, 7], [0, 13 + 2 * Math.sin(phase)])),
    { shape: mirror(polygon([1, -4], [7, 3], [7, 9], [1, 4])), ramp: RED, relief: 1.5, tone: 2.5 },
    { shape: body, ramp: STEEL, relief: 4, tone: 2.7 },
    { shape: intersect(body, box(0, -13, 10, 10)), ramp: RED, tone: 2.6, decal: true },
    lamp(circle(0, -3, 1.7), GOLD, 2),
  ]);
}

export const ships: Drawings = {
  ship: cycle(4, ship),
  bolt: bolt(),
  plasma: cycle(4, plasma),
  rocket: cycle(4, rocket),
};
