import { defineConfig, type Options } from "tsup";

const common: Options = {
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  // The other entries import core by its public name, so that a program holds one copy of it.
  external: ["hitmask/core", "bitecs", /^node:/],
  removeNodeProtocol: false,
  splitting: false,
  plugins: [{ name: "top-level", renderChunk: (code) => ({ code: markPure(keepConst(code)) }) }],
};

/** esbuild writes each top-level const and class as a var, which an engine must load and check at every use. */
const keepConst = (code: string): string => code.replace(/^var (?=\w+ = )/gm, "const ");

/** A top-level const whose value is computed: on one line, or up to a closing bracket in the first column. */
const COMPUTED = /^(const \w+ = )(?!class\b|[\d.e-]+;)(.*|.*(?:\n .*)*\n[\]})]+);$/gm;

/** Top-level values are tables and scratch records. Marked as pure, they drop out of a bundle that does not use them. */
const markPure = (code: string): string => code.replace(COMPUTED, "$1/* @__PURE__ */ (() => ($2))();");

// In package.json, the `module` and `module-sync` conditions give `require` the ESM build of core, so a program holds
// one core. The system has neither: a CommonJS game must get the CommonJS build, which loads the game's own bitecs.
// The loaders are built twice: under the `node` condition their "#platform" is Node's, and otherwise a browser's.
export default defineConfig([
  {
    ...common,
    entry: {
      core: "packages/core/src/index.ts",
      ecs: "packages/ecs/src/index.ts",
      assets: "packages/assets/src/index.ts",
      pixi: "packages/engines/src/pixi.ts",
      phaser: "packages/engines/src/phaser.ts",
      canvas: "packages/engines/src/canvas.ts",
    },
    esbuildOptions(options) {
      options.conditions = ["node"];
    },
    // The two builds run side by side, so this one must spare the other's files.
    clean: ["!assets.browser.*"],
    dts: { compilerOptions: { ignoreDeprecations: "6.0" } },
  },
  { ...common, entry: { "assets.browser": "packages/assets/src/index.ts" } },
]);
