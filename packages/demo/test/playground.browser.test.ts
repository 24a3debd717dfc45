import { expect, test } from "vitest";
import { HANDLE } from "../src/scenes/playground/controls";
import { ARENA, SHIP } from "../src/scenes/playground/layout";
import { PRESETS } from "../src/scenes/playground/presets";
import { useDemo } from "./support/demo";
import {
  centreOf,
  drag,
  framesPass,
  PHONE,
  pictureOf,
  sliderValue,
  stepping,
  stepsPass,
  touchscreenOf,
  verdict,
} from "./support/page";

const open = useDemo();

/** Holds a key, a few steps at a time, until the playground gives the verdict. */
async function holdUntil(page, key, expected) {
  await page.keyboard.down(key);
  await stepping(page, 4, () => verdict(page)).toBe(expected);
  await page.keyboard.up(key);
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
  await stepping(page, 30, () => sliderValue(page, "Scale")).toBe(4);
});

test("on a phone, one finger drags the ship while another holds a button", async () => {
  const page = await open("", PHONE);
  await expect.poll(() => verdict(page)).toBe("Apart");
  const touch = await touchscreenOf(page);
  const button = await centreOf(page.getByRole("button", { name: "Shrink" }));

  await touch("touchStart", button);
  await stepping(page, 40, () => sliderValue(page, "Scale")).toBe(0.25);
  await touch("touchStart", button, { x: 300, y: 200 });
  await touch("touchMove", button, { x: 185, y: 200 });
  await touch("touchEnd");
  await expect.poll(() => verdict(page)).toBe("Boxes meet");

  await touch("touchStart", await centreOf(page.getByRole("button", { name: "Grow" })));
  await stepping(page, 10, () => verdict(page)).toBe("Pixels touch");
});

test.each([
  ["a mouse", {}],
  ["a finger", PHONE],
  ["a finger on a phone on its side", { ...PHONE, viewport: { width: 844, height: 340 } }],
])("%s that takes the handle 22 pixels from its middle turns and scales the ship", async (_, options) => {
  const page = await open("", options);
  const stage = page.locator("#stage");
  const [{ width, height }, centre] = [await stage.boundingBox(), await centreOf(stage)];
  const zoom = Math.min(width / PRESETS.fly.camera.width, height / PRESETS.fly.camera.height);
  const ship = { x: centre.x + (SHIP.x - ARENA.width / 2) * zoom, y: centre.y + (SHIP.y - ARENA.height / 2) * zoom };
  const reach = (scale) => HANDLE.tail * scale * zoom + HANDLE.gap;
  const from = { x: ship.x + reach(SHIP.scale), y: ship.y + 22 };
  const to = { x: ship.x, y: ship.y + reach(2 * SHIP.scale) + 22 };

  if (options.hasTouch) {
    const touch = await touchscreenOf(page);
    await touch("touchStart", from);
    await framesPass(page, 3);
    expect([await sliderValue(page, "Turn"), await sliderValue(page, "Scale")]).toEqual([-90, SHIP.scale]);
    await touch("touchMove", to);
  } else {
    await drag(page, from, to.x - from.x, to.y - from.y);
  }
  await expect.poll(() => sliderValue(page, "Turn")).toBeCloseTo(0, -0.5);
  expect(await sliderValue(page, "Scale")).toBeCloseTo(2 * SHIP.scale, 0.7);
});

test("the Turn slider stays at the end that it is taken to, from wherever it was", async () => {
  const page = await open();
  const jumps = await page.getByRole("slider", { name: "Turn" }).evaluate(async (slider) => {
    const set = (degrees) => Object.assign(slider, { value: degrees }).dispatchEvent(new Event("input"));
    const wrong = [];
    for (let from = 1; from < 180; from += 7) {
      const end = from % 2 ? 180 : -180;
      set(-Math.sign(end) * from);
      set(end);
      await new Promise(requestAnimationFrame);
      if (slider.valueAsNumber !== end) wrong.push(from);
    }
    return wrong;
  });
  expect(jumps).toEqual([]);
});

test("a drag on a small ship moves it, and leaves the handle alone", async () => {
  const page = await open();
  await expect.poll(() => verdict(page)).toBe("Apart");
  const stage = page.locator("#stage");
  const zoom = (await stage.boundingBox()).height / PRESETS.fly.camera.height;
  const centre = await centreOf(stage);
  const x = centre.x + (SHIP.x - ARENA.width / 2) * zoom;
  for (const [scale, from, to, expected] of [
    [0.5, 0, 250, "Pixels touch"],
    [0.25, 250, 0, "Apart"],
  ]) {
    await page.getByRole("slider", { name: "Scale" }).fill(`${scale}`);
    await drag(page, { x: x + from * zoom, y: centre.y }, (to - from) * zoom, 0);
    await expect.poll(() => verdict(page)).toBe(expected);
    expect([await sliderValue(page, "Scale"), await sliderValue(page, "Turn")]).toEqual([scale, -90]);
  }
});

test.each([
  ["Hollow", ["Hit: wrong", "No hit", "No hit"]],
  ["Near miss", ["Hit: wrong", "Hit: wrong", "No hit"]],
  ["Thin shot", ["Hit", "No hit: wrong", "Hit"]],
])("the preset %s, picked by keyboard, shows who is wrong", async (name, answers) => {
  const page = await open();
  await page.getByRole("button", { name }).press("Space");
  await expect.poll(() => page.getByLabel(/ says$/).allTextContents()).toEqual(answers);
});

test("sprites that are set adrift come to bounce, and an arrow marks the place", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Bounce" }).click();
  await stepsPass(page, 1);
  async function hasArrow() {
    const marked = await pictureOf(page);
    await page.keyboard.press("c");
    await framesPass(page, 2);
    const plain = await pictureOf(page);
    await page.keyboard.press("c");
    return marked !== plain;
  }
  await stepping(page, 20, hasArrow).toBe(true);
  expect(await page.getByRole("button", { pressed: true }).textContent()).toBe("Bounce");
});
