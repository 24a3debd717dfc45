import { defineConfig } from "tsup";

// hitmask stays outside the bundle, so that what is timed is the built package, as a game would import it.
export default defineConfig({
  entry: ["src/main.ts", "src/worker.ts", "src/page.ts"],
  format: "esm",
  target: "es2022",
  external: [/^hitmask\//, "bitecs", "pngjs", "playwright-core"],
  clean: true,
  silent: true,
});
