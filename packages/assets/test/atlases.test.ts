import fc from "fast-check";
import { loadImage, loadSheet, parseAtlas } from "hitmask/assets";
import { sheetFromRegions } from "hitmask/core";
import { describe, expect, test } from "vitest";
import { pixelsOf, solidPixels } from "./support/maps";
import { FORMATS, pack } from "./support/packer";
import { anyPicture, picturesOf, pngOf } from "./support/pictures";

const load = (atlas, picture, options) =>
  loadSheet({ atlas: typeof atlas === "string" ? new Blob([atlas]) : atlas, image: pngOf(picture), ...options });
const originsOf = (sheet) => sheet.frames.map(({ originX, originY }) => [originX, originY]);
const animationsOf = (atlas) => Object.fromEntries(parseAtlas(atlas).animations);
const PIVOT = { originX: 0.25, originY: 0.25 };
const rect = (x, y, w, h) => ({ x, y, w, h });

test.each(Object.keys(FORMATS))("%s: trimmed and turned sprites come back as they were drawn", async (format) => {
  const side = fc.integer({ min: 1, max: 7 });
  const sprite = fc.record({
    name: fc.stringMatching(/^[a-c0-9]{1,3}$/),
    rows: fc.tuple(side, side).chain((size) => anyPicture(...size)),
    trim: fc.array(fc.nat(35), { minLength: 4, maxLength: 4 }),
    turn: fc.constantFrom(...FORMATS[format].turns),
  });
  const sprites = fc.uniqueArray(sprite, { minLength: 1, selector: ({ name }) => name });
  const comesBack = fc.asyncProperty(sprites.map(pack), async ({ page, frames }) => {
    const sheet = await load(FORMATS[format].write(frames), page);
    expect(picturesOf(sheet)).toEqual(frames.map(({ picture }) => picture));
    expect(sheet.regions.map(({ name }) => name)).toEqual(frames.map(({ name }) => name));
  });
  await fc.assert(comesBack, { numRuns: 50 });
});

test.each(Object.keys(FORMATS))("%s: pixels that overhang their frame lie where they are drawn", async (format) => {
  const shift = fc.integer({ min: -6, max: 6 });
  const scene = fc.record({
    rows: anyPicture(3, 2),
    turn: fc.constantFrom(...FORMATS[format].turns),
    left: shift,
    top: shift,
    origin: fc.constantFrom({}, { originX: 0, originY: 1 }),
  });
  const liesRight = fc.asyncProperty(scene, async ({ rows, turn, left, top, origin }) => {
    const { page, frames } = pack([{ name: "a", rows, trim: [0, 0, 0, 0], turn }]);
    const text = FORMATS[format].write([{ ...frames[0], left, top, bottom: 2 - top, fullW: 4, fullH: 4 }]);
    const [mask] = (await load(text.replaceAll('"--', '"'), page, origin)).frames;
    const x = -Math.round(1e6 * mask.originX * mask.width) / 1e6;
    const y = -Math.round(1e6 * mask.originY * mask.height) / 1e6;
    // The Aseprite sample has a pivot at (1, 1).
    const { originX, originY } = { originX: 0.5, originY: 0.5, ...(format === "aseprite" && PIVOT), ...origin };
    expect(solidPixels([{ mask, x, y }])).toEqual(pixelsOf(rows.join("/"), left - 4 * originX, top - 4 * originY));
  });
  await fc.assert(liesRight, { numRuns: 30 });
});

describe("TexturePacker", () => {
  const frame = rect(0, 0, 2, 1);

  test("a turned frame is stored clockwise", async () => {
    const sheet = await load({ frames: [{ frame: rect(0, 0, 3, 2), rotated: true }] }, ".#/.#/..");
    expect(picturesOf(sheet)).toEqual(["##./..."]);
  });

  test("an anchor beats a pivot, and an option beats both", async () => {
    const pivot = { x: 0, y: 1 };
    const atlas = { frames: [{ frame }, { frame, pivot }, { frame, pivot, anchor: { x: 0.25, y: 0 } }] };
    expect(originsOf(await load(atlas, "##")).join(" ")).toBe("0.5,0.5 0,1 0.25,0");
    expect(originsOf(await load(atlas, "##", { originX: 1 })).join(" ")).toBe("1,0.5 1,1 1,0");
  });

  test("frames may share a rectangle, or be empty", async () => {
    const empty = { frame: rect(0, 0, 0, 0), spriteSourceSize: rect(9, 9, 0, 0), sourceSize: { w: 2, h: 1 } };
    expect(picturesOf(await load({ frames: [{ frame }, { frame }, empty] }, ".#"))).toEqual([".#", ".#", ".."]);
  });

  test("a frame that is marked as untrimmed has no offset", async () => {
    const frames = [{ frame, trimmed: false, spriteSourceSize: rect(7, 7, 2, 1) }];
    expect(picturesOf(await load({ frames }, ".#"))).toEqual([".#"]);
  });

  test("an animation that goes on in another pack is left out, and one with a wrong name is refused", () => {
    const atlas = { frames: { a: { frame }, b: { frame } }, animations: { near: ["b", "a"], far: ["a", "c"] } };
    expect(animationsOf({ ...atlas, meta: { related_multi_packs: ["next.json"] } })).toEqual({ near: [1, 0] });
    expect(() => parseAtlas(atlas)).toThrow('The animation "far" has the frame "c", which the atlas lacks.');
  });

  test("in a multi-atlas, the first of two equal names wins", async () => {
    const textures = ["0.png", "1.png"].map((image) => ({ image, frames: [{ filename: "a", frame }] }));
    const sheet = await loadSheet({ atlas: { textures }, image: [pngOf("#."), pngOf(".#")] });
    expect(picturesOf(sheet)).toEqual(["#.", ".#"]);
    expect(sheet.indexOf("a")).toBe(0);
  });
});

describe("Aseprite", () => {
  const framesNamed = (names) => names.map((filename) => ({ filename, frame: rect(0, 0, 4, 2), duration: 100 }));
  const tagged = (names, ...tags) => {
    const frameTags = tags.map(([name, from, to, direction]) => ({ name, from, to, direction }));
    return animationsOf({ frames: framesNamed(names), meta: { frameTags } });
  };

  test("inner padding is no part of the frame", async () => {
    const padded = { frame: rect(0, 0, 4, 3), duration: 100 };
    const frames = [
      { ...padded, trimmed: true, spriteSourceSize: rect(1, 1, 2, 1), sourceSize: { w: 3, h: 2 } },
      { ...padded, trimmed: false, spriteSourceSize: rect(0, 0, 2, 1), sourceSize: { w: 2, h: 1 } },
    ];
    expect(picturesOf(await load({ frames }, "..../.#../...."))).toEqual([".../.#.", "#."]);
  });

  test("a tag plays in its direction", () => {
    const directions = ["forward", "reverse", "pingpong", "pingpong_reverse"];
    expect(tagged(["a 0", "a 1", "a 2", "a 3"], ...directions.map((name) => [name, 1, 3, name]))).toEqual({
      forward: [1, 2, 3],
      reverse: [3, 2, 1],
      pingpong: [1, 2, 3, 2],
      pingpong_reverse: [3, 2, 1, 2],
    });
  });

  test("positions restart with each sprite of an export", () => {
    const names = ["bird 0.ase", "bird 1.ase", "frog 0.ase", "frog 1.ase", "frog 2.ase"];
    const animations = tagged(names, ["fly", 0, 1], ["sit", 0, 0], ["hop", 1, 2]);
    expect(animations).toEqual({ fly: [0, 1], sit: [2], hop: [3, 4] });
  });

  test("tags whose sprite cannot be told, or whose frames were not exported, are left out", () => {
    expect(tagged(["a 0", "b 0", "b 1", "c 0"], ["x", 1, 1], ["y", 0, 0])).toEqual({});
    expect(tagged(["a 0", "a 1"], ["x", 0, 1], ["y", 2, 3])).toEqual({ x: [0, 1] });
  });

  const numbered = (title, ...numbers) => numbers.map((number) => `${title} ${number}.aseprite`);
  const [IDLE, WALK] = [
    ["idle", 0, 1],
    ["walk", 2, 3],
  ];
  const [coin, hero] = [numbered("coin", 0, 1), numbered("hero", 0, 1, 2, 3)];

  // biome-ignore format: a table
  test.each([
    ["split by tags, past an untagged frame", [...numbered("a #x", 0, 1), ...numbered("a #y", 0)], [["x", 1, 2], ["y", 3, 3]], { x: [0, 1], y: [2] }],
    ["of one tag alone", numbered("hero #walk", 0, 1), [IDLE, WALK], { walk: [0, 1] }],
    ["of a range of frames", numbered("hero", 2, 3), [IDLE, WALK], { walk: [0, 1] }],
    ["without its empty frames", numbered("hero", 0, 2, 3), [IDLE, WALK], { idle: [0], walk: [1, 2] }],
    ["with a tag that is all empty", coin, [["gone", 0, -1], IDLE], { idle: [0, 1] }],
    ["named by nested tags", ["a_all_0", "a_hit_0", "a_all_2"], [["all", 0, 2], ["hit", 1, 1]], { all: [0, 1, 2], hit: [1] }],
    ["of a sprite named like its tag", numbered("walk", 0, 1, 2, 3), [IDLE, WALK], { idle: [0, 1], walk: [2, 3] }],
    ["split by layers", [...numbered("a (Arm)", 0, 1), ...numbered("a (Leg)", 0, 1)], [IDLE], { idle: [0, 1] }],
    ["with an untagged sprite that is too short", [...coin, ...hero], [IDLE, WALK], { idle: [2, 3], walk: [4, 5] }],
    ["with an untagged sprite that is not", [...coin, ...hero], [IDLE], {}],
    ["of two tagged sprites and a third", [...coin, ...hero, "rock.aseprite"], [IDLE, ["hop", 0, 1]], {}],
  ])("in an export %s, no tag gets another's frames", (_, names, tags, expected) => {
    expect(tagged(names, ...tags)).toEqual(expected);
  });

  test("among sprites of several sizes, a slice counts only where it fits one of them", () => {
    const frames = [2, 8].map((side) => ({ frame: rect(0, 0, side, side), duration: 100 }));
    const originsWith = (bounds) => {
      const slices = [{ keys: [{ frame: 0, bounds, pivot: { x: 2, y: 2 } }] }];
      return parseAtlas({ frames, meta: { slices } }).regions.map(({ originX }) => originX);
    };
    expect(originsWith(rect(0, 0, 8, 8))).toEqual([undefined, 0.25]);
    expect(originsWith(rect(0, 0, 2, 2))).toEqual([undefined, undefined]);
  });

  test("a slice's pivot holds from its key to the next", async () => {
    const key = (frame, x) => ({ frame, bounds: rect(1, 1, 2, 1), pivot: { x, y: 1 } });
    const slices = [{ keys: [{ frame: 0, bounds: rect(0, 0, 1, 1) }] }, { keys: [key(1, 0), key(3, 2)] }];
    const sheet = await load({ frames: framesNamed(["a", "b", "c", "d"]), meta: { slices } }, "####/####");
    expect(originsOf(sheet).join(" ")).toBe("0.5,0.5 0.25,1 0.25,1 0.75,1");
  });
});

describe("Starling", () => {
  const xml = (...frames) => `<TextureAtlas>${frames.map((frame) => `<SubTexture ${frame}/>`).join("")}</TextureAtlas>`;

  test("numbers may be fractional, -0 or absent, and a frame size of 0 does not count", async () => {
    const atlas = xml('x="-0" width="2.0" height="0.9" frameX="-5" frameWidth="0" frameHeight="0"');
    expect(picturesOf(await load(atlas, ".#"))).toEqual([".#"]);
  });

  test("names with one stem share a pivot and make an animation", async () => {
    const named = (name, more = "") => `name="${name}" width="4" height="2" ${more}`;
    const atlas = xml(named("run10", 'pivotX="1" pivotY="2"'), named("jump0"), named("run9"), named("logo"));
    expect(originsOf(await load(atlas, "####/####")).join(" ")).toBe("0.25,1 0.5,0.5 0.25,1 0.5,0.5");
    expect(animationsOf(atlas)).toEqual({ run: [2, 0], jump: [1] });
  });

  test("Sparrow v1 writes w and h, and a file with no size at all is refused", async () => {
    expect(picturesOf(await load(xml('x="1" w="2" h="1"', 'name="blank"'), ".#."))).toEqual(["#.", ""]);
    expect(() => parseAtlas(xml('name="a" x="0" Width="2" Height="1"'))).toThrow('Frame "a": width is missing');
  });

  test("an encoding that the XML declares is no matter while its bytes are UTF-8", () => {
    const declared = (name) =>
      Buffer.from(`<?xml version="1.0" encoding="Shift_JIS"?>${xml(`name="${name}"`)}`, "latin1");
    expect(parseAtlas(declared("ship")).regions[0].name).toBe("ship");
    expect(() => parseAtlas(declared("\x91\x44"))).toThrow("Save the file as UTF-8.");
  });

  test("TexturePacker's generic XML is refused by name", () => {
    expect(() => parseAtlas('<TextureAtlas><sprite n="a" w="1" h="1"/></TextureAtlas>')).toThrow("generic XML");
  });

  test("an ampersand may be escaped or bare", () => {
    expect(parseAtlas(xml('name="a &amp; b & &#233;"')).regions[0].name).toBe("a & b & é");
  });

  test.each([
    ["an outside entity", '<!ENTITY e SYSTEM "other.txt">'],
    ["an entity made of entities", '<!ENTITY d "ha"><!ENTITY e "&d;&d;&d;">'],
  ])("%s is not expanded", (_, entities) => {
    const atlas = `<!DOCTYPE TextureAtlas [${entities}]>${xml('name="&e;"')}`;
    expect(() => parseAtlas(atlas)).toThrow(/entity isn't defined: &e;/);
  });
});

describe("libGDX and Spine", () => {
  test.each([
    ["true", "../#./##"],
    ["90", "../#./##"],
    ["180", "..#/.##"],
    ["270", "##/.#/.."],
  ])("rotate: %s is that far anticlockwise", async (rotate, stored) => {
    expect(picturesOf(await load(`a.png\nsize:3,3\nhook\nbounds:0,0,3,2\nrotate:${rotate}`, stored))).toEqual([
      "##./#..",
    ]);
  });

  test("indices name the steps of an animation across pages, and unknown keys are skipped", () => {
    const text = "a.png\nwalk\nbounds:0,0,1,1\nindex:7\nsplit:1,1,1,1\n\nb.png\nwalk\nindex:2\nbounds:0,0,1,1";
    const { images, regions } = parseAtlas(text);
    expect(images).toEqual(["a.png", "b.png"]);
    expect(regions.map(({ name, page }) => `${name} on ${page}`)).toEqual(["walk_7 on 0", "walk_2 on 1"]);
    expect(animationsOf(text)).toEqual({ walk: [1, 0] });
  });
});

describe("grids", () => {
  test("the margin is taken once", async () => {
    const image = pngOf("######/##.#.#");
    const sheet = await loadSheet({ image, frameWidth: 2, frameHeight: 1, margin: 1, spacing: 1 });
    expect(picturesOf(sheet)).toEqual(["#.", ".#"]);
  });

  test("a size that is left out reaches to the edge", async () => {
    const image = pngOf("#..#/.##.");
    expect(picturesOf(await loadSheet({ image }))).toEqual(["#..#/.##."]);
    expect(picturesOf(await loadSheet({ image, frameWidth: 2 }))).toEqual(["#./.#", ".#/#."]);
  });

  test("the threshold and the colour key apply", async () => {
    const sheet = await loadSheet({ image: pngOf("#om."), alphaThreshold: 100, colorKey: 0xff00ff });
    expect(picturesOf(sheet)).toEqual(["#..."]);
  });
});

test("a polygon-packed frame holds none of the neighbours in its rectangle", async () => {
  const triangles = [[0, 1, 2]];
  const frame = { x: 1, y: 0, w: 4, h: 4 };
  const frames = {
    upper: {
      frame,
      triangles,
      verticesUV: [
        [1, 0],
        [5, 0],
        [1, 4],
      ],
    },
    lower: {
      frame,
      triangles,
      verticesUV: [
        [5, 0],
        [5, 4],
        [1, 4],
      ],
      rotated: true,
    },
  };
  const image = await loadImage(pngOf(".##../.#.../....#/..###"));
  const pictures = ["##../#.../..../....", "..##/...#/...#/...."];
  expect(picturesOf(await loadSheet({ atlas: { frames }, image }))).toEqual(pictures);
  expect(picturesOf(sheetFromRegions(image, parseAtlas({ frames }).regions))).toEqual(pictures);
});
