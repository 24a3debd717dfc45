// Starts the machine's own Firefox. Playwright's usual protocol needs a patched one; this channel speaks WebDriver BiDi.
// This package holds playwright-core at 1.64: later ones open each page with a command that Firefox ESR 153 lacks.
import { firefox } from "playwright-core";
import { findProgram } from "../../../../test/support/program";

export const launchFirefox = () =>
  firefox.launch({ channel: "moz-firefox", executablePath: findProgram("FIREFOX", ["firefox-esr", "firefox"]) });
