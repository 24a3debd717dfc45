import { fileURLToPath } from "node:url";
import { defineConfig } from "vite";

const pages = ["index.html", "source.html"].map((page) => fileURLToPath(new URL(page, import.meta.url)));

export default defineConfig({
  // Relative addresses let the built folder be served under any path.
  base: "./",
  build: { rolldownOptions: { input: pages } },
  resolve: { tsconfigPaths: true },
});
