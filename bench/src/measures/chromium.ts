import { maskToText } from "hitmask/core";
import { launchChromium } from "../../../test/support/chromium";
import { bundle } from "../bundle";
import type { Art } from "../scenes";
import type { Figures } from "../timing";

/** An isolated page gets the finest clock. */
const ISOLATED = { "Cross-Origin-Opener-Policy": "same-origin", "Cross-Origin-Embedder-Policy": "require-corp" };

/** swarm(10,000) against flatbush in Chromium, bundled as a game would be. */
export async function measureInChromium({ sheet, frames }: Art): Promise<Figures> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.route("**/*", (route) => route.fulfill({ contentType: "text/html", body: "", headers: ISOLATED }));
    await page.goto("http://localhost/");
    await page.addScriptTag({ type: "module", content: bundle('import "./page.js";') });
    await page.waitForFunction("globalThis.measure !== undefined");
    return await page.evaluate(`measure(${JSON.stringify(frames.map((frame) => maskToText(sheet.frames[frame])))})`);
  } finally {
    await browser.close();
  }
}
