// Maps of every orientation. support/render-scenes.ts says how Tiled's own renders were made.
import fc from "fast-check";
import { loadTileLayer } from "hitmask/assets";
import { describe, expect, test } from "vitest";
import { D, H, mapOf, mapXml, pixelsOf, solidPixels } from "./support/maps";
import { pngOf } from "./support/pictures";
import RENDERS from "./support/tiled-renders.json";
import { digestOf, SCENES, TILES } from "./support/tiled-scenes";

const load = async (map, options) => solidPixels(await loadTileLayer({ map, layer: "Ground", ...options }));
const cellsOf = (map) => load(map, { solid: "cells" });

test.each(SCENES)("$name is what Tiled draws", async ({ name, layer, map, tmx }) => {
  for (const source of [map, Buffer.from(tmx)]) {
    expect(digestOf(await load(source, { layer, image: () => TILES }))).toBe(RENDERS[name]);
  }
});

test.each([
  [{ orientation: "isometric", height: 1, tilewidth: 8, tileheight: 4 }, "...##.../.######./.######./...##..."],
  [{ orientation: "staggered", tilewidth: 8, tileheight: 4 }, "...##.../.######./.######./...##..."],
  [{ orientation: "hexagonal", hexsidelength: 2, tilewidth: 4, tileheight: 4 }, ".##./####/####/.##."],
  [{ orientation: "oblique", skewx: 4, tilewidth: 3, tileheight: 2 }, ".###../...###"],
])("a cell is its diamond, hexagon or slanted box: %o", async (grid, picture) => {
  expect(await cellsOf(mapOf({ data: [1] }, grid))).toEqual(pixelsOf(picture));
});

test("the cells of any grid, of any size, cover each pixel once", async () => {
  const grid = fc.record({
    orientation: fc.constantFrom("isometric", "staggered", "hexagonal", "oblique"),
    staggeraxis: fc.constantFrom("x", "y"),
    staggerindex: fc.constantFrom("odd", "even"),
    tilewidth: fc.integer({ min: 4, max: 9 }),
    tileheight: fc.integer({ min: 4, max: 9 }),
    hexsidelength: fc.nat(4),
    skewx: fc.integer({ min: -2, max: 2 }),
    skewy: fc.integer({ min: -1, max: 1 }),
    height: fc.nat(5),
  });
  const tiles = fc.asyncProperty(grid, async (grid) => {
    // 25 cells about (0, 0), each with a tile of its own.
    const data = Array.from({ length: 25 }, (_, at) => at + 1);
    const map = mapOf({ chunks: [{ x: -2, y: -2, width: 5, height: 5, data }] }, grid);
    const [middle, others] = await Promise.all(
      [true, false].map((isMiddle) => load(map, { solid: "cells", filter: ({ id }) => (id === 12) === isMiddle })),
    );
    const all = new Set([...middle, ...others]);
    const around = middle.flatMap((pixel) => pixelsOf("###/###/###", ...pixel.split(",").map((place) => place - 1)));
    expect(middle.length).toBeGreaterThan(0);
    expect(all.size).toBe(middle.length + others.length);
    expect(around.filter((pixel) => !all.has(pixel))).toEqual([]);
  });
  await fc.assert(tiles);
});

test("an oblique map's tiles stand upright on their cells, and its shapes slant", async () => {
  const oblique = { orientation: "oblique", skewx: 6, skewy: 0 };
  const image = () => pngOf("#../#../##.");
  const tiles = mapOf({ data: [0, 1, 1, 0], width: 2, height: 2 }, { ...oblique, skewy: 1 });
  expect(await load(tiles, { image })).toEqual([...pixelsOf("#/#/##", 9, 1), ...pixelsOf("#/#/##", 12, 3)].sort());
  const shapes = mapOf({ type: "objectgroup", objects: [{ x: 3, y: 3, width: 4, height: 2 }] }, oblique);
  expect(await load(shapes)).toEqual(pixelsOf(".####../...####", 9, 3));
});

describe.each([
  ["JSON", JSON.stringify],
  ["TMX", mapXml],
])("in %s", (_, write) => {
  const file = (...args) => Buffer.from(write(mapOf(...args)));
  const ISOMETRIC = { orientation: "isometric", height: 3, tilewidth: 8, tileheight: 4 };
  const DIAMOND = "...##.../.######./.######./...##...";

  test("an isometric map's shapes are slanted, and then turned about their corner", async () => {
    const square = { x: 4, y: 8, width: 4, height: 4 };
    const shapesOf = (object) => load(file({ type: "objectgroup", objects: [object] }, ISOMETRIC));
    expect(await shapesOf(square)).toEqual(await cellsOf(file({ x: 1, y: 2, data: [1] }, ISOMETRIC)));
    expect(await shapesOf(square)).toEqual(pixelsOf(DIAMOND, 4, 6));
    expect(await shapesOf({ ...square, rotation: 180 })).toEqual(pixelsOf(DIAMOND, 4, 2));
    expect(await shapesOf({ ...square, ellipse: true })).toEqual(pixelsOf("######/######", 5, 7));
  });

  test("a tileset's isometric grid slants its shapes, on an orthogonal map too", async () => {
    const tiles = [{ id: 0, objectgroup: { objects: [{ width: 4, height: 4 }] } }];
    const tileset = { tilewidth: 8, tileheight: 10, grid: { orientation: "isometric", width: 8, height: 4 }, tiles };
    const map = file({ data: [1] }, { tilewidth: 8, tileheight: 10, tileset });
    expect(await load(map, { solid: "shapes" })).toEqual(pixelsOf(DIAMOND, 0, 6));
  });

  test("a tileset may scale its pictures, shapes and offset to the grid", async () => {
    const tiles = [{ id: 0, objectgroup: { objects: [{ width: 1, height: 1 }] } }];
    const scaled = (gid, more, solid) => {
      const tileset = { tilewidth: 2, tileheight: 1, tilerendersize: "grid", tiles, ...more };
      return load(file({ data: [gid] }, { tilewidth: 4, tileheight: 4, tileset }), { solid, image: () => pngOf("#.") });
    };
    expect(await scaled(1)).toEqual(pixelsOf("##/##/##/##"));
    expect(await scaled(1 + H, {}, "shapes")).toEqual(pixelsOf("##/##/##/##", 2));
    expect(await scaled(1 + D)).toEqual(pixelsOf("####/####"));
    expect(await scaled(1, { tileoffset: { x: 1, y: 1 } })).toEqual(pixelsOf("##/##/##/##", 2, 4));
    expect(await scaled(1, { fillmode: "preserve-aspect-fit" })).toEqual(pixelsOf("##/##", 0, 1));
  });
});
