// The inspector's stage, and how its panel is put together.

import "./style.css";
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
import type { Specimen } from "./specimen";
import { addTakeaway } from "./takeaway";
import type { Refresh, State } from "./view";

/** The frames of the demo's own sheet that are on the stage at first. */
const FIRST_FRAMES = ["ship-0", "dock-0"];
/** The ring on the chosen piece, in widths of the view. */
const RING_RADIUS = 0.012;

/** What is above 0 must not read as 0. */
const amount = (value: number): string => (value < 0.1 ? "< 0.1" : value.toFixed(1));

function describe({ nearness, gap, sharedArea }: Verdict): string {
  if (nearness === "touching") return `${amount(sharedArea)} px² shared`;
  if (gap === 0) return "Only edges meet";
  return gap === Infinity ? "A mask is empty" : `${amount(gap)} px gap`;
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
function createView(panel: Panel, state: State, refreshOpener: Refresh): RunningScene["draw"] {
  const { container } = panel;
  const showNearness = addNearnessBadge(panel);
  const showMeasure = panel.readout("Between them");
  const parts = [
    refreshOpener,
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

function inspectSample(specimen: Specimen): Inspection {
  return inspect(
    specimen,
    FIRST_FRAMES.map((first) => specimen.frames.findIndex(({ name }) => name === first)),
  );
}

async function start(panel: Panel): Promise<RunningScene> {
  let ready: { state: State; draw: RunningScene["draw"] } | undefined;

  const { recut, refresh } = addOpener(panel.container, (specimen, isSample) => {
    if (!ready) {
      const state = { inspection: isSample ? inspectSample(specimen) : inspect(specimen), recut };
      ready = { state, draw: createView(panel, state, refresh) };
      return;
    }
    const { inspection } = ready.state;
    const isBack = isSample && specimen.sources !== inspection.specimen.sources;
    ready.state.inspection = isBack ? inspectSample(specimen) : reopen(inspection, specimen);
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
  summary: "Open pictures, atlases or folders, in any order. Files stay on your device.",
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
