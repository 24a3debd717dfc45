// The switches that all scenes share. Each scene has its own pause, and the others keep their state.

import { element } from "./dom";
import { isCommand, nameOf } from "./keys";

export interface Toggles {
  readonly masks: boolean;
  readonly boxes: boolean;
  readonly contacts: boolean;
  readonly paused: boolean;
}

function bindKey(key: string, control: HTMLElement): void {
  addEventListener("keydown", (event) => {
    if (!event.repeat && isCommand(event) && nameOf(event) === key) control.click();
  });
}

/** `sign` is shown during a pause. Asking for a single step pauses the scene, and then calls `stepOnce`. */
export function createToggles(
  container: HTMLElement,
  sign: HTMLElement,
  stepOnce: () => void,
): Toggles & { setPaused(paused: boolean): void } {
  const toggles = { masks: false, boxes: false, contacts: true, paused: false };

  function add(name: keyof Toggles, label: string, letter: string): HTMLInputElement {
    const checkbox = element("input", { type: "checkbox", checked: toggles[name] });
    checkbox.addEventListener("change", () => {
      toggles[name] = checkbox.checked;
      sign.hidden = !toggles.paused;
    });
    bindKey(letter, checkbox);
    container.append(element("label", {}, checkbox, label, element("kbd", {}, letter)));
    return checkbox;
  }

  add("masks", "Masks", "M");
  add("boxes", "Boxes", "B");
  add("contacts", "Contacts", "C");
  const pause = add("paused", "Pause", "P");

  const step = container.appendChild(element("button", { type: "button" }, "Step", element("kbd", {}, "N")));
  step.addEventListener("click", () => {
    if (!toggles.paused) pause.click();
    stepOnce();
  });
  bindKey("N", step);
  return Object.assign(toggles, {
    setPaused(paused: boolean) {
      if (toggles.paused !== paused) pause.click();
    },
  });
}
