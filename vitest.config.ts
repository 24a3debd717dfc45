import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path) => fileURLToPath(new URL(`packages/${path}`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^hitmask\/(core|ecs|assets)$/, replacement: source("$1/src/index.ts") },
      { find: /^hitmask\/(pixi|phaser|canvas)$/, replacement: source("engines/src/$1.ts") },
    ],
  },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/*.test.ts"],
    exclude: ["**/node_modules/**", "**/*.browser.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 120_000,
    maxWorkers: availableParallelism(),
  },
});
