// The swarm's controls, camera and figures.

import { formatCount } from "../../format";
import { clamp } from "../../rules";
import { framesOf } from "../../sheet";
import { loadArt } from "../../shell/art";
import type { Camera } from "../../shell/camera";
import { COLORS } from "../../shell/colors";
import { millisecondsFor } from "../../shell/graph";
import { axis, direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { drawSwarm } from "./draw";
import { createImpacts } from "./impacts";
import { createSwarm, type Swarm } from "./rules";

/** The slider's stops. */
const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 40_000, 50_000];
const FIRST_COUNT = 5000;
/** The side of the square that the camera shows, in world units. The widest is the swarm and a margin. */
const SPAN = { closest: 400, first: 1100, margin: 160 };
/** What a held key does in one step: pan by this share of the view, or zoom by this factor. */
const PER_STEP = { pan: 0.012, zoom: 1.03 };
const ZOOM_PER_NOTCH = 1.2;
const TIMES = [
  { label: "Collision step", color: COLORS.apart },
  { label: "Drawing", color: COLORS.boxesMeet },
];

async function start(panel: Panel): Promise<RunningScene> {
  const sheet = await loadArt();
  /** It has made a step, so that there are sprites to draw and pairs to count even in a pause. */
  function swarmOf(count: number): Swarm {
    const made = createSwarm({ sheet, frames: framesOf(sheet, "swarm"), count, seed: 1 });
    made.collisions.step(made.world);
    return made;
  }

  let swarm = swarmOf(FIRST_COUNT);
  let impacts = createImpacts();
  /** Null once it is on the graph, so that the graph stands still in a pause. */
  let stepMs: number | null = null;
  const camera: Camera = { x: swarm.side / 2, y: swarm.side / 2, width: SPAN.first, height: SPAN.first };
  const widestSpan = (): number => swarm.side + SPAN.margin;

  /** Shows a square of about this side, and keeps it on the swarm. */
  function frame(wanted: number): void {
    const span = clamp(wanted, SPAN.closest, widestSpan());
    const inset = (span - SPAN.margin) / 2;
    camera.x = clamp(camera.x, inset, swarm.side - inset);
    camera.y = clamp(camera.y, inset, swarm.side - inset);
    camera.width = span;
    camera.height = span;
  }

  function moveCamera(input: Input): void {
    const zoom = PER_STEP.zoom ** axis(input.held, "Z", "X") * ZOOM_PER_NOTCH ** input.wheel;
    const { dx, dy } = direction(input);
    camera.x += dx * PER_STEP.pan * camera.width - input.drag.dx;
    camera.y += dy * PER_STEP.pan * camera.width - input.drag.dy;
    frame(camera.width / zoom);
  }

  panel.slider({
    label: "Sprites",
    min: 0,
    max: COUNTS.length - 1,
    step: 1,
    value: COUNTS.indexOf(FIRST_COUNT),
    format: (stop) => formatCount(COUNTS[stop]),
    onInput(stop) {
      swarm = swarmOf(COUNTS[stop]);
      impacts = createImpacts();
      stepMs = null;
      graph.clear();
      frame(camera.width);
    },
  });
  const percentInView = (): number => (100 * camera.width) / widestSpan();
  const showView = panel.slider({
    label: "Width in view",
    min: 1,
    max: 100,
    step: 1,
    value: percentInView(),
    format: (percent) => `${Math.round(percent)}%`,
    onInput(percent) {
      frame((widestSpan() * percent) / 100);
    },
  });
  const graph = panel.graph(TIMES);
  const showCandidates = panel.readout("Candidate pairs");
  const showTouching = panel.readout("Touching pairs");

  return {
    camera,
    update(input) {
      moveCamera(input);
      swarm.move();
      stepMs = millisecondsFor(() => swarm.collisions.step(swarm.world));
      impacts.note(swarm);
    },
    whilePaused: moveCamera,
    draw(painter) {
      const drawMs = millisecondsFor(() => {
        drawSwarm(painter, swarm);
        impacts.draw(painter);
      });
      if (stepMs !== null) graph.add([stepMs, drawMs]);
      stepMs = null;
      showView(percentInView());
      showCandidates(formatCount(swarm.collisions.stats.candidates));
      showTouching(formatCount(swarm.collisions.stats.touching));
    },
  };
}

export const swarmScene: Scene = {
  id: "swarm",
  title: "Swarm",
  summary:
    "Every sprite is checked to the pixel at each step, in view or not. Red ones touch, and arrows mark where two have just met.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Pan, or drag" },
    { keys: ["Z", "X"], action: "Zoom, or scroll" },
  ],
  buttons: [
    { key: "Z", label: "−", name: "Zoom out" },
    { key: "X", label: "+", name: "Zoom in" },
  ],
  start,
};
