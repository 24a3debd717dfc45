// Lines, and shapes too thin to hold a pixel's centre, are walls all the same.
import fc from "fast-check";
import { loadTileLayer } from "hitmask/assets";
import { place, raycast } from "hitmask/core";
import { expect, test } from "vitest";
import { H, mapOf, mapXml, pixelsOf, solidPixels } from "./support/maps";

const piecesOf = (...objects) => loadTileLayer({ map: mapOf({ type: "objectgroup", objects }), layer: "Ground" });
const points = (text) => text.split(" ").map((pair) => ({ x: +pair.split(",")[0], y: +pair.split(",")[1] }));

test.each([
  ["a polyline", { polyline: points("0,0 6,2.5") }, "###..../..###../....###"],
  ["a polyline with a corner", { polyline: points("0,2 3,2 3,0") }, "...#/...#/####"],
  ["a polygon of two points", { polygon: points("0,0 0,1") }, "#/#"],
  ["a box between two centres", { x: 0.6, width: 0.8, height: 3 }, ".#/.#/.#"],
  ["a box of no height", { width: 3, height: 0 }, "####"],
  ["a box of one pixel's height", { y: 0.3, width: 3, height: 1 }, "###"],
  ["a thin ellipse", { ellipse: true, width: 5, height: 0.2 }, "#####"],
  ["a sliver", { polygon: points("0,0.3 5,0.4 5,0.7") }, "#####"],
  ["a speck", { x: 1.1, y: 0.1, width: 0.2, height: 0.2 }, ".#"],
  ["a thin bend", { polygon: points("0,0 .3,0 .3,2 3.5,2 3.5,2.3 0,2.3") }, "#/#/####"],
  ["a gentle slope, which is not thin", { polygon: points("0,2 8,0 8,2") }, "......##/..######"],
  ["a bow tie, which is not thin", { polygon: points("0,0 8,4 8,0 0,4") }, "#......#/###..###/###..###/#......#"],
])("%s, in JSON and TMX", async (_, object, picture) => {
  const map = mapOf({ type: "objectgroup", objects: [object] });
  for (const source of [map, Buffer.from(mapXml(map))]) {
    expect(solidPixels(await loadTileLayer({ map: source, layer: "Ground" }))).toEqual(pixelsOf(picture));
  }
});

const isStopped = (pieces, ray) => pieces.some(({ mask, x, y }) => raycast(ray, place(mask, { x, y })));

test("at any angle a thin wall stays on its line, has no gap, and stops a ray", async () => {
  const between = (min, max) => fc.integer({ min: 10 * min, max: 10 * max }).map((tenths) => tenths / 10);
  const wall = fc.record({
    kind: fc.constantFrom("polyline", "box", "ellipse", "capsule", "polygon"),
    x: fc.oneof(fc.nat(3), between(-9, 9)),
    y: fc.oneof(fc.nat(3), between(-9, 9)),
    width: between(10, 30),
    height: between(0, 1),
    rotation: fc.oneof(fc.constantFrom(0, 45, 90, 135, -45), between(-180, 180)),
  });
  const holds = fc.asyncProperty(wall, async ({ kind, ...box }) => {
    const { x, y, width, height, rotation } = box;
    const corners = points(`0,0 ${width},0 ${width},${height} 0,${height}`);
    const lines = { polygon: corners, polyline: points(`0,${height / 2} ${width},${height / 2}`) };
    const pieces = await piecesOf({ ...box, [kind]: lines[kind] ?? true });
    const pixels = solidPixels(pieces).map((pixel) => pixel.split(",").map(Number));

    const [cos, sin] = [Math.cos, Math.sin].map((part) => part((rotation * Math.PI) / 180));
    const offLine = ([u, v]) => Math.abs((v + 0.5 - y) * cos - (u + 0.5 - x) * sin - height / 2);
    expect(Math.max(...pixels.map(offLine))).toBeLessThan(0.71);
    // Pixels that form one chain by their sides have one more member than they have joins.
    const joins = pixels.flatMap(([u, v]) => pixels.filter(([s, t]) => s >= u && t >= v && s - u + t - v === 1));
    expect(joins.length).toBeGreaterThanOrEqual(pixels.length - 1);
    for (let along = 2; along < width - 2; along += 0.5) {
      const ray = { x: x + along * cos + 5 * sin, y: y + along * sin - 5 * cos, dx: -10 * sin, dy: 10 * cos };
      expect(isStopped(pieces, ray)).toBe(true);
    }
  });
  await fc.assert(holds);
});

test("lines that are drawn on tiles join from one tile to the next", async () => {
  const tiles = [{ id: 0, objectgroup: { objects: [{ polyline: points("0,3 3,0") }] } }];
  const map = mapOf({ data: [0, 1, 1 + H, 0, 1, 0, 0, 1 + H], width: 4, height: 2 }, { tileset: { tiles } });
  const pieces = await loadTileLayer({ map, layer: "Ground", solid: "shapes" });
  for (const [dx, dy] of [-6, 0, 6].map((dx) => [dx, -6])) expect(isStopped(pieces, { x: 6, y: 6, dx, dy })).toBe(true);
});

test("a line that is longer than a piece loses no pixel at the cuts", async () => {
  const pieces = await piecesOf({ polyline: points("0.5,0.5 9000.5,20.5") });
  expect([pieces.length, solidPixels(pieces).length]).toEqual([3, 9000 + 20 + 1]);
});
