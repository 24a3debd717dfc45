// The platformer's keys, camera and figures.

import type { Rect } from "hitmask/core";
import { clamp, STEPS_PER_SECOND } from "../../rules";
import type { Camera } from "../../shell/camera";
import { direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { drawGame } from "./draw";
import { BODY, createGame, type Game } from "./game";
import type { Controls } from "./hero";
import { drawHud, VERDICTS } from "./hud";
import { loadLevel } from "./level";
import { WORLD } from "./map";
import { loadPictures } from "./pictures";
import { createHistory } from "./rewind";

const KEPT_STEPS = 10 * STEPS_PER_SECOND;
/** The least that the view shows, how far above the feet it looks, and the share of the way that it goes in a step. */
const VIEW = { width: 380, height: 300, above: 40, easing: 0.12 };

function controlsFrom(input: Input): Controls {
  const { dx, dy } = direction(input);
  return { run: dx, jump: dy < 0 || input.held.has("Space"), drop: dy > 0, strike: input.held.has("X") };
}

/** Goes a share of the way to the hero, and keeps the view inside the world's sides and above its floor. */
function follow(
  camera: Camera,
  { table }: Game,
  { width, height }: Pick<Rect, "width" | "height">,
  share: number,
): void {
  const x = camera.x + (table.x[BODY] - camera.x) * share;
  const y = camera.y + (table.y[BODY] - VIEW.above - camera.y) * share;
  camera.x = clamp(x, width / 2, WORLD.width - width / 2);
  camera.y = Math.min(Math.max(y, height / 2), WORLD.height - height / 2);
}

async function start(panel: Panel): Promise<RunningScene> {
  const level = await loadLevel();
  const pictures = await loadPictures(level.sheet);
  let game = createGame(level);
  let history = createHistory(game, KEPT_STEPS);
  let rewinding = false;
  function restart(): void {
    game = createGame(level);
    history = createHistory(game, KEPT_STEPS);
    rewinding = false;
    follow(camera, game, view, 1);
  }

  const say = panel.badge();
  panel.commands([{ label: "Restart", key: "R", run: restart }]);
  const showTime = panel.readout("Time");
  const showPosition = panel.readout("Position");
  const camera: Camera = { x: game.table.x[BODY], y: game.table.y[BODY], width: VIEW.width, height: VIEW.height };
  let view: Pick<Rect, "width" | "height"> = camera;

  return {
    camera,
    update(input) {
      rewinding = input.held.has("Z");
      if (rewinding) history.rewind();
      else history.advance(controlsFrom(input));
      follow(camera, game, view, VIEW.easing);
    },
    whilePaused: () => follow(camera, game, view, 0),
    draw(painter) {
      view = painter.view;
      drawGame(painter, game, pictures);
      drawHud(painter, game, { rewinding, share: history.length / KEPT_STEPS });
      const { title, color } = VERDICTS[game.state.outcome];
      say(title, color);
      showTime(`${(game.state.time / STEPS_PER_SECOND).toFixed(2)} s`);
      showPosition(`${Math.round(game.table.x[BODY])}, ${Math.round(game.table.y[BODY])}`);
    },
  };
}

export const platformerScene: Scene = {
  id: "platformer",
  title: "Platformer",
  summary: "A Tiled map with slopes, shelves, a seesaw, a crate, a lift and presses. Snapshots take back any mistake.",
  help: [
    { keys: ["←", "→"], action: "Run, and push the crate" },
    { keys: ["Space", "↑"], action: "Jump" },
    { keys: ["↓"], action: "Drop through a shelf" },
    { keys: ["X"], action: "Cut foes and brambles" },
    { keys: ["Z"], action: "Hold to rewind" },
    { keys: ["R"], action: "Restart" },
  ],
  buttons: [
    { key: "ArrowLeft", label: "◀", name: "Run left" },
    { key: "ArrowRight", label: "▶", name: "Run right" },
    { key: "ArrowDown", label: "▼", name: "Drop" },
    { key: "Z", label: "◀◀", name: "Rewind" },
    { key: "X", label: "Cut" },
    { key: "Space", label: "Jump" },
  ],
  start,
};
