import fc from "fast-check";
import { loadTileLayer } from "hitmask/assets";
import { countPixels } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/files";
import { D, H, mapOf, mapXml, objectXml, pixelsOf, solidPixels, V } from "./support/maps";
import { pngOf } from "./support/pictures";

const TILE = ["##.", "#..", "..."];
const mapWith = (objects, tileset) => mapOf({ type: "objectgroup", objects }, { tileset });
const piecesOf = (map, options) => loadTileLayer({ map, layer: "Ground", image: () => pngOf(TILE), ...options });
const load = async (map, options) => solidPixels(await piecesOf(map, options));

/** The slow way: take a point back into the object's own frame, and ask there. */
function holds(object, pointX, pointY) {
  const { width, height, polygon, gid } = object;
  const [dx, dy, angle] = [pointX - object.x, pointY - object.y, (object.rotation * Math.PI) / 180];
  const x = dx * Math.cos(angle) + dy * Math.sin(angle);
  const y = dy * Math.cos(angle) - dx * Math.sin(angle);
  if (polygon) {
    const crosses = (p, q) => p.y > y !== q.y > y && x < p.x + ((y - p.y) / (q.y - p.y)) * (q.x - p.x);
    return polygon.filter((point, at) => crosses(point, polygon.at(at - 1))).length % 2 === 1;
  }
  const [u, v] = [x / width, y / height];
  if (gid) return TILE[Math.floor(3 * (gid & V ? -v : v + 1))]?.[Math.floor(3 * (gid & H ? 1 - u : u))] === "#";
  if (object.ellipse) return Math.hypot(u - 0.5, v - 0.5) < 0.5;
  if (!object.capsule) return u > 0 && u < 1 && v > 0 && v < 1;
  const radius = Math.min(width, height) / 2;
  const beyond = (at, side) => Math.max(Math.abs(at - side / 2) - (side / 2 - radius), 0);
  return Math.hypot(beyond(x, width), beyond(y, height)) < radius;
}

test("turned boxes, ellipses, capsules, polygons and tiles match the reference", async () => {
  // Odd fractions keep the edges off the pixels' centres.
  const between = (min, max, fraction) => fc.integer({ min, max }).map((whole) => whole + fraction);
  const corner = fc.record({ x: between(-9, 9, 0.0713), y: between(-9, 9, 0.0291) });
  // Thin shapes have a rule of their own.
  const isStout = (corners) => {
    const sum = (term) => corners.reduce((sum, p, at) => sum + term(p, corners.at(at - 1)), 0);
    return Math.abs(sum((p, q) => p.x * q.y - p.y * q.x)) > 2 * sum((p, q) => Math.hypot(p.x - q.x, p.y - q.y));
  };
  const kind = fc.oneof(
    fc.constantFrom({}, { ellipse: true }, { capsule: true }),
    fc.record({ gid: fc.constantFrom(1, 1 + H, 1 + V, 1 + H + V) }),
    fc.record({ polygon: fc.array(corner, { minLength: 3, maxLength: 6 }).filter(isStout) }),
  );
  const box = fc.record({
    x: between(-6, 6, 0.137),
    y: between(-6, 6, 0.319),
    width: between(1, 12, 0.71329),
    height: between(1, 12, 0.45713),
    rotation: fc.oneof(fc.constantFrom(0, 90, -90, 180), between(-400, 400, 0.3)),
  });
  const object = fc.tuple(kind, box).map(([kind, box]) => ({ ...kind, ...box }));
  const grid = Array.from({ length: 60 * 60 }, (_, at) => [(at % 60) - 30, Math.floor(at / 60) - 30]);
  const matches = fc.asyncProperty(fc.array(object, { maxLength: 3 }), fc.boolean(), async (objects, isXml) => {
    const map = mapWith(objects);
    const expected = grid.filter(([x, y]) => objects.some((object) => holds(object, x + 0.5, y + 0.5)));
    expect(await load(isXml ? new Blob([mapXml(map)]) : map)).toEqual(expected.map(String).sort());
  });
  await fc.assert(matches);
});

test("a floor and a hill that are wider than any mask come in pieces, with no pixel lost at a cut", async () => {
  const count = async (object) => (await piecesOf(mapWith([object]))).map(({ mask }) => countPixels(mask));
  expect(await count({ x: -50, width: 20_000, height: 2 })).toEqual([8192, 8192, 8192, 8192, 7232]);
  const [left, right] = await count({ ellipse: true, width: 8192, height: 4 });
  expect(left).toBe(right);
  expect(left).toBe(2 * Math.round(4096 * Math.sqrt(1 - 0.75 ** 2)) + 2 * Math.round(4096 * Math.sqrt(1 - 0.25 ** 2)));
});

test("an object too large to paint is refused", async () => {
  await expect(load(mapWith([{ width: 1e6, height: 1e6 }]))).rejects.toThrow("pixels in the layer's tiles and objects");
});

describe.each([
  ["JSON", JSON.stringify, (template) => template],
  [
    "TMX",
    mapXml,
    ({ tileset, object }) =>
      `<template><tileset firstgid="1" source="${tileset.source}"/>${objectXml(object)}</template>`,
  ],
])("in %s", (_, writeMap, writeTemplate) => {
  const file = (...args) => new Blob([writeMap(mapWith(...args))]);

  test("points and text are no walls", async () => {
    expect(await load(file([{ point: true }, { text: {}, width: 9, height: 9 }, { x: 4 }]))).toEqual([]);
  });

  test("a tile object with the diagonal bit is sized first, and then turned", async () => {
    const map = file([{ gid: 1 + D, x: 10, y: 10, width: 3, height: 6 }]);
    expect(await load(map)).toEqual(pixelsOf("####/##..", 10, 7));
  });

  test("a tile's shape may come from a template beside its tileset, and an own shape replaces a template's", async () => {
    const tileset = { firstgid: 1, source: "set.json" };
    const polygon = [
      { x: 0, y: 0 },
      { x: 2, y: 0 },
      { x: 2, y: 2 },
      { x: 0, y: 2 },
    ];
    const tiles = [{ id: 0, objectgroup: { objects: [{ template: "step", x: 0, y: 2 }] } }];
    const objects = [
      { gid: 1, y: 3 },
      { template: "sets/pin", x: 4, polygon },
    ];
    const path = folderWith({
      map: writeMap({ ...mapWith(objects), tilesets: [{ firstgid: 1, source: "sets/set.json" }] }),
      "sets/set.json": { ...mapOf({}).tilesets[0], tiles },
      "sets/step": writeTemplate({ tileset, object: { width: 3, height: 1 } }),
      "sets/pin": writeTemplate({ tileset, object: { point: true } }),
    });
    expect(await load(path("map"), { solid: "shapes" })).toEqual(pixelsOf("....##/....##/###"));
  });

  test("a tile object follows its tileset's alignment, offset and fill mode", async () => {
    const at = (tileset, size) => load(file([{ gid: 1, x: 10, y: 10, ...size }], tileset));
    expect(await at({})).toEqual(pixelsOf("##/#.", 10, 7));
    expect(await at({ objectalignment: "topright" })).toEqual(pixelsOf("##/#.", 7, 10));
    const doubled = "####/####/##../##..";
    const shifted = { objectalignment: "center", tileoffset: { x: 1, y: 0 } };
    expect(await at(shifted, { width: 6, height: 6 })).toEqual(pixelsOf(doubled, 9, 7));
    expect(await at({ fillmode: "preserve-aspect-fit" }, { width: 10, height: 6 })).toEqual(pixelsOf(doubled, 12, 4));
  });

  test("a tile object's cell is its box, and its shapes stretch and flip with it", async () => {
    const tiles = [{ id: 0, objectgroup: { objects: [{ width: 1, height: 1 }] } }];
    const map = file([{ gid: 1 + H, y: 3, width: 6, height: 3 }], { tiles });
    expect(await load(map, { solid: "cells", image: undefined })).toEqual(pixelsOf("######/######/######"));
    expect(await load(map, { solid: "shapes", image: undefined })).toEqual(pixelsOf("....##"));
  });

  test("an object inherits from its template, and from its tile", async () => {
    const numbers = (values) => Object.entries(values).map(([name, value]) => ({ name, type: "int", value }));
    const tiles = [{ id: 0, type: "crate", properties: numbers({ a: 1, b: 1, c: 1 }) }];
    const tileset = { firstgid: 1, source: "set.json" };
    const objects = [
      { id: 4, template: "parts/crate", x: 0, y: 3, properties: numbers({ c: 3 }) },
      { id: 5, template: "parts/wall", x: 4, y: 0, height: 2 },
      { id: 6, name: "exit", width: 9, height: 9 },
    ];
    const path = folderWith({
      map: writeMap({ ...mapWith(objects), tilesets: [] }),
      "parts/crate": writeTemplate({ tileset, object: { gid: 1, name: "big", properties: numbers({ b: 2, c: 2 }) } }),
      "parts/wall": writeTemplate({ tileset, object: { type: "wall", name: "east", width: 1, height: 9 } }),
      "parts/set.json": { ...mapOf({}).tilesets[0], tiles },
    });
    const seen = [];
    const filter = (object) => seen.push(object) && object.name !== "exit";
    expect(await load(path("map"), { filter })).toEqual(pixelsOf("##..#/#...#"));
    expect(seen).toEqual([
      { id: 4, name: "crate", tileset: "tiles", properties: { a: 1, b: 2, c: 3 } },
      { id: 5, name: "wall", tileset: "", properties: {} },
      { id: 6, name: "exit", tileset: "", properties: {} },
    ]);
  });
});
