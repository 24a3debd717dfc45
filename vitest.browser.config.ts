// The tests that drive Chromium. They run one file at a time, since several browsers at once starve each other.
import { defineConfig } from "vitest/config";
import headless from "./vitest.config.ts";

export default defineConfig({
  resolve: headless.resolve,
  test: {
    include: ["packages/*/test/**/*.browser.test.ts", "test/**/*.browser.test.ts"],
    fileParallelism: false,
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
