// The installed loaders at work: from files in Node, and from a page that Vite has built.
import { PNG } from "pngjs";
import { build, createLogger, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { encode, mapOf, ZSTD } from "../../packages/assets/test/support/maps";
import { launchChromium } from "../support/browser";
import { checkout, createProject, readCheckout } from "./project";

const atlas = `<TextureAtlas imagePath="sheet.png">
  <SubTexture name="upright" width="2" height="3"/>
  <SubTexture name="turned" width="2" height="3" rotated="true"/>
</TextureAtlas>`;
const data = Buffer.from([...".#.#.."].flatMap((pixel) => [0, 0, 0, pixel === "#" ? 255 : 0]));
const expected = ".#\n.#\n.. ##.\n...";
const project = createProject();

beforeAll(() => {
  const tarball = `hitmask-${JSON.parse(readCheckout("package.json")).version}.tgz`;
  project.write("package.json", JSON.stringify({ private: true }));
  project.run("npm", "pack", "--ignore-scripts", checkout);
  project.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
  project.write("public/sheet.xml", atlas);
  project.write("public/sheet.png", PNG.sync.write({ width: 2, height: 3, data }));
});
afterAll(project.remove);

const IMPORTS = `import { loadSheet, loadTileLayer } from "hitmask/assets"; import { maskToText } from "hitmask/core";`;
const REQUIRES = `const { loadSheet, loadTileLayer } = require("hitmask/assets"), { maskToText } = require("hitmask/core");`;
const loading = (path) => `loadSheet({ atlas: "${path}" }).then(({ frames }) => frames.map(maskToText).join(" "))`;
const loadingLayer = (layer) => {
  const map = mapOf({ width: 8, height: 4, ...layer }, { tilewidth: 1, tileheight: 1 });
  return `loadTileLayer(${JSON.stringify({ map, layer: "Ground", solid: "cells" })}).then(([{ mask }]) => maskToText(mask))`;
};
const loadingZlib = loadingLayer(
  encode(
    [...ZSTD.picture.replaceAll("/", "")].map((cell) => +(cell === "#")),
    "zlib",
  ),
);
const loadingZstd = loadingLayer({ encoding: "base64", compression: "zstd", data: ZSTD.data });
const expectedLayer = ZSTD.picture.replaceAll("/", "\n");

test.each([
  ["load.mjs", IMPORTS],
  ["load.cjs", REQUIRES],
])("%s loads a sheet and a zstd map in Node", (file, imports) => {
  project.write(
    file,
    `${imports} ${loading("public/sheet.xml")}.then(console.log).then(() => ${loadingZstd}).then(console.log);`,
  );
  expect(project.run("node", file)).toBe(`${expected}\n${expectedLayer}`);
});

test("without WebAssembly, a zlib map loads, and a zstd map says what to do", () => {
  const loadBoth = `${loadingZlib}.then(console.log).then(() => ${loadingZstd})`;
  project.write(
    "bare.mjs",
    `${IMPORTS} delete globalThis.WebAssembly; ${loadBoth}.catch((error) => console.log(error.message));`,
  );
  expect(project.run("node", "bare.mjs")).toMatch(/^[#.\n]{36}The map: The zstd decoder did not start.*Format to zlib/);
});

test("importing core loads no other file", () => {
  project.write("core.cjs", `require("hitmask/core"); console.log(Object.keys(require.cache).length);`);
  expect(project.run("node", "--no-experimental-require-module", "core.cjs")).toBe("2");
});

test("a Vite build has no warning and no Node code, and fetches the zstd decoder only for a zstd map", async () => {
  project.write("index.html", `<script type="module" src="main.js"></script>`);
  project.write(
    "main.js",
    `${IMPORTS} globalThis.loaded = Promise.all([${loading("sheet.xml")}, ${loadingZlib}]); globalThis.loadZstd = () => ${loadingZstd};`,
  );
  const customLogger = createLogger("warn");
  const config = { root: project.root, configFile: false, customLogger, preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  expect(customLogger.hasWarned).toBe(false);

  const server = await preview(config);
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  const scripts = [];
  tab.on("request", (request) => request.url().endsWith(".js") && scripts.push(new URL(request.url()).pathname));
  await tab.goto(server.resolvedUrls.local[0]);
  expect(await tab.evaluate("loaded")).toEqual([expected, expectedLayer]);
  expect(scripts).toHaveLength(1);
  expect(await tab.evaluate("loadZstd()")).toBe(expectedLayer);

  const [game, decoder] = scripts.map((path) => project.read(`dist${path}`));
  expect(decoder).toContain("ZSTD_decompress");
  expect(game).not.toMatch(/ZSTD_decompress|["'`]node:|\bBuffer\b|\bprocess\.|checkCRC|browser-external/);
});
