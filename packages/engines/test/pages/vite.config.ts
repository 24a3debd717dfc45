import { defineConfig } from "vite";

export default defineConfig({
  resolve: { tsconfigPaths: true },
  // Known from the start, so that no page is reloaded in the middle of a test.
  optimizeDeps: {
    include: ["pixi.js", "phaser", "phaser3", "@rgrove/parse-xml", "@exodus/bytes/encoding-browser.js", "zstddec"],
  },
});
