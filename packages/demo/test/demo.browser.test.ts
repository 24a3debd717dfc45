import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import { HANDLE_REACH } from "../src/scenes/playground/controls";
import { ARENA, SHIP } from "../src/scenes/playground/layout";

const open = useBrowser(new URL("..", import.meta.url));

const verdict = (page) => page.locator(".badge").textContent();
const sliderValue = async (page, name) => Number(await page.getByRole("slider", { name }).inputValue());
const figure = async (page, name) => Number.parseFloat((await page.getByLabel(name).textContent()).replaceAll(",", ""));

/** Holds a key until the playground gives the verdict, which is looked for at every animation frame. */
async function holdUntil(page, key, expected) {
  await page.keyboard.down(key);
  await page.waitForFunction((text) => document.querySelector(".badge").textContent === text, expected);
  await page.keyboard.up(key);
}

/** How many pixels of the canvas have this colour, to within rounding, whatever their alpha. */
function pixelsOf(page, color) {
  return page.locator("canvas").evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < 8) count++;
    }
    return count;
  }, color);
}

test("the keyboard takes the playground through all three states, and back", async () => {
  const page = await open();
  await expect.poll(() => verdict(page)).toBe("Apart");
  await holdUntil(page, "ArrowLeft", "Boxes meet");
  await holdUntil(page, "ArrowLeft", "Pixels touch");
  await holdUntil(page, "ArrowRight", "Boxes meet");
  await holdUntil(page, "ArrowRight", "Apart");
});

test("keys turn and scale the ship", async () => {
  const page = await open("#playground");
  await expect.poll(() => verdict(page)).toBe("Apart");
  await page.keyboard.press("e");
  await expect.poll(() => sliderValue(page, "Turn")).not.toBe(-90);
  await page.keyboard.down("x");
  await expect.poll(() => sliderValue(page, "Scale")).toBe(4);
});

test("at a phone's size, the canvas is sharp, the page fits, and a drag moves the ship", async () => {
  const page = await open("", { viewport: { width: 390, height: 800 }, deviceScaleFactor: 3 });
  await expect.poll(() => verdict(page)).toBe("Apart");
  expect(await page.locator("canvas").getAttribute("width")).toBe("1170");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  await page.mouse.move(300, 200);
  await page.mouse.down();
  await page.mouse.move(180, 200, { steps: 5 });
  await page.mouse.up();
  await expect.poll(() => verdict(page)).toBe("Boxes meet");
});

test("dragging the handle behind the ship turns and scales it", async () => {
  const page = await open();
  await expect.poll(() => verdict(page)).toBe("Apart");
  const canvas = await page.locator("canvas").boundingBox();
  const zoom = canvas.height / ARENA.height;
  const shipX = canvas.x + canvas.width / 2 + (SHIP.x - ARENA.width / 2) * zoom;
  const shipY = canvas.y + SHIP.y * zoom;
  const reach = HANDLE_REACH * SHIP.scale * zoom;

  await page.mouse.move(shipX + reach, shipY);
  await page.mouse.down();
  await page.mouse.move(shipX, shipY + 2 * reach, { steps: 5 });
  await expect.poll(() => sliderValue(page, "Turn")).toBe(0);
  expect(await sliderValue(page, "Scale")).toBe(2 * SHIP.scale);
});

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

test("the swarm's slider runs from 100 to 50,000 sprites, and the figures follow", async () => {
  const page = await open();
  await page.getByRole("link", { name: "Swarm" }).click();
  const slider = page.getByRole("slider", { name: "Sprites" });

  await slider.press("End");
  expect(await slider.getAttribute("aria-valuetext")).toBe("50,000");
  await expect.poll(() => figure(page, "Touching pairs")).toBeGreaterThan(10_000);
  expect(await figure(page, "Candidate pairs")).toBeGreaterThan(await figure(page, "Touching pairs"));
  expect(await figure(page, "Collision step")).toBeGreaterThan(0);

  await slider.press("Home");
  expect(await slider.getAttribute("aria-valuetext")).toBe("100");
  await expect.poll(() => figure(page, "Touching pairs")).toBeLessThan(100);
});
