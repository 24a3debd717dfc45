// The dungeon's tiles. A list holds variants, of which the scenery picks one for each place.

import { createRandom } from "../../src/random";
import { TILE } from "../../src/scenes/horde/dungeon";
import { CYAN, GREEN, IRON, type Ramp, RED, ROCK } from "../art/palette";
import { type Drawings, type Layer, lamp, type Picture, paint } from "../art/picture";
import { around, box, circle, polygon, rotate, stroke, union } from "../art/shapes";

/** Dark and close together, so that a crowd stands out on it. */
const FLAGSTONE: Ramp = [0x12152b, 0x191d38, 0x1f2442, 0x262c4e, 0x30385e];
const random = createRandom(11);

function variants(count: number, ground: Ramp, stones: (index: number) => Layer[]): Picture[] {
  const mortar: Layer = { shape: box(0, 0, 2 * TILE, 2 * TILE), ramp: ground, relief: 0, tone: 0 };
  return Array.from({ length: count }, (_, index) => paint(TILE, TILE, [mortar, ...stones(index)]));
}

function stone(ramp: Ramp, tone: number, x: number, y: number, width: number, height: number): Layer {
  const shape = box(x - 0.5, y - 0.5, width - 1, height - 1, 2);
  return { shape, ramp, relief: 2, tone: Math.round(tone + random(-0.7, 0.7)), decal: true };
}

function floor(index: number): Layer[] {
  const spot = (): [number, number] => [random(-15, 15), random(-15, 15)];
  const slabs =
    index % 3 === 0
      ? [stone(FLAGSTONE, 2, 0, 0, 40, 40)]
      : [-10, 10].flatMap((x) => [-10, 10].map((y) => stone(FLAGSTONE, 2, x, y, 20, 20)));
  if (index === 3) slabs.push(lamp(stroke(0.7, 0.4, [-19, -6], [-8, -2], [-3, 7], [7, 9]), FLAGSTONE, 0));
  if (index === 4) slabs.push(lamp(union(...[2.2, 1.6, 1.2, 1].map((size) => circle(...spot(), size))), GREEN, 0));
  return slabs;
}

const capstones = (height: number): Layer[] =>
  [-10, 10].flatMap((x) => [0.5, 1.5].map((row) => stone(IRON, 3, x, (row * height) / 2 - 20, 20, height / 2)));

/** The side that looks at the viewer lies within the tile, so that what is seen is what blocks. */
const bricks = (): Layer[] => [
  ...[-10, 10].map((x) => stone(ROCK, 1.4, x, 9.5, 20, 7)),
  ...[-20, 0, 20].map((x) => stone(ROCK, 1, x, 16.5, 20, 7)),
];

const shard = polygon([0, -18], [5, -10], [3, 0], [-3, 0], [-5, -10]);
const crystal = paint(TILE, TILE, [
  { shape: circle(0, 0, 16), ramp: IRON, relief: 4, tone: 2.4 },
  { shape: rotate(around(7, shard), 0.2), ramp: CYAN, relief: 4, tone: 1.8 },
  { shape: polygon([0, -9], [8, -3], [5, 7], [-5, 7], [-8, -3]), ramp: CYAN, relief: 7, tone: 3.2 },
]);

const burrow = paint(56, 56, [
  { shape: union(circle(0, 0, 21), around(9, circle(0, 20, 6))), ramp: ROCK, relief: 4, tone: 1.4 },
  { shape: circle(0, 0, 17), ramp: RED, relief: -8, tone: 0.4, decal: true },
  lamp(circle(1, 1, 11), FLAGSTONE, 0),
]);

export const dungeon: Drawings = {
  floor: variants(9, FLAGSTONE, floor),
  wall: variants(4, IRON, () => capstones(40)),
  "wall-face": variants(4, IRON, () => [...capstones(26), ...bricks()]),
  crystal,
  burrow,
};
