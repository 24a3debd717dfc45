// The tileset. The map refers to tiles by their order, so add new ones at the end.

import { createRandom } from "../../src/random";
import { CYAN, FIRE, GOLD, GREEN, IRON, RED, ROCK, STEEL } from "../art/palette";
import { type Layer, lamp, type Picture, paint } from "../art/picture";
import { box, circle, ellipse, intersect, mirror, polygon, shift, stroke, TURN, union } from "../art/shapes";

export const TILE = 32;

const tile = (colorAt: Picture["colorAt"]): Picture => ({ width: TILE, height: TILE, colorAt });
const painted = (...layers: Layer[]): Picture => paint(TILE, TILE, layers);

const random = createRandom(5);
/** The centres of the stones in the soil. They repeat in the tiles all round, so that no seam shows. */
const STONES = [0, 1, 2, 3, 4, 5]
  .map((index) => ({ x: 16 * (index % 2) + 8 * (index >> 1) + random(0, 6), y: 10.7 * (index >> 1) + random(0, 5) }))
  .flatMap(({ x, y }) => [-2, -1, 0, 1].flatMap((i) => [-1, 0, 1].map((j) => ({ x: x + i * TILE, y: y + j * TILE }))));

function soil(column: number, row: number): number {
  const [nearest, next] = STONES.map(({ x, y }) => ({
    distance: Math.hypot(column - x, 1.3 * (row - y)),
    lit: row < y,
  })).sort((a, b) => a.distance - b.distance);
  const inset = next.distance - nearest.distance;
  if (inset < 1.6) return ROCK[0];
  return nearest.lit && inset < 3.4 ? 0x6d5266 : 0x4f3b58;
}

/** Soil under turf, whose top is at the row that `surface` gives for each column. */
function ground(surface: (column: number) => number, { left = false, right = false, below = false } = {}): Picture {
  return tile((column, row) => {
    const depth = row + 0.5 - surface(column + 0.5);
    const turf = 7 + 1.6 * Math.sin((column * TURN) / 8) + Math.sin((column * TURN) / TILE);
    if (depth < 0) return null;
    if (depth < turf) return GREEN[depth < 2 ? 3 : depth < turf - 2 ? 2 : 1];
    if (depth < turf + 2) return ROCK[0];
    if (left && column < 2) return ROCK[3 - column];
    if ((right && column >= TILE - 2) || (below && row >= TILE - 2)) return ROCK[2];
    return soil(column, row);
  });
}

/** Bits 0 to 3 of the index say which sides are open: above, left, right and below. */
const blocks = Array.from({ length: 16 }, (_, open) =>
  ground(() => (open & 1 ? 0 : -TILE), { left: (open & 2) > 0, right: (open & 4) > 0, below: (open & 8) > 0 }),
);

/** The rows of each slope's surface at its left and right edges. */
const SLOPES = [
  [32, 0],
  [32, 16],
  [16, 0],
  [0, 32],
  [0, 16],
  [16, 32],
];
const slopes = (raised: number): Picture[] =>
  SLOPES.map(([left, right]) => ground((column) => left + ((right - left) * column) / TILE - raised));

const shelf = painted(
  { shape: box(0, -12.5, 30, 7), ramp: GOLD, relief: 2, tone: 1.3 },
  lamp(mirror(box(11.5, -12.5, 1, 1)), STEEL, 3),
);

const spikes = painted(
  ...[-10.5, 0, 10.5].map((x) => ({ shape: polygon([x - 5, 17], [x, -3], [x + 5, 17]), ramp: STEEL, tone: 2.4 })),
);

const bricks = tile((column, row) => {
  const along = (column + 8 * (row >> 3)) % 16;
  if (row % 8 === 7 || along === 15) return 0x191a38;
  return row % 8 === 0 ? 0x2d3058 : IRON[0];
});

const grass = painted(
  ...[-11, -8, -5, 4, 7, 10].map((x, index) => ({
    shape: stroke(1, 0.3, [x, 16], [x + 2 * ((index % 3) - 1), index % 3 === 1 ? 7 : 10]),
    ramp: GREEN,
    relief: 0,
    tone: 2 + (index % 2),
  })),
);

const mushroom = (x: number, height: number): Layer[] => [
  { shape: box(x, 16 - height / 2, 3, height), ramp: STEEL, relief: 1 },
  { shape: shift(intersect(circle(0, 0, height / 2 + 1), box(0, -8, 30, 16)), x, 18 - height), ramp: CYAN, tone: 2.4 },
];

const bush = painted(
  { shape: union(circle(-7, 11, 7), circle(1, 7, 9)), ramp: GREEN, relief: 6, tone: 0.8 },
  { shape: circle(7, 12, 7), ramp: GREEN, relief: 6, tone: 1.2 },
  lamp(union(circle(-6, 9, 1.2), circle(2, 3, 1.2), circle(8, 11, 1.2)), RED, 3),
);

const torch = painted(
  { shape: union(stroke(2, 1, [0, 2], [0, 13]), box(0, 2, 9, 3)), ramp: IRON, tone: 3.4 },
  { shape: stroke(4, 0.5, [0, -4], [1, -13]), ramp: FIRE, tone: 2.4 },
  lamp(ellipse(0, -3, 2, 3), FIRE),
);

const pillar = painted({ shape: box(0, 0, 12, 60), ramp: IRON, relief: 5, tone: 2.6 });
const post = painted({ shape: box(0, 0, 4, 60), ramp: ROCK, relief: 2, tone: 1.2 });

const sign = painted(
  { shape: box(0, 10, 3, 14), ramp: ROCK, relief: 1 },
  { shape: box(0, -3, 20, 20, 2), ramp: GOLD, relief: 2, tone: 1 },
  lamp(union(box(0, -7, 4, 6), polygon([-6.5, -4], [6.5, -4], [0, 4])), STEEL),
);

export const tiles: Picture[] = [
  ...blocks,
  ...slopes(0),
  // What lies under each slope, where its turf runs over.
  ...slopes(TILE),
  shelf,
  spikes,
  bricks,
  grass,
  painted(...mushroom(-5, 11), ...mushroom(6, 7)),
  bush,
  torch,
  pillar,
  post,
  sign,
];
