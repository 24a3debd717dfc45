// The controls for the two pieces and the threshold.

import { element, setText } from "../../shell/dom";
import type { Panel } from "../../shell/panel";
import { adjust, type Piece, SCALE, setThreshold } from "./rules";
import { button, type Refresh, row, type State } from "./view";

/** Two buttons, named after the frames on the stage, that say which of them the other controls act on. */
export function addChooser(container: HTMLElement, state: State): Refresh {
  const buttons = state.inspection.pieces.map((_, chosen) =>
    button("", () => {
      state.inspection = { ...state.inspection, chosen };
    }),
  );
  container.append(element("section", { className: "chooser", ariaLabel: "Frame to change" }, row(...buttons)));
  return ({ specimen, pieces, chosen }) => {
    for (const [index, { frame }] of pieces.entries()) {
      setText(buttons[index], `${"AB"[index]}: ${specimen.regions[frame].name}`);
      buttons[index].ariaPressed = `${index === chosen}`;
    }
  };
}

export function addSliders(panel: Panel, state: State): Refresh {
  const change = (values: Partial<Piece>): void => {
    state.inspection = adjust(state.inspection, values);
  };
  const showTurn = panel.slider({
    label: "Turn",
    min: -180,
    max: 180,
    step: 1,
    value: 0,
    format: (degrees) => `${Math.round(degrees)}°`,
    onInput: (degrees) => change({ degrees }),
  });
  const showScale = panel.slider({
    label: "Scale",
    min: SCALE.least,
    max: SCALE.most,
    step: 0.05,
    value: 1,
    format: (scale) => `${scale.toFixed(2)}×`,
    onInput: (scale) => change({ scale }),
  });
  panel.slider({
    label: "Threshold",
    min: 0,
    max: 254,
    step: 1,
    value: state.inspection.threshold,
    format: (threshold) => `α > ${threshold}`,
    onInput(threshold) {
      state.inspection = setThreshold(state.inspection, threshold);
    },
  });
  return ({ pieces, chosen }) => {
    showTurn(pieces[chosen].degrees);
    showScale(pieces[chosen].scale);
  };
}
