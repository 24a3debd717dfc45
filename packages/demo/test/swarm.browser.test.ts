import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import {
  centreOf,
  figure,
  framesPass,
  PHONE,
  sliderValue,
  stepping,
  stepsPass,
  textOf,
  touchscreenOf,
} from "./support/page";

const open = useDemo();

test("the swarm's slider runs from 100 to 50,000 sprites, and the figures follow", async () => {
  const page = await open("#swarm");
  const slider = page.getByRole("slider", { name: "Sprites" });

  await slider.press("End");
  expect(await slider.getAttribute("aria-valuetext")).toBe("50,000");
  await expect.poll(() => figure(page, "Touching pairs")).toBeGreaterThan(10_000);
  expect(await figure(page, "Candidate pairs")).toBeGreaterThan(await figure(page, "Touching pairs"));
  await expect.poll(() => figure(page, "Collision step")).toBeGreaterThan(0);

  await slider.press("Home");
  expect(await slider.getAttribute("aria-valuetext")).toBe("100");
  await expect.poll(() => figure(page, "Touching pairs")).toBeLessThan(100);
});

test("the graph has a line for the step and one for drawing, and moves only when the swarm does", async () => {
  const page = await open("#swarm");
  const lines = () => page.locator("polyline").evaluateAll((all) => all.map((line) => line.getAttribute("points")));
  await expect.poll(() => figure(page, "Drawing")).toBeGreaterThan(0);
  await page.keyboard.press("p");
  await framesPass(page, 2);
  const paused = await lines();
  expect(new Set(paused).size).toBe(2);
  await framesPass(page);
  expect(await lines()).toEqual(paused);
  await page.keyboard.press("n");
  await expect.poll(lines).not.toEqual(paused);

  // The times of one count say nothing of another.
  await page.getByRole("slider", { name: "Sprites" }).fill("0");
  await framesPass(page, 2);
  expect([await textOf(page, "Collision step"), await textOf(page, "Drawing"), await lines()]).toEqual([
    "–",
    "–",
    ["", ""],
  ]);
  expect(await page.locator(".graph").textContent()).not.toContain("ms");
  await stepsPass(page, 1);
  expect((await lines()).map((points) => points.split(" ").length)).toEqual([1, 1]);
  expect(await textOf(page, "Collision step")).toMatch(/ ms$/);
});

test("on a phone, a held button zooms out to the whole swarm", async () => {
  const page = await open("#swarm", PHONE);
  const touch = await touchscreenOf(page);
  await touch("touchStart", await centreOf(page.getByRole("button", { name: "Zoom out" })));
  await stepping(page, 20, () => sliderValue(page, "Width in view")).toBe(100);
});
