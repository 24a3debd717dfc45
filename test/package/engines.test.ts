// One scene, bundled with the built package, must give the same bits on every JavaScript engine.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../../packages/demo/test/support/firefox";
import { launchChromium } from "../support/browser";
import { checkout, createProject } from "./project";

/** Recorded games depend on this. It may change only with the scene, or with the meaning of a collision. */
const DISCRETE_EVENTS = "7b8fee7cd285a0cf";
const EXACT_MATH = "abs ceil clz32 floor fround imul max min round sign sqrt trunc".split(" ");

const project = createProject();
let inNode: { discrete: string; everything: string; counts: Record<string, number> };

beforeAll(async () => {
  await build({
    configFile: false,
    root: checkout,
    logLevel: "warn",
    resolve: { alias: [{ find: /^hitmask\/(\w+)$/, replacement: join(checkout, "dist/$1.js") }] },
    build: {
      lib: { entry: "test/engines/main.ts", formats: ["es"], fileName: () => "scene.mjs" },
      outDir: project.root,
      emptyOutDir: false,
      minify: false,
    },
  });
  inNode = JSON.parse(project.run(process.execPath, "scene.mjs"));
});
afterAll(project.remove);

test("the scene and the package use no Math function that engines may round differently", () => {
  const used = Array.from(project.read("scene.mjs").matchAll(/Math\.(\w+)\(/g), ([, name]) => name);
  expect(used.filter((name) => !EXACT_MATH.includes(name))).toEqual([]);
});

test("Node gives the recorded events", () => {
  expect(inNode.discrete).toBe(DISCRETE_EVENTS);
});

test("the scene has over a thousand answers of each kind", () => {
  expect(Object.entries(inNode.counts).filter(([, count]) => count <= 1000)).toEqual([]);
});

test("JavaScriptCore agrees with Node on every bit", () => {
  expect(JSON.parse(project.run("jsc", "-m", "scene.mjs"))).toEqual(inNode);
});

const POLICIES = { allowed: "script-src 'unsafe-inline' 'wasm-unsafe-eval'", barred: "script-src 'unsafe-inline'" };

/** Serves the scene on loopback, in a page whose title says whether it may use WebAssembly. Returns the address. */
async function serveScene(policy) {
  const probe = `let state = "allowed";
    try { new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0)); } catch { state = "barred"; }
    document.title = state;`;
  const body = `<script>${probe}</script><script type="module">${project.read("scene.mjs")}</script>`;
  const headers = { "Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": policy };
  const server = createServer((_, response) => response.writeHead(200, headers).end(body)).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as { port: number }).port}/`;
}

test.each([
  ["Chromium", "allowed", launchChromium],
  ["Chromium", "barred", launchChromium],
  ["Firefox", "allowed", launchFirefox],
])("%s agrees with Node on every bit, where WebAssembly is %s", async (_, state, launch) => {
  const address = await serveScene(POLICIES[state]);
  const browser = await launch();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const [message] = await Promise.all([
    page.waitForEvent("console", { predicate: (each) => each.type() === "log", timeout: 100_000 }),
    page.goto(address, { waitUntil: "commit" }),
  ]);
  expect([await page.title(), JSON.parse(message.text())]).toEqual([state, inNode]);
});
