// The switches that all scenes share. All but the pause keep their state from one scene to the next.

import { element, isTextField } from "./dom";

export interface Toggles {
  readonly masks: boolean;
  readonly boxes: boolean;
  readonly contacts: boolean;
  readonly paused: boolean;
}

/** Makes a key click a control, unless the key is being typed into a field. */
function bindKey(code: string, control: HTMLElement): void {
  addEventListener("keydown", (event) => {
    const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
    if (plain && event.code === code && !isTextField(event.target)) control.click();
  });
}

/** `sign` is shown during a pause. Asking for a single step pauses the scene, and then calls `stepOnce`. */
export function createToggles(
  container: HTMLElement,
  sign: HTMLElement,
  stepOnce: () => void,
): Toggles & { resume(): void } {
  const toggles = { masks: false, boxes: false, contacts: true, paused: false };

  function add(name: keyof Toggles, label: string, letter: string): HTMLInputElement {
    const checkbox = element("input", { type: "checkbox", checked: toggles[name] });
    checkbox.addEventListener("change", () => {
      toggles[name] = checkbox.checked;
      sign.hidden = !toggles.paused;
    });
    bindKey(`Key${letter}`, checkbox);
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
  bindKey("KeyN", step);
  return Object.assign(toggles, {
    resume() {
      if (toggles.paused) pause.click();
    },
  });
}
