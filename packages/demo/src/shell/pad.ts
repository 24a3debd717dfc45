// Buttons under the canvas that stand in for keys on a touch screen.

import { element } from "./dom";
import type { Keys } from "./input";

export interface TouchButton {
  /** The key that it holds down, as a `KeyboardEvent.code`. */
  code: string;
  /** A symbol or a short word. */
  label: string;
  /** What a screen reader calls it. Default: the label. */
  name?: string;
}

/** Each button follows its own finger, so that several can be held at once. */
function buttonFor({ code, label, name = label }: TouchButton, keys: Keys): HTMLButtonElement {
  const button = element("button", { type: "button", ariaLabel: name, tabIndex: -1 }, label);
  button.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    button.setPointerCapture(event.pointerId);
    button.classList.add("held");
    keys.press(code);
  });
  button.addEventListener("lostpointercapture", () => {
    button.classList.remove("held");
    keys.release(code);
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
  return button;
}

export function fillPad(container: HTMLElement, buttons: readonly TouchButton[], keys: Keys): void {
  container.replaceChildren(...buttons.map((button) => buttonFor(button, keys)));
}
