import { existsSync } from "node:fs";
import fc from "fast-check";
import { loadTileLayer } from "hitmask/assets";
import { expect, test } from "vitest";
import { readSharedJson, readSharedPng, sharedPath, testWithData } from "../../../test/support/shared";
import { folderWith } from "./support/files";
import { pixelsOf, solidPixels } from "./support/maps";
import { pngOf } from "./support/pictures";

const SAMPLES = "data/formats/ldtk/";

/** The slow way: list every pixel of every cell, or of every tile. */
function reference(layer, { pxWid, pxHei }, solid) {
  const side = layer.__gridSize;
  const square = Array.from({ length: side * side }, (_, at) => [at % side, Math.floor(at / side)]);
  const pixels = new Set();
  const add = (layerX, layerY) => {
    const [x, y] = [layerX + layer.__pxTotalOffsetX, layerY + layer.__pxTotalOffsetY];
    if (x >= 0 && y >= 0 && x < pxWid && y < pxHei) pixels.add(`${x},${y}`);
  };
  if (layer.__type === "IntGrid" && !(solid && layer.autoLayerTiles.length > 0)) {
    layer.intGridCsv.forEach((value, at) => {
      if (value === 0) return;
      for (const [x, y] of square) add((at % layer.__cWid) * side + x, Math.floor(at / layer.__cWid) * side + y);
    });
    return [...pixels].sort();
  }
  const { width, data } = readSharedPng(SAMPLES + layer.__tilesetRelPath);
  for (const { px, src, f } of [...layer.gridTiles, ...layer.autoLayerTiles]) {
    for (const [x, y] of square.filter(([x, y]) => data[4 * ((src[1] + y) * width + src[0] + x) + 3] > 0)) {
      add(px[0] + (f & 1 ? side - 1 - x : x), px[1] + (f & 2 ? side - 1 - y : y));
    }
  }
  return [...pixels].sort();
}

testWithData("every IntGrid, tile and auto layer of the samples equals an independent reading", async () => {
  const kindsWithPixels = new Set();
  for (const name of ["Test_file_for_API_showing_all_features.ldtk", "SeparateLevelFiles.ldtk"]) {
    const map = sharedPath(SAMPLES + name);
    for (const { identifier: level, layerInstances, externalRelPath, ...size } of readSharedJson(SAMPLES + name)
      .levels) {
      if (!layerInstances && !existsSync(sharedPath(SAMPLES + externalRelPath))) {
        await expect(loadTileLayer({ map, level, layer: "IntGrid" })).rejects.toThrow(`${level}.ldtkl", which was not`);
        continue;
      }
      const layers = layerInstances ?? readSharedJson(SAMPLES + externalRelPath).layerInstances;
      for (const layer of layers.filter(({ __type }) => __type !== "Entities")) {
        for (const solid of layer.__type === "IntGrid" ? [undefined, "pixels"] : [undefined]) {
          const pixels = solidPixels(await loadTileLayer({ map, level, layer: layer.__identifier, solid }));
          expect(pixels.join(" ") === reference(layer, size, solid).join(" "), `${level}, ${layer.__identifier}`).toBe(
            true,
          );
          if (pixels.length > 0) kindsWithPixels.add(layer.__type);
        }
      }
    }
  }
  expect(kindsWithPixels).toEqual(new Set(["IntGrid", "Tiles", "AutoLayer"]));
});

const WALLS = {
  __identifier: "Walls",
  __type: "IntGrid",
  __gridSize: 2,
  __cWid: 2,
  __cHei: 2,
  layerDefUid: 1,
  intGridCsv: [1, 0, 0, 5],
};
const tile = (t, x, f = 0) => ({ px: [x, 0], src: [3 * t, 0], t, f });
const art = (tiles, more) => ({
  __identifier: "Art",
  __type: "Tiles",
  __gridSize: 3,
  __tilesetDefUid: 2,
  __tilesetRelPath: "art/tiles.png",
  gridTiles: tiles,
  ...more,
});
const levelOf = (identifier, ...layerInstances) => ({ identifier, layerInstances });

function projectOf(levels, tileset) {
  const intGridValues = [
    { value: 5, identifier: "lava" },
    { value: 1, identifier: null },
  ];
  const enumTags = [{ enumValueId: "Solid", tileIds: [1] }];
  const tilesets = [{ uid: 2, identifier: "Cave", tileGridSize: 3, enumTags, ...tileset }];
  return { defs: { layers: [{ uid: 1, intGridValues }], tilesets }, levels, worlds: [] };
}

const TILES = pngOf("##.#./...../...#.");
const load = async (map, options) => solidPixels(await loadTileLayer({ map, image: () => TILES, ...options }));
const loadLayer = (layer, options, tileset) =>
  load(projectOf([levelOf("One", layer)], tileset), { layer: layer.__identifier, ...options });

test("an IntGrid is its cells, at its offset, and the filter sees each value's name", async () => {
  const moved = { ...WALLS, __pxTotalOffsetX: -3, __pxTotalOffsetY: 7 };
  expect(await loadLayer(moved)).toEqual(pixelsOf("##../##../..##/..##", -3, 7));
  const seen = [];
  const filter = (value) => seen.push(value) && value.name === "lava";
  expect(await loadLayer(WALLS, { filter })).toEqual(pixelsOf("##/##", 2, 2));
  expect(seen[0]).toEqual({ id: 1, name: "", tileset: "", properties: {} });
});

test("tiles flip, stack, and may reach past the image's edge", async () => {
  const tiles = [tile(0, 0), tile(0, 0, 3), tile(0, 3, 1), tile(0, 6, 2), tile(1, 9, 1)];
  expect(await loadLayer(art(tiles))).toEqual(pixelsOf("##..##.....#/............/.##...##...#"));
});

test("a tile has its tileset's size, and a cell its layer's", async () => {
  const layer = art([tile(1, 0)], { __gridSize: 2 });
  expect(await loadLayer(layer)).toEqual(pixelsOf("#/./#"));
  expect(await loadLayer(layer, { solid: "cells", image: undefined })).toEqual(pixelsOf("##/##"));
});

test("a tile of another size than its cell is mirrored about the cell", async () => {
  expect(await loadLayer(art([tile(0, 4, 3)], { __gridSize: 2 }))).toEqual(pixelsOf("##", 4, 1));
  expect(await loadLayer(art([tile(0, 4, 1)], { __gridSize: 8 }))).toEqual(pixelsOf("##", 10));
});

test("an IntGrid's pixels are its auto tiles, and the filter sees the value under each", async () => {
  const autoLayerTiles = [tile(0, 0), { ...tile(1, 2), px: [2, 2] }];
  const painted = { ...WALLS, __tilesetDefUid: 2, __tilesetRelPath: "tiles.png", autoLayerTiles };
  expect(await loadLayer(painted)).toEqual(await loadLayer(WALLS));
  expect(await loadLayer(WALLS, { solid: "pixels" })).toEqual(await loadLayer(WALLS));
  expect(await loadLayer(painted, { solid: "pixels" })).toEqual(pixelsOf("##./.../..#/.../..#"));
  const seen = [];
  const filter = (value) => seen.push(value) && value.name === "lava";
  expect(await loadLayer(painted, { solid: "pixels", filter })).toEqual(pixelsOf("#/./#", 2, 2));
  expect(seen[1]).toEqual({ id: 5, name: "lava", tileset: "Cave", properties: { Solid: true } });
});

test("a layer is clipped to its level, whatever its offset", async () => {
  const [place, side] = [fc.integer({ min: -6, max: 6 }), fc.oneof(fc.nat(8), fc.integer({ min: 4090, max: 4104 }))];
  const isClipped = fc.asyncProperty(place, place, side, fc.nat(8), async (x, y, pxWid, pxHei) => {
    const tiles = [-2, 1, 4094, 4097].flatMap((left) => [tile(0, left), tile(0, left, 3)]);
    const layer = art(tiles, { __pxTotalOffsetX: x, __pxTotalOffsetY: y });
    const isInside = ([u, v]) => u >= 0 && v >= 0 && u < pxWid && v < pxHei;
    const expected = (await loadLayer(layer)).filter((pixel) => isInside(pixel.split(",").map(Number)));
    expect(await load(projectOf([{ ...levelOf("One", layer), pxWid, pxHei }]), { layer: "Art" })).toEqual(expected);
  });
  await fc.assert(isClipped, { numRuns: 50 });
});

test("the filter sees a tile's enum tags", async () => {
  const filter = ({ tileset, properties }) => tileset === "Cave" && properties.Solid === true;
  expect(await loadLayer(art([tile(0, 0), tile(1, 3)]), { filter })).toEqual(pixelsOf("#/./#", 3));
});

test("a built-in atlas comes from `image`, by its name", async () => {
  const loadIcons = (image) =>
    loadLayer(art([tile(0, 0)], { __tilesetRelPath: null }), { image }, { embedAtlas: "LdtkIcons" });
  expect(await loadIcons((name) => ({ LdtkIcons: TILES })[name])).toEqual(pixelsOf("##"));
  await expect(loadIcons(undefined)).rejects.toThrow('"LdtkIcons", which has no image file');
});

test("the image of a level that is saved apart is relative to the project", async () => {
  const path = folderWith({
    "game.ldtk": projectOf([{ identifier: "One", layerInstances: null, externalRelPath: "game/One.ldtkl" }]),
    "game/One.ldtkl": levelOf("One", art([tile(0, 0)])),
    "art/tiles.png": TILES,
  });
  expect(await load(path("game.ldtk"), { layer: "Art", image: undefined })).toEqual(pixelsOf("##"));
  await expect(load(path("game/One.ldtkl"), { layer: "Art" })).rejects.toThrow("Give the project's file");
});

test("a level is found in any world, and a path tells apart two of one name", async () => {
  const worlds = [
    { identifier: "Day", levels: [levelOf("One", art([tile(0, 0)])), levelOf("Two", art([tile(0, 6)]))] },
    { identifier: "Night", levels: [levelOf("One", art([tile(0, 3)]))] },
  ];
  const loadLevel = (level) => load({ ...projectOf([]), worlds }, { level, layer: "Art" });
  expect(await loadLevel("Two")).toEqual(pixelsOf("##", 6));
  expect(await loadLevel("Night/One")).toEqual(pixelsOf("##", 3));
  await expect(loadLevel("One")).rejects.toThrow('as `level`: "Day/One", "Night/One".');
  await expect(loadLevel(undefined)).rejects.toThrow("has several levels");
  await expect(loadLevel("Six")).rejects.toThrow('named "Six". Its levels are "Day/One", "Day/Two", "Night/One".');
});

test.each([
  ['no layer named "Floor". Its IntGrid, tile and auto layers are "Walls".', WALLS, { layer: "Floor" }],
  ["holds entities", { __identifier: "Foes", __type: "Entities" }],
  ["no collision shapes", WALLS, { solid: "shapes" }],
  ["has 3 cells, but must have 2×2", { ...WALLS, intGridCsv: [1, 1, 1] }],
  ["cell 1 is -1", { ...WALLS, intGridCsv: [1, -1, 1, 1] }],
  ["LDtk 0.8 or later", { ...WALLS, intGridCsv: undefined }],
  ["cells in the layer", { ...WALLS, __cWid: 1e6, __cHei: 1e6 }],
  ["is at (6, 0), outside its 5×3 image", art([tile(2, 0)])],
  ["px.y is missing", art([{ ...tile(0, 0), px: [1] }])],
  ["__tilesetDefUid is 9", art([tile(0, 0)], { __tilesetDefUid: 9 })],
])("a layer is refused with: %s", async (message, layer, options) => {
  await expect(loadLayer(layer, options)).rejects.toThrow(message);
});
