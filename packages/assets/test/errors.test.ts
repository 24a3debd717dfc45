// Each error names the file and the cause.
import { truncateSync } from "node:fs";
import { loadSheet, parseAtlas } from "hitmask/assets";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith, serverWith } from "./support/files";
import { pngOf } from "./support/pictures";

const frame = { x: 0, y: 0, w: 2, h: 1 };
const atlas = { frames: { ship: { frame } }, meta: { image: "b.png" } };

test("a missing file, a folder and a file that is too large", async () => {
  const path = folderWith({ "large.json": "" });
  truncateSync(path("large.json"), 2 ** 28 + 1);
  await expect(loadSheet({ atlas: path("a.json") })).rejects.toThrow(`${path("a.json")}: There is no such file.`);
  await expect(loadSheet({ atlas: path("") })).rejects.toThrow("This is a folder, not a file.");
  await expect(loadSheet({ atlas: path("large.json") })).rejects.toThrow("more than 268,435,456 bytes");
});

test("a missing image lists where it was looked for", async () => {
  const path = folderWith({ "a.json": atlas });
  await expect(loadSheet({ atlas: path("a.json") })).rejects.toThrow(
    `${path("a.json")}: It needs the file "b.png", which was not found.\n` +
      `  ${path("b.png")}: There is no such file.\n  ${path("a.png")}: There is no such file.`,
  );
});

test("a damaged image is not passed over for another", async () => {
  const path = folderWith({ "a.json": atlas, "a.png": pngOf("##"), "b.png": pngOf("##").subarray(0, 50) });
  await expect(loadSheet({ atlas: path("a.json") })).rejects.toThrow(`${path("b.png")}: The PNG is damaged`);
});

test("a missing page is not replaced by another page", async () => {
  const textures = ["a.png", "a2.png"].map((image) => ({ image, frames: [{ frame }] }));
  const path = folderWith({ "a.json": { textures }, "a.png": pngOf("##") });
  await expect(loadSheet({ atlas: path("a.json") })).rejects.toThrow('needs the file "a2.png"');
});

test("a frame outside its image", async () => {
  const path = folderWith({ "a.json": atlas, "b.png": pngOf("#") });
  await expect(loadSheet({ atlas: path("a.json") })).rejects.toThrow(
    `${path("a.json")}: Frame "ship" is 2×1 at (0, 0), but must be whole pixels inside its 1×1 image.`,
  );
});

test.each([
  ["a 404", (response) => response.writeHead(404).end(), "The server answered 404 Not Found."],
  ["a 500", (response) => response.writeHead(500).end(), "The server answered 500"],
  ["an HTML page", (response) => response.end("\n<!doctype html><html></html>"), "This is an HTML page."],
  ["a dropped connection", (response) => response.destroy(), "The request failed"],
  ["a huge length", (response) => response.writeHead(200, { "content-length": 1e10 }).write("{"), "There are more"],
])("%s in place of an atlas", async (_, answer, cause) => {
  const { url } = await serverWith({ "a.json": answer });
  await expect(loadSheet({ atlas: `${url}a.json` })).rejects.toThrow(`${url}a.json: ${cause}`);
});

test("a server that falls silent", async () => {
  const { url } = await serverWith({ "a.json": () => vi.advanceTimersByTime(120_000) });
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  await expect(loadSheet({ atlas: `${url}a.json` })).rejects.toThrow("The server sent nothing for 120 seconds.");
});

test.each([
  [undefined, "options is missing"],
  [{}, "an atlas, an image or both"],
  [{ atlas }, "has no folder in which to look"],
  [{ atlas, image: [] }, 'one image for each of its pages ("b.png"), but was given 0'],
  [{ atlas, frameWidth: 8 }, "Leave out either atlas or frameWidth"],
  [{ atlas: JSON.stringify(atlas) }, "this is a file's text"],
  [{ atlas: "unread.json", alphaThreshold: 255 }, /^alphaThreshold is 255/],
  [{ image: pngOf("#"), frameWidth: 2 }, "holds 0 frames of 2×1"],
])("wrong options %#", async (options, message) => {
  await expect(loadSheet(options)).rejects.toThrow(message);
});

const sized = (side) => ({ frame, sourceSize: { w: side, h: side } });
const longTags = Array.from({ length: 5000 }, (_, name) => ({ name, from: 0, to: 4999 }));

test.each([
  ["The JSON is broken or cut short", '{"frames": {'],
  [/^The JSON is broken.*\)\.$/, '{"frames":\n  NaN\n}'],
  ["The XML is broken or cut short", "<TextureAtlas><SubTexture"],
  ["nest too deeply", "<a>".repeat(100_000)],
  ["a Cocos plist", "<plist></plist>"],
  ["a Tiled map", { tilesets: [] }],
  ["a PNG image", pngOf("#")],
  ['The text starts with "Dear diary"', "Dear diary"],
  ["has no frames", { frames: [] }],
  ['Frame "a": frame.w is "wide", but must be a number', { frames: { a: { frame: { ...frame, w: "wide" } } } }],
  ['Frame "a" on line 3: rotate is "45"', "a.png\nsize:1,1\na\nbounds:0,0,1,1\nrotate:45"],
  ['bounds is "0,0,1", but must be 4 numbers', "a.png\nsize:1,1\na\nbounds:0,0,1"],
  ["Line 5 gives bounds a second time", "a.png\na\nbounds:0,0,1,1\nb:1\nbounds:1,1,1,1"],
  ["may be at most 16384 a side", { frames: [sized(20_000)] }],
  ["may be at most 16384 a side", { frames: [{ ...sized(2), spriteSourceSize: { x: -20_000 } }] }],
  ["triangles[0] must be three positions", { frames: [{ frame, verticesUV: [[0, 0]], triangles: [[0, 0, 1]] }] }],
  ["verticesUV[0].y is missing", { frames: [{ frame, verticesUV: [[0]], triangles: [[0, 0, 0]] }] }],
  ["pixels in the atlas's untrimmed frames", { frames: Array(100).fill(sized(16_000)) }],
  ["steps in the atlas's tags", { frames: Array(5000).fill({ frame }), meta: { frameTags: longTags } }],
])("a descriptor is refused with: %s", (message, descriptor) => {
  expect(() => parseAtlas(descriptor)).toThrow(message);
});
