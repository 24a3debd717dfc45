import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import * as assets from "hitmask/assets";
import * as core from "hitmask/core";
import { expect, onTestFinished, test } from "vitest";
import { codeOf } from "../src/scenes/inspector/code";
import { exportOf, exportPage, exportText, fileStemOf } from "../src/scenes/inspector/export";
import * as rules from "../src/scenes/inspector/rules";
import { atlasOf, createOpener, ODD_NAME, pngOf, specimenOf } from "./support/inspector";
import { sheet } from "./support/sheet";

const { adjust, chooseAt, findFrames, inspect, placedPieces, reopen, stageOf, verdictOf } = rules;

/** Two frames of 3×2. A digit is an alpha, in steps of 25. */
const PNG = pngOf(["900999", "992999"]);
const image = (name = "a.png") => new File([PNG], name);
const atlas = (names, name = "a.json") => new File([atlasOf(names, { width: 3, height: 2, columns: 2 })], name);
const load = async (files) => (await createOpener()(...files)).specimen;
const textOf = (inspection) => exportText(exportOf(inspection));
const twoFrames = async () => inspect(await load([image(), atlas(["hook", "block"])]));
const GRID = { frameWidth: 3, frameHeight: 2 };
const recut = async (inspection, settings) =>
  reopen(inspection, await specimenOf(inspection.specimen, { alphaThreshold: 0, ...settings }));
const shownBy = (inspection) => placedPieces(inspection).map(({ mask }) => core.maskToText(mask));

test("the demo's own files give the masks that loadSheet gives", async () => {
  const read = (name) => new File([readFileSync(new URL(`../assets/${name}`, import.meta.url))], name);
  const { frames } = await load([read("sprites.png"), read("sprites.json")]);
  expect(frames.map(({ mask }) => core.maskToText(mask))).toEqual(sheet.frames.map(core.maskToText));
});

test("an image alone is one frame, until a grid or its atlas cuts it", async () => {
  const open = createOpener();
  expect((await open(image())).specimen.frames).toHaveLength(1);
  expect((await open.cut(GRID)).frames).toHaveLength(2);
  expect(findFrames(await load([atlas(["hook", "block"]), image()]), "BLO")).toEqual([1]);
});

test.each([
  [{ frameWidth: 1, frameHeight: 1 }, "over 100,000 cells of 1×1"],
  [{ frameWidth: 99_999, frameHeight: 1 }, "no cell of 99999×1"],
  [{ frameWidth: 8, frameHeight: 8, margin: 399 }, "no cell of 8×8 after a margin of 399"],
  [{ frameWidth: 8, frameHeight: 8, spacing: 99_999 }, "no spacing of 99999"],
])("a grid that does not suit the picture is refused in the form's own words (%#)", async (grid, reason) => {
  const open = createOpener();
  await open(new File([pngOf(Array(400).fill("9".repeat(400)))], "a.png"));
  expect(() => open.cut(grid)).toThrow(`a.png is 400×400, which holds ${reason}.`);
});

test("a grid sheet that is opened again keeps its grid and its pose, and may have grown", async () => {
  const open = createOpener();
  await open(image());
  const posed = adjust(inspect(await open.cut(GRID)), { degrees: 30 });
  const { specimen } = await open(new File([pngOf(["909099", "909099", "999999", "999999"])], "a.png"));
  const again = reopen(posed, specimen);
  expect([specimen.frames.length, again.pieces, shownBy(again)]).toEqual([4, posed.pieces, ["#.#\n#.#", ".##\n.##"]]);
});

test.each([
  ["together", [["a.png", "b.png"]], ["#.", ".#"]],
  ["one after the other", [["a.png"], ["b.png"]], [".#", "#."]],
  ["under one name", [["a.png"], ["a.png"]], [".#", "#."]],
])("two pictures that are opened %s stand against each other", async (_, batches, shown) => {
  const open = createOpener();
  const rows = ["90", "09"];
  let inspection = await twoFrames();
  for (const names of batches) {
    const { specimen } = await open(...names.map((name) => new File([pngOf([rows.shift()])], name)));
    inspection = reopen(inspection, specimen);
  }
  expect(shownBy(inspection)).toEqual(shown);
  expect(codeOf(inspection)).toContain("sheetB.frames[0]");
  expect(codeOf(inspection).includes("same name")).toBe(!batches.flat().includes("b.png"));
});

test("the threshold drops faint pixels", async () => {
  const inspection = await twoFrames();
  const above = (alphaThreshold) => recut(inspection, { alphaThreshold }).then(textOf);
  expect(await above(49)).toBe("#..\n###\n");
  expect(await above(50)).toBe("#.\n##\n");
  await expect(above(254)).rejects.toThrow(/no solid pixel/);
});

test("the export is turned and scaled, and the same wherever the frame lies", async () => {
  const inspection = adjust(await twoFrames(), { x: 0.37, y: -0.5 });
  expect(textOf(adjust(inspection, { degrees: 90 }))).toBe("##\n#.\n#.\n");
  expect(textOf(adjust(inspection, { scale: 2 }))).toBe("##....\n##....\n######\n######\n");
});

test.each([0, 30, 90, 200])("an export at %i°, put at its offset, lies on the frame", async (degrees) => {
  const inspection = adjust(await twoFrames(), { x: 1, degrees, scale: 4 });
  const { mask, x, y } = exportOf(inspection);
  const [piece] = inspection.pieces;
  const copy = core.place(mask, { x: piece.x + x, y: piece.y + y, originX: 0, originY: 0 });
  expect(core.overlapArea(copy, placedPieces(inspection)[0]) / (4 * 16)).toBeGreaterThan(degrees % 90 ? 0.88 : 0.999);
});

test("a colour key empties its colour, and leaves the pose", async () => {
  const posed = adjust(await twoFrames(), { degrees: 30 });
  const keyed = await recut(posed, { colorKey: 0xffffff });
  expect([shownBy(keyed)[1], keyed.pieces]).toEqual(["...\n...", posed.pieces]);
  expect(shownBy(await recut(keyed, { colorKey: 0xff00ff }))[1]).toBe("###\n###");
  expect(codeOf(await recut(keyed, { colorKey: 0 }))).toContain("colorKey: 0x000000,");
});

test("frames that are brought together go from apart, to boxes that meet, to touching", async () => {
  const inspection = await twoFrames();
  expect(verdictOf(inspection)).toMatchObject({ nearness: "apart", gap: 1 });
  expect(verdictOf(adjust(inspection, { x: 0.5, y: 1.5 }))).toMatchObject({ nearness: "boxesMeet", gap: 0.5 });
  expect(verdictOf(adjust(inspection, { x: 0 }))).toMatchObject({ nearness: "touching", sharedArea: 1 });
});

test("a press chooses the frame under it, and one beside both changes nothing", async () => {
  const inspection = await twoFrames();
  expect(chooseAt(inspection, inspection.pieces[1]).chosen).toBe(1);
  expect(chooseAt(inspection, { x: 0, y: 50 })).toBe(inspection);
});

test("a piece stays within its limits", async () => {
  const adjusted = adjust(await twoFrames(), { x: 1e6, degrees: 190, scale: 99, frame: 7 });
  expect(adjusted.pieces[0]).toMatchObject({ x: stageOf(adjusted).width / 2, degrees: -170, scale: 4, frame: 1 });
});

test("names stay text in the exported page, and make a plain file name", async () => {
  const inspection = inspect(await load([image("<b>.png"), atlas([ODD_NAME])]));
  expect(exportPage(exportOf(inspection), inspection)).not.toMatch(/<(img|script|b)\b/);
  expect(fileStemOf(inspection, exportOf(inspection))).toMatch(/^[\p{L}\d_.-]+$/u);
});

/** Runs the code as a module in a folder with the files, and returns what it placed and logged. */
async function run(code, files) {
  const folder = mkdtempSync(join(tmpdir(), "inspector-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const file of files) writeFileSync(join(folder, file.name), new Uint8Array(await file.arrayBuffer()));
  const body = code
    .replace(/^import (.*) from (".*");$/gm, "const $1 = modules[$2];")
    .replaceAll("import.meta.url", JSON.stringify(pathToFileURL(join(folder, "game.js"))));
  const logged = [];
  const program = new Function("modules", "console", `return (async () => { ${body} return [a, b]; })()`);
  const placed = await program({ "hitmask/assets": assets, "hitmask/core": core }, { log: (it) => logged.push(it) });
  return { placed, logged };
}

test.each([
  ["odd names", [ODD_NAME, "block"], null],
  ["equal names", ["same", "same"], null],
  ["a grid", null, GRID],
])("the copied code loads and places the same masks, with %s", async (_, names, grid) => {
  const files = [image("it's #1 100% `é`.png"), ...(names ? [atlas(names, "$& ;(a).json")] : [])];
  const open = createOpener();
  const { specimen } = await open(...files);
  const inspection = adjust(await recut(inspect(grid ? await open.cut(grid) : specimen), { alphaThreshold: 60 }), {
    x: 1 + 1e-9,
    degrees: 100 / 3,
    scale: 10 / 9,
  });
  const code = codeOf(inspection);
  const { placed, logged } = await run(code, files);

  expect(code).not.toContain("<");
  expect(logged).toEqual([true]);
  for (const [index, { mask, matrix }] of placedPieces(inspection).entries()) {
    expect(core.maskToText(placed[index].mask)).toBe(core.maskToText(mask));
    expect(placed[index].matrix).toEqual(matrix);
  }
});

test("the copied code loads two atlases when each gives one of the frames", async () => {
  const files = [image(), atlas(["hook"]), atlas(["other", "block"], "b.json")];
  const { placed } = await run(codeOf(inspect(await load(files), [0, 2])), files);
  expect(placed.map(({ mask }) => core.countPixels(mask))).toEqual([4, 6]);
});
