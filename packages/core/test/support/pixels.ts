// The slow, obvious edits and mask operations, on rows of booleans and one pixel at a time.
import { containsPoint, maskToText, toWorld } from "hitmask/core";
import { drawMask } from "./scenes";

export const gridOf = (mask) =>
  mask.height === 0
    ? []
    : maskToText(mask)
        .split("\n")
        .map((row) => [...row].map((letter) => letter === "#"));

export const textOf = (grid) => grid.map((row) => row.map((solid) => (solid ? "#" : ".")).join("")).join("\n");
export const mapGrid = (grid, change) => grid.map((row, y) => row.map((solid, x) => change(solid, x, y)));
export const solidsOf = (grid) => grid.flatMap((row, y) => row.flatMap((solid, x) => (solid ? [[x, y]] : [])));

/** The grid with `solid` at each pixel whose centre the shape holds. */
export const painted = (grid, holds, solid) => mapGrid(grid, (was, x, y) => (holds(x + 0.5, y + 0.5) ? solid : was));

export const inRect = (rect) => (x, y) =>
  x >= rect.x && x < rect.x + rect.width && y >= rect.y && y < rect.y + rect.height;
export const inCircle = (circle) => (x, y) => (x - circle.x) ** 2 + (y - circle.y) ** 2 <= circle.radius ** 2;
export const inBrush = (target, brush) => (x, y) => {
  const world = toWorld(target, { x, y });
  return containsPoint(brush, world.x, world.y);
};

/** A piece, or a list of [x, y] as a piece, in a form that can be compared. */
export const describePiece = ({ mask, x, y }) => ({ x, y, text: maskToText(mask) });
export function describeSolids(solids) {
  if (solids.length === 0) return { x: 0, y: 0, text: "" };
  const extreme = (pick, axis) => solids.reduce((best, p) => pick(best, p[axis]), solids[0][axis]);
  const [x, y] = [extreme(Math.min, 0), extreme(Math.min, 1)];
  const grid = Array.from({ length: extreme(Math.max, 1) - y + 1 }, () =>
    Array(extreme(Math.max, 0) - x + 1).fill(false),
  );
  for (const p of solids) grid[p[1] - y][p[0] - x] = true;
  return { x, y, text: textOf(grid) };
}

/** The connected sets of solid pixels, by flooding, in reading order. */
export function floodParts(grid, diagonal) {
  const left = mapGrid(grid, (solid) => solid);
  const steps = [-1, 0, 1]
    .flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]))
    .filter(([dx, dy]) => diagonal || !(dx && dy));
  return solidsOf(grid).flatMap((seed) => {
    const part = [];
    for (const queue = [seed]; queue.length > 0; ) {
      const [x, y] = queue.pop();
      if (!left[y]?.[x]) continue;
      left[y][x] = false;
      part.push([x, y]);
      queue.push(...steps.map(([dx, dy]) => [x + dx, y + dy]));
    }
    return part.length > 0 ? [part] : [];
  });
}

/** By the shoelace formula: above 0 for a polygon that runs clockwise on a y-down screen. */
export const signedArea = (polygon) =>
  polygon.reduce((sum, p, i) => sum + (polygon.at(i - 1).x * p.y - p.x * polygon.at(i - 1).y) / 2, 0);

/** Hills, solid, sky or specks, in a mask of this size. */
export function anyGround(random, width, height) {
  const [waves, phase] = [random.between(0.01, 0.2), random.between(0, 7)];
  const isSolid = random.pick([
    (x, y) => y > height * (0.5 + 0.4 * Math.sin(waves * x + phase)),
    (x, y) => Math.sin(waves * x + phase) * Math.sin(waves * y) > 0.2,
    () => true,
    () => false,
    () => random.odds(0.02),
  ]);
  return drawMask(width, height, isSolid);
}
