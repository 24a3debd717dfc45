// The playground's verdicts, presets and sliders.

import { COLORS } from "../../shell/colors";
import type { Panel } from "../../shell/panel";
import { PRESETS, type Preset } from "./presets";
import { type Nearness, type Playground, SHIP_SCALE, type Steering } from "./rules";
import type { Method } from "./verdicts";

const STATES: Record<Nearness, string> = { apart: "Apart", boxesMeet: "Boxes meet", touching: "Pixels touch" };
const METHODS: ReadonlyArray<{ method: Method; label: string }> = [
  { method: "boxes", label: "Boxes" },
  { method: "tutorial", label: "Tutorial loop" },
  { method: "hitmask", label: "hitmask" },
];
const DEGREE = Math.PI / 180;

function addVerdicts(panel: Panel): (playground: Playground) => void {
  const showState = panel.badge();
  const columns = panel.columns(METHODS.map(({ label }) => label));
  return (playground) => {
    const nearness = playground.nearness(playground.ship);
    showState(STATES[nearness], COLORS[nearness]);
    const verdicts = playground.verdicts();
    METHODS.forEach(({ method }, index) => {
      const answer = verdicts[method] ? "Hit" : "No hit";
      if (verdicts[method] !== verdicts.hitmask) columns[index](`${answer}: wrong`, COLORS.boxesMeet);
      else columns[index](answer, verdicts[method] ? COLORS.touching : COLORS.apart);
    });
  };
}

function addSliders(panel: Panel, current: () => Playground): () => void {
  const rotation = (): number => current().collisions.Transform.rotation[current().ship];
  const scale = (): number => current().collisions.Transform.scaleX[current().ship];
  function adjust(steering: Steering): void {
    current().steer(steering);
    current().collide();
  }

  const showTurn = panel.slider({
    label: "Turn",
    min: -180,
    max: 180,
    step: 1,
    value: rotation() / DEGREE,
    format: (degrees) => `${Math.round(degrees)}°`,
    onInput: (degrees) => adjust({ turn: degrees * DEGREE - rotation() }),
  });
  const showScale = panel.slider({
    label: "Scale",
    min: SHIP_SCALE.least,
    max: SHIP_SCALE.most,
    step: 0.05,
    value: scale(),
    format: (value) => `${value.toFixed(2)}×`,
    onInput: (value) => adjust({ grow: value / scale() }),
  });
  return () => {
    showTurn(rotation() / DEGREE);
    showScale(scale());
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
