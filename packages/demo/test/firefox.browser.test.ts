import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { launchFirefox } from "./support/firefox";
import { centreOf, drag, figure, goTo, pixelsOf, textOf, verdict } from "./support/page";
import { sheet } from "./support/sheet";

const open = useDemo({ launch: launchFirefox });

test("in Firefox, every scene opens, draws and answers", async () => {
  const page = await open("", { viewport: { width: 800, height: 500 } });
  expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
  await expect.poll(() => verdict(page)).toBe("Apart");
  await drag(page, await centreOf(page.locator("#stage")), -90, -90);
  await expect.poll(() => verdict(page)).toBe("Pixels touch");

  await goTo(page, "Terrain");
  const whole = await figure(page, "Ground pixels");
  await page.keyboard.press("k");
  await expect.poll(() => page.evaluate(() => localStorage.length)).toBe(1);
  await page.keyboard.press("x");
  await expect.poll(() => figure(page, "Ground pixels")).toBeLessThan(whole);
  await page.keyboard.press("l");
  await expect.poll(() => figure(page, "Ground pixels")).toBe(whole);

  await goTo(page, "Swarm");
  await expect.poll(() => figure(page, "Touching pairs")).toBeGreaterThan(0);
  await goTo(page, "Inspector");
  await expect.poll(() => textOf(page, "Sheet")).toBe(`sprites.json: ${sheet.frames.length} frames`);

  // Space goes to the game, and not to the switch that was clicked.
  await page.getByText("Masks").click();
  await page.keyboard.press("Space");
  expect(await page.getByRole("checkbox", { name: "Masks" }).isChecked()).toBe(true);
  for (const title of await page.locator("#scenes a").allTextContents()) {
    await goTo(page, title);
    await expect.poll(() => pixelsOf(page, [0, 0, 0]), { message: title }).toBeLessThan(0.99 * (await areaOf(page)));
  }
});

const areaOf = (page) => page.locator("#stage").evaluate(({ width, height }) => width * height);
