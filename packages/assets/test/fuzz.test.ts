// A damaged file is refused or gives sound masks, a harmless change gives the same masks, and large files take time
// in proportion. A load that hangs fails by the runner's time limit.
import { writeFileSync } from "node:fs";
import fc from "fast-check";
import { loadImage, loadSheet, loadTileLayer, parseAtlas } from "hitmask/assets";
import { countPixels, maskToText } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { folderWith } from "./support/files";
import { ENCODINGS, encode, H, mapOf, mapXml, solidPixels } from "./support/maps";
import { FORMATS, sample } from "./support/packer";
import { anyPicture, chunk, picturesOf, pngOf, rawPng } from "./support/pictures";

const RUNS = Number(process.env.FUZZ_RUNS ?? 300);
const HARMLESS_RUNS = Math.ceil(RUNS / 10);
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

/** Changes what no reader should mind: line endings, spaces at the ends of lines, a byte order mark, unknown fields. */
function harmless(text) {
  const name = fc.stringMatching(/^custom[a-z]{1,5}$/);
  const changes = fc.tuple(
    fc.constantFrom("", "\uFEFF"),
    fc.stringMatching(/^ {0,2}\r?\n$/),
    name,
    fc.jsonValue({ maxDepth: 2 }),
  );
  return changes.map(([mark, ending, name, value]) => {
    const extended = text
      .replace(/\{(?=\s*"(?:x|w|frame|type|firstgid)")/g, () => `{"${name}": ${JSON.stringify(value)}, `)
      .replace(/<\w+(?= )/g, `$& ${name}="1"`);
    return mark + extended.replaceAll("\n", ending);
  });
}

/** Each input is refused on purpose, or gives a result that `check` accepts. Both must happen. */
async function expectRefusedOrSound(inputs, load, check) {
  const outcomes = new Set();
  const property = fc.asyncProperty(inputs, async (input) => {
    const [{ status, value, reason }] = await Promise.allSettled([load(input)]);
    outcomes.add(status);
    if (status === "fulfilled") {
      check(value, input);
      return;
    }
    // Our messages are sentences. Those of a crash, such as "x is not iterable", have no full stop.
    expect(reason.message).toMatch(/\.$/);
    expect(reason.message).not.toMatch(/Cannot read prop|is not a function|call stack|\[object/);
  });
  await fc.assert(property, { numRuns: RUNS });
  expect(outcomes).toEqual(new Set(["fulfilled", "rejected"]));
}

const countSolid = (text) => text.split("#").length - 1;

/** The mask has a place, holds no pixel outside itself, and has no more than the files could give it. */
function expectSoundMask(mask, mostPixels) {
  expect([mask.originX, mask.originY].every(Number.isFinite)).toBe(true);
  expect(countPixels(mask)).toBeLessThanOrEqual(mostPixels);
  if (mask.width * mask.height < 100_000) expect(countPixels(mask)).toBe(countSolid(maskToText(mask)));
}

describe.each(Object.keys(FORMATS))("a %s atlas", (format) => {
  const { page, text, pictures } = sample(format, ["a1", "a2"]);
  function createLoader() {
    const path = folderWith({ "sheet.png": pngOf(page) });
    return (input) => {
      writeFileSync(path("sheet.txt"), input);
      return loadSheet({ atlas: path("sheet.txt") });
    };
  }

  test("that is damaged is refused, or gives sound masks", async () => {
    await expectRefusedOrSound(damaged(text), createLoader(), ({ frames }) => {
      for (const mask of frames) expectSoundMask(mask, countSolid(page.join("")));
    });
  });

  test("that is changed harmlessly gives the same masks", async () => {
    const load = createLoader();
    const property = fc.asyncProperty(harmless(text), async (input) => {
      expect(picturesOf(await load(input))).toEqual(pictures);
    });
    await fc.assert(property, { numRuns: HARMLESS_RUNS });
  });
});

describe.each([
  ["JSON", (map) => JSON.stringify(map)],
  ["TMX", mapXml],
])("a %s map", (_, write) => {
  const tileset = { margin: 0, transparentcolor: "#ff00ff", tileoffset: { x: 1, y: 1 } };
  const maps = ENCODINGS.map((how) =>
    write(mapOf({ ...encode([1, 0, 1 + H], how), width: 3, offsetx: 2 }, { tileset })),
  );
  function createLoader() {
    const path = folderWith({ "tiles.png": pngOf("##./.../..#") });
    return (input) => {
      writeFileSync(path("map"), input);
      return loadTileLayer({ map: path("map"), layer: "Ground" });
    };
  }

  test("that is damaged is refused, or gives sound pieces", async () => {
    await expectRefusedOrSound(fc.oneof(...maps.map(damaged)), createLoader(), (pieces) => {
      for (const { mask, x, y } of pieces) {
        expect([x, y].every(Number.isFinite)).toBe(true);
        // Three cells, of a tile with three solid pixels.
        expectSoundMask(mask, 9);
      }
    });
  });

  test("that is changed harmlessly gives the same pixels", async () => {
    const load = createLoader();
    const property = fc.asyncProperty(fc.oneof(...maps.map(harmless)), async (input) => {
      expect(solidPixels(await load(input))).toEqual(["10,1", "11,1", "3,1", "4,1", "5,3", "9,3"]);
    });
    await fc.assert(property, { numRuns: HARMLESS_RUNS });
  });
});

const ROCK = { id: 0, properties: [{ name: "hard", type: "bool", value: true }] };
const SLOPE = { polygon: [0, 2, 4].map((x) => ({ x, y: x % 4 })) };
const OBJECTS = mapOf(
  { type: "objectgroup", objects: [{ gid: 1, x: 1, rotation: 30 }, { ellipse: true, width: 3, height: 2 }, SLOPE] },
  { tileset: { tiles: [ROCK] } },
);
const LDTK_LAYER = { __identifier: "Ground", __type: "Tiles", __gridSize: 3, __tilesetDefUid: 1 };
const LDTK = {
  defs: {
    tilesets: [{ uid: 1, relPath: "tiles.png", tileGridSize: 3, enumTags: [{ enumValueId: "A", tileIds: [0] }] }],
  },
  levels: [
    { identifier: "A", layerInstances: [{ ...LDTK_LAYER, gridTiles: [{ px: [3, 0], src: [0, 0], t: 0, f: 1 }] }] },
  ],
};

test.each([
  ["object layer in JSON", JSON.stringify(OBJECTS)],
  ["object layer in TMX", mapXml(OBJECTS)],
  ["LDtk project", JSON.stringify(LDTK)],
])("a damaged %s is refused, or gives sound pieces", async (_, text) => {
  const image = await loadImage(pngOf("##./.../..#"));
  const load = (input) =>
    loadTileLayer({ map: new Blob([input]), layer: "Ground", image: () => image, filter: Boolean });
  await expectRefusedOrSound(damaged(text), load, (pieces) => {
    for (const { mask, x, y } of pieces) {
      expect([x, y].every(Number.isFinite)).toBe(true);
      expectSoundMask(mask, 4096 * 4096);
    }
  });
});

test("a PNG with damaged bytes is refused, or gives the same pixels", async () => {
  const png = pngOf("#./.#");
  const original = await loadImage(png);
  const edits = fc.dictionary(fc.nat(png.length - 1).map(String), fc.nat(255), { maxKeys: 3 });
  const edited = edits.map((bytes) => Object.assign(Uint8Array.from(png), bytes));
  await expectRefusedOrSound(edited, loadImage, (image) => expect(image).toEqual(original));
});

test("a PNG with a chunk of notes gives the same pixels", async () => {
  const END_SIZE = 12;
  const property = fc.asyncProperty(anyPicture(3, 2), fc.uint8Array(), async (picture, notes) => {
    const png = pngOf(picture);
    const noted = Buffer.concat([png.subarray(0, -END_SIZE), chunk("noTe", notes), png.subarray(-END_SIZE)]);
    expect(await loadImage(noted)).toEqual(await loadImage(png));
  });
  await fc.assert(property, { numRuns: HARMLESS_RUNS });
});

test("a PNG with any header is refused, or gives an image of the size that it claims", async () => {
  const header = fc.record({
    width: fc.nat(4),
    height: fc.nat(4),
    depth: fc.constantFrom(1, 2, 4, 8, 16),
    colorType: fc.nat(6),
    interlace: fc.nat(1),
    rows: fc.array(fc.nat(5), { maxLength: 80, size: "max" }),
  });
  const sound = { width: 1, height: 1, rows: [0, 1, 2, 3, 4] };
  const load = (fields) => loadImage(rawPng(fields));
  await expectRefusedOrSound(
    fc.oneof({ arbitrary: header, weight: 9 }, fc.constant(sound)),
    load,
    (image, { width, height }) => {
      expect([image.width, image.height, image.data.length]).toEqual([width, height, 4 * width * height]);
    },
  );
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
