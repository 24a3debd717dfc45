// Things that happen once for each press, of a key or of a button in the panel.

import { byId, element } from "../../shell/dom";
import type { Input } from "../../shell/input";

interface Command {
  label: string;
  /** Its key, as a `KeyboardEvent.code`. */
  code: string;
  run(): void;
}

function buttonFor({ label, run }: Command): HTMLButtonElement {
  const button = element("button", { type: "button" }, label);
  button.style.flex = "1";
  button.addEventListener("click", () => {
    run();
    // A button that kept the focus would take the space bar from the game.
    byId("stage", HTMLCanvasElement).focus({ preventScroll: true });
  });
  return button;
}

/** Adds a row of buttons to the panel. Returns a function that runs the commands whose keys have just gone down. */
export function addCommands(commands: readonly Command[]): (input: Input) => void {
  byId("panel", HTMLElement).append(element("fieldset", {}, ...commands.map(buttonFor)));
  let heldBefore: ReadonlySet<string> = new Set();
  return ({ held }) => {
    for (const { code, run } of commands) if (held.has(code) && !heldBefore.has(code)) run();
    heldBefore = held;
  };
}
