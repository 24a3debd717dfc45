// Runs each program in examples/. The type check covers them too, and with them the types that pipe infers.
import { readdirSync, readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";

const PRINTED = {
  "existing-game": ["gate open: missed", "gate shut: hit at x = 10"],
  "new-game": ["frame 7: a coin", "frame 17: a coin", "frame 29: crashed"],
  "no-ecs": [
    "x = -2: ball touches hoop",
    "x = -1: ball leaves hoop",
    "x = 2: ball touches hoop",
    "x = 3: ball leaves hoop",
    "a click at (2, 2) finds the hoop",
  ],
  rollback: [expect.stringMatching(/^the peers went back [1-9]\d* and [1-9]\d* times$/), "their checksums are equal"],
};

const files = readdirSync(new URL("../examples/", import.meta.url)).filter((file) => file.endsWith(".ts"));
const docs = new URL("../docs/", import.meta.url);
const pages = readdirSync(docs).filter((file) => file.endsWith(".md"));
const manual = pages.map((page) => readFileSync(new URL(page, docs), "utf8")).join("\n");

test.each(files.map((file) => file.replace(".ts", "")))("%s prints what happens in it, and is linked", async (name) => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(`../examples/${name}.ts`);
  expect(log.mock.calls.flat()).toEqual(PRINTED[name]);
  expect(manual).toContain(`(../examples/${name}.ts)`);
});
