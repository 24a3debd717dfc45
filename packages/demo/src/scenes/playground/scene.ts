// The playground's looks.

import type { Nearness } from "../../rules";
import { loadArt } from "../../shell/art";
import { COLORS } from "../../shell/colors";
import type { Look, Painter } from "../../shell/painter";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { createControls, handleOf } from "./controls";
import { ARENA } from "./layout";
import { fillPanel } from "./panel";
import { PRESETS, type Preset } from "./presets";
import { createPlayground, type Playground } from "./rules";

const LOOKS: Record<Nearness, Look> = {
  apart: { color: COLORS.apart, tint: 0 },
  boxesMeet: { color: COLORS.boxesMeet, tint: 0.2, boxed: true },
  touching: { color: COLORS.touching, tint: 0.4, boxed: true },
};
/** In CSS pixels. */
const RING_RADIUS = 14;

interface Visit {
  preset: Preset;
  playground: Playground;
  /** 1 when the whole arena is in view, and less in a close-up. */
  closeness: number;
}

function draw(painter: Painter, { preset, playground }: Visit): void {
  const { collisions, entities } = playground;
  const { scaleX } = collisions.Transform;
  if (preset.bounces) painter.outline(ARENA, COLORS.wall);
  // The finest sprites go on top, where they can be seen.
  for (const eid of [...entities].sort((a, b) => scaleX[b] - scaleX[a])) {
    const placed = collisions.placed(eid);
    if (placed) painter.sprite(placed, LOOKS[playground.nearness(eid)]);
  }
  painter.handle(handleOf(playground, painter.pixel), RING_RADIUS * painter.pixel, COLORS.apart);
  for (const contact of playground.contacts()) painter.contact(contact);
}

async function start(panel: Panel): Promise<RunningScene> {
  const sheet = await loadArt();
  const visitTo = (preset: Preset): Visit => ({
    preset,
    playground: createPlayground(sheet, preset),
    closeness: preset.camera.width / PRESETS.fly.camera.width,
  });
  let visit = visitTo(PRESETS.fly);
  let control = createControls(visit.playground, visit.closeness);
  function open(preset: Preset): void {
    visit = visitTo(preset);
    control = createControls(visit.playground, visit.closeness);
  }
  const refreshPanel = fillPanel(panel, () => visit.playground, open);

  return {
    get camera() {
      return visit.preset.camera;
    },
    update(input) {
      control(input);
      visit.playground.step();
    },
    whilePaused(input) {
      control(input);
      visit.playground.collide();
    },
    draw(painter) {
      draw(painter, visit);
      refreshPanel();
    },
  };
}

export const playgroundScene: Scene = {
  id: "playground",
  title: "Playground",
  summary: "Yellow is where boxes would call it a hit. Red is where pixels really touch, and the arrow is the way out.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Move, or drag" },
    { keys: ["Q", "E"], action: "Turn, or drag the handle" },
    { keys: ["Z", "X"], action: "Scale, or scroll" },
    { keys: ["Shift"], action: "Hold to go slowly" },
  ],
  buttons: [
    { key: "Q", label: "↺", name: "Turn left" },
    { key: "E", label: "↻", name: "Turn right" },
    { key: "Z", label: "−", name: "Shrink" },
    { key: "X", label: "+", name: "Grow" },
  ],
  start,
};
