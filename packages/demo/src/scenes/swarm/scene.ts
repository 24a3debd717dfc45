// The swarm's controls, camera and figures.

import type { Sheet } from "hitmask/core";
import { clamp } from "../../rules";
import { framesOf } from "../../sheet";
import type { Camera } from "../../shell/camera";
import { axis, direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { drawSwarm } from "./draw";
import { createSwarm, type Swarm } from "./rules";

/** The slider's stops. */
const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 30_000, 40_000, 50_000];
const FIRST_COUNT = 5000;
/** The side of the square that the camera shows, in world units. The widest is the swarm and a margin. */
const SPAN = { closest: 400, first: 1100, margin: 160 };
/** What a held key does in one step: pan by this share of the view, or zoom by this factor. */
const PER_STEP = { pan: 0.012, zoom: 1.03 };
const ZOOM_PER_NOTCH = 1.2;
/** How much each step counts towards the time that is shown. */
const SMOOTHING = 0.1;

const formatCount = (count: number): string => count.toLocaleString("en");

function start(sheet: Sheet, panel: Panel): RunningScene {
  const swarmOf = (count: number): Swarm => createSwarm({ sheet, frames: framesOf(sheet, "swarm"), count, seed: 1 });
  let swarm = swarmOf(FIRST_COUNT);
  let stepMs = 0;
  const camera: Camera = { x: swarm.side / 2, y: swarm.side / 2, width: SPAN.first, height: SPAN.first };
  const widestSpan = (): number => swarm.side + SPAN.margin;

  function moveCamera(input: Input): void {
    const zoom = PER_STEP.zoom ** axis(input, ["KeyZ"], ["KeyX"]) * ZOOM_PER_NOTCH ** input.wheel;
    const span = clamp(camera.width / zoom, SPAN.closest, widestSpan());
    const { dx, dy } = direction(input);
    const keepInside = (centre: number): number =>
      clamp(centre, (span - SPAN.margin) / 2, swarm.side - (span - SPAN.margin) / 2);
    camera.x = keepInside(camera.x + dx * PER_STEP.pan * span - input.drag.dx);
    camera.y = keepInside(camera.y + dy * PER_STEP.pan * span - input.drag.dy);
    camera.width = span;
    camera.height = span;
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
      camera.width = (widestSpan() * percent) / 100;
    },
  });
  const showTime = panel.readout("Collision step");
  const showCandidates = panel.readout("Candidate pairs");
  const showTouching = panel.readout("Touching pairs");

  return {
    camera,
    update(input) {
      moveCamera(input);
      swarm.move();
      const before = performance.now();
      swarm.collisions.step(swarm.world);
      stepMs += SMOOTHING * (performance.now() - before - stepMs);
    },
    draw(painter) {
      drawSwarm(painter, swarm);
      showView(percentInView());
      showTime(`${stepMs.toFixed(2)} ms`);
      showCandidates(formatCount(swarm.collisions.stats.candidates));
      showTouching(formatCount(swarm.collisions.stats.touching));
    },
  };
}

export const swarmScene: Scene = {
  id: "swarm",
  title: "Swarm",
  summary:
    "Every sprite moves, turns and is checked to the pixel at each step, in view or not. Red ones touch another.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Pan, or drag" },
    { keys: ["Z", "X"], action: "Zoom, or scroll" },
  ],
  start,
};
