// A user's Vite project in a throwaway folder. It takes hitmask from this checkout's source.
import { fileURLToPath } from "node:url";
import { build, createServer, preview } from "vite";
import { onTestFinished } from "vitest";
import { checkout, createProject } from "../../../../test/package/project";

const LOOPBACK = { host: "127.0.0.1", port: 0 };
const source = fileURLToPath(new URL("../../../", import.meta.url));

/** `files` maps names to text or bytes, and has a main.js. Returns the addresses of its dev server and of its build. */
export async function createViteProject(files) {
  const project = createProject();
  onTestFinished(project.remove);
  project.write("index.html", '<link rel="icon" href="data:,"><script type="module" src="./src/main.js"></script>');
  for (const [name, content] of Object.entries(files)) project.write(`src/${name}`, content);
  const config = {
    configFile: false,
    root: project.root,
    logLevel: "warn",
    resolve: { alias: [{ find: /^hitmask\/(\w+)$/, replacement: `${source}$1/src/index.ts` }] },
    // Small files would be inlined, and so never be asked for by name.
    build: { assetsInlineLimit: 0 },
    server: { ...LOOPBACK, watch: null, fs: { allow: [project.root, checkout] } },
    preview: LOOPBACK,
  };
  await build(config);
  const servers = [await (await createServer(config)).listen(), await preview(config)];
  onTestFinished(() => Promise.all(servers.map((server) => server.close())));
  return servers.map((server) => server.resolvedUrls.local[0]);
}
