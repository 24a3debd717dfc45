// What all scenes share: the keys, the pause, what is kept between visits, and the page at each size.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useDemo } from "./support/demo";
import { pngOf } from "./support/inspector";
import {
  centreOf,
  drag,
  figure,
  framesPass,
  goTo,
  pictureOf,
  pixelsOf,
  sliderValue,
  stepping,
  stepsPass,
  textOf,
  verdict,
} from "./support/page";

const open = useDemo();

test("a control that was clicked leaves the keys to the game, and one reached by Tab keeps them", async () => {
  const page = await open("#terrain");
  const height = async () => Number((await textOf(page, "Position")).split(",")[1]);
  const masks = page.getByRole("checkbox", { name: "Masks" });
  await page.getByText("Masks").click();
  await stepsPass(page, 30);
  const standing = await height();
  await page.keyboard.down("Space");
  await stepping(page, 5, height).toBeLessThan(standing - 20);
  await page.keyboard.up("Space");
  expect(await masks.isChecked()).toBe(true);

  await page.getByText("Boxes").click();
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Space");
  expect(await masks.isChecked()).toBe(false);

  await goTo(page, "Playground");
  await page.getByRole("slider", { name: "Turn" }).click();
  const turn = await sliderValue(page, "Turn");
  await page.keyboard.down("ArrowLeft");
  await expect.poll(() => verdict(page)).not.toBe("Apart");
  expect(await sliderValue(page, "Turn")).toBe(turn);
});

test("each scene keeps its own pause, which leaves dragging, zooming and the figures at work", async () => {
  const page = await open();
  const sign = page.getByText("Paused", { exact: true });
  async function pauseIn(title) {
    await goTo(page, title);
    expect(await sign.isVisible()).toBe(false);
    await page.keyboard.press("p");
    await sign.waitFor();
    return centreOf(page.locator("#stage"));
  }

  await drag(page, await pauseIn("Playground"), -90, -90);
  await expect.poll(() => verdict(page)).toBe("Pixels touch");

  const centre = await pauseIn("Inspector");
  await drag(page, { x: centre.x - 100, y: centre.y }, 110, 0);
  await expect.poll(() => verdict(page)).toBe("Pixels touch");
  await page.mouse.wheel(0, -300);
  await expect.poll(() => sliderValue(page, "Scale")).toBeGreaterThan(1);

  await pauseIn("Swarm");
  await page.getByRole("slider", { name: "Sprites" }).fill("3");
  await framesPass(page, 2);
  expect(await figure(page, "Touching pairs")).toBeGreaterThan(0);
  const white = await pixelsOf(page, [255, 255, 255]);
  await page.keyboard.press("c");
  await framesPass(page, 2);
  expect(await pixelsOf(page, [255, 255, 255]), "no arrow of the old swarm is left").toBe(white);
  const width = await sliderValue(page, "Width in view");
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.wheel(0, -300);
  await expect.poll(() => sliderValue(page, "Width in view")).toBeLessThan(width);

  await goTo(page, "Shooter");
  expect(await sign.isVisible()).toBe(false);
  await goTo(page, "Playground");
  expect([await sign.isVisible(), await page.getByRole("checkbox", { name: "Pause" }).isChecked()]).toEqual([
    true,
    true,
  ]);
  const picture = await pictureOf(page);
  await framesPass(page);
  expect((await pictureOf(page)) === picture).toBe(true);
});

test.each([
  ["platformer", "assets/platformer/tiles.png", "Playground"],
  ["platformer", "assets/platformer/sprites.png", "Shooter"],
  ["swarm", "assets/sprites.png", "Platformer"],
])("the %s says that %s is missing, leaves the %s alone, and can try again", async (scene, file, other) => {
  const bytes = readFileSync(new URL(`../${file}`, import.meta.url));
  const withhold = (page) =>
    page.route("**/*.png", async (route) => {
      const response = await route.fetch();
      await route.fulfill(bytes.equals(await response.body()) ? { status: 404 } : { response });
    });
  const page = await open(`#${scene}`, { prepare: withhold, allowed: /404/ });
  expect(await page.getByRole("alert").textContent()).toMatch(/did not load.*(tiles|sprites)[^ ]*\.png/);
  await goTo(page, other);
  expect(await page.getByRole("alert").count()).toBe(0);

  await page.unrouteAll({ behavior: "wait" });
  await page.goBack();
  await page.getByRole("button", { name: "Try again" }).click();
  await expect.poll(() => page.locator("#panel output").last().textContent()).toMatch(/\d/);
});

test("the best score, the level and the inspector's art are there on coming back", async () => {
  const page = await open("#inspector");
  await page
    .locator("[type=file]")
    .first()
    .setInputFiles({ name: "a.png", mimeType: "image/png", buffer: pngOf(["9"]) });
  await expect.poll(() => textOf(page, "Sheet")).toBe("a.png: 1 frame");

  await goTo(page, "Terrain");
  const whole = await figure(page, "Ground pixels");
  await page.locator("#stage").click({ position: { x: 200, y: 260 } });
  await expect.poll(() => figure(page, "Ground pixels")).toBeLessThan(whole);

  await goTo(page, "Shooter");
  for (const key of ["ArrowRight", "Space", "x"]) await page.keyboard.down(key);
  await stepping(page, 60, () => figure(page, "Best")).toBeGreaterThan(0);

  await goTo(page, "Inspector");
  expect(await textOf(page, "Sheet")).toBe("a.png: 1 frame");
  await goTo(page, "Terrain");
  expect(await figure(page, "Ground pixels")).toBeLessThan(whole);
  await goTo(page, "Shooter");
  expect(await figure(page, "Best")).toBeGreaterThan(0);
});

test("on phones of each shape, every scene fits, with a large stage and its main controls in sight", async () => {
  const page = await open("", { hasTouch: true, isMobile: true, viewport: { width: 390, height: 720 } });
  for (const title of await page.locator("#scenes a").allTextContents()) {
    await goTo(page, title);
    for (const [width, height] of [
      [320, 568],
      [844, 340],
      [390, 720],
    ]) {
      await page.setViewportSize({ width, height });
      const seen = await page.evaluate(
        ([right, bottom]) => {
          scrollTo(0, 0);
          const controls = document.querySelectorAll(
            "#scenes a, #pad *, #toggles > *, .commands *, [aria-label=Sprites], [aria-label=Beetles]",
          );
          const isOut = (box) => box.right > right || box.bottom > bottom;
          return {
            width: document.documentElement.scrollWidth,
            outOfSight: [...controls]
              .filter((each) => isOut(each.getBoundingClientRect()))
              .map((each) => each.outerHTML),
            stageIsLarge: document.querySelector("#stage").clientHeight > 0.6 * Math.min(right, bottom),
          };
        },
        [width, height],
      );
      expect(seen, `${title} at ${width}×${height}`).toEqual({ width, outOfSight: [], stageIsLarge: true });
    }
  }
});
