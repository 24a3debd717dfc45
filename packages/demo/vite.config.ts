import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built folder be served under any path.
  base: "./",
  resolve: { tsconfigPaths: true },
});
