// What the parts of the inspector's panel share.

import { element } from "../../shell/dom";
import type { Inspection } from "./rules";
import type { Settings } from "./specimen";

/** Holds the inspection of the moment. A control changes it by putting a new one here. */
export interface State {
  inspection: Inspection;
  /** Cuts every mask again. The new inspection comes once that is done. */
  recut(change: Partial<Settings>): void;
}

/** Brings one part of the panel up to date. It is called after each change. */
export type Refresh = (inspection: Inspection) => void;

export function row(...children: Node[]): HTMLElement {
  return element("div", { className: "row" }, ...children);
}
