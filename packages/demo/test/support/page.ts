// Ways to read and to touch the demo's page.
import { expect } from "vitest";

export const PHONE = { viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true };

export const verdict = (page) => page.locator(".badge").textContent();
export const textOf = (page, name) => page.getByLabel(name, { exact: true }).textContent();
export const sliderValue = async (page, name) => Number(await page.getByRole("slider", { name }).inputValue());
export const figure = async (page, name) =>
  Number.parseFloat((await page.getByLabel(name).textContent()).replaceAll(",", ""));

/** How many pixels of the canvas have this colour, to within rounding, whatever their alpha. */
export function pixelsOf(page, color) {
  return page.locator("#stage").evaluate((canvas, [red, green, blue]) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if (Math.abs(data[at] - red) + Math.abs(data[at + 1] - green) + Math.abs(data[at + 2] - blue) < 8) count++;
    }
    return count;
  }, color);
}

export const pictureOf = (page) => page.locator("#stage").evaluate((canvas) => canvas.toDataURL());

/** Waits for some animation frames, however long they take. */
export function framesPass(page, count = 10) {
  return page.evaluate(async (frames) => {
    for (let frame = 0; frame < frames; frame++) await new Promise(requestAnimationFrame);
  }, count);
}

/** Pauses, and plays these steps at once with the keys that are held. The page is drawn only after the last. */
export async function stepsPass(page, count) {
  await page.getByRole("button", { name: "Step" }).evaluate((step, steps) => {
    for (let done = 0; done < steps; done++) step.click();
  }, count);
  await framesPass(page, 2);
}

/** Plays some steps at a time, until `read` gives what the matcher that follows asks for. */
export function stepping(page, count, read) {
  return expect.poll(() => stepsPass(page, count).then(read), { interval: 1 });
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Returns a function that sends the browser a touch event, given the fingers that are on the screen or, for an end, that leave it. */
export async function touchscreenOf(page) {
  const session = await page.context().newCDPSession(page);
  return (type, ...fingers) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: fingers.map((finger, id) => ({ id, ...finger })) });
}

export async function sceneIsDrawn(page) {
  await page.waitForFunction(() => document.querySelector("#panel :is(.readout, .badge, [role=alert]:not(:empty))"));
  await framesPass(page, 2);
}

/** Follows the link to a scene, and waits until that is drawn. */
export async function goTo(page, title) {
  await page.getByRole("link", { name: title }).click();
  await page.getByRole("heading", { name: title }).waitFor();
  await sceneIsDrawn(page);
}

/** Drags the mouse from a point of the page by some pixels, and lets the scene see both ends. */
export async function drag(page, { x, y }, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await framesPass(page, 3);
  await page.mouse.move(x + dx, y + dy);
  await framesPass(page, 3);
  await page.mouse.up();
}
