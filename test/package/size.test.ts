// What a game downloads: the built package, bundled, minified and gzipped, without bitECS.
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { checkout } from "./project";

const { buildSync } = createRequire(join(checkout, "bench/"))("esbuild");

test.each([
  ["two masks", 8, 'export { maskFromImage, overlaps, place } from "hitmask/core";'],
  [
    "the detection system",
    45,
    'export { createMaskStore, sheetFromGrid } from "hitmask/core"; export { createDetectionSystem } from "hitmask/ecs";',
  ],
  ["all of core and ecs", 141, 'export * from "hitmask/core"; export * from "hitmask/ecs";'],
])("%s: at most %i kB", (_, kilobytes, contents) => {
  // With the workspace's tsconfig, the package's name would lead to its source.
  const options = { external: ["bitecs"], tsconfigRaw: "{}", bundle: true, minify: true, format: "esm", write: false };
  const [{ text }] = buildSync({ ...options, stdin: { contents, resolveDir: checkout } }).outputFiles;
  expect(gzipSync(text).length / 1000).toBeLessThanOrEqual(kilobytes);
});
