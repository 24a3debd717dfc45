import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { launchChromium } from "../../../test/support/browser";
import { sceneIsDrawn, verdict } from "./support/page";

const demo = fileURLToPath(new URL("..", import.meta.url));
const vite = fileURLToPath(new URL("../../../node_modules/vite/bin/vite.js", import.meta.url));

/** Builds the demo into a folder deep inside a site, serves the site's files as they are, and returns its address. */
async function publishUnder(path) {
  const site = await mkdtemp(join(tmpdir(), "hitmask-demo-"));
  onTestFinished(() => rm(site, { recursive: true }));
  await promisify(execFile)(process.execPath, [vite, "build", demo, "--outDir", join(site, path)], {
    env: { ...process.env, NODE_ENV: "production" },
  });
  const server = await preview({
    configFile: false,
    appType: "mpa",
    build: { outDir: site },
    preview: { host: "127.0.0.1", port: 0 },
  });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0] + path;
}

test("the built folder plays under any path, and every scene links to its source and back", async () => {
  const address = await publishUnder("games/any/path/");
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 900, height: 520 } });
  const errors = [];
  context.on("weberror", (failure) => errors.push(failure.error().message));
  context.on("console", (message) => message.type() === "error" && errors.push(message.text()));

  const page = await context.newPage();
  await page.goto(address);
  await page.getByRole("button", { name: "Thin shot" }).click();
  await expect.poll(() => verdict(page)).toBe("Pixels touch");

  const scenes = await page.locator("#scenes a").evaluateAll((links) => links.map((link) => link.hash.slice(1)));
  for (const scene of scenes) {
    await page.locator(`#scenes a[href="#${scene}"]`).click();
    await page.goto(await page.locator(`#source[href$="=${scene}"]`).evaluate(({ href }) => href));
    const source = await readFile(join(demo, "src/scenes", scene, "scene.ts"), "utf8");
    expect(await page.locator("pre").allTextContents()).toContain(source);
    await page.getByRole("link", { name: "Back to the scene" }).click();
    await sceneIsDrawn(page);
    expect(await page.locator('#scenes [aria-current="page"]').getAttribute("href")).toBe(`#${scene}`);
  }
  expect(errors).toEqual([]);
});
