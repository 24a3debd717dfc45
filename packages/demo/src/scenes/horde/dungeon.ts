// The dungeon's plan, its walls as one mask, and the way through it.

import { createMask, fillRect, type Mask, type Point } from "hitmask/core";

/** # is a wall, o a crystal and b a burrow. The hero starts at H, and the boss at B. */
const PLAN = `
  ############################################
  #...........#..................#...........#
  #.b.........#..................#.........b.#
  #..........................................#
  #......o.........o....B...o.........o......#
  #...........#..................#...........#
  #...........#..................#...........#
  #...........#..................#...........#
  #####..##########..######..##########..#####
  #.........#......................#.........#
  #.........#......................#.........#
  #.........#......................#.........#
  #...o.....#....o............o....#.....o...#
  #.........#......................#.........#
  #..........................................#
  #.....................H....................#
  #.........#......................#.........#
  #...o.....#....o............o....#.....o...#
  #.........#......................#.........#
  #.........#......................#.........#
  #.........#......................#.........#
  #####..##########..######..##########..#####
  #...........#..................#...........#
  #...........#..................#...........#
  #...........#..................#...........#
  #......o.........o........o.........o......#
  #..........................................#
  #.b.........#..................#.........b.#
  #...........#..................#...........#
  ############################################`
  .trim()
  .split(/\s+/);

export const TILE = 40;
const COLUMNS = PLAN[0].length;
export const WORLD = { width: COLUMNS * TILE, height: PLAN.length * TILE };

/** x and y are its centre. */
export interface Tile extends Point {
  symbol: string;
}

const TILES: readonly Tile[] = [...PLAN.join("")].map((symbol, index) => ({
  symbol,
  x: ((index % COLUMNS) + 0.5) * TILE,
  y: (Math.floor(index / COLUMNS) + 0.5) * TILE,
}));

/** The tiles that have one of these symbols. */
export function tilesOf(symbols: string): Tile[] {
  return TILES.filter(({ symbol }) => symbols.includes(symbol));
}

export function tileAt(x: number, y: number): Tile {
  return TILES[Math.floor(y / TILE) * COLUMNS + Math.floor(x / TILE)];
}

/** Its corner is at (0, 0). */
export function createWalls(): Mask {
  const walls = createMask(WORLD.width, WORLD.height, { originX: 0, originY: 0 });
  for (const { x, y } of tilesOf("#")) {
    fillRect(walls, { x: x - TILE / 2, y: y - TILE / 2, width: TILE, height: TILE }, true);
  }
  return walls;
}

/** For each tile, the next one on a shortest way to a goal. */
export type FlowField = ReadonlyMap<Tile, Tile>;

/** The straight ones come first, and so win a tie. */
const NEIGHBOURS = [-TILE, 0, TILE]
  .flatMap((dx) => [-TILE, 0, TILE].map((dy) => ({ dx, dy })))
  .sort((a, b) => Math.hypot(a.dx, a.dy) - Math.hypot(b.dx, b.dy));

const isOpen = ({ symbol }: Tile): boolean => symbol !== "#" && symbol !== "o";

/** A breadth-first search. No way cuts a corner, or goes through a crystal's tile, though one may start or end there. */
export function flowTo(goal: Tile): FlowField {
  const next = new Map([[goal, goal]]);
  // A map's loop goes on to the entries that are added on the way, so the map is the queue too.
  for (const tile of next.keys()) {
    if (tile !== goal && !isOpen(tile)) continue;
    const { x, y } = tile;
    for (const { dx, dy } of NEIGHBOURS) {
      const neighbour = tileAt(x + dx, y + dy);
      const cutsCorner = dx !== 0 && dy !== 0 && !(isOpen(tileAt(x + dx, y)) && isOpen(tileAt(x, y + dy)));
      if (!cutsCorner && !next.has(neighbour)) next.set(neighbour, tile);
    }
  }
  return next;
}
