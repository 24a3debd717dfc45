// The recipes of examples/renderers against the real renderers, each of which loads the atlas for itself.
import fc from "fast-check";
import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import "../../../test/support/seed";
import { serverWith } from "./support/files";
import { FORMATS, pack } from "./support/packer";
import { pngOf } from "./support/pictures";

const open = useBrowser(new URL("pages", import.meta.url));

const SHOTS = 200;
const FRAMES = 8;

/** No turn or flip maps this onto itself. */
const FLAG = [".......", ".#####.", ".#..#..", ".###...", ".#.....", "......."]
  .flatMap((row) => Array(4).fill(row))
  .map((row) => row.replace(/./g, "$&$&$&$&"));

function atlasWith(turns, scale) {
  const spriteAt = (_, at) => ({
    name: `flag-${at}`,
    rows: FLAG,
    trim: at < 2 ? [0, 0, 0, 0] : [2 * at, 9 - at, 3, at],
    turn: turns[at % turns.length],
    pivot: at % 3 === 0 ? { x: 0.2, y: 0.9 } : undefined,
  });
  // The gaps are clear, since a GPU samples a little beyond a frame's rectangle.
  const { page, frames } = pack(Array.from({ length: FRAMES }, spriteAt), ".");
  const json = JSON.parse(FORMATS.hash.write(frames));
  return { "sheet.json": { ...json, meta: { ...json.meta, scale } }, "sheet.png": pngOf(page) };
}

const between = (min, max) => fc.noBias(fc.nat(9973)).map((step) => min + ((max - min) * step) / 9973);
const signed = (min, max) => fc.tuple(between(min, max), fc.constantFrom(1, -1)).map(([size, sign]) => size * sign);
const transform = (place, scale) => ({ x: place, y: place, rotation: between(-7, 7), scaleX: scale, scaleY: scale });
const shot = fc.record({
  ...transform(between(-15, 15), signed(0.8, 2)),
  parent: fc.record(transform(between(120, 136), signed(0.8, 1.3))),
  frame: fc.nat(FRAMES - 1),
  flipX: fc.boolean(),
  flipY: fc.boolean(),
  origin: fc.option(fc.record({ x: between(0, 1), y: between(0, 1) }), { freq: 3 }),
});

test.for([
  ["Canvas 2D", 1, [0, 90]],
  ["PixiJS 8", 1, [0, 90]],
  ["PixiJS 8", 2, [0, 90]],
  ["Phaser 3", 1, [0]],
  ["Phaser 4", 2, [0]],
])("%s draws each sprite of a sheet at scale %d on its collider", async ([renderer, scale, turns], { annotate }) => {
  const { url } = await serverWith(atlasWith(turns, scale), { cors: true });
  const page = await open();
  const shots = fc.sample(shot, SHOTS);
  const tallies = await page.evaluate((args) => hitmask.compareWithRenderer(...args), [renderer, url, shots]);

  const agreement = ({ covered, wrong }) => 1 - wrong / covered;
  const worst = (kind) => Math.min(...tallies.map((tally) => agreement(tally[kind])));
  const sum = (key) => tallies.reduce((total, { all }) => total + all[key], 0);
  const overall = agreement({ covered: sum("covered"), wrong: sum("wrong") });
  await annotate(`worst sprite away from edges ${worst("awayFromEdges")}; all pixels of all sprites ${overall}`);
  expect(worst("awayFromEdges")).toBeGreaterThanOrEqual(0.99);
  expect(overall).toBeGreaterThan(0.98);
});
