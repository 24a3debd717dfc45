// Buttons under the canvas that stand in for keys on a touch screen.

import { element } from "./dom";
import type { Keys } from "./keys";

export interface TouchButton {
  /** The key that it holds down. */
  key: string;
  /** A symbol or a short word. */
  label: string;
  /** What a screen reader calls it. Default: the label. */
  name?: string;
}

/** Each finger holds the button that is under it now. Returns the function that puts a scene's buttons in the pad. */
export function createPad(pad: HTMLElement, keys: Keys): (buttons: readonly TouchButton[]) => void {
  const fingers = new Map<number, Element | null>();

  function showHeld(): void {
    for (const button of pad.children) button.classList.toggle("held", [...fingers.values()].includes(button));
  }

  function follow({ pointerId, clientX, clientY }: PointerEvent): void {
    const under = document.elementFromPoint(clientX, clientY);
    fingers.set(pointerId, under);
    if (under instanceof HTMLButtonElement && pad.contains(under)) keys.press(pointerId, under.value);
    else keys.release(pointerId);
    showHeld();
  }

  pad.addEventListener("pointerdown", (event) => {
    event.preventDefault();
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener("pointermove", (event) => {
    if (fingers.has(event.pointerId)) follow(event);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, ({ pointerId }) => {
      fingers.delete(pointerId);
      keys.release(pointerId);
      showHeld();
    });
  }
  pad.addEventListener("contextmenu", (event) => event.preventDefault());

  const buttonFor = ({ key, label, name = label }: TouchButton): HTMLButtonElement =>
    element("button", { type: "button", value: key, ariaLabel: name, tabIndex: -1 }, label);
  return (buttons) => {
    fingers.clear();
    pad.replaceChildren(...buttons.map(buttonFor));
  };
}
