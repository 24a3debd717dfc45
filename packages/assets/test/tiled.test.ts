import fc from "fast-check";
import { loadTileLayer } from "hitmask/assets";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/files";
import { D, ENCODINGS, encode, H, mapOf, mapXml, solidPixels, tilesetXml, V } from "./support/maps";
import { anyPicture, mirror, pngOf, transpose } from "./support/pictures";

function load(map, files, options) {
  const path = folderWith({ map, "tiles.png": pngOf("##./.../..."), ...files });
  return loadTileLayer({ map: path("map"), layer: "Ground", ...options });
}
const solid = async (...args) => solidPixels(await load(...args)).join(" ");

test.each([
  ["none", 0, "0,0 1,0"],
  ["H", H, "1,0 2,0"],
  ["V", V, "0,2 1,2"],
  ["D", D, "0,0 0,1"],
  ["DH", D + H, "2,0 2,1"],
  ["DV", D + V, "0,1 0,2"],
  ["DHV", D + H + V, "2,1 2,2"],
  ["the hexagonal flag", 0x10000000, "0,0 1,0"],
  ["H, as a negative number", -H, "1,0 2,0"],
])("a tile flipped by %s", async (_, flags, pixels) => {
  expect(await solid(mapOf({ data: [flags + 1] }))).toBe(pixels);
});

/** The slow way: turn each tile's text, and list its pixels. */
function reference({ tiles, chunks, tileoffset, offset }) {
  const pixels = chunks.flatMap(({ x, y, cells }) =>
    cells.flatMap(({ id, d, h, v }, index) => {
      if (id === 0) return [];
      let rows = d ? transpose(tiles[id - 1]) : tiles[id - 1];
      if (h) rows = mirror(rows);
      if (v) rows = rows.toReversed();
      const left = 3 * (x + (index % 2)) + tileoffset.x + 2 * offset.x;
      const top = 3 * (y + (index >> 1) + 1) - rows.length + tileoffset.y + 2 * offset.y;
      const pixelsOf = (row, down) => [...row.matchAll(/#/g)].map((pixel) => `${left + pixel.index},${top + down}`);
      return rows.flatMap(pixelsOf);
    }),
  );
  return [...new Set(pixels)].sort();
}

test("infinite maps in every form match the reference", async () => {
  const side = fc.integer({ min: 1, max: 5 });
  const small = fc.integer({ min: -4, max: 4 });
  const cell = fc.record({ id: fc.nat(2), d: fc.boolean(), h: fc.boolean(), v: fc.boolean() });
  // 1,365 cells are a pixel short of a piece, so tiles out there straddle a cut.
  const column = fc.oneof(small, fc.integer({ min: 1360, max: 1368 }));
  const scene = fc.record({
    tiles: fc.tuple(side, side).chain((size) => fc.tuple(anyPicture(...size), anyPicture(...size))),
    chunks: fc.array(fc.record({ x: column, y: small, cells: fc.tuple(cell, cell, cell, cell) })),
    tileoffset: fc.record({ x: small, y: small }),
    offset: fc.record({ x: small, y: small }),
    encoding: fc.constantFrom(...ENCODINGS),
    isXml: fc.boolean(),
  });

  const matches = fc.asyncProperty(scene, async (scene) => {
    const { tiles, tileoffset, offset } = scene;
    const idsOf = (cells) => cells.map(({ id, d, h, v }) => id + d * D + h * H + v * V);
    const chunkOf = ({ x, y, cells }) => ({
      x,
      y,
      width: 2,
      height: 2,
      data: encode(idsOf(cells), scene.encoding).data,
    });
    const offsets = { offsetx: offset.x, offsety: offset.y };
    const layer = { ...encode([], scene.encoding), data: undefined, chunks: scene.chunks.map(chunkOf), ...offsets };
    const tileset = { tilewidth: tiles[0][0].length, tileheight: tiles[0].length, margin: 1, spacing: 1, tileoffset };
    const map = mapOf(layer, { tileset });
    map.layers = [{ type: "group", name: "Level", layers: map.layers, ...offsets }];
    const image = tiles.flatMap((rows) => ["#".repeat(rows[0].length), ...rows]).map((row) => `#${row}`);
    const pieces = await load(scene.isXml ? mapXml(map) : map, { "tiles.png": pngOf(image) });
    expect(solidPixels(pieces)).toEqual(reference(scene));
  });
  await fc.assert(matches);
});

test("a large layer comes in pieces of at most 4,096, each with origin 0", async () => {
  const wide = await load(mapOf({ data: Array(1400).fill(1) }));
  const tall = await load(mapOf({ data: Array(1400).fill(1 + D), width: 1, height: 1400 }));
  expect(wide).toMatchObject([
    { x: 0, y: 0, mask: { width: 4096, height: 3, originX: 0, originY: 0 } },
    { x: 4096, y: 0, mask: { width: 104, height: 3 } },
  ]);
  expect(tall).toMatchObject([{ mask: { height: 4096 } }, { y: 4096, mask: { height: 104 } }]);
  expect(solidPixels(tall)).toHaveLength(2800);
});

test("an empty layer has no pieces", async () => {
  expect(await load(mapOf({ data: [0, 0] }))).toEqual([]);
});

describe.each([
  ["JSON", JSON.stringify, JSON.stringify],
  ["TMX", mapXml, tilesetXml],
  ["JSON with XML tilesets", JSON.stringify, tilesetXml],
])("in %s", (_, writeMap, writeTileset) => {
  const dots = { name: "dots", image: "..\\img\\dots.png", tilewidth: 1, tileheight: 1 };

  test("an outer tileset's image is relative to it, and unused tilesets are not read", async () => {
    const tilesets = [
      { firstgid: 20, source: "gone.tsx" },
      { firstgid: 10, source: "sets\\dots.tsx" },
      mapOf({}).tilesets[0],
    ];
    const files = { "sets/dots.tsx": writeTileset(dots), "img/dots.png": pngOf(".#") };
    expect(await solid(writeMap(mapOf({ data: [1, 10, 11] }, { tilesets })), files)).toBe("0,0 1,0 6,2");
  });

  test("a collection's tiles are images, or parts of images", async () => {
    const tiles = [
      { id: 0, image: "post.png" },
      { id: 5, image: "post.png", x: 0, y: 2, width: 1, height: 2 },
    ];
    const map = writeMap(mapOf({ data: [1, 6] }, { tileset: { image: undefined, tiles } }));
    expect(await solid(map, { "post.png": pngOf("#/././#") })).toBe("0,-1 0,2 3,2");
  });

  test("a tileset's transparent colour applies, along with the options", async () => {
    const map = writeMap(mapOf({ data: [1] }, { tileset: { transparentcolor: "#ff00ff" } }));
    const files = { "tiles.png": pngOf("#mo/mmm/mmm") };
    expect(await solid(map, files)).toBe("0,0 2,0");
    expect(await solid(map, files, { alphaThreshold: 100 })).toBe("0,0");
    expect(await solid(map, files, { colorKey: 0x14283c })).toBe("");
  });

  test("a map may have accented names, a byte order mark and any line ends", async () => {
    const tileset = { ...dots, name: "pavés", image: "pavés.png" };
    const map = mapOf({ name: "Forêt", data: [0, 2] }, { tilesets: [{ firstgid: 1, source: "été.tsx" }] });
    for (const ending of ["\r\n", "\r"]) {
      const saved = (text) => `\ufeff${text.replaceAll("\n", ending)}${ending}`;
      const files = { "été.tsx": saved(writeTileset(tileset)), "pavés.png": pngOf(".#") };
      const options = { layer: "Forêt".normalize("NFD"), filter: ({ tileset }) => tileset === "pavés" };
      expect(await solid(saved(writeMap(map)), files, options)).toBe("3,2");
    }
  });

  test("a map may be UTF-16 with CRLF and blank lines", async () => {
    const text = `\ufeff\r\n${writeMap(mapOf({ data: [0, 1] })).replaceAll("\n", "\r\n\r\n")}`;
    expect(await solid(Buffer.from(text, "utf16le"))).toBe("3,0 4,0");
  });
});

test("TMX may give each cell an element", async () => {
  const map = mapXml(mapOf({ data: [0, 1] })).replace(/<data.*<\/data>/s, '<data><tile/><tile gid="1"/></data>');
  expect(await solid(map)).toBe("3,0 4,0");
});

test("a path tells apart layers of one name", async () => {
  const group = (name, data) => ({ type: "group", name, layers: mapOf({ data }).layers });
  const map = mapOf({}, { layers: [group("Day", [1, 0]), group("Night", [0, 1])] });
  expect(await solid(map, {}, { layer: "Night/Ground" })).toBe("3,0 4,0");
  await expect(load(map)).rejects.toThrow('Several layers are named "Ground": "Day/Ground", "Night/Ground".');
});

const one = { data: [1] };
const nested = (depth) => (depth === 0 ? [] : [{ type: "group", layers: nested(depth - 1) }]);

test.each([
  ['orientation is "round", but must be one of "orthogonal"', mapOf(one, { orientation: "round" })],
  ['staggeraxis is "z"', mapXml(mapOf(one, { orientation: "hexagonal", staggeraxis: "z" }))],
  ["height is missing", mapOf(one, { orientation: "isometric" })],
  ['compression is "lz4"', mapOf({ ...encode([1], "base64"), width: 1, compression: "lz4" })],
  ["Line 2 is not UTF-8 text. Save the file as UTF-8.", Buffer.from('{\r\n"layers": [{"name": "é"}]}', "latin1")],
  ['no layer named "Ground". Its tile and object layers are "Walls".', mapOf({ ...one, name: "Walls" })],
  ['layers are "Ground\\u00a0".', mapOf({ ...one, name: "Ground\u00a0" })],
  ['is of the type "imagelayer"', mapOf({ type: "imagelayer" })],
  ["has 1 cells, but must have 2×1", mapOf({ ...one, width: 2 })],
  ["cell 0 is 1.5", mapOf({ data: [1.5] })],
  ["broken gzip data", mapOf({ ...encode([1], "zlib"), width: 1, compression: "gzip" })],
  ["unpacks to more cells", mapOf({ ...encode(new Uint32Array(2e6), "zlib"), width: 1 })],
  ["cells in the layer", mapOf({ ...one, width: 1e6, height: 1e6 })],
  [
    "pieces in the layer",
    mapOf({ data: Array(70_000).fill(1), width: 700, height: 100 }, { tilewidth: 5000, tileheight: 5000 }),
  ],
  ["must lie within", mapOf({ ...one, x: 1e9 })],
  ["groups within groups", mapOf(one, { layers: nested(200) })],
  ['Tileset "tiles" has no tile 8', mapOf({ data: [9] })],
  ["in none of the map's tilesets", mapOf(one, { tilesets: [] })],
  ['needs the file "gone.tsx"', mapOf(one, { tilesets: [{ firstgid: 1, source: "gone.tsx" }] })],
  ["not a Tiled map", { frames: [] }],
])("a map is refused with: %s", async (cause, map) => {
  const { message } = await load(map).catch((error) => error);
  expect(message).toMatch(/^\S+map: /);
  expect(message).toContain(cause);
});
