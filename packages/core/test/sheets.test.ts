import {
  createMaskStore,
  maskToImage,
  maskToText,
  overlaps,
  place,
  sheetFromGrid,
  sheetFromRegions,
} from "hitmask/core";
import { describe, expect, test } from "vitest";
import { at, shape } from "./support/scenes";

const imageOf = (text) => maskToImage(shape(text));
const textsOf = (sheet) => sheet.frames.map((frame) => maskToText(frame).replaceAll("\n", "/"));
const whole = (image, more = {}) => ({ x: 0, y: 0, width: image.width, height: image.height, ...more });

describe("grids", () => {
  test("a neighbouring frame does not leak in", () => {
    const { frames } = sheetFromGrid(imageOf("..##"), { frameWidth: 2, frameHeight: 1 });
    expect(frames.map((frame) => overlaps(place(frame), at("#", -5, -5, { scale: 10 })))).toEqual([false, true]);
  });

  test("the margin is taken once, and spacing lies between cells", () => {
    const image = imageOf("######/##.#.#/######/#..###");
    expect(textsOf(sheetFromGrid(image, { frameWidth: 2, frameHeight: 1, margin: 1, spacing: 1 }))).toEqual([
      "#.",
      ".#",
      "..",
      "##",
    ]);
  });

  test("a frame larger than the image is refused", () => {
    expect(() => sheetFromGrid(imageOf("##"), { frameWidth: 3, frameHeight: 1 })).toThrow(
      /2×1 image holds 0 frames of 3×1/,
    );
  });
});

describe("regions", () => {
  test.each([
    [0, "##./..."],
    [90, ".#/.#/.."],
    [180, ".../.##"],
    [270, "../#./#."],
  ])("a frame turned by %i comes out upright", (turn, stored) => {
    const image = imageOf(stored);
    expect(textsOf(sheetFromRegions(image, [whole(image, { turn })]))).toEqual(["##./..."]);
  });

  test("a trimmed frame gets its borders back, and grows to hold what overhangs", () => {
    const image = imageOf("#./##");
    const regions = [
      whole(image, { offsetX: 1, offsetY: 1, fullWidth: 4, fullHeight: 3 }),
      whole(image, { offsetX: -1, offsetY: -1, fullWidth: 2, fullHeight: 1 }),
      whole(image, { turn: 90, offsetX: 31, fullWidth: 33 }),
    ];
    const gap = ".".repeat(31);
    expect(textsOf(sheetFromRegions(image, regions))).toEqual(["..../.#../.##.", "#../##.", `${gap}.#/${gap}##`]);
  });

  test("a frame that grows keeps its origin on the same spot, and its region says how it grew", () => {
    const image = imageOf("####");
    const sheet = sheetFromRegions(image, [whole(image, { offsetX: -1, fullWidth: 2 })], { originX: 1 });
    expect(sheet.regions[0]).toMatchObject({ offsetX: 0, fullWidth: 4, originX: 0.75 });
    expect(sheet.frames[0]).toMatchObject({ width: 4, originX: 0.75 });
    expect(sheetFromRegions(image, sheet.regions).regions).toEqual(sheet.regions);
  });

  test.each([0, 90, 180, 270])("a frame turned by %i keeps only the pixels in its triangles", (turn) => {
    const triangles = [
      [
        { x: 1, y: 1 },
        { x: 5, y: 1 },
        { x: 1, y: 3 },
      ],
    ];
    const region = { x: 1, y: 1, width: 4, height: 2, turn, offsetX: -1, offsetY: 2 };
    const sheet = sheetFromRegions(imageOf("#####/#####/#####"), [{ ...region, triangles }]);
    expect(textsOf(sheet)).toEqual(textsOf(sheetFromRegions(imageOf("...../.###./.#..."), [region])));
    expect(sheet.regions[0].triangles).toEqual(triangles);
  });

  test("frames come from their own pages, and an origin among the options beats theirs", () => {
    const pages = [imageOf("#."), imageOf(".#")];
    const sheet = sheetFromRegions(pages, [whole(pages[1], { page: 1, originX: 1, originY: 1 })], { originX: 0 });
    expect(textsOf(sheet)).toEqual([".#"]);
    expect(sheet.frames[0]).toMatchObject({ originX: 0, originY: 1 });
    expect(sheet.regions[0]).toMatchObject({ name: "0", originX: 0, originY: 1, fullWidth: 2, turn: 0 });
  });

  test("an unknown name gets the nearest ones", () => {
    const image = imageOf("#");
    const sheet = sheetFromRegions(
      image,
      ["rock", "gem", "laser", "ship.png", "gem"].map((name) => whole(image, { name })),
    );
    expect(sheet.indexOf("gem")).toBe(1);
    expect(() => sheet.indexOf("Ship")).toThrow(/no frame named "Ship". The nearest names are "ship.png"/);
  });

  test("a bad region or animation is named", () => {
    const image = imageOf("#");
    expect(() => sheetFromRegions(image, [whole(image, { name: "gem", x: 1 })])).toThrow(
      /Frame "gem" is 1×1 at \(1, 0\)/,
    );
    expect(() => sheetFromRegions(image, [whole(image, { page: 1 })])).toThrow(/page is 1/);
    expect(() => sheetFromRegions(image, [whole(image, { triangles: [[0, 1, 2]] })])).toThrow("three { x, y }");
    expect(() => sheetFromRegions(image, [whole(image, { offsetX: -1e6 })])).toThrow("width with what overhangs");
    expect(() => sheetFromRegions(image, [], { animations: new Map([["run", 3]]) })).toThrow('animation "run" is 3');
    expect(() => sheetFromRegions(image, [whole(image)], { animations: new Map([["run", [1]]]) })).toThrow(
      /"run" is 1/,
    );
  });
});

test("a store numbers its sheets, and never gives a number out twice", () => {
  const masks = createMaskStore();
  const [first, second] = [shape("#"), shape("##")];
  expect([masks.add(first), masks.add(sheetFromGrid(imageOf(".#"), { frameWidth: 1, frameHeight: 1 }))]).toEqual([
    0, 1,
  ]);
  expect(masks.get(0)).toBe(first);
  expect(() => masks.get(1, 2)).toThrow("frame is 2, but sheet 1 has 2 frames (0 to 1).");
  masks.replace(0, second);
  masks.remove(1);
  expect(masks.get(0)).toBe(second);
  expect(() => masks.get(1)).toThrow(/removed/);
  expect(masks.add(first)).toBe(2);
});
