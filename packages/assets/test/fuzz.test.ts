// Damaged files give a result or one of our own errors, and large ones take time in proportion.
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { loadImage, loadSheet, loadTileLayer, parseAtlas } from "hitmask/assets";
import { expect, test } from "vitest";
import { folderWith } from "./support/files";
import { ENCODINGS, encode, H, mapOf, mapXml } from "./support/maps";
import { FORMATS, sample } from "./support/packer";
import { pngOf, rawPng } from "./support/pictures";

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const WORDS = [
  "",
  "-1",
  "0",
  "0.5",
  "4097",
  "1e99",
  "null",
  "true",
  "[]",
  "{}",
  '""',
  "[null]",
  "__proto__",
  "\n",
  ":",
];

/** Swaps some of a text's words, numbers and strings for others, or cuts it short. */
function damagedText(text) {
  const tokens = text.match(/"[^"\n]*"|[\w.-]+|\s+|./g);
  const word = fc.constantFrom(...WORDS);
  const token = fc.oneof(word, fc.constantFrom(...tokens), word.map(JSON.stringify), fc.string({ unit: "binary" }));
  const places = tokens.flatMap((token, at) => (/\w/.test(token) ? [at] : []));
  const edits = fc.array(fc.tuple(fc.constantFrom(...places), token), { minLength: 1, maxLength: 3 });
  const edited = edits.map((edits) => Object.assign([...tokens], Object.fromEntries(edits)).join(""));
  const cut = fc.nat(text.length).map((length) => text.slice(0, length));
  return fc.oneof({ arbitrary: edited, weight: 9 }, cut);
}

/** Replaces a value at any depth with any JSON. */
function damagedJson(json) {
  const replace = (value, [step, ...path], replacement) => {
    const keys = typeof value === "object" && value !== null ? Object.keys(value) : [];
    if (step === undefined || keys.length === 0) return replacement;
    const key = keys[step % keys.length];
    return Object.assign(structuredClone(value), { [key]: replace(value[key], path, replacement) });
  };
  const edit = fc.tuple(fc.array(fc.nat(99), { minLength: 1, maxLength: 7 }), fc.jsonValue({ maxDepth: 2 }));
  return edit.map(([path, replacement]) => JSON.stringify(replace(json, path, replacement)));
}

const damaged = (text) => fc.oneof(damagedText(text), ...(text[0] === "{" ? [damagedJson(JSON.parse(text))] : []));

/** Our messages are sentences. Those of the engine's own errors, such as "x is not iterable", have no full stop. */
async function expectSurvival(inputs, load) {
  const outcomes = new Set();
  const survives = fc.asyncProperty(inputs, async (input) => {
    const error = await load(input).then(
      () => undefined,
      (error) => error,
    );
    outcomes.add(error ? "error" : "result");
    if (error) expect(error.message).toMatch(/\.$/);
    if (error) expect(error.message).not.toMatch(/Cannot read prop|is not a function|call stack|\[object/);
  });
  await fc.assert(survives, { numRuns: RUNS });
  expect(outcomes).toEqual(new Set(["error", "result"]));
}

test.each(Object.keys(FORMATS))("a damaged %s atlas", async (format) => {
  const { page, text } = sample(format, ["a1", "a2"]);
  const path = folderWith({ "sheet.png": pngOf(page) });
  await expectSurvival(damaged(text), (input) => {
    writeFileSync(path("sheet.txt"), input);
    return loadSheet({ atlas: path("sheet.txt") });
  });
});

test.each([
  ["JSON", JSON.stringify],
  ["TMX", mapXml],
])("a damaged %s map", async (_, write) => {
  const path = folderWith({ "tiles.png": pngOf("##./.../..#") });
  const tileset = { margin: 0, transparentcolor: "#ff00ff", tileoffset: { x: 1, y: 1 } };
  const maps = ENCODINGS.map((how) =>
    write(mapOf({ ...encode([1, 0, 1 + H], how), width: 3, offsetx: 2 }, { tileset })),
  );
  await expectSurvival(fc.oneof(...maps.map(damaged)), (input) => {
    writeFileSync(path("map"), input);
    return loadTileLayer({ map: path("map"), layer: "Ground" });
  });
});

test("a damaged PNG", async () => {
  const png = pngOf("#./.#");
  const edits = fc.dictionary(fc.nat(png.length - 1).map(String), fc.nat(255), { maxKeys: 3 });
  const header = fc.record({
    width: fc.nat(4),
    height: fc.nat(4),
    depth: fc.constantFrom(1, 2, 4, 8, 16),
    colorType: fc.nat(6),
    interlace: fc.nat(1),
    rows: fc.array(fc.nat(5), { maxLength: 80, size: "max" }),
  });
  const edited = edits.map((bytes) => Object.assign(Uint8Array.from(png), bytes));
  await expectSurvival(fc.oneof(edited, header.map(rawPng)), loadImage);
});

test.each(Object.keys(FORMATS))("%s: ten times the frames take about ten times as long", (format) => {
  const timeFor = (count) => {
    const { text } = sample(
      format,
      Array.from({ length: count }, (_, at) => `run${at % 7}-${at}`),
    );
    const times = Array.from({ length: 3 }, () => {
      const start = process.cpuUsage();
      parseAtlas(text);
      return process.cpuUsage(start).user;
    });
    return Math.min(...times);
  };
  // Work that grew with the square would take a hundred times as long.
  expect(timeFor(10_000) / Math.max(timeFor(1000), 4000)).toBeLessThan(35);
});
