// The loaders in Chromium. Some tests make requests fail, which the page logs, so only what it throws is a fault.
import { readFileSync } from "node:fs";
import { loadImage } from "hitmask/assets";
import { maskFromImage, maskToText } from "hitmask/core";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launchChromium, serve } from "../../../test/support/browser";
import { readSharedJson, sharedPath, testWithData } from "../../../test/support/shared";
import { summaryOf } from "./support/digest";
import { serverWith } from "./support/files";
import { encode, H, mapOf, mapXml } from "./support/maps";
import { chunk, pngOf, rawPng } from "./support/pictures";

const png = pngOf("#./.#");
const thrown = [];
let [server, browser, page] = [];

beforeAll(async () => {
  [server, browser] = await Promise.all([serve(new URL("pages", import.meta.url)), launchChromium()]);
  page = await browser.newPage();
  page.on("pageerror", (error) => thrown.push(error.message));
  await page.goto(server.url);
  await page.evaluate(() => {
    globalThis.textOf = (options) =>
      hitmask.loadSheet(options).then(
        ({ frames }) => hitmask.maskToText(frames[0]).replaceAll("\n", "/"),
        (error) => error.message,
      );
    globalThis.element = (src, more) => Object.assign(new Image(), more, { src });
  });
});
afterAll(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  expect(thrown).toEqual([]);
});

const served = async (files) => (await serverWith(files, { cors: true })).url;
const textOf = (options) => page.evaluate((options) => globalThis.textOf(options), options);

testWithData("PngSuite gives the same masks as in Node, at any threshold and under a colour key", async () => {
  const expected = readSharedJson("data/expected.json").pngsuite;
  for (const name of Object.keys(expected)) {
    const bytes = readFileSync(sharedPath(`data/pngsuite/${name}`));
    const pixels = await loadImage(bytes);
    const middle = 4 * Math.floor(0.4 * pixels.width * pixels.height);
    const colorKey = Buffer.from(pixels.data).readUIntBE(middle, 3);
    const options = [{}, { alphaThreshold: 127 }, { alphaThreshold: 254 }, { colorKey }];
    const image = `data:image/png;base64,${bytes.toString("base64")}`;
    const texts = await Promise.all(options.map((more) => textOf({ image, ...more })));
    const inBrowser = texts.map((text) => text.replaceAll("/", "\n"));
    expect.soft(summaryOf(inBrowser[0]), name).toEqual(expected[name]);
    expect.soft(inBrowser, name).toEqual(options.map((more) => maskToText(maskFromImage(pixels, more))));
  }
});

test("a colour key sees the file's own colours, whatever their alpha and the file's gamma", async () => {
  const rows = [0, ...[10, 120, 200, 255], ...[10, 120, 200, 3], ...[11, 120, 200, 3]];
  const url = await served({ "a.png": rawPng({ width: 3, height: 1, rows, extra: [chunk("gAMA", [0, 1, 0, 0])] }) });
  expect(await textOf({ image: `${url}a.png`, colorKey: 0x0a78c8 })).toBe("..#");
  const ofElement = (src) => globalThis.textOf({ image: element(src, { crossOrigin: "" }), colorKey: 0x0a78c8 });
  expect(await page.evaluate(ofElement, `${url}a.png`)).toBe("..#");
});

test("an image comes from an address, a file, an element, a canvas or a bitmap, in any format", async () => {
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2"><path d="M0 0h1v2h1V1H0z"/></svg>';
  const url = await served({ "a.png": png, "a.svg": svg });
  const texts = await page.evaluate(async (url) => {
    const blob = await (await fetch(`${url}a.png`)).blob();
    const bitmap = await createImageBitmap(blob);
    const canvas = new OffscreenCanvas(2, 2);
    canvas.getContext("2d").drawImage(bitmap, 0, 0);
    const sources = [
      ...[`${url}a.png`, new URL("a.svg", url), URL.createObjectURL(blob), blob, await blob.arrayBuffer()],
      ...[bitmap, canvas, await canvas.convertToBlob({ type: "image/webp" })],
      element(`${url}a.png`, { crossOrigin: "anonymous", width: 50 }),
      element(`${url}a.png?lazy`, { crossOrigin: "anonymous", loading: "lazy" }),
    ];
    return Promise.all(sources.map((image) => globalThis.textOf({ image })));
  }, url);
  expect(texts).toEqual(Array(10).fill("#./.#"));
});

test("an image from another origin, without CORS, names CORS, and the next good image still loads", async () => {
  const image = `${(await serverWith({ "a.png": png })).url}a.png`;
  const ofElement = (more) => page.evaluate((args) => globalThis.textOf({ image: element(...args) }), [image, more]);
  for (const message of [await textOf({ image }), await ofElement({}), await ofElement({ crossOrigin: "anonymous" })]) {
    expect(message).toContain(`${image}: `);
    expect(message).toContain("CORS");
  }
  expect(await textOf({ image: `${await served({ "a.png": png })}a.png` })).toBe("#./.#");
});

test("a 404, a page in place of an atlas, and bad images each name the file and the cause", async () => {
  const huge = rawPng({ width: 100_000, height: 100_000, rows: [0] });
  const url = await served({ "huge.png": huge, "cut.png": png.subarray(0, -20), "words.png": "Some words" });
  expect(await textOf({ atlas: `${url}a.json` })).toBe(`${url}a.json: The server answered 404 Not Found.`);
  expect(await textOf({ atlas: "art/a.json" })).toContain("art/a.json: This is an HTML page.");
  expect(await textOf({ image: `${url}huge.png` })).toContain("huge.png: The image is 100000×100000");
  expect(await textOf({ image: `${url}cut.png` })).toContain("cut.png: The PNG is damaged: it is cut short.");
  expect(await textOf({ image: `${url}words.png` })).toContain("words.png: This is not an image");
});

test("a sheet is read back once, however many tests follow", async () => {
  const url = await served({ "a.png": png });
  const counts = await page.evaluate(async (image) => {
    const { prototype } = OffscreenCanvasRenderingContext2D;
    const { getImageData } = prototype;
    let reads = 0;
    prototype.getImageData = function (...args) {
      reads++;
      return getImageData.apply(this, args);
    };
    const { loadSheet, overlaps, place } = hitmask;
    const { frames } = await loadSheet({ image, frameWidth: 1 });
    const tests = Array.from({ length: 1000 }, (_, at) => overlaps(place(frames[0]), place(frames[at % 2])));
    prototype.getImageData = getImageData;
    return { reads, hits: tests.filter(Boolean).length };
  }, `${url}a.png`);
  expect(counts).toEqual({ reads: 1, hits: 500 });
});

test.each(["zlib", "gzip"])("a TMX map with %s data loads", async (how) => {
  const map = mapXml(mapOf({ ...encode([1, 1 + H], how), width: 2 }));
  const url = await served({ "a.tmx": map, "tiles.png": pngOf("#../.../...") });
  const text = await page.evaluate(async (map) => {
    const [{ mask }] = await hitmask.loadTileLayer({ map, layer: "Ground" });
    return hitmask.maskToText(mask);
  }, `${url}a.tmx`);
  expect(text).toBe("#....#\n......\n......");
});
