import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = fileURLToPath(new URL("packages/$1/src/index.ts", import.meta.url));

export default defineConfig({
  resolve: { alias: [{ find: /^hitmask\/(core|ecs|assets)$/, replacement: source }] },
  test: {
    include: ["packages/*/test/**/*.test.ts", "test/*.test.ts"],
    exclude: ["**/node_modules/**", "**/*.browser.test.ts"],
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 120_000,
  },
});
