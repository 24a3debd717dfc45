import { fillCircle, fillRect, getPixel, setPixel } from "hitmask/core";
import { expect, test } from "vitest";
import { FIELD_LIMIT, FIELD_STEPS } from "../src/mask/field";
import { CONVEX, CORNER, columnOf, endOf, lastIndexOf, rowOf, startOf } from "../src/mask/outline";
import { fieldOf, outlineOf, treeOf } from "../src/mask/tree";
import { anyGround, gridOf, solidsOf } from "./support/pixels";
import { drawMask, forAllScenes } from "./support/scenes";

/** Ground or noise, with sides at and beside the borders of chunks. */
function anyChunkedMask(random) {
  const [width, height] = [random.pick([1, 62, 128, 129, 258, 320]), random.pick([1, 30, 63, 64, 129])];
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

/** Each edge as its first vertex, its heading, and the turn that leads into it. */
function edgesOf(mask) {
  const outline = outlineOf(mask);
  const edges = [];
  for (let top = 0; top <= mask.height; top += 1 << outline.shift) {
    for (let left = 0; left <= mask.width; left += 1 << outline.shift) {
      const groups = outline.groupsAt(left >> outline.shift, top >> outline.shift);
      for (let at = 0; at < groups.length; at += 2) {
        for (let i = 0, vertex = startOf(groups[at]); i <= lastIndexOf(groups[at]); i++) {
          const edge = vertex | ((groups[at + 1] >> (4 * i)) & 15);
          const turn = edge & CONVEX ? "right" : edge & CORNER ? "left" : "none";
          edges.push(`${left + columnOf(edge)},${top + rowOf(edge)} ${"ESWN"[edge & 3]} ${turn}`);
          vertex = endOf(edge);
        }
      }
    }
  }
  return edges.sort().join(" ");
}

function slowEdgesOf(mask) {
  const grid = gridOf(mask);
  const sides = [
    ["E", 0, 0, 1, 0],
    ["S", 1, 0, 0, 1],
    ["W", 1, 1, -1, 0],
    ["N", 0, 1, 0, -1],
  ];
  const edges = [];
  for (const [x, y] of solidsOf(grid)) {
    for (const [heading, right, down, dx, dy] of sides) {
      if (grid[y - dx]?.[x + dy]) continue;
      const turn = !grid[y - dy]?.[x - dx] ? "right" : grid[y - dy - dx]?.[x - dx + dy] ? "left" : "none";
      edges.push(`${x + right},${y + down} ${heading} ${turn}`);
    }
  }
  return edges.sort().join(" ");
}

test("an outline has each edge between a solid and an empty pixel once, also after edits", () => {
  forAllScenes(20, (random) => {
    const mask = anyChunkedMask(random);
    for (let round = 0; round < 3; round++) {
      expect(edgesOf(mask)).toBe(slowEdgesOf(mask));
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
