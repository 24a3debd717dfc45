// Each wait is for an outcome and not for a time, so a slow machine only takes longer.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { centreOf, figure, PHONE, stepping, stepsPass, textOf, touchscreenOf, verdict } from "./support/page";

const open = useDemo();
const DESKTOP = {};
const RELEASED_SAVE = readFileSync(new URL("fixtures/terrain-0.1.0.save", import.meta.url), "utf8");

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

test("a tap does not skip Game over, but a later one restarts the shooter, and so does the keyboard", async () => {
  const page = await openScene("#shooter", DESKTOP, "Wave 1");
  async function tapAndGoOn() {
    await page.keyboard.press("p");
    await page.locator("#stage").click();
    await stepsPass(page, 1);
  }
  await stepping(page, 100, () => textOf(page, "Lives")).toBe("1");
  await stepping(page, 30, () => verdict(page)).toBe("Game over");
  await tapAndGoOn();
  expect(await verdict(page)).toBe("Game over");
  await stepsPass(page, 120);
  await tapAndGoOn();
  expect(await textOf(page, "Lives")).toBe("3");

  for (const key of ["ArrowRight", "Space"]) await page.keyboard.down(key);
  await stepping(page, 60, () => score(page)).toBeGreaterThan(0);
  const best = await score(page);
  await page.keyboard.press("r");
  await eventually(() => score(page)).toBe(0);
  expect(await figure(page, "Best")).toBe(best);
});

test("an empty laser recharges while its key is held, and the help says so", async () => {
  const page = await openScene("#shooter", DESKTOP, "Wave 1");
  await stepsPass(page, 1);
  await page.keyboard.down("x");
  await stepping(page, 20, () => figure(page, "Laser charge")).toBeLessThan(10);
  await stepping(page, 20, () => figure(page, "Laser charge")).toBeGreaterThan(15);
  expect(await page.locator("#keys").textContent()).toContain("recharges");
});

test("fingers turn and fire in the shooter", async () => {
  const page = await openScene("#shooter", PHONE, "Wave 1");
  await holdButtons(page, "Turn left", "Fire", "Laser");
  await stepping(page, 60, () => score(page)).toBeGreaterThan(0);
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

test("in a pause the keys save, restart and load, and their message clears", async () => {
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  await page.evaluate((text) => localStorage.setItem("hitmask-terrain", text), RELEASED_SAVE);
  await page.keyboard.press("p");
  await page.keyboard.press("l");
  await eventually(() => figure(page, "Falling pieces")).toBe(1);
  await page.keyboard.press("r");
  await eventually(() => figure(page, "Falling pieces")).toBe(0);
  await page.keyboard.press("k");
  await eventually(() => verdict(page)).toBe("Saved");
  expect(await page.evaluate(() => localStorage.getItem("hitmask-terrain"))).not.toBe(RELEASED_SAVE);
  await page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 5000;
  });
  await eventually(() => verdict(page)).toBe("Find the gems");

  const { falls, changed } = await page.evaluate(`import("/land.js").then((module) => ({ ...module }))`);
  expect([falls > 0, changed], "craters and fallen pieces look the same after a load").toEqual([true, 0]);
});

test("walking left and firing low leaves the walker in the world, with a save that loads", async () => {
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  await stepsPass(page, 20);
  await page.keyboard.down("ArrowDown");
  await stepsPass(page, 14);
  await page.keyboard.up("ArrowDown");
  for (const key of ["ArrowLeft", "x"]) await page.keyboard.down(key);
  await stepsPass(page, 600);
  const position = await textOf(page, "Position");
  const [x, y] = position.split(",").map(Number);
  expect([x >= 10, x < 50, y <= 862], position).toEqual([true, true, true]);
  await page.keyboard.press("k");
  await eventually(() => verdict(page)).toBe("Saved");
  await page.keyboard.press("l");
  await eventually(() => verdict(page)).toBe("Loaded");
  expect(await textOf(page, "Position")).toBe(position);
});
