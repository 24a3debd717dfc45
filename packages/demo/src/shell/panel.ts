// The controls that a scene puts beside the canvas. Each returns a function that shows a new value.

import { cssColor, element, setText } from "./dom";

export interface Slider {
  label: string;
  min: number;
  max: number;
  step: number;
  value: number;
  format(value: number): string;
  /** Called when the user moves it, not when a value is shown. */
  onInput(value: number): void;
}

export interface Panel {
  /** A prominent verdict, which screen readers announce. */
  badge(): (text: string, color: number) => void;
  readout(label: string): (text: string) => void;
  slider(slider: Slider): (value: number) => void;
}

/** Empties the container, and builds in it. */
export function createPanel(container: HTMLElement): Panel {
  container.replaceChildren();
  return {
    badge() {
      const badge = container.appendChild(element("div", { className: "badge", role: "status" }));
      return (text, color) => {
        setText(badge, text);
        badge.style.color = cssColor(color);
      };
    },

    readout(label) {
      const output = element("output", { ariaLive: "off", ariaLabel: label });
      container.append(element("div", { className: "readout" }, element("span", {}, label), output));
      return (text) => setText(output, text);
    },

    slider({ label, min, max, step, value, format, onInput }) {
      const input = element("input", {
        type: "range",
        min: `${min}`,
        max: `${max}`,
        step: `${step}`,
        ariaLabel: label,
      });
      const caption = element("span");
      const show = (shown: number): void => {
        input.valueAsNumber = shown;
        input.ariaValueText = format(shown);
        setText(caption, format(shown));
      };
      input.addEventListener("input", () => {
        onInput(input.valueAsNumber);
        show(input.valueAsNumber);
      });
      container.append(element("label", { className: "slider" }, element("span", {}, label), caption, input));
      show(value);
      return show;
    },
  };
}
