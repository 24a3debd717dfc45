// The inspector's stage, and how its panel is put together.

import "./style.css";
import type { Sheet } from "hitmask/core";
import { COLORS } from "../../shell/colors";
import type { Input } from "../../shell/input";
import type { Painter } from "../../shell/painter";
import type { Panel } from "../../shell/panel";
import { addNearnessBadge } from "../../shell/posing";
import type { RunningScene, Scene } from "../../shell/scene";
import { applyInput } from "./controls";
import { addGallery } from "./gallery";
import { addOpener } from "./opener";
import { drawPicture, shownPiece } from "./pictures";
import { type Inspection, inspect, placedPieces, reopen, stageOf, type Verdict, verdictOf } from "./rules";
import { addChooser, addColorKey, addSliders } from "./settings";
import { addTakeaway } from "./takeaway";
import type { State } from "./view";

/** The frames of the demo's own sheet that are on the stage at first. */
const FIRST_FRAMES = ["ship-0", "dock-0"];
/** The ring on the chosen piece, in widths of the view. */
const RING_RADIUS = 0.012;

function describe({ nearness, gap, sharedArea }: Verdict): string {
  if (nearness === "touching") return `${sharedArea.toFixed(1)} px² shared`;
  return gap === Infinity ? "A mask is empty" : `${gap.toFixed(1)} px gap`;
}

function drawStage(painter: Painter, inspection: Inspection, { nearness, contact }: Verdict): void {
  const { pieces, chosen } = inspection;
  const look = { color: COLORS[nearness], tint: 0, boxed: nearness === "boxesMeet" };
  for (const [index, placed] of placedPieces(inspection).entries()) {
    if (placed.mask.width === 0 || placed.mask.height === 0) continue;
    painter.sprite(shownPiece(placed.mask, pieces[index]), look);
    if (!painter.toggles.masks) drawPicture(painter, inspection, pieces[index].frame, placed);
  }
  painter.handle(pieces[chosen], RING_RADIUS * painter.view.width, COLORS.contact);
  if (contact) painter.contact(contact);
}

/** Fills the panel, and returns the function that draws. The verdict and the panel are renewed only after a change. */
function createView(panel: Panel, state: State): RunningScene["draw"] {
  const { container } = panel;
  const showNearness = addNearnessBadge(panel);
  const showMeasure = panel.readout("Between them");
  const parts = [
    addChooser(container, state),
    addGallery(container, state),
    addSliders(panel, state),
    addColorKey(container, state),
    addTakeaway(container, state),
  ];
  let shown: { inspection: Inspection; verdict: Verdict } | undefined;
  return (painter) => {
    const { inspection } = state;
    if (shown?.inspection !== inspection) {
      shown = { inspection, verdict: verdictOf(inspection) };
      showNearness(shown.verdict.nearness);
      showMeasure(describe(shown.verdict));
      for (const refresh of parts) refresh(inspection);
    }
    drawStage(painter, inspection, shown.verdict);
  };
}

function start(sheet: Sheet, panel: Panel): RunningScene {
  let ready: { state: State; draw: RunningScene["draw"] } | undefined;

  addOpener(panel.container, (specimen) => {
    if (ready) {
      ready.state.inspection = reopen(ready.state.inspection, specimen);
      return;
    }
    const state = { inspection: inspect(specimen, 0, FIRST_FRAMES.map(sheet.indexOf)) };
    ready = { state, draw: createView(panel, state) };
  });

  function update(input: Input): void {
    if (ready) ready.state.inspection = applyInput(ready.state.inspection, input);
  }

  return {
    get camera() {
      return { x: 0, y: 0, ...(ready ? stageOf(ready.state.inspection) : { width: 1, height: 1 }) };
    },
    update,
    whilePaused: update,
    draw: (painter) => ready?.draw(painter),
  };
}

export const inspectorScene: Scene = {
  id: "inspector",
  title: "Inspector",
  summary: "Open an image, a folder, or an atlas and its images in any order. Files stay on your device.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Move, or drag" },
    { keys: ["Q", "E"], action: "Turn" },
    { keys: ["Z", "X"], action: "Scale, or scroll" },
    { keys: [",", "."], action: "Previous or next frame" },
    { keys: ["F"], action: "Switch between A and B" },
    { keys: ["Shift"], action: "Hold to go slowly" },
  ],
  start,
};
