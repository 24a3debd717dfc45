// Opens the demo as a bundle, which loads several times faster than the dev server's hundreds of modules.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, preview } from "vite";
import { useBrowser } from "../../../../test/support/browser";

/** The least that has the desktop's layout. Without a GPU, a frame costs as much as it has pixels. */
const viewport = { width: 900, height: 520 };
/** Each module of test/pages is served as its name with `.js`. */
const ENTRIES = ["index.html", "test/pages/land.ts", "test/pages/silhouette.ts"];

async function serveBundle(folder) {
  const root = fileURLToPath(folder);
  const outDir = await mkdtemp(join(tmpdir(), "hitmask-demo-"));
  const rolldownOptions = {
    input: ENTRIES.map((entry) => join(root, entry)),
    preserveEntrySignatures: "strict",
    output: { entryFileNames: "[name].js" },
  };
  const config = { configFile: false, root, logLevel: "warn", resolve: { tsconfigPaths: true } };
  await build({ ...config, build: { outDir, emptyOutDir: true, minify: false, rolldownOptions } });
  const server = await preview({ ...config, build: { outDir }, preview: { host: "127.0.0.1", port: 0 } });
  return {
    url: server.resolvedUrls.local[0],
    close: () => Promise.all([server.close(), rm(outDir, { recursive: true })]),
  };
}

/** As `useBrowser`, for the demo. */
export function useDemo({ launch } = {}) {
  const open = useBrowser(new URL("../..", import.meta.url), { start: serveBundle, launch });
  return (address = "", pageOptions = {}) => open(address, { viewport, ...pageOptions });
}
