// Files that real tools exported, against the artists' originals, Tiled's renders and Chromium's alpha.
import { loadImage, loadSheet, loadTileLayer } from "hitmask/assets";
import { maskFromImage, maskToText } from "hitmask/core";
import { expect } from "vitest";
import { readSharedJson, sharedPath, testWithData } from "../../../test/support/shared";
import { summaryOf } from "./support/digest";
import { solidPixels } from "./support/maps";
import { picturesOf } from "./support/pictures";

const data = (path) => sharedPath(`data/${path}`);
const expected = () => readSharedJson("data/expected.json");

testWithData("every atlas decodes to its digests", async () => {
  for (const { atlas, frames } of expected().atlases) {
    const sheet = await loadSheet({ atlas: data(atlas) });
    const summaries = sheet.regions.map(({ name }, index) => [name, summaryOf(maskToText(sheet.frames[index]))]);
    expect.soft(Object.fromEntries(summaries), atlas).toEqual(frames);
  }
});

function croppedToSolid(pieces) {
  const points = solidPixels(pieces).map((pixel) => pixel.split(",").map(Number));
  const extreme = (pick, axis) => points.reduce((best, point) => pick(best, point[axis]), points[0][axis]);
  const [left, top] = [extreme(Math.min, 0), extreme(Math.min, 1)];
  const blankRow = Array(extreme(Math.max, 0) - left + 1).fill(".");
  const rows = Array.from({ length: extreme(Math.max, 1) - top + 1 }, () => [...blankRow]);
  for (const [x, y] of points) rows[y - top][x - left] = "#";
  const [, , solid, digest] = summaryOf(rows.map((row) => row.join("")).join("\n"));
  return { left, top, solid, digest };
}

testWithData("every layer decodes to its digest", async () => {
  for (const { map, layer, ...render } of expected().layers) {
    expect.soft(croppedToSolid(await loadTileLayer({ map: data(map), layer })), `${map}, ${layer}`).toEqual(render);
  }
});

testWithData("a TMX map gives the same layer as its JSON twin", async () => {
  const load = (name) => loadTileLayer({ map: data(`formats/tiled/tileson/test-maps/${name}`), layer: "Wangio" });
  expect(solidPixels(await load("ultimate_test.tmx"))).toEqual(solidPixels(await load("ultimate_test.json")));
});

testWithData("an infinite map reaches left of and above its origin", async () => {
  const map = data("formats/tiled/tileson/test-maps/infinite.json");
  expect(await loadTileLayer({ map, layer: "Tile Layer 1" })).toMatchObject([{ x: -256, y: -256 }]);
});

testWithData("every PngSuite file decodes to its digest", async () => {
  for (const [name, summary] of Object.entries(expected().pngsuite)) {
    const mask = maskFromImage(await loadImage(data(`pngsuite/${name}`)));
    expect.soft(summaryOf(maskToText(mask)), name).toEqual(summary);
  }
});

const loadTiles = async (path, options) =>
  picturesOf(await loadSheet({ image: data(`formats/${path}`), frameWidth: 16, frameHeight: 16, ...options }));

testWithData("a sheet on magenta equals its transparent twin", async () => {
  const stem = "colorkey/kenney-dungeon/Spritesheet/roguelikeDungeon";
  const keyed = await loadTiles(`${stem}_magenta.png`, { spacing: 1, colorKey: 0xff00ff });
  expect(keyed).toHaveLength(29 * 18);
  expect(keyed).toEqual(await loadTiles(`${stem}_transparent.png`, { spacing: 1 }));
});

testWithData("a grid with spacing equals its packed twin", async () => {
  const spaced = await loadTiles("grid/kenney-urban/Tilemap/tilemap.png", { spacing: 1 });
  expect(spaced).toHaveLength(27 * 18);
  expect(spaced).toEqual(await loadTiles("grid/kenney-urban/Tilemap/tilemap_packed.png"));
});

testWithData("the tags of an export of several Aseprite sprites find their own frames", async () => {
  const { animations, regions } = await loadSheet({ atlas: data("formats/aseprite/run-n-gun-multifile/frames.json") });
  expect(animations.size).toBe(11);
  for (const [name, frames] of animations) {
    expect(frames.map((frame) => regions[frame].name)).toEqual(frames.map((_, step) => `${name}:${step}`));
  }
});
