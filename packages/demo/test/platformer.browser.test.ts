import { expect, test } from "vitest";
import { useBrowser } from "../../../test/support/browser";
import { centreOf, PHONE, textOf, touchscreenOf, verdict } from "./support/page";

const open = useBrowser(new URL("..", import.meta.url));

test("the platformer plays and rewinds, by keys and by touch", async () => {
  const page = await open("#platformer", { ...PHONE, deviceScaleFactor: 1 });
  const position = async () => (await textOf(page, "Position")).split(",").map(Number);
  const time = async () => Number.parseFloat(await textOf(page, "Time"));
  const soon = (read) => expect.poll(read, { interval: 20, timeout: 10_000 });
  await soon(position).toEqual([112, 384]);

  // Up the slope and into the slime, and then back to the very start.
  await page.keyboard.press("r");
  await page.keyboard.down("ArrowRight");
  await soon(() => verdict(page)).toBe("Ouch!");
  await page.keyboard.down("z");
  await page.keyboard.up("ArrowRight");
  await soon(time).toBe(0);
  expect([await position(), await verdict(page)]).toEqual([[112, 384], "Reach the flag"]);
  await page.keyboard.up("z");

  const touch = await touchscreenOf(page);
  const [left, jump, rewind] = await Promise.all(
    ["Run left", "Jump", "Rewind"].map((name) => centreOf(page.getByRole("button", { name, exact: true }))),
  );
  await touch("touchStart", left, jump);
  await soon(async () => (await position())[0]).toBe(39);
  await soon(async () => (await position())[1]).toBeLessThan(350);
  await touch("touchEnd");
  await touch("touchStart", rewind);
  await soon(time).toBe(0);
  expect(await position()).toEqual([112, 384]);
  await touch("touchEnd");
  await soon(time).toBeGreaterThan(0);
});
