// The tests that drive a browser. Two files run at a time. Each waits for outcomes and never for a time, so a slow or
// busy machine only takes longer.
import { defineConfig } from "vitest/config";
import headless from "./vitest.config.ts";

export default defineConfig({
  resolve: headless.resolve,
  test: {
    include: ["packages/*/test/**/*.browser.test.ts", "test/**/*.browser.test.ts"],
    globalSetup: "packages/demo/test/support/serve.ts",
    maxWorkers: 2,
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 20 } },
  },
});
