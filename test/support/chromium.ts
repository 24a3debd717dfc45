// Starts the machine's own Chromium.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const PROGRAM_NAMES = ["chromium", "chromium-browser"];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.flatMap((folder) => PROGRAM_NAMES.map((name) => join(folder, name))).find(existsSync);
  const found = process.env.CHROMIUM || onPath;
  if (!found) throw new Error("Browser tests need Chromium. Put chromium on PATH, or its full path in CHROMIUM.");
  return found;
}

export const launchChromium = () => chromium.launch({ executablePath: findChromium(), args: FLAGS });
