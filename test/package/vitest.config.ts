// Tests that need the built package or an outside program. `npm run test:package` builds, then runs them.
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

export default defineConfig({
  // For the helpers that these tests borrow from a package's own.
  resolve: { alias: { "hitmask/core": fileURLToPath(new URL("../../dist/core.js", import.meta.url)) } },
  test: {
    include: ["test/package/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: availableParallelism(),
  },
});
