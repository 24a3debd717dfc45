// Tests that need the built package or an outside program. `npm run test:package` builds, then runs them.
import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/package/**/*.test.ts"],
    testTimeout: 120_000,
    hookTimeout: 300_000,
    maxWorkers: availableParallelism(),
  },
});
