// Writes docs/api.md from the doc comments.

import { writeFileSync } from "node:fs";
import { readEntries } from "./exports";
import { PAGE, renderPage } from "./page";

writeFileSync(PAGE, renderPage(readEntries()));
