// Real sprites and other programs' answers, read in place from a folder beside the checkout.
import { existsSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { PNG } from "pngjs";
import { test } from "vitest";

export const sharedPath = (path) => fileURLToPath(new URL(`../../../shared/${path}`, import.meta.url));
export const readSharedJson = (path) => JSON.parse(readFileSync(sharedPath(path), "utf8"));
export const readSharedPng = (path) => PNG.sync.read(readFileSync(sharedPath(path)));

/** A test that is skipped, with a message, where the data is absent. */
export function testWithData(name, run) {
  test(name, (context) => {
    context.skip(!existsSync(sharedPath("data")), "needs the test data in ../shared");
    return run(context);
  });
}
