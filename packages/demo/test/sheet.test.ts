import { containsPoint, countPixels, place } from "hitmask/core";
import { expect, test } from "vitest";
import { framesOf } from "../src/sheet";
import { image, sheet } from "./support/sheet";

test("every pixel is opaque or clear, so nothing unseen collides", () => {
  const alphas = new Set(image.data.filter((_, index) => index % 4 === 3));
  expect(alphas).toEqual(new Set([0, 255]));
});

test("the frames hold every solid pixel of the image, and none is empty", () => {
  const counts = sheet.frames.map((mask) => countPixels(mask));
  const solid = image.data.filter((byte, index) => index % 4 === 3 && byte > 0).length;
  expect(counts.reduce((sum, count) => sum + count)).toBe(solid);
  expect(counts).not.toContain(0);
});

test("every step of an animation is a frame of the sheet", () => {
  for (const [name, frames] of sheet.animations) {
    for (const frame of frames) expect(sheet.frames[frame], name).toBeDefined();
  }
});

test("a still picture is an animation of one frame", () => {
  expect(framesOf(sheet, "moon")).toEqual([sheet.indexOf("moon")]);
});

test.each(["dock-0", "wheel", "moon"])("%s is hollow", (name) => {
  expect(containsPoint(place(sheet.frames[sheet.indexOf(name)]), 0, 0)).toBe(false);
});
