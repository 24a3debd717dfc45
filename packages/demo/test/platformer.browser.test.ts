import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import {
  centreOf,
  framesPass,
  PHONE,
  pictureOf,
  pixelsOf,
  stepping,
  stepsPass,
  textOf,
  touchscreenOf,
  verdict,
} from "./support/page";

const open = useDemo();

/** Opens a map whose hero starts elsewhere, paused before its first step. */
async function openAt(x, y) {
  const prepare = (page) =>
    page.route("**/*.js", async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace(/(x\\?": )112\b(.*?y\\?": )384/s, `$1${x}$2${y}`);
      await route.fulfill({ response, body });
    });
  const page = await open("#platformer", { prepare });
  await stepsPass(page, 1);
  await page.keyboard.press("r");
  await expect.poll(() => textOf(page, "Time")).toBe("0.00 s");
  return page;
}

test("the platformer plays and rewinds, by keys and by touch", async () => {
  const page = await open("#platformer", PHONE);
  const shown = () => Promise.all([verdict(page), textOf(page, "Time"), textOf(page, "Position")]);
  async function hold(key, steps) {
    await page.keyboard.down(key);
    await stepsPass(page, steps);
    await page.keyboard.up(key);
    return shown();
  }
  await stepsPass(page, 1);
  await hold("r", 1);

  // Up the slope and into the slime, back to the start, and into the slime again.
  expect(await hold("ArrowRight", 59)).toEqual(["Reach the flag", "1.00 s", expect.stringMatching(/^265, 36\d$/)]);
  const hurt = await hold("ArrowRight", 120);
  expect(hurt[0]).toBe("Ouch!");
  expect(await hold("z", 200)).toEqual(["Reach the flag", "0.00 s", "112, 384"]);
  await stepsPass(page, 1);
  expect(await hold("ArrowRight", 200)).toEqual(hurt);

  const touch = await touchscreenOf(page);
  async function press(names, steps) {
    const fingers = await Promise.all(names.map((name) => centreOf(page.getByRole("button", { name, exact: true }))));
    await touch("touchStart", ...fingers);
    await expect.poll(() => page.locator("#pad .held").count()).toBe(names.length);
    await stepsPass(page, steps);
    await touch("touchEnd");
    await expect.poll(() => page.locator("#pad .held").count()).toBe(0);
    return shown();
  }
  expect(await press(["Rewind"], 200)).toEqual(["Reach the flag", "0.00 s", "112, 384"]);
  expect(await press(["Run left", "Jump"], 15)).toEqual([
    "Reach the flag",
    "0.25 s",
    expect.stringMatching(/^73, 30\d$/),
  ]);
  await press(["Rewind"], 15);
  expect(await press(["Run right", "Cut"], 180)).toEqual(["Reach the flag", "3.00 s", expect.stringMatching(/^580, /)]);
});

test("a restart in a pause brings the camera back", async () => {
  const page = await open("#platformer");
  async function restart() {
    await page.keyboard.press("r");
    await expect.poll(() => textOf(page, "Time")).toBe("0.00 s");
    return pictureOf(page);
  }
  await stepsPass(page, 5);
  const atStart = await restart();
  for (const key of ["ArrowRight", "x"]) await page.keyboard.down(key);
  await stepsPass(page, 180);
  expect(await textOf(page, "Position")).toMatch(/^580, /);
  expect((await restart()) === atStart).toBe(true);
});

test("a jump straight up on the moving lift comes down on it", async () => {
  const page = await openAt(1195, 192);
  async function positionAfter(key, steps) {
    await page.keyboard.down(key);
    await stepsPass(page, steps);
    await page.keyboard.up(key);
    return textOf(page, "Position");
  }
  // The lift is on its way back, and the bat is behind it.
  const atStart = await positionAfter("x", 270);
  const ridden = await positionAfter("x", 60);
  expect([await positionAfter("z", 60), ridden]).toEqual([atStart, expect.not.stringMatching(atStart)]);
  const jumping = await positionAfter("Space", 20);
  expect(Number(jumping.split(",")[1])).toBeLessThan(120);
  expect([await positionAfter("x", 40), await verdict(page)]).toEqual([ridden, "Reach the flag"]);
});

test("a held ↓ drops the hero through one shelf, and the next press through another", async () => {
  const page = await openAt(1550, 160);
  for (const floor of [256, 384]) {
    await stepsPass(page, 2);
    await page.keyboard.down("ArrowDown");
    await stepsPass(page, 90);
    await page.keyboard.up("ArrowDown");
    expect(await textOf(page, "Position")).toBe(`1550, ${floor}`);
  }
});

test("a crushed hero turns red, and an arrow marks the press", async () => {
  const page = await openAt(1664, 384);
  await stepping(page, 20, () => verdict(page)).toBe("Crushed!");
  expect(await pixelsOf(page, [0xff, 0x54, 0x70])).toBeGreaterThan(20);
  const marked = await pictureOf(page);
  await page.keyboard.press("c");
  await framesPass(page, 2);
  expect((await pictureOf(page)) === marked).toBe(false);

  await page.keyboard.down("z");
  await stepsPass(page, 1);
  expect(await pixelsOf(page, [0xff, 0x54, 0x70])).toBe(0);
});
