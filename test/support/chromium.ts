// Starts the machine's own Chromium.
import { chromium } from "playwright-core";
import { findProgram } from "./program";

/** The first three would start processes that no test uses, for each window. The list replaces Playwright's own. */
const UNWANTED = [
  "SpareRendererForSitePerProcess",
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "AimEnabled",
  "HttpsUpgrades",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];
const FLAGS = [
  `--disable-features=${UNWANTED.join()}`,
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

export const launchChromium = () =>
  chromium.launch({ executablePath: findProgram("CHROMIUM", ["chromium", "chromium-browser"]), args: FLAGS });
