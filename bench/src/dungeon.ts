// A level seen from above: rooms with doors and pillars, on 128×128 tiles.

import { createMask, fillRect, type Mask, type Point, type Rect } from "hitmask/core";
import { createRandom, type Random } from "../../packages/demo/src/random";

export const TILE = 16;
const SIDE = 128;
const ROOM = 16;

export interface Dungeon {
  /** With its origin in the corner. */
  mask: Mask;
  /** The same pixels, as rectangles of merged tiles. */
  walls: Rect[];
  /** A place at least 7 pixels from every wall. */
  anyFloor(random: Random): Point;
}

export function drawDungeon(): Dungeon {
  const chance = createRandom(20);
  const isWall = Array.from({ length: SIDE * SIDE }, (_, tile) => {
    const [column, row] = [tile % SIDE, Math.floor(tile / SIDE)];
    const isRim = Math.min(column, row) === 0 || Math.max(column, row) === SIDE - 1;
    const isDoor = [column, row].some((at) => Math.abs((at % ROOM) - ROOM / 2) < 2);
    return isRim || (column % ROOM === 0 || row % ROOM === 0 ? !isDoor : chance(0, 1) < 0.03);
  });
  const walls: Rect[] = [];
  for (let row = 0; row < SIDE; row++) {
    for (let left = 0, right = 0; left < SIDE; left = ++right) {
      while (right < SIDE && isWall[row * SIDE + right]) right++;
      const run = { x: TILE * left, y: TILE * row, width: TILE * (right - left), height: TILE };
      const above = walls.find(({ x, y, width, height }) => y + height === run.y && x === run.x && width === run.width);
      if (above) above.height += TILE;
      else if (right > left) walls.push(run);
    }
  }
  const mask = createMask(SIDE * TILE, SIDE * TILE, { originX: 0, originY: 0 });
  for (const wall of walls) fillRect(mask, wall, true);
  const floor = [...isWall.keys()].filter((tile) => !isWall[tile]);
  return {
    mask,
    walls,
    anyFloor(random) {
      const tile = floor[Math.floor(random(0, floor.length))];
      return { x: TILE * (tile % SIDE) + random(7, 9), y: TILE * Math.floor(tile / SIDE) + random(7, 9) };
    },
  };
}
