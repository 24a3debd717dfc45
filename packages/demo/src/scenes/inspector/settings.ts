// The controls for the two pieces, the threshold and the colour key.

import { button, cssColor, element, setText } from "../../shell/dom";
import type { Panel } from "../../shell/panel";
import { addPoseSliders } from "../../shell/posing";
import { cornerColorOf } from "./files";
import { adjust, chosenFrame } from "./rules";
import type { Picture } from "./specimen";
import { type Refresh, row, type State } from "./view";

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
      setText(buttons[index], `${"AB"[index]}: ${specimen.frames[frame].name}`);
      buttons[index].ariaPressed = `${index === chosen}`;
    }
  };
}

export function addSliders(panel: Panel, state: State): Refresh {
  const showPose = addPoseSliders(panel, (change) => {
    state.inspection = adjust(state.inspection, change);
  });
  panel.slider({
    label: "Threshold",
    min: 0,
    max: 254,
    step: 1,
    value: state.inspection.specimen.settings.alphaThreshold,
    format: (threshold) => `α > ${threshold}`,
    onInput: (alphaThreshold) => state.recut({ alphaThreshold }),
  });
  return ({ pieces, chosen }) => showPose(pieces[chosen]);
}

/** While the key is off, it offers the colour of the picture's first pixel, which is most often the background. */
export function addColorKey(container: HTMLElement, state: State): Refresh {
  const isOn = element("input", { type: "checkbox" });
  const color = element("input", { type: "color", ariaLabel: "Colour that counts as empty" });
  let offering = Promise.resolve();
  let offered: Picture | undefined;
  async function apply(): Promise<void> {
    await offering;
    state.recut({ colorKey: isOn.checked ? Number.parseInt(color.value.slice(1), 16) : undefined });
  }
  isOn.addEventListener("change", apply);
  color.addEventListener("change", () => {
    isOn.checked = true;
    apply();
  });
  container.append(element("div", { className: "color-key" }, element("label", {}, isOn, "Colour key"), color));
  return (inspection) => {
    const { source, region } = chosenFrame(inspection);
    const picture = source.pages[region.page];
    if (isOn.checked || picture === offered) return;
    offered = picture;
    offering = offering.then(async () => {
      color.value = cssColor(await cornerColorOf(picture));
    });
  };
}
