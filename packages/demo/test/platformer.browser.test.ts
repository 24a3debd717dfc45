import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { centreOf, PHONE, stepsPass, textOf, touchscreenOf, verdict } from "./support/page";

const open = useDemo();

test("the platformer plays and rewinds, by keys and by touch", async () => {
  const page = await open("#platformer", PHONE);
  const shown = () => Promise.all([verdict(page), textOf(page, "Time"), textOf(page, "Position")]);
  async function hold(key, steps) {
    await page.keyboard.down(key);
    await stepsPass(page, steps);
    await page.keyboard.up(key);
    return shown();
  }
  await page.locator(".badge").waitFor();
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
