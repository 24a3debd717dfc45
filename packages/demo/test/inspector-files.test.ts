// The orders in which files reach the inspector, and the files that must not be put together.

import { readdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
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
const pagesOf = ({ specimen }) => specimen?.pages.map(({ name }) => name);

test.each([
  ["an atlas", [atlas(), image()], ["hook a.png"]],
  ["a renamed atlas", [atlas("ships.json"), image("ships.png")], ["hook ships.png"]],
  [
    "two pages",
    [TWO_PAGES, image("one.png"), image("two\u0308.png", ["9"])],
    ["first one.png", "second two\u0308.png"],
  ],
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
      expect(specimen.regions.map(({ name, page }) => `${name} ${specimen.pages[page].name}`).sort()).toEqual(frames);
      expect([problems, notes.filter((note) => note.includes("needs"))]).toEqual([[], []]);
    }),
  );
});

test("it says which files are still needed", async () => {
  const open = createOpener();
  expect((await open(TWO_PAGES)).notes).toEqual(["a.atlas still needs art/One.png, twö.png."]);
  expect((await open(image("one.png"))).notes).toEqual(["a.atlas still needs twö.png."]);
  const half = await open(pack("p", "q"), image("p.png"));
  expect([pagesOf(half), half.notes]).toEqual([["p.png"], ["p.json still needs q.json."]]);
});

test("an atlas never takes another's picture, and says so when it takes one that was opened alone", async () => {
  const open = createOpener();
  await open(image());
  expect((await open(atlas())).notes).toEqual(["Used a.png, which you opened earlier."]);
  const other = await open(atlas("other.json"));
  expect([other.specimen, other.notes]).toEqual([undefined, ["other.json still needs a.png."]]);
});

test("a picture that is saved again replaces its page, or waits for its new atlas if its size has changed", async () => {
  const open = createOpener();
  await open(atlas("a.json", { size: { w: 6, h: 2 } }), image());
  const { specimen } = await open(image("a.png", ["000999", "000999"]));
  expect([specimen.regions[0].name, specimen.pages[0].pixels.data[3]]).toEqual(["hook", 0]);
  expect((await open(image("a.png", ["999", "999"]))).specimen).toBeUndefined();
  expect((await open(atlas("a.json", { size: { w: 3, h: 2 } }))).specimen.pages[0].pixels.width).toBe(3);
});

test("each atlas of a folder takes the picture beside it", async () => {
  const files = [image("2x/a.png"), image("1x/a.png"), atlas("1x/a.json"), atlas("2x/a.json")];
  expect(pagesOf(await createOpener()(...files))).toEqual(["1x/a.png", "2x/a.png"]);
});

test.each([
  ["a.json", atlasOf(["f"], { width: 1, height: 1, columns: 1, size: { w: 3, h: 1 } })],
  ["a.json", '{"textures":[{"image":"a.png","size":{"w":3,"h":1},"frames":[{"frame":{"x":0,"y":0,"w":1,"h":1}}]}]}'],
  [
    "a.xml",
    '<TextureAtlas imagePath="a.png" width="3" height="1"><SubTexture name="f" width="1" height="1"/></TextureAtlas>',
  ],
  ["a.atlas", "a.png\r\nsize: 3, 1\r\nf\r\nbounds: 0,0,1,1\r\n"],
])("%s refuses a picture of the wrong size, and then takes the right one (%#)", async (name, text) => {
  const open = createOpener();
  const { specimen, problems } = await open(new File([text], name), image());
  expect([specimen, problems]).toEqual([undefined, [`a.png is 6×2, but ${name} was made for a picture of 3×1.`]]);
  expect(pagesOf(await open(image("a.png", ["999"])))).toEqual(["a.png"]);
});

test.each([
  [[image(), new File(['{"frames": {'], "cut.json")], /^cut\.json: /],
  [[atlas(), new File([pngOf(["9"]).subarray(0, 40)], "a.png")], /^a\.png: /],
  [[image(), atlas("a.json", {}, ["a", "b", "outside"])], /^a\.png is 6×2, but a\.json has the frame "outside"/],
  [[LICENCE], /^LICENSE: /],
])("bad files are refused by name (%#)", async (files, message) => {
  expect(await createOpener()(...files)).toMatchObject({ problems: [expect.stringMatching(message)] });
});

testWithData("every real folder of atlases opens whole", async () => {
  for (const format of [
    "aseprite",
    "libgdx",
    "phaser-multiatlas",
    "starling",
    "texturepacker-array",
    "texturepacker-hash",
  ]) {
    for (const sample of readdirSync(sharedPath(`data/formats/${format}`))) {
      const folder = sharedPath(`data/formats/${format}/${sample}/`);
      const files = readdirSync(folder, { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map(({ parentPath, name }) => new File([readFileSync(`${parentPath}/${name}`)], `${parentPath}/${name}`));
      const { specimen, notes, problems } = await createOpener()(...files);
      expect([problems, notes.filter((note) => !note.startsWith("Skipped"))], sample).toEqual([[], []]);
      expect(specimen.cutBy.atlases.length).toBeGreaterThan(0);
    }
  }
});
