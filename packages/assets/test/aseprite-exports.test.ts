// Sprites go through a model of Aseprite's exporter, with every mix of its options, and must come back as drawn.
import fc from "fast-check";
import { loadSheet, parseAtlas } from "hitmask/assets";
import { expect, test } from "vitest";
import { picturesOf, pngOf } from "./support/pictures";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, at) => from + at);
const box = (x, y, w, h) => ({ x, y, w, h });

/** The frames that an export holds, under their default names. */
function samplesOf(sprite, { splitLayers, splitTags, onlyTag, ignoreEmpty, extension }) {
  const tags = onlyTag ? sprite.tags.slice(-1) : splitTags ? sprite.tags : [undefined];
  return tags.flatMap((tag) =>
    (splitLayers ? ["Body", "Arm 2"] : [undefined]).flatMap((layer, depth) => {
      const frames = tag ? range(tag.from, tag.to) : range(0, sprite.length - 1);
      const stem = `${sprite.title}${layer ? ` (${layer})` : ""}${tag ? ` #${tag.name}` : ""}`;
      const nameAt = (at) => `${stem}${frames.length > 1 ? ` ${at}` : ""}${extension}`;
      const all = frames.map((frame, at) => ({ filename: nameAt(at), frame, layer, tag }));
      return all.filter(({ frame }) => !(ignoreEmpty && sprite.empty[depth].includes(frame)));
    }),
  );
}

/** Each frame has a key of its own, whose pivot's x is the frame's number. */
function atlasOf(samples, frameTags, length, version = "1.3.15-x64") {
  const keys = range(0, length - 1).map((frame) => ({ frame, bounds: box(0, 0, 16, 16), pivot: { x: frame, y: 0 } }));
  const frames = samples.map(({ filename }) => ({ filename, frame: box(0, 0, 16, 16), duration: 100 }));
  return { frames, meta: { version, frameTags, slices: [{ name: "feet", keys }] } };
}

/** Tags follow each other, with untagged frames among them. Their names end in digits, as "hit 2" does. */
function anySprite(title, names) {
  const stretch = fc.record({ gap: fc.nat(1), length: fc.integer({ min: 1, max: 3 }) });
  const empty = fc.uniqueArray(fc.nat(12), { maxLength: 4 });
  return fc.tuple(fc.tuple(...names.map(() => stretch)), fc.nat(1), empty, empty).map(([stretches, tail, ...empty]) => {
    let end = 0;
    const tags = stretches.map(({ gap, length }, at) => {
      end += gap + length;
      return { name: names[at], from: end - length, to: end - 1 };
    });
    return { title, tags, length: end + tail, empty };
  });
}

const anyOptions = (extension) => {
  const flags = ["splitLayers", "splitTags", "onlyTag", "ignoreEmpty"].map((name) => [name, fc.boolean()]);
  return fc.record({ ...Object.fromEntries(flags), extension });
};

/** A tag's positions in the export: those of its first layer that has any. */
function expectedAnimations(samples, sprite, offset = 0) {
  const entries = sprite.tags.map(({ name, from, to }) => {
    const own = samples.filter(({ frame }) => frame >= from && frame <= to);
    const first = own.filter(({ layer }) => layer === own[0].layer);
    return [name, first.map((sample) => offset + samples.indexOf(sample))];
  });
  return Object.fromEntries(entries.filter(([, steps]) => steps.length > 0));
}

test("the tags and pivots of one sprite follow their frames through any export", () => {
  const sprites = fc.constantFrom("hero", "run", "hero 2").chain((title) => anySprite(title, ["run", "hit 7", "die1"]));
  const property = fc.property(sprites, anyOptions(fc.constantFrom(".aseprite", ".ase")), (sprite, options) => {
    const samples = samplesOf(sprite, options);
    fc.pre(samples.length > 0);
    const { regions, animations } = parseAtlas(atlasOf(samples, sprite.tags, sprite.length));
    expect(regions.map(({ originX }) => 16 * originX)).toEqual(samples.map(({ frame }) => frame));
    expect(Object.fromEntries(animations)).toEqual(expectedAnimations(samples, sprite));
  });
  fc.assert(property, { numRuns: 1000 });
});

test("so do those of two sprites", () => {
  const sprites = fc.tuple(anySprite("bird", ["fly", "dive", "land"]), anySprite("frog", ["sit", "hop2"]));
  const property = fc.property(sprites, anyOptions(fc.constant(".aseprite")), ([bird, frog], options) => {
    const [first, second] = [bird, frog].map((sprite) => samplesOf(sprite, options));
    fc.pre(first.length > 0 && second.length > 0);
    const samples = [...first, ...second];
    const { regions, animations } = parseAtlas(atlasOf(samples, [...bird.tags, ...frog.tags], 16));
    expect(regions.map(({ originX }) => 16 * originX)).toEqual(samples.map(({ frame }) => frame));
    const expected = { ...expectedAnimations(first, bird), ...expectedAnimations(second, frog, first.length) };
    expect(Object.fromEntries(animations)).toEqual(expected);
  });
  fc.assert(property, { numRuns: 500 });
});

const TAGS = [
  { name: "idle", from: 0, to: 2 },
  { name: "run", from: 3, to: 4 },
];

function read(names, tags, version) {
  const samples = names.split("|").map((filename) => ({ filename }));
  const { regions, animations } = parseAtlas(atlasOf(samples, tags, 6, version));
  return { own: regions.map(({ originX }) => 16 * originX), ...Object.fromEntries(animations) };
}

test.each([
  ["{frame}", "0|2|3|4"],
  ["{title} {frame}", "hero 0|hero 2|hero 3|hero 4"],
  ["{title}_{frame000}.png", "hero_000.png|hero_002.png|hero_003.png|hero_004.png"],
  ["{tag}:{frame}", "idle:0|idle:2|run:3|run:4"],
  ["{title}_{tag}_{tagframe}", "hero_idle_0|hero_idle_2|hero_run_0|hero_run_1"],
])("names of the form %s show which frame was left out", (_, names) => {
  expect(read(names, TAGS)).toEqual({ own: [0, 2, 3, 4], idle: [0, 1], run: [2, 3] });
});

test.each(["a1|a2|a3|a4|a5", "a1.ase|a2.ase|a3.ase|a4.ase|a5.ase", "a|b|c|d|e", "idle1|idle2|idle3|run1|run2"])(
  "names like %s go by position",
  (names) => {
    expect(read(names, TAGS)).toEqual({ own: [0, 1, 2, 3, 4], idle: [0, 1, 2], run: [3, 4] });
  },
);

test("before 1.2.35, tags gave positions in the export, but slices did not", () => {
  const moved = [
    { name: "idle", from: 0, to: 1 },
    { name: "run", from: 2, to: 3 },
  ];
  const expected = { own: [0, 2, 3, 4], idle: [0, 1], run: [2, 3] };
  const names = "a 0.ase|a 2.ase|a 3.ase|a 4.ase";
  for (const version of ["1.2.9", "1.2.34.1-x64", "1.3-beta7"]) expect(read(names, moved, version)).toEqual(expected);
  for (const version of ["1.2.35", "1.3-beta21", "1.x-dev"]) expect(read(names, TAGS, version)).toEqual(expected);
});

test("a sprite of one frame before a tagged one does not shift its tags", () => {
  const names = `rock.ase|${range(0, 4)
    .map((at) => `a ${at}.ase`)
    .join("|")}`;
  expect(read(names, TAGS)).toMatchObject({ idle: [1, 2, 3], run: [4, 5] });
});

test.each(["rock2.aseprite", "rock 2.aseprite"])(
  "the digit in %s, a sprite of one frame, is part of its title",
  (name) => {
    expect(read(name, [{ name: "idle", from: 0, to: 0 }])).toEqual({ own: [0], idle: [0] });
  },
);

test("a hash keeps every cell of a split grid, though all have one name", async () => {
  const cell = (x) => ({ frame: box(x, 0, 1, 1), spriteSourceSize: box(x, 0, 1, 1), sourceSize: { w: 1, h: 1 } });
  const entries = [0, 1, 2].map((x) => `"tiles.aseprite": ${JSON.stringify({ ...cell(x), duration: 100 })}`);
  const sheet = await loadSheet({ atlas: new Blob([`{"frames": {${entries}}}`]), image: pngOf("#.#") });
  expect(picturesOf(sheet)).toEqual(["#", "..", "..#"]);
  expect(sheet.regions.map(({ name }) => name)).toEqual(Array(3).fill("tiles.aseprite"));
});

test("`slice` picks the pivot, and a wrong one lists those that have a pivot", async () => {
  const slice = (name, pivot) => ({ name, keys: [{ frame: 0, bounds: box(1, 0, 2, 1), pivot }] });
  const slices = [slice("hitbox"), slice("hand", { x: 0, y: 0 }), slice("feet", { x: 2, y: 1 })];
  const atlas = { frames: [{ frame: box(0, 0, 4, 1) }], meta: { slices } };
  const load = async (options) => (await loadSheet({ atlas, image: pngOf("####"), ...options })).frames[0];
  expect(await load({})).toMatchObject({ originX: 0.25, originY: 0 });
  expect(await load({ slice: "feet" })).toMatchObject({ originX: 0.75, originY: 1 });
  expect(await load({ slice: "feet", originY: 0.5 })).toMatchObject({ originX: 0.75, originY: 0.5 });
  await expect(load({ slice: "hitbox" })).rejects.toThrow('Those with a pivot are "hand", "feet".');
  await expect(load({ slice: "feet", atlas: undefined })).rejects.toThrow("a slice in an Aseprite atlas");
  await expect(load({ slice: "feet", atlas: new Blob(["<TextureAtlas/>"]) })).rejects.toThrow("Leave out `slice`");
});
