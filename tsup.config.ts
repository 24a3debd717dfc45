import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { defineConfig, type Options } from "tsup";

const TEXT_DECODER = "@exodus/bytes/encoding-browser.js";
const textDecoderFile = (name: string): string => resolve("node_modules/@exodus/bytes", name);

/** The text decoder is ESM alone, which not every `require` loads. So the CommonJS loaders hold its small form. */
const holdTextDecoder: NonNullable<Options["esbuildPlugins"]>[number] = {
  name: "text-decoder",
  setup(build) {
    const isHeld = build.initialOptions.define?.TSUP_FORMAT === '"cjs"';
    build.onResolve({ filter: /^@exodus\/bytes/ }, () =>
      isHeld ? { path: textDecoderFile("encoding-browser.browser.js") } : { path: TEXT_DECODER, external: true },
    );
    build.onLoad({ filter: /encoding-browser\.browser\.js$/ }, ({ path }) => ({
      contents: `/*! @exodus/bytes\n${readFileSync(textDecoderFile("LICENSE"))}*/\n${readFileSync(path)}`,
    }));
  },
};

const common: Options = {
  format: ["esm", "cjs"],
  target: "es2022",
  platform: "neutral",
  // The other entries import core by its public name, so that a program holds one copy of it.
  external: ["hitmask/core", "bitecs", /^node:/],
  noExternal: [TEXT_DECODER],
  esbuildPlugins: [holdTextDecoder],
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
