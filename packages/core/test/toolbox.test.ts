import {
  bounds,
  centroid,
  connectedParts,
  countPixels,
  createMask,
  fillRect,
  growMask,
  invertMask,
  maskToText,
  outlines,
  place,
  shrinkMask,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { testWithData } from "../../../test/support/shared";
import {
  describePiece,
  describeSolids,
  floodParts,
  gridOf,
  mapGrid,
  signedArea,
  solidsOf,
  textOf,
} from "./support/pixels";
import { anyMask, block, drawMask, forAllScenes, readVectors, shape } from "./support/scenes";

const sum = (values) => values.reduce((total, value) => total + value, 0);

test("a mask with no pixels goes through every operation", () => {
  for (const mask of [createMask(0, 0), createMask(0, 3), createMask(3, 0), createMask(3, 3)]) {
    expect([connectedParts(mask), outlines(mask), centroid(mask)]).toEqual([[], [], null]);
    expect([growMask(mask, 0), growMask(mask, 2), shrinkMask(mask, 2)].map(countPixels)).toEqual([0, 0, 0]);
    expect(countPixels(invertMask(mask))).toBe(mask.width * mask.height);
  }
});

test.each([
  [(mask) => growMask(mask, -1), /^radius is -1/],
  [(mask) => shrinkMask(mask, Number.NaN), /^radius is NaN/],
  [(mask) => growMask(mask, 8192), /^radius is 8192, which would make this 1×1 mask 16385×16385/],
  [(mask) => connectedParts(mask, { diagonal: "no" }), /^diagonal is "no"/],
  [(mask) => connectedParts(mask, { minPixels: -1 }), /^minPixels is -1/],
  [(mask) => outlines(mask, false), /^options is false/],
  [(mask) => centroid(place(mask)), /^mask is an object \(Placed\)/],
  [() => invertMask(undefined), /^mask is undefined/],
])("bad input is named: %#", (call, message) => {
  expect(() => call(shape("#"))).toThrow(message);
});

test("the inverse and the centroid match those found pixel by pixel", () => {
  forAllScenes(200, (random) => {
    const mask = anyMask(random);
    const solids = solidsOf(gridOf(mask));
    const inverse = invertMask(mask);
    const mean = (axis) => sum(solids.map((p) => p[axis] + 0.5)) / solids.length;
    expect(maskToText(inverse)).toBe(textOf(mapGrid(gridOf(mask), (solid) => !solid)));
    expect(countPixels(inverse)).toBe(mask.width * mask.height - solids.length);
    expect(centroid(mask)).toEqual({ x: mean(0), y: mean(1) });
  });
});

describe("growing and shrinking", () => {
  test("a pixel grows into a disc, and a block shrinks from the frame's edge", () => {
    expect(maskToText(growMask(shape("#"), 1))).toBe(".#.\n###\n.#.");
    expect(maskToText(growMask(shape("#"), 1.5))).toBe("###\n###\n###");
    expect(maskToText(shrinkMask(block(4, 3), 1))).toBe("....\n.##.\n....");
  });

  test("the results stay in place under the same pose", () => {
    const mask = block(10, 6, { originX: 0.2, originY: 1 });
    const boxOf = (one) => Object.values(bounds(place(one, { x: 50, y: 50, flipX: true })));
    const near = (values) => values.map((value) => expect.closeTo(value, 9));
    expect(boxOf(mask)).toEqual(near([48, 44, 10, 6]));
    expect(boxOf(growMask(mask, 2.5))).toEqual(near([46, 42, 14, 10]));
    expect(boxOf(shrinkMask(mask, 2))).toEqual(near([50, 46, 6, 2]));
    expect(invertMask(mask)).toMatchObject({ originX: 0.2, originY: 1, version: 0 });
  });

  test("a radius far larger than the mask leaves nothing", () => {
    expect(countPixels(shrinkMask(block(300, 300), 16_384))).toBe(0);
  });

  test("both match a search round each pixel", () => {
    forAllScenes(200, (random) => {
      const mask = anyMask(random);
      const grid = gridOf(mask);
      const radius = random.pick([0, 1, 2, 5, Math.sqrt(13), random.between(0, 3), random.between(0, 8)]);
      const margin = Math.floor(radius);
      const steps = Array.from({ length: 2 * margin + 1 }, (_, i) => i - margin);
      const disc = steps.flatMap((dx) =>
        steps.filter((dy) => Math.sqrt(dx * dx + dy * dy) <= radius).map((dy) => [dx, dy]),
      );
      const around = (x, y) => disc.map(([dx, dy]) => grid[y + dy]?.[x + dx] === true);
      const grown = drawMask(mask.width + 2 * margin, mask.height + 2 * margin, (x, y) =>
        around(x - margin, y - margin).includes(true),
      );
      const shrunk = drawMask(mask.width, mask.height, (x, y) => !around(x, y).includes(false));
      const summary = (one) => [maskToText(one), countPixels(one), one.version];
      expect(summary(growMask(mask, radius))).toEqual(summary(grown));
      expect(summary(shrinkMask(mask, radius))).toEqual(summary(shrunk));
    });
  });
});

describe("connectedParts", () => {
  test("pixels that share a corner are one piece, unless diagonal is false", () => {
    const mask = shape("#.../.##./...#");
    expect(connectedParts(mask).map(describePiece)).toEqual([{ x: 0, y: 0, text: maskToText(mask) }]);
    expect(connectedParts(mask, { diagonal: false }).map(describePiece)).toEqual([
      { x: 1, y: 1, text: "##" },
      { x: 0, y: 0, text: "#" },
      { x: 3, y: 2, text: "#" },
    ]);
  });

  test("a piece has origin 0, and does not take in what lies in its hole", () => {
    const [ring, dot] = connectedParts(shape("#####/#...#/#.#.#/#...#/#####", {}));
    expect([countPixels(ring.mask), dot.x, dot.y]).toEqual([16, 2, 2]);
    expect(dot.mask).toMatchObject({ originX: 0, originY: 0, version: 0 });
  });

  test("it matches a flood fill", () => {
    forAllScenes(400, (random) => {
      const mask = anyMask(random, 30);
      const options = { diagonal: random.odds(0.5), minPixels: random.pick([0, 1, 3]) };
      const parts = floodParts(gridOf(mask), options.diagonal).filter((part) => part.length >= options.minPixels);
      const expected = parts.sort((p, q) => q.length - p.length).map(describeSolids);
      expect(connectedParts(mask, options).map(describePiece)).toEqual(expected);
    });
  });

  testWithData("it finds the pieces that pygame finds in real sprites, and their outlines hold their pixels", () => {
    const { parts, maskOf } = readVectors();
    expect(parts.length).toBeGreaterThan(0);
    for (const { rect, sizes } of parts) {
      expect(connectedParts(maskOf(rect)).map(({ mask }) => countPixels(mask))).toEqual(sizes);
      expect(sum(outlines(maskOf(rect)).map(signedArea))).toBe(sum(sizes));
    }
  });
});

describe("outlines", () => {
  const written = (polygons) => polygons.map((polygon) => polygon.map(({ x, y }) => `${x},${y}`).join(" "));

  test("a ring has a clockwise outline, and then a hole that runs the other way", () => {
    expect(written(outlines(shape("###/#.#/###")))).toEqual(["0,0 3,0 3,3 0,3", "1,2 2,2 2,1 1,1"]);
  });

  test("pixels that share a corner share an outline, unless diagonal is false", () => {
    expect(written(outlines(shape("#./.#")))).toEqual(["0,0 1,0 1,1 2,1 2,2 1,2 1,1 0,1"]);
    expect(written(outlines(shape("#./.#"), { diagonal: false }))).toEqual(["0,0 1,0 1,1 0,1", "1,1 2,1 2,2 1,2"]);
  });

  test("they wind once round each solid pixel, one clockwise for each piece, and their area is the pixel count", () => {
    forAllScenes(300, (random) => {
      const mask = anyMask(random);
      const grid = gridOf(mask);
      const diagonal = random.odds(0.5);
      const polygons = outlines(mask, { diagonal });
      const winding = mapGrid(grid, () => 0);
      for (const polygon of polygons) {
        const edges = polygon.map((to, i) => [polygon.at(i - 1), to]);
        expect(edges.map(([p, q]) => [p.x !== q.x, p.y !== q.y])).toEqual(edges.map((_, i) => [i % 2 > 0, i % 2 < 1]));
        for (const [p, q] of edges) {
          for (let y = Math.min(p.y, q.y); y < Math.max(p.y, q.y); y++) {
            for (let x = 0; x < p.x; x++) winding[y][x] += Math.sign(q.y - p.y);
          }
        }
      }
      const areas = polygons.map(signedArea);
      expect(winding).toEqual(mapGrid(grid, Number));
      expect(sum(areas)).toBe(countPixels(mask));
      expect(areas.filter((area) => area > 0)).toHaveLength(floodParts(grid, diagonal).length);
    });
  });
});

describe("nothing recurses by pixel, at 4096×2048", () => {
  const [width, height] = [4096, 2048];

  test("a spiral one pixel thick is one piece with one outline", () => {
    const spiral = createMask(width, height);
    for (let inset = 0; 2 * inset + 3 < height; inset += 2) {
      const [across, down] = [width - 2 * inset, height - 2 * inset];
      fillRect(spiral, { x: inset - 2, y: inset, width: across + 2, height: 1 }, true);
      fillRect(spiral, { x: inset + across - 1, y: inset, width: 1, height: down }, true);
      fillRect(spiral, { x: inset, y: inset + down - 1, width: across, height: 1 }, true);
      fillRect(spiral, { x: inset, y: inset + 2, width: 1, height: down - 2 }, true);
    }
    const pixels = countPixels(spiral);
    expect(pixels).toBeGreaterThan(0.49 * width * height);
    expect(connectedParts(spiral, { diagonal: false }).map(({ mask }) => countPixels(mask))).toEqual([pixels]);
    expect(outlines(spiral).map(signedArea)).toEqual([pixels]);
  });

  test("a checkerboard is one piece with four million holes", () => {
    const board = drawMask(width, height, (x, y) => (x + y) % 2 === 0);
    const pixels = (width * height) / 2;
    expect(connectedParts(board).map(({ mask }) => countPixels(mask))).toEqual([pixels]);
    expect(connectedParts(board, { diagonal: false, minPixels: 2 })).toEqual([]);
    const areas = outlines(board).map(signedArea);
    expect([areas.length, sum(areas)]).toEqual([1 + ((width - 2) * (height - 2)) / 2, pixels]);
  });
});

describe("a finely patterned mask of 4096×4096", () => {
  function tiled(wordAt) {
    const mask = createMask(4096, 4096);
    for (let row = 0; row < 4096; row++) mask.bits.fill(wordAt(row), 128 * row, 128 * (row + 1));
    return mask;
  }
  const checkerboard = () => tiled((row) => 0x55555555 << (row & 1));

  test("has too many corners for outlines, and the error counts them", () => {
    expect(() => outlines(checkerboard())).toThrow(`have ${2 * 4096 * 4096} corners`);
  });

  test("is refused by connectedParts only when the pieces would be too large", () => {
    const stripes = tiled((row) => (0x03030303 << (row & 7)) | (0x03 >> (8 - (row & 7))));
    expect(() => connectedParts(stripes)).toThrow("over 300 MB");
    expect(() => connectedParts(checkerboard(), { diagonal: false })).toThrow("minPixels");
    expect(connectedParts(stripes, { minPixels: 8100 }).map(({ mask }) => countPixels(mask))[0]).toBe(8191);
  });
});
