// The playground's verdicts, presets and sliders.

import { DEGREE } from "../../rules";
import { COLORS } from "../../shell/colors";
import type { Panel } from "../../shell/panel";
import { addNearnessBadge, addPoseSliders } from "../../shell/posing";
import { PRESETS, type Preset } from "./presets";
import type { Playground } from "./rules";
import type { Method } from "./verdicts";

const METHODS: ReadonlyArray<{ method: Method; label: string }> = [
  { method: "boxes", label: "Boxes" },
  { method: "tutorial", label: "Tutorial loop" },
  { method: "hitmask", label: "hitmask" },
];

function addVerdicts(panel: Panel): (playground: Playground) => void {
  const showNearness = addNearnessBadge(panel);
  const columns = panel.columns(METHODS.map(({ label }) => label));
  return (playground) => {
    showNearness(playground.nearness(playground.ship));
    const verdicts = playground.verdicts();
    METHODS.forEach(({ method }, index) => {
      const answer = verdicts[method] ? "Hit" : "No hit";
      if (verdicts[method] !== verdicts.hitmask) columns[index](`${answer}: wrong`, COLORS.boxesMeet);
      else columns[index](answer, verdicts[method] ? COLORS.touching : COLORS.apart);
    });
  };
}

function addSliders(panel: Panel, current: () => Playground): () => void {
  const showPose = addPoseSliders(panel, ({ degrees, scale }) => {
    current().steer({ rotation: degrees === undefined ? undefined : degrees * DEGREE, scale });
    current().collide();
  });
  return () => {
    const { collisions, ship } = current();
    showPose({ degrees: collisions.Transform.rotation[ship] / DEGREE, scale: collisions.Transform.scaleX[ship] });
  };
}

/** Returns the function that refreshes the panel. */
export function fillPanel(panel: Panel, current: () => Playground, open: (preset: Preset) => void): () => void {
  const showVerdicts = addVerdicts(panel);
  panel.choice("Preset", Object.values<Preset>(PRESETS), open);
  const showSliders = addSliders(panel, current);
  return () => {
    showVerdicts(current());
    showSliders();
  };
}
