// Each wait is for an outcome and not for a time, so a slow machine only takes longer.

import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import { centreOf, PHONE, textOf, touchscreenOf, verdict } from "./support/page";

const open = useBrowser(new URL("..", import.meta.url));
const DESKTOP = { viewport: { width: 900, height: 600 } };

const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const score = async (page) => Number(await textOf(page, "Score"));
const ground = async (page) => Number((await textOf(page, "Ground pixels")).replaceAll(",", ""));
const walkerX = async (page) => Number.parseFloat(await textOf(page, "Position"));

async function openScene(address, options, greeting) {
  const page = await open(address, options);
  await eventually(() => verdict(page)).toBe(greeting);
  return page;
}

/** Puts a finger on each of these touch buttons, and leaves it there. */
async function holdButtons(page, ...names) {
  const fingers = await Promise.all(names.map((name) => centreOf(page.getByRole("button", { name, exact: true }))));
  const touch = await touchscreenOf(page);
  await touch("touchStart", ...fingers);
}

test("a ship left alone loses every life, and then the keyboard restarts the shooter and scores", async () => {
  const page = await openScene("#shooter", DESKTOP, "Wave 1");
  await eventually(() => verdict(page)).toBe("Game over");
  expect(await textOf(page, "Lives")).toBe("0");

  for (const key of ["ArrowRight", "Space", "x"]) await page.keyboard.down(key);
  await page.keyboard.press("r");
  await eventually(() => score(page)).toBeGreaterThan(0);
  expect(Number(await textOf(page, "Best"))).toBeGreaterThan(0);
});

test("fingers turn and fire in the shooter", async () => {
  const page = await openScene("#shooter", PHONE, "Wave 1");
  await holdButtons(page, "Turn left", "Fire", "Laser");
  await eventually(() => score(page)).toBeGreaterThan(0);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("the keyboard walks and carves the terrain, and a save brings it back unless it is damaged", async () => {
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  await eventually(() => ground(page)).toBeGreaterThan(0);
  const whole = await ground(page);
  const start = await walkerX(page);
  await page.keyboard.press("k");
  await eventually(() => verdict(page)).toBe("Saved");

  await page.keyboard.down("ArrowRight");
  await eventually(() => walkerX(page)).toBeGreaterThan(start + 30);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("x");
  await eventually(() => ground(page)).toBeLessThan(whole);

  const saved = await page.evaluate(() => localStorage.getItem("hitmask-terrain"));
  const store = (text) => page.evaluate((value) => localStorage.setItem("hitmask-terrain", value), text);
  await store(saved.slice(0, 100) + saved.slice(104));
  await page.keyboard.press("l");
  await eventually(() => verdict(page)).toContain("damaged");
  expect(await ground(page)).toBeLessThan(whole);

  await store(saved);
  await page.keyboard.press("r");
  await eventually(() => verdict(page)).toBe("Find the gems");
  await page.keyboard.press("x");
  await eventually(() => ground(page)).toBeLessThan(whole);
  await page.keyboard.press("l");
  await eventually(() => verdict(page)).toBe("Loaded");
  await eventually(() => ground(page)).toBe(whole);
});

test("a tap carves the terrain, and a touch button walks", async () => {
  const page = await openScene("#terrain", PHONE, "Find the gems");
  await eventually(() => ground(page)).toBeGreaterThan(0);
  const whole = await ground(page);
  const start = await walkerX(page);
  await page.locator("#stage").tap({ position: { x: 330, y: 240 } });
  await eventually(() => ground(page)).toBeLessThan(whole);
  await page.getByRole("button", { name: "Restart" }).tap();
  await eventually(() => ground(page)).toBe(whole);
  await holdButtons(page, "Walk left");
  await eventually(() => walkerX(page)).toBeLessThan(start - 30);
});
