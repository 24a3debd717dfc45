// Each wait is for an outcome and not for a time, so a slow machine only takes longer.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import { centreOf, figure, framesPass, PHONE, textOf, touchscreenOf, verdict } from "./support/page";

const open = useBrowser(new URL("..", import.meta.url));
const DESKTOP = { viewport: { width: 900, height: 600 } };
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

test("a ship left alone loses every life, a tap does not skip that, and then the keyboard restarts the shooter and scores", async () => {
  const page = await openScene("#shooter", DESKTOP, "Wave 1");
  // The page itself pauses at that frame, so that the tap comes right after it on a machine of any speed.
  await page.evaluate(async () => {
    while (document.querySelector(".badge").textContent !== "Game over") await new Promise(requestAnimationFrame);
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyP" }));
  });
  await page.locator("#stage").evaluate((stage) => {
    stage.addEventListener("pointerdown", () => dispatchEvent(new KeyboardEvent("keydown", { code: "KeyP" })));
  });
  await page.locator("#stage").click();
  await framesPass(page, 3);
  expect(await textOf(page, "Lives")).toBe("0");

  for (const key of ["ArrowRight", "Space", "x"]) await page.keyboard.down(key);
  await page.keyboard.press("r");
  await eventually(() => score(page)).toBeGreaterThan(0);
  expect(Number(await textOf(page, "Best"))).toBeGreaterThan(0);
  await eventually(() => figure(page, "Laser charge")).toBeLessThan(10);
  await eventually(() => figure(page, "Laser charge")).toBeGreaterThan(15);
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
  await eventually(() => verdict(page)).toBe("Find the gems");

  const { falls, changed } = await page.evaluate(`import("/test/pages/land.ts").then((module) => ({ ...module }))`);
  expect([falls > 0, changed], "craters and fallen pieces look the same after a load").toEqual([true, 0]);
});

test("walking left and firing low leaves the walker in the world, with a save that loads", async () => {
  const page = await openScene("#terrain", DESKTOP, "Find the gems");
  const stage = await page.locator("#stage").boundingBox();
  await page.mouse.move(stage.x + 2, stage.y + 0.55 * stage.height);
  await page.mouse.down();
  await page.keyboard.down("ArrowLeft");
  await eventually(() => walkerX(page)).toBeLessThan(15);
  await framesPass(page, 60);
  await page.keyboard.press("p");
  await framesPass(page, 2);
  const position = await textOf(page, "Position");
  const [x, y] = position.split(",").map(Number);
  expect([x >= 10, y <= 862]).toEqual([true, true]);
  await page.keyboard.press("k");
  await eventually(() => verdict(page)).toBe("Saved");
  await page.keyboard.press("l");
  await eventually(() => verdict(page)).toBe("Loaded");
  expect(await textOf(page, "Position")).toBe(position);
});
