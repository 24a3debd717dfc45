import { defineConfig } from "tsup";

export default defineConfig({
  entry: { core: "packages/core/src/index.ts", ecs: "packages/ecs/src/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  // The other entries import core by its public name, so that a program holds one copy of it.
  external: ["hitmask/core", "bitecs"],
  splitting: false,
  clean: true,
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
});
