// The switches that all scenes share. They keep their state from one scene to the next.

import { element } from "./dom";

export interface Toggles {
  readonly masks: boolean;
  readonly boxes: boolean;
}

export function createToggles(container: HTMLElement): Toggles {
  const toggles = { masks: false, boxes: false };

  function add(name: keyof Toggles, label: string, letter: string): void {
    const checkbox = element("input", { type: "checkbox" });
    checkbox.addEventListener("change", () => {
      toggles[name] = checkbox.checked;
    });
    addEventListener("keydown", (event) => {
      const plain = !(event.repeat || event.ctrlKey || event.metaKey || event.altKey);
      if (plain && event.code === `Key${letter}`) checkbox.click();
    });
    container.append(element("label", {}, checkbox, label, element("kbd", {}, letter)));
  }

  add("masks", "Masks", "M");
  add("boxes", "Boxes", "B");
  return toggles;
}
