import { fileURLToPath } from "node:url";
import { buildSync } from "esbuild";

/** A module, bundled and minified as a game would be. It may import the built package and the benchmark's own files. */
export function bundle(contents: string, external: string[] = []): string {
  const stdin = { contents, resolveDir: fileURLToPath(new URL(".", import.meta.url)) };
  // With the workspace's tsconfig, the package's name would lead to its source.
  const options = { stdin, external, tsconfigRaw: "{}", bundle: true, minify: true, format: "esm" } as const;
  return buildSync({ ...options, write: false }).outputFiles[0].text;
}
