import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { centreOf, figure, PHONE, stepping, stepsPass, textOf, touchscreenOf, verdict } from "./support/page";

const open = useDemo();
const positionOf = async (page) => (await textOf(page, "Position")).split(", ").map(Number);

/** Paused before the first step, among 100 beetles. */
async function openSmallHorde(options) {
  const page = await open("#horde", options);
  await stepsPass(page, 1);
  await page.getByRole("slider", { name: "Beetles" }).fill("0");
  await page.locator("#stage").focus();
  await expect.poll(() => textOf(page, "Separation")).toBe("–");
  return page;
}

test("keys walk the hero up to a wall and fire, a frame's cost is shown, and a lost game restarts", async () => {
  const page = await openSmallHorde();
  await page.keyboard.down("ArrowUp");
  await stepsPass(page, 120);
  await page.keyboard.up("ArrowUp");
  const [, y] = await positionOf(page);
  // The wall ends at 360, and the hero reaches about 15 from their middle.
  expect(Math.abs(y - 375)).toBeLessThan(4);
  for (const time of ["Rays and steering", "Separation", "Collision step", "Drawing"]) {
    expect(await textOf(page, time)).toMatch(/^\d+\.\d\d ms$/);
  }

  await page.keyboard.down("Space");
  await stepping(page, 60, () => figure(page, "Slain")).toBeGreaterThan(3);
  await page.keyboard.up("Space");
  await stepping(page, 200, () => verdict(page)).toBe("Overrun!");
  await page.keyboard.press("r");
  await expect.poll(() => verdict(page)).toBe("Slay the boss");
  expect([await positionOf(page), await figure(page, "Slain")]).toEqual([[900, 620], 0]);
});

test("one finger leads the hero while another fires", async () => {
  const page = await openSmallHorde(PHONE);
  const touch = await touchscreenOf(page);
  const middle = await centreOf(page.locator("#stage"));
  const fire = await centreOf(page.getByRole("button", { name: "Fire" }));
  await touch("touchStart", fire, { x: middle.x - 150, y: middle.y });
  await expect.poll(() => page.locator("#pad .held").count()).toBe(1);
  await stepsPass(page, 20);
  expect(await positionOf(page)).toEqual([expect.closeTo(852, -0.6), expect.closeTo(620, -0.6)]);
  await stepping(page, 60, () => figure(page, "Slain")).toBeGreaterThan(3);
});
