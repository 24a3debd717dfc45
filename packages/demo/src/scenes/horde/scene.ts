// The horde's keys, camera and figures.

import type { Rect } from "hitmask/core";
import atlas from "../../../assets/horde/sprites.json";
import imageUrl from "../../../assets/horde/sprites.png";
import { formatCount } from "../../format";
import { clamp } from "../../rules";
import { loadArt } from "../../shell/art";
import type { Camera } from "../../shell/camera";
import { COLORS } from "../../shell/colors";
import { millisecondsFor } from "../../shell/graph";
import { direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { drawText } from "../../shell/text";
import { drawGame } from "./draw";
import { WORLD } from "./dungeon";
import { createGame, type Game, positionOf } from "./game";
import type { Controls } from "./hero";
import { STAGES } from "./rules";
import { paintScenery } from "./scenery";

/** The slider's stops. */
const COUNTS = [100, 250, 500, 1000, 2000, 3000];
const FIRST_COUNT = 1000;
const VIEW = { width: 640, height: 680, easing: 0.1 };
/** A pointer this near the hero leaves them standing. */
const DEAD_ZONE = 12;
/** One for each of the stages, and then the drawing. */
const TIMES = [
  { label: "Rays and steering", color: 0xc683f0 },
  { label: "Separation", color: COLORS.apart },
  { label: "Collision step", color: COLORS.touching },
  { label: "Drawing", color: COLORS.boxesMeet },
];
/** The time on the stage is the mean of about this many steps. */
const AVERAGED = 30;
const VERDICTS = {
  playing: { text: "Slay the boss", color: COLORS.apart },
  won: { text: "You won!", color: COLORS.apart },
  lost: { text: "Overrun!", color: COLORS.touching },
};

function controlsFrom(input: Input, game: Game): Controls {
  const { x, y } = positionOf(game, game.hero);
  const { pointer, held } = input;
  const isLed = pointer && Math.hypot(pointer.x - x, pointer.y - y) > DEAD_ZONE;
  return {
    walk: isLed ? { dx: pointer.x - x, dy: pointer.y - y } : direction(input),
    fire: held.has("Space"),
    shock: held.has("X"),
  };
}

/** Goes a share of the way to the hero, and keeps the view inside the dungeon. */
function follow(camera: Camera, game: Game, { width, height }: Pick<Rect, "width" | "height">, share: number): void {
  const { x, y } = positionOf(game, game.hero);
  camera.x = clamp(camera.x + (x - camera.x) * share, width / 2, WORLD.width - width / 2);
  camera.y = clamp(camera.y + (y - camera.y) * share, height / 2, WORLD.height - height / 2);
}

async function start(panel: Panel): Promise<RunningScene> {
  const sheet = await loadArt(atlas, imageUrl);
  const scenery = paintScenery(sheet);
  let seed = 1;
  let game = createGame(sheet, FIRST_COUNT, seed);
  /** Null once they are on the graph, so that the graph stands still in a pause. */
  let stageMs: number[] | null = null;
  let meanMs = 0;
  const camera: Camera = { ...positionOf(game, game.hero), width: VIEW.width, height: VIEW.height };
  let view: Pick<Rect, "width" | "height"> = camera;

  function restart(count: number): void {
    game = createGame(sheet, count, ++seed);
    stageMs = null;
    graph.clear();
    follow(camera, game, view, 1);
  }

  panel.commands([{ label: "Restart", key: "R", run: () => restart(game.count) }]);
  panel.slider({
    label: "Beetles",
    min: 0,
    max: COUNTS.length - 1,
    step: 1,
    value: COUNTS.indexOf(FIRST_COUNT),
    format: (stop) => formatCount(COUNTS[stop]),
    onInput: (stop) => restart(COUNTS[stop]),
  });
  const say = panel.badge();
  const graph = panel.graph(TIMES);
  const showSlain = panel.readout("Slain");
  const showPosition = panel.readout("Position");

  return {
    camera,
    update(input) {
      const controls = controlsFrom(input, game);
      stageMs = STAGES.map((stage) => millisecondsFor(() => stage(game, controls)));
      meanMs += (stageMs.reduce((sum, each) => sum + each) - meanMs) / Math.min(game.time, AVERAGED);
      follow(camera, game, view, VIEW.easing);
    },
    draw(painter) {
      view = painter.view;
      const drawMs = millisecondsFor(() => drawGame(painter, game, scenery));
      if (stageMs) graph.add([...stageMs, drawMs]);
      stageMs = null;
      if (game.time > 0) drawText(painter, "right", `${meanMs.toFixed(1)} ms a step`);
      const { x, y } = positionOf(game, game.hero);
      say(VERDICTS[game.outcome].text, VERDICTS[game.outcome].color);
      showSlain(formatCount(game.slain));
      showPosition(`${Math.round(x)}, ${Math.round(y)}`);
    },
  };
}

export const hordeScene: Scene = {
  id: "horde",
  title: "Horde",
  summary: "One call keeps the crowd out of the walls and out of each other. A foe turns red when its ray reaches you.",
  help: [
    { keys: ["←", "↑", "↓", "→"], action: "Walk, or hold where to go" },
    { keys: ["Space"], action: "Fire at the nearest foe" },
    { keys: ["X"], action: "Shock wave" },
    { keys: ["R"], action: "Restart" },
  ],
  buttons: [
    { key: "X", label: "Shock" },
    { key: "Space", label: "Fire" },
  ],
  start,
};
