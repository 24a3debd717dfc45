// The terrain's keys, camera, figures, and its saved game.

import { query } from "bitecs";
import { countPixels, type Rect } from "hitmask/core";
import { formatCount } from "../../format";
import { clamp } from "../../rules";
import { loadArt } from "../../shell/art";
import type { Camera } from "../../shell/camera";
import { COLORS } from "../../shell/colors";
import { direction, type Input } from "../../shell/input";
import type { Panel } from "../../shell/panel";
import type { RunningScene, Scene } from "../../shell/scene";
import { createGamePainter } from "./draw";
import { createGame, type Game, Gem, positionOf } from "./game";
import { loosen } from "./ground";
import { createLevel, type Level, WORLD } from "./level";
import { type Controls, stepGame } from "./rules";
import { readSave, writeSave } from "./save";

const SAVE_KEY = "hitmask-terrain";
/** The least side of the view, and the share of the way to the walker that the camera goes in a step. */
const VIEW = { side: 540, easing: 0.1 };
const GOAL = "Find the gems";
const MESSAGE_MS = 4000;

function controlsFrom(input: Input): Controls {
  const { dx, dy } = direction(input);
  const target = input.pointer ?? input.pressedAt;
  return {
    walk: dx,
    raise: -dy,
    jump: input.held.has("Space"),
    target,
    fire: input.held.has("X") || target !== null,
  };
}

/** Keeps the view inside the world's sides and above its floor. */
function follow(camera: Camera, game: Game, { width, height }: Pick<Rect, "width" | "height">): void {
  const { x, y } = positionOf(game, game.walker.eid);
  const halfWidth = Math.min(width, WORLD.width) / 2;
  camera.x = clamp(camera.x + (x - camera.x) * VIEW.easing, halfWidth, WORLD.width - halfWidth);
  camera.y = Math.min(camera.y + (y - camera.y) * VIEW.easing, WORLD.height - height / 2);
}

/** A badge that goes back to the goal a while after each message. It goes by the clock, so it does so in a pause too. */
function createMessages(panel: Panel): { say(text: string, color: number): void; refresh(goal: string): void } {
  const show = panel.badge();
  let until = 0;
  return {
    say(text, color) {
      show(text, color);
      until = performance.now() + MESSAGE_MS;
    },
    refresh(goal) {
      if (performance.now() > until) show(goal, COLORS.apart);
    },
  };
}

async function start(panel: Panel): Promise<RunningScene> {
  const sheet = await loadArt();
  const messages = createMessages(panel);
  const { say } = messages;
  const showGems = panel.readout("Gems left");
  const showGround = panel.readout("Ground pixels");
  const showPieces = panel.readout("Falling pieces");
  const showPosition = panel.readout("Position");

  const camera: Camera = { x: 0, y: 0, width: VIEW.side, height: VIEW.side };
  let view: Pick<Rect, "width" | "height"> = camera;
  let game: Game;
  let drawGame: ReturnType<typeof createGamePainter>;
  function play(level: Level, message: string): void {
    game = createGame(sheet, level);
    drawGame = createGamePainter(game);
    loosen(game);
    Object.assign(camera, level.walker);
    follow(camera, game, view);
    say(message, COLORS.apart);
  }

  function save(): void {
    try {
      localStorage.setItem(SAVE_KEY, writeSave(game));
      say("Saved", COLORS.apart);
    } catch (error) {
      console.warn(error);
      const cause = error instanceof DOMException ? "the browser's storage is full or off" : "it would not load again";
      say(`Not saved: ${cause}`, COLORS.touching);
    }
  }

  /** The save is read whole before the game is replaced, so a bad one costs nothing. */
  function load(): void {
    try {
      const text = localStorage.getItem(SAVE_KEY);
      if (text === null) say("Nothing is saved yet", COLORS.boxesMeet);
      else play(readSave(text), "Loaded");
    } catch (error) {
      console.warn(error);
      say("The save is damaged or unreadable. Your game goes on.", COLORS.touching);
    }
  }

  const restart = (): void => play(createLevel(), GOAL);
  panel.commands([
    { label: "Save", key: "K", run: save },
    { label: "Load", key: "L", run: load },
    { label: "Restart", key: "R", run: restart },
  ]);
  restart();

  return {
    camera,
    update(input) {
      stepGame(game, controlsFrom(input));
      follow(camera, game, view);
    },
    draw(painter) {
      view = painter.view;
      drawGame(painter);
      const gemsLeft = query(game.world, [Gem]).length;
      messages.refresh(gemsLeft > 0 ? GOAL : "Every gem is found");
      const { x, y } = positionOf(game, game.walker.eid);
      showGems(`${gemsLeft}`);
      showGround(formatCount(countPixels(game.ground)));
      showPieces(`${game.pieces.size}`);
      showPosition(`${Math.round(x)}, ${Math.round(y)}`);
    },
  };
}

export const terrainScene: Scene = {
  id: "terrain",
  title: "Terrain",
  summary: "The ground is one mask. Rockets carve it, and what they cut loose falls. Try the stem of the stone table.",
  help: [
    { keys: ["←", "→"], action: "Walk" },
    { keys: ["Space"], action: "Jump" },
    { keys: ["↑", "↓"], action: "Aim" },
    { keys: ["X"], action: "Fire, or press where to aim" },
    { keys: ["K", "L"], action: "Save, load" },
    { keys: ["R"], action: "Restart" },
  ],
  buttons: [
    { key: "ArrowLeft", label: "◀", name: "Walk left" },
    { key: "ArrowRight", label: "▶", name: "Walk right" },
    { key: "X", label: "Fire" },
    { key: "Space", label: "Jump" },
  ],
  start,
};
