// The playground's looks and panel.

import type { Sheet } from "hitmask/core";
import { COLORS } from "../../shell/colors";
import type { Look } from "../../shell/painter";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { createControls, handleOf } from "./controls";
import { ARENA } from "./layout";
import { createPlayground, type Nearness, type Playground, SHIP_SCALE } from "./rules";

const STATES: Record<Nearness, Look & { label: string }> = {
  apart: { label: "Apart", color: COLORS.apart, tint: 0 },
  boxesMeet: { label: "Boxes meet", color: COLORS.boxesMeet, tint: 0.5, boxed: true },
  touching: { label: "Pixels touch", color: COLORS.touching, tint: 0.65, boxed: true },
};

const HANDLE_RADIUS = 9;
const DEGREE = Math.PI / 180;

/** Returns the function that refreshes the panel. */
function fillPanel(panel: Panel, { collisions: { Transform }, ship, steer, nearness }: Playground): () => void {
  const showState = panel.badge();
  const showTurn = panel.slider({
    label: "Turn",
    min: -180,
    max: 180,
    step: 1,
    value: Transform.rotation[ship] / DEGREE,
    format: (degrees) => `${Math.round(degrees)}°`,
    onInput: (degrees) => steer({ turn: degrees * DEGREE - Transform.rotation[ship] }),
  });
  const showScale = panel.slider({
    label: "Scale",
    min: SHIP_SCALE.least,
    max: SHIP_SCALE.most,
    step: 0.05,
    value: Transform.scaleX[ship],
    format: (scale) => `${scale.toFixed(2)}×`,
    onInput: (scale) => steer({ grow: scale / Transform.scaleX[ship] }),
  });
  return () => {
    const { label, color } = STATES[nearness(ship)];
    showState(label, color);
    showTurn(Transform.rotation[ship] / DEGREE);
    showScale(Transform.scaleX[ship]);
  };
}

function start(sheet: Sheet, panel: Panel): RunningScene {
  const playground = createPlayground(sheet);
  const control = createControls(playground);
  const refreshPanel = fillPanel(panel, playground);
  return {
    camera: { ...ARENA, x: ARENA.width / 2, y: ARENA.height / 2 },
    update(input) {
      control(input);
      playground.step();
    },
    draw(painter) {
      for (const eid of playground.entities) {
        const placed = playground.collisions.placed(eid);
        if (placed) painter.sprite(placed, STATES[playground.nearness(eid)]);
      }
      painter.handle(handleOf(playground), HANDLE_RADIUS, COLORS.apart);
      refreshPanel();
    },
  };
}

export const playgroundScene: Scene = {
  id: "playground",
  title: "Playground",
  summary: "Fly the ship into the dock. Yellow is where boxes would call it a hit. Red is where pixels really touch.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Move, or drag" },
    { keys: ["Q", "E"], action: "Turn, or drag the handle" },
    { keys: ["Z", "X"], action: "Scale, or scroll" },
    { keys: ["Shift"], action: "Hold to go slowly" },
  ],
  start,
};
