// Builds and serves the demo once, for all the browser tests.
import { fileURLToPath } from "node:url";
import { serveBundle } from "../../../../test/support/server";

const root = new URL("../..", import.meta.url);
/** Each module of test/pages is served as its name with `.js`. */
const PAGES = ["test/pages/land.ts", "test/pages/silhouette.ts"];

export default async function setup({ provide }) {
  const { url, close } = await serveBundle(root, {
    input: PAGES.map((page) => fileURLToPath(new URL(page, root))),
    preserveEntrySignatures: "strict",
    output: { entryFileNames: "[name].js" },
  });
  provide("demoUrl", url);
  return close;
}
