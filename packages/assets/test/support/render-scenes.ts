// Has Tiled draw each scene, and writes the digests to tiled-renders.json. It needs Debian's package `tiled`.
//
//   npx tsx packages/assets/test/support/render-scenes.ts
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PNG } from "pngjs";
import { digestOf, SCENES, TILES } from "./tiled-scenes";

const cwd = mkdtempSync(join(tmpdir(), "hitmask-"));
const env = { ...process.env, QT_QPA_PLATFORM: "offscreen" };
writeFileSync(join(cwd, "tiles.png"), TILES);

const digests = SCENES.map(({ name, tmx }) => {
  writeFileSync(join(cwd, "map.tmx"), tmx);
  execFileSync("tmxrasterizer", ["--no-smoothing", "map.tmx", "render.png"], { cwd, env, stdio: "pipe" });
  const { width, height, data } = PNG.sync.read(readFileSync(join(cwd, "render.png")));
  const solid = [...Array(width * height).keys()].filter((at) => data[4 * at + 3] > 0);
  return [name, digestOf(solid.map((at) => `${at % width},${Math.floor(at / width)}`).sort())];
});

rmSync(cwd, { recursive: true });
writeFileSync(
  new URL("tiled-renders.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(digests), null, 2)}\n`,
);
