// A level is the ground as one mask, and where the walker and the gems are. A saved game is a level too.

import { createMask, fillCircle, fillRect, type Mask, type Point } from "hitmask/core";

/** A piece of ground that has come straight down from `fromY`. Its x and y are those of its corner, and are whole. */
export interface Fall extends Point {
  readonly mask: Mask;
  readonly fromY: number;
}

/** A piece that is still on its way down. */
export interface Falling extends Fall {
  speed: number;
}

export interface Level {
  ground: Mask;
  walker: Point;
  gems: Point[];
  /** The pieces that have landed, in order. They are ground again, and are kept for the colours that they brought. */
  falls?: Fall[];
  pieces?: Falling[];
}

export const WORLD = { width: 1600, height: 900 };
/** No blast removes it, and whatever is not joined to it falls. */
export const BEDROCK = { x: 0, y: WORLD.height - 16, width: WORLD.width, height: 16 };

/** Of more falls than this, the oldest are forgotten, so that a save stays small. */
export const MOST_FALLS = 300;

/** The y of the hills' surface. */
export function skyline(x: number): number {
  return 500 + 42 * Math.sin(x / 150 - 0.4) + 16 * Math.sin(x / 61) + 3 * Math.sin(x / 17);
}

export const START = { x: 370, y: skyline(370) - 40 };

/** The x, y and radius of a round brush. */
type Dab = readonly [number, number, number];

// biome-ignore format: a row for each stroke
const ROCKS: ReadonlyArray<readonly Dab[]> = [
  // A table on a thin stem, an arch, and a cliff that overhangs.
  [[520, 520, 26], [526, 440, 11], [518, 385, 14]],
  [[445, 356, 10], [490, 360, 25], [550, 358, 27], [600, 350, 11]],
  [[760, 500, 36], [785, 385, 24], [850, 325, 22], [930, 322, 19], [1000, 380, 22], [1030, 530, 34]],
  [[1500, 520, 90], [1480, 380, 60], [1400, 320, 36], [1290, 312, 14]],
];
// biome-ignore format: a row for each stroke
const CAVES: ReadonlyArray<readonly Dab[]> = [
  [[90, 510, 38], [190, 615, 42], [330, 660, 52], [470, 640, 40], [600, 675, 62], [700, 680, 40]],
  [[1210, 505, 38], [1110, 610, 40], [980, 650, 56], [880, 630, 36]],
  [[1300, 740, 34], [1390, 720, 58], [1480, 745, 36]],
  [[250, 800, 26], [340, 810, 36], [420, 800, 22]],
];
// biome-ignore format: a table
const GEMS = [[520, 312], [890, 282], [1380, 262], [600, 705], [970, 675], [1390, 745], [340, 820], [780, 790]];

/** Drags the brush from each dab to the next, with a wobble that roughens the edge. */
function stroke(ground: Mask, dabs: readonly Dab[], solid: boolean): void {
  for (let index = 1; index < dabs.length; index++) {
    const from = dabs[index - 1];
    const to = dabs[index];
    for (let along = 0; along <= 1; along += 1 / 32) {
      const [x, y, radius] = from.map((value, axis) => value + (to[axis] - value) * along);
      fillCircle(ground, { x, y, radius: radius + 2 * Math.sin((x + y) / 9) }, solid);
    }
  }
}

export function createLevel(): Level {
  const ground = createMask(WORLD.width, WORLD.height, { originX: 0, originY: 0 });
  for (let x = 0; x < WORLD.width; x++) fillRect(ground, { x, y: skyline(x), width: 1, height: WORLD.height }, true);
  for (const cave of CAVES) stroke(ground, cave, false);
  for (const rock of ROCKS) stroke(ground, rock, true);
  return { ground, walker: START, gems: GEMS.map(([x, y]) => ({ x, y })) };
}
