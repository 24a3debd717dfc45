// The orders in which files reach the inspector, and the files that must not be put together.

import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { loadSheet } from "hitmask/assets";
import { encodeMask, maskToText } from "hitmask/core";
import { expect, test } from "vitest";
import { sharedPath, testWithData } from "../../../test/support/shared";
import { atlasOf, createOpener, pngOf } from "./support/inspector";

const image = (name = "a.png", rows = ["900999", "992999"]) => new File([pngOf(rows)], name);
const atlas = (name = "a.json", meta = {}, frames = ["hook"]) =>
  new File([atlasOf(frames, { width: 3, height: 2, columns: 2, ...meta })], name);
const TWO_PAGES = new File(
  ["art/One.png\nsize: 6,2\nfirst\nbounds: 0,0,3,2\n\ntwö.png\nsize: 1,1\nsecond\nbounds: 0,0,1,1\n"],
  "a.atlas",
);
const LICENCE = new File(["Use it as you like."], "LICENSE");
const pack = (own, other) =>
  atlas(`${own}.json`, { image: `${own}.png`, related_multi_packs: [`${other}.json`] }, [own]);
const pageOf = ({ source, region }) => source.pages[region.page];
const atlasFrames = ({ specimen }) => specimen.frames.filter(({ source }) => source.atlas);
const pagesOf = (outcome) => atlasFrames(outcome).map((frame) => pageOf(frame).file.name);
/** The name and the first row of each frame. */
const rowsOf = ({ specimen }) => specimen.frames.map(({ name, mask }) => `${name} ${maskToText(mask).split("\n")[0]}`);
/** Both name sheet.png, but the picture of the planes is called after its atlas. */
const shipsAndPlanes = (ships, planes) => [
  atlas(`${ships}sheet.json`, { image: "sheet.png" }, ["ship"]),
  image(`${ships}sheet.png`),
  atlas(`${planes}planes.json`, { image: "sheet.png" }, ["plane"]),
  image(`${planes}planes.png`),
];

test.each([
  ["an atlas", [atlas(), image()], ["hook a.png"]],
  ["a renamed atlas", [atlas("ships.json"), image("ships.png")], ["hook ships.png"]],
  [
    "two pages",
    [TWO_PAGES, image("one.png"), image("two\u0308.png", ["9"])],
    ["first one.png", "second two\u0308.png"],
  ],
  ["a pair of folders", shipsAndPlanes("s/", "p/"), ["plane p/planes.png", "ship s/sheet.png"]],
  ["a pair of atlases without their folders", shipsAndPlanes("", ""), ["plane planes.png", "ship sheet.png"]],
  ["a renamed picture", [atlas("a.json", { size: { w: 6, h: 2 } }), image("final.png")], ["hook final.png"]],
  ["a padded picture", [atlas("a.json", { size: { w: 3, h: 2 } }), image()], ["hook a.png"]],
  ["a multipack", [pack("p", "q"), pack("q", "p"), image("p.png"), image("q.png")], ["p p.png", "q q.png"]],
])("%s opens from its files in any order and any batches", (_, files, frames) => {
  const orders = fc.shuffledSubarray(files, { minLength: files.length });
  const cuts = fc.array(fc.boolean(), { minLength: files.length, maxLength: files.length });
  return fc.assert(
    fc.asyncProperty(orders, cuts, async (order, endsBatch) => {
      const open = createOpener();
      let batch = [];
      for (const [index, file] of order.slice(0, -1).entries()) {
        batch.push(file);
        if (!endsBatch[index]) continue;
        expect((await open(...batch)).problems).toEqual([]);
        batch = [];
      }
      const { specimen, notes, problems } = await open(...batch, order.at(-1), LICENCE);
      expect(specimen.frames.map((frame) => `${frame.name} ${pageOf(frame).file.name}`).sort()).toEqual(frames);
      expect([problems, notes.filter((note) => note.includes("needs"))]).toEqual([[], []]);
    }),
    { numRuns: 40 },
  );
});

test("it says which files are still needed", async () => {
  const open = createOpener();
  expect((await open(TWO_PAGES)).notes).toEqual(["a.atlas still needs art/One.png, twö.png."]);
  expect((await open(image("one.png"))).notes).toEqual([
    "Guessed one.png for a.atlas, which names art/One.png.",
    "a.atlas still needs twö.png.",
  ]);
  const half = await open(pack("p", "q"), image("p.png"));
  expect([pagesOf(half), half.notes]).toEqual([["p.png"], ["p.json still needs q.json."]]);
});

test("an atlas never takes another's picture, and states each guess", async () => {
  const open = createOpener();
  await open(image());
  expect((await open(atlas())).notes).toEqual(["Guessed a.png for a.json, which names a.png."]);
  const other = await open(atlas("other.json"));
  expect([pagesOf(other), other.notes]).toEqual([["a.png"], ["other.json still needs a.png."]]);
  expect((await createOpener()(...shipsAndPlanes("s/", "p/"))).notes).toEqual([
    "Guessed p/planes.png for p/planes.json, which names sheet.png.",
  ]);
});

test("a picture that is saved again replaces its page, or waits for its new atlas if its size has changed", async () => {
  const open = createOpener();
  await open(atlas("a.json", { size: { w: 6, h: 2 } }), image());
  for (const row of ["090999", "099999"]) await open(image("a.png", [row, row]));
  expect(rowsOf(await open(image("a.png", ["009999", "000999"])))).toEqual(["hook ..#"]);
  const second = await open(image("a.png", ["909", "999"]));
  expect([rowsOf(second), second.problems]).toEqual([["a.png #.#", "hook ..#"], []]);
  expect(rowsOf(await open(atlas("a.json", { size: { w: 3, h: 2 } })))).toEqual(["hook #.#"]);
});

test("an atlas that is saved again keeps a picture that it had guessed", async () => {
  const open = createOpener();
  await open(atlas(), image("final.png"));
  expect(rowsOf(await open(atlas("a.json", {}, ["new"])))).toEqual(["new #.."]);
});

test("two atlases that name one picture each get their own", async () => {
  const open = createOpener();
  await open(atlas("x.json", {}, ["x"]), image());
  await open(image("a.png", ["090999", "000999"]));
  expect(rowsOf(await open(atlas("y.json", {}, ["y"]))).sort()).toEqual(["x #..", "y .#."]);
});

test("each atlas of a folder takes the picture that its path leads to", async () => {
  const pictures = [image("2x/a.png"), image("1x/a.png"), image("art/a.png"), image("data/a.png")];
  const atlases = [atlas("1x/a.json"), atlas("2x/a.json"), atlas("data/a.json", { image: "..\\art\\a.png" })];
  expect(pagesOf(await createOpener()(...pictures, ...atlases))).toEqual(["1x/a.png", "2x/a.png", "art/a.png"]);
});

test("a batch hears nothing of the earlier ones", async () => {
  const open = createOpener();
  await open(TWO_PAGES, atlas("ships.json"), image("ships.png"), LICENCE);
  expect(await open(atlas("b.json", { image: "b.png" }), image("b.png"))).toMatchObject({ notes: [], problems: [] });
});

test.each([
  ["a.json", atlasOf(["f"], { width: 1, height: 1, columns: 1, size: { w: 3, h: 1 } })],
  ["a.json", '{"textures":[{"image":"a.png","size":{"w":3,"h":1},"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}]}]}'],
  [
    "a.xml",
    '<TextureAtlas imagePath="a.png" width="3" height="1"><SubTexture name="f" width="1" height="1"/></TextureAtlas>',
  ],
  ["a.atlas", "a.png\r\nsize: 3, 1\r\nf\r\nbounds: 0,0,1,1\r\n"],
])("%s takes a picture that is larger than it states, and says so (%#)", async (name, text) => {
  const outcome = await createOpener()(new File([text], name), image());
  expect([pagesOf(outcome), outcome.notes]).toEqual([["a.png"], [`a.png is 6×2, but ${name} was made for 3×1.`]]);
});

test.each([
  ["a.bin", new Uint8Array([0, 1, 2, 200, 255, 7])],
  ["a.bin", new Uint8Array([0, 1, 2, 3, 4, 7])],
  ["a.json", new Uint8Array([0x7b, 1, 2, 3])],
  ["a.png", new Uint8Array([128, 0, 0, 0, 0xe0, 0xa5, 1, 0])],
  ["a.json", '{"tilesets": []}'],
  ["a.ldtk", '{"defs": {}}'],
])("the message about %s shows no bytes and no name from the library (%#)", async (name, content) => {
  const { problems } = await createOpener()(new File([content], name));
  expect(problems).toEqual([expect.stringMatching(/^a\.\w+: [ -[\]-~]+$/)]);
  expect(problems[0]).not.toMatch(/load[A-Z]|`/);
});

test("a map in a folder is skipped", async () => {
  const outcome = await createOpener()(image(), new File(['{"tilesets": []}'], "map.json"));
  expect(outcome).toMatchObject({ notes: ["Skipped map.json."], problems: [] });
});

test.each([
  [[image(), new File(['{"frames": {'], "cut.json")], /^cut\.json: /],
  [[atlas(), new File([pngOf(["9"]).subarray(0, 40)], "a.png")], /^a\.png: /],
  [[image(), atlas("a.json", {}, ["a", "b", "outside"])], /^a\.png is 6×2, but a\.json has the frame "outside"/],
  [[LICENCE], /^LICENSE: /],
])("bad files are refused by name (%#)", async (files, message) => {
  expect(await createOpener()(...files)).toMatchObject({ problems: [expect.stringMatching(message)] });
});

const FORMATS = ["aseprite", "libgdx", "phaser-multiatlas", "starling", "texturepacker-array", "texturepacker-hash"];

testWithData("real folders that are opened together give each atlas the masks that loadSheet gives it", async () => {
  const files = ["sprites/space-shooter", ...FORMATS.map((format) => `formats/${format}`)]
    .flatMap((folder) => readdirSync(sharedPath(`data/${folder}`), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => new File([readFileSync(`${parentPath}/${name}`)], `${parentPath}/${name}`));
  const { specimen, notes, problems } = await createOpener()(...files);
  expect([problems, notes.filter((note) => note.includes("needs"))]).toEqual([[], []]);
  const atlases = specimen.sources.filter((source) => source.atlas);
  expect(atlases.map(({ name }) => name)).toEqual(expect.arrayContaining([expect.stringMatching(/planes\.xml$/)]));
  for (const source of atlases) {
    const masks = specimen.frames.filter((frame) => frame.source === source).map(({ mask }) => mask);
    const { frames } = await loadSheet({ atlas: source.name });
    expect(
      Buffer.concat(masks.map((mask) => encodeMask(mask))).equals(
        Buffer.concat(frames.map((mask) => encodeMask(mask))),
      ),
      source.name,
    ).toBe(true);
  }
});
