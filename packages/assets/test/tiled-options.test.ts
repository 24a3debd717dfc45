// The ways of naming a map and its layer, and of saying what in it is solid.
import { loadTileLayer } from "hitmask/assets";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/files";
import { D, H, mapOf, mapXml, pixelsOf, solidPixels, tilesetXml, V } from "./support/maps";
import { mirror, pngOf, transpose } from "./support/pictures";

const TILES = pngOf("##..#./....../......");
const load = async (map, options) => solidPixels(await loadTileLayer({ map, layer: "Ground", ...options }));
const withImage = (map, options) => load(map, { image: () => TILES, ...options });

test("a map may be parsed JSON, an entry of Phaser's cache, bytes or a blob", async () => {
  const map = mapOf({ data: [1, 2] });
  const before = structuredClone(map);
  for (const source of [map, { format: 1, data: map }, Buffer.from(mapXml(map)), new Blob([JSON.stringify(map)])]) {
    expect(await withImage(source)).toEqual(pixelsOf("##..#."));
  }
  expect(map).toEqual(before);
});

test("`image` is asked once for each name, and what it lacks is found beside the map", async () => {
  const map = mapOf({ data: [1, 1 + V, 2, 3] });
  map.tilesets.push({ ...map.tilesets[0], firstgid: 3, image: "..\\more.png" });
  const path = folderWith({ "maps/a.json": map, "more.png": pngOf("..#/.../...") });
  const asked = [];
  const image = (name) => (asked.push(name) && name === "tiles.png" ? TILES : undefined);
  expect(await load(path("maps/a.json"), { image })).toEqual(pixelsOf("##.....#...#/............/...##"));
  expect(asked.sort()).toEqual(["..\\more.png", "tiles.png"]);
});

test("a map with no address says how to do without the files that it names", async () => {
  await expect(load(mapOf({ data: [1] }))).rejects.toThrow("give the image as `image`");
  const outer = mapOf({ data: [1] }, { tilesets: [{ firstgid: 1, source: "a.tsx" }] });
  await expect(withImage(outer)).rejects.toThrow("embed the tileset in the map");
  expect(await load(outer, { solid: "cells" })).toEqual(pixelsOf("###/###/###"));
});

test.each([
  [{ map: 7 }, "map is 7"],
  [{ map: Promise.resolve({}) }, "await it first"],
  [{ layer: 1.5 }, "layer is 1.5"],
  [{ level: 0 }, "level is 0"],
  [{ image: "tiles.png" }, "a function from a name to an image"],
  [{ image: () => 7 }, 'image("tiles.png"): The image is 7'],
  [{ filter: { collides: true } }, "a function of a tile"],
  [{ solid: "boxes" }, 'solid is "boxes"'],
])("wrong options %#", async (options, message) => {
  await expect(withImage(mapOf({ data: [1] }), options)).rejects.toThrow(message);
});

describe.each([
  ["JSON", JSON.stringify, JSON.stringify],
  ["TMX", mapXml, tilesetXml],
])("in %s", (_, writeMap, writeTileset) => {
  const file = (map) => new Blob([writeMap(map)]);

  test("an id tells apart siblings of one name, and the error gives the ids", async () => {
    const layers = [1, 2].flatMap((id) => mapOf({ id, data: [id] }).layers);
    const map = file(mapOf({}, { layers }));
    expect(await withImage(map, { layer: 2 })).toEqual(pixelsOf(".#"));
    await expect(withImage(map)).rejects.toThrow('"Ground" (id 1), "Ground" (id 2). Give an id');
    await expect(withImage(map, { layer: 3 })).rejects.toThrow(
      'no layer with the id 3. Its tile and object layers are "G',
    );
  });

  test("a name means the tile layer, where an object layer has it too", async () => {
    const map = mapOf({ data: [1] });
    map.layers.unshift({ type: "objectgroup", name: "Ground", objects: [{ width: 1, height: 2 }] });
    expect(await withImage(file(map))).toEqual(pixelsOf("##"));
  });

  test("the filter sees each tile once, with its class and typed properties", async () => {
    const properties = [
      { name: "collides", type: "bool", value: true },
      { name: "hurts", type: "bool", value: false },
      { name: "grip", type: "float", value: 0.5 },
      { name: "7", value: "7" },
      { name: "loot", type: "class", value: { coins: 3 } },
    ];
    const tileset = { ...mapOf({}).tilesets[0], tiles: [{ id: 1, type: "rock", properties }] };
    const map = mapOf({ data: [5, 6, 6 + H] }, { tilesets: [{ firstgid: 5, source: "set" }] });
    const path = folderWith({ map: writeMap(map), set: writeTileset(tileset), "tiles.png": TILES });
    const seen = [];
    const filter = (tile) => seen.push(tile) && tile.properties.collides;
    expect(await load(path("map"), { filter })).toEqual(pixelsOf("....#..#."));
    const typed = { collides: true, hurts: false, grip: 0.5, 7: "7", loot: { coins: 3 } };
    expect(seen).toEqual([
      { id: 0, name: "", tileset: "tiles", properties: {} },
      { id: 1, name: "rock", tileset: "tiles", properties: typed },
    ]);
  });

  test("whole cells need no image, and neither do tiles that are filtered out", async () => {
    const map = file(mapOf({ data: [1, 2] }, { tileset: { tileheight: 9, tileoffset: { x: 1, y: 1 } } }));
    expect(await load(map, { solid: "cells", filter: ({ id }) => id === 1 })).toEqual(pixelsOf("###/###/###", 3));
    expect(await load(map, { filter: () => false })).toEqual([]);
  });

  test.each([0, H, V, D, H + V, D + H, D + V, D + H + V])(
    "collision shapes flip with their tile: %d",
    async (flips) => {
      // The slope runs through pixels' centres, and the box sticks out of the tile.
      const slope = {
        x: 0,
        y: 3,
        polygon: [
          [0, 0],
          [3, -3],
          [3, 0],
        ].map(([x, y]) => ({ x, y })),
      };
      const tiles = [{ id: 0, objectgroup: { objects: [slope, { x: -1, y: 0, width: 2, height: 1 }] } }];
      const solidOf = (gid) => load(file(mapOf({ data: [gid, 2] }, { tileset: { tiles } })), { solid: "shapes" });
      let rows = [".....", "##.#.", "..##.", ".###.", "....."];
      if (flips & D) rows = transpose(rows);
      if (flips & H) rows = mirror(rows);
      if (flips & V) rows.reverse();
      expect(await solidOf(1 + flips)).toEqual(pixelsOf(rows.join("/"), -1, -1));
    },
  );

  test("the shapes of a tall tile of a collection stand on the cell", async () => {
    const tiles = [
      { id: 0, image: "post.png", width: 1, height: 5, objectgroup: { objects: [{ width: 1, height: 1 }] } },
    ];
    const map = mapOf({ data: [1] }, { tileset: { image: undefined, tileheight: 9, tiles } });
    expect(await load(file(map), { solid: "shapes" })).toEqual(["0,-2"]);
  });
});

test("properties, classes and shapes are read as Tiled wrote them before 1.2, and in 1.9", async () => {
  const objectgroup = { objects: [{ width: 1, height: 1 }] };
  const tileset = { tileproperties: { 1: { collides: true } }, tiles: { 1: { class: "rock", objectgroup } } };
  const map = mapOf({ data: [1, 2] }, { tileset });
  const filter = ({ name, properties }) => properties.collides && name === "rock";
  for (const source of [map, new Blob([JSON.stringify(map)])]) {
    expect(await load(source, { filter, solid: "shapes" })).toEqual(["3,0"]);
  }
});
