import { fillCircle, fillRect, getPixel, setPixel } from "hitmask/core";
import { expect, test } from "vitest";
import { DistanceField } from "../src/mask/clearance";
import { FIELD_LIMIT, FIELD_STEPS } from "../src/mask/field";
import { columnOf, headingOf, Outline, rowOf } from "../src/mask/outline";
import { fieldOf, treeOf } from "../src/mask/tree";
import { anyGround, gridOf, solidsOf } from "./support/pixels";
import { drawMask, forAllScenes } from "./support/scenes";

/** Ground or noise, with sides at and beside the borders of chunks. */
function anyChunkedMask(random) {
  const [width, height] = [random.pick([1, 62, 64, 65, 258, 320]), random.pick([1, 30, 63, 64, 129])];
  return random.odds(0.15) ? drawMask(width, height, () => random.odds(0.5)) : anyGround(random, width, height);
}

/** Edits that favour the borders of chunks. */
function edit(random, mask) {
  const near = (side) => 64 * random.whole(0, side >> 6) + random.pick([-1, 0, random.whole(-32, 32)]);
  const [x, y, solid] = [near(mask.width), near(mask.height), random.odds(0.5)];
  random.pick([
    () => setPixel(mask, x, y, !getPixel(mask, x, y)),
    () => fillCircle(mask, { x, y, radius: random.between(1, 30) }, solid),
    () => fillRect(mask, { x, y, width: random.whole(1, 70), height: random.whole(1, 70) }, solid),
  ])();
  treeOf(mask);
}

/** Each edge as "x,y>x,y". */
function edgesOf(outline, { width, height }) {
  const edges = [];
  for (let top = 0; top < height; top += 64) {
    for (let left = 0; left < width; left += 64) {
      const chains = outline.chainsOf(left / 64, top / 64);
      const pointAt = (i) => `${left + columnOf(chains[i])},${top + rowOf(chains[i])}`;
      for (let at = 0; at < chains.length; at += chains[at] + 2) {
        for (let i = at + 1; i <= at + chains[at]; i++)
          edges.push(`${pointAt(i)}>${pointAt(i + 1)} ${headingOf(chains[i])}`);
      }
    }
  }
  return edges.sort().join(" ");
}

function slowEdgesOf(mask) {
  const grid = gridOf(mask);
  const edges = [];
  for (const [x, y] of solidsOf(grid)) {
    if (!grid[y - 1]?.[x]) edges.push(`${x},${y}>${x + 1},${y} 0`);
    if (!grid[y][x + 1]) edges.push(`${x + 1},${y}>${x + 1},${y + 1} 1`);
    if (!grid[y + 1]?.[x]) edges.push(`${x + 1},${y + 1}>${x},${y + 1} 2`);
    if (!grid[y][x - 1]) edges.push(`${x},${y + 1}>${x},${y} 3`);
  }
  return edges.sort().join(" ");
}

test("an outline has each edge between a solid and an empty pixel once, also after edits", () => {
  forAllScenes(20, (random) => {
    const mask = anyChunkedMask(random);
    const tree = treeOf(mask);
    for (let round = 0; round < 3; round++) {
      tree.outline ??= new Outline(mask);
      expect(edgesOf(tree.outline, mask)).toBe(slowEdgesOf(mask));
      edit(random, mask);
    }
  });
});

/** How many rings of pixels around one are like it, up to a limit. */
function slowClearance(grid, x, y, limit) {
  const differs = (u, v) => !grid[y + v]?.[x + u] !== !grid[y]?.[x];
  for (let ring = 1; ring <= limit; ring++) {
    for (let i = -ring; i <= ring; i++) {
      if (differs(i, -ring) || differs(i, ring) || differs(-ring, i) || differs(ring, i)) return ring - 1;
    }
  }
  return limit;
}

test("a field's clearance is never too long, little too short, and the same as if there had been no edit", () => {
  forAllScenes(25, (random) => {
    const mask = anyChunkedMask(random);
    const tree = treeOf(mask);
    for (let round = 0; round < 3; round++) {
      tree.clearance ??= new DistanceField(mask);
      const [fresh, grid] = [new DistanceField(mask), gridOf(mask)];
      const points = Array.from({ length: 60 }, () =>
        [mask.width, mask.height].map((side) => random.whole(-9, side + 9)),
      );
      const found = points.map(([x, y]) => tree.clearance.clearanceAt(x, y));
      expect(found).toEqual(points.map(([x, y]) => fresh.clearanceAt(x, y)));
      const errors = points.map(([x, y], i) => slowClearance(grid, x, y, 30) - found[i]);
      expect(Math.min(...errors)).toBeGreaterThanOrEqual(0);
      const isInside = ([x, y]) => grid[y]?.[x] !== undefined;
      expect(Math.max(...errors.filter((_, i) => isInside(points[i])))).toBeLessThanOrEqual(6);
      edit(random, mask);
    }
  });
});

function slowDistance(grid, x, y) {
  let least = FIELD_LIMIT;
  for (let v = -10; v <= 10; v++) {
    for (let u = -10; u <= 10; u++) {
      if (!grid[y + v]?.[x + u] === !grid[y]?.[x]) continue;
      const [gapX, gapY] = [u, v].map((away) => Math.max(Math.abs(away) - 0.5, 0));
      least = Math.min(least, Math.floor(FIELD_STEPS * Math.sqrt(gapX * gapX + gapY * gapY)));
    }
  }
  return grid[y]?.[x] ? -least : least;
}

test("a field gives each pixel's signed distance from the outline, also outside the mask and after edits", () => {
  forAllScenes(25, (random) => {
    const mask = anyChunkedMask(random);
    const points = Array.from({ length: 150 }, () =>
      [mask.width, mask.height].map((side) => random.whole(-12, side + 12)),
    );
    points.push([2 ** 31 - 1, 0], [0, -(2 ** 31)]);
    for (let round = 0; round < 4; round++) {
      const grid = gridOf(mask);
      expect(points.map(([x, y]) => fieldOf(mask).at(x, y))).toEqual(points.map(([x, y]) => slowDistance(grid, x, y)));
      edit(random, mask);
    }
  });
});
