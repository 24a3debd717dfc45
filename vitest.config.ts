import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path) => fileURLToPath(new URL(`packages/${path}`, import.meta.url));

const ALL = ["packages/*/test/**/*.test.ts", "test/*.test.ts"];
/** These mock a module or a global, or weigh the heap. The others share their workers, which saves a quarter of the time. */
const APART = [
  "packages/assets/test/errors.test.ts",
  "packages/core/test/{kernel,kernel-scenes,saving}.test.ts",
  "packages/ecs/test/{bad-input,version}.test.ts",
  "packages/engines/test/sprite-space.test.ts",
  "test/{examples,rollback-example}.test.ts",
];

export default defineConfig({
  resolve: {
    alias: [
      { find: /^hitmask\/(core|ecs|assets)$/, replacement: source("$1/src/index.ts") },
      { find: /^hitmask\/(pixi|phaser|canvas)$/, replacement: source("engines/src/$1.ts") },
    ],
  },
  test: {
    exclude: ["**/node_modules/**", "**/*.browser.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 120_000,
    maxWorkers: availableParallelism(),
    projects: [
      { extends: true, test: { name: "apart", include: APART } },
      { extends: true, test: { name: "shared", include: ALL, exclude: APART, isolate: false } },
    ],
  },
});
