import { defineConfig } from "tsup";

// In package.json, the `module` and `module-sync` conditions give `require` the ESM build of core, so a program holds
// one core. The system has neither: a CommonJS game must get the CommonJS build, which loads the game's own bitecs.
export default defineConfig({
  entry: { core: "packages/core/src/index.ts", ecs: "packages/ecs/src/index.ts" },
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  // The other entries import core by its public name, so that a program holds one copy of it.
  external: ["hitmask/core", "bitecs"],
  splitting: false,
  clean: true,
  // esbuild writes each top-level const and class as a var, which an engine must load and check at every use.
  plugins: [{ name: "keep-const", renderChunk: (code) => ({ code: code.replace(/^var (?=\w+ = )/gm, "const ") }) }],
  dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
});
