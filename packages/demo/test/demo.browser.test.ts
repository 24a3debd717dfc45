import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { framesPass, PHONE, pictureOf, pixelsOf, sliderValue, verdict } from "./support/page";

const open = useDemo();

test.each([
  ["masks", "m", 10_000],
  ["boxes", "b", 1000],
])("the toggle draws %s", async (_, key, least) => {
  const apartColor = [0x4f, 0xd8, 0xc4];
  const page = await open();
  await expect.poll(() => verdict(page)).toBe("Apart");
  expect(await pixelsOf(page, apartColor)).toBeLessThan(200);
  await page.keyboard.press(key);
  await expect.poll(() => pixelsOf(page, apartColor)).toBeGreaterThan(least);
});

test("a contact is drawn until its toggle is turned off", async () => {
  // On a smaller stage the arrow shrinks, and few of its pixels stay pure white.
  const page = await open("", { viewport: { width: 1280, height: 800 } });
  await page.getByRole("button", { name: "Thin shot" }).click();
  await expect.poll(() => verdict(page)).toBe("Pixels touch");
  expect(await pixelsOf(page, [255, 255, 255])).toBeGreaterThan(20);
  await page.keyboard.press("c");
  await expect.poll(() => pixelsOf(page, [255, 255, 255])).toBe(0);
});

const SCENES = ["playground", "shooter", "terrain", "platformer", "swarm"];

test.each(SCENES)("the %s stands still in a pause, moves once for each step, and then goes on", async (scene) => {
  const page = await open(`#${scene}`);
  async function pictureChanges(action = () => {}) {
    await framesPass(page, 2);
    const before = await pictureOf(page);
    await action();
    await framesPass(page, 6);
    return (await pictureOf(page)) !== before;
  }

  await page.getByRole("button", { name: "Step" }).click();
  expect(await page.getByRole("checkbox", { name: "Pause" }).isChecked()).toBe(true);
  expect(await page.getByText("Paused", { exact: true }).isVisible()).toBe(true);
  expect(await pictureChanges()).toBe(false);
  expect(await pictureChanges(() => page.keyboard.press("n"))).toBe(true);
  expect(await pictureChanges()).toBe(false);
  expect(await pictureChanges(() => page.keyboard.press("p"))).toBe(true);
});

test("on a phone, the canvas is sharp", async () => {
  const page = await open("", { ...PHONE, deviceScaleFactor: 3 });
  await expect.poll(() => verdict(page)).toBe("Apart");
  expect(await page.locator("#stage").getAttribute("width")).toBe("1170");
});

test("a silhouette follows an edit of its mask", async () => {
  const page = await open();
  const alphas = await page.evaluate(`import("/silhouette.js").then((module) => ({ ...module }))`);
  expect(alphas).toEqual({ before: 255, after: 0 });
});

test("a letter typed into a field flips no toggle and steers nothing", async () => {
  const page = await open("#inspector");
  await page.getByPlaceholder("Find a frame").pressSequentially("me");
  await framesPass(page);
  expect(await page.getByRole("checkbox", { name: "Masks" }).isChecked()).toBe(false);
  expect(await sliderValue(page, "Turn")).toBe(0);
});
