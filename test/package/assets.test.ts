// The installed loaders at work: from files in Node, and from a page that Vite has built.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { build, createLogger, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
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

const IMPORTS = `import { loadSheet } from "hitmask/assets"; import { maskToText } from "hitmask/core";`;
const REQUIRES = `const { loadSheet } = require("hitmask/assets"), { maskToText } = require("hitmask/core");`;
const loading = (path) => `loadSheet({ atlas: "${path}" }).then(({ frames }) => frames.map(maskToText).join(" "))`;

test.each([
  ["load.mjs", IMPORTS],
  ["load.cjs", REQUIRES],
])("%s loads a sheet in Node", (file, imports) => {
  project.write(file, `${imports} ${loading("public/sheet.xml")}.then(console.log);`);
  expect(project.run("node", file)).toBe(expected);
});

test("importing core loads no other file", () => {
  project.write("core.cjs", `require("hitmask/core"); console.log(Object.keys(require.cache).length);`);
  expect(project.run("node", "--no-experimental-require-module", "core.cjs")).toBe("2");
});

test("a Vite build has no warning and no Node code, and loads a sheet in Chromium", async () => {
  project.write("index.html", `<script type="module" src="main.js"></script>`);
  project.write("main.js", `${IMPORTS} globalThis.loaded = ${loading("sheet.xml")};`);
  const customLogger = createLogger("warn");
  const config = { root: project.root, configFile: false, customLogger, preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  expect(customLogger.hasWarned).toBe(false);
  const [script] = readdirSync(join(project.root, "dist/assets"));
  expect(project.read(`dist/assets/${script}`)).not.toMatch(
    /["'`]node:|\bBuffer\b|\bprocess\.|checkCRC|browser-external/,
  );

  const server = await preview(config);
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  await tab.goto(server.resolvedUrls.local[0]);
  expect(await tab.evaluate("loaded")).toBe(expected);
});
