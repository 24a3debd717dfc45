// What a user takes away: the code, by the clipboard, and the mask, as a download.

import { messageOf } from "../../format";
import { button, element, setText } from "../../shell/dom";
import { codeOf } from "./code";
import { describeOffset, type Export, exportOf, exportPage, exportText, fileStemOf } from "./export";
import type { Inspection } from "./rules";
import { type Refresh, row, type State } from "./view";

/** Long enough for any browser to have begun the download. */
const LINK_LIFETIME_MS = 60_000;

function download(file: File): void {
  const href = URL.createObjectURL(file);
  element("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFETIME_MS);
}

export function addTakeaway(container: HTMLElement, state: State): Refresh {
  const code = element("textarea", { readOnly: true, rows: 12, wrap: "off", ariaLabel: "Code" });
  const listing = element("details", {}, element("summary", {}, "Show the code"), code);
  const note = element("output", { ariaLabel: "Outcome" });

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code.value);
      setText(note, "Copied.");
    } catch {
      listing.open = true;
      code.select();
      setText(note, "The clipboard is closed to this page. The code is selected for you to copy.");
    }
  }

  function save(write: (exported: Export, inspection: Inspection) => string, extension: string, type: string): void {
    try {
      const exported = exportOf(state.inspection);
      const name = `${fileStemOf(state.inspection, exported)}.${extension}`;
      download(new File([write(exported, state.inspection)], name, { type }));
      setText(note, `Exported ${name}. ${describeOffset(exported)}`);
    } catch (error) {
      setText(note, messageOf(error));
    }
  }

  const buttons = row(
    button("Copy code", copy),
    button("Export text", () => save(exportText, "txt", "text/plain")),
    button("Export page", () => save(exportPage, "html", "text/html")),
  );
  container.append(element("section", { className: "takeaway" }, buttons, note, listing));
  return (inspection) => {
    code.value = codeOf(inspection);
    setText(note, "");
  };
}
