// Opens a folder's pages in the machine's own Chromium or Firefox.
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium";
import { serve, serveBundle } from "./server";

export { launchChromium, serve };

/**
 * Keeps a server and a browser for the tests of one file, and returns `open(address, pageOptions)`.
 * A test fails when a page that it opened throws, or logs an error.
 * `prepare(page)`, among the options, runs before the page loads. `allowed` matches the errors that the test brings about.
 */
export function useBrowser(root, { start = serveBundle, launch = launchChromium } = {}) {
  let server: Awaited<ReturnType<typeof serve>>;
  let browser: Browser;
  beforeAll(async () => {
    [server, browser] = await Promise.all([start(root), launch()]);
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async (address = "", { prepare, allowed, ...pageOptions } = {}) => {
    const page = await browser.newPage(pageOptions);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(
        errors.filter((error) => !allowed?.test(error)),
        "errors in the page",
      ).toEqual([]);
    });
    await prepare?.(page);
    await page.goto(server.url + address);
    return page;
  };
}
