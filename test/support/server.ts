// Serves a folder with Vite, on loopback.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";

/** Starts a Vite server on a free port. `root` is the URL of the folder. */
export async function serve(root) {
  const server = await createServer({
    root: fileURLToPath(root),
    logLevel: "warn",
    server: { host: "127.0.0.1", port: 0, watch: null },
  });
  await server.listen();
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

/** As `serve`, but as a bundle, which a page loads several times faster than the dev server's hundreds of modules. */
export async function serveBundle(root, rolldownOptions = {}) {
  const outDir = await mkdtemp(join(tmpdir(), "hitmask-pages-"));
  const config = {
    root: fileURLToPath(root),
    logLevel: "error",
    build: { outDir, emptyOutDir: true, minify: false, reportCompressedSize: false, rolldownOptions },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  return {
    url: server.resolvedUrls.local[0],
    close: () => Promise.all([server.close(), rm(outDir, { recursive: true })]),
  };
}
