// Starts the machine's own Chromium.
import { chromium } from "playwright-core";
import { findProgram } from "./program";

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser"]), args: FLAGS });
