// A game for each engine, built by Vite in a new project that has installed the tarball, and played in Chromium.
import { realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { PNG } from "pngjs";
import { build, preview } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../support/browser";
import { checkout, createProject, readCheckout, tool } from "./project";

const LEVEL = [
  "...............#",
  "...............#",
  "...............#",
  "...............#",
  "...............#",
  "....../#########",
  "################",
];
const TILES = ".#/";
const SIDE = 8;

function pngOf(width, height, isSolid) {
  const pixel = (_, at) => [90, 200, 120, isSolid(at % width, Math.floor(at / width)) ? 255 : 0];
  return PNG.sync.write({ width, height, data: Buffer.from(Array.from({ length: width * height }, pixel).flat()) });
}

const inTile = (tile, x, y) => tile === "#" || (tile === "/" && (x % SIDE) + (y % SIDE) >= SIDE - 1);
const frameAt = (x, w, h) => ({ frame: { x, y: 0, w, h } });
/** The hero's body is the middle four columns of its frame, and its head nods. */
const ART = ["..####.. ........ #", "..####.. ..####.. .", ...Array(6).fill("..####.. ..####.. .")];
const [width, height] = [LEVEL[0].length, LEVEL.length];
const tileSize = { tilewidth: SIDE, tileheight: SIDE };
const tileset = { name: "tiles", firstgid: 1, image: "tiles.png", imagewidth: 16, imageheight: 8, columns: 2 };
const data = [...LEVEL.join("")].map((tile) => TILES.indexOf(tile));

const FILES = {
  "art.png": pngOf(ART[0].length, ART.length, (x, y) => ART[y][x] === "#"),
  "art.json": JSON.stringify({
    frames: { stand: frameAt(0, 8, 8), stride: frameAt(9, 8, 8), coin: frameAt(18, 1, 1) },
    meta: { image: "art.png", scale: 1 },
  }),
  "tiles.png": pngOf(2 * SIDE, SIDE, (x, y) => inTile(TILES[1 + (x >> 3)], x, y)),
  "level.png": pngOf(width * SIDE, height * SIDE, (x, y) => inTile(LEVEL[y >> 3][x >> 3], x, y)),
  "level.tmj": JSON.stringify({
    ...{ type: "map", orientation: "orthogonal", width, height, ...tileSize },
    tilesets: [{ ...tileset, ...tileSize, tilecount: 2, margin: 0, spacing: 0 }],
    layers: [{ id: 1, type: "tilelayer", name: "Ground", x: 0, y: 0, width, height, data, visible: true, opacity: 1 }],
  }),
};

const project = createProject();
let browser: Browser;

beforeAll(async () => {
  project.write("package.json", JSON.stringify({ private: true, type: "module" }));
  const tarball = project.run("npm", "pack", "--ignore-scripts", "--silent", checkout).split("\n").at(-1);
  project.run("npm", "install", "--prefer-offline", "--no-audit", "--no-fund", `./${tarball}`);
  for (const [name, content] of Object.entries(FILES)) project.write(`public/${name}`, content);
  project.write("shell.js", readCheckout("test/package/games/shell.js"));
  project.write("index.html", `<link rel="icon" href="data:,"><script type="module" src="game.js"></script>`);
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  project.remove();
});

/** The engines are large, so the project links to the workspace's copies. */
function useEngine(name, copy) {
  const link = join(project.root, "node_modules", name);
  rmSync(link, { force: true });
  symlinkSync(realpathSync(join(checkout, "packages/engines/node_modules", copy)), link, "junction");
}

test.each(["pixi", "phaser"])("the %s game gains pickups in five lines, and a walker in ten more at most", (game) => {
  const lines = readCheckout(`test/package/games/${game}.js`).split("\n");
  const added = (feature) => lines.filter((line) => line.endsWith(`// ${feature}`));
  expect(added("pickups").length).toBeLessThanOrEqual(5);
  expect(added("walker").length).toBeLessThanOrEqual(10);
  const rest = lines.filter((line) => !/\/\/ (pickups|walker)$/.test(line));
  expect(rest.filter((line) => /hitmask|\bsprites\b|\bfall\b/.test(line))).toEqual([]);
});

test.each([
  ["PixiJS 8", "pixi", "pixi.js", "pixi.js"],
  ["Phaser 3", "phaser", "phaser", "phaser3"],
  ["Phaser 4", "phaser", "phaser", "phaser"],
])("in %s, the hero lands, climbs a slope, stops at a wall and jumps for a coin", async (_, game, engine, copy) => {
  useEngine(engine, copy);
  project.write("game.js", readCheckout(`test/package/games/${game}.js`));
  const config = { root: project.root, configFile: false, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } };
  await build(config);
  const server = await preview(config);
  onTestFinished(() => server.close());
  const tab = await browser.newPage();
  onTestFinished(() => tab.close());
  const errors = [];
  tab.on("pageerror", (error) => errors.push(error.message));
  await tab.goto(server.resolvedUrls.local[0]);
  const reaches = (state) =>
    expect.poll(async () => errors[0] ?? tab.evaluate("globalThis.state"), { timeout: 30_000 }).toEqual(state);

  await reaches({ x: 12, y: 44, coins: [true, true, true, true] });
  await tab.keyboard.down("ArrowRight");
  await reaches({ x: 118, y: 36, coins: [true, false, false, true] });
  await tab.keyboard.down("Space");
  await tab.waitForFunction("state.y < 30");
  await tab.keyboard.up("Space");
  await reaches({ x: 118, y: 36, coins: [true, false, false, false] });
});

test("the engines' own sprites fit the adapters' types", () => {
  expect(project.run(tool("tsc"), "--project", join(checkout, "packages/engines/test/pages"))).toBe("");
});
