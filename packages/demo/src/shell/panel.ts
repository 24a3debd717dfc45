// The controls that a scene puts beside the canvas. Most return a function that shows a new value.

import { button, cssColor, element, setText } from "./dom";
import { createGraph, type Graph, type Series } from "./graph";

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

export interface Option {
  name: string;
  /** Shown while it is the chosen one. */
  caption: string;
}

export interface Command {
  label: string;
  key: string;
  run(): void;
}

export interface Panel {
  /** For a scene that builds controls of its own. */
  readonly container: HTMLElement;
  /** A row of plain buttons. The shell runs each by its key too, also during a pause. */
  commands(commands: readonly Command[]): void;
  /** A prominent verdict, which screen readers announce. */
  badge(): (text: string, color: number) => void;
  readout(label: string): (text: string) => void;
  /** Short answers side by side, each under its label. */
  columns(labels: readonly string[]): Array<(text: string, color: number) => void>;
  /** A row of buttons, of which the first starts chosen. Picking the chosen one again calls `onPick` again. */
  choice<Chosen extends Option>(label: string, options: readonly Chosen[], onPick: (option: Chosen) => void): void;
  graph(series: readonly Series[]): Graph;
  slider(slider: Slider): (value: number) => void;
}

function showIn(target: HTMLElement): (text: string, color: number) => void {
  return (text, color) => {
    setText(target, text);
    target.style.color = cssColor(color);
  };
}

/** Builds in the container, and adds the scene's commands to `keyed`. */
export function createPanel(container: HTMLElement, stage: HTMLElement, keyed: Command[]): Panel {
  return {
    container,

    commands(commands) {
      const buttons = commands.map(({ label, run }) =>
        button(label, () => {
          run();
          // A button that kept the focus would take the space bar from the game.
          stage.focus({ preventScroll: true });
        }),
      );
      container.append(element("fieldset", { className: "commands" }, ...buttons));
      keyed.push(...commands);
    },

    badge() {
      const badge = container.appendChild(element("div", { className: "badge", role: "status" }));
      return showIn(badge);
    },

    columns(labels) {
      const row = container.appendChild(element("div", { className: "columns" }));
      return labels.map((label) => {
        const output = element("output", { ariaLive: "off", ariaLabel: `${label} says` });
        row.append(element("div", {}, label, output));
        return showIn(output);
      });
    },

    choice(label, options, onPick) {
      const buttons = options.map((option, index) =>
        button(option.name, () => {
          mark(index);
          onPick(option);
        }),
      );
      const caption = element("p", { className: "caption", ariaLive: "polite" });
      const mark = (chosen: number): void => {
        for (const [index, each] of buttons.entries()) each.ariaPressed = `${index === chosen}`;
        setText(caption, options[chosen].caption);
      };
      container.append(element("fieldset", { className: "choice", ariaLabel: label }, ...buttons), caption);
      mark(0);
    },

    graph(series) {
      const graph = createGraph(series);
      container.append(graph.figure);
      return graph;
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
