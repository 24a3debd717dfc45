// Each wait is for an outcome and not for a time, so a slow machine only takes longer.

import { readFileSync } from "node:fs";
import { createMask, fillRect } from "hitmask/core";
import { expect, test } from "vitest";
import { createGame } from "../src/scenes/terrain/game";
import { WORLD } from "../src/scenes/terrain/level";
import { readSave, writeSave } from "../src/scenes/terrain/save";
import { useDemo } from "./support/demo";
import { centreOf, figure, PHONE, stepping, stepsPass, textOf, touchscreenOf, verdict } from "./support/page";
import { sheet } from "./support/sheet";

const open = useDemo();
const DESKTOP = {};
const RELEASED_SAVES = ["0.1.0", "2627171"].map((release) =>
  readFileSync(new URL(`fixtures/terrain-${release}.save`, import.meta.url), "utf8"),
);

const eventually = (read) => expect.poll(read, { timeout: 60_000 });
const score = async (page) => Number(await textOf(page, "Score"));
const ground = async (page) => Number((await textOf(page, "Ground pixels")).replaceAll(",", ""));
const walkerX = async (page) => Number.parseFloat(await textOf(page, "Position"));

const stored = (page) => page.evaluate(() => localStorage.getItem("hitmask-terrain"));

async function loadSave(page, text) {
  await page.evaluate((value) => localStorage.setItem("hitmask-terrain", value), text);
  await page.keyboard.press("l");
}

/** Moves the clock on, past the end of a message. */
const skipSeconds = (page) =>
  page.evaluate(() => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + 5000;
  });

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

  const saved = await stored(page);
  await loadSave(page, saved.slice(0, 100) + saved.slice(104));
  await eventually(() => verdict(page)).toContain("damaged");
  expect(await ground(page)).toBeLessThan(whole);

  await page.keyboard.press("r");
  await eventually(() => verdict(page)).toBe("Find the gems");
  await page.keyboard.press("x");
  await eventually(() => ground(page)).toBeLessThan(whole);
  await loadSave(page, saved);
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

test("in a pause the keys save, restart and load, and their message gives way to the goal", async () => {
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  await page.keyboard.press("p");
  for (const text of RELEASED_SAVES) {
    await loadSave(page, text);
    await eventually(() => figure(page, "Falling pieces")).toBe(1);
    expect(await figure(page, "Gems left")).toBe(JSON.parse(text).gems.length);
    await page.keyboard.press("r");
    await eventually(() => figure(page, "Falling pieces")).toBe(0);
  }
  await page.keyboard.press("k");
  await eventually(() => verdict(page)).toBe("Saved");
  expect(RELEASED_SAVES).not.toContain(await stored(page));
  await skipSeconds(page);
  await eventually(() => verdict(page)).toBe("Find the gems");

  await loadSave(page, JSON.stringify({ ...JSON.parse(RELEASED_SAVES[0]), gems: [] }));
  await eventually(() => figure(page, "Gems left")).toBe(0);
  await skipSeconds(page);
  await eventually(() => verdict(page)).toBe("Every gem is found");

  const { falls, changed } = await page.evaluate(`import("/land.js").then((module) => ({ ...module }))`);
  expect([falls > 0, changed], "craters and fallen pieces look the same after a load").toEqual([true, 0]);
});

test("both halves of a beam that is shot in flight land, though it is saved as one slides past a wall", async () => {
  const ground = createMask(WORLD.width, WORLD.height, { originX: 0, originY: 0 });
  const rects = {
    floor: { x: 0, y: 800, width: WORLD.width, height: 100 },
    beam: { x: 600, y: 400, width: 400, height: 20 },
    pillar: { x: 600, y: 700, width: 50, height: 100 },
    wall: { x: 1000, y: 500, width: 50, height: 300 },
  };
  for (const rect of Object.values(rects)) fillRect(ground, rect, true);
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  await page.keyboard.press("p");
  await loadSave(page, writeSave(createGame(sheet, { ground, walker: { x: 800, y: 778 }, gems: [] })));
  await eventually(() => figure(page, "Falling pieces")).toBe(1);

  const { x, y } = await centreOf(page.locator("#stage"));
  await page.mouse.move(x, y - 100);
  await page.mouse.down();
  await stepsPass(page, 1);
  await page.mouse.up();
  await stepsPass(page, 34);
  expect(await figure(page, "Falling pieces")).toBe(2);

  async function save() {
    await page.keyboard.press("k");
    await eventually(() => verdict(page)).toBe("Saved");
    return readSave(await stored(page));
  }
  expect((await save()).pieces[1].y).toBeGreaterThan(rects.wall.y);
  await page.keyboard.press("l");
  await eventually(() => verdict(page)).toBe("Loaded");
  await stepsPass(page, 30);
  expect((await save()).falls.map((fall) => fall.y)).toEqual([680, 780]);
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
