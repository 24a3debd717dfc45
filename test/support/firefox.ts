// Starts the machine's own Firefox. Playwright's usual protocol needs a patched one; this channel speaks WebDriver BiDi.
import { firefox } from "playwright-core";
import { findProgram } from "./program";

export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]) });
