// Enemies, each with a silhouette that a box or a circle fits badly. They face down, towards the player.

import { BLUE, CYAN, GOLD, GREEN, IRON, RED, STEEL, VIOLET } from "./palette";
import { cycle, type Drawings, type Layer, lamp, type Picture, paint } from "./picture";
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
  union,
  type Vertex,
} from "./shapes";

function eyes(ball: Shape, pupil: Shape): Layer[] {
  return [{ shape: mirror(ball), ramp: STEEL, tone: 3.8 }, lamp(mirror(pupil), IRON, 0)];
}

function crab(phase: number): Picture {
  const swing = Math.sin(phase);
  const gape = polygon([0, 5], [4.5 + 3 * swing, 24], [-4.5 - 3 * swing, 24]);
  const claw = shift(rotate(subtract(ellipse(0, 8, 8.5, 13), gape), 0.2 + 0.12 * swing), 25, 7);
  const legs = [0, 1, 2].map((leg) => {
    const kick = 1.5 * Math.sin(phase + 2 * leg);
    return stroke(2, 0.9, [10, -12 + 2 * leg], [17 + 5 * leg, -22 + 5 * leg], [16 + 8 * leg + kick, -29 + 5 * leg]);
  });
  const shell = ellipse(0, -8, 19, 13);
  return paint(72, 62, [
    { shape: mirror(union(...legs)), ramp: BLUE, relief: 2, tone: 2.5 },
    { shape: mirror(stroke(3, 2.5, [14, -5], [25, -3], [25, 6])), ramp: IRON, tone: 2.8 },
    { shape: mirror(claw), ramp: BLUE, relief: 4, tone: 2.4 },
    { shape: mirror(stroke(1.8, 0.8, [4, 2], [5, 9], [3, 12])), ramp: GOLD, relief: 2, tone: 3 },
    { shape: shell, ramp: BLUE, relief: 11, tone: 2.3 },
    { shape: mirror(union(circle(0, -15, 2.6), circle(8, -13, 2))), ramp: GOLD, relief: 2, tone: 2.8 },
    ...eyes(circle(7, -1, 4.6), circle(6.5, 0.5, 2.1)),
  ]);
}

function jelly(phase: number): Picture {
  const tentacle = (rootX: number, length: number): Shape => {
    const joints = Array.from({ length: 11 }, (_, joint): Vertex => {
      const along = joint / 10;
      return [rootX * (1 + 0.4 * along) + 4.5 * along * Math.sin(7 * along - phase + rootX), -6 + length * along];
    });
    return stroke(2.2, 0.8, ...joints);
  };
  const squeeze = 1.3 * Math.sin(phase);
  const bell = intersect(ellipse(0, -10, 22 + squeeze, 23 - squeeze), box(0, -25, 60, 40));
  const frill = union(...[0, 8, 16].map((x) => circle(x * (1 + squeeze / 22), -6, 5)));
  return paint(60, 72, [
    { shape: union(tentacle(-16, 32), tentacle(0, 40), tentacle(16, 32)), ramp: VIOLET, relief: 2, tone: 3 },
    { shape: union(tentacle(-8, 37), tentacle(8, 37)), ramp: CYAN, relief: 2, tone: 2.6 },
    { shape: mirror(frill), ramp: VIOLET, tone: 3.2 },
    { shape: bell, ramp: VIOLET, relief: 12, tone: 2.2 },
    lamp(union(circle(-9, -25, 2.2), circle(2, -27, 1.6), circle(10, -24, 2)), VIOLET),
    ...eyes(ellipse(7.5, -14, 4, 4.8), circle(7, -13, 2.2)),
  ]);
}

function saucer(phase: number): Picture {
  const dome = circle(0, -7, 14);
  const lights = [-24, -13, 0, 13, 24].map((x, index) =>
    lamp(circle(x, 9 - (x * x) / 150, 2.1), GOLD, Math.cos(phase - 1.57 * index) > 0.5 ? 4 : 2),
  );
  return paint(72, 56, [
    { shape: mirror(stroke(1.4, 1, [13, 10], [21, 24], [25, 24])), ramp: STEEL, relief: 1.5 },
    { shape: ellipse(0, 13, 13, 6), ramp: IRON, tone: 2.6 },
    { shape: stroke(0.8, 0.8, [5, -18], [8, -24]), ramp: STEEL, relief: 0, tone: 3 },
    { shape: circle(8, -24, 2.3), ramp: RED, tone: 3 },
    { shape: ellipse(0, 4, 34, 10.5), ramp: GREEN, relief: 6, tone: 2.2 },
    { shape: ellipse(0, 0, 21, 5.5), ramp: STEEL, tone: 2.4 },
    { shape: intersect(dome, ellipse(0, -14, 24, 16)), ramp: CYAN, relief: 7, tone: 1.5 },
    { shape: ellipse(0, -5, 6.5, 6.5), ramp: GREEN, tone: 3.1, decal: true },
    lamp(circle(0, -6, 3.3), STEEL),
    lamp(circle(1.5 * Math.sin(phase), -6, 1.6), IRON, 0),
    ...lights,
  ]);
}

function mine(phase: number): Picture {
  const reach = 26 + 2.5 * Math.sin(phase);
  const core = circle(0, 0, 6);
  return paint(64, 64, [
    { shape: around(8, stroke(1.7, 0.9, [0, 14], [0, reach])), ramp: STEEL, relief: 1.5, tone: 2.8 },
    { shape: around(8, circle(0, reach, 2.3)), ramp: RED, relief: 2, tone: 2.9 },
    { shape: around(8, box(0, 16, 6, 6, 1)), ramp: GOLD, relief: 2 },
    { shape: circle(0, 0, 15), ramp: IRON, relief: 12, tone: 2.6 },
    { shape: ring(7, 2.6), ramp: STEEL, relief: 1.5 },
    { shape: core, ramp: RED, relief: 5, tone: 2.5 + 0.8 * Math.sin(phase) },
    lamp(grow(core, -4.2), GOLD),
  ]);
}

export const enemies: Drawings = {
  crab: cycle(6, crab),
  jelly: cycle(8, jelly),
  saucer: cycle(4, saucer),
  mine: cycle(6, mine),
};
