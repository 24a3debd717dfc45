import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import { framesPass, PHONE, pictureOf, pixelsOf, verdict } from "./support/page";

const open = useBrowser(new URL("..", import.meta.url));

test.each([
  ["masks", "m", 30_000],
  ["boxes", "b", 2000],
])("the toggle draws %s", async (_, key, least) => {
  const apartColor = [0x4f, 0xd8, 0xc4];
  const page = await open();
  await expect.poll(() => verdict(page)).toBe("Apart");
  expect(await pixelsOf(page, apartColor)).toBeLessThan(200);
  await page.keyboard.press(key);
  await expect.poll(() => pixelsOf(page, apartColor)).toBeGreaterThan(least);
});

test("a contact is drawn until its toggle is turned off", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Thin shot" }).click();
  await expect.poll(() => verdict(page)).toBe("Pixels touch");
  expect(await pixelsOf(page, [255, 255, 255])).toBeGreaterThan(20);
  await page.keyboard.press("c");
  await expect.poll(() => pixelsOf(page, [255, 255, 255])).toBe(0);
});

test("a single step pauses the scene, and each further one changes the picture once", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Step" }).click();
  expect(await page.getByRole("checkbox", { name: "Pause" }).isChecked()).toBe(true);
  await framesPass(page, 2);
  const paused = await pictureOf(page);
  await framesPass(page);
  expect((await pictureOf(page)) === paused).toBe(true);

  await page.keyboard.press("n");
  await framesPass(page, 2);
  const stepped = await pictureOf(page);
  expect(stepped === paused).toBe(false);
  await framesPass(page);
  expect((await pictureOf(page)) === stepped).toBe(true);
});

test("on a phone, the canvas is sharp, and every scene fits with its link on one row", async () => {
  const page = await open("", PHONE);
  await expect.poll(() => verdict(page)).toBe("Apart");
  expect(await page.locator("#stage").getAttribute("width")).toBe("1170");
  const links = await page.getByRole("navigation").getByRole("link").all();
  const rows = new Set();
  for (const link of links) {
    await link.tap();
    await expect.poll(() => link.getAttribute("aria-current")).toBe("page");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    rows.add(await link.evaluate((anchor) => anchor.offsetTop));
  }
  expect(rows.size).toBe(1);
});

test("a silhouette follows an edit of its mask", async () => {
  const page = await open();
  const alphas = await page.evaluate(`import("/test/pages/silhouette.ts").then((module) => ({ ...module }))`);
  expect(alphas).toEqual({ before: 255, after: 0 });
});

test("a letter typed into a field flips no toggle", async () => {
  const page = await open("#inspector");
  await page.getByPlaceholder("Find a frame").press("m");
  expect(await page.getByRole("checkbox", { name: "Masks" }).isChecked()).toBe(false);
});
