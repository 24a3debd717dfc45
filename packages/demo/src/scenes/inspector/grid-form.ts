// The form that cuts the chosen frame's picture into a grid. It is hidden for a frame of an atlas.

import type { Grid } from "hitmask/core";
import { element } from "../../shell/dom";
import { chosenFrame } from "./rules";
import type { Picture, Source } from "./specimen";
import type { Refresh } from "./view";

export function addGridForm(container: HTMLElement, onCut: (picture: Picture, grid: Required<Grid>) => void): Refresh {
  const form = container.appendChild(element("form", { hidden: true, ariaLabel: "Grid" }));
  const field = (label: string, least: number): HTMLInputElement => {
    const input = element("input", { type: "number", min: `${least}`, required: true });
    form.append(element("label", {}, label, input));
    return input;
  };
  const [width, height] = [field("Width", 1), field("Height", 1)];
  const [margin, spacing] = [field("Margin", 0), field("Spacing", 0)];
  form.append(element("button", { type: "submit" }, "Cut into a grid"));

  let shown: Source | undefined;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (!shown) return;
    onCut(shown.pages[0], {
      frameWidth: width.valueAsNumber,
      frameHeight: height.valueAsNumber,
      margin: margin.valueAsNumber,
      spacing: spacing.valueAsNumber,
    });
  });
  return (inspection) => {
    const { source } = chosenFrame(inspection);
    if (source === shown) return;
    shown = source;
    const { atlas, pages, grid } = source;
    form.hidden = atlas !== undefined;
    width.valueAsNumber = grid?.frameWidth ?? pages[0].pixels.width;
    height.valueAsNumber = grid?.frameHeight ?? pages[0].pixels.height;
    margin.valueAsNumber = grid?.margin ?? 0;
    spacing.valueAsNumber = grid?.spacing ?? 0;
  };
}
