// Serves a folder with Vite on loopback, and opens its pages in the machine's own Chromium or Firefox.
import { fileURLToPath } from "node:url";
import type { Browser } from "playwright-core";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "./chromium";

export { launchChromium };

/** Starts a Vite server on a free port. `root` is the URL of the folder. */
export async function serve(root) {
  const server = await createServer({
    root: fileURLToPath(root),
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/**
 * Keeps a server and a browser for the tests of one file, and returns `open(address, pageOptions)`.
 * A test fails when a page that it opened throws, or logs an error.
 */
export function useBrowser(root, { start = serve, launch = launchChromium } = {}) {
  let server: Awaited<ReturnType<typeof serve>>;
  let browser: Browser;
  beforeAll(async () => {
    server = await start(root);
    browser = await launch();
  });
  afterAll(() => Promise.all([browser?.close(), server?.close()]));

  return async (address = "", pageOptions = {}) => {
    const page = await browser.newPage(pageOptions);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(errors, "errors in the page").toEqual([]);
    });
    await page.goto(server.url + address);
    return page;
  };
}
